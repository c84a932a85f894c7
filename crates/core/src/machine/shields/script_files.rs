//! Carries the edits into a script file that the command starts. The file stays as it is: the new shell runs an edited
//! copy, but only if the file then holds the very text from which that was made.

use std::borrow::Cow;

use super::programs::{RUN_SCRIPT, is_niubash, starts_script};
use super::{drive_paths, edited, insert, shield};
use crate::arena::Arena;
use crate::bash::{Invocation, Part, RedirectKind, Script, Syntax};
use crate::machine::environment::{Environment, MAX_VARIABLE_BYTES, fits_command_line};
use crate::machine::{Fault, Platform, Profile};
use crate::text::{drive_path, is_among, quote};

/// The text of the regular file at a path from the command's folder, if it has at most this many bytes.
pub type ReadFile<'a> = &'a dyn Fn(&str, usize) -> Option<String>;

const MAX_SCRIPTS: usize = 8;

/// Others, such as `xargs` and `find`, would fill in a `{}` that the script holds.
const PLAIN_WRAPPERS: &str = "command env exec nice nohup time timeout";

pub fn substitute<'a>(text: Cow<'a, str>, profile: &Profile, read: ReadFile, env: &mut Environment) -> Cow<'a, str> {
    let arena = Arena::for_text(&text);
    let script = Script::read(&arena, &text);
    let calls = script.invocations().filter(|_| script.syntax == Syntax::Valid).unwrap_or_default();
    let (mut folder, mut edits, mut tried) = (String::new(), Vec::new(), 0);
    let mut is_passed_whole = true;
    for call in calls {
        let may_be_altered = call.wrapped && !is_passed_whole;
        is_passed_whole = !may_be_altered && is_among(PLAIN_WRAPPERS, call.name);
        let operand = call.arguments().first().and_then(|word| word.literal()).filter(|it| !it.starts_with(['-', '+']));
        let is_by_path = profile.faults.contains(&Fault::InlineScripts) && !call.wrapped && starts_script(call.program);
        let (path, at, shell, otherwise) = match operand {
            _ if tried == MAX_SCRIPTS => break,
            _ if may_be_altered => continue,
            Some(operand) if call.name == "cd" && folder.len() < 1024 => {
                folder = resolved(&folder, &operand, profile.platform) + "/";
                continue;
            }
            Some(operand) if is_niubash(call, profile) => {
                (operand, call.words[1].start, "", format!("{} \"$0\" \"$@\"", quote(call.program)))
            }
            _ if is_by_path => (call.program.into(), call.words[0].start, "\"$BASH\" ", RUN_SCRIPT.to_owned()),
            _ => continue,
        };
        tried += 1;
        // A wrong guess does no harm.
        let original = written_by(&script, call, &path)
            .or_else(|| read(&resolved(&folder, &path, profile.platform), MAX_VARIABLE_BYTES))
            .or_else(|| read(&path, MAX_VARIABLE_BYTES))
            .filter(|original| shell.is_empty() || is_for_a_shell(original));
        if let Some(run) = original.and_then(|text| add_copy(&text, shell.is_empty(), &otherwise, profile, env)) {
            edits.push(insert(at, &format!("{shell}-c \"${run}\" ")));
        }
    }
    if edits.is_empty() { text } else { edited(&text, edits).into() }
}

fn resolved(folder: &str, path: &str, platform: Platform) -> String {
    let path = drive_path(path).filter(|_| platform == Platform::Windows).unwrap_or_else(|| path.to_owned());
    if platform.is_absolute(&path) { path } else { format!("{folder}{path}") }
}

/// The last here-doc that the command writes to this path before the call.
fn written_by(script: &Script, call: &Invocation, path: &str) -> Option<String> {
    let is_path = |target: &str| target.trim_start_matches("./") == path.trim_start_matches("./");
    let earlier = script.commands.iter().take_while(|command| command.span.end <= call.command.span.start);
    let writers = earlier.filter(|command| {
        command.redirects.iter().any(|it| it.kind == RedirectKind::Output && is_path(&it.target.text()))
    });
    let heredoc = writers.last()?.redirects.iter().find_map(|redirect| script.heredoc_of(redirect))?;
    Some(script.source[heredoc.body.clone()].to_owned())
}

fn is_for_a_shell(text: &str) -> bool {
    let interpreter = text.strip_prefix("#!").and_then(|rest| rest.lines().next());
    interpreter.is_none_or(|line| line.split(['/', ' ']).any(|word| word == "sh" || word == "bash"))
}

/// Names the variable with the command that runs the edited copy, or `otherwise` for a file that has changed. `None` if
/// no edit is called for. `has_pre_pass` says that niu would have doubled the backslashes of drive paths in the file.
fn add_copy(
    original: &str,
    has_pre_pass: bool,
    otherwise: &str,
    profile: &Profile,
    env: &mut Environment,
) -> Option<String> {
    let on_windows = profile.platform == Platform::Windows;
    let plain = if on_windows { original.replace("\r\n", "\n") } else { original.to_owned() };
    // `eval` parses all of its text at once, before an option or an alias can take effect.
    let needs_file =
        plain.contains(['\r', '\0', '\u{feff}']) || plain.contains("extglob") || plain.contains("expand_aliases");
    if needs_file || plain.len() > MAX_VARIABLE_BYTES {
        return None;
    }
    let (shielded, _) = shield(plain.as_str().into(), profile, true, None).ok()?;
    let paths = (on_windows && has_pre_pass).then(|| drive_paths::Reading::of(&shielded));
    if shielded == plain && !paths.as_ref().is_some_and(|paths| paths.is_misread(profile)) {
        return None;
    }
    let mut copy = with_own_name(&paths.map_or_else(|| shielded.to_string(), |paths| paths.meant()))?;
    // niu trims a command, which would leave the backslash of a last line that is continued.
    if copy.trim_end().ends_with('\\') {
        copy += "\n#";
    }
    if (on_windows && copy.contains(":\\")) || !fits_command_line(&copy, Platform::Windows) {
        copy = env.add_script(&copy);
    }
    let expected = env.add(plain.trim_end_matches('\n'));
    let actual = if plain == original { "$(<\"$0\")" } else { "$(tr -d '\\r' <\"$0\")" };
    let guard = format!("[ -f \"$0\" ] && [ \"{actual}\" = \"${{{expected}-$0}}\" ] || {{ {otherwise}; exit; }}");
    Some(env.add(&format!("{guard}; unset {expected} {}; {copy}", env.next_name())))
}

/// Text that is not read from a file has no `BASH_SOURCE`.
fn with_own_name(text: &str) -> Option<String> {
    const NAME: &str = "BASH_SOURCE";
    let arena = Arena::for_text(text);
    let script = Script::read(&arena, text);
    let uses = script.words().flat_map(|word| word.parts).filter(|part| part.variable() == Some(NAME));
    let to_zero = |part: &Part| {
        let (before, after) = part.raw.split_once(NAME)?;
        let index = if after.starts_with('[') { after.starts_with("[0]").then_some(3)? } else { 0 };
        Some((part.start + before.len()..part.start + before.len() + NAME.len() + index, "0".to_owned()))
    };
    let text = edited(text, uses.filter_map(to_zero).collect());
    (script.syntax == Syntax::Valid && !text.contains(NAME)).then_some(text)
}
