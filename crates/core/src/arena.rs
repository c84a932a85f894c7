//! The memory of one check. Its trees and texts are plain copies of references, and are all freed at once.

use std::fmt::{self, Write};
use std::ops::{Deref, DerefMut};

use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;

use crate::search;

pub type Text<'a> = bumpalo::collections::String<'a>;

/// `format!` into an arena.
macro_rules! text {
    ($arena:expr, $($format:tt)+) => { $arena.format(format_args!($($format)+)) };
}
pub(crate) use text;

#[derive(Default)]
pub struct Arena(Bump);

/// Later blocks double the first, so a first one in proportion to the text keeps all of them so.
fn first_block(text: &str) -> usize {
    text.len().max(8 << 10) * 2
}

impl Arena {
    pub fn for_text(text: &str) -> Self {
        Self(Bump::with_capacity(first_block(text)))
    }

    /// Empties it for another text.
    pub fn renew(&mut self, text: &str) {
        if (first_block(text)..2 * first_block(text)).contains(&self.size()) {
            self.0.reset();
        } else {
            *self = Self::for_text(text);
        }
    }

    pub fn size(&self) -> usize {
        self.0.allocated_bytes()
    }

    pub fn keep<T: Copy>(&self, value: T) -> &T {
        self.0.alloc(value)
    }

    pub fn slice<T: Copy>(&self, items: &[T]) -> &[T] {
        self.0.alloc_slice_fill_with(items.len(), |index| items[index])
    }

    pub fn list<T>(&self, capacity: usize) -> List<'_, T> {
        List(BumpVec::with_capacity_in(capacity, &self.0))
    }

    pub fn collect<T: Copy>(&self, items: impl IntoIterator<Item = T>) -> &[T] {
        self.all(items.into_iter().map(Some)).unwrap_or_default()
    }

    /// The items, unless one is `None`.
    pub fn all<T: Copy>(&self, items: impl IntoIterator<Item = Option<T>>) -> Option<&[T]> {
        let mut list = self.list(4);
        for item in items {
            list.push(item?);
        }
        Some(list.into_slice())
    }

    pub fn appended<T: Copy>(&self, items: &[T], more: &[T]) -> &[T] {
        self.collect(items.iter().chain(more).copied())
    }

    pub fn text(&self, capacity: usize) -> Text<'_> {
        Text::with_capacity_in(capacity, &self.0)
    }

    pub fn copy(&self, text: &str) -> &str {
        self.0.alloc_str(text)
    }

    pub fn format(&self, arguments: fmt::Arguments) -> &str {
        let mut text = self.text(112);
        let _ = text.write_fmt(arguments);
        text.into_bump_str()
    }

    pub fn concat<'a>(&'a self, pieces: &[&'a str]) -> &'a str {
        self.join(pieces, "")
    }

    pub fn join<'a>(&'a self, pieces: &[&'a str], separator: &str) -> &'a str {
        if let [only] = pieces {
            return only;
        }
        let mut text = self.text(pieces.iter().map(|piece| piece.len() + separator.len()).sum());
        for (index, piece) in pieces.iter().enumerate() {
            if index > 0 && !separator.is_empty() {
                text.push_str(separator);
            }
            text.push_str(piece);
        }
        text.into_bump_str()
    }

    /// With its ASCII letters in lower case.
    pub fn lower<'a>(&'a self, text: &'a str) -> &'a str {
        if !text.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return text;
        }
        let copy = self.0.alloc_str(text);
        copy.make_ascii_lowercase();
        copy
    }

    /// With each of the ASCII characters `from` changed to `to`.
    pub fn replace<'a>(&'a self, text: &'a str, from: u8, to: &str) -> &'a str {
        let (mut replaced, mut end) = (self.text(0), 0);
        for at in search::find_all(from, text.as_bytes()) {
            replaced.reserve(text.len() - end + to.len());
            replaced.push_str(&text[end..at]);
            replaced.push_str(to);
            end = at + 1;
        }
        if end == 0 {
            return text;
        }
        replaced.push_str(&text[end..]);
        replaced.into_bump_str()
    }

    pub fn number(&self, number: i64) -> &str {
        self.copy(itoa::Buffer::new().format(number))
    }
}

pub struct List<'a, T>(BumpVec<'a, T>);

impl<'a, T> List<'a, T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        if self.0.len() == self.0.capacity() {
            self.grow();
        }
        self.0.push(item);
    }

    /// Its capacities are fractions of the arena's size, not powers of two, so they too keep in proportion to the text.
    #[cold]
    fn grow(&mut self) {
        let (wanted, size) = (self.0.len() * 3 / 2 + 2, self.0.bump().allocated_bytes());
        let capacity = size >> (size / wanted).checked_ilog2().unwrap_or(0);
        self.0.reserve_exact(capacity.max(wanted) - self.0.len());
    }

    pub fn into_slice(self) -> &'a [T] {
        self.0.into_bump_slice()
    }
}

impl<'a, T> Deref for List<'a, T> {
    type Target = BumpVec<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for List<'_, T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
