//! What the model is told about this machine.

mod description;
mod guide;
mod manual;
mod notices;
mod rules;

use serde::{Deserialize, Serialize};

use crate::check::Settings;
use crate::machine::{Platform, Profile};

pub const RULES_SECTION: &str = "shell:niubash-rules";
pub const GUIDE_SECTION: &str = "shell:niubash-guide";
pub const SKILL_NAME: &str = "niubash-manual";
/// dsh has the model load every skill that fits its task, so this says when the manual is worth its length.
pub const SKILL_DESCRIPTION: &str = "Manual of the Niubash shell: syntax, paths, PowerShell and CMD equivalents, error \
    messages. Needed only when a shell command fails and the cause is unclear.";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Guide {
    /// The guide section, and the manual.
    #[default]
    Full,
    /// The guide section alone.
    Compact,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    /// Each call is a new `niu -c`.
    OneShot,
    /// One niu lives on between calls.
    Persistent,
}

/// All that the texts depend on. Equal situations give equal texts, so that prompt caching holds.
#[derive(Debug, Clone, Copy)]
pub struct Situation<'a> {
    pub profile: &'a Profile,
    pub settings: &'a Settings,
    pub niu_found: bool,
    /// False under `sandbox: false`.
    pub sandbox: bool,
    /// Whether failures get a hint.
    pub hints: bool,
}

impl<'a> Situation<'a> {
    /// Niubash is installed, dsh's sandbox applies and hints are on.
    pub fn new(profile: &'a Profile, settings: &'a Settings) -> Self {
        Self { profile, settings, niu_found: true, sandbox: true, hints: true }
    }

    fn on_windows(&self) -> bool {
        self.profile.platform == Platform::Windows
    }

    /// The sentence with which every text that must stand alone begins.
    fn identity(&self) -> &'static str {
        match self.profile.platform {
            Platform::Windows => "The shell is Niubash (`niu`), a native Bash for Windows.",
            Platform::Linux => "The shell is Niubash (`niu`), an implementation of Bash.",
        }
    }
}

/// Joins the parts that are not empty.
fn join(parts: &[&str], separator: &str) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}
