//! The questions that niu is asked once, and its answers as a [`Profile`].

use serde::{Deserialize, Serialize};

use super::stand_in::imitations;
use super::{Confinement, Fault, Platform, Profile, Shell, survey};
use crate::text::quote;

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

#[derive(Clone, Copy)]
enum Question {
    Version,
    Trials,
    /// The pre-pass that damages drive paths sees only the text that niu is started with.
    DrivePaths,
    Survey,
    Confined,
}

pub struct Probe {
    platform: Platform,
    questions: Vec<Question>,
    runs: Vec<ProbeRun>,
}

/// Two external programs, since there may be no others, joined by a pipe.
const PIPELINE: &str = r#""$BASH" -c 'echo pi' | "$BASH" -c 'read -r start; echo "${start}ped"'"#;

impl Probe {
    pub fn new(shell: &Shell, options: ProbeOptions) -> Self {
        let platform = shell.platform();
        let mut probe = Self { platform, questions: Vec::new(), runs: Vec::new() };
        let mut ask = |question, argv: Vec<String>| {
            // The user's startup file belongs to the survey, as it may change PATH, but could hide a fault.
            let unset: &[&str] = if matches!(question, Question::Survey) { &[] } else { &["NIU_ENV", "BASH_ENV"] };
            let env = unset.iter().map(|&name| (name.to_owned(), String::new())).collect();
            probe.runs.push(ProbeRun { argv, env, confined: matches!(question, Question::Confined) });
            probe.questions.push(question);
        };
        let plain = |words: &[&str]| [shell.niu()].iter().chain(words).map(|&word| word.to_owned()).collect();
        if options.version {
            ask(Question::Version, plain(&["--version"]));
        }
        ask(Question::Trials, plain(&["-c", &trials(platform)]));
        if platform == Platform::Windows {
            ask(Question::DrivePaths, plain(&["-c", Fault::DrivePaths.about().trial]));
        }
        let mut argv = shell.argv(survey::SCRIPT);
        argv.extend(["niu", platform.path_separator(), if options.shells { "shells" } else { "" }].map(String::from));
        ask(Question::Survey, argv);
        if options.confined {
            ask(Question::Confined, plain(&["-c", PIPELINE]));
        }
        probe
    }

    pub fn runs(&self) -> &[ProbeRun] {
        &self.runs
    }

    /// `outputs` are in the order of [`Self::runs`]. What they do not tell stays as in [`Profile::cautious`].
    pub fn read(&self, outputs: &[Output]) -> Profile {
        let mut profile = Profile::cautious(self.platform);
        for (question, output) in self.questions.iter().zip(outputs) {
            let says = |line: &str| output.stdout.lines().any(|printed| printed == line);
            match question {
                Question::Version => profile.version = version(&output.stdout),
                Question::Trials => {
                    profile.faults.retain(|fault| !says(&format!("{} sound", fault.about().name)));
                    profile.stand_ins.retain(|stand_in| !says(&format!("{} 127", stand_in.name)));
                }
                Question::DrivePaths => profile.faults.retain(|fault| *fault != Fault::DrivePaths || !says("sound")),
                Question::Survey => {
                    survey::read(&output.stdout, &mut profile);
                    profile.probe_error = (!profile.probed).then(|| reason(output));
                }
                Question::Confined if says("piped") => profile.confinement = Confinement::Works,
                Question::Confined => profile.confinement = Confinement::Fails(reason(output)),
            }
        }
        profile
    }
}

/// Prints each fault's name with what its trial printed, and each imitated program's with its status without a PATH.
fn trials(platform: Platform) -> String {
    let mut script = String::from("start=$PWD\n");
    for imitation in imitations(platform) {
        let trial = quote(imitation.trial);
        script += &format!("(PATH=/none; eval {trial}) >/dev/null 2>&1; echo {} $?\n", imitation.name);
    }
    for about in Fault::possible_on(platform).filter(|fault| *fault != Fault::DrivePaths).map(Fault::about) {
        script += &format!("printf '{} '; ({}); echo; cd \"$start\"\n", about.name, about.trial);
    }
    script
}

fn version(output: &str) -> Option<String> {
    Some(output.strip_prefix("Niubash ")?.split_whitespace().next()?.to_owned())
}

fn reason(output: &Output) -> String {
    let line = output.stderr.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or("it did not answer");
    line[..line.floor_char_boundary(300)].to_owned()
}
