//! `niubash-only`: the checker and the shielded shell, for any terminal or agent.

mod check;
mod doctor;
mod guide;
mod judge;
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
    /// Say what is foreign in a command, without running it; exit 1 if it would be refused
    Check(check::Options),
    /// Print a command rewritten in Bash, without running it; exit 1 if no rewrite is certain
    Fix(check::Subject),
    /// Describe a rule, or list them all
    Explain { rule: Option<String> },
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
            Action::Check(options) => check::check(options),
            Action::Fix(subject) => check::fix(subject),
            Action::Explain { rule } => check::explain(rule.as_deref()),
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
