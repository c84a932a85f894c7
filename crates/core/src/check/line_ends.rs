//! A command is checked as if it had been saved without a byte order mark and with plain line feeds.

use std::borrow::Cow;

use crate::bash::Span;

pub(super) struct Normalised<'a> {
    pub text: Cow<'a, str>,
    mark_length: usize,
    /// Offsets in `text` of the line feeds that lost a carriage return.
    shortened: Vec<usize>,
}

impl<'a> Normalised<'a> {
    pub fn of(command: &'a str) -> Self {
        let text = command.strip_prefix('\u{feff}').unwrap_or(command);
        let returns = memchr::memchr_iter(b'\r', text.as_bytes()).filter(|at| text[at + 1..].starts_with('\n'));
        let shortened: Vec<_> = returns.enumerate().map(|(removed, at)| at - removed).collect();
        let mark_length = command.len() - text.len();
        Self {
            text: if shortened.is_empty() { text.into() } else { text.replace("\r\n", "\n").into() },
            mark_length,
            shortened,
        }
    }

    pub fn original_span(&self, span: &Span) -> Span {
        let original = |at| self.mark_length + at + self.shortened.partition_point(|feed| *feed < at);
        original(span.start)..original(span.end)
    }
}
