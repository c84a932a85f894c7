use super::{Context, Sink, Triggers};

rule! {
    /// Runs or sources a PowerShell script.
    ///
    /// Niubash starts PowerShell for a `.ps1` file, also when a bare name resolves to one, and `source` would read it
    /// as Bash. The script of dsh's own sandbox diagnosis may run.
    ///
    /// ```text
    /// source .venv/Scripts/Activate.ps1
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// source .venv/Scripts/activate
    /// ```
    "ps1-script", Handoff, Refuse, check
}

const TRIGGERS: Triggers = Triggers { always: true, ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    let has_scripts_on_path = cx.profile.powershell_scripts().next().is_some();
    for call in cx
        .calls
        .iter()
        .filter(|call| has_scripts_on_path || matches!(call.name.as_bytes(), [.., b'1'] | b"source" | b"."))
    {
        let (script, path) = match (call.name, call.arguments()) {
            ("source" | ".", [file, ..]) => (file, file.text()),
            _ => (&call.words[0], call.program.into()),
        };
        let extension = path.get(path.len().saturating_sub(4)..).unwrap_or_default();
        let is_on_path = || call.is_bare() && cx.profile.powershell_scripts().any(|name| name == call.name);
        if !(extension.eq_ignore_ascii_case(".ps1") || is_on_path())
            || is_sandbox_diagnosis(&path)
            || cx.defines_command(call)
        {
            continue;
        }
        let advice = if path.to_ascii_lowercase().ends_with("activate.ps1") {
            "is for PowerShell. Bash: `source VENV/Scripts/activate`"
        } else {
            "is a PowerShell script. Run a `.sh`, `.bat` or `.cmd` twin, or read it and do its steps in Bash."
        };
        sink.add(call.span(), script.raw, &[advice]).encloses = true;
    }
}

pub(super) fn is_sandbox_diagnosis(path: &str) -> bool {
    path.trim_end_matches(['"', '\'']).ends_with("diagnose-windows-sandbox-acl.ps1")
}

examples! {
    scripts on Windows {
        fires: ["./build.ps1", ".\\Build.PS1 -Fast", "timeout 5 'a b/x.ps1'", "source ./env.ps1", ". .venv/Scripts/Activate.ps1"],
        clean: ["cat build.ps1", "./build.bat", "'C:\\s\\scripts\\diagnose-windows-sandbox-acl.ps1' -Path 'C:\\w' -Out 'C:\\o'"],
    }
}
