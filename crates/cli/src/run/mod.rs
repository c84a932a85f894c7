//! `niubash-only -c COMMAND`: checks the command, runs it through niu with the shields, and adds a hint.

mod request;
mod tap;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use niubash_core::hints::{Outcome, hint};
use niubash_core::machine::missing;

use crate::judge::Judge;
use crate::machine::Machine;
use crate::system;
pub use request::Request;
use tap::Tap;
pub use tap::{RELAY, relay};

pub const USAGE: &str = "niubash-only <COMMAND>\n       niubash-only [SHELL OPTIONS] -c BASH [NAME [ARGUMENTS]...]";
pub const HELP: &str = "With -c it is a shell: it checks BASH, runs it on Niubash and explains a failure. \
    It exits as BASH does, with 1 if that is refused, and with 127 if there is no niu.";

const NO_SHELL: u8 = 127;

pub fn run(request: Request) -> Result<ExitCode> {
    let machine = Machine::find();
    let Some(shell) = machine.shell(&request.options) else {
        say(&missing(&machine.host, None));
        return Ok(ExitCode::from(NO_SHELL));
    };
    let profile = machine.profile();
    let launch = match Judge::new(profile.clone(), &[])?.check(&request.command) {
        Some(report) if report.refused => Err(report.message),
        warning => {
            warning.inspect(|report| say(&report.message));
            shell.launch(&profile, &request.command, &read_file)
        }
    };
    let Ok(launch) = launch.inspect_err(|refusal| say(refusal)) else { return Ok(ExitCode::FAILURE) };

    let (reader, writer) = io::pipe()?;
    let mut niu = Command::new(&launch.argv[0]);
    niu.args(&launch.argv[1..]).args(&request.operands).envs(launch.env);
    // Streams that end in one place must share the pipe, or their lines would change order.
    if !io::stdout().is_terminal() && system::stdout_is_stderr() {
        niu.stdout(writer.try_clone()?);
    }
    let child = system::spawn_in_our_place(niu.stderr(writer));
    // Closes our copies of the pipe's writing end.
    drop(niu);
    let mut child = child.with_context(|| format!("cannot start {}", shell.niu()))?;
    let tap = Tap::start(reader);
    let status = child.wait()?;

    let stderr = tap.finish()?;
    let outcome =
        Outcome { command: &request.command, stderr: &stderr, exit_code: status.code(), ..Outcome::default() };
    if let Some(hint) = hint(&outcome, &profile) {
        let line_end = if stderr.is_empty() || stderr.ends_with('\n') { "" } else { "\n" };
        say(&format!("{line_end}{hint}"));
    }
    system::end_like(status)
}

fn read_file(path: &str, max_bytes: usize) -> Option<String> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= max_bytes as u64)?;
    fs::read_to_string(path).ok()
}

/// A closed stderr must not change the exit code.
fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
