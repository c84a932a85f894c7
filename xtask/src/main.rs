//! Development tasks: `cargo xtask --help`.

mod bench;
mod dist;
mod fingerprint;
mod fuzz;
mod lint;
mod node;
mod steps;
mod test;
mod windows;
mod wine;
mod workspace;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use toolbox::{Run, TOOLS, Tool};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the WebAssembly module and its glue into plugin/generated
    Dist(dist::Options),
    /// Show a scripted turn in the real dsh: a refusal, the corrected command and a hint
    Demo,
    /// Run the Rust tests, then the JavaScript tests in the real dsh
    Test(test::Options),
    /// Run rustfmt, clippy, oxlint, tsc and actionlint
    Lint,
    /// Measure each speed goal, beside the original plugin
    Bench(bench::Options),
    /// Print the checker's rates and misses on a folder of labelled commands
    Corpus { folder: PathBuf },
    /// Fuzz check, fix or hint; the text is only parsed, never run
    Fuzz(fuzz::Options),
    /// Print the path of a tool, installing it if need be
    Tool { name: String },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Dist(options) => dist::run(&options),
        Task::Demo => node::with_dsh().and_then(|mut node| node.arg("demo/turn.js").run()),
        Task::Test(options) => test::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Corpus { folder } => corpus(&folder),
        Task::Fuzz(options) => fuzz::run(&options),
        Task::Lint => lint::run(),
        Task::Tool { name } => print_tool(&name),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// It is an example of the core, so that other tasks need not compile the core first.
fn corpus(folder: &Path) -> Result<()> {
    let arguments = ["run", "--quiet", "--package", "niubash-core", "--example", "corpus", "--"];
    workspace::cargo(&arguments).arg(std::path::absolute(folder)?).run()
}

fn print_tool(name: &str) -> Result<()> {
    let known = || TOOLS.iter().map(Tool::id).collect::<Vec<_>>().join(", ");
    let tool = TOOLS.iter().find(|tool| tool.id() == name).with_context(|| format!("the tools are {}", known()))?;
    println!("{}", tool.path()?.display());
    Ok(())
}
