//! One report on the machine, for dsh and the command line.

use std::fmt;

use serde::Serialize;

use crate::machine::{Candidate, Confinement, Host, Platform, Profile, locate};

/// What a host has found out.
#[derive(Debug, Clone, Copy)]
pub struct Examination<'a> {
    pub host: &'a Host,
    pub niu_path: Option<&'a str>,
    pub found: Option<&'a Candidate>,
    pub profile: &'a Profile,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fact {
    pub name: &'static str,
    pub value: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub problem: String,
    pub fix: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ShieldedFault {
    pub name: &'static str,
    pub effect: String,
    pub shield: &'static str,
}

/// Displays as the text report and serializes as the JSON one. A host adds what only it knows to `facts` and
/// `problems`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    pub facts: Vec<Fact>,
    pub faults: Vec<ShieldedFault>,
    pub problems: Vec<Problem>,
}

/// Hardly a turn passes without these.
const BASIC_TOOLS: &str = "ls cat head tail grep sed find sort wc rm mkdir cp mv";
const OTHER_TOOLS: &str = "awk git rg fd jq curl wget tar zip unzip make python python3 py node npm wpm";

impl Report {
    pub fn new(examination: Examination) -> Self {
        let Examination { host, niu_path, found, profile } = examination;
        let mut report = Self::default();
        let Some(niu) = found else {
            report.add_fact("niu", "not found".to_owned());
            report.add_problem(locate::not_found(host, niu_path), &locate::how_to_install(host.platform));
            return report;
        };
        report.add_fact("niu", format!("{} (from {})", niu.path, niu.source.name()));
        report.add_fact("version", profile.version.as_deref().unwrap_or("unknown").to_owned());
        for (source, value) in locate::named_places(host, niu_path).take_while(|(source, _)| *source != niu.source) {
            let problem = format!("{} is \"{value}\", which is no program, so {} is used.", source.name(), niu.path);
            report.add_problem(problem, "Correct the path, or remove the setting.");
        }
        if let Some(error) = &profile.probe_error {
            let problem = format!("niu could not be asked about this machine: {error}. Every fault is assumed.");
            let fix = "Check that `niu -c 'echo ok'` prints ok at once, and that no NIU_ENV or BASH_ENV file \
                exits or waits. If it fails, reinstall Niubash.";
            report.add_problem(problem, fix);
        }
        if profile.probed {
            report.add_tools(profile);
            report.add_shells(profile);
        }
        report.add_confinement(&profile.confinement);
        report.add_faults(profile);
        report
    }

    fn add_fact(&mut self, name: &'static str, value: String) {
        self.facts.push(Fact { name, value });
    }

    fn add_problem(&mut self, problem: String, fix: &str) {
        self.problems.push(Problem { problem, fix: fix.to_owned() });
    }

    fn add_tools(&mut self, profile: &Profile) {
        let among = |tools: &'static str, present: bool| {
            tools.split(' ').filter(|tool| profile.has_program(tool) == present).collect::<Vec<_>>().join(" ")
        };
        self.add_fact(
            "tools",
            format!("{} programs, among them: {}", profile.programs().count(), among(OTHER_TOOLS, true)),
        );
        self.add_fact("not installed", among(OTHER_TOOLS, false));
        let missing = among(BASIC_TOOLS, false);
        if !missing.is_empty() {
            let fix = match profile.platform {
                Platform::Windows => {
                    "Use a full Niubash, which has a `winuxcmd` folder beside niu.exe: \
                    `winget install --id Unixwin.Niubash`. A build from cargo has no tools."
                }
                Platform::Linux => "Install them, or add their folder to PATH.",
            };
            self.add_problem(format!("Basic tools are missing: {missing}."), fix);
        }
        let stubs: Vec<_> = ["python", "python3"].into_iter().filter(|name| profile.is_store_stub(name)).collect();
        if !stubs.is_empty() {
            self.add_fact("Store stubs", format!("{} (they only open the Microsoft Store)", stubs.join(" ")));
        }
    }

    fn add_shells(&mut self, profile: &Profile) {
        for name in ["bash", "sh"] {
            let whose = match (profile.is_own_shell(name), profile.has_program(name)) {
                (true, _) => "Niubash",
                (false, true) => "not known to be Niubash, so the model is told to write `niu`",
                (false, false) => "absent, so the model is told to write `niu`",
            };
            self.add_fact(name, whose.to_owned());
        }
        let scripts: Vec<_> = profile.powershell_scripts().collect();
        if !scripts.is_empty() {
            self.add_fact("PowerShell scripts on PATH", scripts.join(" "));
        }
    }

    fn add_confinement(&mut self, confinement: &Confinement) {
        match confinement {
            Confinement::Untested => {}
            Confinement::Works => self.add_fact("confined pipeline", "works".to_owned()),
            Confinement::Fails(error) => self.add_problem(
                format!("niu cannot run a pipeline inside dsh's sandbox: {error}"),
                "Approve each command when dsh asks, install a newer Niubash, or set `sandbox: false` to run \
                commands unconfined. On Linux the sandbox needs bubblewrap, and niu outside /tmp.",
            ),
        }
    }

    fn add_faults(&mut self, profile: &Profile) {
        let imitated: Vec<_> = profile.stand_ins().iter().map(|stand_in| &*stand_in.name).collect();
        if !imitated.is_empty() {
            let effect = format!("niu imitates {}, and not faithfully", imitated.join(" "));
            self.faults.push(ShieldedFault {
                name: "stand-ins",
                effect,
                shield: "the real programs run where installed",
            });
        }
        for about in profile.faults().iter().map(|fault| fault.about()) {
            self.faults.push(ShieldedFault { name: about.name, effect: about.effect.to_owned(), shield: about.shield });
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.facts.iter().try_for_each(|fact| writeln!(f, "{}: {}", fact.name, fact.value))?;
        if !self.faults.is_empty() {
            writeln!(f, "\nFaults of this Niubash, each with its shield:")?;
        }
        for fault in &self.faults {
            writeln!(f, "- {}: {}. Shield: {}.", fault.name, fault.effect, fault.shield)?;
        }
        writeln!(f, "\n{}", if self.problems.is_empty() { "No problems." } else { "Problems:" })?;
        self.problems.iter().try_for_each(|problem| writeln!(f, "- {problem}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  Fix: {}", self.problem, self.fix)
    }
}
