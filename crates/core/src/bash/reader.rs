//! A position in the source, and the lists read so far.

use super::redirects::PendingHereDoc;
use super::{Command, HereDoc, MAX_DEPTH, Script, Signs, Span, Syntax, Word};
use crate::arena::{Arena, List};
use crate::order;
use crate::search;

/// How far the skimmer's reading can be trusted without the parser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// Lists and pipelines of simple commands: the reading is exact.
    Plain,
    /// Also blocks whose reserved words pair up: the reading misses no command.
    Paired,
    Odd,
}

pub(super) struct Reader<'a> {
    pub source: &'a str,
    pub at: usize,
    /// The source, up to the limit.
    bytes: &'a [u8],
    pub found: Found<'a>,
    pub substitution_depth: usize,
    depth: usize,
    pub pending: List<'a, PendingHereDoc<'a>>,
    pub arena: &'a Arena,
}

/// A [`Script`] in the making.
pub(super) struct Found<'a> {
    pub syntax: Syntax,
    pub commands: List<'a, Command<'a>>,
    pub other_words: List<'a, Word<'a>>,
    pub heredocs: List<'a, HereDoc>,
    pub functions: List<'a, &'a str>,
    pub loop_variables: List<'a, &'a str>,
    pub keywords: List<'a, Span>,
    pub groups: List<'a, Span>,
    pub signs: Signs,
    shape: Shape,
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn new(arena: &'a Arena, source: &'a str) -> Self {
        let found = Found {
            syntax: Syntax::Valid,
            commands: arena.list(8),
            other_words: arena.list(0),
            heredocs: arena.list(0),
            functions: arena.list(0),
            loop_variables: arena.list(0),
            keywords: arena.list(8),
            groups: arena.list(4),
            signs: Signs::NONE,
            shape: Shape::Plain,
        };
        let pending = arena.list(0);
        Self { source, at: 0, bytes: source.as_bytes(), found, substitution_depth: 0, depth: 0, pending, arena }
    }

    #[inline]
    pub(super) fn into_script(mut self) -> Script<'a> {
        order::by(&mut self.found.commands, |command| (command.span.start, 0));
        order::by(&mut self.found.heredocs, |heredoc| (heredoc.delimiter_start, 0));
        Script {
            source: self.source,
            syntax: self.found.syntax,
            commands: self.found.commands.into_slice(),
            other_words: self.found.other_words.into_slice(),
            heredocs: self.found.heredocs.into_slice(),
            functions: self.found.functions.into_slice(),
            loop_variables: self.found.loop_variables.into_slice(),
            keywords: self.found.keywords.into_slice(),
            groups: self.found.groups.into_slice(),
            signs: self.found.signs,
            shape: self.found.shape,
            arena: self.arena,
        }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    pub(super) fn limit(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn peek(&self, ahead: usize) -> Option<u8> {
        self.bytes.get(self.at + ahead).copied()
    }

    pub(super) fn skip_to(&mut self, byte: u8) {
        self.at = search::find(byte, self.rest()).map_or(self.limit(), |offset| self.at + offset);
    }

    pub(super) fn skip_blanks(&mut self) {
        loop {
            match self.peek(0) {
                Some(b' ' | b'\t') => self.at += 1,
                Some(b'\\') if self.peek(1) == Some(b'\n') => self.at += 2,
                _ => return,
            }
        }
    }

    pub(super) fn note(&mut self, shape: Shape) {
        self.found.shape = self.found.shape.max(shape);
    }

    /// Only for what Bash is sure to reject.
    pub(super) fn break_syntax(&mut self) {
        if self.found.syntax == Syntax::Valid {
            self.found.syntax = Syntax::Broken;
        }
    }

    pub(super) fn nested(&mut self, read: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            self.found.syntax = Syntax::TooDeep;
            self.at = self.limit();
            return;
        }
        self.depth += 1;
        read(self);
        self.depth -= 1;
    }

    pub(super) fn within<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.at, self.bytes);
        (self.at, self.bytes) = (span.start, &self.source.as_bytes()[..span.end]);
        let result = read(self);
        (self.at, self.bytes) = outer;
        result
    }
}
