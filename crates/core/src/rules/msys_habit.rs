use super::{Context, Sink, Triggers};
use crate::vocabulary::programs;

rule! {
    /// Doubles the slash of a Windows switch, as Git Bash requires.
    ///
    /// Niubash hands `//F` on unchanged, and the program rejects it.
    ///
    /// ```text
    /// taskkill //F //IM node.exe
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// taskkill /F /IM node.exe
    /// ```
    "msys-habit", Slip, Refuse, check
}

const TRIGGERS: Triggers = Triggers { names: || programs::WINDOWS_TOOLS.into(), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for place in cx.words().iter().filter(|place| {
        matches!(place.word.raw.as_bytes(), [b'/', b'/', ..]) && programs::WINDOWS_TOOLS.contains(&place.receiver)
    }) {
        let word = place.word;
        let name = word.raw[2..].split(':').next().unwrap_or_default();
        if (1..=16).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'?') {
            let advice = ["is for Git Bash. Here: `/", name, "`"];
            sink.add(word.span(), word.raw, &advice).mend(word.start..word.start + 1, "");
        }
    }
}

examples! {
    doubled_slashes on Windows {
        fires: ["ipconfig //all", "findstr //C:\"a b\" f", "echo 4 | xargs taskkill.exe //F //PID"],
        clean: ["bazel build //app", "robocopy //server/share out", "cscript //nologo a.vbs"],
    }
}
