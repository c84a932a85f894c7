//! What is known about the machine, as a plain value.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Windows,
    /// Stands for every Unix.
    Linux,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub platform: Platform,
    programs: BTreeSet<String>,
}

const USUAL_PROGRAMS: &str = "awk basename cat cp curl cut date diff dirname du env find git grep head kill ls mkdir mv \
    nl pgrep pkill ps realpath rg rm rmdir sed seq sha256sum sleep sort stat tail tar tee timeout touch tr uniq wc xargs";

impl Profile {
    /// A sound Niubash with its usual tools, whose `bash` and `sh` are its own.
    pub fn assumed(platform: Platform) -> Self {
        Self { platform, programs: USUAL_PROGRAMS.split_whitespace().map(String::from).collect() }
    }

    /// Whether niu finds a program of this bare name.
    pub fn has_program(&self, name: &str) -> bool {
        self.programs.contains(name)
    }

    /// Whether a program word that names `bash` or `sh`, bare or by path, starts Niubash.
    pub fn is_own_shell(&self, program: &str) -> bool {
        let name = ["/usr/bin/", "/bin/"].iter().find_map(|folder| program.strip_prefix(folder)).unwrap_or(program);
        !name.contains(['/', '\\'])
    }

    /// Bare names for which niu finds a `.ps1` file first, and so starts PowerShell.
    pub fn powershell_scripts(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }
}
