//! The part of the doctor's report that is about dsh.

use serde::Deserialize;

use super::config::Config;
use super::rows::Row;
use crate::doctor::{Examination, Fact, Problem, Report};

pub const COMMAND_DESCRIPTION: &str = "Examine the Niubash shell: which niu, its tools, shields, sandbox and problems";
pub const COMMAND_USAGE: &str = "Usage: /niubash doctor";

pub const TAKEOVER_FAILED: &str = "This version of dsh does not let the plugin take over its shell tools. \
    One-shot commands are still checked; terminal and persistent shells are refused. Update or remove dsh-niubash-only.";

/// Bundles that bring a shell of their own, with the starts of their rows' module names.
const RIVALS: [(&str, &[&str]); 3] = [
    ("dsh-nushell-only", &["dsh-nushell-only"]),
    ("@cmx666/dsh-winuxsh-bundle", &["@cmx666/dsh-winuxsh-"]),
    ("@cmx666/dsh-niu-bundle", &["@cmx666/dsh-niu-", "@cmx666/dsh-niubash-"]),
];

/// What the plugin sees of the running dsh.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Composition {
    pub profile_name: String,
    pub rows: Vec<Row>,
    /// The row that owns `ctx.shell`, unless that is ours.
    pub other_provider: Option<Row>,
    /// The mode of dsh's file policy.
    pub mode: String,
    /// Shell tools that the model is offered and that we have not taken over.
    pub foreign_tools: Vec<String>,
}

fn known_rival(row: &Row) -> Option<&'static str> {
    let rival = RIVALS.iter().find(|(_, modules)| modules.iter().any(|start| row.name.starts_with(start)));
    rival.map(|(bundle, _)| *bundle)
}

/// The installed package that a row comes from. dsh's own rows and local files have none to remove.
fn package(row: &Row) -> Option<&str> {
    let name = row.name.as_str();
    if name.starts_with(['.', '/']) || name.contains(':') || name.starts_with("@deepseek-ai/") {
        return None;
    }
    let end = name.match_indices('/').nth(usize::from(name.starts_with('@'))).map_or(name.len(), |(at, _)| at);
    Some(&name[..end])
}

impl Composition {
    fn removal(&self, row: &Row) -> String {
        match known_rival(row).or_else(|| package(row)) {
            Some(name) => format!("Run `dsh plugin --profile {} remove {name}` and restart dsh.", self.profile_name),
            None => format!("Give row {} `disabled: true` in the profile's cordis.patch.yml and restart dsh.", row.id),
        }
    }

    fn rival_problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut named = Vec::new();
        if let Some(row) = &self.other_provider {
            named.extend(known_rival(row));
            let problem = format!(
                "Row {} ({}) owns dsh's shell, so its commands do not run on Niubash and are not checked.",
                row.id, row.name
            );
            problems.push(Problem { problem, fix: self.removal(row) });
        }
        for row in self.rows.iter().filter(|row| row.enabled) {
            let Some(rival) = known_rival(row).filter(|rival| !named.contains(rival)) else { continue };
            named.push(rival);
            let problem = format!(
                "{rival} is installed too (row {}). It competes for dsh's shell, and may teach the model another one.",
                row.id
            );
            problems.push(Problem { problem, fix: self.removal(row) });
        }
        problems
    }

    /// The whole report, and those of its problems that are printed at start-up.
    pub fn diagnose(&self, examination: Examination, config: &Config) -> (Report, Vec<String>) {
        let mut report = Report::new(examination);
        let unannounced =
            if examination.found.is_none() && !config.require_niubash { report.problems.len() } else { 0 };
        self.examine(config, &mut report);
        let notices = report.problems[unannounced..].iter().map(Problem::to_string).collect();
        (report, notices)
    }

    fn examine(&self, config: &Config, report: &mut Report) {
        let provider = self.other_provider.as_ref().map_or("dsh-niubash-only", |row| &row.name);
        let sandbox = match (config.sandbox, config.confines(&self.mode)) {
            (false, _) => "off (`sandbox: false`); commands report danger-full-access".to_owned(),
            (true, false) => format!("follows dsh's policy, now {}, which confines nothing", self.mode),
            (true, true) => format!("follows dsh's policy, now {}", self.mode),
        };
        report.facts.push(Fact { name: "shell provider", value: provider.to_owned() });
        report.facts.push(Fact { name: "dsh sandbox", value: sandbox });
        report.problems.extend(self.rival_problems());
        if !config.sandbox {
            report.problems.push(Problem {
                problem: "`sandbox: false` is set: commands run on the host with full access (danger-full-access), \
                    even in a read-only conversation."
                    .to_owned(),
                fix: "Remove `sandbox: false` from row niubash-executor, unless that is what you want.".to_owned(),
            });
        }
        report.problems.extend(self.foreign_tools.iter().map(|name| Problem {
            problem: format!("The shell tool `{name}` is not taken over, and keeps its own description."),
            fix: "Disable the plugin or preset row that adds it, if Niubash should be the only shell.".to_owned(),
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(id: &str, name: &str) -> Row {
        Row { id: id.to_owned(), name: name.to_owned(), enabled: true, ..Row::default() }
    }

    fn fixes(other_provider: Option<Row>, rows: Vec<Row>) -> Vec<String> {
        let composition = Composition { profile_name: "web".to_owned(), rows, other_provider, ..Default::default() };
        composition.rival_problems().into_iter().map(|problem| problem.fix).collect()
    }

    #[test]
    fn names_the_bundle_to_remove_once_whoever_won() {
        for (module, bundle) in [
            ("dsh-nushell-only/executor", "dsh-nushell-only"),
            ("@cmx666/dsh-winuxsh-sandbox", "@cmx666/dsh-winuxsh-bundle"),
            ("@cmx666/dsh-niu-sandbox", "@cmx666/dsh-niu-bundle"),
        ] {
            let fix = [format!("Run `dsh plugin --profile web remove {bundle}` and restart dsh.")];
            let rows = vec![row("a", module), row("b", module)];
            assert_eq!(fixes(None, rows.clone()), fix);
            assert_eq!(fixes(Some(row("a", module)), rows), fix);
            assert_eq!(fixes(None, vec![Row { enabled: false, ..row("a", module) }]), [""; 0]);
        }
    }

    #[test]
    fn tells_how_to_be_rid_of_an_unknown_provider() {
        let fix = |module| fixes(Some(row("theirs", module)), Vec::new()).remove(0);
        assert!(fix("@acme/fish/executor").contains("remove @acme/fish`"));
        assert!(fix("dsh-fish/executor").contains("remove dsh-fish`"));
        for module in ["./shell.mjs", "file:///C:/shell.mjs", "@deepseek-ai/dsh-bash-sandbox"] {
            assert!(fix(module).starts_with("Give row theirs `disabled: true`"));
        }
    }
}
