//! One Bash word, and what is known about its value.

use crate::arena::{Arena, text};

/// What is known about the value of an expansion.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Content<'a> {
    Any,
    /// Any text without a line break.
    Line,
    Digits,
    /// A path that the script found, and that does not begin with a dash.
    Path,
    /// An environment variable, which may be unset.
    Environment,
    OneOf(&'a [&'a str]),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    Literal(&'a str),
    /// The inside of `${…}`.
    Parameter(&'a str, Content<'a>),
    /// The inside of `$(…)`; arithmetic brings its second pair of parentheses.
    Computed(&'a str, Content<'a>),
}

/// No literal piece is empty, or next to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Word<'a> {
    One(Piece<'a>),
    /// None, or more than one.
    Several(&'a [Piece<'a>]),
}

/// A word's possible values are followed only while they stay this few and this long.
const MAX_VALUES: usize = 64;
const MAX_VALUE_BYTES: usize = super::MAX_SOURCE;

impl Default for Word<'_> {
    fn default() -> Self {
        Self::Several(&[])
    }
}

impl<'a> Word<'a> {
    pub fn literal(text: &'a str) -> Self {
        if text.is_empty() { Self::default() } else { Self::One(Piece::Literal(text)) }
    }

    pub fn parameter(code: &'a str, content: Content<'a>) -> Self {
        Self::One(Piece::Parameter(code, content))
    }

    pub fn computed(code: &'a str, content: Content<'a>) -> Self {
        Self::One(Piece::Computed(code, content))
    }

    pub fn pieces(&self) -> &[Piece<'a>] {
        match self {
            Self::One(piece) => std::slice::from_ref(piece),
            Self::Several(pieces) => pieces,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces().is_empty()
    }

    /// The words run together.
    pub fn concat(arena: &'a Arena, words: &[Self]) -> Self {
        if let [only] = words {
            return *only;
        }
        let (mut pieces, mut texts) = (arena.list(2 * words.len()), arena.list(words.len()));
        let literal = |texts: &[_]| Some(arena.concat(texts)).filter(|text| !text.is_empty()).map(Piece::Literal);
        for piece in words.iter().flat_map(Self::pieces) {
            if let Piece::Literal(text) = piece {
                texts.push(*text);
            } else {
                pieces.extend(literal(&texts));
                pieces.push(*piece);
                texts.clear();
            }
        }
        pieces.extend(literal(&texts));
        if let [only] = pieces[..] { Self::One(only) } else { Self::Several(pieces.into_slice()) }
    }

    pub fn then(self, arena: &'a Arena, other: Self) -> Self {
        Self::concat(arena, &[self, other])
    }

    /// The word that comes of changing each piece, which is given with its index.
    pub fn map(self, arena: &'a Arena, mut change: impl FnMut(usize, Piece<'a>) -> Option<Self>) -> Option<Self> {
        let words = self.pieces().iter().enumerate().map(|(index, piece)| change(index, *piece));
        Some(Self::concat(arena, arena.all(words)?))
    }

    /// The text that it begins with, and the rest.
    pub fn split_start(self) -> (&'a str, Self) {
        match self {
            Self::One(Piece::Literal(text)) => (text, Self::default()),
            Self::Several([Piece::Literal(text), rest @ ..]) => (text, Self::of(rest)),
            _ => ("", self),
        }
    }

    /// The rest, and the text that it ends in.
    pub fn split_end(self) -> (Self, &'a str) {
        match self {
            Self::One(Piece::Literal(text)) => (Self::default(), text),
            Self::Several([rest @ .., Piece::Literal(text)]) => (Self::of(rest), text),
            _ => (self, ""),
        }
    }

