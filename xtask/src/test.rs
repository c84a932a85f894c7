//! `cargo xtask test`.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use toolbox::{DSH, NIU, OLD_NIU, PNPM, PWSH, Run, announce};

use crate::node;
use crate::steps::Steps;
use crate::windows::Windows;
use crate::workspace::cargo;

/// The modules of crates/core/tests/rewrite that compare with the real PowerShell.
const POWERSHELL_TESTS: [&str; 3] = ["differential::", "generated::", "outside::"];

#[derive(clap::Args)]
pub struct Options {
    /// Run the Windows tests instead: on Windows itself, or on Linux under Wine
    #[arg(long)]
    windows: bool,
    /// Run only the Rust tests whose names hold this text
    #[arg(long, value_name = "TEXT", conflicts_with = "files")]
    rust: Option<String>,
    /// Run only these JavaScript test files
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let windows = options.windows.then(Windows::start).transpose()?;
    let mut steps = Steps::default();
    if options.files.is_empty() {
        steps.run("Rust tests", || {
            let mut tests = windows.as_ref().map_or_else(rust_tests, Windows::cli_tests)?;
            tests.args(&options.rust).run()
        });
    }
    if options.rust.is_none() {
        steps.run("JavaScript tests", || match &windows {
            Some(windows) => windows_node_tests(windows, &options.files),
            None => {
                node::install_packages()?;
                let node = node::with_tools(&[DSH, PNPM, NIU, OLD_NIU])?;
                node_tests(node, &options.files, &["tests/*.test.js", "tests/!(windows)/**/*.test.js"])
            }
        });
    }
    steps.finish()
}

fn rust_tests() -> Result<Command> {
    let mut tests = cargo(&["test", "--workspace", "--exclude", "xtask-glue", "--no-fail-fast"]);
    // Up front, so that no test waits minutes for an install.
    for tool in [NIU, OLD_NIU] {
        tests.env(tool.variable, tool.path()?);
    }
    match PWSH.path() {
        Ok(pwsh) => tests.env(PWSH.variable, pwsh),
        Err(error) if env::var_os("CI").is_some() => return Err(error),
        Err(error) => {
            announce(&format!("!!! SKIPPING THE TESTS THAT RUN POWERSHELL: {error:#}"));
            tests.arg("--").args(POWERSHELL_TESTS.iter().flat_map(|module| ["--skip", module]))
        }
    };
    Ok(tests)
}

/// Under Wine, the process that dsh starts for each command dies now and then with 0xC0000409.
fn windows_node_tests(windows: &Windows, files: &[PathBuf]) -> Result<()> {
    let run = || node_tests(windows.node()?, files, &["tests/windows/*.test.js"]);
    match run() {
        Err(error) if !cfg!(windows) => {
            announce(&format!("!!! FAILED UNDER WINE, RUNNING THESE TESTS ONCE MORE: {error:#}"));
            run()
        }
        outcome => outcome,
    }
}

/// Runs `files`, or without any, what `patterns` match.
fn node_tests(mut node: Command, files: &[PathBuf], patterns: &[&str]) -> Result<()> {
    let cores = std::thread::available_parallelism()?;
    node.args(["--test", "--test-reporter=spec", &format!("--test-concurrency={cores}")]);
    if files.is_empty() {
        node.args(patterns);
    }
    node.args(files).run()
}
