use super::context::{Place, Role};
use super::{Context, Sink, Triggers, variable_mend};
use crate::bash::{Part, Quoting, Signs, Span};
use crate::check::Dialect;
use crate::search::NAME;
use crate::vocabulary::environment;

rule! {
    /// Reads or sets an environment variable as `$env:NAME`.
    ///
    /// Bash expands the unset variable `env` and keeps the rest, so `echo $env:PATH` prints `:PATH` and exits 0. The
    /// same happens inside double quotes and unquoted here-docs. A command that sets a variable named `env` is left
    /// alone. Where the text itself is meant, as in a commit message, put it in single quotes.
    ///
    /// ```text
    /// echo $env:PATH
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// echo "$PATH"
    /// ```
    "ps-env", PowerShell, Refuse, check
}

const TRIGGERS: Triggers = Triggers { signs: Signs::of(":"), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for (place, part, _) in cx.unset_variables().filter(|(_, _, name)| name.eq_ignore_ascii_case("env")) {
        let Some((name, span)) = environment_variable(cx, part) else { continue };
        let fragment = &cx.source[span.clone()];
        let is_assigned = place.role == Role::Program && cx.after(span.end).trim_start_matches('+').starts_with('=');
        if is_assigned {
            let name = environment::bash_name(name, cx.profile.platform);
            sink.foreign(span, fragment, &["export ", name, "=VALUE"].concat());
        } else if may_be_text(place, part) {
            let advice =
                ["is PowerShell. Bash: `", &variable_mend::shown(cx, name), "`. To keep it as text, write `\\$`."];
            let finding = sink.add(span, fragment, &advice);
            // Translating prose would put the variable's value, perhaps a secret, into a message or a file.
            if place.writes_script || matches!(place.receiver, "git" | "gh" | "glab") {
                finding.dialect = Dialect::Slip;
            }
        } else {
            let finding = sink.foreign(span.clone(), fragment, &variable_mend::shown(cx, name));
            let is_plain_read = !cx.source[span.end..].starts_with(['.', '[', '(']) || part.quoting != Quoting::Bare;
            if let Some(text) = variable_mend::replacement(cx, name, &span, part.quoting).filter(|_| is_plain_read) {
                finding.mend(span, text);
            }
        }
    }
    for place in cx
        .words()
        .iter()
        .filter(|place| matches!(place.word.raw.as_bytes(), [b'e' | b'E', b'n' | b'N', b'v' | b'V', b':', ..]))
    {
        if matches!(place.receiver, "ls" | "dir" | "cat" | "rm" | "cd") {
            sink.foreign(place.word.span(), place.word.raw, "printenv");
        }
    }
}

/// Whether the author may have wanted the characters rather than the value.
pub(super) fn may_be_text(place: &Place, part: &Part) -> bool {
    part.quoting == Quoting::HereDoc
        || (place.is_content
            && part.quoting == Quoting::Double
            && !(part.start == place.word.start + 1 && starts_path(place, part)))
}

fn starts_path(place: &Place, part: &Part) -> bool {
    let tail = place.word.raw[part.start - place.word.start..]
        .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "$:_".contains(c));
    tail.starts_with(['/', '\\']) && !tail.contains(' ')
}

/// The name and the whole span of `$env:NAME` or `${env:NAME}`.
fn environment_variable<'a>(cx: &Context<'_, 'a>, part: &Part<'a>) -> Option<(&'a str, Span)> {
    let starts_name = |name: &&str| name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if let Some(braced) = part.raw.strip_prefix("${") {
        let name = braced["env".len()..].strip_prefix(':')?.strip_suffix('}').filter(starts_name)?;
        // `${env:start}` with the script's own `start` takes a substring.
        return (!cx.defines_variable(name) && !name.contains([':', '\''])).then_some((name, part.span()));
    }
    let rest = cx.source[part.end()..].strip_prefix(':').filter(starts_name)?;
    let name = &rest[..NAME.run(rest.as_bytes())];
    Some((name, part.start..part.end() + 1 + name.len()))
}

examples! {
    reads_and_writes on Windows {
        fires: ["echo $env:latest", "cd \"${env:ProgramFiles(x86)}\"", "$Env:A += ';x'", "[[ -n $env:CI ]]", "ls env:", "echo \"${x:-$env:A}\""],
        clean: ["echo '$env:PATH'", "echo $env: $env:1", "for env in a b; do echo $env:x; done", "env=a bash -c 'echo $env:x'", "eval env=a; echo $env:x", ": ${env:=dev}; echo $env:x"],
    }
}