    fn of(pieces: &'a [Piece<'a>]) -> Self {
        if let [only] = pieces { Self::One(*only) } else { Self::Several(pieces) }
    }

    pub fn ends_with(self, characters: &[char]) -> bool {
        self.split_end().1.ends_with(characters)
    }

    /// Every value that the word can have, if they are known.
    pub fn values(&self, arena: &'a Arena) -> Option<&'a [&'a str]> {
        let mut values: &[&str] = &[""];
        for (index, piece) in self.pieces().iter().enumerate() {
            let endings = match *piece {
                Piece::Literal(text) => arena.slice(&[text]),
                Piece::Parameter(_, Content::OneOf(texts)) => texts,
                _ => return None,
            };
            let size = |texts: &[&str]| texts.iter().map(|text| text.len()).sum::<usize>();
            let bytes = size(values) * endings.len() + size(endings) * values.len();
            if values.len() * endings.len() > MAX_VALUES || bytes > MAX_VALUE_BYTES || super::is_full(arena) {
                return None;
            }
            let longer = values.iter().flat_map(|start| endings.iter().map(|end| arena.concat(&[start, end])));
            values = if index == 0 { endings } else { arena.collect(longer) };
        }
        Some(values)
    }

    /// The word's value, if there is only one.
    pub fn constant(&self, arena: &'a Arena) -> Option<&'a str> {
        match self {
            Self::One(Piece::Literal(text)) => Some(text),
            _ => self.values(arena).filter(|values| values.len() == 1).map(|values| values[0]),
        }
    }

    /// The same word without variables, if it has only one value.
    pub fn settled(self, arena: &'a Arena) -> Self {
        self.constant(arena).map_or(self, Self::literal)
    }

    /// What a variable holds once it is set to this word.
    pub fn content(&self, arena: &'a Arena) -> Content<'a> {
        if let Some(values) = self.values(arena) {
            return Content::OneOf(values);
        }
        let is_pattern = |piece: &Piece| matches!(piece, Piece::Literal(text) if text.contains(['*', '?']));
        match self.pieces() {
            pieces if pieces.iter().any(is_pattern) => Content::Any,
            [Piece::Parameter(_, Content::Path) | Piece::Computed(_, Content::Path), ..] => Content::Path,
            _ if self.is_one_line() => Content::Line,
            _ => Content::Any,
        }
    }

    pub fn is_one_line(&self) -> bool {
        self.pieces().iter().all(|piece| match piece {
            Piece::Literal(text) => !text.as_bytes().contains(&b'\n'),
            Piece::Parameter(_, content) | Piece::Computed(_, content) => match content {
                Content::Any => false,
                Content::OneOf(texts) => !texts.iter().any(|text| text.contains('\n')),
                _ => true,
            },
        })
    }

    /// Whether the word is just an environment variable, which PowerShell reads as `$null` when it is unset.
    pub fn may_be_unset(&self) -> bool {
        matches!(self, Self::One(Piece::Parameter(name, Content::Environment)) if *name != "HOME")
    }

    /// The bytes of its pieces.
    pub fn size(&self) -> usize {
        let size = |(Piece::Literal(text) | Piece::Parameter(text, _) | Piece::Computed(text, _)): &Piece| text.len();
        self.pieces().iter().map(size).sum()
    }

    /// Whether expanding it starts a command.
    pub fn runs_command(&self) -> bool {
        let runs = |code: &str| !code.starts_with('(') || crate::search::holds(code, "$(");
        self.pieces().iter().any(|piece| matches!(piece, Piece::Computed(code, _) if runs(code)))
    }

    /// A command that prints the word and a line break.
    pub fn printed(&self, arena: &'a Arena) -> &'a str {
        let may_be_option = match self.pieces().first() {
            None => return "echo",
            Some(Piece::Literal(text)) => text.starts_with('-') && !text.starts_with("--"),
            Some(Piece::Parameter(_, content) | Piece::Computed(_, content)) => match content {
                Content::OneOf(texts) => texts.iter().any(|text| text.is_empty() || text.starts_with('-')),
                _ => matches!(content, Content::Any | Content::Line),
            },
        };
        text!(arena, "{} {self}", if may_be_option { "printf '%s\\n'" } else { "echo" })
    }
}
