use super::{Context, Sink, Triggers, ps1_script};
use crate::bash::{Invocation, Signs, Word};
use crate::vocabulary::{contains_ignoring_case, programs};

rule! {
    /// Starts another shell: PowerShell, CMD, WSL, nu, zsh and the like.
    ///
    /// The other shell brings its own quoting, encoding and exit codes, and nothing checks what it runs. A hand-off is
    /// found wherever a command can run: in compound commands, functions (called or not) and substitutions, behind
    /// wrappers such as `env`, `xargs` and `find -exec`, in literal text given to `eval`, `trap` or `bash -c`, and
    /// through a variable just set to a literal.
    ///
    /// Asking for a shell's version or help, managing WSL, running a shell on another machine or in a container, and
    /// `.bat` and `.cmd` programs are not hand-offs. What a script file or another language starts is not examined.
    ///
    /// ```text
    /// cmd /c "npm test"
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// npm test
    /// ```
    "handoff", Handoff, Refuse, check
}

const TRIGGERS: Triggers =
    Triggers { program_signs: Signs::of("$%"), names: || programs::FOREIGN_SHELLS.into(), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for call in cx.calls {
        let is_shell = programs::FOREIGN_SHELLS.contains(&call.name) || is_comspec(cx, call);
        if !is_shell || (!call.wrapped && cx.defines_command(call)) || gets_no_work(call) || is_local_build(call) {
            continue;
        }
        if call.arguments().iter().any(|word| ps1_script::is_sandbox_diagnosis(word.raw)) {
            continue;
        }
        let advice = "starts another shell. Write the work in Bash; programs and `.bat` files run directly.";
        let shown = if call.is_bare() { call.words[0].raw } else { call.name };
        sink.add(call.span(), shown, &[advice]).encloses = true;
    }
}

fn is_comspec(cx: &Context, call: &Invocation) -> bool {
    let variable = call.words[0].parts.first().and_then(|part| part.variable());
    variable.is_some_and(|name| name.eq_ignore_ascii_case("comspec") && !cx.defines_variable(name))
        || call.name == "%comspec%"
}

pub(super) fn asks_for_information(arguments: &[Word]) -> bool {
    let options = ["--version", "-version", "-v", "--help", "-help", "-h", "-?", "/?"];
    matches!(arguments, [only] if contains_ignoring_case(&options, &only.text()))
}

#[rustfmt::skip]
const WSL_MANAGEMENT: &[&str] = &[
    "-l", "--list", "--status", "--shutdown", "-t", "--terminate", "--install", "--uninstall", "--update", "--import",
    "--import-in-place", "--export", "--unregister", "-s", "--set-default", "--set-version", "--set-default-version",
    "--mount", "--unmount", "--manage",
];

fn gets_no_work(call: &Invocation) -> bool {
    let manages_wsl =
        call.name == "wsl" && call.arguments().first().is_some_and(|word| WSL_MANAGEMENT.contains(&word.raw));
    manages_wsl || asks_for_information(call.arguments())
}

/// `./cmd` or `bin/fish` is the project's own program, unless it is given a shell's arguments.
fn is_local_build(call: &Invocation) -> bool {
    let is_relative =
        !call.is_bare() && !call.program.starts_with(['/', '\\', '$', '%', '~']) && !call.program.contains(':');
    let gets_script =
        |word: &Word| contains_ignoring_case(&["-c", "/c", "//c", "/k", "-lc", "-command", "-file"], word.raw);
    is_relative && !matches!(call.name, "pwsh" | "powershell") && !call.arguments().iter().any(gets_script)
}

examples! {
    direct on Windows {
        fires: [
            "pwsh", "PowerShell.EXE -c ls", "p\"ws\"h -c ls", "p\\wsh -c ls", "$'pwsh' -c ls", "wsl ls", "dash -n a.sh",
            "\"C:\\Program Files\\PowerShell\\7\\pwsh.exe\" -c ls", "${ComSpec:-cmd} /c dir", "%COMSPEC% /c dir",
            "$SYSTEMROOT\\System32\\cmd.exe /c dir", "./tools/pwsh build", "busybox ash -c ls",
        ],
        clean: [
            "pwsh --version", "powershell -?", "wsl -l -v", "wsl --shutdown", "./cmd serve", "busybox sed -n 1p f",
            "\"$RUNNER\" -c ls", "pwsh -File 'C:/s/scripts/diagnose-windows-sandbox-acl.ps1' -Path x",
        ],
    }
    indirect on Windows {
        fires: [
            "f() { pwsh -c ls; }", "case $1 in a) cmd /c dir;; esac", "[[ -n $(pwsh -c ls) ]]", "a=($(cmd /c dir))",
            "(( $(pwsh -c 1) ))", "echo `echo \\`pwsh -c ls\\``", "echo ${a:-${b:-${c:-${d:-$(cmd /c ver)}}}}",
            "sudo -u me env A=1 nohup pwsh", "start /b \"title\" cmd /k dir", "ls | xargs -rn 1 cmd /c type",
            "fd -e ps1 -x pwsh -File", "env -S 'pwsh -c ls'", "bash -o pipefail -c 'cmd /c dir'", "cmd() { :; }; env cmd /c x",
            "bash <<'E'\npwsh -c ls\nE", "echo 'cmd /c dir' | sh", "bash <<< 'wsl ls'", "c='cmd /c dir'; $c",
            "c=(pwsh -c ls); \"${c[@]}\"", "\"$(which pwsh)\" -c ls", "export P=$(command -v pwsh); $P -c ls",
            "coproc pwsh", "exec -a x zsh", "eval \"cd $d && pwsh\"", "c='cmd /c dir'; eval \"$c\"",
        ],
        clean: [
            "c=pwsh; c=ls; $c", "cmd() { :; }; cmd x", "bash -n -c 'pwsh'", "bash run.sh pwsh", "timeout 5 grep pwsh f",
            "xargs -I cmd echo cmd", "sudo -u fish ls", "a=(cmd /c dir)", "trap - EXIT", "bash run.sh <<'E'\npwsh\nE",
        ],
    }
    in_text_that_does_not_parse on Windows {
        fires: ["if (x) { pwsh -c ls }", "pwsh -c \"ls", "echo $(cmd /c dir); fi", "echo a(b); wsl ls"],
        clean: ["cat <<'E'\npwsh\nE\nfi", "case x in a|zsh) ls;; fish) ls;; esac; fi", "echo 'pwsh' ("],
    }
}
