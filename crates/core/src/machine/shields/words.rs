//! Shields for words into which niu leaks the bytes that it marks quoted characters with.

use super::{Edit, insert, is_piped};
use crate::bash::{Part, PartKind, Quoting, Script, Word};

fn is_substitution(part: &Part) -> bool {
    matches!(part.kind, PartKind::Substitution | PartKind::Backticks | PartKind::Arithmetic)
}

pub(super) fn has_substitution(word: &Word) -> bool {
    word.parts.iter().any(|part| is_substitution(part) || (part.kind == PartKind::Parameter && part.raw.contains("$(")))
}

/// An apostrophe that comes out of a substitution arrives intact.
pub(super) fn substitute_apostrophes(script: &Script, edits: &mut Vec<Edit>) {
    let words = script.commands.iter().filter(|command| is_piped(command)).flat_map(|command| command.words);
    for part in words.filter(|word| has_substitution(word)).flat_map(|word| word.parts) {
        let (before, after) = match part.quoting {
            _ if !part.is_literal() || !part.raw.contains('\'') => continue,
            Quoting::Bare => ("\"", "\""),
            Quoting::Ansi => ("'\"", "\"$'"),
            _ => ("", ""),
        };
        let apostrophe = format!("{before}$(printf '\\47'){after}");
        let text = match part.kind {
            PartKind::Escape => apostrophe,
            // A backslash that was harmless before the apostrophe would escape the dollar sign.
            _ => part.raw.replace("\\'", "\\\\'").replace('\'', &apostrophe),
        };
        edits.push((part.span(), text));
    }
}

pub(super) fn quote_escapes(script: &Script, edits: &mut Vec<Edit>) {
    for command in script.commands {
        // In a drive path a backslash is a separator.
        for word in command.expanded_words().filter(|word| !word.raw.contains(":\\")) {
            let substitutes = has_substitution(word);
            for part in word.parts.iter().filter(|part| part.kind == PartKind::Escape && part.quoting == Quoting::Bare)
            {
                let is_damaged = match part.raw {
                    "\\*" | "\\?" | "\\[" => is_piped(command),
                    "\\ " => substitutes,
                    _ => false,
                };
                if is_damaged {
                    edits.push((part.span(), format!("'{}'", &part.raw[1..])));
                }
            }
        }
    }
}

/// In a group, `echo` expands its words as it does outside a pipeline.
pub(super) fn group_piped_echoes(script: &Script, edits: &mut Vec<Edit>) {
    for command in script.commands.iter().filter(|command| command.piped_out && !command.piped_in) {
        let is_mixed = |word: &Word| {
            has_substitution(word) && word.parts.iter().filter(|part| part.kind != PartKind::Text).count() > 1
        };
        if command.words.first().is_some_and(|word| matches!(word.raw, "echo" | "printf"))
            && command.words.iter().any(is_mixed)
        {
            edits.extend([insert(command.span.start, "{ "), insert(command.span.end, "; }")]);
        }
    }
}

/// To niu, U+E400 makes the next character literal.
pub(super) fn escape_private_use(script: &Script, edits: &mut Vec<Edit>) {
    for body in script.heredocs.iter().filter(|heredoc| heredoc.quoted).map(|heredoc| heredoc.body.clone()) {
        let candidates = memchr::memchr_iter(0xEE, script.source[body.clone()].as_bytes()).map(|at| body.start + at);
        let lost = candidates.filter(|&at| script.source[at..].starts_with(['\u{e000}', '\u{e400}']));
        edits.extend(lost.map(|at| insert(at, "\u{e400}")));
    }
}

/// Those that are left are data, and niu takes one off each line.
pub(super) fn double_carriage_returns(script: &Script, edits: &mut Vec<Edit>) {
    edits.extend(script.source.match_indices("\r\n").map(|(at, _)| insert(at, "\r")));
}
