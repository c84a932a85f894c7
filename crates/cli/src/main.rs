//! `niubash-only`: the checker and the shielded shell, for any terminal or agent.

mod doctor;
mod guide;
mod machine;
mod run;
mod system;

use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};

const MISUSE: u8 = 2;

#[derive(Parser)]
#[command(version, about, override_usage = run::USAGE, after_help = run::HELP)]
struct Cli {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Report which niu is used, its tools and its faults; exit 1 if there is a problem
    Doctor {
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Print the manual that the model is given for this machine
    Guide,
    /// Copy standard input to standard error, for programs that `-c` left running
    #[command(name = run::RELAY, hide = true)]
    Relay,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

fn main() -> ExitCode {
    // A shell's options are not of a shape that clap can read.
    let result = match run::Request::parse(std::env::args_os().skip(1)).transpose() {
        Some(request) => request.and_then(run::run),
        None => match Cli::parse().action {
            Action::Doctor { format } => doctor::run(format),
            Action::Guide => guide::run(),
            Action::Relay => run::relay(),
        },
    };
    result.unwrap_or_else(|error| {
        eprintln!("niubash-only: {error:#}");
        ExitCode::from(MISUSE)
    })
}
