use super::context::Role;
use super::{Context, Sink, Triggers, ps1_script};
use crate::bash::{Invocation, PartKind, Quoting, RedirectKind, Signs, Span, Word};
use crate::search;
use crate::vocabulary::powershell::{self, ALL_STREAMS, ARRAY, CALL, COMPARISON, INDEX, LIST, SUBEXPRESSION, TABLE};
use crate::vocabulary::{contains_ignoring_case, programs};

rule! {
    /// Uses a PowerShell expression: an assignment, an operator, a .NET call, an array or the call operator.
    ///
    /// Bash takes the first word of each statement for a program, so `$n = 3` runs a program named `=`.
    ///
    /// ```text
    /// $n = 3
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// n=3
    /// ```
    "ps-syntax", PowerShell, Refuse, check
}

const NO_OBJECTS: &str = "is PowerShell. Bash has no objects or .NET: use programs and their text output.";

const TRIGGERS: Triggers =
    Triggers { signs: Signs::of("@*,["), program_signs: Signs::of("$'\"0"), broken_syntax: true, ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    cx.direct_calls().for_each(|call| statement(cx, call, sink));
    for place in cx.words().iter().filter(|place| place.role != Role::Other) {
        let word = place.word;
        match word.raw.as_bytes() {
            [b'@', b'(', ..]
                if place.role == Role::Program || !(cx.has_extended_globs() || is_alternatives(word.raw)) =>
            {
                sink.spelled(cx, word.span(), &ARRAY)
            }
            [b'@', b'{', ..]
                if place.role == Role::Program || starts_entry(cx.source[word.start + 2..].trim_start()) =>
            {
                sink.spelled(cx, word.start..word.start + 2, &TABLE)
            }
            [b'*'] if cx.source[word.end()..].starts_with(">&1") => {
                sink.spelled(cx, word.start..word.end() + 3, &ALL_STREAMS)
            }
            [b'[', ..] if place.role == Role::Argument && search::holds(word.raw, "]::") && starts_with_type(word) => {
                sink.add(word.span(), word.raw, &[NO_OBJECTS])
            }
            [_, .., b','] if programs::takes_files(place.receiver) && word.end() < cx.source.len() => {
                sink.spelled(cx, word.span(), &LIST)
            }
            _ => continue,
        };
    }
    if cx.is_broken() {
        cx.script.groups().iter().for_each(|group| parenthesised(cx, group, sink));
    }
}

/// Judges a statement by the word that Bash would take for its program.
fn statement(cx: &Context, call: &Invocation, sink: &mut Sink) {
    let first = &call.words[0];
    if first.raw.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) && !cx.is_broken() {
        return;
    }
    if cx.is_broken() && follows_call_operator(cx, call) {
        let start = cx.before(first.start).len() - 1;
        let finding = sink.spelled(cx, start..first.end(), &CALL);
        // dsh's own skill spells its call this way, and no translation starts a PowerShell script.
        if ps1_script::is_sandbox_diagnosis(first.raw) {
            finding.mend(start..first.start, "");
        }
    } else if let Some(name) = assigned_variable(cx, call) {
        // `$env:NAME = …` and PowerShell's own settings have their own rules.
        if !name.eq_ignore_ascii_case("env") && !powershell::is_automatic_variable(name) {
            let target = first.raw.split('=').next().unwrap_or_default();
            sink.foreign(first.start..first.start + target.len(), &[target, " ="].concat(), "name=VALUE");
        }
    } else if starts_with_type(first) {
        sink.add(first.span(), first.raw, &[NO_OBJECTS]);
    } else if let Some(suffix) = variable_suffix(cx, first) {
        match suffix {
            b'[' => sink.spelled(cx, first.span(), &INDEX),
            b'.' => sink.add(first.span(), first.raw, &[NO_OBJECTS]),
            _ => sink.foreign(first.span(), first.raw, "((n++))"),
        };
    } else if let Some(bash) = expression(cx, call) {
        sink.foreign(call.span(), &cx.source[call.span()], bash);
    }
}

fn follows_call_operator(cx: &Context, call: &Invocation) -> bool {
    let Some(before) = cx.before(call.words[0].start).strip_suffix('&').filter(|rest| !rest.ends_with('&')) else {
        return false;
    };
    let before = before.trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with(['\n', ';', '|', '(', '{', '=', '&'])
}

