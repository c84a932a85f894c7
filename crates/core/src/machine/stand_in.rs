//! The programs that niu imitates inside its own process, and when an imitation differs from the real one.

use serde::{Deserialize, Serialize};

use super::Platform;
use crate::bash::{Command, RedirectKind, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Replaced by a shell function, which also reaches scripts.
    Tool,
    /// A tool that is renamed as well, since niu overlooks its function in `"$(…)"`.
    Query,
    /// Renamed in the command's text. As a function it would hold up a pipeline, and niu can deadlock on that.
    Filter,
}

pub(super) struct Imitation {
    pub name: &'static str,
    pub kind: Kind,
    /// Windows has no file modes, and there niu's own `chmod` is what `test -x` agrees with.
    linux_only: bool,
    pub reads_input: bool,
    /// Run without a PATH, it ends with 127 unless the imitation answers, or for `head` answers wrongly.
    pub trial: &'static str,
    /// Whether a call with these arguments may go wrong. The others are spared a process.
    pub differs: fn(&Command, &[Word]) -> bool,
}

const fn tool(name: &'static str, trial: &'static str) -> Imitation {
    Imitation { name, kind: Kind::Tool, linux_only: false, reads_input: false, trial, differs: |_, _| true }
}

const fn filter(name: &'static str, trial: &'static str, differs: fn(&Command, &[Word]) -> bool) -> Imitation {
    Imitation { kind: Kind::Filter, reads_input: true, differs, ..tool(name, trial) }
}

static IMITATIONS: [Imitation; 15] = [
    tool("rm", "rm -f"),
    tool("rmdir", "rmdir absent"),
    Imitation { differs: |command, words| !is_plain_mkdir_p(command, words), ..tool("mkdir", "mkdir -p .") },
    tool("cp", "cp absent other"),
    tool("touch", "touch -c absent"),
    Imitation {
        kind: Kind::Query,
        differs: |_, words| words.first().is_some_and(|word| word.text().starts_with('-')),
        ..tool("basename", "name=$(basename a)")
    },
    Imitation { linux_only: true, ..tool("chmod", "chmod +r absent") },
    Imitation { linux_only: true, ..tool("mkfifo", "mkfifo .") },
    Imitation { kind: Kind::Query, linux_only: true, ..tool("mktemp", "export TMPDIR=.; name=$(mktemp)") },
    filter("sed", "echo a | sed s/a/b/", sed_differs),
    filter("tr", "echo a | tr a b", |_, words| words.len() == 2 && may_hold(&words[0], &["\\n", "\n"])),
    filter("grep", "echo a | grep a", |command, words| {
        command.piped_in && words.iter().any(|word| may_hold(word, &["\n"]))
    }),
    filter("head", "[ \"$(echo a | head -n -1)\" = a ] || exit 127", |command, _| command.piped_in),
    Imitation {
        reads_input: false,
        ..filter("diff", ": > same; diff same same", |_, words| {
            !words.iter().any(|word| word.raw.starts_with(['-', '<']) || word.raw.starts_with("/dev/"))
        })
    },
    filter("env", "env", |command, words| words.is_empty() && !command.redirects.is_empty()),
];

/// Outside a pipeline niu can deadlock on feeding a program much text, so there the imitation serves what it can.
fn sed_differs(command: &Command, words: &[Word]) -> bool {
    const UNKNOWN: [&str; 14] =
        [r"\|", r"\+", r"\?", r"\{", r"\b", r"\<", r"\s", r"\S", r"\w", r"\W", r"\U", r"\L", r"\u", r"\l"];
    let reads_file = command.redirects.iter().any(|redirect| redirect.kind == RedirectKind::Input);
    !words.iter().any(|word| matches!(word.raw, "-n" | "-i" | "-E"))
        && (command.piped_in || reads_file || words.iter().any(|word| may_hold(word, &UNKNOWN)))
}

fn is_plain_mkdir_p(command: &Command, words: &[Word]) -> bool {
    command.redirects.is_empty()
        && matches!(words, [option, folders @ ..] if option.raw == "-p"
            && !folders.is_empty()
            && folders.iter().all(|folder| !may_hold(folder, &[]) && !folder.text().starts_with('-')))
}

/// Whether the word is only known when it runs, or has one of these pieces.
fn may_hold(word: &Word, pieces: &[&str]) -> bool {
    word.literal().is_none_or(|text| pieces.iter().any(|piece| text.contains(piece)))
}

pub(super) fn imitations(platform: Platform) -> impl Iterator<Item = &'static Imitation> {
    IMITATIONS.iter().filter(move |imitation| !imitation.linux_only || platform == Platform::Linux)
}

/// A program that this niu imitates.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandIn {
    pub name: String,
    /// A word that starts the real program, where the probe found one.
    pub real: Option<String>,
}

impl StandIn {
    pub(super) fn imitation(&self) -> Option<&'static Imitation> {
        IMITATIONS.iter().find(|imitation| imitation.name == self.name)
    }
}
