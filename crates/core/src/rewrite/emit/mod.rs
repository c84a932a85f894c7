//! Writing Bash: what the PowerShell and CMD translators share.

mod lines;
mod listing;
mod number;
mod path;
mod word;

pub use lines::{Item, Lines, Residue, Status};
pub use listing::{Listing, any_of};
pub use number::Number;
pub use path::{Purpose, Target};
pub use word::{Content, Piece, Word, quote};

use crate::machine::{Platform, Profile};
use crate::vocabulary::environment;

/// Longer sources get no rewrite: nobody would read it in a refusal.
pub const MAX_SOURCE: usize = 64 * 1024;

/// Whether a source is short enough, and free of control characters and others that niu drops from arguments.
pub fn can_carry(source: &str) -> bool {
    let is_control = |byte: u8| byte < b' ' && byte != b'\n' && byte != b'\t';
    let is_private = |c: char| matches!(c, '\u{e000}'..='\u{f8ff}');
    source.len() <= MAX_SOURCE && !source.bytes().any(is_control) && (source.is_ascii() || !source.contains(is_private))
}

/// The machine that a rewrite must work on.
#[derive(Clone, Copy)]
pub struct Machine<'a>(pub &'a Profile);

impl Machine<'_> {
    pub fn is_windows(self) -> bool {
        self.0.platform == Platform::Windows
    }

    /// Passes a command on if the machine has its program.
    pub fn run(self, command: impl Into<String>) -> Option<String> {
        let command = command.into();
        self.0
            .has_program(&command[..command.bytes().position(|byte| byte == b' ').unwrap_or(command.len())])
            .then_some(command)
    }

    /// The name under which niu has an environment variable.
    pub fn variable(self, name: &str) -> Option<String> {
        Some(environment::bash_name(name, self.0.platform)).filter(|name| is_variable_name(name)).map(str::to_owned)
    }

    /// The same for one that the command did not set, if its letter case is certain.
    pub fn inherited(self, name: &str) -> Option<String> {
        let is_certain = !self.is_windows() || environment::is_well_known(name) || !name.contains(char::is_lowercase);
        self.variable(name).filter(|_| is_certain)
    }

    /// Like `run`, but past niu's stand-in, whose `rm` empties folders unasked and whose `rmdir` hides failures.
    pub fn run_real(self, command: String) -> Option<String> {
        self.run(format!("env {}", self.run(command)?))
    }
}

/// Whether Bash would run a word as a program, and not read it as its own syntax or built-in.
pub fn is_program_name(name: &str) -> bool {
    const BASH_OWN: &str = "alias bg bind break builtin caller case command continue coproc declare disown do done \
        elif else enable esac eval exec exit export fc fg fi for function getopts hash help history if in jobs let \
        local logout mapfile read readarray readonly return select set shift shopt source suspend test then \
        time times trap type typeset ulimit umask unalias unset until wait while";
    let is_plain = name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c));
    name.contains('/') || (is_plain && !BASH_OWN.split(' ').any(|own| own == name))
}

pub fn is_variable_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && name.chars().all(word::is_name_character)
}

/// Whether our own Bash may use a variable of this name. Options, escapes and parts of paths are told apart.
pub fn mentions_name(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(start, _)| {
        let (before, after) = (&code[..start], &code[start + name.len()..]);
        let is_text =
            before.ends_with(['\\', '%', '.', '/']) || before.ends_with(" -") || after.starts_with(['/', '.']);
        let is_whole = !before.ends_with(word::is_name_character) && !after.starts_with(word::is_name_character);
        is_whole && (!is_text || before.ends_with(['$', '{']))
    })
}

/// Reads a command's lines into an array.
pub fn fill_array(name: &str, command: &str) -> String {
    // Without the group, niu expands braces and substitutions in the command as if it were a file name.
    if command.contains(['{', '(']) {
        format!("{{ mapfile -t {name}; }} < <({command})")
    } else {
        format!("mapfile -t {name} < <({command})")
    }
}

/// Whether a command that starts like this goes on with another, so that an operator before it needs braces.
pub fn starts_by_filling(command: &str) -> bool {
    command.trim_start_matches("{ ").starts_with("mapfile ")
}

/// `pushd` or `popd`. After them niu says it has moved, but only `cd` moves the programs that it starts.
pub fn with_folder_stack(command: &str) -> String {
    format!("{{ {command} >/dev/null && cd \"$PWD\"; }}")
}

/// Words with a space between them.
pub fn spaced(words: &[Word]) -> String {
    words.iter().map(Word::to_string).collect::<Vec<_>>().join(" ")
}
