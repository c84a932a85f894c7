//! A report as one line of JSON, with the fields and offsets of the `checker` module.

use std::io::Write;

use anyhow::Result;
use niubash_core::check::{Level, Report};
use serde::Serialize;

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    level: Level,
    message: &'a str,
    start: usize,
    end: usize,
}

#[derive(Serialize)]
struct Verdict<'a> {
    refused: bool,
    findings: Vec<Finding<'a>>,
    rewrite: Option<&'a str>,
    message: &'a str,
}

pub fn write(out: &mut impl Write, command: &str, report: Option<&Report>) -> Result<()> {
    let verdict = report.map(|report| Verdict {
        refused: report.refused,
        findings: report
            .with_utf16_spans(command)
            .map(|(found, span)| Finding {
                rule: found.rule,
                level: found.level,
                message: &found.message,
                start: span.start,
                end: span.end,
            })
            .collect(),
        rewrite: report.rewrite.as_deref(),
        message: &report.message,
    });
    Ok(writeln!(out, "{}", serde_json::to_string(&verdict)?)?)
}
