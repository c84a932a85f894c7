use super::handoff::asks_for_information;
use super::{Context, Sink, Triggers};

rule! {
    /// Starts a `bash` or `sh` that is not Niubash.
    ///
    /// On Windows, `bash` may be WSL's or Git's, with other paths, tools and variables. A name or a path passes when
    /// the file really is Niubash, by its identity or by the layout of Niubash's install folder.
    ///
    /// ```text
    /// "C:/Program Files/Git/bin/bash.exe" build.sh
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// niu build.sh
    /// ```
    "foreign-bash", Handoff, Refuse, check
}

const NAMES: [&str; 2] = ["bash", "sh"];
const TRIGGERS: Triggers = Triggers { names: || NAMES.into(), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for call in cx.calls.iter().filter(|call| NAMES.contains(&call.name)) {
        let is_function = !call.wrapped && cx.defines_command(call);
        if !is_function && !cx.profile.is_own_shell(call.program) && !asks_for_information(call.arguments()) {
            let program = &call.words[0];
            let advice = "is not Niubash on this machine. Write `niu` in its place: `niu FILE`, `niu -c 'COMMAND'`.";
            sink.add(program.span(), program.raw, &[advice]).mend(program.span(), "niu");
        }
    }
}

examples! {
    by_path on Windows {
        fires: ["'/c/Program Files/Git/usr/bin/sh' a.sh", "C:\\Windows\\System32\\bash.exe", "env /c/niubash/bash -c ls"],
        clean: ["bash a.sh", "BASH.EXE -c ls", "/bin/sh a.sh", "/c/msys64/usr/bin/bash --version"],
    }
}
