use super::context::Role;
use super::ps_env::may_be_text;
use super::{Context, Sink, Triggers};
use crate::bash::{Part, Quoting, Signs};
use crate::vocabulary::contains_ignoring_case;
use crate::vocabulary::powershell::{INDEX, PROPERTIES, automatic_variable, is_automatic_variable};

rule! {
    /// Uses one of PowerShell's automatic variables, such as `$null`, `$LASTEXITCODE` or `$_.Name`.
    ///
    /// In Bash they are unset, so they vanish: `exit $LASTEXITCODE` reports success and `2>$null` stops the command.
    /// A variable that the command sets itself is left alone, and so is `$PWD.Path` inside a longer word, which has
    /// the shape of a file name.
    ///
    /// ```text
    /// git fetch 2>$null
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// git fetch 2>/dev/null
    /// ```
    "ps-variable", PowerShell, Refuse, check
}

const TRIGGERS: Triggers = Triggers { signs: Signs::of("$"), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for (place, part, name) in cx.unset_variables().filter(|(_, part, _)| part.plain_variable().is_some()) {
        let rest = &cx.source[part.end()..];
        if let Some(variable) = automatic_variable(name) {
            let is_file = place.role == Role::File && place.word.raw == part.raw;
            let bash = if variable.foreign == "null" && !is_file { "''" } else { variable.bash };
            let finding = sink.foreign(part.span(), part.raw, bash);
            let is_mendable = match variable.foreign {
                "null" => is_file && !cx.before(part.start).trim_end_matches('>').ends_with('*'),
                "LASTEXITCODE" => !may_be_text(place, part) && follows_its_program(cx, part),
                _ => false,
            };
            if is_mendable {
                finding.mend(part.span(), bash);
            }
        } else if name.eq_ignore_ascii_case("profile") && matches!(place.receiver, "notepad" | "code") {
            sink.foreign(part.span(), part.raw, "~/.niubashrc");
        } else if is_automatic_variable(name) || is_scope(name, rest) {
            sink.add(part.span(), part.raw, &["is PowerShell's own; it is empty in Bash. Leave it out."]);
        } else if let Some(member) = member(part, name, rest).filter(|_| place.role != Role::Program) {
            let span = part.start..part.end() + member.len();
            sink.add(
                span.clone(),
                &cx.source[span],
                &["is PowerShell. Bash has text, not objects: use `awk`, `cut` or `stat`."],
            );
        } else if is_index(rest) && name.contains(char::is_lowercase) && !cx.may_have_unseen_commands() {
            // As a statement, it is an expression.
            if place.role != Role::Program {
                sink.spelled(cx, part.start..part.end() + 3, &INDEX);
            }
        }
    }
}

/// `$?` is the status of the very last command, while `$LASTEXITCODE` skips `echo` and the like.
fn follows_its_program(cx: &Context, part: &Part) -> bool {
    let current = cx.calls.partition_point(|call| call.command.span.end <= part.start);
    let earlier = current.checked_sub(1).map(|index| &cx.calls[index]);
    earlier.is_some_and(|call| {
        !call.command.piped_in && !matches!(call.name, "echo" | "cd" | "cat" | "ls" | "sleep" | "pwd")
    })
}

fn is_scope(name: &str, rest: &str) -> bool {
    contains_ignoring_case(&["global", "using"], name)
        && rest.strip_prefix(':').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

fn is_index(rest: &str) -> bool {
    matches!(rest.as_bytes(), [b'[', b'0'..=b'9', b']', ..])
}

/// The `.Name` after a variable that holds an object in PowerShell.
fn member<'a>(part: &Part, name: &str, rest: &'a str) -> Option<&'a str> {
    let length = rest
        .strip_prefix('.')
        .filter(|_| part.quoting != Quoting::HereDoc)?
        .bytes()
        .take_while(u8::is_ascii_alphabetic)
        .count();
    let is_member = match name {
        "_" | "Host" | "host" | "this" | "PROFILE" => {
            matches!(rest.as_bytes(), [_, b'A'..=b'Z', b'a'..=b'z', ..] | [_, b'U', b'I', ..])
        }
        _ => name.contains(char::is_lowercase) && PROPERTIES.contains(&&rest[1..=length]),
    };
    is_member.then(|| &rest[..=length])
}

examples! {
    automatic_variables on Windows {
        fires: ["ls > $NULL", "echo \"${LastExitCode}\"", "echo $PSVersionTable.PSVersion", "ls | xargs echo $_.FullName", "echo $args[0]", "echo $lines.Count", "echo $global:n"],
        clean: ["echo \"$PWD.Path\"", "touch a && cp $_ $_.bak", "true=1; echo $true", "echo ${null:-x} $PID $PROFILE", "args=(a); echo $args[0]"],
    }
}
