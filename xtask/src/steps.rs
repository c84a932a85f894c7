//! A series of checks that goes on after a failure, so that one run shows every fault.

use std::time::Instant;

use anyhow::{Result, ensure};
use toolbox::announce;

#[derive(Default)]
pub struct Steps {
    failed: Vec<&'static str>,
}

impl Steps {
    pub fn run(&mut self, name: &'static str, step: impl FnOnce() -> Result<()>) {
        announce(name);
        let started = Instant::now();
        match step() {
            Ok(()) => announce(&format!("{name}: passed in {} s", started.elapsed().as_secs())),
            Err(error) => {
                announce(&format!("{name}: {error:#}"));
                self.failed.push(name);
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.failed.is_empty(), "these failed: {}", self.failed.join(", "));
        Ok(())
    }
}
