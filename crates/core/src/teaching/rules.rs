//! The rules section: write Bash, and the habits that get in the way.

use super::notices::Refused;
use super::{Situation, join, when};

/// Bash, and the foreign spelling that it replaces: the habits that agents have most often.
const HABITS: [(&str, &str); 11] = [
    ("echo \"$PATH\"", "echo $env:PATH"),
    ("export MODE=dev", "$env:MODE = \"dev\""),
    ("n=1", "$n = 1"),
    ("ls 2>/dev/null", "ls 2>$null"),
    ("head -n 20 a.txt", "Get-Content a.txt -TotalCount 20"),
    ("nl -ba a.txt | sed -n '10,40p'", "(Get-Content a.txt)[9..39]"),
    ("grep -n TODO a.txt", "Select-String TODO a.txt"),
    ("ls -R src", "ls -Recurse src"),
    ("if [ -e a.txt ]; then echo yes; fi", "if (Test-Path a.txt) { echo yes }"),
    ("cd \"$HOME\"", "cd /d %USERPROFILE%"),
    ("cat src/main.rs", "type src\\main.rs"),
];

const OTHER_SHELLS: &str =
    "Send the command itself, never wrapped in `pwsh`, `powershell`, `cmd`, `wsl` or a `.ps1` file.";

impl Situation<'_> {
    /// The rules section. With `rules` off it holds only the notices that must not be lost, and is usually empty.
    pub fn rules_section(&self, rules: bool) -> String {
        if !rules {
            return self.notices();
        }
        let opening = join(
            &[
                self.identity(),
                "Write every shell command in Bash: it reads PowerShell and CMD syntax as something else, often with \
                 a wrong result and exit code 0.",
                when(self.refused(true) != Refused::Never, OTHER_SHELLS),
                &self.refusals(),
            ],
            " ",
        );
        let mut habits: Vec<String> =
            HABITS.iter().map(|(bash, foreign)| format!("- `{bash}`, not `{foreign}`")).collect();
        habits.push("- For text of several lines use a quoted here-doc (`<<'EOF'`), not `@'…'@`.".to_owned());
        let hints = "When stderr ends with a line from `Niubash hint`, act on it before you retry.";
        join(&[&opening, &habits.join("\n"), when(self.hints, hints), &self.notices()], "\n\n")
    }
}
