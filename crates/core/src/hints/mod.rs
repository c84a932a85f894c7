//! One line that explains a failure, from what stderr really says.
//!
//! [`table::ROWS`] lists the phrases to look for. A line that holds one is a [`Clue`], and the first row that can
//! explain its clue gives the hint.

mod access;
mod case;
mod encoding;
mod foreign;
mod line;
mod missing;
mod options;
mod paths;
mod programs;
mod table;

use case::{Case, Clue};
use line::Line;
use memchr::memmem;
use table::{Explain, ROWS, Row};

use crate::machine::Profile;

/// What a finished command left behind.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outcome<'a> {
    pub command: &'a str,
    pub stdout: &'a str,
    pub stderr: &'a str,
    /// `None` when a signal ended the command.
    pub exit_code: Option<i32>,
    /// Whether dsh's sandbox confined the command.
    pub confined: bool,
}

/// A phrase is examined this often from each end of stderr, so that time stays linear however often it occurs.
const SIGHTINGS: usize = 4;

/// One line without a line end, or `None` when unsure.
pub fn hint(outcome: &Outcome, profile: &Profile) -> Option<String> {
    outcome.exit_code?;
    let case = Case::new(outcome, profile);
    ROWS.iter().find_map(|row| {
        let text = explain(row, &case)?;
        Some(format!("Niubash hint ({}): {}", row.name, text.replace(char::is_control, " ")))
    })
}

fn explain<'a>(row: &'a Row, case: &'a Case<'a>) -> Option<String> {
    match row.explain {
        Explain::Say(text) => clues(row, case).find(|clue| clue.is_own_failure()).map(|_| text.to_owned()),
        Explain::FromLine(explain) => clues(row, case).find_map(|clue| explain(&clue)),
        Explain::FromOutcome(explain) => explain(case),
    }
}

fn clues<'a>(row: &'a Row, case: &'a Case<'a>) -> impl Iterator<Item = Clue<'a>> {
    let Outcome { stderr, command, .. } = *case.outcome;
    row.phrases
        .iter()
        .flat_map(move |&phrase| sightings(stderr, phrase).filter_map(move |at| Line::around(stderr, at, phrase)))
        .filter(move |line| !line.merely_quotes() && !holds(command, line.text))
        .map(move |line| Clue { case, line })
}

/// Where the phrase occurs first and last.
fn sightings(text: &str, phrase: &str) -> impl Iterator<Item = usize> + use<> {
    let mut kept = Vec::new();
    if text.len() >= phrase.len() {
        for at in memmem::find_iter(text.as_bytes(), phrase) {
            if kept.len() == 2 * SIGHTINGS {
                kept.remove(SIGHTINGS);
            }
            kept.push(at);
        }
    }
    kept.into_iter()
}

/// `str::contains` for long text: in WebAssembly only this search is vectorised.
fn holds(text: &str, part: &str) -> bool {
    memmem::find(text.as_bytes(), part.as_bytes()).is_some()
}
