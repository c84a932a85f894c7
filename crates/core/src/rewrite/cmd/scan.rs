//! The text of one CMD command: quotes, carets, variables and redirects.

use super::Translator;
use crate::rewrite::emit::{Content, Purpose, Word, is_variable_name};
use crate::vocabulary::cmd;

/// A run of text between blanks that are outside quotes.
#[derive(Default, Clone)]
pub struct Token {
    /// Without its quotes, as a program receives it.
    pub value: Word,
    /// With its quotes and the blanks before it, as `echo` and `set` see it.
    pub written: Word,
    pub is_quoted: bool,
}

impl Token {
    /// In lower case, if it has neither quotes nor variables.
    pub fn keyword(&self) -> Option<String> {
        self.value.constant().filter(|_| !self.is_quoted).map(|text| text.to_ascii_lowercase())
    }
}

/// Tokens as they were written, without the blanks before the first.
pub fn written(tokens: &[Token]) -> Word {
    let mut text = tokens.iter().fold(Word::default(), |text, token| text.then(token.written.clone()));
    text.trim_start(&[' ', '\t']);
    text
}

impl Translator<'_> {
    /// The tokens up to the next operator, and the Bash for the redirects among them.
    pub(super) fn tokens(&mut self) -> Option<(Vec<Token>, String)> {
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
                redirects += &format!(" {}", operator.trim_start_matches('1'));
                if !operator.contains('&') {
                    let target = self.token()??;
                    redirects += &match target.value.constant() {
                        Some(name) if name.eq_ignore_ascii_case("nul") => "/dev/null".to_owned(),
                        _ => format!(" {}", self.exact_path(&target, Purpose::Change).filter(Word::can_redirect)?),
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
    pub(super) fn token(&mut self) -> Option<Option<Token>> {
        let mut token = Token::default();
        let mut blanks = String::new();
        loop {
            let ahead = self.rest.trim_start_matches([' ', '\t']);
            blanks += &self.rest[..self.rest.len() - ahead.len()];
            self.rest = ahead;
            let Some(rest) = ahead.strip_prefix("^\n") else { break };
            self.rest = rest;
        }
        token.written.push_text(&blanks);
        let (length, mut in_quotes) = (self.rest.len(), false);
        while let Some(mut c) = self.rest.chars().next() {
            if c == '\n' || (!in_quotes && (" \t&|<>".contains(c) || (c == ')' && self.groups > 0))) {
                break;
            }
            self.rest = &self.rest[c.len_utf8()..];
            if c == '"' {
                (in_quotes, token.is_quoted) = (!in_quotes, true);
                token.written.push_text("\"");
                // Programs differ on quotes that are doubled inside quotes.
                (in_quotes || !self.rest.starts_with('"')).then_some(())?;
                continue;
            }
            if c == '%'
                && let Some(variable) = self.variable()?
            {
                token.value.push(variable.clone());
                token.written.push(variable);
                continue;
            }
            // Before anything else CMD drops a caret that was meant, as in `HEAD^1`.
            if c == '^' && !in_quotes {
                c = self.rest.chars().next().filter(|c| "&|<>^()".contains(*c))?;
                self.rest = &self.rest[c.len_utf8()..];
            }
            token.value.push_text(c.encode_utf8(&mut [0; 4]));
            token.written.push_text(c.encode_utf8(&mut [0; 4]));
        }
        // `echo 3>f` redirects a handle.
        let is_handle = self.rest.starts_with(['>', '<'])
            && length - self.rest.len() == 1
            && token.keyword()?.parse::<u8>().is_ok();
        (!in_quotes && !is_handle).then(|| (self.rest.len() < length).then_some(token))
    }

    /// After a `%`: the variable, or `Some(None)` if the sign is just text.
    fn variable(&mut self) -> Option<Option<Word>> {
        let undoubled = self.rest.strip_prefix('%').unwrap_or(self.rest);
        if let Some(name) = undoubled.chars().next().filter(|name| self.loop_variables.contains(name)) {
            // `%f` in `%foo%` is the loop's only if no such variable is set.
            (!undoubled[1..].starts_with(|c: char| c.is_ascii_alphanumeric())).then_some(())?;
            self.rest = &undoubled[1..];
            return Some(Some(Word::parameter(name, Content::Line)));
        }
        let end = self.rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(self.rest.len());
        let (name, after) = self.rest.split_at(end);
        let Some(after) = after.strip_prefix('%') else {
            let is_syntax = name.starts_with(|c: char| c.is_ascii_digit()) || after.starts_with(['~', '*', ':', '(']);
            return (!is_syntax).then_some(None);
        };
        let is_named = |known: &&String| known.eq_ignore_ascii_case(name);
        if !is_variable_name(name) || self.set_on_line.iter().any(|known| is_named(&known)) {
            return None;
        }
        self.rest = after;
        let name = match self.variables.iter().find(is_named) {
            Some(known) => known.clone(),
            None if name.eq_ignore_ascii_case("cd") => return Some(Some(Word::parameter("PWD", Content::Path))),
            None if cmd::dynamic_variable(name).is_some() => return None,
            None => self.machine.inherited(name).filter(|name| name.len() > 1)?,
        };
        Some(Some(Word::parameter(name, Content::Environment)))
    }
}
