//! Hints, for errors that the real niu produces, for recorded ones, and for text that only looks like one.

mod live;
mod quiet;
mod recorded;

use niubash_core::hints::{Outcome, hint};
use niubash_core::machine::{Platform, Profile};

/// The hint's shape is checked on the way.
fn hint_in(outcome: &Outcome, profile: &Profile) -> Option<String> {
    let text = hint(outcome, profile)?;
    assert!(text.starts_with("Niubash hint (") && !text.contains(char::is_control), "{text:?}");
    assert!(text.chars().count() < 800, "{text}");
    Some(text)
}

fn outcome<'a>(command: &'a str, stderr: &'a str, exit_code: i32) -> Outcome<'a> {
    Outcome { command, stderr, exit_code: Some(exit_code), ..Outcome::default() }
}

fn hint_on(platform: Platform, outcome: &Outcome) -> Option<String> {
    hint_in(outcome, &Profile::assumed(platform))
}
