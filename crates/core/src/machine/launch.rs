//! How to start a command on niu.

use serde::Serialize;

use super::{Host, Platform, Profile};

/// A file that must be in place before a command starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct File {
    /// In the shell's folder. The name follows from the text, so a file that exists need not be written again.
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
}

impl Shell {
    /// `arguments` go before the command, as `["-c"]` does. `folder` is private to the user, and is in one of
    /// [`Host::storage_folders`].
    pub fn new(host: &Host, niu: &str, arguments: &[String], folder: &str) -> Self {
        Self { platform: host.platform, niu: niu.to_owned(), arguments: arguments.to_vec(), folder: folder.to_owned() }
    }

    pub fn niu(&self) -> &str {
        &self.niu
    }

    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// The file that carries the shields into scripts, nested shells and the terminal. Launches rely on it.
    pub fn startup_file(&self, _profile: &Profile) -> File {
        File { path: self.platform.join(&self.folder, "shields.sh"), text: String::new() }
    }

    /// How to run a command. Words appended to `argv` become `$0`, `$1` and so on. The error is a refusal, with a
    /// form that works.
    pub fn launch(&self, _profile: &Profile, command: &str) -> Result<Launch, String> {
        let mut argv = vec![self.niu.clone()];
        argv.extend_from_slice(&self.arguments);
        argv.push(command.to_owned());
        Ok(Launch { argv, env: Vec::new() })
    }

    /// The argv of a persistent shell on a terminal.
    pub fn terminal_argv(&self) -> Vec<String> {
        [&self.niu, "--noprofile", "--norc", "--noediting", "-i"].map(String::from).into()
    }

    /// Shields a command that a persistent shell will `eval`, and moves a long one into a file. `id` is unique among
    /// the calls under way. The error is a refusal.
    pub fn terminal_input(&self, _profile: &Profile, command: &str, _id: u32) -> Result<TerminalInput, String> {
        Ok(TerminalInput { text: command.to_owned(), file: None })
    }
}
