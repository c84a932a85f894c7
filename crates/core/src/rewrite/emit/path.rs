//! Windows paths and wildcards as Bash words.

use super::{Content, Machine, Piece, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Read,
    /// The path is written, moved or deleted, so nothing about it may be in doubt.
    Change,
}

#[derive(Debug, Clone)]
pub enum Target {
    Exact(Word),
    /// The entries of a folder whose names match a pattern of `*` and `?`.
    Matching {
        folder: Word,
        pattern: String,
    },
}

impl Target {
    pub fn exact(self) -> Option<Word> {
        match self {
            Self::Exact(path) => Some(path),
            Self::Matching { .. } => None,
        }
    }
}

impl Machine<'_> {
    /// A path in which no character is a wildcard.
    pub fn path(self, word: Word, purpose: Purpose) -> Option<Word> {
        if is_ordinary(&word) {
            return Some(word);
        }
        let word = match word.constant() {
            Some(text) if !is_ready(&text) => Word::literal(text),
            _ => word,
        };
        let mut path = Word::default();
        for (index, piece) in word.pieces.into_iter().enumerate() {
            path.push(match piece {
                Piece::Literal(text) if index == 0 => self.path_start(&text, purpose)?,
                Piece::Literal(text) if text.contains(':') => return None,
                Piece::Literal(text) => Word::literal(text.replace('\\', "/")),
                Piece::Parameter(name, Content::OneOf(texts)) => {
                    let slashed: Vec<_> = texts.iter().map(|text| text.replace('\\', "/")).collect();
                    let is_sound = |text: &String| self.path_start(text, purpose) == Some(Word::literal(text));
                    if (index == 0 && !slashed.iter().all(is_sound))
                        || (slashed != texts && name.contains(['#', '%', '/', ':']))
                    {
                        return None;
                    }
                    let code = if slashed == texts { name } else { format!("{name}//\\\\//") };
                    Word::parameter(code, Content::OneOf(slashed))
                }
                // `:?` stops the command where an empty variable would leave another path.
                Piece::Parameter(name, content) if purpose == Purpose::Change && content != Content::Digits => {
                    let is_known = index > 0 || matches!(content, Content::Environment | Content::Path);
                    let name = name.trim_end_matches(":?");
                    if !is_known || !super::is_variable_name(name) {
                        return None;
                    }
                    Word::parameter(format!("{name}:?"), content)
                }
                Piece::Computed(_, content) if purpose == Purpose::Change && content != Content::Digits => return None,
                piece => Word { pieces: vec![piece] },
            });
        }
        if let Some(Piece::Literal(last)) = path.pieces.last_mut() {
            let kept = last.trim_end_matches('/').len();
            if kept > 0 && !last[..kept].ends_with(':') {
                last.truncate(kept);
            }
        }
        (!path.pieces.is_empty()).then_some(path)
    }

    fn path_start(self, written: &str, purpose: Purpose) -> Option<Word> {
        let text = written.replace('\\', "/");
        let after_drive = if has_drive(&text) { &text[2..] } else { &text };
        // On Windows a leading slash names the current drive, where niu reads `/c` or `/tmp` in its own way.
        let is_rooted =
            text.starts_with('/') && self.is_windows() && (purpose == Purpose::Change || written.starts_with('\\'));
        if text.is_empty() || after_drive.contains([':', '\n']) || is_rooted {
            return None;
        }
        Some(match text.strip_prefix('~') {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => {
                let home = if purpose == Purpose::Change { "HOME:?" } else { "HOME" };
                Word::parameter(home, Content::Environment).then(Word::literal(rest))
            }
            // Tools take `-a` for an option, and awk takes `a=b` for an assignment.
            _ if text.starts_with(['-', '!', '(']) || text.split('/').next()?.contains('=') => {
                Word::literal(format!("./{text}"))
            }
            _ => Word::literal(text),
        })
    }

    /// A path whose last name may hold `*` and `?`. Any character of `unsupported` makes it untranslatable.
    pub fn target(self, word: Word, purpose: Purpose, unsupported: &[u8]) -> Option<Target> {
        if is_ordinary(&word) {
            return Some(Target::Exact(word));
        }
        const WILDCARDS: [char; 2] = ['*', '?'];
        let mut word = match word.constant() {
            Some(text) if text.contains(WILDCARDS) => Word::literal(text),
            _ => word,
        };
        let mut pattern = None;
        let is_alone = word.pieces.len() == 1;
        if let Some(Piece::Literal(last)) =
            word.pieces.last_mut().filter(|last| matches!(last, Piece::Literal(text) if text.contains(WILDCARDS)))
        {
            let name = last.split_off(last.rfind(['/', '\\']).map(|slash| slash + 1).or(is_alone.then_some(0))?);
            if name.contains(['[', ']', '`', ':']) {
                return None;
            }
            if last.is_empty() {
                last.push('.');
            }
            pattern = Some(name);
        }
        let is_plain =
            |text: &String| !text.contains(WILDCARDS) && !text.bytes().any(|byte| unsupported.contains(&byte));
        let is_settled = word.pieces.iter().all(|piece| match piece {
            Piece::Literal(text) => is_plain(text),
            Piece::Parameter(_, content) | Piece::Computed(_, content) => match content {
                Content::OneOf(texts) => texts.iter().all(is_plain),
                Content::Digits | Content::Environment => true,
                Content::Any => false,
                Content::Line | Content::Path => purpose == Purpose::Read,
            },
        });
        let path = self.path(is_settled.then_some(word)?, purpose)?;
        Some(match pattern {
            Some(pattern) => Target::Matching { folder: path, pattern },
            None => Target::Exact(path),
        })
    }

    /// Gives an entry another name in its folder, unless that name is taken.
    pub fn rename(self, path: &Word, name: &str) -> Option<String> {
        if name.contains(['/', '\\', '*', '?', '~']) || path.may_enclose_here() {
            return None;
        }
        let name = self.path(Word::literal(name), Purpose::Change)?;
        let renamed = path.parent()?.map_or(name.clone(), |folder| folder.then(Word::literal("/")).then(name));
        self.run(format!("mv -nT {path} {renamed}"))
    }
}

