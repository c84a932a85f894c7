//! The whole of a refused command in Bash, where that is certain.
//!
//! A command can be read as PowerShell, as CMD, or as Bash with faults in it. This module picks the reading.

mod cmd;
mod emit;
mod handoff;
mod in_place;
mod powershell;
mod signs;

use crate::arena::Arena;
use crate::bash::{Script, Syntax};
use crate::check::{Dialect, Finding, Level};
use crate::machine::Profile;
use emit::Machine;
use signs::Leaning;

/// Longer text might nest deeper than a command may.
const MAX_OWN_WORK_BYTES: usize = 600;

/// What comes after a piece of foreign text.
#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    Nothing,
    Commands,
    /// Something that depends on its exit status.
    Test,
}

/// Foreign text as Bash.
#[derive(Clone, Copy)]
struct Translation<'a> {
    /// One that ends in a here-document ends in a line break.
    statements: &'a [&'a str],
    /// It sets variables, changes the folder or exits.
    changes_shell: bool,
    /// Its exit status says whether the original would have succeeded.
    has_status: bool,
    is_own_work: bool,
}

pub struct Rewrite<'a> {
    pub text: &'a str,
    /// It is short, and only puts plain text into reading commands of our choice. A check could find nothing in it.
    pub is_own_work: bool,
}

impl<'a> Translation<'a> {
    fn joined(self, arena: &'a Arena, separator: &'a str) -> &'a str {
        let mut pieces = arena.list(2 * self.statements.len());
        for statement in self.statements {
            if pieces.last().is_some_and(|before: &&str| !before.ends_with('\n')) {
                pieces.push(separator);
            }
            pieces.push(statement);
        }
        arena.concat(&pieces).trim_end()
    }
}

/// The whole command in Bash, when every part of it has a certain translation.
pub fn rewrite<'a>(script: &Script<'a>, findings: &[Finding<&str>], profile: &'a Profile) -> Option<Rewrite<'a>> {
    let arena = script.arena();
    let machine = Machine { profile, arena };
    let faults = arena.collect(findings.iter().filter(|finding| finding.level == Level::Refuse));
    let speaks = |dialect| faults.iter().any(|finding| finding.dialect == dialect);
    let is_mendable = script.syntax == Syntax::Valid && faults.iter().all(|finding| !finding.mends.is_empty());
    let source = script.source;
    let mended = || in_place::mend(machine, script, faults).map(|text| Rewrite { text, is_own_work: false });
    if speaks(Dialect::Handoff) || !(speaks(Dialect::PowerShell) || speaks(Dialect::Cmd)) {
        return mended();
    }
    let leaning = signs::leaning(script, faults);
    let quotes_differ = || speaks(Dialect::PowerShell) && signs::quotes_read_differently(script);
    // A warning, such as for `a,b`, is a sign of PowerShell too.
    let has_only_slips = is_mendable
        && findings.len() == faults.len()
        && (!speaks(Dialect::PowerShell) || script.commands.iter().all(signs::is_surely_bash))
        && !(speaks(Dialect::Cmd) && signs::has_lone_ampersand(source));
    if leaning == Leaning::OnlyBash {
        return mended();
    }
    if (has_only_slips || leaning != Leaning::None)
        && !quotes_differ()
        && let Some(mended) = mended()
    {
        return (has_only_slips || leaning != Leaning::Unsafe || !speaks(Dialect::PowerShell)).then_some(mended);
    }
    let may_be_cmd = || match script.syntax {
        Syntax::Valid => !signs::looks_like_bash(source),
        _ => !signs::looks_like_bash(source) || !source.contains(['$', '\'']),
    };
    let translation =
        speaks(Dialect::PowerShell).then(|| powershell::translate(machine, source, Sequel::Nothing)).flatten();
    match translation
        .or_else(|| (speaks(Dialect::Cmd) && may_be_cmd()).then(|| cmd::translate(machine, source, Sequel::Nothing))?)
    {
        // One slip is too little to tell which shell's quotes were meant.
        Some(_) if is_mendable && quotes_differ() => None,
        Some(translation) => {
            let has_lines = translation.statements.len() > 1 && source.trim().contains('\n');
            let text = translation.joined(arena, if has_lines { "\n" } else { "; " });
            Some(Rewrite { text, is_own_work: translation.is_own_work && text.len() <= MAX_OWN_WORK_BYTES })
        }
        None => mended(),
    }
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
