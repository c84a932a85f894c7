//! The file that niu reads through `NIU_ENV`. Its functions replace the faulty imitations in every shell that a
//! command starts, however deep, and then it reads the file that the user had there.
//!
//! niu takes about 2 ms to parse a kilobyte, and longer over many lines. So this is all but one line, and whatever is
//! seldom called is in a second file.

use crate::machine::stand_in::Kind;
use crate::machine::{Fault, Platform, Profile, StandIn};
use crate::text::quote;

/// Set, but not exported, in a shell that has read the file.
pub const LOADED: &str = "niubash_only_loaded";

/// Runs a function of the second file, which replaces this one.
const RARE: &str = r#"eval "$(<"$NIUBASH_ONLY_RARE")" && "$@" || return"#;

/// Starts a real program through the `env` built into niu; a real `env` would let Windows expand wildcards again.
/// niu would hand it the input of a surrounding `while read` loop, so it gets none unless it asks.
const REAL: &str = "local word; for word; do case $word in -[iI]* | -[!-]*[iI]* | --interactive* | /dev/stdin) \
    env \"$@\" || return; return 0 ;; esac; done; env \"$@\" </dev/null || return";

/// Some calls only niu's imitation can serve: the program is absent, the arguments are too long for Windows, or one is
/// /dev/null, which Windows programs do not know.
const REAL_OR_GUARDED: &str = "local IFS=' '; local words=\" $* \" null=' /dev/null '; \
    if [ ${#words} -lt 30000 ] && [[ $words != *$null* ]] && type -P \"$1\" >/dev/null; \
    then niubash_only_real \"$@\"; else niubash_only_rare niubash_only_guard \"$@\"; fi || return";

/// Where the two files are, and what else the first one names.
pub struct Paths<'a> {
    pub startup: &'a str,
    pub rare: &'a str,
    /// The user's own `NIU_ENV`.
    pub users_file: Option<&'a str>,
    pub niu: &'a str,
}

/// A name, and a body on one line. `|| return` keeps an ERR trap from running twice.
type Function<'a> = (&'a str, String);

pub fn is_needed(profile: &Profile) -> bool {
    tools(profile).next().is_some() || profile.faults.contains(&Fault::DirectoryStack) || lacks_niu(profile)
}

fn tools(profile: &Profile) -> impl Iterator<Item = &StandIn> {
    profile.stand_ins.iter().filter(|stand_in| stand_in.imitation().is_some_and(|it| it.kind != Kind::Filter))
}

fn tool_names(profile: &Profile) -> String {
    tools(profile).map(|tool| &*tool.name).collect::<Vec<_>>().join(" ")
}

fn needs_guards(profile: &Profile) -> bool {
    profile.platform == Platform::Windows || tools(profile).any(|tool| tool.real.is_none())
}

/// Refusals tell the model to write `niu`, so that name has to work even where niu is not on PATH.
pub fn lacks_niu(profile: &Profile) -> bool {
    profile.probed && !profile.has_program("niu")
}

/// niu expands the name of a file that it sources a second time.
pub fn can_source(path: &str) -> bool {
    !path.contains(['\'', '"', '$', '\\'])
}

