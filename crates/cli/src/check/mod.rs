//! `check`, `fix` and `explain`. Nothing is run here.

mod input;
mod json;
mod underline;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use niubash_core::check::Report;
use niubash_core::machine::{Platform, Profile};
use niubash_core::rules::{self, RULES};

use crate::Format;
use crate::judge::{Judge, RuleLevel};
use crate::machine;

#[derive(clap::Args)]
pub struct Subject {
    /// The command; without it, standard input is read
    command: Option<String>,
    /// Judge for this platform and its usual programs, rather than for this machine
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["windows", "linux"]).map(platform))]
    platform: Option<Platform>,
    /// Set a rule to refuse, warn or off; repeatable, and added to NIUBASH_ONLY_RULES
    #[arg(long = "rule", value_name = "NAME=LEVEL", value_delimiter = ',')]
    levels: Vec<RuleLevel>,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    subject: Subject,
    /// [default: text, or json with --jsonl]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Check the "command" of each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    jsonl: Option<PathBuf>,
}

fn platform(name: String) -> Platform {
    if name.eq_ignore_ascii_case("windows") { Platform::Windows } else { Platform::Linux }
}

impl Subject {
    fn judge(&self) -> Result<Judge> {
        let profile = self.platform.map_or_else(|| Profile::assumed_on(&machine::host()), Profile::assumed);
        Judge::new(profile, &self.levels)
    }

    fn command(self) -> Result<String> {
        self.command.map_or_else(input::command_from_stdin, Ok)
    }
}

fn is_refusal(report: &Option<Report>) -> bool {
    report.as_ref().is_some_and(|report| report.refused)
}

pub fn check(Options { subject, format, jsonl }: Options) -> Result<ExitCode> {
    let mut judge = subject.judge()?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut refused = false;
    if let Some(path) = jsonl {
        for row in input::rows(&path)? {
            let input::Row { line, command } = row?;
            let report = judge.check(&command);
            refused |= is_refusal(&report);
            match (format.unwrap_or(Format::Json), report) {
                (Format::Json, report) => json::write(&mut out, &command, report.as_ref())?,
                (Format::Text, Some(report)) => writeln!(out, "line {line}: {}", report.message)?,
                (Format::Text, None) => {}
            }
        }
    } else {
        let command = subject.command()?;
        let report = judge.check(&command);
        refused = is_refusal(&report);
        match (format.unwrap_or_default(), report) {
            (Format::Json, report) => json::write(&mut out, &command, report.as_ref())?,
            (Format::Text, Some(report)) if io::stdout().is_terminal() => underline::print(&command, &report)?,
            (Format::Text, Some(report)) => writeln!(out, "{}", report.message)?,
            (Format::Text, None) => {}
        }
    }
    out.flush()?;
    Ok(ExitCode::from(u8::from(refused)))
}

pub fn fix(subject: Subject) -> Result<ExitCode> {
    let mut judge = subject.judge()?;
    let command = subject.command()?;
    let bash = match judge.check(&command).filter(|report| report.refused) {
        None => command,
        Some(Report { rewrite: Some(rewrite), .. }) => rewrite,
        Some(report) => {
            eprintln!("niubash-only: this command has no certain rewrite.\n{}", report.message);
            return Ok(ExitCode::FAILURE);
        }
    };
    writeln!(io::stdout(), "{}", bash.strip_suffix('\n').unwrap_or(&bash))?;
    Ok(ExitCode::SUCCESS)
}

pub fn explain(name: Option<&str>) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    match name.map(rules::named).transpose()? {
        Some(rule) => write!(out, "# {} (default: {})\n\n{}", rule.name, rule.level.name(), rule.explanation())?,
        None => RULES.iter().try_for_each(|rule| writeln!(out, "{:<15} {}", rule.name, rule.summary()))?,
    }
    Ok(ExitCode::SUCCESS)
}
