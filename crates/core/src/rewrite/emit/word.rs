//! One Bash word, quoted so that its text stays text.

use std::fmt::{self, Write};

/// What is known about the value of an expansion.
#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Any,
    /// Any text without a line break.
    Line,
    Digits,
    /// A path that the script found, and that does not begin with a dash.
    Path,
    /// An environment variable, which may be unset.
    Environment,
    OneOf(Vec<String>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Literal(String),
    /// The inside of `${…}`.
    Parameter(String, Content),
    /// The inside of `$(…)`; arithmetic brings its second pair of parentheses.
    Computed(String, Content),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Word {
    pub pieces: Vec<Piece>,
}

/// A word's possible values are followed only while they stay this few and this long.
const MAX_VALUES: usize = 64;
const MAX_VALUE_BYTES: usize = super::MAX_SOURCE;

impl Word {
    pub fn literal(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { pieces: if text.is_empty() { Vec::new() } else { vec![Piece::Literal(text)] } }
    }

    pub fn parameter(code: impl Into<String>, content: Content) -> Self {
        Self { pieces: vec![Piece::Parameter(code.into(), content)] }
    }

    pub fn computed(code: impl Into<String>, content: Content) -> Self {
        Self { pieces: vec![Piece::Computed(code.into(), content)] }
    }

    pub fn push_text(&mut self, text: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Literal(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.pieces.push(Piece::Literal(text.to_owned())),
        }
    }

    pub fn push(&mut self, other: Word) {
        for piece in other.pieces {
            match piece {
                Piece::Literal(text) => self.push_text(&text),
                piece => self.pieces.push(piece),
            }
        }
    }

    pub fn trim_start(&mut self, characters: &[char]) {
        if let Some(Piece::Literal(first)) = self.pieces.first_mut() {
            *first = first.trim_start_matches(characters).to_owned();
        }
        self.pieces.retain(|piece| *piece != Piece::Literal(String::new()));
    }

    pub fn ends_with(&self, characters: &[char]) -> bool {
        matches!(self.pieces.last(), Some(Piece::Literal(last)) if last.ends_with(characters))
    }

    pub fn then(mut self, other: Word) -> Self {
        self.push(other);
        self
    }

    /// Every value that the word can have, if they are known.
    pub fn values(&self) -> Option<Vec<String>> {
        let mut values = vec![String::new()];
        for piece in &self.pieces {
            let endings = match piece {
                Piece::Literal(text) => std::slice::from_ref(text),
                Piece::Parameter(_, Content::OneOf(texts)) => texts,
                _ => return None,
            };
            let size = |texts: &[String]| texts.iter().map(String::len).sum::<usize>();
            let bytes = size(&values) * endings.len() + size(endings) * values.len();
            if values.len() * endings.len() > MAX_VALUES || bytes > MAX_VALUE_BYTES {
                return None;
            }
            values =
                values.iter().flat_map(|start| endings.iter().map(move |end| [start.as_str(), end].concat())).collect();
        }
        Some(values)
    }

    /// The word's value, if there is only one.
    pub fn constant(&self) -> Option<String> {
        if let [Piece::Literal(text)] = &self.pieces[..] {
            return Some(text.clone());
        }
        self.values().filter(|values| values.len() == 1)?.pop()
    }

    /// What a variable holds once it is set to this word.
    pub fn content(&self) -> Content {
        if let Some(values) = self.values() {
            return Content::OneOf(values);
        }
        let is_pattern = |piece: &Piece| matches!(piece, Piece::Literal(text) if text.contains(['*', '?']));
        match &self.pieces[..] {
            pieces if pieces.iter().any(is_pattern) => Content::Any,
            [Piece::Parameter(_, Content::Path) | Piece::Computed(_, Content::Path), ..] => Content::Path,
            _ if self.is_one_line() => Content::Line,
            _ => Content::Any,
        }
    }

    pub fn is_one_line(&self) -> bool {
        self.pieces.iter().all(|piece| match piece {
            Piece::Literal(text) => !text.contains('\n'),
            Piece::Parameter(_, content) | Piece::Computed(_, content) => match content {
                Content::Any => false,
                Content::OneOf(texts) => !texts.iter().any(|text| text.contains('\n')),
                _ => true,
            },
        })
    }

    /// Whether the word is just an environment variable, which PowerShell reads as `$null` when it is unset.
    pub fn may_be_unset(&self) -> bool {
        matches!(&self.pieces[..], [Piece::Parameter(name, Content::Environment)] if name != "HOME")
    }

    /// The bytes of its pieces.
    pub fn size(&self) -> usize {
        let size = |(Piece::Literal(text) | Piece::Parameter(text, _) | Piece::Computed(text, _)): &Piece| text.len();
        self.pieces.iter().map(size).sum()
    }

    /// Whether expanding it starts a command.
    pub fn runs_command(&self) -> bool {
        let runs = |code: &str| !code.starts_with('(') || code.contains("$(");
        self.pieces.iter().any(|piece| matches!(piece, Piece::Computed(code, _) if runs(code)))
    }

    /// A command that prints the word and a line break.
    pub fn printed(&self) -> String {
        let may_be_option = match self.pieces.first() {
            None => return "echo".to_owned(),
            Some(Piece::Literal(text)) => text.starts_with('-') && !text.starts_with("--"),
            Some(Piece::Parameter(_, content) | Piece::Computed(_, content)) => match content {
                Content::OneOf(texts) => texts.iter().any(|text| text.is_empty() || text.starts_with('-')),
                _ => matches!(content, Content::Any | Content::Line),
            },
        };
        if may_be_option { format!("printf '%s\\n' {self}") } else { format!("echo {self}") }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.pieces[..] {
            [] => return out.write_str("''"),
            [Piece::Literal(text)] if needs_no_quotes(text) => return out.write_str(text),
            [Piece::Literal(text)] => return out.write_str(&quote(text)),
            [Piece::Computed(code, Content::Digits)] if code.starts_with('(') => return write!(out, "$({code})"),
            _ => {}
        }
        // niu garbles an apostrophe that shares double quotes with a substitution.
        let has_substitution = self.pieces.iter().any(|piece| matches!(piece, Piece::Computed(..)));
        let mut is_open = false;
        let mut set_quotes = |out: &mut fmt::Formatter, wanted: bool| {
            if std::mem::replace(&mut is_open, wanted) == wanted { Ok(()) } else { out.write_char('"') }
        };
        for (index, piece) in self.pieces.iter().enumerate() {
            if !matches!(piece, Piece::Literal(_)) {
                set_quotes(out, true)?;
            }
            match piece {
                Piece::Literal(text) => {
                    for c in text.chars() {
                        set_quotes(out, !(is_invisible(c) || (c == '\'' && has_substitution)))?;
                        match c {
                            _ if is_invisible(c) => out.write_str(&single_quoted(c.encode_utf8(&mut [0; 4])))?,
                            '"' | '$' | '`' | '\\' => write!(out, "\\{c}")?,
                            '\'' if has_substitution => out.write_str("\\'")?,
                            _ => out.write_char(c)?,
                        }
                    }
                }
                Piece::Parameter(code, _) => {
                    let runs_on = matches!(self.pieces.get(index + 1), Some(Piece::Literal(next))
                        if next.starts_with(|c: char| c.is_alphanumeric() || "_:[.".contains(c)));
                    if !runs_on && (code == "?" || super::is_variable_name(code)) {
                        write!(out, "${code}")?;
                    } else {
                        write!(out, "${{{code}}}")?;
                    }
                }
                Piece::Computed(code, _) => write!(out, "$({code})")?,
            }
        }
        set_quotes(out, false)
    }
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn is_invisible(c: char) -> bool {
    c.is_ascii_control() || c == '\u{feff}'
}

fn needs_no_quotes(text: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|c| matches!(c, '+'..=':' | '@'..='Z' | 'a'..='z' | '_' | '=') || c.is_alphanumeric())
}

/// Text as one word, in the lightest quotes that keep it as it is.
pub fn quote(text: &str) -> String {
    if needs_no_quotes(text) {
        text.to_owned()
    } else if text.contains('\'') && !text.contains(|c| is_invisible(c) || "\"$`\\!%".contains(c)) {
        format!("\"{text}\"")
    } else {
        single_quoted(text)
    }
}

fn single_quoted(text: &str) -> String {
    if !text.contains(is_invisible) {
        return format!("'{}'", text.replace('\'', "'\\''"));
    }
    let mut quoted = String::from("$'");
    for c in text.chars() {
        match c {
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            '\u{feff}' => quoted.push_str("\\ufeff"),
            '\\' => quoted.push_str("\\\\"),
            // Not `\'`, which niu's pass over Windows paths would take for the closing quote.
            '\'' => quoted.push_str("\\x27"),
            // With `${` between the same quotes, niu may drop the backslashes.
            '{' if quoted.ends_with('$') => quoted.push_str("'$'{"),
            c => quoted.push(c),
        }
    }
    quoted + "'"
}
