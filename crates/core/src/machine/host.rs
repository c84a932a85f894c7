//! The process that hosts the core: its platform, its environment and how it spells paths.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Windows,
    /// Stands for every Unix.
    Linux,
}

impl Platform {
    pub(super) fn separators(self) -> &'static [char] {
        match self {
            Self::Windows => &['\\', '/'],
            Self::Linux => &['/'],
        }
    }

    /// Between the folders of a `PATH`.
    pub(super) fn path_separator(self) -> &'static str {
        if self == Self::Windows { ";" } else { ":" }
    }

    pub(super) fn join(self, folder: &str, name: &str) -> String {
        let separators = self.separators();
        format!("{}{}{name}", folder.trim_end_matches(separators), separators[0])
    }

    pub(super) fn is_absolute(self, path: &str) -> bool {
        match self {
            Self::Windows => matches!(path.as_bytes(), [_, b':', b'\\' | b'/', ..] | [b'\\', b'\\', ..]),
            Self::Linux => path.starts_with('/'),
        }
    }

    /// The absolute folders of a `PATH`. A relative one would name another place in every project.
    pub(super) fn search_folders(self, path: &str) -> impl Iterator<Item = &str> {
        path.split(self.path_separator())
            .map(|folder| folder.trim_matches('"'))
            .filter(move |folder| self.is_absolute(folder))
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Host {
    pub platform: Platform,
    pub env: BTreeMap<String, String>,
}

impl Host {
    /// A variable that is set and not blank. Windows ignores the letter case of names.
    pub fn variable(&self, name: &str) -> Option<&str> {
        let value = match self.platform {
            Platform::Windows => {
                self.env.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
            }
            Platform::Linux => self.env.get(name),
        };
        value.map(String::as_str).filter(|value| !value.trim().is_empty())
    }

    pub(super) fn home(&self) -> Option<&str> {
        self.variable(if self.platform == Platform::Windows { "USERPROFILE" } else { "HOME" })
    }

    /// Folders for our disposable files, best first; a host uses the first that it can create, and
    /// failing that a temp folder. Confined commands must be able to read there, and the sandbox hides `/tmp`.
    pub fn storage_folders(&self) -> Vec<String> {
        let parents = match self.platform {
            Platform::Windows => {
                vec![self.variable("LOCALAPPDATA").map(String::from), self.variable("TEMP").map(String::from)]
            }
            Platform::Linux => vec![
                self.variable("XDG_CACHE_HOME").map(String::from),
                self.home().map(|home| self.platform.join(home, ".cache")),
            ],
        };
        let mut folders: Vec<String> = (parents.iter().flatten())
            .filter(|parent| self.platform.is_absolute(parent))
            .map(|parent| self.platform.join(parent, "dsh-niubash-only"))
            .collect();
        folders.retain(|folder| !folder.starts_with("/tmp/"));
        folders
    }
}
