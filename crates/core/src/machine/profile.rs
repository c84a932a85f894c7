//! What is known about the machine, as a plain value.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::programs::Programs;
use super::stand_in::imitations;
use super::{Fault, Host, Platform, StandIn};
use crate::search::Marks;
use crate::text::drive_path;

/// Whether niu ran a pipeline of external programs inside dsh's sandbox.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Confinement {
    Untested,
    Works,
    /// With what the attempt printed.
    Fails(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub platform: Platform,
    /// Niubash's own, such as `1.4.4`.
    pub version: Option<String>,
    /// Whether niu itself listed the programs. Otherwise they are the usual ones.
    pub probed: bool,
    /// Why a probe that was tried did not list them.
    pub probe_error: Option<String>,
    pub confinement: Confinement,
    pub(super) programs: Programs,
    /// The folders of niu's own PATH.
    pub(super) folders: Vec<String>,
    pub(super) powershell_scripts: Vec<String>,
    pub(super) store_stubs: Vec<String>,
    /// The program words that start Niubash.
    pub(super) own_shells: Vec<String>,
    pub(super) faults: Vec<Fault>,
    pub(super) stand_ins: Vec<StandIn>,
}

impl Profile {
    /// A sound Niubash with its usual tools, whose `bash` and `sh` are its own.
    pub fn assumed(platform: Platform) -> Self {
        let own_shells = ["bash", "sh", "/bin/bash", "/bin/sh", "/usr/bin/bash", "/usr/bin/sh"];
        Self {
            own_shells: own_shells.map(String::from).into(),
            faults: Vec::new(),
            stand_ins: Vec::new(),
            ..Self::cautious(platform)
        }
    }

    /// As [`Self::assumed`], and further programs are looked for on the host's PATH.
    pub fn assumed_on(host: &Host) -> Self {
        let folders = host.platform.search_folders(host.variable("PATH").unwrap_or_default());
        Self { folders: folders.map(String::from).collect(), ..Self::assumed(host.platform) }
    }

    /// For when the probe has not answered: the usual tools, every fault, and a `bash` that may be anyone's.
    pub fn cautious(platform: Platform) -> Self {
        Self {
            platform,
            version: None,
            probed: false,
            probe_error: None,
            confinement: Confinement::Untested,
            programs: Programs::usual(platform),
            folders: Vec::new(),
            powershell_scripts: Vec::new(),
            store_stubs: Vec::new(),
            own_shells: Vec::new(),
            faults: Fault::possible_on(platform).collect(),
            stand_ins: imitations(platform).map(|it| StandIn { name: it.name.to_owned(), real: None }).collect(),
        }
    }

    /// Whether niu finds a program of this bare name. On Windows, letter case and `.exe` make no difference.
    pub fn has_program(&self, name: &str) -> bool {
        self.programs.contains(&self.comparable(name))
    }

    /// Every program's bare name, in order.
    pub fn programs(&self) -> impl Iterator<Item = &str> {
        self.programs.iter()
    }

    /// The files that would provide a program installed since the probe. If one exists, call [`Self::add_program`].
    pub fn program_files(&self, name: &str) -> Vec<String> {
        let extensions: &[&str] =
            if self.platform == Platform::Windows { &[".exe", ".com", ".bat", ".cmd"] } else { &[""] };
        let file = |folder: &String, extension| self.platform.join(folder, &format!("{name}{extension}"));
        self.folders.iter().flat_map(|folder| extensions.iter().map(move |extension| file(folder, extension))).collect()
    }

    pub fn add_program(&mut self, name: &str) {
        let name = self.comparable(name);
        self.programs = Programs::new(self.programs.iter().chain([&*name]).collect());
    }

    /// The folders in which niu looks for programs.
    pub fn folders(&self) -> &[String] {
        &self.folders
    }

    /// Whether this name only opens the Microsoft Store. Such a name is not among the programs.
    pub fn is_store_stub(&self, name: &str) -> bool {
        self.store_stubs.iter().any(|stub| *stub == self.comparable(name))
    }

    /// Whether a program word that names `bash` or `sh`, bare or by path, starts Niubash.
    pub fn is_own_shell(&self, program: &str) -> bool {
        self.own_shells.iter().any(|shell| *shell == self.comparable(program))
    }

    /// Bare names for which niu finds a `.ps1` file first, and so starts PowerShell.
    pub fn powershell_scripts(&self) -> impl Iterator<Item = &str> {
        self.powershell_scripts.iter().map(String::as_str)
    }

    /// The faults that this Niubash has, or may have.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The programs that this Niubash imitates, or may imitate.
    pub fn stand_ins(&self) -> &[StandIn] {
        &self.stand_ins
    }

    /// One spelling for all the words that name the same program.
    pub(super) fn comparable<'a>(&self, word: &'a str) -> Cow<'a, str> {
        static PLAIN: Marks = Marks::of("abcdefghijklmnopqrstuvwxyz0123456789-");
        if self.platform == Platform::Linux || PLAIN.make_up(word) {
            return Cow::Borrowed(word);
        }
        let word = word.to_ascii_lowercase().replace('\\', "/");
        let word = word.strip_suffix(".exe").unwrap_or(&word);
        Cow::Owned(drive_path(word).map_or_else(|| word.to_owned(), |path| path.to_ascii_lowercase()))
    }
}
