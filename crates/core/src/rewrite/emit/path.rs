//! Windows paths and wildcards as Bash words.

use super::{Content, Machine, Piece, Word};
use crate::arena::{Arena, text};
use crate::bash::is_name;
use crate::search::{self, Marks};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Read,
    /// The path is written, moved or deleted, so nothing about it may be in doubt.
    Change,
}

#[derive(Debug, Clone, Copy)]
pub enum Target<'a> {
    Exact(Word<'a>),
    /// The entries of a folder whose names match a pattern of `*` and `?`.
    Matching {
        folder: Word<'a>,
        pattern: &'a str,
    },
}

impl<'a> Target<'a> {
    pub fn exact(&self) -> Option<Word<'a>> {
        match self {
            Self::Exact(path) => Some(*path),
            Self::Matching { .. } => None,
        }
    }
}

static WILDCARDS: Marks = Marks::of("*?");

impl<'a> Machine<'a> {
    /// A path in which no character is a wildcard.
    pub fn path(self, word: Word<'a>, purpose: Purpose) -> Option<Word<'a>> {
        if is_ordinary(&word) {
            return Some(word);
        }
        let arena = self.arena;
        let word = word.constant(arena).filter(|text| !is_ready(text)).map_or(word, Word::literal);
        let path = word.map(arena, |index, piece| self.path_piece(piece, index == 0, purpose))?;
        let (start, end) = path.split_end();
        let kept = end.trim_end_matches('/');
        if kept.len() < end.len() && !kept.is_empty() && !kept.ends_with(':') {
            return Some(start.then(arena, Word::literal(kept)));
        }
        (!path.is_empty()).then_some(path)
    }

    fn path_piece(self, piece: Piece<'a>, is_first: bool, purpose: Purpose) -> Option<Word<'a>> {
        let arena = self.arena;
        Some(match piece {
            Piece::Literal(text) if is_first => self.path_start(text, purpose)?,
            Piece::Literal(text) if text.contains(':') => return None,
            Piece::Literal(text) => Word::literal(self.slashed(text)),
            Piece::Parameter(name, Content::OneOf(texts)) => {
                let slashed = arena.collect(texts.iter().map(|text| self.slashed(text)));
                let is_sound = |text: &&'a str| self.path_start(text, purpose) == Some(Word::literal(text));
                if (is_first && !slashed.iter().all(is_sound))
                    || (slashed != texts && name.contains(['#', '%', '/', ':']))
                {
                    return None;
                }
                let code = if slashed == texts { name } else { text!(arena, "{name}//\\\\//") };
                Word::parameter(code, Content::OneOf(slashed))
            }
            // `:?` stops the command where an empty variable would leave another path.
            Piece::Parameter(name, content) if purpose == Purpose::Change && content != Content::Digits => {
                let is_known = !is_first || matches!(content, Content::Environment | Content::Path);
                let name = Some(name.trim_end_matches(":?")).filter(|name| is_known && is_name(name))?;
                Word::parameter(text!(arena, "{name}:?"), content)
            }
            Piece::Computed(_, content) if purpose == Purpose::Change && content != Content::Digits => return None,
            piece => Word::One(piece),
        })
    }

    pub fn slashed(self, text: &'a str) -> &'a str {
        self.arena.replace(text, b'\\', "/")
    }

    fn path_start(self, written: &'a str, purpose: Purpose) -> Option<Word<'a>> {
        let text = self.slashed(written);
        let after_drive = if has_drive(text) { &text[2..] } else { text };
        // On Windows a leading slash names the current drive, where niu reads `/c` or `/tmp` in its own way.
        let is_rooted =
            text.starts_with('/') && self.is_windows() && (purpose == Purpose::Change || written.starts_with('\\'));
        if text.is_empty() || search::find_any([b':', b'\n', b'\n'], after_drive.as_bytes()).is_some() || is_rooted {
            return None;
        }
        // Tools take `-a` for an option, and awk takes `a=b` for an assignment.
        let is_assignment = text.bytes().take_while(|byte| *byte != b'/').any(|byte| byte == b'=');
        Some(match text.strip_prefix('~') {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => {
                let home = if purpose == Purpose::Change { "HOME:?" } else { "HOME" };
                Word::parameter(home, Content::Environment).then(self.arena, Word::literal(rest))
            }
            _ if text.starts_with(['-', '!', '(']) || is_assignment => Word::literal(text!(self.arena, "./{text}")),
            _ => Word::literal(text),
        })
    }

    /// A path whose last name may hold `*` and `?`. Any of the `unsupported` makes it untranslatable.
    pub fn target(self, word: Word<'a>, purpose: Purpose, unsupported: &Marks) -> Option<Target<'a>> {
        if is_ordinary(&word) {
            return Some(Target::Exact(word));
        }
        let mut word = word.constant(self.arena).filter(|text| WILDCARDS.occur_in(text)).map_or(word, Word::literal);
        let mut pattern = None;
        if let (start, end) = word.split_end()
            && WILDCARDS.occur_in(end)
        {
            let (folder, name) =
                end.split_at(end.rfind(['/', '\\']).map(|at| at + 1).or(start.is_empty().then_some(0))?);
            pattern = Some(Some(name).filter(|name| !name.contains(['[', ']', '`', ':']))?);
            word = start.then(self.arena, Word::literal(if folder.is_empty() { "." } else { folder }));
        }
        let is_plain = |text: &&str| !WILDCARDS.occur_in(text) && !unsupported.occur_in(text);
        let is_settled = word.pieces().iter().all(|piece| match piece {
            Piece::Literal(text) => is_plain(text),
            Piece::Parameter(_, content) | Piece::Computed(_, content) => match content {
                Content::OneOf(texts) => texts.iter().all(is_plain),
                Content::Digits | Content::Environment => true,
                Content::Any => false,
                Content::Line | Content::Path => purpose == Purpose::Read,
            },
        });
        let path = self.path(is_settled.then_some(word)?, purpose)?;
        Some(pattern.map_or(Target::Exact(path), |pattern| Target::Matching { folder: path, pattern }))
    }

    /// Gives an entry another name in its folder, unless that name is taken.
    pub fn rename(self, path: Word<'a>, name: &'a str) -> Option<&'a str> {
        let arena = self.arena;
        if name.contains(['/', '\\', '*', '?', '~']) || path.may_enclose_here(arena) {
            return None;
        }
        let name = self.path(Word::literal(name), Purpose::Change)?;
        let renamed = path.parent(arena)?.map_or(name, |folder| folder.child(arena, name));
        self.run(text!(arena, "mv -nT {path} {renamed}"))
    }
}

/// Whether a word is a relative path such as `src/a.rs`, with nothing in it to convert or to doubt.
fn is_ordinary(word: &Word) -> bool {
    let Word::One(Piece::Literal(text)) = word else { return false };
    !matches!(text.as_bytes(), [b'-' | b'/', ..] | [.., b'/']) && search::PLAIN.make_up(text)
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

/// Whether a variable with this value can stand for the path as it is.
fn is_ready(text: &str) -> bool {
    search::find_any([b'\\', b'=', b'='], text.as_bytes()).is_none()
        && !text.starts_with(['-', '~'])
        && !text.ends_with('/')
}

impl<'a> Word<'a> {
    /// Whether a path starts at a root. `None` if that depends on a value that is not known.
    pub fn is_absolute(&self) -> Option<bool> {
        let is_absolute = |text: &str| text.starts_with('/') || has_drive(text);
        match self.pieces().first()? {
            Piece::Literal(text) => Some(is_absolute(text)),
            Piece::Parameter(_, Content::OneOf(texts)) => {
                let first = is_absolute(texts.first()?);
                texts.iter().all(|text| is_absolute(text) == first).then_some(first)
            }
            Piece::Parameter(name, Content::Environment) => {
                matches!(name.trim_end_matches(":?"), "HOME" | "USERPROFILE" | "APPDATA" | "LOCALAPPDATA")
                    .then_some(true)
            }
            Piece::Parameter(_, Content::Path) => Some(true),
            _ => None,
        }
    }

    /// Whether a redirect to this path is safe: niu expands wildcards there even inside quotes.
    pub fn can_redirect(&self) -> bool {
        let is_plain = |text: &&str| search::find_any([b'[', b'*', b'?'], text.as_bytes()).is_none();
        self.pieces().iter().all(|piece| match piece {
            Piece::Literal(text) => is_plain(text),
            Piece::Parameter(_, Content::OneOf(texts)) => texts.iter().all(is_plain),
            Piece::Parameter(_, content) | Piece::Computed(_, content) => {
                matches!(content, Content::Digits | Content::Environment)
            }
        })
    }

    pub fn child(self, arena: &'a Arena, name: Self) -> Self {
        Self::concat(arena, &[self, Self::literal("/"), name])
    }

    /// The folder part of a path, which may have none.
    pub fn parent(self, arena: &'a Arena) -> Option<Option<Self>> {
        let (start, end) = Some(self.settled(arena).split_end()).filter(|(_, end)| !end.is_empty())?;
        let Some(slash) = end.rfind('/') else { return start.is_empty().then_some(None) };
        let is_root = end[..slash].ends_with(':') || (start.is_empty() && slash == 0);
        let folder = start.then(arena, Self::literal(&end[..slash + usize::from(is_root)]));
        Some(Some(folder).filter(|folder| folder.constant(arena) != Some(".")))
    }

    /// Whether a path may be a root, a home or the working folder, which Windows' shells refuse to delete or move.
    pub fn may_enclose_here(&self, arena: &'a Arena) -> bool {
        let is_dots = |path: &&str| {
            let name = path.rsplit('/').next().unwrap_or_default();
            name.chars().all(|c| c == '.') || name.ends_with(':') || search::holds(path, "..")
        };
        match (self.values(arena), self.pieces()) {
            (Some(paths), _) => paths.iter().any(is_dots),
            (None, [.., Piece::Literal(end)]) => is_dots(end),
            (None, [Piece::Parameter(name, content)]) => *content == Content::Environment || name.starts_with("PWD"),
            _ => false,
        }
    }

    /// The same path from the root.
    pub fn absolute(self, arena: &'a Arena) -> Option<Self> {
        let here = Self::parameter("PWD", Content::Path);
        let steps_up = |text: &str| crate::search::holds(text, "..");
        Some(match self.constant(arena) {
            Some(".") => here,
            Some(text) if steps_up(text) => return None,
            _ if self.pieces().iter().any(|piece| matches!(piece, Piece::Literal(text) if steps_up(text))) => {
                return None;
            }
            _ if self.is_absolute()? => self,
            Some(text) if text.starts_with("./") => here.then(arena, Self::literal(&text[1..])),
            _ => here.child(arena, self),
        })
    }
}
