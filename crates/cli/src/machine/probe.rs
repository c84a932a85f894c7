//! Starts the probe's processes, side by side and within a time limit.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use niubash_core::machine::{Output, Probe, ProbeOptions, ProbeRun, Profile, Shell};

use crate::system::Family;

const TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn run(shell: &Shell) -> Profile {
    let probe = Probe::new(shell, ProbeOptions { version: true, shells: true, confined: false });
    let outputs = outputs(probe.runs())
        .unwrap_or_else(|error| vec![Output { stdout: String::new(), stderr: error.to_string() }; probe.runs().len()]);
    probe.read(&outputs)
}

/// Output goes to files, which unlike pipes cannot keep us waiting for a grandchild.
fn outputs(runs: &[ProbeRun]) -> io::Result<Vec<Output>> {
    let folder = tempfile::Builder::new().prefix("niubash-only-probe-").tempdir()?;
    let file = |index: usize, stream: &str| folder.path().join(format!("{index}.{stream}"));
    let deadline = Instant::now() + TIME_LIMIT;
    let started =
        runs.iter().enumerate().map(|(index, run)| start(run, folder.path(), &file(index, "out"), &file(index, "err")));
    for family in started.collect::<Vec<_>>() {
        finish(family?, deadline)?;
    }
    let read = |index, stream| fs::read(file(index, stream)).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (0..runs.len()).map(|index| Ok(Output { stdout: read(index, "out")?, stderr: read(index, "err")? })).collect()
}

fn start(run: &ProbeRun, folder: &Path, stdout: &Path, stderr: &Path) -> io::Result<Family> {
    Family::start(
        Command::new(&run.argv[0])
            .args(&run.argv[1..])
            .envs(run.env.clone())
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(File::create(stdout)?)
            .stderr(File::create(stderr)?),
    )
}

fn finish(mut family: Family, deadline: Instant) -> io::Result<()> {
    while family.parent.try_wait()?.is_none() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(())
}
