//! Passes a command's stderr on as it comes, and keeps its end for the hint.

use std::io::{self, PipeReader, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use anyhow::Result;

use crate::system;

/// The hidden subcommand that takes the pipe over.
pub const RELAY: &str = "relay-stderr";

const KEPT_BYTES: usize = 64 * 1024;

/// How long the pipe may stay open after the command before we conclude that a background program holds it.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Passed {
    tail: Vec<u8>,
    handed_over: bool,
}

pub struct Tap {
    /// Weak, so that the pipe closes as soon as nobody reads our own stderr.
    pipe: Weak<PipeReader>,
    passed: Arc<Mutex<Passed>>,
    /// Disconnects when the copying ends.
    ended: Receiver<()>,
}

impl Tap {
    pub fn start(pipe: PipeReader) -> Self {
        let (pipe, (running, ended)) = (Arc::new(pipe), sync_channel(0));
        let tap = Self { pipe: Arc::downgrade(&pipe), passed: Arc::default(), ended };
        let passed = Arc::clone(&tap.passed);
        std::thread::spawn(move || {
            let _ = copy(&pipe, &passed);
            drop((pipe, running));
        });
        tap
    }

    /// The end of what was written, once the command has ended. A program that it left running would die of a broken
    /// pipe when we exit, so a relay takes our place.
    pub fn finish(self) -> Result<String> {
        let is_held = self.ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout);
        let mut passed = self.passed.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(pipe) = self.pipe.upgrade().filter(|_| is_held) {
            passed.handed_over = true;
            Command::new(std::env::current_exe()?).arg(RELAY).stdin(pipe.try_clone()?).stdout(Stdio::null()).spawn()?;
        }
        Ok(String::from_utf8_lossy(&passed.tail).into_owned())
    }
}

fn copy(mut pipe: &PipeReader, passed: &Mutex<Passed>) -> io::Result<()> {
    let (mut stderr, mut buffer) = (system::raw_stderr()?, vec![0; KEPT_BYTES]);
    loop {
        let length = pipe.read(&mut buffer)?;
        let mut passed = passed.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        stderr.write_all(&buffer[..length])?;
        passed.tail.extend_from_slice(&buffer[..length]);
        if passed.tail.len() > 2 * KEPT_BYTES {
            passed.tail.drain(..KEPT_BYTES);
        }
        if length == 0 || passed.handed_over {
            return Ok(());
        }
    }
}

pub fn relay() -> Result<ExitCode> {
    io::copy(&mut io::stdin(), &mut system::raw_stderr()?)?;
    Ok(ExitCode::SUCCESS)
}
