//! The text that a script runs as further scripts.

use std::cell::LazyCell;

use super::values::Values;
use super::{Command, Invocation, Part, PartKind, Quoting, RedirectKind, Script, Signs, Span, Word};
use crate::arena::Arena;

/// Text that a script hands to `eval`, `trap`, backticks or another Bash.
#[derive(Debug)]
pub struct NestedScript<'a> {
    pub text: &'a str,
    /// Where the text stands in the outer script.
    pub span: Span,
    /// Whether those bytes are the text itself, so that spans carry over.
    pub verbatim: bool,
    /// Whether `"` and `$` can be written there without the outer shell acting on them.
    pub takes_double_quotes: bool,
    /// Whether it runs in the same shell, so that its definitions stay.
    pub shares_shell: bool,
}

impl<'a> NestedScript<'a> {
    fn verbatim(text: &'a str, start: usize, takes_double_quotes: bool) -> Self {
        Self { text, span: start..start + text.len(), verbatim: true, takes_double_quotes, shares_shell: false }
    }

    fn derived(text: &'a str, span: Span) -> Self {
        Self { text, span, verbatim: false, takes_double_quotes: false, shares_shell: false }
    }
}

impl<'a> Script<'a> {
    pub fn nested_scripts(&self, invocations: &[Invocation<'_, 'a>]) -> Vec<NestedScript<'a>> {
        let mut found = Vec::new();
        if self.signs.meet(const { Signs::of("`") }) {
            let backticks = self.words().flat_map(|word| word.parts).filter(|part| part.kind == PartKind::Backticks);
            found.extend(backticks.filter_map(|part| backtick_script(self.arena, part)));
        }
        let values = LazyCell::new(|| Values::of(self));
        for (index, call) in invocations.iter().enumerate() {
            let script = match script_text(call, invocations[..index].last()) {
                Some(Text::Words(words)) => joined(self.arena, words, &values),
                Some(Text::InputOf(command)) => self.standard_input(command, &values),
                None => None,
            };
            if let Some(script) = script {
                found.push(NestedScript { shares_shell: call.name == "eval", ..script });
            }
        }
        // A chain of wrappers may each claim the same text.
        found.dedup_by_key(|script| script.span.start);
        found
    }

    fn standard_input(&self, command: &Command<'a>, values: &Values<'a>) -> Option<NestedScript<'a>> {
        command.redirects.iter().rev().find_map(|redirect| match redirect.kind {
            RedirectKind::HereString => joined(self.arena, std::slice::from_ref(&redirect.target), values),
            RedirectKind::HereDoc => {
                let heredoc = self.heredoc_of(redirect)?;
                match heredoc.expanded {
                    Some(index) => joined(self.arena, self.other_words.get(index..=index)?, values),
                    None => Some(NestedScript::verbatim(&self.source[heredoc.body.clone()], heredoc.body.start, true)),
                }
            }
            _ => None,
        })
    }
}

/// Where a call has the text that it runs as Bash.
enum Text<'s, 'a> {
    Words(&'s [Word<'a>]),
    InputOf(&'s Command<'a>),
}

fn script_text<'s, 'a>(call: &Invocation<'s, 'a>, previous: Option<&Invocation<'s, 'a>>) -> Option<Text<'s, 'a>> {
    let arguments = call.arguments();
    let after = |options: &[&str]| Some(arguments.iter().position(|word| options.contains(&word.raw))? + 1);
    let index = match call.name {
        "eval" => return Some(Text::Words(arguments)),
        "bash" | "sh" | "niu" => return shell_text(call, previous),
        "trap" => arguments.iter().position(|word| !word.raw.starts_with('-')),
        "watch" => arguments.len().checked_sub(1).filter(|last| arguments[*last].raw.starts_with(['\'', '"'])),
        "env" => after(&["-S", "--split-string"]),
        "flock" | "su" => after(&["-c"]),
        _ => None,
    }?;
    arguments.get(index..=index).map(Text::Words)
}

/// A nested Bash gets its script by `-c`, from a file that we do not follow, or on its standard input.
fn shell_text<'s, 'a>(call: &Invocation<'s, 'a>, previous: Option<&Invocation<'s, 'a>>) -> Option<Text<'s, 'a>> {
    let arguments = call.arguments();
    let mut runs_string = false;
    for (index, word) in arguments.iter().enumerate() {
        if word.raw.starts_with(['-', '+']) {
            if !word.raw.starts_with("--") && word.raw.contains('n') {
                return None;
            }
            runs_string |= !word.raw.starts_with("--") && word.raw.contains('c');
        } else if index == 0 || !arguments[index - 1].raw.ends_with(['o', 'O']) {
            return runs_string.then(|| Text::Words(&arguments[index..=index]));
        }
    }
    let feeder = previous.filter(|previous| call.command.piped_in && !call.wrapped && previous.command.piped_out);
    Some(match feeder {
        Some(feeder) if feeder.name == "echo" => Text::Words(feeder.arguments()),
        Some(feeder) if feeder.name == "cat" => Text::InputOf(feeder.command),
        _ => Text::InputOf(call.command),
    })
}

/// The words as one script. What the outer shell expands becomes an unknown value: it is checked out there.
fn joined<'a>(arena: &'a Arena, words: &[Word<'a>], values: &Values<'a>) -> Option<NestedScript<'a>> {
    let span = words.first()?.start..words.last()?.end();
    if let [word] = words
        && let [part] = word.parts
    {
        if part.kind == PartKind::Text {
            return Some(NestedScript::verbatim(part.raw, part.start, part.quoting == Quoting::Single));
        }
        return values.read(part).map(|value| NestedScript::derived(value, span));
    }
    let mut text = arena.text(span.len());
    for word in words {
        word.parts.iter().for_each(|part| text += if part.is_literal() { part.value() } else { "${1}" });
        text.push(' ');
    }
    Some(NestedScript::derived(text.into_bump_str(), span))
}

fn backtick_script<'a>(arena: &'a Arena, part: &Part<'a>) -> Option<NestedScript<'a>> {
    let inner = part.raw.get(1..)?.strip_suffix('`')?;
    let mut text = arena.text(inner.len());
    let mut characters = inner.chars().peekable();
    while let Some(character) = characters.next() {
        let is_escaped =
            |next: &char| matches!(next, '`' | '\\' | '$') || (*next == '"' && part.quoting == Quoting::Double);
        text.push(characters.next_if(|next| character == '\\' && is_escaped(next)).unwrap_or(character));
    }
    let start = part.start + 1;
    Some(if text == inner {
        NestedScript::verbatim(inner, start, false)
    } else {
        NestedScript::derived(text.into_bump_str(), start..part.end() - 1)
    })
}
