//! Reads what `survey.sh` printed: the programs on niu's PATH, and whose `bash` and `sh` are.

use std::collections::BTreeMap;

use super::programs::Programs;
use super::{Platform, Profile};
use crate::text::quote;

pub(super) const SCRIPT: &str = include_str!("survey.sh");

/// In the order in which niu tries them within one folder.
const WINDOWS_EXTENSIONS: [&str; 6] = [".com", ".exe", ".bat", ".cmd", ".ps1", ""];

/// The file that niu starts for a name.
struct Found<'a> {
    folder: &'a str,
    extension: &'static str,
    /// The folder's place on PATH, then the extension's.
    rank: (usize, usize),
}

#[derive(Default)]
struct Survey<'a> {
    folders: Vec<&'a str>,
    programs: BTreeMap<String, Found<'a>>,
    functions: Vec<&'a str>,
    own_shells: Vec<&'a str>,
    complete: bool,
}

impl<'a> Survey<'a> {
    fn of(output: &'a str, platform: Platform) -> Self {
        let mut survey = Self::default();
        // The user's own startup file may print first.
        for line in output.lines().skip_while(|line| *line != "/begin") {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("/folder", folder) => survey.folders.push(folder),
                ("/function", name) => survey.functions.push(name),
                ("/own", word) => survey.own_shells.push(word),
                ("/listed", _) => survey.complete = true,
                ("/begin" | "*", _) => {}
                _ => survey.add_file(line, platform),
            }
        }
        survey
    }

    fn add_file(&mut self, file: &str, platform: Platform) {
        let Some(folder) = self.folders.last() else { return };
        let (file, extensions) = match platform {
            Platform::Windows => (file.to_ascii_lowercase(), &WINDOWS_EXTENSIONS[..]),
            Platform::Linux => (file.to_owned(), &[""][..]),
        };
        let Some(order) = extensions.iter().position(|extension| file.ends_with(extension)) else { return };
        let extension = extensions[order];
        // Windows' own folders are full of libraries and subfolders, such as `Recovery` and `Tasks`.
        let is_system_folder = || folder.to_ascii_lowercase().contains(":\\windows");
        if platform == Platform::Windows && extension.is_empty() && (file.contains('.') || is_system_folder()) {
            return;
        }
        let (name, rank) = (&file[..file.len() - extension.len()], (self.folders.len(), order));
        if self.programs.get(name).is_none_or(|found| rank < found.rank) {
            self.programs.insert(name.to_owned(), Found { folder, extension, rank });
        }
    }

    /// Windows ships `python.exe` and `python3.exe` that only open the Store. The Store's Python adds `pip` or
    /// `pymanager` beside them.
    fn store_stubs(&self) -> Vec<String> {
        let from_store = |found: &Found| found.folder.to_ascii_lowercase().contains("microsoft\\windowsapps");
        let is_from_store = |name: &&str| self.programs.get(*name).is_some_and(from_store);
        let is_installed = ["pip", "pip3", "pymanager"].iter().any(is_from_store);
        ["python", "python3"]
            .into_iter()
            .filter(|name| !is_installed && is_from_store(name))
            .map(String::from)
            .collect()
    }

    /// A word for the program that niu does not take for its imitation.
    fn real_word(&self, name: &str, platform: Platform) -> Option<String> {
        let found = self.programs.get(name).filter(|_| !self.functions.contains(&name))?;
        match platform {
            Platform::Windows => Some(format!("{name}{}", found.extension)).filter(|word| word != name),
            Platform::Linux => Some(quote(&platform.join(found.folder, name))),
        }
    }
}

/// A survey that was cut short changes nothing.
pub(super) fn read(output: &str, profile: &mut Profile) {
    let platform = profile.platform;
    let survey = Survey::of(output, platform);
    if !survey.complete {
        return;
    }
    profile.probed = true;
    profile.folders = survey.folders.iter().map(|&folder| folder.to_owned()).collect();
    profile.store_stubs = survey.store_stubs();
    let files = survey.programs.keys().filter(|name| !profile.store_stubs.contains(name)).map(String::as_str);
    profile.programs = Programs::new(files.chain(survey.functions.iter().copied()).collect());
    let scripts = survey.programs.iter().filter(|(_, found)| found.extension == ".ps1");
    profile.powershell_scripts = scripts.map(|(name, _)| name.clone()).collect();
    for stand_in in &mut profile.stand_ins {
        stand_in.real = survey.real_word(&stand_in.name, platform);
    }
    for word in &survey.own_shells {
        let mut words = vec![profile.comparable(word).into_owned()];
        // On Windows niu looks up `/bin/NAME` as it does the bare name.
        if platform == Platform::Windows && !word.contains('/') {
            words.extend([format!("/bin/{word}"), format!("/usr/bin/{word}")]);
        }
        words.retain(|word| !profile.own_shells.contains(word));
        profile.own_shells.extend(words);
    }
}
