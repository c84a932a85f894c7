//! Which rules run, and what each does with a command.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Dialect;
use crate::rules::{self, RULES, Rule};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Refuse,
    /// The command runs, with a note.
    Warn,
    Off,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Refuse, Self::Warn, Self::Off];

    pub fn name(self) -> &'static str {
        match self {
            Self::Refuse => "refuse",
            Self::Warn => "warn",
            Self::Off => "off",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Settings {
    pub refuse_handoffs: bool,
    pub refuse_dialects: bool,
    /// By rule name. A level given here wins over the two switches.
    pub levels: BTreeMap<String, Level>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { refuse_handoffs: true, refuse_dialects: true, levels: BTreeMap::new() }
    }
}

impl Settings {
    pub(super) fn rule_levels(&self) -> Result<Vec<Level>, UnknownRule> {
        for name in self.levels.keys() {
            rules::named(name)?;
        }
        Ok(RULES.iter().map(|rule| self.level_of(rule)).collect())
    }

    pub fn level_of(&self, rule: &Rule) -> Level {
        let switched_on = if rule.dialect == Dialect::Handoff { self.refuse_handoffs } else { self.refuse_dialects };
        let chosen = self.levels.iter().find(|(name, _)| name.eq_ignore_ascii_case(rule.name));
        chosen.map_or(if switched_on { rule.level } else { Level::Off }, |(_, level)| *level)
    }
}

/// A name that is no rule. It displays as a sentence that lists the rules.
#[derive(Debug)]
pub struct UnknownRule(pub(crate) String);

impl fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = RULES.iter().map(|rule| rule.name).collect();
        write!(f, "there is no rule `{}`; the rules are {}", self.0, names.join(", "))
    }
}

impl std::error::Error for UnknownRule {}
