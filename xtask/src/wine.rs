//! A running Wine whose only drive is C.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use toolbox::{Run, WINE, announce};

pub struct Wine {
    pub program: PathBuf,
    prefix: PathBuf,
}

impl Wine {
    pub fn start(prefix: &Path) -> Result<Self> {
        let wine = Self { program: WINE.path()?, prefix: prefix.to_owned() };
        announce("Starting Wine");
        // Given a drive table, Wine does not add Z:, which would be this machine's root folder.
        fs::create_dir_all(wine.drive_c())?;
        link(&wine.drive_c(), &prefix.join("dosdevices/c:"))?;
        // The time is how long the server outlives its last program, should we be killed before we can stop it.
        wine.quietly(&wine.server()).arg("--persistent=600").run()?;
        // Wine links Documents and the like to folders under HOME.
        wine.quietly(&wine.program).args(["wineboot", "--init"]).env("HOME", wine.drive_c()).run()?;
        ensure!(
            !prefix.join("dosdevices/z:").exists(),
            "Wine made a drive Z:, through which tests could reach any file"
        );
        Ok(wine)
    }

    pub fn drive_c(&self) -> PathBuf {
        self.prefix.join("drive_c")
    }

    /// The Windows spelling of a path on drive C.
    pub fn spell(&self, path: &Path) -> Result<String> {
        Ok(format!("C:/{}", path.strip_prefix(self.drive_c())?.display()).replace('/', "\\"))
    }

    /// Makes `/some/folder` appear as `C:\some\folder`, which is how Windows programs read that path.
    pub fn show_on_drive_c(&self, folder: &Path) -> Result<()> {
        link(folder, &self.drive_c().join(folder.strip_prefix("/")?))
    }

    pub fn environment(&self) -> [(&'static str, OsString); 5] {
        [
            (WINE.variable, self.program.clone().into()),
            ("WINEPREFIX", self.prefix.clone().into()),
            ("WINEDEBUG", "-all".into()),
            // No installers for .NET or a browser, no debugger window, no desktop entries.
            ("WINEDLLOVERRIDES", "mscoree,mshtml=;winedbg.exe=d;winemenubuilder.exe=d".into()),
            ("LC_ALL", "C.UTF-8".into()),
        ]
    }

    fn server(&self) -> PathBuf {
        self.program.with_file_name("wineserver")
    }

    /// Wine's services would inherit our pipes and hold them open.
    fn quietly(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.envs(self.environment()).current_dir(self.drive_c()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

impl Drop for Wine {
    /// Ends the programs of this prefix alone.
    fn drop(&mut self) {
        let _ = self.quietly(&self.server()).arg("--kill").run();
    }
}

fn link(target: &Path, name: &Path) -> Result<()> {
    fs::create_dir_all(name.parent().unwrap_or(name))?;
    // std's `symlink` exists only on Unix, and this file also compiles on Windows.
    Command::new("ln").arg("-s").arg(target).arg(name).run()
}
