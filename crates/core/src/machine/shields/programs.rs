//! Shields that depend on which programs a command starts.

use super::{Edit, insert, is_piped, startup};
use crate::bash::{Definitions, Invocation, PartKind, Script, Syntax, Word};
use crate::machine::stand_in::Kind;
use crate::machine::{Fault, Platform, Profile, StandIn};

/// Which shells need the startup file. Reading it costs niu about as much as starting does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Nothing,
    /// Those that the command's programs may start, as `npm test` or a Git hook does.
    Children,
    ThisShell,
}

/// They run text that we cannot see, or are themselves replaced by the startup file.
const NEED_STARTUP_FILE: [&str; 12] =
    [".", "source", "eval", "trap", "alias", "pushd", "popd", "niu", "bash", "sh", "mapfile", "readarray"];

const START_NO_SHELL: &str = ": [ basename break cat cd continue cut date diff dirname echo exit export false grep head \
    local ls mkdir mv nl printenv printf pwd read return sed seq set shift sleep sort stat tail tee test tr true type umask uniq \
    unset wc which";

/// Renames imitated programs where a function cannot replace them, and says which shells need the functions.
pub(super) fn shield(
    script: &Script,
    profile: &Profile,
    has_functions: bool,
    edits: &mut Vec<Edit>,
) -> Result<Reach, String> {
    let widest = if startup::is_needed(profile) { Reach::ThisShell } else { Reach::Nothing };
    let Some(calls) = script.invocations() else { return Ok(widest) };
    let definitions = Definitions::of(script, &calls);
    let is_plain = !has_functions && profile.probed && !definitions.open_ended && !may_share_input(script);
    let mut reach = if may_hide_programs(script, profile.platform) { Reach::ThisShell } else { Reach::Nothing };
    for call in &calls {
        if profile.faults.contains(&Fault::Umask) && changes_umask(call) {
            return Err(UMASK_REFUSAL.to_owned());
        }
        let stand_in = profile.stand_ins.iter().find(|stand_in| stand_in.name == call.program);
        let needed = match stand_in {
            Some(stand_in) if script.syntax == Syntax::Valid => {
                bypass(call, stand_in, profile, &definitions, is_plain, edits)
            }
            _ => Reach::Nothing,
        };
        reach = reach.max(needed).max(reach_of(call));
    }
    Ok(reach.min(widest))
}

fn reach_of(call: &Invocation) -> Reach {
    let is_known = call.words[0].literal().is_some_and(|word| word == "[" || !word.contains(['{', '*', '?', '[']));
    if !is_known || NEED_STARTUP_FILE.contains(&&*call.name) {
        Reach::ThisShell
    } else if call.is_bare() && START_NO_SHELL.split(' ').any(|name| name == call.name) {
        Reach::Nothing
    } else {
        Reach::Children
    }
}

/// After a drive path that ends in a backslash, niu sees a new command where Bash's grammar sees none.
fn may_hide_programs(script: &Script, platform: Platform) -> bool {
    script.syntax != Syntax::Valid
        || script.words().flat_map(|word| &word.parts).any(|part| part.kind == PartKind::Backticks)
        || (platform == Platform::Windows
            && script.source.contains(":\\")
            && ["\\;", "\\&", "\\|", "\\)", "\\ ", "\\\n"].iter().any(|end| script.source.contains(end)))
}

/// Whether several commands may have one input, which a program would take from the others.
fn may_share_input(script: &Script) -> bool {
    let has_compound = || script.source.contains('(') || !script.reserved_words().is_empty();
    !script.functions.is_empty()
        || script.commands.iter().any(|command| command.words.is_empty() && !command.redirects.is_empty())
        || (script.source.contains('|') && has_compound())
}

/// Whether only the function can tell if a Windows program is able to take these arguments.
fn needs_guards(call: &Invocation, platform: Platform) -> bool {
    let is_fixed =
        |word: &Word| word.literal().is_some_and(|text| text != "/dev/null" && !text.contains(['*', '?', '[', '{']));
    platform == Platform::Windows && (call.span().len() > 8_000 || !call.arguments().iter().all(is_fixed))
}

