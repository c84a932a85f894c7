//! Divides a word's text into parts, for the skimmer and the parser's tree alike.

use super::reader::Reader;
use super::word::{assigned_name, name_length};
use super::{HereDoc, Part, PartKind, Quoting, Signs, Span, Syntax, Word};
use crate::arena::List;
use crate::search::{self, PLAIN};

/// What ends the text that is being scanned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    /// A blank or an operator.
    WordEnd,
    /// The reader's limit: somebody else knows where the word ends.
    Limit,
    /// The bracket that closes the one already open.
    Closing { open: u8, close: u8 },
}

type Parts<'a> = List<'a, Part<'a>>;

/// Bytes at which unquoted text needs a closer look.
const SPECIAL: Signs = Signs::of(" \t\n;&|<>()[]{}'\"\\$`#");
const SPECIAL_IN_QUOTES: Signs = Signs::of("\\$`\"");

/// Keeps the reading linear when many `((` are never closed.
const MAX_LOOKAHEAD: usize = 256;

/// Whether a `(` after this start of a word opens an array or an extended glob, and so belongs to the word.
fn opens_list(word: &str) -> bool {
    word.ends_with(['@', '!', '+', '*', '?'])
        || (word.ends_with('=') && word.len() < MAX_LOOKAHEAD && assigned_name(word).is_some())
}

