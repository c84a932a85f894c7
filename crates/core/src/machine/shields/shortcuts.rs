//! Spares the commonest file commands a process. Tests built into niu show that its imitation does just what the real
//! program would, and wherever they do not, the real program runs and has the last word.
//! `mkdir` without `-p` has none: it may be meant as a lock, which a test and an action cannot be.

use super::{Edit, insert, is_piped};
use crate::bash::{Invocation, Redirect, RedirectKind, Script, Word};

/// With more, the tests take niu longer than a process does.
const MAX_OPERANDS: usize = 4;

/// Whether the script may read the last word of a command, which the tests would change.
pub(super) fn would_notice(script: &Script) -> bool {
    script.source.contains("$_") || script.source.contains("${_")
}

/// The edits for a call in a plain command. `program` is the word that starts the real one.
pub(super) fn edits(call: &Invocation, program: &str) -> Option<[Edit; 2]> {
    let (command, span) = (call.command, call.span());
    let is_silencer = |it: &Redirect| {
        it.kind == RedirectKind::Output && it.span.start > span.end && matches!(it.target.raw, "/dev/null" | "1")
    };
    if call.wrapped
        || is_piped(command)
        || command.depth > 0
        || !command.assignments.is_empty()
        || !command.redirects.iter().all(is_silencer)
    {
        return None;
    }
    let options = call.arguments().iter().map_while(Word::bare).take_while(|word| word.starts_with('-'));
    let options: Vec<&str> = options.collect();
    let operands = &call.arguments()[options.len()..];
    let paths: Vec<String> = operands.iter().take(MAX_OPERANDS + 1).map(simple_path).collect::<Option<_>>()?;
    let each = |test: &dyn Fn(&str) -> String, joint| paths.iter().map(|it| test(it)).collect::<Vec<_>>().join(joint);
    let words = options.iter().copied().chain(paths.iter().map(String::as_str));
    let real = words.fold(program.to_owned(), |text, word| text + " " + word);
    let has_slash = paths.iter().any(|path| path.ends_with('/'));
    // niu's `rm -f` keeps quiet about what it could not remove. What is in a closed folder only seems to be gone.
    let are_gone = || {
        let is_gone = |path: &str| match parent(path) {
            Some(parent) => format!("! -e {path} && ! -L {path} && -x {parent}"),
            None => format!("! -e {path} && ! -L {path}"),
        };
        format!(" && [[ {} ]] || {real}; }}", each(&is_gone, " && "))
    };

    let (before, after) = match (call.program, &options[..], &paths[..]) {
        _ if paths.is_empty() || paths.len() > MAX_OPERANDS => return None,
        ("rm", ["-rf" | "-fr" | "-Rf"], [path]) if has_slash => {
            (format!("{{ [[ -d {path} && ! -L {} ]] && ", path.trim_end_matches('/')), are_gone())
        }
        _ if has_slash => return None,
        ("rm", ["-rf" | "-fr" | "-Rf"], _) => ("{ ".to_owned(), are_gone()),
        ("rm", ["-f"], _) => (format!("{{ [[ {} ]] && ", each(&|path| format!("! -d {path}"), " && ")), are_gone()),
        ("rm", [], [path]) => (format!("{{ [[ -f {path} && -w {path} ]] && "), format!(" 2>/dev/null || {real}; }}")),
        ("rmdir", [], [path]) => {
            (format!("{{ [[ -d {path} && ! -L {path} ]] && "), format!(" && [[ ! -d {path} ]] || {real}; }}"))
        }
        // The imitation would stamp a time ahead of the clock that other files get theirs from.
        ("touch", [], _) => {
            let are_new = each(&|path| format!("! -e {path} && -w {}/.", parent(path).unwrap_or(".")), " && ");
            let create = format!("{{ [[ {are_new} ]] && {} || ", each(&|path| format!("true >>{path}"), " && "));
            return Some([(call.words[0].span(), create + program), insert(span.end, "; }")]);
        }
        _ => return None,
    };
    Some([insert(span.start, &before), insert(span.end, &after)])
}

/// A path below the current folder that needs no quotes, and that niu, Windows and the real program read alike.
fn simple_path(word: &Word) -> Option<String> {
    let path = word.literal()?;
    let is_name = |name: &str| {
        !name.is_empty() && !name.ends_with('.') && name.chars().all(|it| it.is_alphanumeric() || "._-".contains(it))
    };
    let names = path.strip_prefix("./").unwrap_or(&path);
    let names = names.strip_suffix('/').unwrap_or(names);
    (path.len() <= 100 && !path.starts_with('-') && names.split('/').all(is_name)).then(|| path.to_string())
}

fn parent(path: &str) -> Option<&str> {
    Some(path.trim_end_matches('/').rsplit_once('/')?.0)
}
