//! The skimmer's reading of redirects and here-docs.

use std::mem::replace;

use super::draft::Draft;
use super::reader::{Reader, Shape};
use super::scan::Until;
use super::{Redirect, RedirectKind};

/// A here-doc whose body starts after the next line break.
pub(super) struct PendingHereDoc<'a> {
    delimiter: &'a str,
    delimiter_start: usize,
    quoted: bool,
    strip_tabs: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn redirect(&mut self, command: &mut Draft<'a>, prefix_length: usize) {
        let start = self.at;
        self.at += prefix_length;
        let (length, kind) = match self.rest() {
            [b'<', b'<', b'<', ..] => (3, RedirectKind::HereString),
            [b'<', b'<', b'-', ..] => (3, RedirectKind::HereDoc),
            [b'<', b'<', ..] => (2, RedirectKind::HereDoc),
            [b'<', b'&' | b'>', ..] => (2, RedirectKind::Input),
            [b'<', ..] => (1, RedirectKind::Input),
            [_, b'>' | b'&' | b'|', ..] => (2, RedirectKind::Output),
            _ => (1, RedirectKind::Output),
        };
        self.at += length;
        self.skip_blanks();
        let target = self.word(Until::WordEnd);
        if target.raw.is_empty() || target.raw.starts_with('#') {
            self.break_syntax();
        }
        if kind == RedirectKind::HereDoc {
            self.pending.push(PendingHereDoc {
                delimiter: self.arena.copy(&target.text()),
                delimiter_start: target.start,
                quoted: target.raw.contains(['\'', '"', '\\']),
                strip_tabs: length == 3,
            });
        }
        command.add_redirect(Redirect { span: start..self.at, kind, target });
    }

    pub(super) fn read_heredocs(&mut self) {
        for &PendingHereDoc { delimiter, delimiter_start, quoted, strip_tabs } in
            replace(&mut self.pending, self.arena.list(0)).into_slice()
        {
            let mut body = self.at..self.limit();
            while self.at < self.limit() {
                let line_start = self.at;
                self.skip_to(b'\n');
                let line = &self.source[line_start..self.at];
                self.at = self.limit().min(self.at + 1);
                if delimiter == if strip_tabs { line.trim_start_matches('\t') } else { line } {
                    body.end = line_start;
                    break;
                }
            }
            if body.end == self.limit() {
                self.note(Shape::Odd);
            }
            self.record_heredoc(delimiter_start, body, quoted);
        }
    }
}