fn assigned_variable<'a>(cx: &Context, call: &Invocation<'_, 'a>) -> Option<&'a str> {
    let first = &call.words[0];
    let variable = first.parts.first().filter(|part| part.quoting == Quoting::Bare)?;
    let name = variable.plain_variable()?;
    let target_tail = |c: char| c.is_alphanumeric() || "_.:[]$,'\"".contains(c);
    let tail = first.raw[variable.raw.len()..].trim_start_matches(target_tail);
    let rest = if tail.is_empty() { cx.after(first.end()) } else { tail };
    let is_assignment = rest.trim_start_matches(['+', '-', '*', '/', '?']).starts_with('=') && !rest.starts_with("--");
    (is_assignment || (first.raw.ends_with(',') && rest.starts_with('$'))).then_some(name)
}

/// `[Math]::Round`, `[int]$x` or `[CmdletBinding`, but not the glob `[a-z]*`.
fn starts_with_type(word: &Word) -> bool {
    let Some(rest) = word.raw.strip_prefix('[') else { return false };
    let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'.').count();
    let ends_name = matches!(rest.as_bytes()[length..], [] | [b']' | b'[' | b'(', ..]);
    length > 2 && rest.starts_with(|c: char| c.is_ascii_alphabetic()) && ends_name && !rest.contains(['*', '/'])
}

/// The first byte of the `.Member`, `[index]` or `++` after a leading variable.
fn variable_suffix(cx: &Context, word: &Word) -> Option<u8> {
    let variable = word.parts.first().filter(|part| part.quoting == Quoting::Bare && !part.raw.starts_with("${"))?;
    let name = variable.variable()?;
    let is_foreign = match word.raw.as_bytes()[variable.raw.len()..] {
        [b'+', b'+'] | [b'-', b'-'] | [b'[', ..] => true,
        [b'.', b'A'..=b'Z', b'a'..=b'z', ..] => !word.raw.contains('/'),
        [b'.', ..] => !cx.defines_variable(name) && is_lower_case(name) && !word.raw.contains('/'),
        _ => false,
    };
    is_foreign.then(|| word.raw.as_bytes()[variable.raw.len()])
}

/// Environment variables are capitals by custom, so one that is not, and is never set, comes from elsewhere.
fn is_lower_case(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_lowercase())
}

/// A value where a program belongs: alone, before an operator, or feeding a pipeline.
fn expression(cx: &Context, call: &Invocation) -> Option<&'static str> {
    let first = &call.words[0];
    let is_string = first.raw.starts_with(['"', '\'']) && first.raw.ends_with(['"', '\'']) && first.raw.len() > 1;
    let is_number = first.raw.starts_with(|c: char| c.is_ascii_digit())
        && first.raw.bytes().all(|byte| b"0123456789.,xABCDEF".contains(&byte));
    let variable = match first.parts {
        [part] if part.kind == PartKind::Parameter => part.variable(),
        _ => None,
    };
    let starts_list =
        first.raw.ends_with("',") || first.raw.ends_with("\",") || (is_number && first.raw.ends_with(','));
    if starts_list {
        return Some(LIST.bash);
    }
    if !is_string && !is_number && variable.is_none() {
        return None;
    }
    let is_text =
        is_string && !call.program.contains('/') && !search::holds(call.program, ":\\") && first.literal().is_some();
    let is_value =
        is_number || is_text || variable.is_some_and(|name| is_lower_case(name) && !cx.defines_variable(name));
    let Some(next) = call.arguments().first() else {
        let is_written = call.command.redirects.iter().any(|redirect| redirect.kind == RedirectKind::Output);
        let is_printed = (is_text && (call.program.contains(' ') || (is_written && !call.program.contains('.'))))
            || (is_number && first.raw.contains(['.', ',']));
        return is_printed.then_some("echo VALUE");
    };
    let operator = next.raw.strip_prefix('-').filter(|name| contains_ignoring_case(powershell::OPERATORS, name));
    let is_operation = match operator {
        Some("eq" | "gt" | "lt" | "like" | "notlike" | "notmatch") => true,
        Some("f") => search::holds(first.raw, "{0"),
        Some(name) => is_value && (name.len() > 2 || !is_string || call.program.contains(' ') || call.words.len() == 3),
        None => is_value && matches!(next.raw, "+" | "-" | "*" | "/" | "%" | ".."),
    };
    (is_operation && call.words.len() > 2).then_some(match operator {
        None => "echo $((1 + 2))",
        Some("f") => "printf FORMAT VALUES",
        Some("replace") => "sed 's/OLD/NEW/g'",
        Some("split" | "join") => "tr FROM TO",
        Some("match" | "notmatch") => "[[ $a =~ PATTERN ]]",
        Some(_) => COMPARISON.bash,
    })
}

