//! The shell tool's description. Some presets drop every prompt section, so it stands alone.

use super::{Situation, Tool, join, when};

const WRITE_BASH: &str = "Write Bash, never PowerShell or CMD: `$NAME`, `export NAME=value`, `2>/dev/null`, and Unix \
    tools in place of cmdlets.";

const WINDOWS_PATHS: &str =
    "Write paths with forward slashes (`src/main.rs`, `C:/Users/me`), quoted if they hold spaces.";

/// For when dsh's own text describes PowerShell. It carries over the cautions that hold for any shell.
const ONE_SHOT: &str = "Runs one Bash command and returns its stdout and stderr. Every call starts a new shell, so set \
    `workdir` rather than rely on `cd`. `$DSH_*` variables describe the harness. Long output keeps its tail, and the \
    whole is saved to a file that the result names. Give `description` before `command`.";

const PERSISTENT: &str = "Runs Bash commands in one shell that persists: its working folder and variables carry over \
    to later calls. Avoid commands with very large output, and start long-lived ones in the background with `&`.";

const DELETING: &str = "Before a delete or move, check that the absolute target path is the one you mean, and write \
    `${VAR:?}` for a variable in it, since an unset one expands to nothing.";

const DENIALS: &str =
    "`[sandbox: file access denied under <mode> mode]` is a denial by policy: do not retry another way.";

/// dsh says this only in the description of the tool that ours replaces on Windows.
const WINDOWS_CAUTIONS: &str = "A command that was killed ends with exit code 1 and no signal marker.";

impl Situation<'_> {
    /// The shell tool's description, given the one that dsh wrote for it.
    pub fn tool_description(&self, tool: Tool, stock: &str) -> String {
        let ours =
            [self.identity(), WRITE_BASH, when(self.on_windows(), WINDOWS_PATHS), &self.refusals(), &self.notices()];
        let cautions = when(self.on_windows() && tool == Tool::OneShot, WINDOWS_CAUTIONS);
        format!("{}\n\n{}", join(&ours, " "), join(&[&self.usage(tool, stock), cautions], " "))
    }

    fn usage(&self, tool: Tool, stock: &str) -> String {
        let lower = stock.to_ascii_lowercase();
        if stock.trim().is_empty() || lower.contains("powershell") || lower.contains("pwsh") {
            return match tool {
                Tool::OneShot => join(&[ONE_SHOT, DELETING, when(self.sandbox, DENIALS)], " "),
                Tool::Persistent => join(&[PERSISTENT, DELETING], " "),
            };
        }
        let stock = stock.replace("`bash -c`", "`niu -c`");
        let is_true = |sentence: &&str| self.sandbox || !sentence.contains("run under a file sandbox");
        stock.split_inclusive(". ").filter(is_true).collect::<String>().trim_end().to_owned()
    }
}
