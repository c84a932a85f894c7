//! What the plugin does with dsh's own rows, in a profile or in a preset.

use serde::{Deserialize, Serialize};

const EXECUTOR: &str = "dsh-niubash-only/executor";
const PWSH_EXECUTOR: &str = "@deepseek-ai/dsh-pwsh-sandbox";
const PRESET: &str = "@deepseek-ai/dsh-agent-preset";
const BASH_TOOL: &str = "@deepseek-ai/dsh-tool-bash";
const PWSH_TOOL: &str = "@deepseek-ai/dsh-tool-pwsh";
const PERSISTENT_BASH_TOOL: &str = "@deepseek-ai/dsh-tool-bash-persistent";
const PERSISTENT_PWSH_TOOL: &str = "@deepseek-ai/dsh-tool-pwsh-persistent";
const TERMINAL_TOOLS: &str = "@deepseek-ai/dsh-tool-terminal";
/// Despite its name, it also starts PowerShell.
const TERMINAL_BACKEND: &str = "@deepseek-ai/dsh-terminal-bash";

/// The modules for which [`role`] may have an answer.
pub const MODULES: [&str; 6] = [PRESET, BASH_TOOL, PWSH_TOOL, PERSISTENT_BASH_TOOL, TERMINAL_TOOLS, TERMINAL_BACKEND];
/// The only modules that [`takeover_applies`] looks at.
pub const EXECUTORS: [&str; 2] = [EXECUTOR, PWSH_EXECUTOR];

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    pub id: String,
    /// The module that it loads.
    pub name: String,
    pub enabled: bool,
    /// The `shellPath` of a terminal backend, or empty.
    pub shell_path: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// Holds rows of its own, to which [`swaps`] applies.
    Preset,
    /// A tool that runs each command through `ctx.shell`.
    OneShot,
    /// A tool that types each command into one lasting shell.
    Persistent,
    /// The tools that open terminals and send them text.
    Terminals,
    /// Starts the shell for the two above.
    Backend,
}

/// Replaces an enabled PowerShell tool with its Bash twin.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Swap {
    /// The index of the row to disable.
    pub off: usize,
    /// The index of the row to enable. Without one, a row of `module` has to be added.
    pub on: Option<usize>,
    pub module: &'static str,
}

fn has_enabled(rows: &[Row], name: &str) -> bool {
    rows.iter().any(|row| row.enabled && row.name == name)
}

/// A user who has disabled our executor, or brought back dsh's PowerShell one, wants dsh's rows as they are.
pub fn takeover_applies(profile_rows: &[Row]) -> bool {
    has_enabled(profile_rows, EXECUTOR) && !has_enabled(profile_rows, PWSH_EXECUTOR)
}

/// A terminal that was pointed at something else on purpose, such as a Python prompt.
fn starts_another_program(row: &Row) -> bool {
    let file = row.shell_path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let program = file.strip_suffix(".exe").unwrap_or(&file);
    row.enabled && row.name == TERMINAL_BACKEND && !["", "bash", "sh", "niu", "pwsh", "powershell"].contains(&program)
}

/// How a row of `module` is taken over, given the list that holds it.
pub fn role(module: &str, rows: &[Row]) -> Option<Role> {
    // A backend and its tools go together: a tool that types PowerShell needs its PowerShell.
    let terminal_is_ours = !rows.iter().any(starts_another_program)
        && !rows.iter().enumerate().any(|(index, row)| {
            row.enabled
                && row.name == PERSISTENT_PWSH_TOOL
                && !swaps(rows).iter().any(|swap| swap.off == index && swap.on.is_some())
        });
    match module {
        PRESET => Some(Role::Preset),
        BASH_TOOL | PWSH_TOOL => Some(Role::OneShot),
        PERSISTENT_BASH_TOOL if terminal_is_ours => Some(Role::Persistent),
        TERMINAL_TOOLS if terminal_is_ours => Some(Role::Terminals),
        TERMINAL_BACKEND if terminal_is_ours => Some(Role::Backend),
        _ => None,
    }
}

pub fn swaps(rows: &[Row]) -> Vec<Swap> {
    let swap = |(off, row): (usize, &Row)| {
        let module = match row.name.as_str() {
            PWSH_TOOL => BASH_TOOL,
            PERSISTENT_PWSH_TOOL if !rows.iter().any(starts_another_program) => PERSISTENT_BASH_TOOL,
            _ => return None,
        };
        row.enabled.then(|| Swap { off, on: rows.iter().position(|twin| twin.name == module), module })
    };
    rows.iter().enumerate().filter_map(swap).collect()
}

/// Whether a tool of this name runs shell commands.
pub fn is_shell_tool(name: &str) -> bool {
    const SHELLS: [&str; 12] =
        ["bash", "sh", "shell", "zsh", "fish", "nu", "nushell", "pwsh", "powershell", "cmd", "wsl", "winuxsh"];
    let name = name.to_ascii_lowercase();
    name == "terminal_send" || name.split(['_', '-']).any(|word| SHELLS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(name: &str, enabled: bool) -> Row {
        Row { name: name.to_owned(), enabled, ..Row::default() }
    }

    fn backend(shell_path: &str) -> Row {
        Row { shell_path: shell_path.to_owned(), ..row(TERMINAL_BACKEND, true) }
    }

    #[test]
    fn swaps_only_a_powershell_tool_that_is_enabled() {
        let on_windows = [row(BASH_TOOL, false), row(PWSH_TOOL, true)];
        assert_eq!(swaps(&on_windows), [Swap { off: 1, on: Some(0), module: BASH_TOOL }]);
        assert_eq!(swaps(&[row(BASH_TOOL, false), row(PWSH_TOOL, false)]), []);
        assert_eq!(
            swaps(&[row(PERSISTENT_PWSH_TOOL, true)]),
            [Swap { off: 0, on: None, module: PERSISTENT_BASH_TOOL }]
        );
    }

    #[test]
    fn takes_a_terminal_whole_or_not_at_all() {
        for path in ["", r"C:\Program Files\Git\bin\BASH.EXE", r"C:\pwsh\pwsh.exe", "/opt/niu"] {
            let rows = [backend(path), row(PERSISTENT_BASH_TOOL, false), row(PERSISTENT_PWSH_TOOL, true)];
            assert_eq!(role(TERMINAL_BACKEND, &rows), Some(Role::Backend), "{path}");
        }
        let python = [backend("/usr/bin/python3"), row(TERMINAL_TOOLS, true)];
        assert_eq!((role(TERMINAL_BACKEND, &python), role(TERMINAL_TOOLS, &python)), (None, None));
        assert_eq!(role(TERMINAL_BACKEND, &[backend(""), row(PERSISTENT_PWSH_TOOL, true)]), None);
    }

    #[test]
    fn stands_back_when_the_executor_is_not_wanted() {
        assert!(takeover_applies(&[row(EXECUTOR, true), row("@deepseek-ai/dsh-pwsh-sandbox", false)]));
        assert!(!takeover_applies(&[row(EXECUTOR, false)]));
        assert!(!takeover_applies(&[row(EXECUTOR, true), row("@deepseek-ai/dsh-pwsh-sandbox", true)]));
    }

    #[test]
    fn knows_shell_tools_by_whole_words() {
        assert!(["pwsh", "PowerShell", "mcp__win__run_shell", "terminal_send"].into_iter().all(is_shell_tool));
        assert!(!["push", "menu", "publish", "terminal_read", "run_code"].into_iter().any(is_shell_tool));
    }
}
