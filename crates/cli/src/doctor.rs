//! `niubash-only doctor`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use niubash_core::doctor::{Examination, Report};

use crate::Format;
use crate::machine::Machine;

pub fn run(format: Format) -> Result<ExitCode> {
    let machine = Machine::find();
    let profile = machine.fresh_profile();
    let report =
        Report::new(Examination { host: &machine.host, niu_path: None, found: machine.niu(), profile: &profile });
    let text = match format {
        Format::Text => report.to_string(),
        Format::Json => serde_json::to_string_pretty(&report)? + "\n",
    };
    std::io::stdout().write_all(text.as_bytes())?;
    Ok(if report.problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
