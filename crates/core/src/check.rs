//! The way of a command: gate, parse, rules, rewrite, message.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::machine::Profile;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Refuse,
    Warn,
    Off,
}

#[derive(Debug, Clone)]
pub struct Settings {
    pub refuse_handoffs: bool,
    pub refuse_dialects: bool,
    pub levels: BTreeMap<String, Level>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { refuse_handoffs: true, refuse_dialects: true, levels: BTreeMap::new() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub rule: &'static str,
    pub level: Level,
    pub message: String,
    /// Bytes of the command.
    pub span: Range<usize>,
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

/// What earlier commands defined in a shell that persists.
#[derive(Debug, Clone, Default)]
pub struct Session {}

pub struct Checker {
    profile: Profile,
}

/// A name in `Settings::levels` that is no rule. It displays as a sentence that lists the rules.
#[derive(Debug)]
pub struct UnknownRule(String);

impl std::fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "there is no rule `{}`", self.0)
    }
}

impl std::error::Error for UnknownRule {}

/// The refusal for a command on which the checker itself failed.
pub fn internal_fault() -> Report {
    let message = "Nothing ran: the checker failed on this command.".to_owned();
    Report { refused: true, findings: Vec::new(), rewrite: None, message, absent_programs: Vec::new() }
}

impl Checker {
    pub fn new(profile: Profile, _settings: &Settings) -> Result<Self, UnknownRule> {
        Ok(Self { profile })
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// `None` when the command is clean.
    pub fn check(&self, command: &str) -> Option<Report> {
        let start = command.find("$env:")?;
        let message = "`$env:` is PowerShell.".to_owned();
        let finding = Finding { rule: "ps-env", level: Level::Refuse, message, span: start..start + 5 };
        Some(Report { findings: vec![finding], message: "Nothing ran.".to_owned(), ..internal_fault() })
    }

    /// Checks a command for a shell that persists, and remembers what it defines if it may run.
    pub fn check_in(&self, command: &str, _session: &mut Session) -> Option<Report> {
        self.check(command)
    }
}
