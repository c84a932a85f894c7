//! What the checker says about a command.

use super::Level;
use super::message::message;
use crate::bash::Span;

pub(super) const MAX_FINDINGS: usize = 100;

/// Which language a finding comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    PowerShell,
    Cmd,
    Handoff,
    /// Bash with a habit of Windows or of a word processor in it.
    Slip,
}

/// Bytes of the command, and the Bash that takes their place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mend {
    pub span: Span,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub rule: &'static str,
    pub level: Level,
    pub dialect: Dialect,
    /// The fragment, what it is, and its Bash spelling.
    pub message: String,
    /// Bytes of the command.
    pub span: Span,
    /// Edits that remove this fault from a command that is otherwise Bash. Empty when none is certain.
    pub mends: Vec<Mend>,
    /// Whether the whole span is another language's text, so that faults inside it are not worth naming.
    pub encloses: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// False when every finding is a warning: the command runs, and `message` is the note.
    pub refused: bool,
    pub findings: Vec<Finding>,
    pub rewrite: Option<String>,
    pub message: String,
    /// Programs whose absence a finding rests on. A host that finds one installed updates the profile and asks again.
    pub absent_programs: Vec<String>,
}

/// Every name that a finding can have as its rule.
pub fn rule_names() -> impl Iterator<Item = &'static str> {
    crate::rules::RULES.iter().map(|rule| rule.name).chain(super::limits::NAMES)
}

pub fn utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

impl Report {
    pub(super) fn new(mut findings: Vec<Finding>, rewrite: Option<String>, absent_programs: Vec<String>) -> Self {
        let refused = findings.iter().any(|finding| finding.level == Level::Refuse);
        if findings.len() > MAX_FINDINGS {
            // Warnings must not crowd out the reason for a refusal.
            findings.retain(|finding| !refused || finding.level == Level::Refuse);
            findings.truncate(MAX_FINDINGS);
        }
        let message = message(refused, &findings, rewrite.as_deref());
        Self { refused, findings, rewrite, message, absent_programs }
    }

    /// Each finding with its span in UTF-16 code units, as JavaScript and editors count.
    pub fn with_utf16_spans<'r>(&'r self, command: &'r str) -> impl Iterator<Item = (&'r Finding, Span)> {
        // Findings come in order, so counting goes on from the last one.
        self.findings.iter().scan((0, 0), move |(bytes, units), finding| {
            *units += utf16_length(&command[*bytes..finding.span.start]);
            *bytes = finding.span.start;
            Some((finding, *units..*units + utf16_length(&command[finding.span.clone()])))
        })
    }
}
