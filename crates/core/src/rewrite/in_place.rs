//! Bash with faults in it: each is mended or translated where it stands, and the rest is left untouched.

use super::emit::Machine;
use super::signs::{has_lone_ampersand, is_surely_bash, looks_like_bash};
use super::{Sequel, Translation, cmd, handoff, powershell};
use crate::arena::text;
use crate::bash::{Command, Invocation, Script, Span, Syntax};
use crate::check::{Dialect, Finding, Mend};
use crate::search;

/// With more faults than this that need translating, the command is not Bash with slips in it.
const MAX_TRANSLATIONS: usize = 16;
/// They stand for the Bash commands before and after a foreign part of a pipeline.
const BEFORE: &str = "bash_before | ";
const AFTER: &str = " | bash_after";

pub fn mend<'a>(machine: Machine<'a>, script: &Script<'a>, faults: &[&Finding<&str>]) -> Option<&'a str> {
    let (mendable, foreign): (Vec<&Finding<&str>>, Vec<_>) =
        faults.iter().partition(|finding| !finding.mends.is_empty());
    if foreign.len() > MAX_TRANSLATIONS || (script.syntax != Syntax::Valid && !foreign.is_empty()) {
        return None;
    }
    let place = Place { script, machine };
    let mut edits: Vec<Mend> = Vec::new();
    for finding in &foreign {
        if !edits.iter().any(|edit| edit.span.contains(&finding.span.start)) {
            edits.push(match finding.dialect {
                Dialect::Handoff => place.handoff(&finding.span)?,
                Dialect::PowerShell => place.powershell(&finding.span, &foreign)?,
                Dialect::Cmd => place.cmd(&finding.span)?,
                Dialect::Slip => return None,
            });
        }
    }
    let translated: Vec<_> = edits.iter().map(|edit| edit.span.clone()).collect();
    let is_left = |command: &&Command| !translated.iter().any(|span| span.contains(&command.span.start));
    let has_powershell = foreign.iter().any(|finding| finding.dialect == Dialect::PowerShell);
    if has_powershell && !script.commands.iter().filter(is_left).all(is_surely_bash) {
        return None;
    }
    let is_outside = |mend: &&Mend| !translated.iter().any(|span| span.contains(&mend.span.start));
    edits.extend(mendable.iter().flat_map(|finding| &finding.mends).filter(is_outside).cloned());
    crate::order::by(&mut edits, |edit| (edit.span.start, 0));
    let (mut text, mut end) = (String::new(), 0);
    for edit in edits {
        // Edits that overlap give no range here.
        text += script.source.get(end..edit.span.start)?;
        text += &edit.text;
        end = edit.span.end;
    }
    Some(machine.arena.copy(&(text + script.source.get(end..)?)))
}

#[derive(Clone, Copy)]
struct Place<'s, 'a> {
    script: &'s Script<'a>,
    machine: Machine<'a>,
}

