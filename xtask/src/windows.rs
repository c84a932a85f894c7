//! A Windows to test on: this machine, or a fresh Wine prefix.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use toolbox::{
    APPLETS, NIU, WINDOWS_COREUTILS, WINDOWS_DSH, WINDOWS_NIU, WINDOWS_TARGET, for_windows, path_with,
    require_windows_linker,
};

use crate::node;
use crate::wine::Wine;
use crate::workspace::{cargo, target_folder};

pub struct Windows {
    wine: Option<Wine>,
    niu: PathBuf,
    coreutils: PathBuf,
    dsh: PathBuf,
}

impl Windows {
    /// Copies the programs to a folder of their own, which under Wine is on drive C.
    pub fn start() -> Result<Self> {
        require_windows_linker()?;
        let (niu, coreutils, dsh) = (WINDOWS_NIU.path()?, WINDOWS_COREUTILS.path()?, WINDOWS_DSH.path()?);
        let folder = target_folder().join("windows");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        let wine = (!cfg!(windows)).then(|| Wine::start(&folder)).transpose()?;
        let tools = wine.as_ref().map_or(folder, Wine::drive_c).join("tools");

        let coreutils = copy_into(&tools.join("coreutils"), &coreutils)?;
        for applet in APPLETS.split(' ') {
            fs::hard_link(&coreutils, coreutils.with_file_name(format!("{applet}.exe")))?;
        }
        Ok(Self {
            wine,
            niu: copy_into(&tools.join("niu"), &niu)?,
            coreutils,
            dsh: copy_into(&tools.join("dsh"), &dsh)?,
        })
    }

    /// `cargo test` for the command-line program.
    pub fn cli_tests(&self) -> Result<Command> {
        let mut tests = cargo(&["test", "--package", "niubash-only", "--no-fail-fast"]);
        for_windows(&mut tests)?;
        let coreutils = self.coreutils.parent().context("coreutils has no folder")?;
        let Some(wine) = &self.wine else {
            tests.env(NIU.variable, &self.niu).env("PATH", path_with(coreutils)?);
            return Ok(tests);
        };
        // The tests hold the path of the program that they start.
        wine.show_on_drive_c(&target_folder().join(WINDOWS_TARGET))?;
        let runner = serde_json::json!(["env", "--chdir", wine.drive_c(), wine.program]);
        tests.arg("--config").arg(format!("target.{WINDOWS_TARGET}.runner = {runner}"));
        tests
            .envs(wine.environment())
            .env(NIU.variable, wine.spell(&self.niu)?)
            .env("WINEPATH", wine.spell(coreutils)?);
        Ok(tests)
    }

    /// `node`, with the variables that tests/support/windows.js reads.
    pub fn node(&self) -> Result<Command> {
        let mut node = node::with_tools(&[])?;
        node.env(WINDOWS_NIU.variable, &self.niu).env(WINDOWS_COREUTILS.variable, &self.coreutils);
        node.env(WINDOWS_DSH.variable, &self.dsh).envs(self.wine.iter().flat_map(Wine::environment));
        Ok(node)
    }
}

fn copy_into(folder: &Path, program: &Path) -> Result<PathBuf> {
    let copy = folder.join(program.file_name().context("a program has no name")?);
    fs::create_dir_all(folder)?;
    fs::copy(program, &copy)?;
    Ok(copy)
}
