//! The checker, with the user's rule levels and a look at the disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use niubash_core::arena::Arena;
use niubash_core::check::{Checker, Level, Report, Settings, internal_fault};
use niubash_core::machine::Profile;

use crate::system;

/// For `-c`, whose caller passes no options of ours.
const RULES_VARIABLE: &str = "NIUBASH_ONLY_RULES";

#[derive(Clone)]
pub struct RuleLevel(String, Level);

impl FromStr for RuleLevel {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let level = |name: &str| Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name.trim()));
        let parsed =
            text.split_once('=').and_then(|(rule, name)| Some(Self(rule.trim().to_ascii_lowercase(), level(name)?)));
        parsed.with_context(|| format!("`{text}` must be NAME=refuse, NAME=warn or NAME=off"))
    }
}

pub struct Judge {
    checker: Checker,
    settings: Settings,
}

impl Judge {
    pub fn new(profile: Profile, levels: &[RuleLevel]) -> Result<Self> {
        let inherited = std::env::var(RULES_VARIABLE).unwrap_or_default();
        let inherited = inherited.split(',').filter(|item| !item.trim().is_empty()).map(str::parse);
        let inherited: Vec<RuleLevel> = inherited.collect::<Result<_>>().context(RULES_VARIABLE)?;
        let levels = inherited.iter().chain(levels).map(|RuleLevel(rule, level)| (rule.clone(), *level)).collect();
        let settings = Settings { levels, ..Settings::default() };
        Ok(Self { checker: Checker::new(profile, &settings)?, settings })
    }

    /// Checks once more if a program that a finding takes for absent is there after all.
    pub fn check(&mut self, command: &str) -> Option<Report> {
        let report = self.check_once(command)?;
        let profile = self.checker.profile();
        let is_installed =
            |name: &&String| profile.program_files(name).iter().any(|file| system::is_program(Path::new(file)));
        let installed: Vec<_> = report.absent_programs.iter().filter(is_installed).collect();
        if installed.is_empty() {
            return Some(report);
        }
        let mut profile = profile.clone();
        installed.into_iter().for_each(|name| profile.add_program(name));
        self.checker = Checker::new(profile, &self.settings).expect("`new` accepted these settings");
        self.check_once(command)
    }

    fn check_once(&self, command: &str) -> Option<Report> {
        catch_unwind(AssertUnwindSafe(|| self.checker.check(command)))
            .unwrap_or_else(|_| Some(internal_fault(&Arena::default()).into_owned()))
    }
}
