//! PowerShell's four kinds of string, and `-f`.

use poshtree::v2::{Node, NodeKind};

use super::value::{Formatted, Value};
use super::{Translator, lexemes, syntax, tokens};
use crate::rewrite::emit::{Content, Word, quote};

/// PowerShell reads these as quotes too.
const CURLED_SINGLE: [char; 4] = ['‘', '’', '‚', '‛'];
const CURLED_DOUBLE: [char; 3] = ['“', '”', '„'];

pub fn has_curled_quote(text: &str) -> bool {
    text.contains(CURLED_SINGLE) || text.contains(CURLED_DOUBLE)
}

/// How many digits a number format such as `D4` or `0000` asks for.
pub fn zero_padding(style: &str) -> Option<u8> {
    match style.strip_prefix(['D', 'd']) {
        Some(digits) => digits.parse().ok(),
        None => style.bytes().all(|byte| byte == b'0').then(|| style.len().try_into().ok())?,
    }
    .filter(|digits| *digits > 0)
}

impl Translator<'_> {
    /// A string literal, given with its quotes.
    pub(super) fn string(&mut self, raw: &str) -> Option<Word> {
        if let Some(here) = raw.strip_prefix('@') {
            let (header, rest) = here.get(1..here.len().checked_sub(2)?)?.split_once('\n')?;
            let body = header.trim().is_empty().then(|| rest.strip_suffix('\n').unwrap_or(rest))?;
            return if here.starts_with('\'') { Some(Word::literal(body)) } else { self.interpolate(body, false) };
        }
        let body = raw.get(1..raw.len().checked_sub(1)?)?;
        if raw.starts_with('\'') {
            let text = if body.as_bytes().contains(&b'\'') { body.replace("''", "'") } else { body.to_owned() };
            (body.is_ascii() || !body.contains(CURLED_SINGLE)).then(|| Word::literal(text))
        } else if body.contains(CURLED_DOUBLE) {
            None
        } else {
            self.interpolate(body, true)
        }
    }

    fn interpolate(&mut self, mut rest: &str, doubles_quotes: bool) -> Option<Word> {
        let mut word = Word::default();
        while let Some(special) = rest.find(['$', '`', '"']) {
            word.push_text(&rest[..special]);
            let (mark, after) = rest[special..].split_at(1);
            let next = after.chars().next();
            let (value, used) = match (mark, next) {
                ("\"", _) => (Word::literal("\""), usize::from(doubles_quotes)),
                ("`", Some('n')) => (Word::literal("\n"), 1),
                ("`", Some('r')) => (Word::literal("\r"), 1),
                ("`", Some('t')) => (Word::literal("\t"), 1),
                // Before any other letter it is a control character, or else Bash's substitution.
                ("`", None | Some('0' | 'a'..='z')) => return None,
                ("`", Some(escaped)) => (Word::literal(escaped), escaped.len_utf8()),
                (_, Some('(')) => self.subexpression(after)?,
                (_, Some('{')) => {
                    let end = after.find('}')?;
                    (self.variable_text(&after[1..end])?, end + 1)
                }
                (_, Some('$' | '?' | '^' | ':')) => return None,
                (_, Some(c)) if c.is_alphanumeric() || c == '_' => {
                    let end = after.find(|c: char| !c.is_alphanumeric() && !"_:?".contains(c)).unwrap_or(after.len());
                    (self.variable_text(&after[..end])?, end)
                }
                _ => (Word::literal("$"), 0),
            };
            word.push(value);
            rest = after.get(used..)?;
        }
        word.push_text(rest);
        Some(word)
    }

    fn variable_text(&mut self, name: &str) -> Option<Word> {
        let value = self.variable(name)?;
        self.text(value)
    }

    /// The value of the `(…)` that `source` begins with, and its length.
    fn subexpression(&mut self, source: &str) -> Option<(Word, usize)> {
        let length = lexemes::parenthesis(source.as_bytes())?;
        let script = tokens::parse(&source[1..length - 1])?;
        // Each string starts a new tree, with a height of its own.
        if std::mem::replace(&mut self.in_string, true) {
            return None;
        }
        let value = self.captured(syntax::statements(&script));
        self.in_string = false;
        Some((self.text(value?)?, length))
    }

    /// `template -f arguments`, with widths and zero padding.
    pub(super) fn format(&mut self, template: &Node, arguments: &Node) -> Option<Value> {
        let template = self.constant(template)?;
        let nodes = syntax::list_items(arguments);
        let steps = nodes.iter().any(|node| syntax::step(syntax::unwrapped(node)).is_some());
        let mut values = Vec::new();
        for node in &nodes {
            values.push(match &syntax::unwrapped(node).kind {
                NodeKind::Unary { .. } | NodeKind::PostfixUnary { .. } if steps => {
                    Value::Number(self.step(syntax::unwrapped(node))?)
                }
                _ => self.expression(node)?,
            });
        }
        // A lone list would be spread over the placeholders.
        if matches!(&values[..], [value] if value.is_collection()) {
            return None;
        }
        let mut result =
            Formatted { template: String::new(), arguments: Vec::new(), joined: Some(Word::default()), steps };
        let mut order = Vec::new();
        let mut rest = template.as_str();
        while let Some(brace) = rest.find(['{', '}']) {
            result.push_text(&rest[..brace]);
            rest = &rest[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                result.push_text(&rest[..1]);
                rest = &rest[2..];
                continue;
            }
            let (placeholder, after) = rest.strip_prefix('{')?.split_once('}')?;
            let (placeholder, style) = placeholder.split_once(':').unwrap_or((placeholder, ""));
            let (index, width) = placeholder.split_once(',').unwrap_or((placeholder, "0"));
            let (index, width): (usize, i16) = (index.parse().ok()?, width.trim().parse().ok()?);
            let value = values.get(index).filter(|value| !value.is_collection())?.clone();
            let digits = match value {
                _ if style.is_empty() => None,
                Value::Number(_) => Some(zero_padding(style)?),
                _ => return None,
            };
            result.push_value(self.text(value)?, width, digits);
            order.push(index);
            rest = after;
        }
        result.push_text(rest);
        // Each argument is to be evaluated, and one with an effect only once and in its turn.
        let in_turn = order.iter().copied().eq(0..values.len());
        let has_effect = steps || result.arguments.iter().any(Word::runs_command);
        (in_turn || (!has_effect && (0..values.len()).all(|index| order.contains(&index))))
            .then_some(Value::Formatted(result))
    }
}

