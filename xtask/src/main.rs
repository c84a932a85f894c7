//! Development tasks: `cargo xtask --help`.

mod dist;
mod fingerprint;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the WebAssembly module and its glue into plugin/generated
    Dist(dist::Options),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Dist(options) => dist::run(&options),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
