//! The questions that niu is asked once, and its answers as a [`Profile`].

use serde::{Deserialize, Serialize};

use super::{Confinement, Platform, Profile, Shell};

#[derive(Debug, Clone, Copy)]
pub struct ProbeOptions {
    /// Ask for the version.
    pub version: bool,
    /// Find out whose `bash` and `sh` are.
    pub shells: bool,
    /// Try a pipeline of external programs in the host's sandbox.
    pub confined: bool,
}

/// A process to start, with empty input, in a fresh folder that the host removes afterwards. Runs may share the
/// folder and may overlap.
#[derive(Debug, Clone, Serialize)]
pub struct ProbeRun {
    pub argv: Vec<String>,
    /// Added to the host's environment.
    pub env: Vec<(String, String)>,
    /// Whether to run it in the host's sandbox. Such a run writes nothing and needs no particular folder.
    pub confined: bool,
}

/// What a run printed, as far as it got. For a run that could not start, `stderr` holds the reason.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

pub struct Probe {
    platform: Platform,
    runs: Vec<ProbeRun>,
}

impl Probe {
    pub fn new(shell: &Shell, options: ProbeOptions) -> Self {
        let run = |arguments: &[&str], confined| ProbeRun {
            argv: [shell.niu()].iter().chain(arguments).map(|&word| word.to_owned()).collect(),
            env: Vec::new(),
            confined,
        };
        let mut runs = Vec::new();
        if options.version {
            runs.push(run(&["--version"], false));
        }
        if options.confined {
            runs.push(run(&["-c", r#""$NIU_SHELL" -c 'echo piped' | sort"#], true));
        }
        Self { platform: shell.platform(), runs }
    }

    pub fn runs(&self) -> &[ProbeRun] {
        &self.runs
    }

    /// `outputs` are in the order of [`Self::runs`]. What they do not tell stays as in [`Profile::cautious`].
    pub fn read(&self, outputs: &[Output]) -> Profile {
        let mut profile = Profile::cautious(self.platform);
        for (run, output) in self.runs.iter().zip(outputs) {
            if !run.confined {
                profile.version = output.stdout.split(' ').nth(1).map(String::from);
            } else if output.stdout.contains("piped") {
                profile.confinement = Confinement::Works;
            } else {
                profile.confinement = Confinement::Fails(output.stderr.clone());
            }
        }
        profile
    }
}
