//! A command is checked and run as if it had been saved without a byte order mark and with plain line feeds. Only in
//! the quotes and here-docs of a line that itself ends in a plain line feed is a carriage return data.

use std::borrow::Cow;

use crate::arena::Arena;
use crate::bash::{PartKind, Quoting, Script, Span, Syntax};
use crate::search;

pub(crate) struct Normalised<'a> {
    pub text: Cow<'a, str>,
    mark_length: usize,
    /// Offsets in `text` of the line feeds that lost a carriage return.
    shortened: Vec<usize>,
}

impl<'a> Normalised<'a> {
    pub fn of(command: &'a str) -> Self {
        let text = command.trim_start_matches('\u{feff}');
        let mark_length = command.len() - text.len();
        let returns = search::find_all(b'\r', text.as_bytes()).filter(|at| text[at + 1..].starts_with('\n'));
        let returns: Vec<usize> = returns.collect();
        if returns.is_empty() {
            return Self { text: text.into(), mark_length, shortened: returns };
        }
        let (mut plain, mut shortened) = without(text, &returns);
        if returns.len() < search::find_all(b'\n', text.as_bytes()).count() {
            let line_ends = line_ends(&plain, &shortened).into_iter().map(|index| returns[index]);
            (plain, shortened) = without(text, &line_ends.collect::<Vec<_>>());
        }
        Self { text: plain.into(), mark_length, shortened }
    }

    pub fn original_span(&self, span: &Span) -> Span {
        let original = |at| self.mark_length + at + self.shortened.partition_point(|feed| *feed < at);
        original(span.start)..original(span.end)
    }
}

/// The text less the bytes at these offsets, and where in it each was.
fn without(text: &str, offsets: &[usize]) -> (String, Vec<usize>) {
    let (mut kept, mut places, mut done) = (String::with_capacity(text.len()), Vec::new(), 0);
    for &at in offsets {
        kept += &text[done..at];
        places.push(kept.len());
        done = at + 1;
    }
    (kept + &text[done..], places)
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    Quotes,
    HereDoc,
}

/// Of the line feeds that had a carriage return, the indices of those where it was no data.
fn line_ends(text: &str, shortened: &[usize]) -> Vec<usize> {
    let places = places(text);
    let code_feeds = search::find_all(b'\n', text.as_bytes()).filter(|&at| places[at] == Place::Code);
    let code_feeds: Vec<usize> = code_feeds.collect();
    let is_line_end = |&index: &usize| {
        let next = code_feeds.partition_point(|&feed| feed < shortened[index]);
        let (before, after) = (code_feeds[..next].last(), code_feeds.get(next));
        // The end of the line that a here-doc belongs to comes before it.
        let end_of_line = if places[shortened[index]] == Place::HereDoc { before } else { after.or(before) };
        end_of_line.is_some_and(|feed| shortened.binary_search(feed).is_ok())
    };
    (0..shortened.len()).filter(is_line_end).collect()
}

/// What each byte belongs to. Text that is not Bash is all code, and so is text that another shell will run.
fn places(text: &str) -> Vec<Place> {
    let arena = Arena::for_text(text);
    let (script, mut places) = (Script::read(&arena, text), vec![Place::Code; text.len()]);
    let Some(calls) = script.invocations().filter(|_| script.syntax == Syntax::Valid) else { return places };
    let mut mark = |span: Span, place| places[span].fill(place);
    let parts = script.words().flat_map(|word| word.parts).filter(|part| part.kind == PartKind::Text);
    parts.filter(|part| part.quoting != Quoting::Bare).for_each(|part| mark(part.span(), Place::Quotes));
    script.heredocs.iter().for_each(|heredoc| mark(heredoc.body.clone(), Place::HereDoc));
    script.nested_scripts(calls).into_iter().for_each(|nested| mark(nested.span, Place::Code));
    places
}

#[cfg(test)]
mod tests {
    use super::Normalised;

    /// `~` is a carriage return that goes, and `=` one that stays.
    #[test]
    fn a_carriage_return_stays_only_as_data() {
        for marked in [
            "\u{feff}ls~\ncat <<E~\na~\nE~\necho 'b~\nc'~\n",
            "python -c 'a~\nb'",
            "cd src\nls~\npwd # here~\necho \\~\n x\n",
            "cat > a.bat <<'E'\n@echo off=\nexit=\nE\n",
            "cat > a.bat <<E\n$x=\nE~\nls~\n",
            "printf 'a=\nb' \"c=\n\"\nls~\n",
            "ls\nprintf 'a=\nb'",
            "printf 'a=\nb\n'",
            "cd src\ncat <<E~\na~\nE~\necho 'b~\nc'~\n",
            "cat <<E~\na~\nE\n",
            "echo \"$(ls~\npwd)\"\n",
            "bash -c 'ls~\npwd'\nbash <<'E'\nls~\nE\n",
            "if (Test-Path a) {\n'b~\n' }",
        ] {
            let command = marked.replace(['~', '='], "\r");
            let normalised = Normalised::of(&command);
            assert_eq!(normalised.text, marked.replace(['\u{feff}', '~'], "").replace('=', "\r"), "{marked:?}");
            for (at, character) in normalised.text.char_indices().filter(|(_, character)| *character != '\n') {
                assert_eq!(command[normalised.original_span(&(at..at + 1))], character.to_string(), "{marked:?}");
            }
        }
    }
}
