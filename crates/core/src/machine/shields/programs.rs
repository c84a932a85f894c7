//! Shields that depend on which programs a command starts.

use std::cell::LazyCell;

use super::{Edit, Scope, insert, is_piped, shortcuts, startup};
use crate::bash::{Invocation, PartKind, Script, Syntax, Word};
use crate::machine::stand_in::Kind;
use crate::machine::{Fault, Platform, Profile, StandIn};
use crate::text::is_among;

/// Which shells need the startup file. Reading it takes niu nearly as long as starting does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Nothing,
    /// Those that the command's programs may start, as `npm test` or a Git hook does.
    Children,
    ThisShell,
}

/// They run text that we cannot see, or are themselves replaced by the startup file.
const NEED_STARTUP_FILE: [&str; 9] = [".", "source", "eval", "trap", "alias", "pushd", "popd", "mapfile", "readarray"];

const START_NO_SHELL: &str = ": [ basename break cat cd continue cut date diff dirname echo exit export false grep head \
    local ls mkdir mv nl printenv printf pwd read return sed seq set shift sleep sort stat tail tee test tr true type umask uniq \
    unset wc which";

/// A command whose programs are all known, and share no input.
struct Plain {
    allows_shortcuts: bool,
}

/// Renames imitated programs where a function cannot replace them, and says which shells need the functions.
pub(super) fn shield(
    script: &Script,
    calls: &[Invocation],
    scope: &Scope,
    edits: &mut Vec<Edit>,
) -> Result<Reach, String> {
    let profile = scope.profile;
    // In a plain command a new name does all that the function would, for less.
    let plain = LazyCell::new(|| {
        let is_known = !scope.has_functions && profile.probed && !scope.definitions.open_ended;
        (is_known && !may_share_input(script)).then(|| Plain { allows_shortcuts: !shortcuts::would_notice(script) })
    });
    let mut reach = if may_hide_programs(script, profile.platform) { Reach::ThisShell } else { Reach::Nothing };
    for call in calls {
        if profile.faults.contains(&Fault::Umask) && changes_umask(call) {
            return Err(UMASK_REFUSAL.to_owned());
        }
        let stand_in = profile.stand_ins.iter().find(|stand_in| stand_in.name == call.program);
        if let Some(stand_in) = stand_in.filter(|_| script.syntax == Syntax::Valid) {
            reach = reach.max(bypass(call, stand_in, scope, plain.as_ref(), edits));
        }
        reach = reach.max(reach_of(call, profile));
    }
    Ok(reach)
}

fn reach_of(call: &Invocation, profile: &Profile) -> Reach {
    let is_known = call.words[0].literal().is_some_and(|word| word == "[" || !word.contains(['{', '*', '?', '[']));
    let needs_startup_file = match call.name {
        "niu" if startup::lacks_niu(profile) => true,
        // Named by its path, niu runs a script in the calling process.
        "niu" | "bash" | "sh" => !call.is_bare(),
        name => NEED_STARTUP_FILE.contains(&name),
    };
    let may_run_inline = profile.faults.contains(&Fault::InlineScripts)
        && may_be_script(call.program)
        && (call.wrapped || !starts_script(call.program));
    if !is_known || needs_startup_file || may_run_inline {
        Reach::ThisShell
    } else if call.is_bare() && is_among(START_NO_SHELL, call.name) {
        Reach::Nothing
    } else {
        Reach::Children
    }
}

/// After a drive path that ends in a backslash, niu sees a new command where Bash's grammar sees none.
fn may_hide_programs(script: &Script, platform: Platform) -> bool {
    script.syntax != Syntax::Valid
        || script.words().flat_map(|word| word.parts).any(|part| part.kind == PartKind::Backticks)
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

/// Gets one call past niu's imitation.
fn bypass(call: &Invocation, stand_in: &StandIn, scope: &Scope, plain: Option<&Plain>, edits: &mut Vec<Edit>) -> Reach {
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
        || (plain.is_some() && !needs_guards(call, scope.profile.platform))
        || is_piped(call.command)
        || wrappers.first().is_some_and(|word| word.raw == "builtin");
    let is_own_function = !call.wrapped && scope.outwards().any(|own| own.has_command(imitation.name));
    if renames
        && !is_own_function
        && call.words[0].literal().is_some()
        && let Some(word) = real_word(stand_in, scope)
    {
        if let Some(shortcut) = plain.filter(|it| it.allows_shortcuts).and_then(|_| shortcuts::edits(call, &word)) {
            edits.extend(shortcut);
            return Reach::Nothing;
        }
        // As a process it would take the input of a surrounding loop.
        let is_deaf = imitation.kind != Kind::Tool && !imitation.reads_input;
        let input = if is_deaf && !call.command.piped_in { " </dev/null" } else { "" };
        edits.push((call.command.words[0].start..call.words[0].end(), word + input));
        return Reach::Nothing;
    }
    if imitation.kind == Kind::Filter { Reach::Nothing } else { Reach::ThisShell }
}

fn real_word(stand_in: &StandIn, scope: &Scope) -> Option<String> {
    let (name, profile) = (&stand_in.name, scope.profile);
    let sets_path = scope.outwards().any(|own| own.has_variable("PATH"));
    let may_have_moved = profile.platform == Platform::Linux && stand_in.real.is_some() && sets_path;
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

/// Whether niu would run a text file at this path in its own process.
fn may_be_script(path: &str) -> bool {
    let file = path.rsplit_once(['/', '\\']).map(|(_, file)| file.to_ascii_lowercase());
    file.is_some_and(|file| file.ends_with(".sh") || !file.trim_start_matches('.').contains(['.', '$']))
}

/// Whether a new niu is to run it. On Windows niu maps these folders to its own programs.
pub(super) fn starts_script(path: &str) -> bool {
    may_be_script(path) && !path.starts_with("/usr/") && !path.starts_with("/bin/")
}

pub(super) fn is_niubash(call: &Invocation, profile: &Profile) -> bool {
    call.name == "niu" || (matches!(call.name, "bash" | "sh") && profile.is_own_shell(call.program))
}

/// Sources the script, because the pre-pass would damage one that niu ran.
pub(super) const RUN_SCRIPT: &str =
    r#"if niubash_only_rare niubash_only_is_script "$0" 2>/dev/null; then . "$0"; else "$0" "$@"; fi"#;

/// A new niu reads the startup file.
pub(super) fn start_shell_for_scripts(script: &Script, edits: &mut Vec<Edit>) {
    let programs = script.commands.iter().filter_map(|command| command.words.first());
    let scripts = programs.filter(|program| starts_script(&program.text()));
    edits.extend(scripts.map(|program| insert(program.start, &format!("\"$BASH\" -c '{RUN_SCRIPT}' "))));
}

pub(super) fn isolate_piped_cd(script: &Script, edits: &mut Vec<Edit>) {
    for command in script.commands.iter().filter(|command| is_piped(command)) {
        if command.words.first().is_some_and(|word| word.raw == "cd") {
            edits.extend([insert(command.span.start, "( "), insert(command.span.end, " )")]);
        }
    }
}
