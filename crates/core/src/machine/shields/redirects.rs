//! niu expands wildcards and braces in a redirect's target although they are quoted.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{Edit, insert, is_piped};
use crate::bash::{Command, Part, PartKind, Quoting, RedirectKind, Script, Word};
use crate::text::is_among;

/// A group's input is left alone, and its output is when `set -f` is on.
pub(super) fn protect_targets(script: &Script, edits: &mut Vec<Edit>) {
    let assignments = script.commands.iter().flat_map(|command| command.assignments);
    let variables: FxHashSet<_> =
        assignments.filter(|word| quotes_wildcard(word)).filter_map(Word::assigned_name).collect();
    let file_names = LazyCell::new(|| file_name_variables(script));
    let functions = LazyCell::new(|| script.functions.iter().copied().collect::<FxHashSet<_>>());
    // Most such names have no wildcard, so the subshell must make no difference. It would hold up a pipeline.
    let may_write_to_wildcard = |command: &Command, target: &Word| {
        let is_file_name = |part: &Part| part.variable().is_some_and(|name| file_names.contains(name));
        target.parts.iter().any(|part| part.quoting == Quoting::Double && is_file_name(part))
            && !is_piped(command)
            && command.words[0].bare().is_some_and(|name| !functions.contains(name) && !keeps_state(name, command))
    };
    let is_at_risk = |target: &Word| {
        let holds_wildcard = |part: &Part| part.variable().is_some_and(|name| variables.contains(name));
        quotes_wildcard(target)
            || target.parts.iter().any(|part| part.quoting == Quoting::Double && holds_wildcard(part))
            || (target.raw.starts_with("<(") && target.raw.contains('{'))
    };
    let sets_noglob = script.commands.iter().any(|command| match command.words {
        [set, options @ ..] => set.raw == "set" && options.iter().any(|it| it.raw == "noglob" || is_option_f(it.raw)),
        _ => false,
    });
    for command in script.commands {
        let risks = |kind| command.redirects.iter().any(|it| it.kind == kind && is_at_risk(&it.target));
        let Some(words_end) = end_of_words(command) else { continue };
        let mut outputs = command.redirects.iter().filter(|it| it.kind == RedirectKind::Output);
        if !sets_noglob && outputs.any(|it| is_at_risk(&it.target) || may_write_to_wildcard(command, &it.target)) {
            let start = insert(command.span.start, " ( set -f; { set +f; ");
            edits.extend([start, insert(words_end, "; }"), insert(command.span.end, " )")]);
        } else if risks(RedirectKind::Input) {
            edits.extend([insert(command.span.start, "{ "), insert(words_end, "; }")]);
        }
    }
}

/// Those that take one name after another, which may be such as `[id].tsx`.
fn file_name_variables<'a>(script: &Script<'a>) -> FxHashSet<&'a str> {
    let reads = script.commands.iter().filter(|command| command.words.first().is_some_and(|word| word.raw == "read"));
    let read = reads.flat_map(|command| &command.words[1..]).map(|word| word.raw);
    read.chain(script.loop_variables.iter().copied()).collect()
}

/// Whether the shell would miss something that this command did in a subshell.
fn keeps_state(name: &str, command: &Command) -> bool {
    const BUILT_IN: &str = ". alias builtin cd command declare eval exit export getopts let local mapfile popd pushd read \
        readarray readonly return set shift shopt source trap typeset unset wait";
    let assigns = |part: &Part| part.kind == PartKind::Arithmetic || (!part.is_literal() && part.raw.contains('='));
    is_among(BUILT_IN, name)
        || command.words.get(1).is_some_and(|word| word.raw == "-v" && name == "printf")
        || command.expanded_words().flat_map(|word| word.parts).any(assigns)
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