/// Whether a word is a relative path such as `src/a.rs`, with nothing in it to convert or to doubt.
fn is_ordinary(word: &Word) -> bool {
    let [Piece::Literal(text)] = &word.pieces[..] else { return false };
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-'..=b'/' | b'_' | b' ');
    !matches!(text.as_bytes(), [] | [b'-' | b'/', ..] | [.., b'/']) && text.bytes().all(is_plain)
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

/// Whether a variable with this value can stand for the path as it is.
fn is_ready(text: &str) -> bool {
    !text.contains(['\\', '=']) && !text.starts_with(['-', '~']) && !text.ends_with('/')
}

impl Word {
    /// Whether a path starts at a root. `None` if that depends on a value that is not known.
    pub fn is_absolute(&self) -> Option<bool> {
        let is_absolute = |text: &String| text.starts_with('/') || has_drive(text);
        match self.pieces.first()? {
            Piece::Literal(text) => Some(is_absolute(text)),
            Piece::Parameter(_, Content::OneOf(texts)) => {
                let first = is_absolute(texts.first()?);
                texts.iter().all(|text| is_absolute(text) == first).then_some(first)
            }
            Piece::Parameter(name, Content::Environment) => ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"]
                .contains(&name.trim_end_matches(":?"))
                .then_some(true),
            Piece::Parameter(_, Content::Path) => Some(true),
            _ => None,
        }
    }

    /// Whether a redirect to this path is safe: niu expands wildcards there even inside quotes.
    pub fn can_redirect(&self) -> bool {
        self.pieces.iter().all(|piece| match piece {
            Piece::Literal(text) => !text.contains(['[', '*', '?']),
            Piece::Parameter(_, Content::OneOf(texts)) => !texts.iter().any(|text| text.contains(['[', '*', '?'])),
            Piece::Parameter(_, content) | Piece::Computed(_, content) => {
                matches!(content, Content::Digits | Content::Environment)
            }
        })
    }

    /// The folder part of a path, which may have none.
    pub fn parent(&self) -> Option<Option<Word>> {
        let mut folder = self.constant().map_or_else(|| self.clone(), Word::literal);
        let is_alone = folder.pieces.len() == 1;
        let Piece::Literal(last) = folder.pieces.last_mut()? else { return None };
        let Some(slash) = last.rfind('/') else { return is_alone.then_some(None) };
        last.truncate(slash + usize::from(last[..slash].ends_with(':') || (is_alone && slash == 0)));
        Some(Some(folder).filter(|folder| folder.constant().as_deref() != Some(".")))
    }

    /// Whether a path may be a root, a home or the working folder, which Windows' shells refuse to delete or move.
    pub fn may_enclose_here(&self) -> bool {
        let is_dots = |path: &String| {
            let name = path.rsplit('/').next().unwrap_or_default();
            name.chars().all(|c| c == '.') || name.ends_with(':') || path.contains("..")
        };
        match (self.values(), &self.pieces[..]) {
            (Some(paths), _) => paths.iter().any(is_dots),
            (None, [.., Piece::Literal(end)]) => is_dots(end),
            (None, [Piece::Parameter(name, content)]) => *content == Content::Environment || name.starts_with("PWD"),
            _ => false,
        }
    }

    /// The same path from the root.
    pub fn absolute(self) -> Option<Word> {
        let here = Word::parameter("PWD", Content::Path);
        let constant = self.constant();
        let has_parent_step = |piece: &Piece| matches!(piece, Piece::Literal(text) if text.contains(".."));
        Some(match constant.as_deref() {
            Some(".") => here,
            Some(text) if text.contains("..") => return None,
            _ if self.pieces.iter().any(has_parent_step) => return None,
            _ if self.is_absolute()? => self,
            Some(text) if text.starts_with("./") => here.then(Word::literal(&text[1..])),
            _ => here.then(Word::literal("/")).then(self),
        })
    }
}
