//! The text that the model reads.

use std::fmt::Write;

use super::report::MAX_FINDINGS;
use super::{Finding, Level};
use crate::arena::{Arena, List};
use crate::search;

const MAX_FRAGMENTS_A_LINE: usize = 4;
const MAX_LINES: usize = 5;
/// A longer rewrite stays out of the message: repeating it would cost more than the model's own fix.
const MAX_SHOWN_REWRITE_BYTES: usize = 8000;

/// Findings that have the same advice.
struct Line<'a> {
    /// The message of the first.
    message: &'a str,
    fragment: &'a str,
    advice: &'a str,
    other_fragments: List<'a, &'a str>,
}

pub(super) fn message<'a>(
    arena: &'a Arena,
    refused: bool,
    findings: &[Finding<&'a str>],
    rewrite: Option<&str>,
) -> &'a str {
    let (lines, mut text) = (lines(arena, findings), arena.text(1024));
    text += if refused {
        "Nothing ran. This shell is Niubash: write Bash."
    } else {
        "Niubash note: this may not do what you meant."
    };
    for Line { message, fragment, advice, other_fragments } in lines.iter().take(MAX_LINES) {
        text += "\n- ";
        if other_fragments.is_empty() {
            text += message;
        } else {
            let (shown, more) = other_fragments.split_at(other_fragments.len().min(MAX_FRAGMENTS_A_LINE - 1));
            let more = if more.is_empty() { "" } else { ", ..." };
            let _ = write!(text, "{fragment} (also {}{more}){advice}", arena.join(shown, ", "));
        }
    }
    if lines.len() > MAX_LINES {
        let at_least = if findings.len() == MAX_FINDINGS { "at least " } else { "" };
        let _ = write!(text, "\n- And {at_least}{} more.", lines.len() - MAX_LINES);
    }
    if let Some(rewrite) = rewrite.filter(|rewrite| rewrite.len() <= MAX_SHOWN_REWRITE_BYTES) {
        text += "\nSend this instead:\n";
        text += rewrite;
    }
    text.into_bump_str()
}

/// Refusals come before warnings.
fn lines<'a>(arena: &'a Arena, findings: &[Finding<&'a str>]) -> List<'a, Line<'a>> {
    let mut lines = arena.list::<Line>(findings.len());
    for level in [Level::Refuse, Level::Warn] {
        for &Finding { message, .. } in findings.iter().filter(|finding| finding.level == level) {
            let (fragment, advice) = divided(message);
            match lines.iter_mut().find(|line| line.advice == advice) {
                Some(line) if line.fragment == fragment || line.other_fragments.contains(&fragment) => {}
                Some(line) => line.other_fragments.push(fragment),
                None => lines.push(Line { message, fragment, advice, other_fragments: arena.list(0) }),
            }
        }
    }
    lines
}

/// A finding's leading fragment, in single backticks, and the rest.
fn divided(message: &str) -> (&str, &str) {
    let closer = message.strip_prefix('`').and_then(|rest| search::find(b'`', rest.as_bytes())).filter(|at| *at > 0);
    closer.map_or(("", message), |at| message.split_at(at + 2))
}
