//! PowerShell's four kinds of string.

use super::{Translator, lexemes, parser};
use crate::rewrite::emit::Word;
use crate::search::{self, holds};

/// PowerShell reads these as quotes too.
const CURLED_SINGLE: [char; 4] = ['‘', '’', '‚', '‛'];
const CURLED_DOUBLE: [char; 3] = ['“', '”', '„'];

pub fn has_curled_quote(text: &str) -> bool {
    text.contains(CURLED_SINGLE) || text.contains(CURLED_DOUBLE)
}

impl<'a> Translator<'a> {
    /// A string literal, given with its quotes.
    pub(super) fn string(&mut self, raw: &'a str) -> Option<Word<'a>> {
        if let Some(here) = raw.strip_prefix('@') {
            let (header, rest) = here.get(1..here.len().checked_sub(2)?)?.split_once('\n')?;
            let body = header.trim().is_empty().then(|| rest.strip_suffix('\n').unwrap_or(rest))?;
            return if here.starts_with('\'') { Some(self.carry(body)) } else { self.interpolate(body, false) };
        }
        let body = raw.get(1..raw.len().checked_sub(1)?)?;
        if raw.starts_with('\'') {
            let text = if holds(body, "'") { self.arena.copy(&body.replace("''", "'")) } else { body };
            (body.is_ascii() || !body.contains(CURLED_SINGLE)).then(|| self.carry(text))
        } else if body.is_ascii() || !body.contains(CURLED_DOUBLE) {
            self.interpolate(body, true)
        } else {
            None
        }
    }

    fn interpolate(&mut self, mut rest: &'a str, doubles_quotes: bool) -> Option<Word<'a>> {
        let mut words = self.arena.list(5);
        while let Some(special) = search::find_any([b'$', b'`', b'"'], rest.as_bytes()) {
            words.push(self.carry(&rest[..special]));
            let after = &rest[special + 1..];
            let (word, used) = match (rest.as_bytes()[special], after.chars().next()) {
                (b'"', _) => (Word::literal("\""), usize::from(doubles_quotes)),
                (b'`', Some('n')) => (Word::literal("\n"), 1),
                (b'`', Some('r')) => (Word::literal("\r"), 1),
                (b'`', Some('t')) => (Word::literal("\t"), 1),
                // Before any other letter it is a control character, or else Bash's substitution.
                (b'`', None | Some('0' | 'a'..='z')) => return None,
                (b'`', Some(escaped)) => (self.carry(&after[..escaped.len_utf8()]), escaped.len_utf8()),
                (_, Some('(')) => self.subexpression(after)?,
                (_, Some('{')) => {
                    let end = after.find('}')?;
                    (self.variable_text(&after[1..end])?, end + 1)
                }
                (_, Some('$' | '?' | '^' | ':')) => return None,
                (_, Some(c)) if c.is_alphanumeric() || c == '_' => {
                    let ends_name = |c: char| !c.is_alphanumeric() && !matches!(c, '_' | ':' | '?');
                    let end = after.find(ends_name).unwrap_or(after.len());
                    (self.variable_text(&after[..end])?, end)
                }
                _ => (Word::literal("$"), 0),
            };
            words.push(word);
            rest = after.get(used..)?;
        }
        words.push(self.carry(rest));
        Some(Word::concat(self.arena, &words))
    }

    fn variable_text(&mut self, name: &'a str) -> Option<Word<'a>> {
        let value = self.variable_named(name).filter(|value| self.admit(value))?;
        self.text(value)
    }

    /// The value of the `(…)` that `source` begins with, and its length.
    fn subexpression(&mut self, source: &'a str) -> Option<(Word<'a>, usize)> {
        let length = lexemes::parenthesis(source.as_bytes())?;
        let script = parser::parse(self.arena, &source[1..length - 1])?;
        // Each string starts a new tree, with a height of its own.
        if std::mem::replace(&mut self.in_string, true) {
            return None;
        }
        let value = self.captured_block(script);
        self.in_string = false;
        Some((self.text(value?)?, length))
    }
}
