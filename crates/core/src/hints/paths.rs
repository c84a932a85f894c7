//! Paths that did not arrive as they were meant.

use super::case::Clue;
use super::line::code;
use crate::text::{drive_path, quote};

/// How many of a command's words are looked for in a line, so that time stays linear.
const WORDS_TRIED: usize = 16;

pub fn lost_backslashes(clue: &Clue) -> Option<String> {
    let separates_names = |word: &&str| {
        // A doubled backslash arrives as one, as it was meant to.
        let lone = word.replace("\\\\", "/");
        let before_name = lone.split('\\').skip(1).any(|rest| rest.starts_with(char::is_alphanumeric));
        before_name && !word.contains(['\'', '"', '$', '%'])
    };
    let mut paths = clue.case.words().filter(separates_names).take(WORDS_TRIED);
    let (written, arrived) = paths.find_map(|written| {
        let arrived = written.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\");
        clue.line.text.contains(&arrived).then_some((written, arrived))
    })?;
    Some(format!(
        "Bash drops unquoted backslashes, so {} arrived as {}. Use forward slashes: {}.",
        code(written)?,
        code(&arrived)?,
        code(&written.replace('\\', "/"))?
    ))
}

pub fn split_at_space(clue: &Clue) -> Option<String> {
    let is_cut_short = |pair: &&[&str]| pair[0].ends_with("Program") && pair[1].starts_with("Files");
    let pair = clue.case.calls().iter().find_map(|call| call.words.windows(2).find(is_cut_short))?;
    let whole = format!("\"{} {}\"", pair[0], pair[1]).replace('\\', "/");
    let names_first_half = ["Program:", "Program'", "Program’"].iter().any(|end| clue.line.text.contains(end));
    names_first_half.then_some(format!("The path was split at its space. Quote it: {}.", code(&whole)?))
}

pub fn unquoted_folder(clue: &Clue) -> Option<String> {
    clue.line.shell_error().and(clue.case.call_of("cd"))?;
    Some("`cd` got several words. Quote a path that holds spaces, also in a variable: `cd \"$dir\"`.".to_owned())
}

/// Niubash converts `/c/…` and `/tmp/…` where they are whole arguments, but not inside a program's source.
pub fn shell_path_in_program(clue: &Clue) -> Option<String> {
    let (case, line) = (clue.case, &clue.line);
    let from_runtime =
        ["[Errno 2]", "[WinError 3]", "ENOENT", "Cannot find module"].iter().any(|mark| line.text.contains(mark));
    if !case.on_windows() || !from_runtime || !clue.is_own_failure() {
        return None;
    }
    let path = line.text.split('\'').nth(1)?.replace("\\\\", "/").replace('\\', "/");
    // Node puts the current drive before it.
    let path = if path.get(1..2) == Some(":") { &path[2..] } else { &path };
    let in_temp = || path.starts_with("/tmp/").then(|| format!("$(cygpath -m {})", quote(path)));
    let meant = drive_path(path).or_else(in_temp)?;
    case.outcome.command.contains(path).then_some(format!(
        "Only Niubash knows {}: inside code, a Windows program needs {}. Or pass the path as an argument.",
        code(path)?,
        code(&meant)?
    ))
}
