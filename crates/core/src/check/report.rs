//! What the checker says about a command.

use super::Level;
use super::message::message;
use crate::arena::Arena;
use crate::bash::Span;
use crate::search;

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

/// Its text is borrowed during a check, and owned after it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding<Text = String> {
    pub rule: &'static str,
    pub level: Level,
    pub dialect: Dialect,
    /// The fragment, what it is, and its Bash spelling.
    pub message: Text,
    /// Bytes of the command.
    pub span: Span,
    /// Edits that remove this fault from a command that is otherwise Bash. Empty when none is certain.
    pub mends: Vec<Mend>,
    /// Whether the whole span is another language's text, so that faults inside it are not worth naming.
    pub encloses: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report<Text = String> {
    /// False when every finding is a warning: the command runs, and `message` is the note.
    pub refused: bool,
    pub findings: Vec<Finding<Text>>,
    pub rewrite: Option<Text>,
    pub message: Text,
    /// Programs whose absence a finding rests on. A host that finds one installed updates the profile and asks again.
    pub absent_programs: Vec<Text>,
}

/// Every name that a finding can have as its rule.
pub fn rule_names() -> impl Iterator<Item = &'static str> {
    crate::rules::RULES.iter().map(|rule| rule.name).chain(super::limits::NAMES)
}

impl<'a> Report<&'a str> {
    pub(super) fn new(
        arena: &'a Arena,
        mut findings: Vec<Finding<&'a str>>,
        rewrite: Option<&'a str>,
        absent_programs: Vec<&'a str>,
    ) -> Self {
        let refused = findings.iter().any(|finding| finding.level == Level::Refuse);
        if findings.len() > MAX_FINDINGS {
            // Warnings must not crowd out the reason for a refusal.
            findings.retain(|finding| !refused || finding.level == Level::Refuse);
            findings.truncate(MAX_FINDINGS);
        }
        let message = message(arena, refused, &findings, rewrite);
        Self { refused, findings, rewrite, message, absent_programs }
    }

    pub fn into_owned(self) -> Report {
        let owned = |Finding { rule, level, dialect, message, span, mends, encloses }| Finding {
            rule,
            level,
            dialect,
            message: String::from(message),
            span,
            mends,
            encloses,
        };
        Report {
            refused: self.refused,
            findings: self.findings.into_iter().map(owned).collect(),
            rewrite: self.rewrite.map(String::from),
            message: self.message.into(),
            absent_programs: self.absent_programs.into_iter().map(String::from).collect(),
        }
    }
}

impl<Text> Report<Text> {
    /// Each finding with its span in UTF-16 code units, as JavaScript and editors count.
    pub fn with_utf16_spans<'r>(&'r self, command: &'r str) -> impl Iterator<Item = (&'r Finding<Text>, Span)> {
        let count = utf16_counter(command);
        // Findings come in order, so counting goes on from the last one.
        self.findings.iter().scan((0, 0), move |(bytes, units), finding| {
            *units += count(&command[*bytes..finding.span.start]);
            *bytes = finding.span.start;
            Some((finding, *units..*units + count(&command[finding.span.clone()])))
        })
    }
}

/// Counts the UTF-16 code units in pieces of this text.
pub fn utf16_counter(text: &str) -> impl Fn(&str) -> usize + use<> {
    let is_ascii = search::is_ascii(text);
    move |piece| if is_ascii || search::is_ascii(piece) { piece.len() } else { piece.encode_utf16().count() }
}
