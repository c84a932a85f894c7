//! A position in the source, and the lists read so far.

use super::redirects::PendingHereDoc;
use super::{MAX_DEPTH, Script, Signs, Span, Syntax};
use crate::arena::{Arena, List};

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
    pub limit: usize,
    pub script: Script<'a>,
    pub substitution_depth: usize,
    depth: usize,
    pub pending: List<'a, PendingHereDoc<'a>>,
    pub arena: &'a Arena,
}

impl<'a> Reader<'a> {
    pub(super) fn new(arena: &'a Arena, source: &'a str) -> Self {
        let script = Script {
            source,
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
            arena,
        };
        let pending = arena.list(0);
        Self { source, at: 0, limit: source.len(), script, substitution_depth: 0, depth: 0, pending, arena }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..self.limit]
    }

    pub(super) fn peek(&self, ahead: usize) -> Option<u8> {
        self.rest().get(ahead).copied()
    }

    pub(super) fn skip_to(&mut self, byte: u8) {
        self.at = memchr::memchr(byte, self.rest()).map_or(self.limit, |offset| self.at + offset);
    }

    pub(super) fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b' ' | b'\t', ..] => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                _ => return,
            }
        }
    }

    pub(super) fn note(&mut self, shape: Shape) {
        self.script.shape = self.script.shape.max(shape);
    }

    /// Only for what Bash is sure to reject.
    pub(super) fn break_syntax(&mut self) {
        if self.script.syntax == Syntax::Valid {
            self.script.syntax = Syntax::Broken;
        }
    }

    pub(super) fn nested(&mut self, read: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            self.script.syntax = Syntax::TooDeep;
            self.at = self.limit;
            return;
        }
        self.depth += 1;
        read(self);
        self.depth -= 1;
    }

    pub(super) fn within<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.at, self.limit);
        (self.at, self.limit) = (span.start, span.end);
        let result = read(self);
        (self.at, self.limit) = outer;
        result
    }
}
