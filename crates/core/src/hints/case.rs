//! What the command asked for, to hold against what stderr says.

use std::cell::OnceCell;

use super::Outcome;
use super::line::{Line, file_stem, unquoted};
use crate::arena::Arena;
use crate::bash::{Script, Span};
use crate::check::{Checker, Finding, Settings};
use crate::machine::{Platform, Profile};

/// One outcome under examination. The command is read only if a row asks, and at most once.
pub struct Case<'a> {
    pub outcome: &'a Outcome<'a>,
    pub profile: &'a Profile,
    calls: OnceCell<Vec<Call<'a>>>,
    findings: OnceCell<Vec<Finding>>,
}

/// A program that the command starts.
pub struct Call<'a> {
    /// In lower case, without its folder or `.exe`.
    pub name: String,
    /// The program and its arguments, as written.
    pub words: Vec<&'a str>,
    pub span: Span,
    writes_to_stderr: bool,
}

/// A line of stderr that holds one of a row's phrases.
pub struct Clue<'a> {
    pub case: &'a Case<'a>,
    pub line: Line<'a>,
}

const READERS: [&str; 9] = ["cat", "tail", "head", "grep", "rg", "sed", "awk", "tee", "less"];

impl<'a> Case<'a> {
    pub fn new(outcome: &'a Outcome<'a>, profile: &'a Profile) -> Self {
        Self { outcome, profile, calls: OnceCell::new(), findings: OnceCell::new() }
    }

    pub fn on_windows(&self) -> bool {
        self.profile.platform == Platform::Windows
    }

    pub fn failed(&self) -> bool {
        self.outcome.exit_code != Some(0)
    }

    pub fn exited_with(&self, code: i32) -> bool {
        self.outcome.exit_code == Some(code)
    }

    pub fn calls(&self) -> &[Call<'a>] {
        self.calls.get_or_init(|| read_calls(self.outcome.command))
    }

    /// The first call of this program, by whatever path.
    pub fn call_of(&self, program: &str) -> Option<&Call<'a>> {
        let name = file_stem(program);
        self.calls().iter().find(|call| call.name.eq_ignore_ascii_case(name))
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.calls().iter().flat_map(|call| call.words.iter().copied())
    }

    /// Whether some program's name is known only once the command runs.
    pub fn computes_a_program(&self) -> bool {
        self.calls().iter().any(|call| call.name == "eval" || unquoted(call.words[0]).starts_with('$'))
    }

    fn runs_script(&self, path: &str) -> bool {
        let script = file_stem(path);
        self.calls().iter().any(|call| {
            let is_shell = ["bash", "sh", "niu", "source", "."].contains(&call.name.as_str());
            call.words.iter().take(if is_shell { 3 } else { 1 }).any(|word| file_stem(unquoted(word)) == script)
        })
    }

    /// What the checker finds with every rule on, whatever the user has switched off.
    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| {
            let checker = Checker::new(self.profile.clone(), &Settings::default()).ok();
            checker.and_then(|checker| checker.check(self.outcome.command)).map_or(Vec::new(), |report| report.findings)
        })
    }

    /// Whether the command copies a file's text to stderr, which then says nothing about this run.
    pub fn replays_text(&self) -> bool {
        self.calls().iter().any(|call| call.writes_to_stderr && READERS.contains(&call.name.as_str()))
    }
}

impl Clue<'_> {
    /// Whether the command failed and the line is its own.
    pub fn is_own_failure(&self) -> bool {
        self.case.failed() && !self.case.replays_text()
    }

    /// Whether the line is spoken by a program or a script that the command starts.
    pub fn is_from_command(&self) -> bool {
        let from_program = self.line.tool_error().is_some_and(|(program, _)| self.case.call_of(program).is_some());
        from_program || self.line.shell_error().is_some_and(|error| self.case.runs_script(error.origin))
    }

    /// Whether the line comes from this run. A pipeline hides a failure, so the exit code alone cannot say.
    pub fn is_from_this_run(&self) -> bool {
        self.is_own_failure() || self.is_from_command()
    }
}

fn read_calls(command: &str) -> Vec<Call<'_>> {
    let arena = Arena::for_text(command);
    let script = Script::read(&arena, command);
    let mut calls = Vec::new();
    for invocation in script.invocations().unwrap_or_default() {
        let writes_to_stderr = invocation.command.redirects.iter().any(|redirect| {
            command.get(redirect.span.clone()).is_some_and(|text| text.ends_with("&2") || text.ends_with("/dev/stderr"))
        });
        let words = invocation.words.iter().map(|word| &command[word.span()]).collect();
        let span = invocation.span();
        calls.push(Call { name: invocation.name.to_owned(), words, span, writes_to_stderr });
    }
    calls
}
