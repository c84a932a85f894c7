use super::context::Role;
use super::{Context, Sink, Triggers};

rule! {
    /// Uses `nul`, a drive letter or a Windows tool on a machine that is not Windows.
    ///
    /// On Windows these work and pass. Elsewhere `>nul` creates a file named `nul`, and the others fail.
    ///
    /// ```text
    /// git fetch 2>nul
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// git fetch 2>/dev/null
    /// ```
    "windows-only", Slip, Refuse, check
}

const TRIGGERS: Triggers = Triggers { always: true, ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    if cx.on_windows() {
        return;
    }
    for place in
        cx.words().iter().filter(|place| place.role == Role::File && place.word.raw.eq_ignore_ascii_case("nul"))
    {
        let word = place.word;
        sink.add(word.span(), word.raw, &["is an ordinary file name here. Bash: `/dev/null`"])
            .mend(word.span(), "/dev/null");
    }
    for call in cx.calls {
        let bash = match call.program {
            "taskkill" => "kill PID",
            "tasklist" => "ps aux",
            "findstr" => "grep PATTERN",
            "xcopy" | "robocopy" => "cp -r FROM TO",
            drive if matches!(drive.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic()) => "cd DIR",
            _ => continue,
        };
        if sink.is_missing(cx, call) {
            sink.add(call.words[0].span(), call.program, &["needs Windows. Here: `", bash, "`"]);
        }
    }
}

examples! {
    on_linux on Linux {
        fires: ["ls > nul", "ls 2>NUL", "D:", "taskkill /PID 4 /F"],
        clean: ["cat ./nul", "ls > 'nul'", "taskkill.exe /PID 4"],
    }
    on_windows on Windows {
        fires: [],
        clean: ["ls > nul", "D:", "taskkill /PID 4 /F"],
    }
}
