//! The work inside `cmd /c "…"`, `powershell -Command "…"` and `zsh -c '…'`.

use super::emit::Machine;
use super::{Sequel, Translation, cmd, emit, powershell};
use crate::arena::{Arena, text};
use crate::bash::{Invocation, PartKind, Quoting, Word};

pub fn unwrap<'a>(machine: Machine<'a>, call: &Invocation, sequel: Sequel) -> Option<Translation<'a>> {
    let arguments = call.arguments();
    match call.name {
        "pwsh" | "powershell" => {
            let words = powershell_command(arguments, call.name == "powershell")?;
            let texts = words.iter().map(|word| text(word, true)).collect::<Option<Vec<_>>>()?;
            let source = machine.arena.copy(&texts.join(" "));
            let inside =
                source.trim().strip_prefix('&').and_then(|block| block.trim().strip_prefix('{')?.strip_suffix('}'));
            powershell::translate(machine, inside.unwrap_or(source), sequel)
        }
        "zsh" | "ksh" | "dash" | "ash" | "mksh" => plain_command(machine.arena, arguments),
        name if name == "cmd" || call.program.to_ascii_lowercase().contains("comspec") => {
            let switch = |word: &Word| word.raw.trim_start_matches('/').to_ascii_lowercase();
            let start = arguments
                .iter()
                .position(|word| !word.raw.starts_with('/') || !matches!(&*switch(word), "d" | "s" | "q"))?;
            let (first, words) = arguments[start..].split_first()?;
            let texts = words.iter().map(|word| text(word, false)).collect::<Option<Vec<_>>>()?;
            // Windows puts quotes back around an argument with a space, and CMD drops them around a lone one.
            let requote = |text: &String| {
                if texts.len() > 1 && (text.is_empty() || text.contains(' ')) {
                    format!("\"{text}\"")
                } else {
                    text.clone()
                }
            };
            let source = texts.iter().map(requote).collect::<Vec<_>>().join(" ");
            let is_one_line = !source.contains('\n');
            // Whatever a batch file sets ends with this CMD.
            (first.raw.starts_with('/') && switch(first) == "c" && is_one_line)
                .then(|| cmd::translate(machine, machine.arena.copy(&source), Sequel::Nothing))?
        }
        _ => None,
    }
}

/// The words after `-Command`, if the options before it make no difference.
fn powershell_command<'w, 'a>(mut words: &'w [Word<'a>], is_default: bool) -> Option<&'w [Word<'a>]> {
    loop {
        let Some(option) = words.first()?.raw.strip_prefix('-').map(str::to_ascii_lowercase) else {
            return is_default.then_some(words);
        };
        words = match option.as_str() {
            "c" | "command" => return Some(&words[1..]),
            "noprofile" | "nop" | "nologo" | "nol" | "noninteractive" | "noni" => &words[1..],
            "executionpolicy" | "ep" | "ex" => words.get(2..)?,
            _ => return None,
        };
    }
}

/// A word's text as its writer meant it: with the backslashes of a path, and with PowerShell's own variables.
fn text(word: &Word, keeps_variables: bool) -> Option<String> {
    let mut text = String::new();
    for part in word.parts {
        let in_single_quotes = || text.matches('\'').count() % 2 == 1;
        text += match (part.kind, part.quoting) {
            (_, Quoting::Ansi) => return None,
            (PartKind::Text, _) => part.raw,
            (PartKind::Escape, _) if part.raw == "\\\n" => "",
            (PartKind::Escape, Quoting::Bare)
                if part.raw[1..].starts_with(|c: char| c.is_alphanumeric() || "._*".contains(c)) =>
            {
                part.raw
            }
            (PartKind::Escape, _) => &part.raw[1..],
            // The translator knows only variables that the PowerShell sets itself, so a Bash variable ends it.
            (PartKind::Parameter, Quoting::Double)
                if keeps_variables && part.raw != "$?" && word.parts.len() < 200 && !in_single_quotes() =>
            {
                part.raw
            }
            _ => return None,
        };
    }
    Some(text)
}

/// `-c` with plain words, which mean the same in every shell of the Bourne family.
fn plain_command<'a>(arena: &'a Arena, arguments: &[Word]) -> Option<Translation<'a>> {
    let [option, script] = arguments else { return None };
    let script = script.literal().filter(|_| option.raw == "-c")?;
    let (program, rest) = script.trim().split_once(' ').unwrap_or((script.trim(), ""));
    let is_plain = script.chars().all(|c| c.is_alphanumeric() || " _-./:,+".contains(c));
    let command = match program {
        "print" if !rest.trim_start().starts_with('-') => text!(arena, "echo {rest}"),
        _ if emit::is_program_name(program) && program != "print" && program != "cd" => arena.copy(script.trim()),
        _ => return None,
    };
    is_plain.then(|| Translation {
        statements: arena.slice(&[command]),
        changes_shell: false,
        has_status: true,
        is_own_work: false,
    })
}
