//! `niubash-only guide`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use niubash_core::check::Settings;
use niubash_core::teaching::Situation;

use crate::machine::Machine;

pub fn run() -> Result<ExitCode> {
    let manual = Situation::new(&Machine::find().profile(), &Settings::default()).manual();
    std::io::stdout().write_all((manual + "\n").as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
