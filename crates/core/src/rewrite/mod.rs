//! The whole of a refused command in Bash, where that is certain.
//!
//! A command can be read as PowerShell, as CMD, or as Bash with faults in it. This module picks the reading.

mod cmd;
mod emit;
mod handoff;
mod in_place;
mod powershell;

use crate::bash::{PartKind, Quoting, Script, Syntax};
use crate::check::{Dialect, Finding, Level};
use crate::machine::Profile;

/// What comes after a piece of foreign text.
#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    Nothing,
    Commands,
    /// Something that depends on its exit status.
    Test,
}

/// Foreign text as Bash.
struct Translation {
    /// One that ends in a here-document ends in a line break.
    statements: Vec<String>,
    /// It sets variables, changes the folder or exits.
    changes_shell: bool,
    /// Its exit status says whether the original would have succeeded.
    has_status: bool,
}

impl Translation {
    fn joined(self, separator: &str) -> String {
        let join = |text: String, statement: String| {
            let separator = if text.ends_with('\n') { "" } else { separator };
            text + separator + &statement
        };
        let mut text = self.statements.into_iter().reduce(join).unwrap_or_default();
        text.truncate(text.trim_end().len());
        text
    }
}

/// The whole command in Bash, when every part of it has a certain translation.
pub fn rewrite(script: &Script, findings: &[Finding], profile: &Profile) -> Option<String> {
    let faults: Vec<_> = findings.iter().filter(|finding| finding.level == Level::Refuse).collect();
    let speaks = |dialect| faults.iter().any(|finding| finding.dialect == dialect);
    let is_mendable = script.syntax == Syntax::Valid && faults.iter().all(|finding| !finding.mends.is_empty());
    let source = script.source;
    let whole = |translation: Translation| {
        let has_lines = translation.statements.len() > 1 && source.trim().contains('\n');
        translation.joined(if has_lines { "\n" } else { "; " })
    };
    if speaks(Dialect::Handoff) {
        return in_place::mend(script, &faults, profile);
    }
    if speaks(Dialect::PowerShell) {
        let is_doubtful = || {
            findings.len() > faults.len()
                || quotes_read_differently(script)
                || !script.commands.iter().all(in_place::is_surely_bash)
        };
        if !is_mendable || is_doubtful() {
            match powershell::translate(source, profile, Sequel::Nothing) {
                // One slip is too little to tell which shell's quotes were meant.
                Some(_) if is_mendable && quotes_read_differently(script) => return None,
                Some(translation) => return Some(whole(translation)),
                None => {}
            }
        }
    }
    if speaks(Dialect::Cmd)
        && (!is_mendable || in_place::has_lone_ampersand(source))
        && (!looks_like_bash(source) || (script.syntax != Syntax::Valid && !source.contains(['$', '\''])))
        && let Some(translation) = cmd::translate(source, profile, Sequel::Nothing)
    {
        return Some(whole(translation));
    }
    in_place::mend(script, &faults, profile)
}

/// Whether some quoted text is one thing to Bash and another to PowerShell: `"a\\b"`, `'it''s'`.
fn quotes_read_differently(script: &Script) -> bool {
    script.words().any(|word| {
        let is_escape = |part: &crate::bash::Part| part.kind == PartKind::Escape && part.quoting == Quoting::Double;
        word.parts.iter().any(is_escape)
            || (word.raw.len() > 2 && (word.raw.contains("''") || word.raw.contains("\"\"")))
    })
}

/// Whether text has something that Bash gives a meaning and CMD does not.
fn looks_like_bash(source: &str) -> bool {
    let is_for = crate::vocabulary::strip_prefix_ignoring_case(source.trim_start(), "for /f").is_some();
    let signs = ["; ", ";\n", " #", "<<", "\\ ", "\\\n", "~/", "/dev/", "echo \"", "echo -"];
    source.contains(['$', '`'])
        || (source.contains('\'') && !is_for)
        || source.starts_with('#')
        || signs.iter().any(|sign| source.contains(sign))
}

/// The tables of docs/rewrites.md.
pub fn tables() -> String {
    let code =
        |names: &mut dyn Iterator<Item = String>| names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" ");
    let mut text = String::from("| Cmdlet | Parameters |\n|---|---|\n");
    for cmdlet in powershell::CMDLETS {
        text += &format!("| `{}` | {} |\n", cmdlet.name, code(&mut cmdlet.parameters().map(|name| format!("-{name}"))));
    }
    text += "\n| CMD command | Switches |\n|---|---|\n";
    for command in cmd::COMMANDS {
        let names = code(&mut command.names.iter().map(|name| name.to_string()));
        text += &format!(
            "| {names} | {} |\n",
            code(&mut command.switches.unwrap_or_default().iter().map(|name| format!("/{name}")))
        );
    }
    text
}
