use super::{Context, Sink, Triggers};
use crate::bash::Word;
use crate::vocabulary::powershell::{self, PARAMETERS, PROPERTIES};
use crate::vocabulary::{contains_ignoring_case, strip_prefix_ignoring_case};

rule! {
    /// Gives a PowerShell parameter to a command that both shells have.
    ///
    /// A Unix tool reads `-Recurse` as the options `-R -e -c …`, and fails or does something else: `rm -WhatIf` is no
    /// dry run.
    ///
    /// ```text
    /// rm -Recurse -Force dist
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// rm -rf dist
    /// ```
    "ps-flag", PowerShell, Refuse, check
}

const TRIGGERS: Triggers = Triggers { names: || powershell::SHARED_ALIASES.into(), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for call in
        cx.calls.iter().filter(|call| powershell::SHARED_ALIASES.contains(&call.name) && !cx.defines_command(call))
    {
        let mut options = call.arguments().iter().take_while(|word| word.raw != "--");
        // After a pipe, `sort Name` would ignore its input and look for a file.
        let sorts_by = |word: &Word| call.name == "sort" && call.command.piped_in && PROPERTIES.contains(&word.raw);
        let found = options.find(|word| {
            sorts_by(word) || word.raw.strip_prefix('-').is_some_and(|name| is_parameter(call.name, name))
        });
        if let (Some(word), Some(cmdlet)) = (found, powershell::cmdlet(call.name)) {
            sink.foreign(
                word.span(),
                &[call.name, " ", word.raw].concat(),
                cmdlet.bash_for(call.arguments().iter().map(|word| word.raw)),
            );
        }
    }
}

fn is_parameter(command: &str, option: &str) -> bool {
    let name = option.split_once(':').map_or(option, |(name, _)| name);
    match command {
        "echo" => contains_ignoring_case(&["NoNewline", "ForegroundColor", "InputObject"], name),
        "rm" | "cp" | "mv" | "mkdir" | "rmdir" if contains_ignoring_case(&["fo", "rec", "ea"], name) => true,
        "sleep" if contains_ignoring_case(&["s", "m", "ms", "sec"], name) => true,
        "sort" if name.eq_ignore_ascii_case("desc") => true,
        "ps" | "kill" if name.eq_ignore_ascii_case("Id") => true,
        // In lower case these are as likely to be `find`'s, and the tool rejects them anyway.
        _ if matches!(name, "name" | "path" | "depth") => false,
        _ => {
            let abbreviates = |parameter: &&str| strip_prefix_ignoring_case(parameter, name).is_some();
            let is_capitalised = matches!(name.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', _, _, ..]);
            name.len() > 2
                && (contains_ignoring_case(PARAMETERS, name) || (is_capitalised && PARAMETERS.iter().any(abbreviates)))
        }
    }
}

examples! {
    parameters on Windows {
        fires: ["ls -recurse", "mkdir -Force out", "rm -r -fo x", "cp a -Dest b", "rm x -Confirm:$false", "kill -Id 4", "echo -NoNewline hi", "cat a -Raw", "sleep -s 2", "ls | sort Length"],
        clean: ["ls -Fil", "ls -id", "rm -- -Force", "ls -laR", "echo -Force", "kill -TERM 4", "curl -sSfL x", "ls() { :; }; ls -Recurse", "rm '-Force'"],
    }
}
