use super::{Context, Sink, Triggers};
use crate::bash::{Signs, Span};
use crate::vocabulary::Spelling;
use crate::vocabulary::powershell::{FOR, FOREACH, FUNCTION, IF, SWITCH, THROW, TRY, WHILE};

rule! {
    /// Uses PowerShell's control flow or declarations: `if (…) { … }`, `foreach`, `try`, `param` and the like.
    ///
    /// Bash ends its blocks with `fi` and `done`. It runs the complete lines before a syntax error, so half of such a
    /// command may take effect.
    ///
    /// ```text
    /// if (Test-Path build) { echo yes }
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// if [ -e build ]; then echo yes; fi
    /// ```
    "ps-control", PowerShell, Refuse, check
}

/// Those that may open a construct in text that Bash can parse.
const KEYWORDS: [&str; 9] = ["do", "for", "foreach", "try", "catch", "finally", "throw", "function", "using"];
const TRIGGERS: Triggers =
    Triggers { program_signs: Signs::of("{"), names: || KEYWORDS.into(), broken_syntax: true, ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for word in cx.statement_heads() {
        if let Some((keyword, spelling)) = construct(cx, &word) {
            sink.foreign(keyword, &cx.source[word.start..], spelling.bash);
        }
    }
    // A block comment reads as a redirect without a file.
    let redirects = cx.script.commands.iter().flat_map(|command| command.redirects).filter(|_| cx.is_broken());
    for redirect in redirects.filter(|redirect| cx.source[redirect.span.start..].starts_with("<#")) {
        sink.foreign(redirect.span.start..redirect.span.start + 2, "<# ... #>", "# comment");
    }
}

const DECLARATION: Spelling = Spelling { foreign: "class, enum, using", bash: FUNCTION.bash };

/// The PowerShell construct that this word in command position opens. `try{` and `else{` are one word to Bash.
fn construct(cx: &Context, word: &Span) -> Option<(Span, Spelling)> {
    let text = &cx.source[word.clone()];
    let length = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if !matches!(text.as_bytes().get(length), None | Some(b'{')) {
        return None;
    }
    let mut lower = [0; "function".len()];
    let keyword = lower.get_mut(..length)?;
    keyword.copy_from_slice(&text.as_bytes()[..length]);
    keyword.make_ascii_lowercase();
    let rest = cx.source[word.start + length..].trim_ascii_start();
    let next = cx.source.len() - rest.len();
    let after_name = || rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_-:".contains(c)).trim_start();
    let spelling = match &*keyword {
        b"if" | b"elseif" if has_braced_body(cx, next) => IF,
        b"while" if has_braced_body(cx, next) => WHILE,
        b"do" if rest.starts_with('{') && cx.before(word.start).trim_end().is_empty() => WHILE,
        b"for" if rest.starts_with('(') && !rest.starts_with("((") => FOR,
        b"foreach" if rest.starts_with('(') => FOREACH,
        b"switch" if rest.starts_with(['(', '-']) && cx.is_broken() => SWITCH,
        b"try" | b"catch" | b"finally" if rest.starts_with(['{', '[']) => TRY,
        b"throw" if rest.starts_with(['"', '\'', '$', '[']) && !cx.may_have_unseen_commands() => THROW,
        b"function" if after_name().strip_prefix('(').is_some_and(|list| list.trim_start().starts_with(['$', '['])) => {
            FUNCTION
        }
        b"param" if rest.starts_with('(') && cx.is_broken() => FUNCTION,
        b"begin" | b"process" | b"end" | b"trap" if rest.starts_with('{') && cx.is_broken() => FUNCTION,
        b"class" | b"enum" | b"filter" if after_name().starts_with(['{', ':']) && cx.is_broken() => DECLARATION,
        b"using" if rest.starts_with("namespace ") || rest.starts_with("module ") => DECLARATION,
        _ => return None,
    };
    Some((word.start..word.start + length, spelling))
}

/// Whether `( … ) {` starts here.
fn has_braced_body(cx: &Context, at: usize) -> bool {
    let groups = cx.script.groups();
    groups
        .binary_search_by_key(&at, |group| group.start)
        .is_ok_and(|index| cx.source[groups[index].end..].trim_start().starts_with('{'))
}

examples! {
    control_flow on Windows {
        fires: [
            "If($a){ls}", "if (a) \n{\n ls\n}", "while (1) { ls }", "foreach($f in 1,2){ls}", "for (;;) { ls }", "try{ls}catch{}",
            "switch ($a) { 1 { ls } }", "do { ls } while (1)", "param([int]$n)", "function f($a) { ls }", "enum Color {\n Red\n}",
            "using namespace System.IO", "throw 'no'", "<# note #>\nls",
        ],
        clean: ["if (true); then { ls; }; fi", "for ((;;)); do break; done", "try() { :; }; try {a,b}", "if ls; then", "function f { ls; }", "for x in a; do { ls; }; done; fi"],
    }
}
