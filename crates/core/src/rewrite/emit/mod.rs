//! Writing Bash: what the PowerShell and CMD translators share.

mod lines;
mod listing;
mod number;
mod path;
mod quoting;
mod word;

pub use lines::{Item, Lines, Residue, Status};
pub use listing::{Listing, any_of};
pub use number::Number;
pub use path::{Purpose, Target};
pub use quoting::{is_inert, spaced};
pub use word::{Content, Piece, Word};

use crate::arena::{Arena, text};
use crate::bash::is_name;
use crate::machine::{Platform, Profile};
use crate::search::{self, NAME};
use crate::vocabulary::environment;

/// Longer sources get no rewrite: nobody would read it in a refusal.
pub const MAX_SOURCE: usize = 64 * 1024;
/// Nothing is freed during a translation, so it is given up at this size, however its variables repeat.
const MAX_ARENA_BYTES: usize = 16 << 20;

/// Whether a source is short enough, and free of control characters and others that niu drops from arguments.
pub fn can_carry(source: &str) -> bool {
    let is_control = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t');
    let is_private = |c: char| matches!(c, '\u{e000}'..='\u{f8ff}');
    // Without an early exit, the compiler tests 16 bytes at a time.
    let is_plain = || !source.bytes().fold(false, |found, byte| found | is_control(byte) | !byte.is_ascii());
    source.len() <= MAX_SOURCE && (is_plain() || !(source.bytes().any(is_control) || source.contains(is_private)))
}

pub fn is_full(arena: &Arena) -> bool {
    arena.size() > MAX_ARENA_BYTES
}

/// The machine that a rewrite must work on, and the arena that holds its text.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    pub profile: &'a Profile,
    pub arena: &'a Arena,
}

impl<'a> Machine<'a> {
    pub fn is_windows(self) -> bool {
        self.profile.platform == Platform::Windows
    }

    /// Passes a command on if the machine has its program.
    pub fn run(self, command: &'a str) -> Option<&'a str> {
        let program = &command[..command.bytes().position(|byte| byte == b' ').unwrap_or(command.len())];
        (self.profile.has_program(program) && !is_full(self.arena)).then_some(command)
    }

    /// The name under which niu has an environment variable.
    pub fn variable(self, name: &'a str) -> Option<&'a str> {
        Some(environment::bash_name(name, self.profile.platform)).filter(|name| is_name(name))
    }

    /// The same for one that the command did not set, if its letter case is certain.
    pub fn inherited(self, name: &'a str) -> Option<&'a str> {
        let is_certain = !self.is_windows() || environment::is_well_known(name) || !name.contains(char::is_lowercase);
        self.variable(name).filter(|_| is_certain)
    }

    /// Like `run`, but past niu's stand-in, whose `rm` empties folders unasked and whose `rmdir` hides failures.
    pub fn run_real(self, command: &'a str) -> Option<&'a str> {
        self.run(text!(self.arena, "env {}", self.run(command)?))
    }
}

/// Whether Bash would run a word as a program, and not read it as its own syntax or built-in.
#[rustfmt::skip]
pub fn is_program_name(name: &str) -> bool {
    let is_bash_own = matches!(name,
        "alias" | "bg" | "bind" | "break" | "builtin" | "caller" | "case" | "command" | "continue" | "coproc" | "declare"
        | "disown" | "do" | "done" | "elif" | "else" | "enable" | "esac" | "eval" | "exec" | "exit" | "export" | "fc"
        | "fg" | "fi" | "for" | "function" | "getopts" | "hash" | "help" | "history" | "if" | "in" | "jobs" | "let"
        | "local" | "logout" | "mapfile" | "read" | "readarray" | "readonly" | "return" | "select" | "set" | "shift"
        | "shopt" | "source" | "suspend" | "test" | "then" | "time" | "times" | "trap" | "type" | "typeset" | "ulimit"
        | "umask" | "unalias" | "unset" | "until" | "wait" | "while");
    let is_plain = name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '_' | '+' | '-'));
    (is_plain && !is_bash_own) || name.contains('/')
}

/// Whether our own Bash may use a variable of this name. Options, escapes and parts of paths are told apart.
pub fn mentions_name(code: &str, name: &str) -> bool {
    search::places(code, name).any(|start| match (&code.as_bytes()[..start], &code.as_bytes()[start + name.len()..]) {
        ([.., next], _) | (_, [next, ..]) if NAME.has(*next) => false,
        ([.., b'$' | b'{'], _) => true,
        ([.., b'\\' | b'%' | b'.' | b'/'] | [.., b' ', b'-'], _) | (_, [b'/' | b'.', ..]) => false,
        _ => true,
    })
}

/// The end of a command whose errors may have to be hidden.
pub fn hush(is_quiet: bool) -> &'static str {
    if is_quiet { " 2>/dev/null" } else { "" }
}

/// Reads a command's lines into an array.
pub fn fill_array<'a>(arena: &'a Arena, name: &str, command: &str) -> &'a str {
    // Without the group, niu expands braces and substitutions in the command as if it were a file name.
    if search::find_any([b'{', b'(', b'('], command.as_bytes()).is_some() {
        text!(arena, "{{ mapfile -t {name}; }} < <({command})")
    } else {
        text!(arena, "mapfile -t {name} < <({command})")
    }
}

/// Whether a command that starts like this goes on with another, so that an operator before it needs braces.
pub fn starts_by_filling(command: &str) -> bool {
    command.trim_start_matches("{ ").starts_with("mapfile ")
}

/// `pushd` or `popd`. After them niu says it has moved, but only `cd` moves the programs that it starts.
pub fn with_folder_stack<'a>(arena: &'a Arena, command: &str) -> &'a str {
    text!(arena, "{{ {command} >/dev/null && cd \"$PWD\"; }}")
}
