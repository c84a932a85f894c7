//! The cache: one folder a tool, filled once.

use std::env;
use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::announce;

/// Written last, so that an interrupted install is never taken for a whole one.
const FINISHED: &str = ".installed";

/// Where tools are kept. Not the temp folder: dsh's sandbox hides that from the commands it runs.
fn cache_folder() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("TOOLBOX_CACHE") {
        return Ok(path::absolute(folder)?);
    }
    let home = env::home_dir().context("there is no home folder; set TOOLBOX_CACHE")?;
    Ok(home.join(".cache").join("dsh-niubash-only"))
}

/// The cache's folder `name`, which `install` fills unless an earlier call did.
pub(crate) fn cached(name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    cached_in(&cache_folder()?, name, install)
}

// Installs happen in place, not by renaming, because conda and Wine write their own location into their files.
fn cached_in(cache: &Path, name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = cache.join(name);
    let finished = folder.join(FINISHED);
    if finished.exists() {
        return Ok(folder);
    }
    fs::create_dir_all(cache).with_context(|| format!("cannot create {}; set TOOLBOX_CACHE", cache.display()))?;
    let lock = File::create(cache.join(format!("{name}.lock")))?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        announce(&format!("Waiting for another install of {name}"));
        lock.lock()?;
    }
    if !finished.exists() {
        announce(&format!("Installing {name} into {}", folder.display()));
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        install(&folder)?;
        File::create(finished)?;
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;
    use std::time::Duration;

    use anyhow::bail;

    use super::*;

    #[test]
    fn concurrent_callers_share_one_whole_install() {
        let cache = tempfile::tempdir().unwrap();
        let installs = AtomicUsize::new(0);
        let install = |folder: &Path| {
            installs.fetch_add(1, Ordering::SeqCst);
            thread::sleep(Duration::from_millis(50));
            Ok(fs::write(folder.join("program"), "")?)
        };
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| assert!(cached_in(cache.path(), "example", install).unwrap().join("program").exists()));
            }
        });
        assert_eq!(installs.into_inner(), 1);
    }

    #[test]
    fn an_interrupted_install_starts_again_from_nothing() {
        let cache = tempfile::tempdir().unwrap();
        let interrupted = cached_in(cache.path(), "example", |folder| {
            fs::write(folder.join("half"), "")?;
            bail!("interrupted")
        });
        assert!(interrupted.is_err());

        let folder = cached_in(cache.path(), "example", |folder| Ok(fs::write(folder.join("whole"), "")?)).unwrap();
        assert!(folder.join("whole").exists());
        assert!(!folder.join("half").exists());
    }
}