pub fn text(profile: &Profile, paths: &Paths) -> String {
    let functions = functions(profile);
    let mut text: String = functions.iter().map(|(name, body)| format!("{name}() {{ {body}; }}; ")).collect();
    if profile.faults.contains(&Fault::InlineScripts) {
        text += &handed_to_inline_scripts(&functions);
    }
    // With this set, niu would run `"$BASH" FILE` in its own process, without reading this file.
    text += "unset THIS_SH; ";
    text += &format!("export NIUBASH_ONLY_RARE={}", quote(paths.rare));
    if can_source(paths.startup) {
        text += &format!(" NIU_ENV={}; ", quote(paths.startup));
    } else {
        // Exported functions are second best: they reach one nested niu, and GNU Bash too.
        text += "; export -f";
        text.extend(functions.iter().flat_map(|(name, _)| [" ", name]).chain(["; "]));
    }
    text += "[[ $0 != *.sh || ! -f $0 || $(<\"$0\") != *yes* ]] || niubash_only_rare niubash_only_bound_yes; ";
    if let Some((folder, _)) = paths.niu.rsplit_once(profile.platform.separators()).filter(|_| lacks_niu(profile)) {
        let entry = quote(&format!("{}{folder}", profile.platform.path_separator()));
        text += &format!("[[ $PATH == *{entry} ]] || PATH=$PATH{entry}; ");
    }
    text += &format!("{LOADED}=/\n");
    // As niu does it: NIU_ENV wins, and `sh` ignores BASH_ENV. A file that is not ours to replace was read already.
    let (is_absent, file) = match paths.users_file {
        _ if !can_source(paths.startup) => return text,
        Some(file) => ("", quote(file)),
        None => ("[[ -z ${BASH_ENV-} || -o posix ]] || ", "\"$BASH_ENV\"".to_owned()),
    };
    text + &format!("{is_absent}! niubash_only_rare niubash_only_find {file} || . \"${LOADED}\"\n")
}

pub fn rare_text(profile: &Profile) -> String {
    let guards = if needs_guards(profile) { include_str!("guards.sh") } else { "" };
    let source = include_str!("rare.sh").replace("@TOOLS@", &tool_names(profile)) + guards;
    let code = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    code.flat_map(|line| [line, "\n"]).collect()
}

fn functions(profile: &Profile) -> Vec<Function<'_>> {
    let mut functions = vec![("niubash_only_rare", RARE.to_owned())];
    let names = tool_names(profile);
    if !names.is_empty() {
        if needs_guards(profile) {
            functions.extend([("niubash_only_real", REAL.into()), ("niubash_only_run", REAL_OR_GUARDED.into())]);
        } else {
            functions.push(("niubash_only_run", REAL.into()));
        }
        let run = |name| format!("niubash_only_run {name} \"$@\" || return");
        functions.extend(tools(profile).map(|tool| (&*tool.name, run(&tool.name))));
        let tool = "*\" ${1-} \"* | *\" ${2-} \"*) niubash_only_rare niubash_only_command \"$@\" || return";
        functions.push(("command", format!("case ' {names} ' in {tool} ;; *) builtin command \"$@\" ;; esac")));
    }
    if profile.faults.contains(&Fault::DirectoryStack) {
        let follow = |name| format!("builtin {name} \"$@\" && niubash_only_rare niubash_only_follow || return");
        functions.extend(["pushd", "popd"].map(|name| (name, follow(name))));
    }
    functions
}

/// A script that niu runs in its own process keeps only exported variables, and takes its functions from those named
/// `BASH_FUNC_NAME%%`. `export -f` makes none, and such a name is refused, but not when it is appended to a reference
/// or given to `declare -ni`. GNU Bash ignores these variables, as they have no space before the brace.
fn handed_to_inline_scripts(functions: &[Function]) -> String {
    // The script may hold `yes | cp`, and nothing of ours runs before it. A new niu can look first.
    let yes = ("yes", "niubash_only_rare niubash_only_yes \"$@\"".to_owned());
    let (mut references, mut values, mut names, mut exports) = <(String, String, String, String)>::default();
    for (index, (name, body)) in functions.iter().chain([&yes]).enumerate() {
        let reference = format!("niubash_only_{index}");
        references += &format!(" {reference}=BASH_FUNC_{name} {reference}+=%%");
        values += &format!("printf -v {reference} %s {}; ", quote(&format!("(){{ {body}; }}")));
        names += &format!(" {reference}");
        exports += &format!(" BASH_FUNC_{name}%%=1");
    }
    format!(
        "{{ declare -n{references}; {values}unset -n{names}; }} 2>/dev/null || :; \
        {LOADED}=$-; set -a; declare -ni{exports} 2>/dev/null || :; [[ ${LOADED} == *a* ]] || set +a; \
        unset -f yes; "
    )
}
