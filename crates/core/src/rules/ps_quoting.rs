use super::{Context, Sink, Triggers};
use crate::bash::{Part, PartKind, Quoting, Signs};

rule! {
    /// Uses a PowerShell here-string, backtick escape or backtick continuation.
    ///
    /// Bash reads `@'…'@` as text with two stray `@`, which end up in the commit message or the file. A backtick
    /// starts a command substitution.
    ///
    /// ```text
    /// git commit -m @'
    /// Add parser
    /// '@
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// git commit -m 'Add parser'
    /// ```
    "ps-quoting", PowerShell, Refuse, check
}

const TRIGGERS: Triggers = Triggers { signs: Signs::of("@`"), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    if cx.script.signs.meet(const { Signs::of("@") }) {
        here_strings(cx, sink);
    }
    for (_, part) in cx.parts(PartKind::Backticks).filter(|(_, part)| part.quoting != Quoting::HereDoc) {
        let rest = &cx.source[part.start + 1..];
        if is_continuation(cx, part) {
            let advice = "at the end of a line is PowerShell. Bash: `\\`";
            let finding = sink.add(part.start..part.start + 1, "`", &[advice]);
            finding.mend(part.start..part.start + 1, "\\");
            // Bash paired it with the next one; a backtick between those two would have closed it.
            if part.raw.len() > 1 {
                finding.mend(part.end() - 1..part.end(), "\\");
            }
        } else if is_escape(part, rest) {
            let span = part.start..part.start + 2;
            sink.add(
                span.clone(),
                &cx.source[span],
                &["is a PowerShell escape. Bash: `$'a\\nb'`, or `\\\"` and `\\$`."],
            );
        }
    }
}

fn here_strings(cx: &Context, sink: &mut Sink) {
    // Where the next closer of each kind is, so that the text is searched once.
    let mut closers = [("\n'@", Some(0)), ("\n\"@", Some(0))];
    let mut openers: Vec<_> = cx
        .parts(PartKind::Text)
        .filter(|(_, part)| part.quoting == Quoting::Bare && part.raw.ends_with('@'))
        .map(|(_, part)| part.end())
        .collect();
    crate::order::by(&mut openers, |at| (*at, 0));
    for quote in openers {
        let Some((closer, next)) = closers.iter_mut().find(|(closer, _)| cx.source[quote..].starts_with(&closer[1..2]))
        else {
            continue;
        };
        if !cx.after(quote + 1).starts_with('\n') {
            continue;
        }
        if next.is_some_and(|at| at <= quote) {
            *next = cx.source[quote..].find(*closer).map(|offset| quote + offset);
        }
        if let Some(end) = *next {
            let advice = "is a PowerShell here-string. Bash: `'...'` over several lines, or a here-doc `<<'EOF'`.";
            sink.add(quote - 1..end + closer.len(), &cx.source[quote - 1..=quote], &[advice]).encloses = true;
        }
    }
}

fn is_continuation(cx: &Context, part: &Part) -> bool {
    let ends_line = |at: usize| cx.after(at + 1).starts_with('\n') && !cx.before(at).ends_with('\n');
    part.quoting == Quoting::Bare
        && cx.source[..part.start].ends_with([' ', '\t'])
        && ends_line(part.start)
        && ends_line(part.end() - 1)
}

/// `rest` follows the backtick. In a pair, `` `n `` must not be the start of a program's name such as `node`.
fn is_escape(part: &Part, rest: &str) -> bool {
    let is_alone = part.raw.len() == 1;
    match rest.as_bytes() {
        [b'n' | b'r' | b't', next, ..] => {
            is_alone || (part.quoting == Quoting::Double && !next.is_ascii_lowercase() && *next != b'_')
        }
        [b'"', ..] => part.quoting == Quoting::Double && (is_alone || part.raw.matches('"').count() == 1),
        [b'$', ..] => is_alone,
        _ => false,
    }
}

examples! {
    here_strings_and_backticks on Windows {
        fires: [
            "@'\nprint('it's')\n'@ | python -", "x=@\" \na\n\"@", "a `\n -b `\n -c", "echo \"a`nb\"", "echo \"a`r`nb\"", "echo \"One`nTwo`n\"",
            "echo \"say `\"hi`\"\"", "echo \"`$5\"",
        ],
        clean: ["echo \"`node -v` `tty`\"", "echo `\nls\n`", "curl -d @'a b.json' x", "echo \"`\"$a\" b`\"", "echo `$cmd`", "echo me@'\nx'"],
    }
}
