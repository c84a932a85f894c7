//! Where rules put what they find.

use super::{Context, RULES, Rule};
use crate::bash::{Invocation, Span};
use crate::check::{Finding, Level, Mend};
use crate::vocabulary::Spelling;

const MAX_FRAGMENT_CHARS: usize = 40;
const MAX_ABSENT_PROGRAMS: usize = 16;

pub(crate) struct Sink {
    pub findings: Vec<Finding>,
    pub absent_programs: Vec<String>,
    rule: &'static Rule,
    level: Level,
}

impl Default for Sink {
    fn default() -> Self {
        Self { findings: Vec::new(), absent_programs: Vec::new(), rule: RULES[0], level: Level::Off }
    }
}

impl Sink {
    pub fn run(&mut self, rule: &'static Rule, level: Level, context: &Context) {
        (self.rule, self.level) = (rule, level);
        (rule.check)(context, self);
    }

    /// Adds a finding whose message is the quoted fragment followed by the pieces of `advice`.
    pub fn add(&mut self, span: Span, fragment: &str, advice: &[&str]) -> &mut Finding {
        let (fragment, ellipsis) = shortened(fragment);
        let (open, close) = if fragment.as_bytes().contains(&b'`') { ("`` ", " `` ") } else { ("`", "` ") };
        let mut message =
            String::with_capacity(fragment.len() + advice.iter().map(|piece| piece.len()).sum::<usize>() + 10);
        [open, fragment, ellipsis, close].iter().chain(advice).for_each(|piece| message += piece);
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
    pub fn foreign(&mut self, span: Span, fragment: &str, bash: &str) -> &mut Finding {
        let language = if self.rule.dialect == crate::check::Dialect::Cmd { "is CMD" } else { "is PowerShell" };
        self.add(span, fragment, &[language, ". Bash: `", bash, "`"])
    }

    pub fn spelled(&mut self, cx: &Context, span: Span, spelling: &Spelling) -> &mut Finding {
        self.foreign(span.clone(), &cx.source[span], spelling.bash)
    }

    /// Whether the call names nothing that the script defines or the machine has. A finding is about to rest on that.
    pub fn is_missing(&mut self, cx: &Context, call: &Invocation) -> bool {
        let comparable = if cx.on_windows() && call.is_bare() { call.name } else { call.program };
        let missing = !cx.defines_command(call) && !cx.profile.has_program(comparable);
        let is_new =
            |names: &[String]| names.len() < MAX_ABSENT_PROGRAMS && !names.iter().any(|name| *name == call.program);
        if missing && is_new(&self.absent_programs) {
            self.absent_programs.push(call.program.to_string());
        }
        missing
    }
}

impl Finding {
    pub(super) fn mend(&mut self, span: Span, text: impl Into<String>) {
        self.mends.push(Mend { span, text: text.into() });
    }
}

/// The start of the text's first line, and an ellipsis if that is not all.
pub(super) fn shortened(text: &str) -> (&str, &str) {
    let line =
        &text[..text.bytes().take(4 * MAX_FRAGMENT_CHARS + 4).position(|byte| byte < b' ').unwrap_or(text.len())];
    let cut = if line.len() > MAX_FRAGMENT_CHARS { line.char_indices().nth(MAX_FRAGMENT_CHARS) } else { None };
    let start = cut.map_or(line, |(at, _)| &line[..at]);
    (start, if start.len() < text.len() { "…" } else { "" })
}
