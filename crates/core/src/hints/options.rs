//! Options that a program does not have.

use super::case::Clue;
use super::line::{code, unquoted};

/// Tools that Niubash brings in builds of its own on Windows.
const BUNDLED: [&str; 16] = [
    "cat", "cp", "date", "df", "diff", "du", "find", "grep", "head", "ls", "ps", "sed", "sort", "stat", "tail", "xargs",
];

pub fn unknown(clue: &Clue) -> Option<String> {
    let (case, line) = (clue.case, &clue.line);
    let named = line.after.trim_start_matches([':', ' ']).trim_start_matches("-- ").split(' ').next()?;
    let named = unquoted(named.trim_end_matches(['.', '。'])).split('=').next()?;
    let option = match named.len() {
        _ if named.starts_with('-') => named.to_owned(),
        0 => return None,
        1 => format!("-{named}"),
        _ => format!("--{named}"),
    };
    // `-e` may be one letter of `-le`.
    let holds_option = |word: &&str| match option.strip_prefix('-').filter(|letter| letter.len() == 1) {
        Some(letter) => word.starts_with('-') && !word.starts_with("--") && word.contains(letter),
        None => word.split('=').next() == Some(&option),
    };
    let speaker = line.tool_error().map(|(program, _)| program).filter(|&word| word != "error" && word != "fatal");
    let mut callers =
        case.calls().iter().filter(|call| speaker.is_none_or(|name| name.eq_ignore_ascii_case(&call.name)));
    let call = callers.rfind(|call| call.words.iter().skip(1).any(holds_option))?;
    if speaker.is_none() && !clue.is_own_failure() {
        return None;
    }
    let is_bundled = case.on_windows() && BUNDLED.contains(&call.name.as_str());
    Some(format!(
        "{} does not take {} here.{} Its `--help` lists the options it has.",
        code(&call.name)?,
        code(&option)?,
        if is_bundled { " Niubash's own build of it may have fewer options than GNU's." } else { "" },
    ))
}

pub fn doubled_slash(clue: &Clue) -> Option<String> {
    let switch = unquoted(clue.line.after.trim_end_matches(['.', '。']));
    let single = switch.strip_prefix('/').filter(|single| single.starts_with('/'))?;
    clue.case.words().find(|&word| word == switch)?;
    Some(format!(
        "Niubash passes switches on unchanged, unlike Git Bash. Write each with one slash: {}.",
        code(single)?
    ))
}
