//! Rewrites, run in the real niu beside their originals in the real PowerShell.
#![cfg(unix)]

mod damaged;
mod differential;
mod docs;
mod generated;
mod limits;
mod outside;
mod scratch;
mod texts;
mod unchecked;

use niubash_core::check::{Checker, Settings};
use niubash_core::machine::{Platform, Profile};

fn checker(platform: Platform) -> Checker {
    Checker::new(Profile::assumed(platform), &Settings::default()).unwrap()
}

fn rewrite(platform: Platform, command: &str) -> Option<String> {
    checker(platform).check(command).unwrap_or_else(|| panic!("not refused: {command}")).rewrite
}

/// The lines of a case file that are not comments. `⏎` stands for a line break.
fn lines(file: &str) -> impl Iterator<Item = String> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")).map(|line| line.replace('⏎', "\n"))
}