impl Formatted {
    fn push_text(&mut self, text: &str) {
        self.template += &text.replace('\\', "\\\\").replace('%', "%%").replace('\n', "\\n").replace('\t', "\\t");
        if let Some(joined) = &mut self.joined {
            joined.push_text(text);
        }
    }

    fn push_value(&mut self, value: Word, width: i16, digits: Option<u8>) {
        let width = if width == 0 { String::new() } else { width.to_string() };
        self.template += &match digits {
            Some(digits) => format!("%{width}.{digits}d"),
            None => format!("%{width}s"),
        };
        let is_padded = !width.is_empty() || digits.is_some();
        self.joined = self.joined.take().filter(|_| !is_padded).map(|joined| joined.then(value.clone()));
        self.arguments.push(value);
    }

    pub fn command(&self, ending: &str) -> String {
        let guard = if self.template.starts_with('-') { "-- " } else { "" };
        let template = quote(&format!("{}{ending}", self.template));
        self.arguments.iter().fold(format!("printf {guard}{template}"), |command, word| format!("{command} {word}"))
    }

    pub(super) fn is_one_line(&self) -> bool {
        !self.template.contains("\\n") && self.arguments.iter().all(Word::is_one_line)
    }

    pub(super) fn into_word(self) -> Option<Word> {
        match self.joined {
            _ if self.steps => None,
            Some(joined) => Some(joined),
            // `$(…)` would drop a line break at the end.
            None => self.is_one_line().then(|| Word::computed(self.command(""), Content::Line)),
        }
    }
}
