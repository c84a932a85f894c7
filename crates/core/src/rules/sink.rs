//! Where rules put what they find.

use super::{Context, RULES, Rule};
use crate::arena::{Arena, Text};
use crate::bash::{Invocation, Span};
use crate::check::{Dialect, Finding, Level, Mend};
use crate::search::{self, holds};
use crate::vocabulary::Spelling;

const MAX_FRAGMENT_CHARS: usize = 40;
const MAX_ABSENT_PROGRAMS: usize = 16;

pub(crate) struct Sink<'a> {
    pub findings: Vec<Finding<&'a str>>,
    pub absent_programs: Vec<&'a str>,
    arena: &'a Arena,
    rule: &'static Rule,
    level: Level,
}

impl<'a> Sink<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Self { findings: Vec::new(), absent_programs: Vec::new(), arena, rule: RULES[0], level: Level::Off }
    }

    pub fn run(&mut self, rule: &'static Rule, level: Level, context: &Context) {
        (self.rule, self.level) = (rule, level);
        (rule.check)(context, self);
    }

    /// Adds a finding whose message is the quoted fragment followed by the pieces of `advice`.
    pub fn add(&mut self, span: Span, fragment: &str, advice: &[&str]) -> &mut Finding<&'a str> {
        let is_plain = fragment.len() <= MAX_FRAGMENT_CHARS && search::PLAIN.make_up(fragment);
        let (fragment, ellipsis) = if is_plain { (fragment, "") } else { shortened(fragment) };
        let has_backtick = !is_plain && holds(fragment, "`");
        let mut message = self.arena.text(fragment.len() + advice.iter().map(|piece| piece.len()).sum::<usize>() + 10);
        let ticks = |message: &mut Text, padded| if has_backtick { *message += padded } else { message.push('`') };
        ticks(&mut message, "`` ");
        message += fragment;
        message += ellipsis;
        ticks(&mut message, " ``");
        message.push(' ');
        advice.iter().for_each(|piece| message += piece);
        let message = message.into_bump_str();
        let Self { rule, level, .. } = *self;
        self.findings.push_mut(Finding {
            rule: rule.name,
            level,
            dialect: rule.dialect,
            message,
            span,
            mends: Vec::new(),
            encloses: false,
        })
    }

    /// Adds the usual finding: this fragment is that language, and here is the Bash.
    pub fn foreign(&mut self, span: Span, fragment: &str, bash: &str) -> &mut Finding<&'a str> {
        let verdict = if self.rule.dialect == Dialect::Cmd { "is CMD. Bash: `" } else { "is PowerShell. Bash: `" };
        self.add(span, fragment, &[verdict, bash, "`"])
    }

    pub fn spelled(&mut self, cx: &Context, span: Span, spelling: &Spelling) -> &mut Finding<&'a str> {
        self.foreign(span.clone(), &cx.source[span], spelling.bash)
    }

    /// Whether the call names nothing that the script defines or the machine has. A finding is about to rest on that.
    pub fn is_missing(&mut self, cx: &Context, call: &Invocation) -> bool {
        let missing = !cx.knows_of(call);
        let is_new = |names: &[&str]| names.len() < MAX_ABSENT_PROGRAMS && !names.contains(&call.program);
        if missing && is_new(&self.absent_programs) {
            self.absent_programs.push(self.arena.copy(call.program));
        }
        missing
    }
}

impl Finding<&str> {
    pub(super) fn mend(&mut self, span: Span, text: impl Into<String>) {
        self.mends.push(Mend { span, text: text.into() });
    }
}

/// The start of the text's first line, and an ellipsis if that is not all.
pub(super) fn shortened(text: &str) -> (&str, &str) {
    let mut ends = text.char_indices().enumerate().filter(|(count, (_, c))| *count == MAX_FRAGMENT_CHARS || *c < ' ');
    let start = ends.next().map_or(text, |(_, (at, _))| &text[..at]);
    (start, if start.len() < text.len() { "..." } else { "" })
}
