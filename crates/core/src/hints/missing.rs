//! A program that is not there.

use super::case::{Case, Clue};
use super::line::{Line, code, file_stem, unquoted};
use super::programs;

const WRAPPERS: [&str; 7] = ["env", "timeout", "xargs", "nohup", "nice", "stdbuf", "sudo"];
const PYTHONS: [&str; 2] = ["python3", "python"];

/// The name that a shell or a wrapper could not find, if this run looked for it.
pub fn name<'a>(clue: &Clue<'a>) -> Option<&'a str> {
    let (case, line) = (clue.case, &clue.line);
    if let Some(name) = name_from_cmd(clue) {
        return clue.is_own_failure().then_some(name);
    }
    let name = name_from_wrapper(line).or_else(|| name_from_shell(line))?;
    let mentions_127 =
        || ["Error 127", "code 127", "status 127"].iter().any(|text| super::holds(case.outcome.stderr, text));
    // A failing test may print such a line too, so a mere failure is not enough.
    let looked_for = case.call_of(name).is_some()
        || clue.is_from_command()
        || (!case.replays_text() && (case.exited_with(127) || case.computes_a_program()))
        || (clue.is_own_failure() && mentions_127());
    (looked_for && !name.contains(' ')).then_some(name)
}

fn name_from_wrapper<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (_, message) = line.tool_error().filter(|(program, _)| WRAPPERS.contains(program))?;
    Some(unquoted(message.strip_suffix(line.phrase)?.trim_start_matches("failed to run command ")))
}

/// From the shell, "No such file" is as likely to be about a redirect as about a program.
fn name_from_shell<'a>(line: &Line<'a>) -> Option<&'a str> {
    let name = line.shell_error()?.message.strip_suffix(line.phrase)?;
    (!line.phrase.contains("No such file")).then(|| name.trim_start_matches("exec: "))
}

/// npm and other tools run their scripts through CMD on Windows, so its message appears under Niubash too.
fn name_from_cmd<'a>(clue: &Clue<'a>) -> Option<&'a str> {
    let quoted = clue.line.before.strip_prefix('\'')?.strip_suffix('\'')?;
    clue.line.phrase.starts_with(' ').then(|| unquoted(quoted))
}

pub fn unix_word_in_cmd(clue: &Clue) -> Option<String> {
    let name = name_from_cmd(clue).filter(|_| clue.is_own_failure())?;
    let is_variable = name.contains('_') && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let is_unix = is_variable || [".", "export", "source", "rm", "cp", "mv", "cat", "touch", "true"].contains(&name);
    is_unix.then_some(format!(
        "A tool ran its script through CMD, where {} means nothing. Run that script's line here directly, or give \
         npm this shell: `npm run NAME --script-shell \"$NIU_SHELL\"`.",
        code(name)?
    ))
}

pub fn program(clue: &Clue) -> Option<String> {
    let name = name(clue)?;
    Some(format!("{} was not found. {}", code(name)?, advice(name, clue.case)?))
}

fn advice(name: &str, case: &Case) -> Option<String> {
    let is_script = [".sh", ".bat", ".cmd", ".py"].iter().any(|ending| name.ends_with(ending));
    Some(if name.contains(['/', '\\']) {
        "Check the path, which starts from the working folder.".to_owned()
    } else if replaces_path(case) {
        "The command replaces PATH: keep the old value in the new one.".to_owned()
    } else if is_script || ["gradlew", "mvnw"].contains(&name) {
        format!("The working folder is not searched: a file there is {}.", code(&format!("./{name}"))?)
    } else if name.starts_with('-') || !name.chars().all(|c| c.is_alphanumeric() || "+-._".contains(c)) {
        return None;
    } else {
        programs::instead_of(name, case.profile)
    })
}

fn replaces_path(case: &Case) -> bool {
    let sets_afresh = |word: &str| word.strip_prefix("PATH=").is_some_and(|value| !value.contains("PATH"));
    case.outcome.command.split_whitespace().any(sets_afresh)
}

pub fn store_stub(clue: &Clue) -> Option<String> {
    let line = &clue.line;
    let stub_speaks = line.phrase == "Microsoft Store"
        && ["Python", "未找到 Python", "找不到 Python"].iter().any(|start| line.text.starts_with(start));
    let stub_is_denied = line.shell_error().is_some()
        && line.after.strip_suffix(": Permission denied").is_some_and(|path| PYTHONS.contains(&file_stem(path)));
    let called = called_python(clue.case);
    ((stub_speaks || stub_is_denied) && (called.is_some() || clue.is_own_failure()))
        .then(|| about_stub(called.unwrap_or("python3"), clue.case))
}

/// Without a console the stub may print nothing. It exits with 9009, whose low byte is 49.
pub fn silent_store_stub(case: &Case) -> Option<String> {
    let stub_code = case.on_windows() && (case.exited_with(9009) || case.exited_with(49));
    if !stub_code || !case.outcome.stderr.trim().is_empty() {
        return None;
    }
    let name = called_python(case)?;
    (!case.profile.has_program(name)).then(|| about_stub(name, case))
}

fn called_python(case: &Case) -> Option<&'static str> {
    PYTHONS.into_iter().find(|name| case.call_of(name).is_some())
}

fn about_stub(name: &str, case: &Case) -> String {
    format!(
        "`{name}` is only the Microsoft Store's stub here, not Python. {}",
        programs::instead_of(name, case.profile)
    )
}