fn is_alternatives(glob: &str) -> bool {
    glob.contains('|') && !glob.contains(' ')
}

/// `Name =`, as in a hash table. Git's `@{u}` and `@{2 days ago}` are not.
fn starts_entry(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_'\"-".contains(c));
    rest.len() < text.len() && rest.trim_start().starts_with('=')
}

/// Judges a `( … )` in text that Bash cannot parse by what touches it.
fn parenthesised(cx: &Context, group: &Span, sink: &mut Sink) {
    let (before, after) = (&cx.source[..group.start], &cx.source[group.end..]);
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let (owner, method) = before.split_at(before.trim_end_matches(is_letter).len());
    let member =
        after.strip_prefix('.').map_or("", |rest| &rest[..rest.len() - rest.trim_start_matches(is_letter).len()]);
    let is_member =
        |name: &str| matches!(name.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]) || matches!(name, "count" | "length");
    if owner.ends_with('.') && is_member(method) {
        let span = owner.len() - 1..group.start + 1;
        sink.add(span.clone(), &cx.source[span], &[NO_OBJECTS]);
    } else if is_member(member) {
        let span = group.end - 1..group.end + 1 + member.len();
        sink.add(span.clone(), &cx.source[span], &[NO_OBJECTS]);
    } else if is_operand(after) || is_argument(cx, group) {
        sink.spelled(cx, group.clone(), &SUBEXPRESSION);
    }
}

/// Whether an index or an operator follows.
fn is_operand(after: &str) -> bool {
    matches!(after.as_bytes(), [b'[', b'0'..=b'9' | b'-' | b'$', ..])
        || after.strip_prefix(" -").is_some_and(starts_with_operator)
}

fn starts_with_operator(text: &str) -> bool {
    let name = &text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()];
    name.len() > 1 && contains_ignoring_case(powershell::OPERATORS, name) && !matches!(name, "and" | "or")
}

/// Whether the group follows an option, as in `-Path ($dir + 'x')`.
fn is_argument(cx: &Context, group: &Span) -> bool {
    let before = cx.before(group.start).trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let holds_value =
        cx.source[group.start + 1..].starts_with(['$', '"', '\'']) && cx.source[..group.start].ends_with(' ');
    holds_value && (before.ends_with(" -") || cx.before(group.start).ends_with("echo"))
}

examples! {
    statements on Windows {
        fires: [
            "$a.b = 1", "$a[0]=1", "$n += 1", "$a, $b = 1, 2", "[int]$n = 3", "[Math]::Pi", "$lines[3..9]", "$i++", "$file.Length",
            "x=1; if ($x -eq 1); then :; fi", "'a,b' -split ','", "'{0}' -f $a", "1..3", "'some text' | clip", "1 + 2",
            "& 'C:/a b/x.exe' -v", "cd x; & $tool", "f @(1, 2)", "f @{ a = 1 }", "make *>&1", "rm a, b", "(cat f).Count", "(cat f)[0..5]", "(git ls-files) -join ','", "'a' > f",
            "echo $s.Trim()", "[Color].GetEnumNames()", "'a'.ToUpper()", "echo ('a' + 'b')", "echo [Guid]::Empty",
        ],
        clean: [
            "$cmd --flag=1", "$CC -f x", "p=perl; $p -ne 'print' f", "env $k=$v ls", "$dir/run.sh", "$NAME.exe", "[ -f a ]", "'my tool' -f x",
            "\"C:/a b/x.exe\" | head", "sleep 1 & ls", "git log @{u}..", "git show @{2.days.ago}", "ls app/(auth)/page.tsx", "7z x a", "echo a, b",
        ],
    }
}
