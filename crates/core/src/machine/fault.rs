//! The ways in which a Niubash build may differ from GNU Bash, and the trial that tells for each.

use serde::{Deserialize, Serialize};

use super::Platform;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    DirectoryStack,
    RedirectTarget,
    ReadLoop,
    CountingLoop,
    RegexEscape,
    HeldPipeline,
    Apostrophe,
    Escape,
    SubstitutedBackslash,
    PipedCd,
    JobArguments,
    PrivateUse,
    CarriageReturn,
    DrivePaths,
    InlineScripts,
    Umask,
}

pub struct About {
    pub fault: Fault,
    pub name: &'static str,
    pub effect: &'static str,
    pub shield: &'static str,
    only_on: Option<Platform>,
    /// Prints `sound` in a shell without the fault. `$BASH` stands in for an external program: there may be no other.
    pub(super) trial: &'static str,
}

static FAULTS: [About; 16] = [
    About {
        fault: Fault::DirectoryStack,
        name: "directory-stack",
        effect: "after `pushd` or `popd`, programs and wildcards stay in the old folder",
        shield: "a `cd` follows each",
        only_on: None,
        trial: "pushd .. >/dev/null && [ . -ef \"$PWD\" ] && echo sound",
    },
    About {
        fault: Fault::RedirectTarget,
        name: "redirect-target",
        effect: "quotes do not protect a redirect's target, so `> '[id].txt'` overwrites `i.txt`",
        shield: "wildcards are off while it is opened",
        only_on: None,
        trial: ": > i; echo x > '[id]'; read -r word < <(echo '{so,und}'); [ ! -s i ] && echo \"${word//[!a-z]/}\"",
    },
    About {
        fault: Fault::ReadLoop,
        name: "read-loop",
        effect: "a `while read` loop ends after one line if its body runs a program",
        shield: "the body gets empty input",
        only_on: None,
        trial: "while read -r word; do \"$BASH\" -c :; printf %s \"$word\"; done <<< $'so\\nund'",
    },
    About {
        fault: Fault::CountingLoop,
        name: "counting-loop",
        effect: "in `for ((…))`, a name with an underscore reads as 0",
        shield: "the expressions move into the loop",
        only_on: None,
        trial: "a_b=1; for ((i = 0; i < a_b; i++)); do echo sound; done",
    },
    About {
        fault: Fault::RegexEscape,
        name: "regex-escape",
        effect: "`[[ … =~ a\\.b ]]` loses its backslashes",
        shield: "the characters are quoted instead",
        only_on: None,
        trial: "[[ axb =~ a\\.b ]] || echo sound",
    },
    About {
        fault: Fault::HeldPipeline,
        name: "held-pipeline",
        effect: "a pipeline with `2>&1` runs one stage after another, so `yes |` fills the memory",
        shield: "`yes` gives 10,000 lines there",
        only_on: None,
        trial: "\"$BASH\" -c 'sleep 0.05; : > late' | \"$BASH\" -c '[ -e late ] || echo sound' 2>&1",
    },
    About {
        fault: Fault::Apostrophe,
        name: "apostrophe",
        effect: "an apostrophe beside `$(…)` reaches a pipeline as byte 0x17",
        shield: "the apostrophe is substituted too",
        only_on: None,
        trial: ": | \"$BASH\" -c '[[ $0 == [[:punct:]]x ]] && echo sound' \"'$(echo x)\"",
    },
    About {
        fault: Fault::Escape,
        name: "escape",
        effect: "`\\*` is expanded in a pipeline, and an escaped space beside `$(…)` gains stray bytes",
        shield: "they are quoted instead",
        only_on: None,
        trial: ": > file; word=$(: | \"$BASH\" -c 'echo \"$0\"' \\*); set -- \\ \"$(echo x)\"; [ \"$word$1\" = '* x' ] && echo sound",
    },
    About {
        fault: Fault::SubstitutedBackslash,
        name: "substituted-backslash",
        effect: "backslashes from `$(…)` become control bytes in a here-string or a piped `echo`",
        shield: "the text is expanded first",
        only_on: None,
        trial: "b='a\\b'; read -r x <<< \"$(echo \"$b\")\"; echo \"$(echo \"$b\")$b\" | { read -r y; [ \"$x$y\" = \"$b$b$b\" ] && echo sound; }",
    },
    About {
        fault: Fault::PipedCd,
        name: "piped-cd",
        effect: "a `cd` in a pipeline moves the whole shell",
        shield: "it runs in a subshell",
        only_on: None,
        trial: "here=$PWD; cd .. | :; [ . -ef \"$here\" ] && echo sound",
    },
    About {
        fault: Fault::JobArguments,
        name: "job-arguments",
        effect: "in a background job, `$1` and `$@` are empty",
        shield: "they go through a variable",
        only_on: None,
        trial: "set -- sound; echo \"$1\" & wait",
    },
    About {
        fault: Fault::PrivateUse,
        name: "private-use",
        effect: "U+E000 and U+E400 vanish from a quoted here-doc",
        shield: "they are escaped",
        only_on: None,
        trial: "read -r text <<'END'\na\u{e400}b\nEND\n[ ${#text} -gt 2 ] && echo sound",
    },
    About {
        fault: Fault::CarriageReturn,
        name: "carriage-return",
        effect: "CRLF becomes LF in quotes and here-docs",
        shield: "the CR is doubled",
        only_on: Some(Platform::Windows),
        trial: "text='a\r\nb'; [ ${#text} = 4 ] && echo sound",
    },
    About {
        fault: Fault::DrivePaths,
        name: "drive-paths",
        effect: "the backslashes of `C:\\…` are doubled in here-docs, and lost after an apostrophe in a comment",
        shield: "such a command is passed in the environment",
        only_on: Some(Platform::Windows),
        trial: "read -r a <<'END'\n C:\\a\nEND\n# it's\nb=C:\\a\n[ ${#a}${#b} = 44 ] && echo sound",
    },
    About {
        fault: Fault::InlineScripts,
        name: "inline-scripts",
        effect: "`./script.sh` runs without NIU_ENV, and so without shields",
        shield: "a new niu runs it",
        only_on: Some(Platform::Windows),
        trial: "echo 'echo sound' > start.sh; echo : > script.sh; NIU_ENV=./start.sh ./script.sh",
    },
    About {
        fault: Fault::Umask,
        name: "umask",
        effect: "`umask` does not change the mode of new files",
        shield: "it is refused",
        only_on: Some(Platform::Linux),
        trial: "umask 057; [ \"$(/bin/sh -c umask)\" = 0057 ] && echo sound",
    },
];

impl Fault {
    pub fn about(self) -> &'static About {
        &FAULTS[self as usize]
    }

    pub fn possible_on(platform: Platform) -> impl Iterator<Item = Self> {
        FAULTS.iter().filter(move |about| about.only_on.is_none_or(|only| only == platform)).map(|about| about.fault)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        super::FAULTS.iter().for_each(|about| assert_eq!(about.fault.about().name, about.name));
    }
}
