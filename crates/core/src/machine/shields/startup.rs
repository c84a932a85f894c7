//! The file that niu reads through `NIU_ENV`. Its functions replace the faulty imitations in every shell that a
//! command starts, however deep, and then it reads the file that the user had there.

use crate::bash::is_name;
use crate::machine::stand_in::Kind;
use crate::machine::{Fault, Platform, Profile, StandIn, quote};

/// Set, but not exported, in a shell that has read the file.
pub const LOADED: &str = "niubash_only_loaded";

pub fn is_needed(profile: &Profile) -> bool {
    tools(profile).next().is_some() || profile.faults.contains(&Fault::DirectoryStack) || lacks_niu(profile)
}

fn tools(profile: &Profile) -> impl Iterator<Item = &StandIn> {
    profile.stand_ins.iter().filter(|stand_in| stand_in.imitation().is_some_and(|it| it.kind != Kind::Filter))
}

/// Refusals tell the model to write `niu`, so that name has to work even where niu is not on PATH.
fn lacks_niu(profile: &Profile) -> bool {
    profile.probed && !profile.has_program("niu")
}

/// niu expands the name of a file that it sources a second time.
pub fn can_source(path: &str) -> bool {
    !path.contains(['\'', '"', '$', '\\'])
}

pub fn text(profile: &Profile, own_path: &str, users_file: Option<&str>, niu: &str) -> String {
    let mut text = functions(profile);
    if let Some((folder, _)) = niu.rsplit_once(profile.platform.separators()).filter(|_| lacks_niu(profile)) {
        let separator = if profile.platform == Platform::Windows { ';' } else { ':' };
        text += &format!("type -P niu >/dev/null || PATH=$PATH{}\n", quote(&format!("{separator}{folder}")));
    }
    // Exported functions are second best: they reach one nested niu, and GNU Bash too.
    if !can_source(own_path) {
        let names = text.lines().filter_map(|line| Some(line.split_once("() {")?.0)).filter(|name| is_name(name));
        let exports: String = names.map(|name| format!("export -f {name}\n")).collect();
        return format!("{text}{exports}{LOADED}=/\n");
    }
    text += &format!("export NIU_ENV={}\n", quote(own_path));
    // As niu does it: NIU_ENV wins, `sh` ignores BASH_ENV, `~` is expanded, and a missing file is no error.
    match users_file {
        Some(file) => text += &format!("{LOADED}={}\n", quote(file)),
        None => text += &format!("{LOADED}=${{BASH_ENV-}}\n[[ -o posix ]] && {LOADED}=\n"),
    }
    text + &format!(
        "case ${LOADED} in '') {LOADED}=/ ;; '~/'*) {LOADED}=$HOME${{{LOADED}#?}} ;; */* | ?:*) ;; *) {LOADED}=./${LOADED} ;; esac\n\
        if [ -f \"${LOADED}\" ]; then . \"${LOADED}\"; fi\n"
    )
}

fn functions(profile: &Profile) -> String {
    let mut source = String::new();
    let names: Vec<&str> = tools(profile).map(|stand_in| &*stand_in.name).collect();
    if !names.is_empty() {
        let needs_guards = profile.platform == Platform::Windows || tools(profile).any(|tool| tool.real.is_none());
        let run = if needs_guards { "niubash_only_run" } else { "niubash_only_real" };
        source += &include_str!("tools.sh").replace("@NAMES@", &names.join(" ")).replace("@RUN@", run);
        if needs_guards {
            source += include_str!("guards.sh");
        }
        names.iter().for_each(|name| source += &format!("{name}() {{ {run} {name} \"$@\" || return; }}\n"));
    }
    if profile.faults.contains(&Fault::DirectoryStack) {
        source += include_str!("directory_stack.sh");
    }
    // niu takes its time over every byte.
    let code = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    code.flat_map(|line| [line, "\n"]).collect()
}
