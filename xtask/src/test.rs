//! `cargo xtask test`.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use toolbox::{DSH, NIU, OLD_NIU, PNPM, PWSH, Run, announce};

use crate::node;
use crate::steps::Steps;
use crate::windows::Windows;
use crate::workspace::{cargo, target_folder};

/// The modules of crates/core/tests/rewrite that compare with the real PowerShell.
const POWERSHELL_TESTS: [&str; 3] = ["differential::", "generated::", "outside::"];

/// 0xC0000409, from the Node.js process that dsh starts for each command on Windows. No code of ours runs in it.
const RUNNER_ABORTED: &str = "Windows Job runner exited with exit code 3221226505";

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

fn windows_node_tests(windows: &Windows, files: &[PathBuf]) -> Result<()> {
    let log = target_folder().join("windows").join("tests.tap");
    let run = || {
        let mut node = windows.node()?;
        node.args(["--test-reporter=tap", "--test-reporter-destination"]).arg(&log);
        node_tests(node, files, &["tests/windows/*.test.js"])
    };
    match run() {
        Err(_) if !cfg!(windows) && fs::read_to_string(&log).is_ok_and(|log| log.contains(RUNNER_ABORTED)) => {
            announce("!!! DSH'S JOB RUNNER ABORTED UNDER WINE, RUNNING THESE TESTS ONCE MORE");
            run()
        }
        outcome => outcome,
    }
}

/// Runs `files`, or without any, what `patterns` match.
fn node_tests(mut node: Command, files: &[PathBuf], patterns: &[&str]) -> Result<()> {
    let cores = std::thread::available_parallelism()?;
    node.args(["--test", "--test-reporter=spec", "--test-reporter-destination=stdout"]);
    node.arg(format!("--test-concurrency={cores}"));
    if files.is_empty() {
        node.args(patterns);
    }
    node.args(files).run()
}
