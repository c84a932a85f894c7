//! Writes a word so that its text stays text.

use std::fmt::{self, Display, Formatter, Write};

use super::{Content, Piece, Word};
use crate::arena::{Arena, text};
use crate::search::{Marks, PLAIN};

impl Display for Word<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let pieces = match self.pieces() {
            [] => return out.write_str("''"),
            [Piece::Literal(text)] => return write_literal(out, text),
            [Piece::Computed(code, Content::Digits)] if code.starts_with('(') => return write!(out, "$({code})"),
            pieces => pieces,
        };
        // niu garbles an apostrophe that shares double quotes with a substitution.
        let has_substitution = pieces.iter().any(|piece| matches!(piece, Piece::Computed(..)));
        let mut is_open = false;
        let mut set_quotes = |out: &mut Formatter, wanted: bool| {
            if std::mem::replace(&mut is_open, wanted) == wanted { Ok(()) } else { out.write_char('"') }
        };
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Literal(text) => {
                    for c in text.chars() {
                        set_quotes(out, !(is_invisible(c) || (c == '\'' && has_substitution)))?;
                        match c {
                            _ if is_invisible(c) => write_escaped(out, c.encode_utf8(&mut [0; 4]))?,
                            '"' | '$' | '`' | '\\' => write!(out, "\\{c}")?,
                            '\'' if has_substitution => out.write_str("\\'")?,
                            _ => out.write_char(c)?,
                        }
                    }
                }
                Piece::Parameter(code, _) => {
                    set_quotes(out, true)?;
                    let runs_on = matches!(pieces.get(index + 1), Some(Piece::Literal(next))
                        if next.starts_with(|c: char| c.is_alphanumeric() || "_:[.".contains(c)));
                    if !runs_on && (*code == "?" || crate::bash::is_name(code)) {
                        write!(out, "${code}")?;
                    } else {
                        write!(out, "${{{code}}}")?;
                    }
                }
                Piece::Computed(code, _) => {
                    set_quotes(out, true)?;
                    write!(out, "$({code})")?;
                }
            }
        }
        set_quotes(out, false)
    }
}

impl<'a> Word<'a> {
    pub fn code(&self, arena: &'a Arena) -> &'a str {
        match self {
            Self::One(Piece::Literal(text)) if needs_no_quotes(text) => text,
            _ => text!(arena, "{self}"),
        }
    }
}

/// Words with a space between them.
pub fn spaced(words: &[Word]) -> impl Display {
    fmt::from_fn(move |out| {
        words.iter().enumerate().try_for_each(|(index, word)| write!(out, "{}{word}", if index > 0 { " " } else { "" }))
    })
}

/// Whether no rule can take this text for syntax, however it is quoted and whatever inert text is next to it.
pub fn is_inert(text: &str) -> bool {
    static INERT: Marks = Marks::alphanumeric_and("-./\\_ :=+*#|[]{}<>");
    let mut rest = text.as_bytes();
    // At the start these may begin a switch or a share.
    if let [b'/' | b'\\', ..] = rest {
        return false;
    }
    loop {
        rest = match &rest[INERT.run(rest)..] {
            // A comma that cannot come to end a word.
            [b',', b' ' | b'-' | b'0'..=b'9', later @ ..] => later,
            odd => return odd.is_empty(),
        };
    }
}

fn is_invisible(c: char) -> bool {
    c.is_ascii_control() || c == '\u{feff}'
}

fn needs_no_quotes(text: &str) -> bool {
    let rest = &text[PLAIN.run(text.as_bytes())..];
    rest.chars().all(|c| matches!(c, '+'..=':' | '@' | '_' | '=') || c.is_alphanumeric())
}

/// In the lightest quotes that keep it as it is.
fn write_literal(out: &mut Formatter, text: &str) -> fmt::Result {
    if needs_no_quotes(text) {
        out.write_str(text)
    } else if text.contains(is_invisible) {
        write_escaped(out, text)
    } else if !text.as_bytes().contains(&b'\'') {
        write!(out, "'{text}'")
    } else if !text.contains(['"', '$', '`', '\\', '!', '%']) {
        write!(out, "\"{text}\"")
    } else {
        write!(out, "'{}'", text.replace('\'', "'\\''"))
    }
}

fn write_escaped(out: &mut Formatter, text: &str) -> fmt::Result {
    out.write_str("$'")?;
    for (at, c) in text.char_indices() {
        out.write_str(match c {
            '\n' => "\\n",
            '\r' => "\\r",
            '\t' => "\\t",
            '\u{feff}' => "\\ufeff",
            '\\' => "\\\\",
            // Not `\'`, which niu's pass over Windows paths would take for the closing quote.
            '\'' => "\\x27",
            // With `${` between the same quotes, niu may drop the backslashes.
            '{' if text[..at].ends_with('$') => "'$'{",
            c => &text[at..at + c.len_utf8()],
        })?;
    }
    out.write_char('\'')
}
