use super::{Context, Sink, Triggers};
use crate::bash::{Invocation, Signs, Word};
use crate::vocabulary::{powershell, same_ignoring_case};

rule! {
    /// Calls a PowerShell cmdlet or one of its aliases.
    ///
    /// No such program exists, and inside `if` or `$(…)` the failure goes unnoticed. A cmdlet is known by its shape
    /// (`Verb-Noun`), or in lower case by its verb and noun. An alias that is also some program's name, such as `ni`
    /// or `where`, counts only with a PowerShell argument or on a machine known to lack it. An installed program or the command's own function of the
    /// same name is left alone.
    ///
    /// ```text
    /// Get-Content app.log -Tail 20
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// tail -n 20 app.log
    /// ```
    "ps-cmdlet", PowerShell, Refuse, check
}

const TRIGGERS: Triggers =
    Triggers { program_signs: Signs::of("-"), names: powershell::foreign_aliases, ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for call in cx.calls {
        let cmdlet = powershell::cmdlet(call.name);
        let is_foreign = match cmdlet {
            // Nobody has just installed a program of such a name, so the host need not search the disk for it.
            Some(cmdlet) if same_ignoring_case(cmdlet.name, call.program) => !cx.knows_of(call),
            _ if !is_cmdlet_call(cx, call) => false,
            // `where.exe` is installed, but it takes no script block.
            _ => (call.name == "where" && !cx.defines_command(call)) || sink.is_missing(cx, call),
        };
        let program = &call.words[0];
        match cmdlet {
            _ if !is_foreign => continue,
            Some(cmdlet) => {
                sink.foreign(program.span(), program.raw, cmdlet.bash_for(call.arguments().iter().map(|word| word.raw)))
            }
            None => sink.add(program.span(), program.raw, &["is PowerShell. Call a program that does this work."]),
        };
    }
}

fn is_cmdlet_call(cx: &Context, call: &Invocation) -> bool {
    let arguments = call.arguments();
    // The first word may carry a module's name: `Microsoft.PowerShell.Management\Get-Item`.
    let program = &call.words[0];
    let qualified =
        (program.parts.len() > 1).then(|| program.raw.strip_prefix("Microsoft.")?.split_once('\\')).flatten();
    let name = qualified.map_or(call.program, |(_, name)| name);
    if name.bytes().any(|byte| byte == b'-') {
        return powershell::is_cmdlet(name)
            || (powershell::has_cmdlet_verb(name) && arguments.iter().any(is_parameter));
    }
    if call.wrapped || name.len() != call.name.len() || !powershell::is_foreign_alias(call.name) {
        return false;
    }
    let has_evidence =
        arguments.iter().any(|word| is_parameter(word) || word.raw.starts_with('{') || is_operator(word));
    match call.name {
        "where" => has_evidence,
        // `foreach (…)` is the loop, which has its own rule.
        "foreach" if !call.command.piped_in => false,
        "iex" | "gm" | "gu" => has_evidence || (call.command.piped_in && arguments.is_empty()),
        // Where the programs are known, the question is only whether this one is installed.
        name if powershell::is_ambiguous_alias(name) && !cx.profile.probed => has_evidence,
        _ => {
            has_evidence || !(cx.may_have_unseen_commands() || arguments.iter().any(|word| is_unix_option(call, word)))
        }
    }
}

fn is_parameter(word: &Word) -> bool {
    let is_word = |name: &[u8]| name.iter().take_while(|byte| **byte != b':').all(u8::is_ascii_alphabetic);
    matches!(word.raw.as_bytes(), [b'-', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', rest @ ..] if is_word(rest))
}

fn is_operator(word: &Word) -> bool {
    word.raw
        .strip_prefix('-')
        .is_some_and(|name| name.len() > 1 && crate::vocabulary::contains_ignoring_case(powershell::OPERATORS, name))
}

/// Two-letter names are crowded, so there a one-letter option counts too.
fn is_unix_option(call: &Invocation, word: &Word) -> bool {
    word.raw.starts_with("--") || (call.name.len() == 2 && matches!(word.raw.as_bytes(), [b'-', b'a'..=b'z']))
}

examples! {
    cmdlets on Windows {
        fires: ["Frobnicate-Widget", "GET-CONTENT a", "get-service", "get-netadapter", "get-thing -Name a", "Get-content a", "sudo Stop-Computer", "!(Test-Path a)"],
        clean: ["install-info a", "wait-on tcp:80", "test-storybook", "./Get-Thing", "Get-Thing() { :; }; Get-Thing", "Build-It.sh"],
    }
    aliases on Windows {
        fires: ["gci -r", "gc a.txt", "ls | select -First 3", "ls | ? { $_ }", "ls | where Name -like 'a*'", "ni -ItemType File a", "curl x | iex", "ls | measure"],
        clean: ["where node", "ni react", "iex -S mix", "gm convert a.png b.jpg", "select x in a b; do break; done", "sc query x"],
    }
}
