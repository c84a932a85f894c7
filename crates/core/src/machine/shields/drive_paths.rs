//! On Windows niu doubles the backslashes of unquoted `C:\…` words before it parses a command. That pre-pass knows
//! neither comments, here-docs nor escaped quotes, so it may double the wrong ones. `eval` is not subject to it.

use super::{edited, insert};
use crate::arena::Arena;
use crate::bash::{Quoting, Script, Span};
use crate::machine::{Fault, Profile};

pub struct Reading<'a> {
    text: &'a str,
    /// The paths that niu would take for unquoted words.
    by_niu: Vec<Span>,
    /// Those that are.
    meant: Vec<Span>,
}

impl<'a> Reading<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut reading = Self { text, by_niu: Vec::new(), meant: Vec::new() };
        if !text.contains(":\\") {
            return reading;
        }
        let arena = Arena::for_text(text);
        let script = Script::read(&arena, text);
        let parts = script.words().flat_map(|word| word.parts).filter(|part| part.is_literal());
        // Whether each byte is unquoted. The parse leaves some open, as in comments and `[[ … ]]`.
        let mut unquoted = vec![None; text.len()];
        script.heredocs.iter().for_each(|heredoc| unquoted[heredoc.body.clone()].fill(Some(false)));
        parts.for_each(|part| unquoted[part.span()].fill(Some(part.quoting == Quoting::Bare)));

        let (bytes, mut quote, mut at) = (text.as_bytes(), None, 0);
        while let Some(&byte) = bytes.get(at) {
            if let Some(path) = path_at(bytes, at) {
                at = path.end;
                reading.by_niu.extend(quote.is_none().then(|| path.clone()));
                reading.meant.extend(unquoted[path.start].unwrap_or(quote.is_none()).then_some(path));
                continue;
            }
            match quote {
                None if byte == b'\'' || byte == b'"' => quote = Some(byte),
                Some(open) if byte == open => quote = None,
                _ => {}
            }
            at += 1;
        }
        reading
    }

    pub fn is_misread(&self, profile: &Profile) -> bool {
        profile.faults.contains(&Fault::DrivePaths) && self.by_niu != self.meant
    }

    /// The text as a right pre-pass would leave it.
    pub fn meant(&self) -> String {
        let backslashes = self.meant.iter().flat_map(Span::clone).filter(|&at| self.text.as_bytes()[at] == b'\\');
        edited(self.text, backslashes.map(|at| insert(at, "\\")).collect())
    }
}

fn path_at(bytes: &[u8], at: usize) -> Option<Span> {
    let may_precede = |byte: u8| byte.is_ascii_whitespace() || b"=([{,;|&<>".contains(&byte);
    let starts = matches!(bytes[at..], [drive, b':', b'\\', ..] if drive.is_ascii_alphabetic());
    (starts && (at == 0 || may_precede(bytes[at - 1]))).then(|| {
        let ends = |byte: &&u8| byte.is_ascii_whitespace() || b";|&<>()'\"".contains(byte);
        at..at + bytes[at..].iter().take_while(|byte| !ends(byte)).count()
    })
}
