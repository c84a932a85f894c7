//! The way of a command: limits, reading, rules, rewrite, message.

mod examine;
mod limits;
mod line_ends;
mod message;
mod report;
mod settings;

pub use limits::{MAX_COMMAND_BYTES, internal_fault};
pub use report::{Dialect, Finding, Mend, Report, rule_names, utf16_counter};
pub use settings::{Level, Settings, UnknownRule};

use std::borrow::Cow;

use crate::arena::Arena;
use crate::bash::{Definitions, Script, Syntax};
use crate::machine::Profile;
use crate::rewrite::{Rewrite, rewrite};
use crate::rules::Scope;
use examine::Examination;
pub(crate) use line_ends::Normalised;

/// What earlier commands defined in a shell that persists.
#[derive(Debug, Clone, Default)]
pub struct Session {
    definitions: Definitions<'static>,
}

pub struct Checker {
    profile: Profile,
    /// Of each rule, in their order.
    levels: Vec<Level>,
    gate: bool,
}

impl Checker {
    pub fn new(profile: Profile, settings: &Settings) -> Result<Self, UnknownRule> {
        Ok(Self { profile, levels: settings.rule_levels()?, gate: true })
    }

    /// A checker that parses even plain commands in full, runs every rule and checks every rewrite, to prove that the gate changes no result.
    pub fn without_gate(self) -> Self {
        Self { gate: false, ..self }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// `None` when the command is clean.
    pub fn check(&self, command: &str) -> Option<Report> {
        self.check_in(&Arena::for_text(command), command, None).map(Report::into_owned)
    }

    /// The same with the report's text left in an arena. With the `session` of a shell that persists, it remembers what
    /// the command defines if that may run.
    pub fn check_in<'a>(
        &'a self,
        arena: &'a Arena,
        command: &'a str,
        session: Option<&mut Session>,
    ) -> Option<Report<&'a str>> {
        if let Some(finding) = limits::unrunnable(command) {
            return Some(Report::new(arena, vec![finding], None, Vec::new()));
        }
        if self.levels.iter().all(|level| *level == Level::Off) {
            return None;
        }
        let normalised = Normalised::of(command);
        let text = if let Cow::Borrowed(text) = normalised.text { text } else { arena.copy(&normalised.text) };
        let earlier = session.as_ref().map(|session| Scope { definitions: &session.definitions, outer: None });
        let (script, examination) = self.read(arena, text, earlier.as_ref());
        let rewritten = examination.refuses().then(|| rewrite(&script, &examination.findings, &self.profile)).flatten();
        let passes = |it: &Rewrite| (self.gate && it.is_own_work) || self.accepts(arena, it.text, earlier.as_ref());
        let rewritten = rewritten.filter(passes).map(|it| it.text);
        if let Some(session) = session.filter(|_| !examination.refuses()) {
            session.definitions.absorb(&examination.definitions);
        }
        if examination.findings.is_empty() {
            return None;
        }
        let mut report = Report::new(arena, examination.findings, rewritten, examination.absent_programs);
        report.findings.iter_mut().for_each(|finding| finding.span = normalised.original_span(&finding.span));
        Some(report)
    }

    fn read<'a>(&self, arena: &'a Arena, text: &'a str, earlier: Option<&Scope>) -> (Script<'a>, Examination<'a>) {
        let mut script = if self.gate { Script::glance(arena, text) } else { Script::read_with(arena, text, false) };
        let mut examination = self.examine(&script, earlier);
        if script.is_provisional() && !examination.findings.is_empty() {
            script = script.confirmed();
            examination = self.examine(&script, earlier);
        }
        (script, examination)
    }

    /// Whether a rewrite is Bash that this checker lets run.
    fn accepts(&self, arena: &Arena, rewritten: &str, earlier: Option<&Scope>) -> bool {
        let (script, examination) = self.read(arena, rewritten, earlier);
        limits::unrunnable(rewritten).is_none() && script.syntax == Syntax::Valid && !examination.refuses()
    }
}
