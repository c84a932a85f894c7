//! Running other programs.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

use anyhow::{Context, Result, ensure};

/// Prints a line of progress, past the test harness's capture.
pub fn announce(text: &str) {
    let _ = writeln!(io::stderr(), "==> {text}");
}

/// The first of `names` that is on PATH.
pub fn on_path(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

/// PATH, with `folder` first.
pub fn path_with(folder: &Path) -> Result<OsString> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths(iter::once(folder.to_owned()).chain(env::split_paths(&inherited)))?)
}

/// The first dotted number that `program --version` prints; empty if it cannot run.
pub(crate) fn version_of(program: &Path) -> Vec<u32> {
    let banner = Command::new(program).arg("--version").read().unwrap_or_default();
    let number = banner.split(|c: char| !c.is_ascii_digit() && c != '.').find(|word| word.contains('.'));
    number.unwrap_or_default().split('.').map_while(|part| part.parse().ok()).collect()
}

/// Ways to run a command to its end, where a failure is an error that names the command.
pub trait Run {
    /// Shows the output.
    fn run(&mut self) -> Result<()>;
    /// Shows the output on stderr, so that it cannot mix with the caller's own results.
    fn run_aside(&mut self) -> Result<()>;
    /// Returns stdout, trimmed.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.stdin(Stdio::null()).status().with_context(|| format!("cannot start `{}`", spelled(self)))?;
        ensure!(status.success(), "`{}` failed ({status})", spelled(self));
        Ok(())
    }

    fn run_aside(&mut self) -> Result<()> {
        self.stdout(io::stderr()).run()
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| format!("cannot start `{}`", spelled(self)))?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{}` failed ({}): {stderr}", spelled(self), output.status);
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

fn spelled(command: &Command) -> String {
    let words = iter::once(command.get_program()).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
