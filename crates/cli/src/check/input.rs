//! Commands from standard input and from JSON Lines.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use niubash_core::check::MAX_COMMAND_BYTES;
use serde::Deserialize;

const NOT_UTF8: &str = "cannot be read as UTF-8 text";

pub fn command_from_stdin() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_COMMAND_BYTES as u64 + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
    if bytes.len() > MAX_COMMAND_BYTES {
        // It is refused for its length alone, and the cut may have split a character.
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    String::from_utf8(bytes).with_context(|| format!("standard input {NOT_UTF8}"))
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a \"command\"")]
pub struct Row {
    #[serde(skip)]
    pub line: usize,
    #[serde(alias = "Command", alias = "COMMAND")]
    pub command: String,
}

pub fn rows(path: &Path) -> Result<impl Iterator<Item = Result<Row>>> {
    let reader: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?),
    };
    let row = |(text, line): (io::Result<String>, usize)| {
        let place = || format!("{}, line {line}", path.display());
        let text = text.with_context(|| format!("{} {NOT_UTF8}", place()))?;
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Ok(None);
        }
        let expected = || format!("{} is not of the form {{\"command\": \"…\"}}", place());
        Ok(Some(Row { line, ..serde_json::from_str(text).with_context(expected)? }))
    };
    Ok(BufReader::new(reader).lines().zip(1..).map(row).filter_map(Result::transpose))
}