impl<'a> Reader<'a> {
    /// The word that starts here, if it is plain text up to a blank, as most are.
    #[inline(always)]
    pub(super) fn plain_word(&mut self) -> Option<Word<'a>> {
        let (start, rest) = (self.at, self.rest());
        let length = PLAIN.run(rest);
        if length == 0 || !matches!(rest.get(length), None | Some(b' ' | b'\n' | b';')) {
            return None;
        }
        self.at += length;
        let raw = &self.source[start..self.at];
        let part = self.arena.keep(Part { raw, start, kind: PartKind::Text, quoting: Quoting::Bare });
        Some(Word { raw, start, parts: std::slice::from_ref(part) })
    }

    pub(super) fn word(&mut self, until: Until) -> Word<'a> {
        let start = self.at;
        let mut parts = self.arena.list(2);
        self.unquoted(&mut parts, until, Quoting::Bare);
        Word { raw: &self.source[start..self.at], start, parts: parts.into_slice() }
    }

    /// Records a here-doc, and the body of an unquoted one as a word.
    pub(super) fn record_heredoc(&mut self, delimiter_start: usize, body: Span, quoted: bool) {
        let expanded = (!quoted).then(|| self.expanded_body(body.clone()));
        self.found.heredocs.push(HereDoc { delimiter_start, body, quoted, expanded });
    }

    fn expanded_body(&mut self, body: Span) -> usize {
        let (mut parts, syntax) = (self.arena.list(2), self.found.syntax);
        self.within(body.clone(), |reader| reader.quoted(&mut parts, Quoting::HereDoc));
        // Bash parses a body only when it expands it.
        if self.found.syntax == Syntax::Broken {
            self.found.syntax = syntax;
        }
        self.found.other_words.push(Word {
            raw: &self.source[body.clone()],
            start: body.start,
            parts: parts.into_slice(),
        });
        self.found.other_words.len() - 1
    }

    fn run_before(&mut self, stops: Signs) -> usize {
        let rest = self.rest();
        self.found.signs.gather(rest, stops)
    }

    fn push(&self, parts: &mut Parts<'a>, start: usize, kind: PartKind, quoting: Quoting) {
        if start < self.at {
            parts.push(Part { raw: &self.source[start..self.at], start, kind, quoting });
        }
    }

    /// `quoting` is not `Bare` inside a quoted `${…}`.
    fn unquoted(&mut self, parts: &mut Parts<'a>, until: Until, quoting: Quoting) {
        let (start, mut text_start, mut open_brackets) = (self.at, self.at, 0);
        loop {
            self.at += self.run_before(SPECIAL);
            let Some(byte) = self.peek(0) else { break };
            self.found.signs.add(byte);
            let opens_part = match byte {
                b'\'' => quoting == Quoting::Bare && search::find(b'\'', &self.rest()[1..]).is_some(),
                b'"' | b'\\' | b'`' => true,
                b'$' => self.at_expansion() || matches!(self.peek(1), Some(b'\'' | b'"')) && quoting == Quoting::Bare,
                b'<' | b'>' => self.peek(1) == Some(b'(') && until == Until::WordEnd,
                _ => false,
            };
            if opens_part {
                self.push(parts, text_start, PartKind::Text, quoting);
                self.part(parts, quoting);
                text_start = self.at;
                continue;
            }
            match (until, byte) {
                (Until::WordEnd, b'(') if opens_list(&self.source[start..self.at]) => {
                    self.at += 1;
                    self.push(parts, text_start, PartKind::Text, quoting);
                    self.nested(|reader| reader.unquoted(parts, Until::Closing { open: b'(', close: b')' }, quoting));
                    text_start = self.at;
                    self.close();
                    continue;
                }
                (Until::WordEnd, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')') => break,
                (_, b'\'') if quoting == Quoting::Bare => self.break_syntax(),
                (Until::Closing { close, .. }, _) if byte == close && open_brackets == 0 => break,
                (Until::Closing { close, .. }, _) if byte == close => open_brackets -= 1,
                (Until::Closing { open, .. }, _) if byte == open => open_brackets += 1,
                // A comment between the elements of an array.
                (Until::Closing { close: b')', .. }, b'#') if self.source[..self.at].ends_with([' ', '\t', '\n']) => {
                    self.push(parts, text_start, PartKind::Text, quoting);
                    self.skip_to(b'\n');
                    text_start = self.at;
                    continue;
                }
                _ => {}
            }
            self.at += 1;
        }
        self.push(parts, text_start, PartKind::Text, quoting);
    }

    /// Reads the quotation, escape or expansion that starts here.
    fn part(&mut self, parts: &mut Parts<'a>, quoting: Quoting) {
        let start = self.at;
        self.found.signs.add(self.rest()[0]);
        let kind = match self.rest() {
            [b'\'', ..] => {
                self.at += 1;
                self.skip_to(b'\'');
                self.push(parts, start + 1, PartKind::Text, Quoting::Single);
                return self.close();
            }
            [b'"', ..] | [b'$', b'"' | b'\'', ..] => {
                let opener = if self.peek(0) == Some(b'$') { 2 } else { 1 };
                let inner = if self.peek(opener - 1) == Some(b'"') { Quoting::Double } else { Quoting::Ansi };
                self.at += opener;
                self.quoted(parts, inner);
                return self.close();
            }
            [b'\\'] => {
                self.at += 1;
                PartKind::Text
            }
            [b'\\', escaped, ..] => {
                self.found.signs.add(*escaped);
                self.at = self.source.ceil_char_boundary(self.at + 2);
                PartKind::Escape
            }
            [b'`', ..] => self.backticks(),
            [b'$', b'(', b'(', ..] if self.at_arithmetic(1) => {
                self.enclosed(2, b'(', b')', quoting);
                PartKind::Arithmetic
            }
            [_, b'(', ..] => {
                self.substitution();
                PartKind::Substitution
            }
            [_, b'{', ..] => {
                // Bash does not count the braces inside `${…}`.
                self.enclosed(2, 0, b'}', quoting);
                PartKind::Parameter
            }
            _ => {
                self.at += 1 + name_length(&self.source[start + 1..self.limit()]).max(1);
                PartKind::Parameter
            }
        };
        self.push(parts, start, kind, quoting);
        // Also in a here-doc, whose text is skipped.
        self.found.signs.add(self.peek(0).unwrap_or_default());
    }

    fn quoted(&mut self, parts: &mut Parts<'a>, quoting: Quoting) {
        let mut text_start = self.at;
        loop {
            let next = match quoting {
                Quoting::Ansi => search::find_any([b'\\', b'\'', b'\''], self.rest()),
                Quoting::HereDoc => search::find_any([b'\\', b'$', b'`'], self.rest()),
                _ => Some(self.run_before(SPECIAL_IN_QUOTES)),
            };
            self.at = next.map_or(self.limit(), |offset| self.at + offset);
            let opens_part = match self.rest() {
                [] | [b'"' | b'\'', ..] => break,
                [b'\\', b'"', ..] => quoting != Quoting::HereDoc,
                [b'\\', next, ..] => quoting == Quoting::Ansi || matches!(next, b'$' | b'`' | b'\\' | b'\n'),
                [b'`', ..] => true,
                _ => self.at_expansion(),
            };
            if opens_part {
                self.push(parts, text_start, PartKind::Text, quoting);
                self.part(parts, quoting);
                text_start = self.at;
            } else {
                self.at += 1;
            }
        }
        self.push(parts, text_start, PartKind::Text, quoting);
    }

    /// Whether the `((` this far ahead opens arithmetic. In `((cd a); ls)` the inner `)` comes alone, so it does not.
    pub(super) fn at_arithmetic(&self, ahead: usize) -> bool {
        let inside = &self.rest()[ahead + 2..];
        let mut open = 0;
        let closes = |byte: &u8| {
            open += i32::from(*byte == b'(') - i32::from(*byte == b')');
            open < 0
        };
        inside.iter().take(MAX_LOOKAHEAD).position(closes).is_none_or(|at| inside.get(at + 1) == Some(&b')'))
    }

    fn at_expansion(&self) -> bool {
        matches!(self.rest(), [b'$', next, ..] if next.is_ascii_alphanumeric() || b"_({?$!#*@-".contains(next))
    }

    /// Steps over a closing quote or bracket, which is missing at the end of the text.
    fn close(&mut self) {
        if self.at < self.limit() { self.at += 1 } else { self.break_syntax() }
    }

    /// Reads bracketed text that may hold expansions of its own.
    pub(super) fn enclosed(&mut self, opener_length: usize, open: u8, close: u8, quoting: Quoting) {
        self.at += opener_length;
        let (start, mut parts) = (self.at, self.arena.list(2));
        self.nested(|reader| reader.unquoted(&mut parts, Until::Closing { open, close }, quoting));
        self.keep_expansions(Word { raw: &self.source[start..self.at], start, parts: parts.into_slice() });
        self.close();
    }

    pub(super) fn keep_expansions(&mut self, word: Word<'a>) {
        if !word.parts.iter().all(Part::is_literal) {
            let parts = self.arena.collect(word.parts.iter().copied().filter(|part| !part.is_literal()));
            self.found.other_words.push(Word { parts, ..word });
        }
    }

    fn substitution(&mut self) {
        self.at += 2;
        self.substitution_depth += 1;
        self.nested(|reader| reader.list(true));
        self.substitution_depth -= 1;
        self.close();
    }

    fn backticks(&mut self) -> PartKind {
        let rest = self.rest();
        let mut length = 1;
        while length < rest.len() && rest[length] != b'`' {
            length += if rest[length] == b'\\' { 2 } else { 1 };
        }
        if length < rest.len() {
            self.at += length + 1;
        } else {
            self.break_syntax();
            self.at += 1;
        }
        PartKind::Backticks
    }
}
