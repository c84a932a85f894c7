//! Shields for the input that niu keeps in memory instead of a pipe.

use super::words::has_substitution;
use super::{Edit, insert};
use crate::bash::{Command, Redirect, RedirectKind, Script, Span, WhileLoop};
use crate::text::is_among;

/// niu runs these itself, and they leave a loop's input alone.
const BUILT_IN: &str = ": [ break cd continue declare echo exit export false let local printf read return set shift \
    test true unset";

/// Without an operand, they can only mean to read their input.
const READERS: [&str; 7] = ["cat", "head", "tail", "sort", "wc", "tac", "nl"];

const TEXT: &str = "niubash_only_text";

/// niu hands all the rest of a loop's input to the first program in its body, whether or not that reads it.
pub(super) fn keep_loop_input(script: &Script, edits: &mut Vec<Edit>) {
    let loops = script.while_loops();
    for (index, it) in loops.iter().enumerate() {
        let condition = commands_in(script, &(it.span.start..it.body.start));
        let starts_program = |command: &Command| !command.words.is_empty() && !is_among(BUILT_IN, program(command));
        if condition.iter().any(|command| reads_shared_input(script, command))
            && commands_in(script, &it.body).iter().any(starts_program)
            && !body_reads_input(script, it, &loops[index + 1..])
        {
            edits.extend([insert(it.body.start, " { "), insert(it.body.end, "} </dev/null; ")]);
        }
    }
}

/// Whether the body plainly means to take lines from the loop's own input.
fn body_reads_input(script: &Script, outer: &WhileLoop, later: &[WhileLoop]) -> bool {
    let inner_loops = later.iter().take_while(|inner| inner.span.start < outer.body.end);
    let is_fed = |inner: &&WhileLoop| inner.piped_in || redirects_of(script, inner).is_some_and(redirects_input);
    let mut fed_loops = inner_loops.filter(is_fed).peekable();
    commands_in(script, &outer.body).iter().filter(|command| reads_shared_input(script, command)).any(|command| {
        while fed_loops.next_if(|inner| inner.span.end <= command.span.start).is_some() {}
        fed_loops.peek().is_none_or(|inner| command.span.start < inner.span.start)
    })
}

fn reads_shared_input(script: &Script, command: &Command) -> bool {
    let mut arguments = command.words.iter().skip(1).map(|word| word.raw);
    let reads = match program(command) {
        "read" | "mapfile" | "readarray" => !arguments.any(|word| word.starts_with('-') && word.contains('u')),
        name => READERS.contains(&name) && arguments.all(|word| word.starts_with('-') || word.parse::<u32>().is_ok()),
    };
    reads && !redirects_input(command) && !script.follows_pipe(command.span.start)
}

fn redirects_input(command: &Command) -> bool {
    command.redirects.iter().any(|redirect| redirect.kind != RedirectKind::Output)
}

fn program<'a>(command: &Command<'a>) -> &'a str {
    command.words.first().map_or("", |word| word.raw)
}

fn commands_in<'s, 'a>(script: &'s Script<'a>, span: &Span) -> &'s [Command<'a>] {
    let index = |at: usize| script.commands.partition_point(|command| command.span.start < at);
    script.commands.get(index(span.start)..index(span.end)).unwrap_or_default()
}

/// The redirects after `done`.
fn redirects_of<'s, 'a>(script: &'s Script<'a>, it: &WhileLoop) -> Option<&'s Command<'a>> {
    let next = commands_in(script, &(it.span.end..usize::MAX)).first()?;
    let is_adjacent = script.source[it.span.end..next.span.start].bytes().all(|byte| byte == b' ' || byte == b'\t');
    (next.words.is_empty() && is_adjacent).then_some(next)
}

/// A here-string takes backslashes from a variable intact, but not from a substitution.
pub(super) fn expand_here_strings_first(script: &Script, edits: &mut Vec<Edit>) {
    let simple = script.commands.iter().filter(|command| !command.words.is_empty() && !command.piped_in);
    let loops = script.while_loops().into_iter().filter(|it| !it.piped_in);
    let statements = (simple.map(|command| (command.span.start, command)))
        .chain(loops.filter_map(|it| Some((it.span.start, redirects_of(script, &it)?))));
    for (start, command) in statements {
        let mut here_strings = command.redirects.iter().filter(|redirect| redirect.kind == RedirectKind::HereString);
        if let Some(word) = here_strings.next().map(|redirect| &redirect.target).filter(|word| has_substitution(word)) {
            let (before, after) = (&script.source[start..word.start], &script.source[word.end()..command.span.end]);
            // Moving the word must not change what line anything is on, nor part a here-doc from its body.
            if !word.raw.contains('\n') {
                let text = format!("{{ {TEXT}={} || :; {before}\"${TEXT}\"{after}; }}", word.raw);
                edits.push((start..command.span.end, text));
            }
        }
    }
}

/// A pipeline in which stderr or input is redirected waits for `yes` to end, and keeps all that it prints.
pub(super) fn bound_yes(script: &Script, edits: &mut Vec<Edit>) {
    let is_held = |stage: &Command| {
        let is_plain = |redirect: &Redirect| script.source[redirect.span.clone()].starts_with('>') && !stage.piped_out;
        !stage.redirects.iter().all(is_plain)
    };
    for (index, yes) in script.commands.iter().enumerate() {
        let answer = match yes.words {
            _ if program(yes) != "yes" || !yes.piped_out || yes.piped_in => continue,
            [_] => "y".into(),
            [_, word] => word.literal().unwrap_or("%".into()),
            _ => continue,
        };
        let later = script.commands[index + 1..].iter().take_while(|stage| stage.depth > yes.depth || stage.piped_in);
        let mut stages = [yes].into_iter().chain(later.filter(|stage| stage.depth == yes.depth));
        if answer.bytes().all(|byte| byte.is_ascii_alphanumeric()) && stages.any(is_held) {
            let words = yes.words[0].start..yes.words[yes.words.len() - 1].end();
            edits.push((words, format!("printf '{answer}\\n%.0s' {{1..10000}}")));
        }
    }
}
