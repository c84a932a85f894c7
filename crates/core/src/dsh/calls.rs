//! What the model reads about one call, beyond refusals and hints.

use crate::machine::{self, Confinement, Host, Platform, Profile};
use crate::text::drive_path;

/// How dsh's persistent tool ends the result of a command.
const FINISHED: &str = "[Command finished with exit code ";
/// The prompt that dsh gives a terminal's shell.
const PROMPT: &str = "dsh> ";

const COMMAND_NOT_FOUND: i32 = 127;

pub const ASK_STATUS: &str = "echo $?";

const WAYS_ON: &str = "Ways on: send the command again with `sandbox_permissions` so that dsh asks the user's approval; \
    or the user installs a newer Niubash, or sets `sandbox: false` in row niubash-executor to run commands unconfined.";

pub const EXECUTOR_DOWN: &str = "Nothing ran: row niubash-executor of dsh-niubash-only did not start. \
    dsh printed the reason at start-up; the user has to correct it and restart dsh.";

pub const UNFAMILIAR_DSH: &str = "Nothing ran: this version of dsh starts its shell in a way that dsh-niubash-only \
    does not know. The user has to update or remove the plugin.";

pub const SHELL_RESTARTED: &str = "Niubash note: `niuPath`, `sandbox` or the plugin changed, so this command ran in a new \
    shell, with a fresh current directory and environment.";

pub const TERMINAL_OUTDATED: &str = "Nothing was sent: `niuPath`, `sandbox` or the plugin changed after this terminal was \
    opened. Close it and open a new one.";

pub fn missing_niu(host: &Host, niu_path: Option<&str>) -> String {
    format!("{} dsh needs no restart afterwards.", machine::missing(host, niu_path))
}

pub fn missing_workdir(path: &str) -> String {
    format!("Nothing ran: the working directory `{path}` does not exist or is not a folder.")
}

/// The working folder that a path in niu's spelling means, where that is another.
pub fn native_workdir(platform: Platform, path: &str) -> Option<String> {
    drive_path(path).filter(|_| platform == Platform::Windows)
}

/// The error for a call whose sandbox could not start niu. `reason` is dsh's, where it gave one.
pub fn cannot_confine(reason: Option<&str>) -> String {
    let reason = reason.map(|reason| format!("\nThe sandbox said: {reason}")).unwrap_or_default();
    format!(
        "Nothing ran: Niubash could not start inside dsh's sandbox, and is never run outside it unasked. {WAYS_ON}{reason}"
    )
}

/// The hint for a confined command that got nowhere, on a machine where niu also failed its trial in the sandbox.
pub fn failed_trial(profile: &Profile, exit_code: Option<i32>, has_stdout: bool) -> Option<String> {
    let Confinement::Fails(printed) = &profile.confinement else { return None };
    if has_stdout || matches!(exit_code, Some(0 | COMMAND_NOT_FOUND)) {
        return None;
    }
    let first_line: String = printed.trim().lines().next().unwrap_or("no output").chars().take(200).collect();
    Some(format!(
        "Niubash hint (sandbox): niu could not start or run programs inside dsh's sandbox when dsh started \
         ({first_line}), which may be why this failed. {WAYS_ON}"
    ))
}

/// Splits the persistent tool's result into the command's output and, if it finished, its exit code.
pub fn read_persistent_result(result: &str) -> (&str, Option<i32>) {
    let (output, last_line) = result.rsplit_once('\n').unwrap_or(("", result));
    let exit_code = last_line.strip_prefix(FINISHED).and_then(|rest| rest.strip_suffix(']')?.parse().ok());
    (if exit_code.is_some() { output } else { result }, exit_code)
}

/// Adds lines to the persistent tool's result, keeping dsh's exit marker last.
pub fn annotate_persistent_result(result: &str, lines: &str) -> String {
    let (output, _) = read_persistent_result(result);
    let marker = result[output.len()..].trim_start();
    [output, lines, marker].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Whether the shell, and not a program that it started, will read what is sent after this output.
pub fn is_at_prompt(output: &str) -> bool {
    output.ends_with(PROMPT)
}

/// The persistent tool's result for a command that ended its shell, by `exit`, `exec` or `set -e`. niu only returns to
/// its prompt, so `result` has no exit code and a failure would pass unseen. `answer` is to [`ASK_STATUS`].
pub fn shell_exited(result: &str, answer: &str) -> String {
    let output = result.strip_suffix(PROMPT).unwrap_or(result).trim_end_matches('\n');
    let status = answer.lines().find_map(|line| line.trim().parse::<u8>().ok());
    let code = status.map(|status| format!(": code {status}")).unwrap_or_default();
    let ending =
        format!("[shell exited{code}]\nThe next call starts a new shell, with a fresh directory and environment.");
    if output.is_empty() { ending } else { format!("{output}\n{ending}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_a_drive_path_for_windows_only() {
        for (path, native) in [("/c/a b/中", "C:/a b/中"), ("/d", "D:/"), ("/mnt/e/x", "E:/x"), ("/cygdrive/c/", "C:/")]
        {
            assert_eq!(native_workdir(Platform::Windows, path).as_deref(), Some(native));
            assert_eq!(native_workdir(Platform::Linux, path), None);
        }
        assert!(
            ["/tmp/x", "C:/x", "/1/x", "/中", ""].iter().all(|path| native_workdir(Platform::Windows, path).is_none())
        );
    }

    #[test]
    fn blames_the_sandbox_only_after_a_failed_trial_and_for_a_command_that_got_nowhere() {
        let mut profile = Profile::assumed(Platform::Windows);
        assert_eq!(failed_trial(&profile, Some(1), false), None);
        profile.confinement = Confinement::Fails("no history file\nmore".to_owned());
        assert!(failed_trial(&profile, Some(1), false).unwrap().contains("(no history file)"));
        for (exit_code, has_stdout) in [(1, true), (0, false), (127, false)] {
            assert_eq!(failed_trial(&profile, Some(exit_code), has_stdout), None);
        }
    }

    #[test]
    fn reports_the_status_with_which_a_shell_ended() {
        assert!(
            shell_exited("bye\nexit\ndsh> ", "echo $?\n3\ndsh> ").starts_with("bye\nexit\n[shell exited: code 3]\n")
        );
        assert!(shell_exited("dsh> ", "").starts_with("[shell exited]\n"));
    }

    #[test]
    fn keeps_the_exit_marker_last() {
        let marker = "[Command finished with exit code 127]";
        assert_eq!(read_persistent_result(&format!("a\nb\n{marker}")), ("a\nb", Some(127)));
        assert_eq!(annotate_persistent_result(&format!("a\n{marker}"), "note"), format!("a\nnote\n{marker}"));
        assert_eq!(annotate_persistent_result(marker, "note"), format!("note\n{marker}"));
        assert_eq!(annotate_persistent_result("still waiting", "note"), "still waiting\nnote");
    }
}
