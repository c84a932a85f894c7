//! niu expands wildcards and braces in a redirect's target although they are quoted.

use super::{Edit, insert};
use crate::bash::{Command, Part, PartKind, Quoting, RedirectKind, Script, Word};

/// A group's input is left alone, and its output is when `set -f` is on.
pub(super) fn protect_targets(script: &Script, edits: &mut Vec<Edit>) {
    let assignments = script.commands.iter().flat_map(|command| &command.assignments);
    let mut variables: Vec<_> =
        assignments.filter(|word| quotes_wildcard(word)).filter_map(Word::assigned_name).collect();
    variables.sort_unstable();
    let is_at_risk = |target: &Word| {
        let holds_wildcard = |part: &Part| part.variable().is_some_and(|name| variables.binary_search(&name).is_ok());
        quotes_wildcard(target)
            || target.parts.iter().any(|part| part.quoting == Quoting::Double && holds_wildcard(part))
            || (target.raw.starts_with("<(") && target.raw.contains('{'))
    };
    let sets_noglob = script.commands.iter().any(|command| match command.words.as_slice() {
        [set, options @ ..] => set.raw == "set" && options.iter().any(|it| it.raw == "noglob" || is_option_f(it.raw)),
        _ => false,
    });
    for command in &script.commands {
        let risks = |kind| command.redirects.iter().any(|it| it.kind == kind && is_at_risk(&it.target));
        let Some(words_end) = end_of_words(command) else { continue };
        if risks(RedirectKind::Output) && !sets_noglob {
            let start = insert(command.span.start, "( set -f; { set +f; ");
            edits.extend([start, insert(words_end, "; }"), insert(command.span.end, " )")]);
        } else if risks(RedirectKind::Input) {
            edits.extend([insert(command.span.start, "{ "), insert(words_end, "; }")]);
        }
    }
}

fn is_option_f(word: &str) -> bool {
    word.starts_with('-') && word.contains('f')
}

fn quotes_wildcard(word: &Word) -> bool {
    let is_quoted =
        |part: &&Part| part.is_literal() && (part.quoting != Quoting::Bare || part.kind == PartKind::Escape);
    word.parts.iter().filter(is_quoted).any(|part| part.raw.contains(['[', '*', '?']))
}

/// If only redirects follow, and they do not outlast the command.
fn end_of_words(command: &Command) -> Option<usize> {
    let end = command.words.last()?.end();
    let trail = command.redirects.iter().all(|redirect| redirect.span.start >= end);
    (trail && command.words[0].raw != "exec").then_some(end)
}
