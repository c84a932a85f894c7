//! The way of a command: limits, reading, rules, rewrite, message.

mod examine;
mod limits;
mod line_ends;
mod message;
mod report;
mod settings;

pub use limits::{MAX_COMMAND_BYTES, internal_fault};
pub use report::{Dialect, Finding, Mend, Report};
pub use settings::{Level, Settings, UnknownRule};

use crate::bash::{Definitions, Script, Syntax};
use crate::machine::Profile;
use crate::rewrite::rewrite;
use crate::rules::Rule;
use examine::Examination;
pub(crate) use line_ends::Normalised;

/// What earlier commands defined in a shell that persists.
#[derive(Debug, Clone, Default)]
pub struct Session {
    definitions: Definitions,
}

pub struct Checker {
    profile: Profile,
    /// The rules that are not off.
    rules: Vec<(&'static Rule, Level)>,
    gate: bool,
}

impl Checker {
    pub fn new(profile: Profile, settings: &Settings) -> Result<Self, UnknownRule> {
        Ok(Self { profile, rules: settings.active_rules()?, gate: true })
    }

    /// A checker that parses even plain commands in full, to prove that the gate changes no result.
    pub fn without_gate(self) -> Self {
        Self { gate: false, ..self }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// `None` when the command is clean.
    pub fn check(&self, command: &str) -> Option<Report> {
        self.check_in(command, &mut Session::default())
    }

    /// Checks a command for a shell that persists, and remembers what it defines if it may run.
    pub fn check_in(&self, command: &str, session: &mut Session) -> Option<Report> {
        if let Some(finding) = limits::unrunnable(command) {
            return Some(Report::new(vec![finding], None, Vec::new()));
        }
        if self.rules.is_empty() {
            return None;
        }
        let normalised = Normalised::of(command);
        let (script, Examination { findings, absent_programs, definitions }) = self.read(&normalised.text, session);
        let refused = findings.iter().any(|finding| finding.level == Level::Refuse);
        if !refused {
            session.definitions.absorb(definitions);
        }
        if findings.is_empty() {
            return None;
        }
        let rewritten = refused.then(|| rewrite(&script, &findings, &self.profile)).flatten();
        let rewritten = rewritten.filter(|text| self.accepts(text, session));
        let mut report = Report::new(findings, rewritten, absent_programs);
        report.findings.iter_mut().for_each(|finding| finding.span = normalised.original_span(&finding.span));
        Some(report)
    }

    fn read<'a>(&self, text: &'a str, session: &Session) -> (Script<'a>, Examination) {
        if self.gate {
            let (script, is_provisional) = Script::glance(text);
            let examination = self.examine(&script, &session.definitions);
            if !is_provisional || examination.findings.is_empty() {
                return (script, examination);
            }
        }
        let script = Script::read_with(text, self.gate);
        let examination = self.examine(&script, &session.definitions);
        (script, examination)
    }

    /// Whether a rewrite is Bash that this checker lets run.
    fn accepts(&self, rewritten: &str, session: &Session) -> bool {
        let (script, examination) = self.read(rewritten, session);
        limits::unrunnable(rewritten).is_none()
            && script.syntax == Syntax::Valid
            && examination.findings.iter().all(|finding| finding.level != Level::Refuse)
    }
}