/// Gets one call past niu's imitation. In a plain command a new name does all that the function would, for less.
fn bypass(
    call: &Invocation,
    stand_in: &StandIn,
    profile: &Profile,
    own: &Definitions,
    is_plain: bool,
    edits: &mut Vec<Edit>,
) -> Reach {
    let Some(imitation) = stand_in.imitation().filter(|it| (it.differs)(call.command, call.arguments())) else {
        return Reach::Nothing;
    };
    // Any other wrapper starts the real program by itself.
    let wrappers = &call.command.words[..call.command.words.len().saturating_sub(call.words.len())];
    if call.wrapped && !wrappers.iter().all(|word| matches!(word.raw, "command" | "builtin" | "-p" | "--")) {
        return Reach::Nothing;
    }
    // A function would stall `yes | cp`, and `builtin command` passes functions by.
    let renames = imitation.kind != Kind::Tool
        || (is_plain && !needs_guards(call, profile.platform))
        || is_piped(call.command)
        || wrappers.first().is_some_and(|word| word.raw == "builtin");
    let is_own_function = !call.wrapped && own.has_command(imitation.name);
    if renames
        && !is_own_function
        && call.words[0].literal().is_some()
        && let Some(word) = real_word(stand_in, profile, own)
    {
        // As a process it would take the input of a surrounding loop.
        let is_deaf = imitation.kind != Kind::Tool && !imitation.reads_input;
        let input = if is_deaf && !call.command.piped_in { " </dev/null" } else { "" };
        edits.push((call.command.words[0].start..call.words[0].end(), word + input));
        return Reach::Nothing;
    }
    if imitation.kind == Kind::Filter { Reach::Nothing } else { Reach::ThisShell }
}

fn real_word(stand_in: &StandIn, profile: &Profile, own: &Definitions) -> Option<String> {
    let name = &stand_in.name;
    let may_have_moved = profile.platform == Platform::Linux && stand_in.real.is_some() && own.has_variable("PATH");
    if may_have_moved || !profile.probed {
        return Some(format!("\"$(type -P {name} || echo {name})\""));
    }
    stand_in.real.clone()
}

const UMASK_REFUSAL: &str = "Nothing ran: this Niubash ignores `umask`, so new files would not get that mode. \
    Set the mode on each instead: `mkdir -m 700 DIR`, or `install -m 600 /dev/null FILE` before writing FILE.";

/// To anything but the usual mask.
fn changes_umask(call: &Invocation) -> bool {
    let is_unusual = |mask: &str| !mask.starts_with('-') && mask.trim_start_matches('0') != "22";
    call.program == "umask" && call.arguments().iter().any(|word| word.literal().is_some_and(|mask| is_unusual(&mask)))
}

/// A new niu reads the startup file. It sources the script, because the pre-pass would damage one that it ran.
pub(super) fn start_shell_for_scripts(script: &Script, edits: &mut Vec<Edit>) {
    for program in script.commands.iter().filter_map(|command| command.words.first()) {
        let path = program.text();
        let file = path.rsplit_once(['/', '\\']).map(|(_, file)| file.to_ascii_lowercase());
        if file.is_some_and(|file| {
            file.ends_with(".sh")
                || (!file.contains(['.', '$']) && !path.starts_with("/usr/") && !path.starts_with("/bin/"))
        }) {
            let run = r#"if niubash_only_prepare "$0" 2>/dev/null; then . "$0"; else "$0" "$@"; fi"#;
            edits.push(insert(program.start, &format!("\"$BASH\" -c '{run}' ")));
        }
    }
}

pub(super) fn isolate_piped_cd(script: &Script, edits: &mut Vec<Edit>) {
    for command in script.commands.iter().filter(|command| is_piped(command)) {
        if command.words.first().is_some_and(|word| word.raw == "cd") {
            edits.extend([insert(command.span.start, "( "), insert(command.span.end, " )")]);
        }
    }
}
