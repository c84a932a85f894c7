//! The manual. Its PowerShell and CMD tables come from the vocabulary that the rules use.

use super::{Situation, join, when};
use crate::vocabulary::{Spelling, cmd, powershell};

impl Situation<'_> {
    /// The body of the skill, and what `niubash-only guide` prints.
    pub fn manual(&self) -> String {
        let opening = join(&[self.identity(), "Write Bash, as you would for GNU Bash 5.", &self.refusals()], " ");
        let parts = [
            &format!("# Manual of {}", self.name_and_version()),
            &opening,
            "## Tools",
            &self.tools(),
            include_str!("manual/syntax.md").trim_end(),
            when(self.on_windows(), include_str!("manual/windows.md").trim_end()),
            "## From PowerShell",
            "Words in capitals stand for your own.",
            &spellings("PowerShell", powershell::SYNTAX.iter()),
            &table(
                "Variable",
                powershell::VARIABLES.iter().map(|each| (cell(&format!("${}", each.foreign)), each.bash)),
            ),
            &table("Cmdlet and aliases", powershell::CMDLETS.iter().map(|cmdlet| (names_of(cmdlet), cmdlet.bash))),
            "## From CMD",
            &spellings(
                "CMD",
                cmd::SYNTAX.iter().chain(cmd::BUILTINS).chain(cmd::SWITCHES.iter().map(|each| &each.spelling)),
            ),
            include_str!("manual/errors.md").trim_end(),
        ];
        join(&parts, "\n\n")
    }
}

fn names_of(cmdlet: &powershell::Cmdlet) -> String {
    let aliases = cmdlet.aliases.iter().filter(|alias| !powershell::SHARED_ALIASES.contains(alias));
    [cmdlet.name].iter().chain(aliases).map(|name| cell(name)).collect::<Vec<_>>().join(", ")
}

fn spellings(heading: &str, spellings: impl Iterator<Item = &'static Spelling>) -> String {
    table(heading, spellings.map(|spelling| (cell(spelling.foreign), spelling.bash)))
}

fn table(heading: &str, rows: impl Iterator<Item = (String, &'static str)>) -> String {
    rows.fold(format!("| {heading} | Bash |\n|---|---|"), |table, (foreign, bash)| {
        table + &format!("\n| {foreign} | {} |", cell(bash))
    })
}

/// A model reads the text and not its rendering, so a `|` stays as it must be typed.
fn cell(code: &str) -> String {
    if code.contains('`') { format!("`` {code} ``") } else { format!("`{code}`") }
}
