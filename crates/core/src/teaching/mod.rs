//! What the model is told about this machine.

use serde::{Deserialize, Serialize};

use crate::check::Settings;
use crate::machine::Profile;

pub const RULES_SECTION: &str = "shell:niubash-rules";
pub const GUIDE_SECTION: &str = "shell:niubash-guide";
pub const SKILL_NAME: &str = "niubash-manual";
pub const SKILL_DESCRIPTION: &str =
    "Manual of the Niubash shell: Bash syntax, paths, tools, PowerShell and CMD equivalents, error messages.";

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

    /// The rules section. With `rules` off it holds only the notices that must not be lost, and is usually empty.
    pub fn rules_section(&self, rules: bool) -> String {
        if rules { "The shell is Niubash. Write Bash.".to_owned() } else { String::new() }
    }

    /// The guide section. Where the model has no skill tool, `Guide::Full` puts the manual in it.
    pub fn guide_section(&self, guide: Guide, skill_tool: bool) -> String {
        match guide {
            Guide::Off => String::new(),
            Guide::Full if !skill_tool => self.manual(),
            Guide::Full | Guide::Compact => "Paths take forward slashes.".to_owned(),
        }
    }

    /// The shell tool's description, given the one that dsh wrote for it.
    pub fn tool_description(&self, _tool: Tool, stock: &str) -> String {
        format!("The shell is Niubash. {stock}")
    }

    /// The body of the skill, and what `niubash-only guide` prints.
    pub fn manual(&self) -> String {
        "# Niubash manual".to_owned()
    }
}
