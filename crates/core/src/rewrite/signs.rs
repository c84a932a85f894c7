//! Signs of which shell a command was written for, in the parts that no rule objected to.

use crate::bash::{Command, Part, PartKind, Quoting, Script, Syntax, Word};
use crate::check::Finding;
use crate::search;

/// What the commands without a fault suggest. Later ones outweigh earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leaning {
    /// They mean the same in each shell.
    None,
    /// They mean something a little different in Bash, which is the shell that they were sent to.
    ToBash,
    /// `mv` overwrites in Bash and not in PowerShell.
    Unsafe,
    /// They have Bash's own syntax.
    OnlyBash,
}

pub fn leaning(script: &Script, faults: &[&Finding<&str>]) -> Leaning {
    if script.syntax != Syntax::Valid || script.commands.len() * faults.len() > 10_000 {
        return Leaning::None;
    }
    let is_faultless = |command: &&Command| !faults.iter().any(|fault| command.span.contains(&fault.span.start));
    script.commands.iter().filter(is_faultless).map(command_leaning).max().unwrap_or(Leaning::None)
}

fn command_leaning(command: &Command) -> Leaning {
    let parts = || command.expanded_words().flat_map(|word| word.parts);
    let is_bash = |part: &Part| match part.kind {
        PartKind::Escape => {
            part.quoting == Quoting::Bare && part.raw.ends_with(|c: char| c.is_ascii_punctuation() && !"._".contains(c))
        }
        PartKind::Substitution => !part.raw.starts_with('$'),
        _ => false,
    };
    // These take a pattern and expand it themselves.
    let has_own_patterns = command.words.iter().any(|word| matches!(word.raw, "git" | "-g" | "--glob" | "--include"));
    let is_expanded = |part: &Part| match (part.kind, part.quoting) {
        (PartKind::Text, Quoting::Bare) => part.raw.contains(['*', '^', '{']) && !has_own_patterns,
        (kind, _) => kind == PartKind::Substitution,
    };
    match command.words.first().map_or("", |word| word.raw) {
        _ if parts().any(is_bash) => Leaning::OnlyBash,
        "mv" if command.words.len() == 3 => Leaning::Unsafe,
        "cat" | "cp" | "ls" | "sort" | "type" | "write" => Leaning::ToBash,
        "echo" if command.words.len() > 2 => Leaning::ToBash,
        _ if parts().any(is_expanded) => Leaning::ToBash,
        _ => Leaning::None,
    }
}

/// Whether some quoted text is one thing to Bash and another to PowerShell: `"a\\b"`, `'it''s'`.
pub fn quotes_read_differently(script: &Script) -> bool {
    let is_escape = |part: &Part| part.kind == PartKind::Escape && part.quoting == Quoting::Double;
    let has_doubled_quote =
        |word: &Word| word.raw.len() > 2 && (search::holds(word.raw, "''") || search::holds(word.raw, "\"\""));
    script.words().any(|word| word.parts.iter().any(is_escape) || has_doubled_quote(word))
}

/// Whether a command has nothing that may be PowerShell which no rule named: a value as a statement, a member, or a
/// backslash or backtick that Bash would act on.
pub fn is_surely_bash(command: &Command) -> bool {
    let is_value = command.words.first().is_some_and(|word| {
        word.raw.starts_with(|c: char| c.is_ascii_digit() || "'\"$@".contains(c)) || word.raw == "throw"
    });
    let is_lost = |part: &Part| {
        part.kind == PartKind::Escape
            && part.quoting == Quoting::Bare
            && part.raw.ends_with(|c: char| c.is_alphanumeric() || c == ' ')
    };
    let is_doubtful = |word: &Word| {
        word.raw.split(").").skip(1).any(|rest| rest.starts_with(char::is_alphabetic))
            || search::holds(word.raw, "$_")
            || word.parts.iter().any(|part| part.kind == PartKind::Backticks || is_lost(part))
    };
    !is_value && !command.words.iter().any(is_doubtful)
}

/// Whether there is an `&` that Bash reads as "in the background" and CMD as "and then".
pub fn has_lone_ampersand(source: &str) -> bool {
    source.split('"').step_by(2).any(|text| search::holds(text, " & "))
}

/// Whether text has something that Bash gives a meaning and CMD does not.
pub fn looks_like_bash(source: &str) -> bool {
    let is_for = crate::vocabulary::strip_prefix_ignoring_case(source.trim_start(), "for /f").is_some();
    let signs = ["; ", ";\n", "<(", " #", "<<", "\\ ", "\\\n", "~/", "/dev/", "echo \"", "echo -"];
    source.contains(['$', '`'])
        || (source.contains('\'') && !is_for)
        || source.starts_with('#')
        || signs.iter().any(|sign| source.contains(sign))
        || source.trim_end().ends_with(';')
}
