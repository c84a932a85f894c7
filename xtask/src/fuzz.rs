//! `cargo xtask fuzz`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use toolbox::{CARGO_FUZZ, Run, path_with};

use crate::workspace::{cargo, root, target_folder};

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_parser = ["check", "fix", "hint"])]
    target: String,
    #[arg(long, default_value_t = 400)]
    seconds: u32,
    /// More options for libFuzzer
    #[arg(last = true)]
    libfuzzer: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    // The core is safe Rust, so a sanitizer would only slow it down, and would need a nightly compiler.
    cargo_in_workspace(&["fuzz", "run", "--sanitizer=none", "--codegen-units=16", &options.target, "--"])?
        .env("PATH", path_with(CARGO_FUZZ.path()?.parent().context("cargo-fuzz has no folder")?)?)
        .args(["-dict=shell.dict", "-max_len=256", "-rss_limit_mb=1024", "-timeout=5"])
        .arg(format!("-max_total_time={}", options.seconds))
        .args(&options.libfuzzer)
        .run()
}

/// Cargo, in the fuzz targets' own workspace.
pub fn cargo_in_workspace(arguments: &[&str]) -> Result<Command> {
    let folder = root().join("fuzz");
    // So that we fuzz the versions that users get.
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let mut cargo = cargo(arguments);
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target_folder());
    Ok(cargo)
}
