//! A word and its parts.

use std::borrow::Cow;

use super::Span;
use crate::search::NAME;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Single,
    Double,
    /// `$'…'`.
    Ansi,
    /// The body of an unquoted here-doc.
    HereDoc,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    /// Characters that stand for themselves. Quote marks belong to no part.
    Text,
    /// A backslash that Bash removes, and the character after it.
    Escape,
    /// `$name`, `$1`, `$?` or any `${…}`.
    Parameter,
    /// `$((…))`.
    Arithmetic,
    /// `$(…)`, `<(…)` or `>(…)`.
    Substitution,
    /// `` `…` ``, or a lone backtick that nothing closes.
    Backticks,
}

#[derive(Debug, Clone, Copy)]
pub struct Part<'a> {
    pub raw: &'a str,
    pub start: usize,
    pub kind: PartKind,
    pub quoting: Quoting,
}

#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    pub raw: &'a str,
    pub start: usize,
    pub parts: &'a [Part<'a>],
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && name_length(text) == text.len()
}

/// The length of the variable name that `text` starts with.
pub(super) fn name_length(text: &str) -> usize {
    if let [b'0'..=b'9', ..] = text.as_bytes() { 0 } else { NAME.run(text.as_bytes()) }
}

impl<'a> Part<'a> {
    pub fn end(&self) -> usize {
        self.start + self.raw.len()
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.kind, PartKind::Text | PartKind::Escape)
    }

    /// The variable that `$name` or `${name…}` reads.
    pub fn variable(&self) -> Option<&'a str> {
        if self.kind != PartKind::Parameter {
            return None;
        }
        let rest = self.raw.strip_prefix("${").unwrap_or(&self.raw[1..]);
        Some(&rest[..name_length(rest)]).filter(|name| !name.is_empty())
    }

    /// The variable of a `$name` or `${name}` that has no operator.
    pub fn plain_variable(&self) -> Option<&'a str> {
        self.variable().filter(|name| matches!(self.raw.len() - name.len(), 1 | 3))
    }

    pub(super) fn value(&self) -> &'a str {
        match (self.kind, self.quoting, self.raw) {
            (PartKind::Escape, Quoting::Ansi, "\\n") => "\n",
            (PartKind::Escape, Quoting::Ansi, "\\t") => "\t",
            (PartKind::Escape, _, "\\\n") => "",
            (PartKind::Escape, _, raw) => &raw[1..],
            (_, _, raw) => raw,
        }
    }
}

impl<'a> Word<'a> {
    pub fn end(&self) -> usize {
        self.start + self.raw.len()
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    /// The word, if it has no quotes, escapes or expansions.
    pub fn bare(&self) -> Option<&'a str> {
        match self.parts {
            [part] if part.kind == PartKind::Text && part.raw.len() == self.raw.len() => Some(self.raw),
            _ => None,
        }
    }

    /// The word after quote removal, with expansions left as they are written.
    pub fn text(&self) -> Cow<'a, str> {
        match self.parts {
            [part] => Cow::Borrowed(part.value()),
            parts => Cow::Owned(parts.iter().map(Part::value).collect()),
        }
    }

    /// The word's value, if nothing in it is expanded. Wildcards stay as they are.
    pub fn literal(&self) -> Option<Cow<'a, str>> {
        self.parts.iter().all(Part::is_literal).then(|| self.text())
    }

    /// The name in a word of the form `NAME=…`, `NAME+=…` or `NAME[…]=…`.
    pub fn assigned_name(&self) -> Option<&'a str> {
        assigned_name(self.raw)
    }
}

pub(super) fn assigned_name(word: &str) -> Option<&str> {
    let (name, rest) = word.split_at(name_length(word));
    let rest = if rest.starts_with('[') { rest.split_once(']')?.1 } else { rest };
    (!name.is_empty() && (rest.starts_with('=') || rest.starts_with("+="))).then_some(name)
}
