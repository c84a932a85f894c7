//! `template -f arguments`, with widths and zero padding.

use std::fmt::Write;

use super::Translator;
use super::tree::Node;
use super::value::Value;
use crate::arena::{Arena, Text, text};
use crate::rewrite::emit::{Content, Word, spaced};
use crate::search::holds;

#[derive(Debug, Clone, Copy)]
pub struct Formatted<'a> {
    /// For `printf`.
    template: &'a str,
    arguments: &'a [Word<'a>],
    /// The same text as words to run together, if nothing is padded.
    unpadded: Option<&'a [Word<'a>]>,
    /// An argument has `++` or `--`, which a subshell would lose.
    steps: bool,
}

/// How many digits a number format such as `D4` or `0000` asks for.
pub fn zero_padding(style: &str) -> Option<u8> {
    match style.strip_prefix(['D', 'd']) {
        Some(digits) => digits.parse().ok(),
        None => style.bytes().all(|byte| byte == b'0').then(|| style.len().try_into().ok())?,
    }
    .filter(|digits| *digits > 0)
}

/// The text before a mark, and after it.
fn split(text: &str, mark: u8) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == mark).map(|at| (&text[..at], &text[at + 1..]))
}

impl<'a> Translator<'a> {
    pub(super) fn format(&mut self, template: Node<'a>, arguments: Node<'a>) -> Option<Value<'a>> {
        let (arena, mut rest) = (self.arena, self.constant(template)?);
        let nodes = if let Node::List(nodes) = arguments { nodes } else { std::slice::from_ref(&arguments) };
        let steps = nodes.iter().any(|node| node.unwrapped().step().is_some());
        let values = arena.all(nodes.iter().map(|node| match node.unwrapped() {
            Node::Step(step) => self.step(step).map(Value::Number),
            _ => self.expression(*node),
        }))?;
        let (mut template, mut is_padded) = (arena.text(rest.len() + 8), false);
        let (mut words, mut arguments, mut order) = (arena.list(5), arena.list(2), arena.list(2));
        loop {
            let brace = rest.bytes().position(|byte| byte == b'{' || byte == b'}').unwrap_or(rest.len());
            let is_doubled = rest[brace..].starts_with("{{") || rest[brace..].starts_with("}}");
            let text = &rest[..brace + usize::from(is_doubled)];
            push_escaped(&mut template, text);
            words.push(Word::literal(text));
            rest = &rest[text.len() + usize::from(is_doubled)..];
            match rest {
                "" => break,
                _ if is_doubled => continue,
                _ => {}
            }
            let (placeholder, after) = split(rest.strip_prefix('{')?, b'}')?;
            let (placeholder, style) = split(placeholder, b':').unwrap_or((placeholder, ""));
            let (index, width) = split(placeholder, b',').unwrap_or((placeholder, "0"));
            let (index, width): (usize, i16) = (index.parse().ok()?, width.trim_ascii().parse().ok()?);
            let value = *values.get(index).filter(|value| self.admit(value))?;
            template.push('%');
            if width != 0 {
                template.push_str(itoa::Buffer::new().format(width));
            }
            match value {
                _ if style.is_empty() => template.push('s'),
                Value::Number(_) => write!(template, ".{}d", zero_padding(style)?).ok()?,
                _ => return None,
            }
            is_padded |= width != 0 || !style.is_empty();
            let word = self.scalar(value)?;
            words.push(word);
            arguments.push(word);
            order.push(index);
            rest = after;
        }
        // Each argument is to be evaluated, and one with an effect only once and in its turn.
        let in_turn = order.iter().copied().eq(0..values.len());
        let has_effect = || steps || arguments.iter().any(Word::runs_command);
        (in_turn || (!has_effect() && (0..values.len()).all(|index| order.contains(&index)))).then_some(())?;
        let (template, arguments) = (template.into_bump_str(), arguments.into_slice());
        let unpadded = (!is_padded).then(|| words.into_slice());
        Some(Value::Formatted(Formatted { template, arguments, unpadded, steps }))
    }
}

fn push_escaped(template: &mut Text, text: &str) {
    for c in text.chars() {
        match c {
            '\\' => template.push_str("\\\\"),
            '%' => template.push_str("%%"),
            '\n' => template.push_str("\\n"),
            '\t' => template.push_str("\\t"),
            c => template.push(c),
        }
    }
}

impl<'a> Formatted<'a> {
    pub fn command(&self, arena: &'a Arena, ending: &'a str) -> &'a str {
        let guard = if self.template.starts_with('-') { "-- " } else { "" };
        let template = Word::literal(arena.concat(&[self.template, ending]));
        text!(arena, "printf {guard}{}", spaced(arena.appended(&[template], self.arguments)))
    }

    pub fn is_one_line(&self) -> bool {
        !holds(self.template, "\\n") && self.arguments.iter().all(Word::is_one_line)
    }

    pub fn word(&self, arena: &'a Arena) -> Option<Word<'a>> {
        match self.unpadded {
            _ if self.steps => None,
            Some(words) => Some(Word::concat(arena, words)),
            // `$(…)` would drop a line break at the end.
            None => self.is_one_line().then(|| Word::computed(self.command(arena, ""), Content::Line)),
        }
    }
}
