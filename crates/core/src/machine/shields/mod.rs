//! Makes a command behave as in GNU Bash on a niu that has faults. Each shield changes only text that the fault
//! could touch, and never moves it to another line.

pub(super) mod drive_paths;
mod expressions;
mod input;
mod jobs;
mod nested;
mod programs;
mod redirects;
pub(super) mod script_files;
mod shortcuts;
pub(super) mod startup;
mod words;

use std::borrow::Cow;

pub(super) use programs::Reach;

use super::{Fault, Profile};
use crate::arena::Arena;
use crate::bash::{Command, Definitions, Script, Span, Syntax};

/// Text to put in the place of some bytes.
type Edit = (Span, String);

type Mend = fn(&Script, &mut Vec<Edit>);

const MENDS: [(Fault, Mend); 14] = [
    (Fault::PrivateUse, words::escape_private_use),
    (Fault::Escape, words::quote_escapes),
    (Fault::Apostrophe, words::substitute_apostrophes),
    (Fault::SubstitutedBackslash, words::group_piped_echoes),
    (Fault::SubstitutedBackslash, input::expand_here_strings_first),
    (Fault::ReadLoop, input::keep_loop_input),
    (Fault::HeldPipeline, input::bound_yes),
    (Fault::RedirectTarget, redirects::protect_targets),
    (Fault::CountingLoop, expressions::move_loop_expressions),
    (Fault::RegexEscape, expressions::quote_regex_escapes),
    (Fault::InlineScripts, programs::start_shell_for_scripts),
    (Fault::PipedCd, programs::isolate_piped_cd),
    (Fault::JobArguments, jobs::pass_arguments),
    (Fault::CarriageReturn, words::double_carriage_returns),
];

/// What is known of the shell that runs a text.
struct Scope<'a> {
    profile: &'a Profile,
    /// Whether it reads the startup file in any case.
    has_functions: bool,
    definitions: Definitions<'a>,
    /// For text given to `eval` or a nested shell, that of the command which gives it.
    outer: Option<&'a Scope<'a>>,
}

impl<'a> Scope<'a> {
    fn outwards(&self) -> impl Iterator<Item = &Definitions<'a>> {
        std::iter::successors(Some(self), |scope| scope.outer).map(|scope| &scope.definitions)
    }
}

/// The command to run in place of `command`, and which shells need the startup file. `has_functions` says
/// that this shell reads it in any case. The error is a refusal.
pub(super) fn apply<'a>(
    command: Cow<'a, str>,
    profile: &Profile,
    has_functions: bool,
) -> Result<(Cow<'a, str>, Reach), String> {
    shield(command, profile, has_functions, None)
}

fn shield<'a>(
    mut text: Cow<'a, str>,
    profile: &Profile,
    has_functions: bool,
    outer: Option<&Scope>,
) -> Result<(Cow<'a, str>, Reach), String> {
    let arena = Arena::for_text(&text);
    let script = Script::read(&arena, &text);
    let mut edits = Vec::new();
    let mut reach = if startup::is_needed(profile) { Reach::ThisShell } else { Reach::Nothing };
    if let Some(calls) = script.invocations() {
        let scope = Scope { profile, has_functions, definitions: Definitions::of(&script, calls), outer };
        reach = reach.min(programs::shield(&script, calls, &scope, &mut edits)?);
        if script.syntax == Syntax::Valid {
            nested::edit_scripts(&script, calls, &scope, &mut edits)?;
        }
    }
    let mut mends = MENDS.iter().filter(|(fault, _)| profile.faults.contains(fault)).map(|(_, mend)| mend);
    // Mends may nest, so each reads the text as the one before left it.
    let mut next_edits = |script: &Script, edits: &mut Vec<Edit>| {
        while edits.is_empty()
            && script.syntax == Syntax::Valid
            && let Some(mend) = mends.next()
        {
            mend(script, edits);
        }
    };
    next_edits(&script, &mut edits);

    while !edits.is_empty() {
        text = edited(&text, std::mem::take(&mut edits)).into();
        next_edits(&Script::read(&Arena::for_text(&text), &text), &mut edits);
    }
    Ok((text, reach))
}

/// An edit inside another is dropped.
fn edited(source: &str, mut edits: Vec<Edit>) -> String {
    crate::order::by(&mut edits, |(span, _)| (span.start, span.end));
    let (mut text, mut done) = (String::with_capacity(source.len()), 0);
    for (span, replacement) in edits {
        if let Some(before) = source.get(done..span.start) {
            text += before;
            text += &replacement;
            done = span.end;
        }
    }
    text + &source[done..]
}

fn insert(at: usize, text: &str) -> Edit {
    (at..at, text.to_owned())
}

/// By their starts, the outer before the inner.
fn in_order(mut spans: Vec<Span>) -> Vec<Span> {
    crate::order::by(&mut spans, |span| (span.start, usize::MAX - span.end));
    spans
}

/// Whether one of these ordered spans lies within `outer`.
fn any_within(spans: &[Span], outer: &Span) -> bool {
    spans.get(spans.partition_point(|span| span.start < outer.start)).is_some_and(|span| span.end <= outer.end)
}

fn is_piped(command: &Command) -> bool {
    command.piped_in || command.piped_out
}
