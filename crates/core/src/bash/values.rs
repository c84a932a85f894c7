//! Variables that were just set to a literal, and the program that a word means once they are filled in.

use super::{Part, PartKind, Quoting, Script, Word};
use crate::arena::{Arena, List};

/// Longer values and words are not followed, so that a value used many times costs little.
const MAX_VALUE_BYTES: usize = 512;
const MAX_PARTS: usize = 16;

pub(super) struct Values<'a> {
    arena: &'a Arena,
    /// In order of the name and offset of the assignment. `None` where the value is not known.
    assigned: List<'a, ((&'a str, usize), Option<&'a str>)>,
}

impl<'a> Values<'a> {
    pub fn of(script: &Script<'a>) -> Self {
        let arena = script.arena;
        let (none, mut assigned) = (Self { arena, assigned: arena.list(0) }, arena.list(0));
        for command in script.commands {
            let words = match command.words.first().map(|word| word.raw) {
                None => command.assignments,
                Some("export" | "local" | "declare" | "readonly") => command.words,
                Some(_) => continue,
            };
            for (word, name) in words.iter().filter_map(|word| Some((word, word.assigned_name()?))) {
                assigned.push(((name, word.start), none.assigned_value(word, name)));
            }
        }
        assigned.sort_unstable_by_key(|(place, _)| *place);
        Self { arena, assigned }
    }

    fn assigned_value(&self, word: &Word<'a>, name: &str) -> Option<&'a str> {
        let is_known = |part: &Part| part.is_literal() || part.kind == PartKind::Parameter || looked_up(part).is_some();
        if word.raw.len() > MAX_VALUE_BYTES
            || !word.raw[name.len()..].starts_with('=')
            || !word.parts.iter().all(is_known)
        {
            return None;
        }
        let value = self.program(word).get(name.len() + 1..)?;
        let first_element =
            value.strip_prefix('(').and_then(|array| array.split([' ', '\n', ')']).find(|it| !it.is_empty()));
        Some(first_element.unwrap_or(value))
    }

    /// The value of `$name`, `${name}` or `${name[@]}`, of which only the first element is kept.
    pub fn read(&self, part: &Part<'a>) -> Option<&'a str> {
        let name = part.plain_variable().or_else(|| part.variable().filter(|_| part.raw.ends_with("[@]}")))?;
        let before = &self.assigned[..self.assigned.partition_point(|(place, _)| *place < (name, part.start))];
        before.last().filter(|((assigned, _), _)| *assigned == name)?.1
    }

    /// The word unquoted, with a Windows path's backslashes kept and known variables filled in.
    pub fn program(&self, word: &Word<'a>) -> &'a str {
        if let [part @ Part { kind: PartKind::Text, .. }] = word.parts {
            return part.raw;
        }
        let is_windows_path = word.raw.starts_with(['.', '$', '%']) || crate::search::holds(word.raw, ":\\");
        let mut program = self.arena.text(word.raw.len());
        for part in word.parts {
            program += match (part.kind, self.read(part).filter(|_| word.parts.len() <= MAX_PARTS)) {
                (_, Some(value)) if part.quoting == Quoting::Bare => value.split(' ').next().unwrap_or_default(),
                (_, Some(value)) => value,
                (PartKind::Escape, _) if !is_windows_path || matches!(part.raw, "\\ " | "\\\n") => part.value(),
                _ => looked_up(part).unwrap_or(part.raw),
            };
        }
        program.into_bump_str()
    }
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
