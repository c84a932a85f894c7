//! The names of a machine's programs.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::Platform;

/// What GNU systems and Niubash's Windows releases both have.
const COMMON: &str = "arch awk b2sum base32 base64 basename basenc cat chgrp chmod chown cksum clear cmp column comm cp \
    csplit curl cut date dd df diff diff3 dirname du echo egrep env expand expr factor false fgrep file find fmt fold \
    free getopt git grep groups head hexdump hostname id install join kill less ln locale logname ls md5sum mkdir \
    mkfifo mktemp more mv nice nl nohup nproc numfmt od paste patch pgrep pidof pkill pr printenv printf ps pwd \
    readlink realpath rev rg rm rmdir sdiff sed seq sha1sum sha224sum sha256sum sha384sum sha512sum shred shuf sleep \
    sort split stat stdbuf strings stty sum sync tac tail tar tee test timeout top touch tput tr true truncate tsort \
    tty uname unexpand uniq unlink uptime watch wc whereis which who whoami xargs yes bash sh";

/// The rest of the Windows bundle, and the console programs of Windows itself.
const WINDOWS: &str = "cygpath d2u dir dos2unix envsubst fd gawk killall lsof man tree u2d unix2dos vdir wpm xxd \
    attrib certutil cmd findstr icacls ipconfig netstat nslookup ping powershell reg robocopy sc schtasks setx \
    systeminfo taskkill tasklist where xcopy";

const LINUX: &str = "dir gunzip gzip iconv perl vdir zcat";

/// Names in order, one a line. A single string loads from a cache without an allocation for each of thousands.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Programs {
    lines: String,
    #[serde(skip)]
    index: OnceLock<HashTable<Range<usize>>>,
}

impl PartialEq for Programs {
    fn eq(&self, other: &Self) -> bool {
        self.lines == other.lines
    }
}

impl Eq for Programs {}

impl Programs {
    pub fn usual(platform: Platform) -> Self {
        let own = if platform == Platform::Windows { WINDOWS } else { LINUX };
        Self::new(COMMON.split(' ').chain(own.split(' ')).collect())
    }

    pub fn new(mut names: Vec<&str>) -> Self {
        names.retain(|name| !name.is_empty() && !name.contains('\n'));
        names.sort_unstable();
        names.dedup();
        Self { lines: names.join("\n"), index: OnceLock::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.lines.split_terminator('\n')
    }

    pub fn contains(&self, name: &str) -> bool {
        let found = self
            .index
            .get_or_init(|| self.indexed())
            .find(FxBuildHasher.hash_one(name), |line| self.lines[line.clone()] == *name);
        found.is_some()
    }

    fn indexed(&self) -> HashTable<Range<usize>> {
        let hash = |line: &Range<usize>| FxBuildHasher.hash_one(&self.lines[line.clone()]);
        let (mut index, mut start) = (HashTable::with_capacity(self.lines.len() / 8), 0);
        for name in self.iter() {
            let line = start..start + name.len();
            start = line.end + 1;
            index.insert_unique(hash(&line), line, hash);
        }
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_every_name_and_no_other() {
        let programs = Programs::usual(Platform::Windows);
        for name in programs.iter() {
            assert!(programs.contains(name), "{name}");
            assert!(!programs.contains(&format!("{name}~")), "{name}~");
        }
        for name in ["", "copy", "start", "rename", "del", "ls\nlsof", "中文"] {
            assert!(!programs.contains(name), "{name}");
        }
    }
}
