//! `cargo xtask test`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use toolbox::{DSH, NIU, OLD_NIU, PNPM, PWSH, Run};

use crate::node;
use crate::steps::Steps;
use crate::workspace::cargo;

#[derive(clap::Args)]
pub struct Options {
    /// Run only these JavaScript test files
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut steps = Steps::default();
    if options.files.is_empty() {
        steps.run("Rust tests", rust_tests);
    }
    steps.run("JavaScript tests", || {
        node::install_packages()?;
        let node = node::with_tools(&[DSH, PNPM, NIU, OLD_NIU])?;
        node_tests(node, &options.files, &["tests/*.test.js", "tests/!(windows)/**/*.test.js"])
    });
    steps.finish()
}

fn rust_tests() -> Result<()> {
    let mut tests = cargo(&["test", "--workspace", "--exclude", "xtask-glue", "--no-fail-fast"]);
    // Up front, so that no test waits minutes for an install.
    for tool in [NIU, OLD_NIU, PWSH] {
        tests.env(tool.variable, tool.path()?);
    }
    tests.run()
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
