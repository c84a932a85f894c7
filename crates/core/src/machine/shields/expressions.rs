//! Shields for the expressions in `for ((…))` and `[[ … ]]`.

use super::{Edit, insert};
use crate::bash::{Script, Span};

/// True in a loop's first round. It cannot have an underscore.
const FIRST: &str = "niubashOnlyFirst";

/// The text after each use of a reserved word, up to the next reserved word, with where it starts.
fn clauses<'a>(script: &Script<'a>, keyword: &str, hint: &str) -> Vec<(usize, &'a str)> {
    let source = script.source;
    let words = if source.contains(hint) { script.reserved_words() } else { Vec::new() };
    let clause = |(index, word): (usize, &Span)| {
        let end = words.get(index + 1).map_or(source.len(), |next| next.end);
        Some((word.end, source.get(word.end..end)?))
    };
    words.iter().enumerate().filter(|(_, word)| &source[(*word).clone()] == keyword).filter_map(clause).collect()
}

/// The same expressions are read rightly as `((…))` commands.
pub(super) fn move_loop_expressions(script: &Script, edits: &mut Vec<Edit>) {
    for (start, clause) in clauses(script, "for", "((") {
        let Some(before_do) = clause.strip_suffix("do") else { continue };
        let header = before_do.trim_end_matches([' ', '\t', '\n', ';']);
        let inside = header.trim_start().strip_prefix("((").and_then(|rest| rest.strip_suffix("))")).unwrap_or("");
        let parts: Vec<_> = inside.split(';').map(|part| if part.trim().is_empty() { "1" } else { part }).collect();
        if let [first, test, step] = parts[..]
            && inside.contains('_')
            && !inside.contains('\n')
        {
            let rounds =
                format!(" if (({FIRST})); then (({first})) || :; else (({step})) || :; fi; (({test})) || break; ");
            edits.push((start..start + header.len(), format!(" (({FIRST} = 1; ; {FIRST} = 0))")));
            edits.push(insert(start + clause.len(), &rounds));
        }
    }
}

/// A quoted character stays literal in a regular expression.
pub(super) fn quote_regex_escapes(script: &Script, edits: &mut Vec<Edit>) {
    for (start, clause) in clauses(script, "[[", " =~ ") {
        let (bytes, mut at) = (clause.as_bytes(), 0);
        let (mut quote, mut in_regex, mut in_class, mut open_groups) = (None, false, false, 0);
        while let Some(&byte) = bytes.get(at) {
            match (quote, &bytes[at..]) {
                (Some(b'"'), [b'\\', ..]) => at += 1,
                (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
                (_, [b'\'' | b'"', ..]) => quote = Some(byte),
                (_, [b'\\', next, ..]) => {
                    if in_regex && !in_class && br".[](){}*+?^$|\".contains(next) {
                        edits.push((start + at..start + at + 2, format!("'{}'", char::from(*next))));
                    }
                    at += 1;
                }
                (_, [b' ', b'=', b'~', b' ', ..]) if !in_regex => (in_regex, at) = (true, at + 3),
                (_, [b' ' | b'\t' | b'\n', b']', b']', ..]) if open_groups == 0 => break,
                (_, [b' ' | b'\t' | b'\n', ..]) if open_groups == 0 => (in_regex, in_class) = (false, false),
                _ if !in_regex => {}
                (_, [b':', b']', ..]) => at += 1,
                (_, [b'[' | b']', ..]) => in_class = byte == b'[',
                (_, [b'(', ..]) if !in_class => open_groups += 1,
                (_, [b')', ..]) if !in_class && open_groups > 0 => open_groups -= 1,
                _ => {}
            }
            at += 1;
        }
    }
}
