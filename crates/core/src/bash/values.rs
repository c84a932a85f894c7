//! Variables that were just set to a literal, and the program that a word means once they are filled in.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Part, PartKind, Quoting, Script, Word};

/// Longer values and words are not followed, so that a value used many times costs little.
const MAX_VALUE_BYTES: usize = 512;
const MAX_PARTS: usize = 16;

/// By name and offset of the assignment. `None` where the value is not known.
#[derive(Default)]
pub(super) struct Values<'a>(BTreeMap<(&'a str, usize), Option<String>>);

impl<'a> Values<'a> {
    pub fn of(script: &Script<'a>) -> Self {
        let mut values = Self::default();
        for command in &script.commands {
            let words = match command.words.first().map(|word| word.raw) {
                None => &command.assignments,
                Some("export" | "local" | "declare" | "readonly") => &command.words,
                Some(_) => continue,
            };
            for (word, name) in words.iter().filter_map(|word| Some((word, word.assigned_name()?))) {
                values.0.insert((name, word.start), assigned_value(word, name));
            }
        }
        values
    }

    /// The value of `$name`, `${name}` or `${name[@]}`, of which only the first element is kept.
    pub fn read(&self, part: &Part<'a>) -> Option<&str> {
        let name = part.plain_variable().or_else(|| part.variable().filter(|_| part.raw.ends_with("[@]}")))?;
        self.0.range((name, 0)..(name, part.start)).next_back()?.1.as_deref()
    }

    /// The word unquoted, with a Windows path's backslashes kept and known variables filled in.
    pub fn program(&self, word: &Word<'a>) -> Cow<'a, str> {
        if matches!(word.parts.as_slice(), [part] if part.kind == PartKind::Text) {
            return word.text();
        }
        let is_windows_path = word.raw.contains(":\\") || word.raw.starts_with(['.', '$', '%']);
        let mut program = String::new();
        for part in &word.parts {
            program += match (part.kind, self.read(part).filter(|_| word.parts.len() <= MAX_PARTS)) {
                (_, Some(value)) if part.quoting == Quoting::Bare => value.split(' ').next().unwrap_or_default(),
                (_, Some(value)) => value,
                (PartKind::Escape, _) if !is_windows_path || matches!(part.raw, "\\ " | "\\\n") => part.value(),
                _ => looked_up(part).unwrap_or(part.raw),
            };
        }
        program.into()
    }
}

fn assigned_value(word: &Word, name: &str) -> Option<String> {
    let is_known = |part: &Part| part.is_literal() || part.kind == PartKind::Parameter || looked_up(part).is_some();
    if word.raw.len() > MAX_VALUE_BYTES || !word.raw[name.len()..].starts_with('=') || !word.parts.iter().all(is_known)
    {
        return None;
    }
    let text = Values::default().program(word);
    let value = text.get(name.len() + 1..)?;
    let first_element =
        value.strip_prefix('(').and_then(|array| array.split([' ', '\n', ')']).find(|it| !it.is_empty()));
    Some(first_element.unwrap_or(value).to_owned())
}

/// The name in `$(which NAME)` or `$(command -v NAME)`.
fn looked_up<'a>(part: &Part<'a>) -> Option<&'a str> {
    let inner = match part.kind {
        PartKind::Substitution => part.raw.strip_prefix("$(")?.strip_suffix(')')?,
        PartKind::Backticks => part.raw.trim_matches('`'),
        _ => return None,
    };
    let lookups = ["which ", "command -v ", "type -p ", "type -P "];
    lookups.iter().find_map(|lookup| inner.strip_prefix(lookup))?.split(' ').next()
}
