//! The probe's answer and the startup files, kept between calls. All of it may be deleted at any time.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use niubash_core::machine::{File, Host, Profile};
use serde::{Deserialize, Serialize};

use crate::system;

/// What decides niu's answers, besides niu itself and the folders on its PATH.
const VARIABLES: [&str; 5] = ["PATH", "PATHEXT", "WINUXCMD_PATH", "NIU_ENV", "BASH_ENV"];

/// A niu that did not answer is not kept waiting for on every call, but soon gets another chance.
const RETRY_AFTER: Duration = Duration::from_secs(60);
const REMOVE_AFTER: Duration = Duration::from_secs(30 * 24 * 3600);

const PREFIX: &str = "cli-";
const ENTRY: &str = "profile.json";

#[derive(Serialize, Deserialize)]
struct Entry {
    profile: Profile,
    startup_files: Vec<PathBuf>,
    folders_stamp: u64,
    written: SystemTime,
}

pub struct Cache {
    /// Where our folder may go, best first.
    parents: Vec<PathBuf>,
    name: String,
    folder: std::cell::OnceCell<PathBuf>,
}

impl Cache {
    pub fn new(host: &Host, niu: &str) -> Self {
        let mut key = DefaultHasher::new();
        let values = VARIABLES.map(|name| host.variable(name));
        let startup_files = values[3..].iter().flatten().map(PathBuf::from);
        let files = startup_files.chain([niu.into()]).chain(std::env::current_exe());
        (values, niu, stamp(files)).hash(&mut key);
        let mut parents: Vec<_> = host.storage_folders().into_iter().map(PathBuf::from).collect();
        parents.push(std::env::temp_dir().join(format!("dsh-niubash-only{}", system::user_suffix())));
        Self { parents, name: format!("{PREFIX}{:016x}", key.finish()), folder: std::cell::OnceCell::new() }
    }

    /// niu runs what is in it, so nobody else may write there.
    pub fn folder(&self) -> &Path {
        self.folder.get_or_init(|| {
            let usable = self.parents.iter().find(|parent| system::make_private_folder(parent));
            usable.map_or_else(|| system::NOWHERE.into(), |parent| parent.join(&self.name))
        })
    }

    pub fn load(&self) -> Option<Profile> {
        let entry: Entry = serde_json::from_slice(&fs::read(self.folder().join(ENTRY)).ok()?).ok()?;
        let is_current = entry.folders_stamp == stamp(entry.profile.folders())
            && entry.startup_files.iter().all(|file| file.is_file())
            && (entry.profile.probed || entry.written.elapsed().is_ok_and(|age| age < RETRY_AFTER));
        is_current.then_some(entry.profile)
    }

    pub fn store(&self, profile: &Profile, startup_files: &[File]) -> io::Result<()> {
        self.remove_old_folders();
        fs::create_dir_all(self.folder())?;
        let entry = Entry {
            profile: profile.clone(),
            startup_files: startup_files.iter().map(|file| file.path.clone().into()).collect(),
            folders_stamp: stamp(profile.folders()),
            written: SystemTime::now(),
        };
        startup_files.iter().try_for_each(|file| self.replace(Path::new(&file.path), file.text.as_bytes()))?;
        self.replace(&self.folder().join(ENTRY), &serde_json::to_vec(&entry)?)
    }

    /// Calls that run side by side never see half a file.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(self.folder())?;
        file.write_all(bytes)?;
        // Windows cannot replace a file that is open, as when another call has just stored the same answer.
        match file.persist(path) {
            Err(failure) if !path.is_file() => Err(failure.error),
            _ => Ok(()),
        }
    }

    fn remove_old_folders(&self) {
        let siblings = self.folder().parent().and_then(|parent| fs::read_dir(parent).ok());
        for sibling in siblings.into_iter().flatten().flatten() {
            let age = sibling.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
            if sibling.file_name().to_string_lossy().starts_with(PREFIX) && age.is_some_and(|age| age > REMOVE_AFTER) {
                let _ = fs::remove_dir_all(sibling.path());
            }
        }
    }
}

/// Changes when one of the files does, or when a program comes into or leaves one of the folders.
fn stamp(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> u64 {
    let mut stamp = DefaultHasher::new();
    for path in paths {
        fs::metadata(path).ok().map(|it| (it.len(), it.modified().ok())).hash(&mut stamp);
    }
    stamp.finish()
}
