use super::{Context, Sink, Triggers};
use crate::bash::{Signs, Span};
use crate::search;
use crate::vocabulary::cmd::{CONTINUATION, EMPTY_LINE, FOR, IF, IF_EXIST};
use crate::vocabulary::{Spelling, contains_ignoring_case, strip_prefix_ignoring_case};

rule! {
    /// Uses batch-file syntax: `if exist`, `for %f`, `@echo off`, labels or `^`.
    ///
    /// Bash cannot parse most of it. A `^` at the end of a line is an argument, and the next line runs as a command
    /// of its own.
    ///
    /// ```text
    /// if exist out.txt echo found
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// if [ -e out.txt ]; then echo found; fi
    /// ```
    "cmd-syntax", Cmd, Refuse, check
}

const TRIGGERS: Triggers = Triggers {
    signs: Signs::of("^"),
    program_signs: Signs::of("@:"),
    names: || vec!["for", "else", "if", "exist"],
    broken_syntax: true,
    ..Triggers::NONE
};

fn check(cx: &Context, sink: &mut Sink) {
    for word in cx.statement_heads() {
        if let Some(spelling) = construct(cx, &word) {
            sink.foreign(word.clone(), &cx.source[word.start..], spelling.bash);
        }
    }
    if cx.script.signs.meet(TRIGGERS.signs) || cx.is_broken() {
        carets(cx, sink);
    }
}

fn construct(cx: &Context, word: &Span) -> Option<Spelling> {
    let text = &cx.source[word.clone()];
    let rest = cx.after(word.end);
    match text.as_bytes() {
        _ if text.eq_ignore_ascii_case("@echo") && strip_prefix_ignoring_case(rest, "off").is_some() => {
            Some(Spelling { foreign: "@echo off", bash: "set +x" })
        }
        [b'@', name @ ..]
            if name.first().is_none_or(|first| first.is_ascii_alphabetic() || b"%:".contains(first))
                && !text.contains('/') =>
        {
            Some(Spelling { foreign: "@", bash: "COMMAND" })
        }
        [b':', b':', ..] => Some(Spelling { foreign: "::", bash: "# comment" }),
        [b':', letter, _, ..] if letter.is_ascii_alphabetic() => {
            Some(Spelling { foreign: ":label", bash: "label() { ...; }" })
        }
        _ if text.eq_ignore_ascii_case("for") && rest.starts_with(['%', '/']) => Some(FOR),
        _ if text.eq_ignore_ascii_case("else") && rest.starts_with('(') && cx.before(word.start).ends_with(')') => {
            Some(IF)
        }
        _ if text.eq_ignore_ascii_case("if") => condition(rest),
        _ if text.eq_ignore_ascii_case("echo") && cx.is_broken() && cx.source[word.end..].starts_with('(') => {
            Some(EMPTY_LINE)
        }
        b"exist" if cx.before(word.start).ends_with("if") && !cx.is_broken() => Some(IF_EXIST),
        _ => None,
    }
}

/// Judges what follows an `if` that Bash could not close.
fn condition(rest: &str) -> Option<Spelling> {
    let rest = strip_prefix_ignoring_case(rest, "not ").unwrap_or(rest);
    let mut words = rest[..rest.floor_char_boundary(200)].split_ascii_whitespace();
    let (first, second) = (words.next()?, words.next().unwrap_or_default());
    if first.eq_ignore_ascii_case("exist") {
        return Some(IF_EXIST);
    }
    let compares = search::holds(first, "==")
        || second.starts_with("==")
        || contains_ignoring_case(&["equ", "neq", "lss", "leq", "gtr", "geq"], second);
    let is_bash = first.starts_with(['(', '$']) || matches!(first, "[" | "[[");
    (contains_ignoring_case(&["defined", "errorlevel", "/i"], first) || (compares && !is_bash)).then_some(IF)
}

fn carets(cx: &Context, sink: &mut Sink) {
    for place in cx.words().iter().filter(|place| place.word.raw.ends_with('^') && !place.is_content) {
        let (word, rest) = (place.word, &cx.source[place.word.end()..]);
        let caret = word.end() - 1..word.end();
        if word.raw == "^" && (rest.starts_with('\n') || (rest.is_empty() && cx.source.find('^') == Some(word.start))) {
            let finding =
                sink.add(caret.clone(), "^", &["at the end of a line is CMD. Bash: `", CONTINUATION.bash, "`"]);
            if !rest.trim_start().is_empty() {
                finding.mend(caret, CONTINUATION.bash);
            }
        } else if rest.starts_with(['&', '|', '<', '>', '('])
            && (word.raw == "^" || place.receiver == "echo")
            && !word.raw.ends_with("\\^")
        {
            let span = caret.start..caret.end + 1;
            sink.foreign(span.clone(), &cx.source[span], &["\\", &rest[..1]].concat()).mend(caret, "\\");
        }
    }
}

examples! {
    batch_syntax on Windows {
        fires: [
            "IF NOT EXIST a (md a)", "if errorlevel 1 exit", "if defined X echo y", "if \"a\"==\"b\" echo y", "if 1 NEQ 2 (", "if exist a; then ls; fi",
            "FOR /L %%i IN (1,1,3) DO echo", "@echo off", ":: note", ":build", "echo(", "docker run ^\n  -it x", "cmake -B build ^", "echo a ^& b",
        ],
        clean: [": > a", "git diff HEAD^|cat", "grep -c ^ f", "ls | grep ^", "if [ a == b ]; then", "echo off", "@scope/tool/run"],
    }
}
