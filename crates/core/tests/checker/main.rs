//! The checker as a whole. Commands here are only checked, never run.

mod context;
mod generated;
mod labelled;
mod limits;
mod messages;
mod properties;

use niubash_core::check::{Checker, Report, Settings};
use niubash_core::machine::{Platform, Profile};

fn checker(platform: Platform) -> Checker {
    Checker::new(Profile::assumed(platform), &Settings::default()).unwrap()
}

fn check(command: &str) -> Option<Report> {
    checker(Platform::Windows).check(command)
}

fn rules(report: Option<Report>) -> Vec<&'static str> {
    report.into_iter().flat_map(|report| report.findings).map(|finding| finding.rule).collect()
}
