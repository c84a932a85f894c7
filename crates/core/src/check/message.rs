//! The text that the model reads.

use std::fmt::Write;

use smallvec::{SmallVec, smallvec};

use super::report::MAX_FINDINGS;
use super::{Finding, Level};

const MAX_FRAGMENTS_A_LINE: usize = 4;
const MAX_LINES: usize = 5;
/// A longer rewrite stays out of the message: repeating it would cost more than the model's own fix.
const MAX_SHOWN_REWRITE_BYTES: usize = 8000;

/// Findings that have the same advice.
struct Line<'a> {
    fragments: SmallVec<[&'a str; MAX_FRAGMENTS_A_LINE]>,
    advice: &'a str,
}

pub(super) fn message(refused: bool, findings: &[Finding], rewrite: Option<&str>) -> String {
    let mut text = String::with_capacity(512);
    text += if refused {
        "Nothing ran. This shell is Niubash: write Bash."
    } else {
        "Niubash note: this may not do what you meant."
    };
    let lines = lines(findings);
    for Line { fragments, advice } in lines.iter().take(MAX_LINES) {
        text += "\n- ";
        for (index, fragment) in fragments.iter().take(MAX_FRAGMENTS_A_LINE).enumerate() {
            text.extend([["", " (also ", ", "][index.min(2)], fragment]);
        }
        text += match fragments.len() {
            1 => "",
            2..=MAX_FRAGMENTS_A_LINE => ")",
            _ => ", …)",
        };
        text += advice;
    }
    if lines.len() > MAX_LINES {
        let at_least = if findings.len() == MAX_FINDINGS { "at least " } else { "" };
        let _ = write!(text, "\n- And {at_least}{} more.", lines.len() - MAX_LINES);
    }
    if let Some(rewrite) = rewrite.filter(|rewrite| rewrite.len() <= MAX_SHOWN_REWRITE_BYTES) {
        text += "\nSend this instead:\n";
        text += rewrite;
    }
    text
}

/// Refusals come before warnings.
fn lines(findings: &[Finding]) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let at = |level| findings.iter().filter(move |finding| finding.level == level);
    for (fragment, advice) in at(Level::Refuse).chain(at(Level::Warn)).map(|finding| divided(&finding.message)) {
        match lines.iter_mut().find(|line| line.advice == advice) {
            Some(line) if line.fragments.contains(&fragment) => {}
            Some(line) => line.fragments.push(fragment),
            None => lines.push(Line { fragments: smallvec![fragment], advice }),
        }
    }
    lines
}

/// A finding's leading fragment, in single backticks, and the rest.
fn divided(message: &str) -> (&str, &str) {
    let closer =
        message.strip_prefix('`').and_then(|rest| rest.bytes().position(|byte| byte == b'`')).filter(|at| *at > 0);
    closer.map_or(("", message), |at| message.split_at(at + 2))
}
