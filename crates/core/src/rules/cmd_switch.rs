use super::{Context, Sink, Triggers};
use crate::bash::{Invocation, Word};
use crate::vocabulary::cmd::{SWITCHES, Switches};
use crate::vocabulary::contains_ignoring_case;

rule! {
    /// Gives a `/switch` to a Unix tool or a Bash built-in.
    ///
    /// Niubash's own `find`, `sort`, `timeout` and `tree` come before those of Windows, and to them `/f` is the root of
    /// drive F: `rm /f old.txt` would aim at a whole drive. Write `/f/` to mean the drive. Windows' own programs, such
    /// as `taskkill /PID 1`, keep their switches.
    ///
    /// ```text
    /// timeout /t 5
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// sleep 5
    /// ```
    "cmd-switch", Cmd, Refuse, check
}

const TRIGGERS: Triggers = Triggers { names: || SWITCHES.iter().map(|tool| tool.command).collect(), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for call in
        cx.calls.iter().filter(|call| call.arguments().iter().any(|word| word.raw.as_bytes().first() == Some(&b'/')))
    {
        let mut tools = SWITCHES.iter().filter(|tool| tool.command == call.name);
        if let Some((tool, switch)) =
            tools.find_map(|tool| Some((tool, call.arguments().iter().find(|word| is_switch(tool, word))?)))
            && call.is_bare()
            && !names_a_drive(call)
            && !cx.defines_command(call)
        {
            sink.foreign(switch.span(), &[call.name, " ", switch.raw].concat(), tool.spelling.bash);
        }
    }
}

fn is_switch(tool: &Switches, word: &Word) -> bool {
    switch_names(word).is_some_and(|mut names| names.any(|name| contains_ignoring_case(tool.switches, name)))
}

/// The names in `/s`, `//s` or `/a:d`, and in the run `/s/q`.
fn switch_names<'a>(word: &Word<'a>) -> Option<impl Iterator<Item = &'a str>> {
    let text = word.bare()?.strip_prefix('/')?;
    let text = text.strip_prefix('/').unwrap_or(text);
    let is_run = matches!(text.as_bytes(), [b's' | b'S' | b'q' | b'Q' | b'b' | b'B', b'/', _]);
    (is_run || !text.contains('/')).then(|| text.split('/').map(|switch| switch.split(':').next().unwrap_or_default()))
}

fn names_a_drive(call: &Invocation) -> bool {
    let arguments = call.arguments();
    match call.name {
        "cd" => arguments.len() == 1,
        // CMD's `find` needs quoted text, and Unix's has tests that start with a dash.
        "find" => {
            arguments.iter().any(|word| word.raw.starts_with('-'))
                || !arguments.iter().any(|word| word.raw.starts_with(['"', '\'']) && !word.raw[1..].starts_with('/'))
        }
        // Past its duration, the arguments are another program's.
        "timeout" => {
            !arguments[0].raw.starts_with('/')
                && !arguments.get(1).is_some_and(|word| word.raw.eq_ignore_ascii_case("/nobreak"))
        }
        "cp" | "mv" => arguments.iter().filter(|word| !word.raw.starts_with('-')).count() < 3,
        "ls" | "tree" => arguments.iter().any(|word| word.raw.starts_with('-')),
        _ => false,
    }
}

examples! {
    switches on Windows {
        fires: ["CD /D C:/x", "dir /a:d", "dir src /s/b", "rmdir x /S /Q", "rmdir //s //q x", "tree /f", "sort /r a", "whoami /priv", "find /c /v \"\" a", "timeout 5 /nobreak", "cp /y a b"],
        clean: ["cd /d", "dir /c", "rm /f/x", "rm -r /f/", "find /c -name a", "find /i", "timeout 9 taskkill /t /f /im a.exe", "cp a /y", "/c/Windows/System32/timeout.exe /t 1"],
    }
}
