//! `cargo xtask bench`: builds what bench/main.js measures, and runs it.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, PathBuf};

use anyhow::Result;
use toolbox::{Run, announce};

use crate::workspace::{cargo, target_folder};
use crate::{dist, node};

#[derive(clap::Args)]
pub struct Options {
    /// bash, powershell, heredoc, linear, leak, size, prompt, shell, refusal, startup, cli-check, cli-run [default: all]
    rows: Vec<String>,
    /// Time the agent-* rows of this folder's bash.jsonl and powershell.jsonl, not the built-in commands
    #[arg(long, value_name = "FOLDER")]
    corpus: Option<PathBuf>,
    /// In the linear row, only the shapes whose names hold this text
    #[arg(long, value_name = "TEXT")]
    shape: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    if let Err(stale) = dist::check() {
        announce(&format!("Warning: these are not the current sources' figures. {stale}"));
    }
    if options.rows.is_empty() || options.rows.iter().any(|row| row.starts_with("cli-")) {
        cargo(&["build", "--release", "--package", "niubash-only"]).run()?;
    }
    node::install_packages()?;
    let mut bench = node::with_tools(&[])?;
    bench.args(["--expose-gc", "bench/main.js"]).args(&options.rows);
    bench.arg("--cli").arg(target_folder().join("release").join(format!("niubash-only{EXE_SUFFIX}")));
    if let Some(corpus) = &options.corpus {
        bench.arg("--corpus").arg(path::absolute(corpus)?);
    }
    bench.args(options.shape.iter().map(|shape| format!("--shape={shape}"))).run()
}
