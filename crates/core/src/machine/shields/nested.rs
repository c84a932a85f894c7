//! Carries the edits into literal text that a command hands to `eval`, `trap` or a nested Niubash.

use super::programs::is_niubash;
use super::{Edit, Scope, any_within, in_order, shield};
use crate::bash::{Invocation, PartKind, Quoting, Script, Word};
use crate::text::quote;

/// Each level triples the apostrophes of those below it.
const MAX_LEVELS: usize = 3;

pub(super) fn edit_scripts<'a>(
    script: &Script<'a>,
    calls: &[Invocation<'_, 'a>],
    scope: &Scope,
    edits: &mut Vec<Edit>,
) -> Result<(), String> {
    let runs_here = |call: &&Invocation| matches!(call.name, "eval" | "trap") || is_niubash(call, scope.profile);
    if !calls.iter().any(|call| runs_here(&call)) || scope.outwards().count() > MAX_LEVELS {
        return Ok(());
    }
    let scripts = in_order(script.nested_scripts(calls).into_iter().map(|nested| nested.span).collect());
    let changed = |text: &str| {
        let (shielded, _) = shield(text.into(), scope.profile, true, Some(scope))?;
        Ok::<_, String>((shielded != text).then(|| shielded.into_owned()))
    };
    for call in calls.iter().filter(runs_here) {
        for word in call.arguments().iter().filter(|word| is_fixed(word) && any_within(&scripts, &word.span())) {
            edits.extend(changed(&word.text())?.map(|text| (word.span(), quote(&text))));
        }
        let heredocs = call.command.redirects.iter().filter_map(|redirect| script.heredoc_of(redirect));
        for heredoc in heredocs.filter(|heredoc| heredoc.quoted && any_within(&scripts, &heredoc.body)) {
            edits.extend(changed(&script.source[heredoc.body.clone()])?.map(|text| (heredoc.body.clone(), text)));
        }
    }
    Ok(())
}

/// Whether its text is known, and takes as many lines when it is quoted anew.
fn is_fixed(word: &Word) -> bool {
    word.parts.iter().all(|part| match part.kind {
        PartKind::Text => matches!(part.quoting, Quoting::Single | Quoting::Double),
        PartKind::Escape => part.quoting != Quoting::Ansi && part.raw != "\\\n",
        _ => false,
    })
}