impl<'s, 'a> Place<'s, 'a> {
    fn before(self, span: &Span) -> &'a str {
        self.script.source[..span.start].trim_end_matches([' ', '\t'])
    }

    fn after(self, span: &Span) -> &'a str {
        self.script.source[span.end..].trim_start_matches([' ', '\t'])
    }

    fn sequel(self, span: &Span) -> Sequel {
        match self.after(span).trim_start() {
            after if after.starts_with("&&") || after.starts_with("||") || self.is_condition(span) => Sequel::Test,
            "" => Sequel::Nothing,
            _ => Sequel::Commands,
        }
    }

    /// The index of the innermost command that holds the start of a span.
    fn command_at(self, span: &Span) -> Option<usize> {
        self.script.commands.iter().rposition(|command| command.span.contains(&span.start))
    }

    fn is_condition(self, span: &Span) -> bool {
        matches!(self.before(span).rsplit([' ', '\t', '\n', ';']).next(), Some("if" | "elif" | "while" | "until" | "!"))
    }

    fn handoff(self, span: &Span) -> Option<Mend> {
        let calls = self.script.invocations()?;
        let call = calls.iter().find(|call| call.span() == *span)?;
        let command = call.command;
        let mut translation = handoff::unwrap(self.machine, call, self.sequel(&command.span))?;
        let is_plain =
            translation.is_simple() && !translation.changes_shell && !translation.statements[0].contains(['$', '|']);
        // A wrapper can only run a program, and these add no arguments of their own.
        let passes_on = |other: &Invocation| {
            other.command.span != command.span
                || other.span() == *span
                || matches!(other.name, "timeout" | "env" | "nice" | "nohup" | "time" | "command" | "stdbuf")
        };
        let has_prefix = command.span.start < span.start;
        let splits_words = command.redirects.iter().any(|redirect| span.contains(&redirect.span.start));
        if (has_prefix && !is_plain) || splits_words || !calls.iter().all(passes_on) {
            return None;
        }
        translation.changes_shell &= self.script.source.trim().len() > command.span.len();
        let is_own_shell = translation.changes_shell;
        self.embed(span.clone(), command, translation, is_own_shell)
    }

    fn cmd(self, span: &Span) -> Option<Mend> {
        let command = &self.script.commands[self.command_at(span)?];
        let source = self.script.source;
        let text = &source[command.span.clone()];
        // `set PATH=%PATH%;C:\bin` is two commands to Bash.
        let runs_on = source[command.span.end..]
            .strip_prefix(';')
            .is_some_and(|rest| rest.starts_with(|c: char| !c.is_whitespace()));
        if looks_like_bash(text) || has_lone_ampersand(source) || runs_on {
            return None;
        }
        let translation =
            self.piped(command, command, |text| cmd::translate(self.machine, text, self.sequel(&command.span)))?;
        self.embed(command.span.clone(), command, translation, false)
    }

    /// Translates the run of a pipeline's commands that are PowerShell, from the one that holds `span`.
    fn powershell(self, span: &Span, foreign: &[&Finding<&str>]) -> Option<Mend> {
        let commands = &self.script.commands[self.command_at(span)?..];
        let first = &commands[0];
        let is_foreign = |command: &Command| {
            foreign
                .iter()
                .any(|finding| finding.dialect == Dialect::PowerShell && command.span.contains(&finding.span.start))
        };
        let mut last = first;
        for command in commands[1..].iter().filter(|command| command.depth == first.depth) {
            if !last.piped_out || !is_foreign(command) {
                break;
            }
            last = command;
        }
        let span = first.span.start..last.span.end;
        if self.is_condition(&span) && !last.piped_out {
            return Some(Mend {
                text: powershell::translate_condition(self.machine, &self.script.source[span.clone()])?.to_owned(),
                span,
            });
        }
        let translation =
            self.piped(first, last, |text| powershell::translate(self.machine, text, self.sequel(&span)))?;
        // The rest of the script is PowerShell too if it goes on to use such a variable.
        let sets_variable =
            self.script.source[span.clone()].starts_with('$') && !translation.statements[0].starts_with("export ");
        let is_loose =
            self.after(&span).starts_with(['(', '{']) || self.before(&span).ends_with(['(', '{']) && first.depth == 0;
        (!sets_variable && !is_loose).then(|| self.embed(span, last, translation, false))?
    }

    /// Translates commands with stand-ins for their neighbours in the pipeline, and takes those off again.
    fn piped(
        self,
        first: &Command,
        last: &Command,
        translate: impl Fn(&'a str) -> Option<Translation<'a>>,
    ) -> Option<Translation<'a>> {
        let (before, after) = (if first.piped_in { BEFORE } else { "" }, if last.piped_out { AFTER } else { "" });
        let mut translation = translate(self.machine.arena.concat(&[
            before,
            &self.script.source[first.span.start..last.span.end],
            after,
        ]))?;
        if first.piped_in || last.piped_out {
            let [statement] = translation.statements else { return None };
            translation.statements =
                self.machine.arena.slice(&[statement.strip_prefix(before)?.strip_suffix(after)?]);
        }
        Some(translation)
    }

    /// Puts a translation in the place of one command, grouped if the Bash around it could tear it apart.
    fn embed(self, span: Span, command: &Command, translation: Translation<'a>, in_subshell: bool) -> Option<Mend> {
        let (has_status, is_simple) = (translation.has_status, translation.is_simple());
        let text = translation.joined(self.machine.arena, "; ");
        let before = self.before(&span);
        let is_tested = self.sequel(&(span.start..command.span.end)) == Sequel::Test;
        // Inside backticks Bash would take a layer off the backslashes.
        let in_backticks = command.depth > 0 && self.script.source.contains('`');
        let is_alone = before.trim().is_empty() && self.sequel(&span) == Sequel::Nothing;
        if (is_tested && !has_status) || in_backticks || ((text.contains('\n') || text.ends_with('&')) && !is_alone) {
            return None;
        }
        let is_redirected = command.span.end > span.end;
        let is_safe = is_simple && !(is_redirected && text.contains(['|', '>']));
        let text = match text {
            text if is_alone => text,
            // The spaces keep `(` from joining another into `((`.
            text if in_subshell && (text.starts_with('(') || before.ends_with('(')) => {
                text!(self.machine.arena, " ( {text} )")
            }
            text if in_subshell => text!(self.machine.arena, "({text})"),
            text if is_safe => text,
            text => text!(self.machine.arena, "{{ {text}; }}"),
        };
        Some(Mend { span, text: text.to_owned() })
    }
}

impl Translation<'_> {
    /// Whether it is one command or one pipeline.
    fn is_simple(&self) -> bool {
        matches!(self.statements, [only] if !only.contains([';', '\n']) && !search::holds(only, "&&") && !search::holds(only, "||"))
    }
}
