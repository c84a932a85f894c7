//! `cargo xtask corpus DIR`: rates and misses on labelled commands, as Windows. The rows are checked, never run.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use niubash_core::arena::Arena;
use niubash_core::bash::{Script, Syntax};
use niubash_core::check::{Checker, Report, Settings};
use niubash_core::machine::{Platform, Profile};
use serde::Deserialize;

#[derive(Deserialize)]
struct Row {
    command: String,
    #[serde(default)]
    source: String,
    #[serde(default)]
    kind: String,
    expect: Option<String>,
}

#[derive(Default)]
struct Rate {
    hits: usize,
    total: usize,
}

#[derive(Default)]
struct Tally {
    rates: BTreeMap<String, Rate>,
    message_lengths: Vec<usize>,
}

impl Tally {
    fn count(&mut self, name: String, hit: bool) {
        let rate = self.rates.entry(name).or_default();
        rate.hits += usize::from(hit);
        rate.total += 1;
    }

    fn add(&mut self, set: &str, row: &Row, refusal: Option<&Report>) {
        let must_refuse = row.expect.as_ref().map_or(set != "bash", |expect| expect == "refuse");
        let by_agent = row.source.starts_with("agent-");
        let (what, hit) =
            if set == "hard" { ("right", must_refuse == refusal.is_some()) } else { ("refused", refusal.is_some()) };
        self.count(format!("{set}: {what}"), hit);
        if by_agent {
            self.count(format!("{set}: {what}, agents' rows"), hit);
        }
        if must_refuse != refusal.is_some() {
            let rule = refusal.map_or("missed", |report| report.findings[0].rule);
            let fragment = refusal.map_or("", |report| &report.findings[0].message);
            println!("{set} {rule} [{}{}] {fragment} {:?}", row.source, row.kind, row.command);
        }
        if let Some(report) = refusal.filter(|_| must_refuse) {
            self.message_lengths.push(report.message.chars().count());
            let is_simple = (row.kind.starts_with("cmd-") || row.kind == "handoff") && !row.command.contains('\n');
            let rows = if is_simple { "one-line CMD and plain hand-offs" } else { "agents' rows" };
            self.count(format!("{set}: rewritten"), report.rewrite.is_some());
            if by_agent || is_simple {
                self.count(format!("{set}: rewritten, {rows}"), report.rewrite.is_some());
            }
        }
    }
}

fn rows(folder: &Path, set: &str) -> Result<Vec<Row>, Box<dyn Error>> {
    let path = folder.join(set).with_extension("jsonl");
    let text = std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the corpus folder")?);
    let checker = Checker::new(Profile::assumed(Platform::Windows), &Settings::default())?;
    let ungated = Checker::new(Profile::assumed(Platform::Windows), &Settings::default())?.without_gate();
    let mut tally = Tally::default();
    for set in ["bash", "powershell", "cmd", "handoff", "hard"] {
        for row in rows(&folder, set)? {
            let report = checker.check(&row.command);
            let same = report == ungated.check(&row.command);
            tally.count("all: the same without the gate".to_owned(), same);
            if !same {
                println!("{set} differs without the gate {:?}", row.command);
            }
            if set == "bash" && Script::read_with(&Arena::default(), &row.command, false).syntax != Syntax::Valid {
                println!("{set} does not parse [{}] {:?}", row.source, row.command);
            }
            if let Some(rewrite) = report.as_ref().and_then(|report| report.rewrite.as_ref()) {
                let parses = Script::read_with(&Arena::default(), rewrite, false).syntax == Syntax::Valid;
                let is_clean = ungated.check(rewrite).is_none_or(|report| !report.refused);
                tally.count("all: rewrites that parse and are clean".to_owned(), parses && is_clean);
            }
            tally.add(set, &row, report.as_ref().filter(|report| report.refused));
        }
    }
    println!();
    for (name, Rate { hits, total }) in &tally.rates {
        println!("{name:<52} {hits:>6} of {total:<6} {:>7.3}%", 100.0 * *hits as f64 / *total as f64);
    }
    tally.message_lengths.sort_unstable();
    let length_at =
        |percent: usize| tally.message_lengths.get(tally.message_lengths.len() * percent / 100).unwrap_or(&0);
    println!("refusal length in characters: median {}, 95th percentile {}", length_at(50), length_at(95));
    Ok(())
}
