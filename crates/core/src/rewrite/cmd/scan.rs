//! The text of one CMD command: quotes, carets, variables and redirects.

use super::Translator;
use crate::arena::{Arena, text};
use crate::bash::is_name;
use crate::rewrite::emit::{Content, Purpose, Word};
use crate::search::NAME;
use crate::vocabulary::cmd;

/// A run of text between blanks that are outside quotes.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// Without its quotes, as a program receives it.
    pub value: Word<'a>,
    /// With its quotes and the blanks before it, as `echo` and `set` see it.
    pub written: Word<'a>,
    pub is_quoted: bool,
    /// In lower case, if it has neither quotes nor variables.
    pub keyword: Option<&'a str>,
}

/// Tokens as they were written, without the blanks before the first.
pub fn written<'a>(arena: &'a Arena, tokens: &[Token<'a>]) -> Word<'a> {
    let (start, rest) = Word::concat(arena, arena.collect(tokens.iter().map(|token| token.written))).split_start();
    Word::literal(start.trim_start_matches([' ', '\t'])).then(arena, rest)
}

impl<'a> Translator<'a> {
    /// The tokens up to the next operator, and the Bash for the redirects among them.
    pub(super) fn tokens(&mut self) -> Option<(Vec<Token<'a>>, String)> {
        let (mut tokens, mut redirects) = (Vec::new(), String::new());
        loop {
            let ahead = self.rest.trim_start_matches([' ', '\t']);
            let is_apart = ahead.len() < self.rest.len() || tokens.is_empty() || !redirects.is_empty();
            let operators = ["2>&1", "1>&2", ">&2", "2>>", "2>", "1>>", "1>", ">>", ">", "<"];
            if let Some(operator) = operators
                .into_iter()
                .find(|operator| ahead.starts_with(operator) && (is_apart || !operator.starts_with(['1', '2'])))
            {
                self.rest = &ahead[operator.len()..];
                redirects += text!(self.arena, " {}", operator.trim_start_matches('1'));
                if !operator.contains('&') {
                    let target = self.token()??;
                    redirects += match target.value.constant(self.arena) {
                        Some(name) if name.eq_ignore_ascii_case("nul") => "/dev/null",
                        _ => text!(
                            self.arena,
                            " {}",
                            self.exact_path(&target, Purpose::Change).filter(Word::can_redirect)?
                        ),
                    };
                }
            } else if let Some(token) = self.token()? {
                tokens.push(token);
            } else {
                return Some((tokens, redirects));
            }
        }
    }

    /// The next token, which is `Some(None)` at an operator or the end of the line.
    pub(super) fn token(&mut self) -> Option<Option<Token<'a>>> {
        let (mut value, mut written) = (Vec::new(), Vec::new());
        loop {
            let ahead = self.rest.trim_start_matches([' ', '\t']);
            written.push(Word::literal(self.advance(self.rest.len() - ahead.len())));
            let Some(rest) = ahead.strip_prefix("^\n") else { break };
            self.rest = rest;
        }
        let (length, mut in_quotes, mut is_quoted) = (self.rest.len(), false, false);
        while let Some(c) = self.rest.chars().next() {
            if c == '\n' || (!in_quotes && (" \t&|<>".contains(c) || (c == ')' && self.groups > 0))) {
                break;
            }
            let sign = Word::literal(self.advance(c.len_utf8()));
            let word = match c {
                '"' => {
                    (in_quotes, is_quoted) = (!in_quotes, true);
                    written.push(sign);
                    // Programs differ on quotes that are doubled inside quotes.
                    (in_quotes || !self.rest.starts_with('"')).then_some(())?;
                    continue;
                }
                '%' => self.variable()?.unwrap_or(sign),
                // Before anything else CMD drops a caret that was meant, as in `HEAD^1`.
                '^' if !in_quotes => self
                    .rest
                    .starts_with(['&', '|', '<', '>', '^', '(', ')'])
                    .then(|| Word::literal(self.advance(1)))?,
                _ => sign,
            };
            value.push(word);
            written.push(word);
        }
        let (value, written) = (Word::concat(self.arena, &value), Word::concat(self.arena, &written));
        let keyword = value.constant(self.arena).filter(|_| !is_quoted).map(|text| self.arena.lower(text));
        // `echo 3>f` redirects a handle.
        let is_handle =
            self.rest.starts_with(['>', '<']) && length - self.rest.len() == 1 && keyword?.parse::<u8>().is_ok();
        (!in_quotes && !is_handle)
            .then(|| (self.rest.len() < length).then_some(Token { value, written, is_quoted, keyword }))
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// After a `%`: the variable, or `Some(None)` if the sign is just text.
    fn variable(&mut self) -> Option<Option<Word<'a>>> {
        let undoubled = self.rest.strip_prefix('%').unwrap_or(self.rest);
        if let Some(name) = undoubled.chars().next().filter(|name| self.loop_variables.contains(name)) {
            // `%f` in `%foo%` is the loop's only if no such variable is set.
            (!undoubled[1..].starts_with(|c: char| c.is_ascii_alphanumeric())).then_some(())?;
            self.rest = &undoubled[1..];
            return Some(Some(Word::parameter(&undoubled[..name.len_utf8()], Content::Line)));
        }
        let (name, after) = self.rest.split_at(NAME.run(self.rest.as_bytes()));
        let Some(after) = after.strip_prefix('%') else {
            let is_syntax = name.starts_with(|c: char| c.is_ascii_digit()) || after.starts_with(['~', '*', ':', '(']);
            return (!is_syntax).then_some(None);
        };
        if !is_name(name) || self.set_on_line.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return None;
        }
        self.rest = after;
        let name = match self.known_variable(name) {
            Some(known) => known,
            None if name.eq_ignore_ascii_case("cd") => return Some(Some(Word::parameter("PWD", Content::Path))),
            None if cmd::dynamic_variable(name).is_some() => return None,
            None => self.machine.inherited(name).filter(|name| name.len() > 1)?,
        };
        Some(Some(Word::parameter(name, Content::Environment)))
    }
}
