use super::context::{Place, Role};
use super::{Context, Sink, Triggers};
use crate::bash::{Part, PartKind, Quoting, Signs, Word};
use crate::search::{self, NAME};
use crate::vocabulary::programs;

rule! {
    /// Writes a path with backslashes that Bash removes.
    ///
    /// Unquoted, `src\main.rs` becomes `srcmain.rs`, and `mkdir src\utils` makes the wrong folder and exits 0. In double
    /// quotes a backslash is lost before `$`, `"` and another backslash. On Windows, Niubash keeps the backslashes of
    /// an unquoted word that starts with a drive, such as `C:\work`, so that passes there.
    ///
    /// ```text
    /// cat src\main.rs
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// cat src/main.rs
    /// ```
    "backslash-path", Slip, Refuse, check
}

const TRIGGERS: Triggers = Triggers { signs: Signs::of("\\"), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for place in cx.words().iter().filter(|place| place.word.parts.iter().any(|part| part.kind == PartKind::Escape)) {
        if place.word.parts.iter().any(is_bare_escape) {
            unquoted(cx, place, sink);
        } else if !place.is_content || starts_with_drive(place.word.raw.trim_start_matches('"')) {
            double_quoted(cx, place.word, sink);
        }
    }
}

fn is_bare_escape(part: &Part) -> bool {
    part.kind == PartKind::Escape && part.quoting == Quoting::Bare
}

fn starts_with_drive(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, b':', b'\\', ..] if letter.is_ascii_alphabetic())
}

/// Whether Niubash on Windows keeps this word's backslashes.
fn is_drive_path(text: &str) -> bool {
    let unquoted = text.split(['"', '\'']).next().unwrap_or_default();
    starts_with_drive(text) || unquoted.split(['=', ',', '[', '{', '(', ' ']).any(starts_with_drive)
}

fn unquoted(cx: &Context, place: &Place, sink: &mut Sink) {
    let word = place.word;
    if cx.on_windows() && is_drive_path(word.raw) {
        let escapes_space = |part: &Part| {
            part.raw == "\\ " && part.end() < word.end() && word.raw[part.end() - word.start..].contains('\\')
        };
        if word.parts.iter().find(|part| part.raw == "\\ ").is_some_and(escapes_space) {
            sink.add(word.span(), word.raw, &["splits at its space. Put the path in double quotes."]);
        }
        return;
    }
    if !is_path(place) {
        return;
    }
    // `C:\Program Files\x` arrives as two words, and slashes would not join them.
    if starts_with_drive(place.previous) && !word.raw.starts_with(['.', '$']) && !matches!(place.receiver, "cp" | "mv")
    {
        sink.add(word.span(), word.raw, &["loses its backslashes. Quote the whole path, or use `/`."]);
        return;
    }
    let keeps_backslashes = programs::WINDOWS_TOOLS.contains(&place.receiver)
        || place.receiver == "echo"
        || word.raw.starts_with("HK")
        || matches!(place.previous, "-u" | "-U" | "--user");
    let is_simple = word.parts.iter().all(|part| part.is_literal() && part.quoting == Quoting::Bare)
        && !word.raw.contains(['\'', ' ', '%', '~']);
    let is_share = word.raw.starts_with("\\\\");
    let respelled = if keeps_backslashes { ["'", word.raw, "'"].concat() } else { word.raw.replace('\\', "/") };
    let (start, ellipsis) = super::sink::shortened(&respelled);
    let has_other_fault = !keeps_backslashes && (word.raw.contains('%') || search::holds(word.raw, "$env:"));
    let advice: &[&str] = if has_other_fault {
        &["loses its backslashes. Write `/`."]
    } else {
        &["loses its backslashes. Bash: `", start, ellipsis, "`"]
    };
    let finding = sink.add(word.span(), word.raw, advice);
    let escapes = word.parts.iter().filter(|part| is_bare_escape(part));
    if (keeps_backslashes || is_share) && is_simple {
        finding.mend(word.span(), respelled);
    } else if !keeps_backslashes
        && !may_be_class(place)
        && !may_widen(cx, word)
        && escapes.clone().all(|part| is_separator(part) || matches!(part.raw, "\\." | "\\*"))
    {
        escapes.for_each(|part| finding.mend(part.start..part.start + 1, "/"));
        if word.raw.ends_with('\\') {
            finding.mend(word.end() - 1..word.end(), "/");
        }
    }
}

/// `test\d` is as likely a regular expression as a path.
fn may_be_class(place: &Place) -> bool {
    let is_class = |part: &Part| {
        let after = &place.word.raw[part.end() - place.word.start..];
        matches!(part.raw, "\\d" | "\\w" | "\\s" | "\\b")
            && !after.starts_with(|c: char| c.is_alphanumeric() || c == '.')
    };
    place.role == Role::Argument && !programs::takes_files(place.receiver) && place.word.parts.iter().any(is_class)
}

/// With an empty variable, `rm -r $dir/*` reaches much further than what was sent. `$env:NAME` has a guarded mend.
fn may_widen(cx: &Context, word: &Word) -> bool {
    let is_guarded =
        |part: &Part| part.variable().is_some_and(|name| name == "HOME" || name.eq_ignore_ascii_case("env"));
    cx.destroys_files() && word.parts.iter().any(|part| !part.is_literal() && !is_guarded(part))
}

