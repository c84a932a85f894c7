//! A simple command while it is being read.

use std::mem::{replace, take};

use super::reader::Reader;
use super::{Command, Redirect, Span, Word};
use crate::arena::{Arena, List};

pub(super) struct Draft<'a> {
    span: Span,
    /// The assignments come first.
    words: List<'a, Word<'a>>,
    assignments: usize,
    redirects: List<'a, Redirect<'a>>,
    pub piped_in: bool,
    pub piped_out: bool,
}

/// Any span covers it.
const NOWHERE: Span = Span { start: usize::MAX, end: 0 };
/// Most commands have no more.
const USUAL_WORDS: usize = 6;

impl<'a> Draft<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        let (words, redirects) = (arena.list(USUAL_WORDS), arena.list(0));
        Self { span: NOWHERE, words, assignments: 0, redirects, piped_in: false, piped_out: false }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.redirects.is_empty()
    }

    /// The program and its arguments so far.
    pub fn words(&self) -> &[Word<'a>] {
        &self.words[self.assignments..]
    }

    /// Only before any other word.
    pub fn add_assignment(&mut self, word: Word<'a>) {
        self.add_word(word);
        self.assignments += 1;
    }

    #[inline]
    pub fn add_word(&mut self, word: Word<'a>) {
        self.cover(word.span());
        self.words.push(word);
    }

    pub fn add_redirect(&mut self, redirect: Redirect<'a>) {
        self.cover(redirect.span.clone());
        self.redirects.push(redirect);
    }

    fn cover(&mut self, span: Span) {
        self.span = self.span.start.min(span.start)..self.span.end.max(span.end);
    }
}

impl<'a> Reader<'a> {
    /// Adds a command that is not empty to the script, and leaves an empty one in its place.
    pub(super) fn record(&mut self, draft: &mut Draft<'a>) {
        let words = replace(&mut draft.words, self.arena.list(USUAL_WORDS)).into_slice();
        let (assignments, words) = words.split_at(take(&mut draft.assignments));
        self.found.commands.push(Command {
            span: replace(&mut draft.span, NOWHERE),
            assignments,
            words,
            redirects: replace(&mut draft.redirects, self.arena.list(0)).into_slice(),
            piped_in: take(&mut draft.piped_in),
            piped_out: take(&mut draft.piped_out),
            depth: self.substitution_depth,
        });
    }
}
