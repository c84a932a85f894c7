//! Runs the rules on a script and on the scripts nested in it.

use super::{Checker, Finding, Level, limits};
use crate::arena::Arena;
use crate::bash::{Definitions, MAX_DEPTH, NestedScript, Script, Syntax};
use crate::rules::{Context, RULES, RuleSet, Scope, Sink};

#[derive(Default)]
pub(super) struct Examination<'a> {
    /// In the order of the source.
    pub findings: Vec<Finding<&'a str>>,
    pub absent_programs: Vec<&'a str>,
    pub definitions: Definitions<'a>,
}

impl Examination<'_> {
    pub fn refuses(&self) -> bool {
        self.findings.iter().any(|finding| finding.level == Level::Refuse)
    }
}

struct TooDeep;

impl Checker {
    pub(super) fn examine<'a>(&self, script: &Script<'a>, earlier: Option<&Scope>) -> Examination<'a> {
        let mut sink = Sink::new(script.arena());
        match self.run_rules(script, earlier, 0, &mut sink) {
            Ok(definitions) => {
                Examination { findings: merged(sink.findings), absent_programs: sink.absent_programs, definitions }
            }
            Err(TooDeep) => Examination { findings: vec![limits::too_deep(script.arena())], ..Examination::default() },
        }
    }

    fn run_rules<'a>(
        &self,
        script: &Script<'a>,
        outer: Option<&Scope>,
        depth: usize,
        sink: &mut Sink,
    ) -> Result<Definitions<'a>, TooDeep> {
        if depth > MAX_DEPTH || script.syntax == Syntax::TooDeep {
            return Err(TooDeep);
        }
        let calls = script.invocations().ok_or(TooDeep)?;
        let mut definitions = Definitions::of(script, calls);
        // There can be many nested scripts, and nothing of one is needed for the next.
        let mut arena = Arena::default();
        for nested in script.nested_scripts(calls) {
            arena.renew(nested.text);
            let first_new = sink.findings.len();
            let scope = Scope { definitions: &definitions, outer };
            let defined =
                self.run_rules(&Script::read_with(&arena, nested.text, self.gate), Some(&scope), depth + 1, sink)?;
            sink.findings[first_new..].iter_mut().for_each(|finding| move_outward(finding, &nested));
            if nested.shares_shell {
                definitions.absorb(&defined);
            }
        }
        let scope = Scope { definitions: &definitions, outer };
        let context = Context::new(script, calls, &self.profile, &scope);
        let triggered = if self.gate { RuleSet::triggered_by(script, calls) } else { RuleSet::ALL };
        for index in triggered.filter(|index| self.levels[*index] != Level::Off) {
            sink.run(RULES[index], self.levels[index], &context);
        }
        Ok(definitions)
    }
}

/// Turns a finding's spans from a nested script's into the outer script's.
fn move_outward(finding: &mut Finding<&str>, nested: &NestedScript) {
    let shift = nested.span.start;
    finding.span =
        if nested.verbatim { finding.span.start + shift..finding.span.end + shift } else { nested.span.clone() };
    finding.encloses &= nested.verbatim;
    // A mend was made for the inner quoting, and must mean the same to the outer shell.
    let is_inert =
        |text: &str| !text.contains(['\'', '`', '\\']) && (nested.takes_double_quotes || !text.contains(['"', '$']));
    if nested.verbatim && finding.mends.iter().all(|mend| is_inert(&mend.text)) {
        finding.mends.iter_mut().for_each(|mend| mend.span = mend.span.start + shift..mend.span.end + shift);
    } else {
        finding.mends.clear();
    }
}

/// Orders the findings, and drops those inside a refused stretch of another language.
fn merged(mut findings: Vec<Finding<&str>>) -> Vec<Finding<&str>> {
    if findings.len() < 2 {
        return findings;
    }
    crate::order::by(&mut findings, |finding| (finding.span.start, usize::from(!finding.encloses)));
    let mut foreign_until = 0;
    findings.retain(|finding| {
        let is_outside = finding.span.start >= foreign_until;
        if is_outside && finding.encloses && finding.level == Level::Refuse {
            foreign_until = finding.span.end;
        }
        is_outside
    });
    findings.dedup_by(|next, kept| next.span == kept.span && next.message == kept.message);
    findings
}