/// A backslash before a letter or a digit escapes nothing.
fn is_separator(part: &Part) -> bool {
    part.raw[1..].starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

fn is_path(place: &Place) -> bool {
    let word = place.word;
    let takes_files = programs::takes_files(place.receiver) || place.role == Role::File;
    let has_path_prefix =
        [".\\", "..\\", "~\\"].iter().any(|prefix| word.raw.starts_with(prefix)) || starts_with_drive(word.raw);
    let is_share = word
        .raw
        .strip_prefix("\\\\")
        .and_then(|rest| rest.split_once('\\'))
        .is_some_and(|(host, rest)| host.len() > 1 && rest.starts_with(char::is_alphanumeric));
    let after_start = |part: &&Part| {
        is_bare_escape(part) && part.start > word.start && !word.raw[..part.start - word.start].ends_with('=')
    };
    let mut escapes = word.parts.iter().filter(after_start);
    let has_extension = word.raw.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.ends_with('\\')
            && (1..=6).contains(&extension.len())
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
    });
    let is_pattern = word.parts.iter().any(|part| {
        part.quoting == Quoting::Bare && part.is_literal() && part.raw.contains(['^', '[', '|', '<', '+', '{', '('])
    });
    let is_format = !takes_files && (word.raw.ends_with("\\n") || word.raw.ends_with("\\t"));
    if is_pattern || is_format {
        return false;
    }
    if place.is_content || place.receiver == "echo" {
        // Here `\n` or `\d` may be meant for the program, so it takes more to make a path.
        let looks_like_file = has_path_prefix || (has_extension && !word.raw.contains(['/', '%']));
        return looks_like_file && escapes.any(is_separator);
    }
    let follows_variable = |part: &Part| word.parts[0].kind == PartKind::Parameter && part.start == word.parts[0].end();
    let (has_slash, names_hidden_file) = (word.raw.contains('/'), takes_files && names_hidden_file(word));
    let is_file_separator = |part: &Part| {
        matches!(part.raw, "\\." | "\\*")
            && !has_slash
            && (part.raw == "\\*" || names_hidden_file || follows_variable(part))
    };
    is_share
        || escapes.any(|part| {
            is_separator(part) || (has_path_prefix && part.raw == "\\.") || (takes_files && is_file_separator(part))
        })
}

/// `notes\.txt` is a needless escape, while `repo\.git` is a hidden folder.
fn names_hidden_file(word: &Word) -> bool {
    ["\\.git", "\\.env", "\\.venv", "\\.vscode", "\\.config", "\\.next", "\\.cache", "\\.."]
        .iter()
        .any(|hidden| search::holds(word.raw, hidden))
}

fn double_quoted(cx: &Context, word: &Word, sink: &mut Sink) {
    let Some(path) = word.raw.strip_prefix('"') else { return };
    let is_path = starts_with_drive(path) || path.starts_with(".\\");
    for part in
        word.parts.iter().filter(|part| part.kind == PartKind::Escape && part.quoting == Quoting::Double).take(64)
    {
        let rest = &cx.source[part.end()..];
        let name = &rest[..NAME.run(rest.as_bytes())];
        let reads_variable = rest.starts_with(['{', '('])
            || cx.defines_variable(name)
            || crate::vocabulary::environment::is_well_known(name);
        let (advice, text) = match part.raw {
            "\\$" if is_path && reads_variable => ("escapes its `$`. Write `/` before a variable.", "/"),
            "\\\"" if is_path && (cx.is_broken() || rest.starts_with([' ', '\n', ';'])) => {
                ("escapes its closing quote. End the path with `/`.", "/")
            }
            "\\\\" if part.start == word.start + 1 && name.len() > 1 && is_single_backslash(&rest[name.len()..]) => {
                ("loses a leading backslash. Use single quotes, or `//server/share`.", "\\\\\\")
            }
            _ => continue,
        };
        let finding = sink.add(word.start..part.end(), &cx.source[word.start..part.end()], &[advice]);
        if !(part.raw == "\\$" && cx.destroys_files()) {
            finding.mend(part.start..part.start + 1, text);
        }
        // After an escaped quote, the rest of the command was read with its quotes inside out.
        if part.raw == "\\\"" {
            return;
        }
    }
}

fn is_single_backslash(text: &str) -> bool {
    text.strip_prefix('\\').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
}

examples! {
    on_windows on Windows {
        fires: [
            "ls \\\\server\\share", "ls \"\\\\server\\share\"", "ls C:\\Program\\ Files\\x", "ls \"C:\\Users\\$USERNAME\"", "cd \"C:\\x\\\" && ls", "cd ..\\..",
            "grep x src\\a.rs", "echo a > out\\log", "reg query HKCU\\Environment", "cat 文档\\说明.md", "gcc -IC:\\inc a.c", "cat repo\\.gitignore", "d=src\\app",
        ],
        clean: [
            "ls C:\\Users\\me", "ls C:\\\\Users", "x --out=C:\\a\\b", "cd C:\\x\\ && ls", "ls \"C:\\$Recycle.Bin\"", "cat \"src\\a.rs\"", "\\ls", "tr -d \\r", "echo -e a\\nb",
            "find . -name \\*.c -o -name a\\*", "cat a\\ b", "cat notes\\.txt", "sed s/a\\.b/\\n/ f", "IFS=\\n", "ls \"C:\\\\a\\\\$USERNAME\"",
        ],
    }
    on_linux on Linux {
        fires: ["ls C:\\Users\\me"],
        clean: ["ls 'C:\\Users\\me'"],
    }
}
