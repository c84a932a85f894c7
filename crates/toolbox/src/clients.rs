//! Each registry's ordinary client, installing into a folder and nowhere else.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{Run, on_path};

/// Builds a crate's programs into `folder/bin`. `configure` adds to the `cargo install` command.
pub(crate) fn cargo_install(
    folder: &Path,
    package: &str,
    configure: impl FnOnce(&mut Command) -> Result<()>,
) -> Result<()> {
    let build = folder.join("build");
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder).args(["install", "--locked", package, "--root"]).arg(folder);
    cargo.arg("--target-dir").arg(&build);
    // Whole-program optimisation would multiply the wait.
    cargo.env("CARGO_PROFILE_RELEASE_LTO", "off").env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16");
    configure(&mut cargo)?;
    cargo.run_aside()?;
    Ok(fs::remove_dir_all(build)?)
}

/// For programs whose speed does not matter.
pub(crate) fn unoptimised(cargo: &mut Command) -> Result<()> {
    cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    Ok(())
}

pub(crate) fn pip_install(folder: &Path, arguments: &[&str]) -> Result<()> {
    // On Windows, `python3` is usually the Microsoft Store's stub.
    let names: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
    let python = on_path(names).context("Python 3 with pip is not on PATH")?;
    Command::new(python)
        .args(["-m", "pip", "install", "--no-deps", "--only-binary=:all:", "--target"])
        .arg(folder)
        .args(arguments)
        .env("PIP_ROOT_USER_ACTION", "ignore")
        .run_aside()
}

pub(crate) fn npm_install(folder: &Path, package: &str) -> Result<()> {
    let npm = on_path(&["npm"]).context("npm is not on PATH")?;
    Command::new(npm).current_dir(folder).args(["install", "--ignore-scripts", "--prefix", ".", package]).run_aside()
}

pub(crate) fn conda_client() -> Option<PathBuf> {
    on_path(&["micromamba", "mamba", "conda"])
}

/// Makes the conda environment `folder/env`.
pub(crate) fn conda_install(folder: &Path, arguments: &[&str]) -> Result<()> {
    let client = conda_client().context("it comes from conda-forge, and no micromamba, mamba or conda is on PATH")?;
    Command::new(client)
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
        .arg(folder.join("env"))
        .args(arguments)
        .run_aside()
}
