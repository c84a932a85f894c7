use super::{Context, Sink, Triggers};
use crate::bash::{Invocation, Signs, Word};
use crate::vocabulary::cmd::{self, EMPTY_LINE, OPEN, SET, SET_ARITHMETIC, SET_PROMPT, START, TYPE};
use crate::vocabulary::contains_ignoring_case;

rule! {
    /// Calls a CMD built-in, or uses `set`, `type` or `start` the way CMD does.
    ///
    /// `del` and `copy` do not exist. Bash's own `set X=1` sets `$1` and exits 0, and its `type` describes commands.
    /// An installed program or the command's own function of the same name is left alone, and so is a plain `start
    /// FILE`, which some machines have.
    ///
    /// ```text
    /// set NODE_ENV=production && node app.js
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// export NODE_ENV=production && node app.js
    /// ```
    "cmd-builtin", Cmd, Refuse, check
}

const TRIGGERS: Triggers = Triggers {
    program_signs: Signs::of("-.:/\\="),
    names: || cmd::BUILTINS.iter().map(|builtin| builtin.foreign).chain(["set", "type", "start", "rename"]).collect(),
    ..Triggers::NONE
};

fn check(cx: &Context, sink: &mut Sink) {
    for call in cx.direct_calls() {
        let program = &call.words[0];
        let arguments = call.arguments();

        // Some words run on without a space: `cd..`, `echo.text`, `del/q`.
        let stem_length = program.raw.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (stem, attached) = program.raw.split_at(stem_length);
        if !attached.is_empty() {
            run_on(stem, attached, program, sink);
            continue;
        }
        let is_shared = matches!(call.name, "set" | "type" | "start");
        let first = arguments.first().filter(|_| is_shared).map(Word::text).unwrap_or_default();
        let spelling = match call.name {
            "set" if first.eq_ignore_ascii_case("/a") => SET_ARITHMETIC,
            "set" if first.starts_with("/p") || first.starts_with("/P") => SET_PROMPT,
            "set" if !first.starts_with(['-', '+', '$']) && first.contains('=') => SET,
            "type" if arguments.iter().any(is_file) && !first.starts_with('-') => TYPE,
            "start" if first.is_empty() && !arguments.is_empty() && sink.is_missing(cx, call) => OPEN,
            "start"
                if (arguments.iter().take(2).any(is_start_switch) || has_title(arguments))
                    && sink.is_missing(cx, call) =>
            {
                START
            }
            "rename" if is_cmd_rename(cx, arguments) && sink.is_missing(cx, call) => {
                *cmd::builtin("ren").unwrap_or(&TYPE)
            }
            name => match cmd::builtin(name) {
                Some(builtin) if !may_be_own(cx, call) && sink.is_missing(cx, call) => *builtin,
                _ => continue,
            },
        };
        if !cx.defines_command(call) {
            sink.spelled(cx, call.span(), &spelling).encloses = call.name == "rem";
        }
    }
}

fn run_on(stem: &str, attached: &str, program: &Word, sink: &mut Sink) {
    let is = |name: &str| stem.eq_ignore_ascii_case(name);
    let is_file_name = contains_ignoring_case(&[".exe", ".sh", ".bat", ".cmd", ".py"], attached);
    if is("cd") && (attached.starts_with("..") || attached.starts_with('\\')) {
        sink.foreign(program.span(), program.raw, "cd ..");
    } else if is("echo") && (attached == "/" || attached.starts_with(['.', ':'])) && !is_file_name {
        sink.foreign(program.span(), program.raw, EMPTY_LINE.bash);
    } else if is("rem") && attached.starts_with(['.', '=', '-', ':']) && !attached[1..].starts_with(char::is_alphabetic)
    {
        sink.foreign(program.span(), program.raw, "# comment");
    } else if is("goto") && attached.starts_with(':') || attached.len() == 2 && attached.starts_with('/') {
        if let Some(builtin) = cmd::builtin(&stem.to_ascii_lowercase()) {
            sink.foreign(program.span(), program.raw, builtin.bash);
        } else if is("set") {
            sink.foreign(program.span(), program.raw, SET.bash);
        }
    }
}

/// Words such as `title` and `copy` are likely function names in a sourced library, and no built-in has `--options`.
fn may_be_own(cx: &Context, call: &Invocation) -> bool {
    let is_windows_form =
        |word: &Word| word.raw.contains(['\\', '%']) || (word.raw.starts_with('/') && word.raw.len() == 2);
    let has_unix_option = call.name != "rem" && call.arguments().first().is_some_and(|word| word.raw.starts_with("--"));
    let takes_none = matches!(call.name, "pause" | "cls" | "ver" | "endlocal");
    let has_stray_operand = takes_none && call.arguments().iter().any(|word| !word.raw.starts_with('/'));
    has_unix_option
        || has_stray_operand
        || (cx.may_have_unseen_commands() && !call.arguments().iter().any(is_windows_form))
}

/// Whether an operand of `type` is a file to print rather than a command to describe.
fn is_file(word: &Word) -> bool {
    let text = word.text();
    let name = text.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_program = |extension| {
        contains_ignoring_case(&["exe", "com", "sh"], extension)
            || (name.len() == text.len() && contains_ignoring_case(&["cmd", "bat"], extension))
    };
    match name.rsplit_once('.') {
        Some((_, extension)) => {
            extension.starts_with(|c: char| c.is_ascii_alphabetic() || c == '*') && !is_program(extension)
        }
        None => {
            word.raw.trim_start_matches('\\').contains('\\')
                || contains_ignoring_case(&["nul", "Dockerfile", "Makefile", "README", "LICENSE"], name)
        }
    }
}

fn is_start_switch(word: &Word) -> bool {
    let switches = [
        "b",
        "d",
        "i",
        "w",
        "min",
        "max",
        "wait",
        "low",
        "high",
        "normal",
        "realtime",
        "abovenormal",
        "belownormal",
        "affinity",
    ];
    word.raw.starts_with('/') && contains_ignoring_case(&switches, word.raw.trim_start_matches('/'))
}

fn has_title(arguments: &[Word]) -> bool {
    matches!(arguments, [title, _, ..] if title.raw.starts_with('"') && !title.raw.contains(['.', '/', '\\', '$']))
}

/// Unix has two programs named `rename`: one takes an expression, the other three operands.
fn is_cmd_rename(cx: &Context, arguments: &[Word]) -> bool {
    let is_file_name =
        |word: &Word| word.raw.contains('.') && !word.raw.contains(['/', '$']) && !word.raw.starts_with(['-', '\'']);
    cx.on_windows() && arguments.len() == 2 && arguments.iter().all(is_file_name)
}

examples! {
    built_ins on Windows {
        fires: [
            "COPY a b", "set \"A=b c\"", "set /P n=Name:", "SET X=", "type a.txt", "type src\\notes", "type Dockerfile", "start /B npm run dev", "start \"\" http://localhost",
            "rename a.txt b.txt", "rem it's (fine)", "goto :eof", "goto:eof", "setlocal", "pause", "cd\\", "echo.done", "del/q a", "source x && del /q a",
        ],
        clean: [
            "set -e", "set a b", "type ls python3.11 node.exe npm.cmd", "type -a a.txt", "start notes.txt", "rename 's/a/b/' *.txt", "dir", "chcp 65001",
            "source lib.sh; title Setup", "echo.exe hi", "path/to/tool", "del/run", "type \"$tool\"",
        ],
    }
}
