//! PowerShell and CMD that reached the shell, in a script or because the user switched the check off.

use super::case::Clue;
use super::line::code;
use super::missing;
use crate::bash::is_name;
use crate::check::Finding;
use crate::vocabulary::{cmd, powershell};

pub fn powershell_word(clue: &Clue) -> Option<String> {
    let name = missing::name(clue).filter(|_| clue.line.shell_error().is_some())?;
    // `$env:NAME = 1` leaves `:NAME` as the program, and `$name = 1` leaves `=`.
    if let Some(variable) = name.strip_prefix(':').and_then(|rest| rest.split('=').next()).filter(|rest| is_name(rest))
    {
        let (foreign, bash) = (code(&format!("$env:{variable}"))?, code(&format!("export {variable}=VALUE"))?);
        return Some(format!("{foreign} is PowerShell. Bash sets it with {bash} and reads it as `${variable}`."));
    }
    if name.starts_with('=') && (clue.case.computes_a_program() || clue.is_from_command()) {
        let bash = powershell::ASSIGNMENT.bash;
        return Some(format!("Bash assigns with no `$` and no spaces, unlike PowerShell: `{bash}`."));
    }
    let lower = name.to_ascii_lowercase();
    let is_alias =
        powershell::is_foreign_alias(&lower) && !powershell::is_ambiguous_alias(&lower) && is_typed(clue, name);
    if !is_alias && !powershell::is_cmdlet(name) {
        return None;
    }
    Some(match powershell::cmdlet(&lower) {
        Some(cmdlet) => format!("{} is PowerShell, and this shell is Bash. Write `{}`.", code(name)?, cmdlet.bash),
        None => format!("{} is PowerShell, and this shell is Bash. Use a Unix tool or a program instead.", code(name)?),
    })
}

pub fn null_redirect(clue: &Clue) -> Option<String> {
    clue.line.shell_error()?;
    (clue.is_from_this_run() || clue.case.outcome.command.contains("$null"))
        .then(|| "`$null` is PowerShell. Bash discards output with `>/dev/null` or `2>/dev/null`.".to_owned())
}

pub fn cmd_word(clue: &Clue) -> Option<String> {
    let name = missing::name(clue).filter(|_| clue.line.shell_error().is_some())?;
    let builtin = cmd::builtin(&name.to_ascii_lowercase()).filter(|_| is_typed(clue, name))?;
    Some(format!("{} is built into CMD, and this shell is Bash. Write `{}`.", code(name)?, builtin.bash))
}

/// In a script, a plain word such as `color` or `group` is more likely a function that was never loaded.
fn is_typed(clue: &Clue, name: &str) -> bool {
    clue.case.call_of(name).is_some()
}

/// The shell could not read the command, and the checker knows why.
pub fn syntax(clue: &Clue) -> Option<String> {
    clue.line.shell_error().filter(|_| clue.is_own_failure())?;
    clue.case.findings().first().map(message)
}

/// A program is missing or rejected a word, and the checker finds fault with that very part of the command.
pub fn operand(clue: &Clue) -> Option<String> {
    let (program, complaint) = clue.line.tool_error()?;
    let calls = clue.case.calls().iter().filter(|call| call.name.eq_ignore_ascii_case(program));
    let finding = calls.take(CALLS_TRIED).find_map(|call| {
        let end = if complaint == "command not found" { call.span.start + call.words[0].len() } else { call.span.end };
        clue.case.findings().iter().find(|finding| finding.span.start < end && call.span.start < finding.span.end)
    });
    finding.map(message)
}

/// So that time stays linear in a command of many calls and many faults.
const CALLS_TRIED: usize = 16;

fn message(finding: &Finding) -> String {
    finding.message.clone()
}
