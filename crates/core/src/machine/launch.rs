//! How to start a command on niu.

use serde::Serialize;

use super::environment::{Environment, fits_command_line, lenient_eval};
use super::shields::script_files::{self, ReadFile};
use super::shields::startup::{self, Paths};
use super::shields::{self, Reach, drive_paths};
use super::{Host, Platform, Profile};
use crate::check::Normalised;
use crate::text::quote;

/// A file that must be in place before a command starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct File {
    /// In the shell's folder.
    pub path: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Launch {
    pub argv: Vec<String>,
    /// Added to the environment.
    pub env: Vec<(String, String)>,
}

/// What to type into a persistent shell in place of a command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct TerminalInput {
    pub text: String,
    /// To write first, and to remove once the command has ended.
    pub file: Option<File>,
}

/// One niu, and how the user wants it started.
#[derive(Debug, Clone)]
pub struct Shell {
    platform: Platform,
    niu: String,
    arguments: Vec<String>,
    folder: String,
    /// The user's own `NIU_ENV`, which ours takes the place of.
    niu_env: Option<String>,
    has_bash_env: bool,
}

/// Names the startup file for a shell that does not read it through `NIU_ENV`.
const STARTUP: &str = "NIUBASH_ONLY_STARTUP";

/// A terminal takes lines of 1,024 bytes on some systems, and dsh adds to a command and escapes it.
const TYPED_BYTES: usize = 300;

impl Shell {
    /// `arguments` go before the command, as `["-c"]` does. `folder` is private to the user, and is in one of
    /// [`Host::storage_folders`].
    pub fn new(host: &Host, niu: &str, arguments: &[String], folder: &str) -> Self {
        Self {
            platform: host.platform,
            niu: niu.to_owned(),
            arguments: arguments.to_vec(),
            folder: folder.to_owned(),
            niu_env: host.variable("NIU_ENV").map(String::from),
            has_bash_env: host.variable("BASH_ENV").is_some(),
        }
    }

    pub fn niu(&self) -> &str {
        &self.niu
    }

    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// The files that carry the shields into scripts, nested shells and the terminal. Launches rely on them.
    pub fn startup_files(&self, profile: &Profile) -> [File; 2] {
        let (startup, rare) = (self.startup_path(), self.path("rare.sh"));
        let users_file = self.niu_env.as_deref().filter(|file| *file != startup);
        let text = startup::text(profile, &Paths { startup: &startup, rare: &rare, users_file, niu: &self.niu });
        [File { path: rare, text: startup::rare_text(profile) }, File { path: startup, text }]
    }

    /// How to run a command. Words appended to `argv` become `$0`, `$1` and so on. The error is a refusal, with a
    /// form that works. `read` is asked for the scripts that the command starts.
    pub fn launch(&self, profile: &Profile, command: &str, read: ReadFile) -> Result<Launch, String> {
        let has_functions = startup::is_needed(profile) && (self.niu_env.is_some() || self.has_bash_env);
        let mut env = Environment::default();
        let command = script_files::substitute(Normalised::of(command).text, profile, read, &mut env);
        let (mut text, mut reach) = shields::apply(command, profile, has_functions)?;
        if has_functions {
            reach = Reach::ThisShell;
        }
        // Whatever we add stays on the first line, so that line numbers hold.
        let can_source = startup::can_source(&self.startup_path());
        let (variable, prefix) = match reach {
            Reach::Nothing => (None, String::new()),
            Reach::Children if can_source => (Some(STARTUP), format!("export NIU_ENV=\"${STARTUP}\"; ")),
            Reach::ThisShell if can_source && self.reads_niu_env() => (Some("NIU_ENV"), String::new()),
            _ => (Some(STARTUP), format!("eval \"$(<\"${STARTUP}\")\"; ")),
        };
        env.0.extend(variable.map(|name| (name.to_owned(), self.startup_path())));

        let paths = (self.platform == Platform::Windows).then(|| drive_paths::Reading::of(&text));
        if paths.as_ref().is_some_and(|paths| paths.is_misread(profile)) || !fits_command_line(&text, self.platform) {
            let meant = paths.map_or_else(|| text.to_string(), |paths| paths.meant());
            text = env.add_script(&meant).into();
        }
        Ok(Launch { argv: self.argv(&(prefix + &text)), env: env.0 })
    }

    /// The argv of a persistent shell on a terminal.
    pub fn terminal_argv(&self) -> Vec<String> {
        [&self.niu, "--noprofile", "--norc", "--noediting", "-i"].map(String::from).into()
    }

    /// Shields a command that a persistent shell will `eval`, and moves a long one into a file. `id` is unique among
    /// the calls under way. The error is a refusal.
    pub fn terminal_input(&self, profile: &Profile, command: &str, id: u32) -> Result<TerminalInput, String> {
        let (text, _) = shields::apply(Normalised::of(command).text, profile, true)?;
        let load = format!("[ -n \"${{{}-}}\" ] || eval \"$(<{})\"", startup::LOADED, quote(&self.startup_path()));
        let lenient = lenient_eval(&text);
        // A terminal acts on control keys, and niu's pre-pass misreads drive paths inside dsh's quoting.
        let is_typable = text.len() <= TYPED_BYTES
            && !text.contains(|key: char| key.is_control() && key != '\n')
            && !text.contains(":\\");
        if is_typable {
            return Ok(TerminalInput { text: format!("{load}; {lenient}{text}"), file: None });
        }
        let path = self.path(&format!("command-{id}.sh"));
        let text = match self.platform {
            Platform::Windows => drive_paths::Reading::of(&text).meant(),
            Platform::Linux => text.into_owned(),
        };
        Ok(TerminalInput {
            text: format!("{load}; eval \"{lenient}$(<{})\"", quote(&path)),
            file: Some(File { path, text }),
        })
    }

    pub(super) fn argv(&self, script: &str) -> Vec<String> {
        [&self.niu].into_iter().chain(&self.arguments).cloned().chain([script.to_owned()]).collect()
    }

    fn startup_path(&self) -> String {
        self.path("shields.sh")
    }

    /// With forward slashes, which mean the same to the host and to niu.
    fn path(&self, name: &str) -> String {
        self.platform.join(&self.folder, name).replace(self.platform.separators(), "/")
    }

    /// An interactive niu does not, nor does one that has `-l` after `-c`.
    fn reads_niu_env(&self) -> bool {
        let has = |word: &String, letter| word.starts_with('-') && !word.starts_with("--") && word.contains(letter);
        self.arguments.last().is_some_and(|word| has(word, 'c')) && !self.arguments.iter().any(|word| has(word, 'i'))
    }
}
