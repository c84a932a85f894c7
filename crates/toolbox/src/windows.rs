//! Programs for Windows. On Linux they are cross-built, and Wine runs them.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cache::cached;
use crate::clients::{cargo_install, conda_client, conda_install, unoptimised};
use crate::process::{path_with, version_of};
use crate::tools::{NIU_CRATE, dsh, folder_name, has_target};
use crate::{NIU, Run, Tool, on_path};

pub const WINDOWS_TARGET: &str = "x86_64-pc-windows-gnu";
const COREUTILS_CRATE: &str = "coreutils@0.12.0";

/// What [`WINDOWS_COREUTILS`] can be called as.
pub const APPLETS: &str = "basename cat cp cut dirname echo env false head ls mkdir mktemp mv od printenv printf rm rmdir seq sleep sort tail tee touch tr true wc";

/// Older ones cannot run dsh or Rust's standard library. `wineserver` must be in the same folder.
pub const WINE: Tool = Tool { name: "Wine 10 or later", variable: "TOOLBOX_WINE", provide: wine };

/// A folder for `rustc --sysroot` that has the standard library for Windows.
pub const WINDOWS_SYSROOT: Tool =
    Tool { name: "Rust for Windows", variable: "TOOLBOX_WINDOWS_SYSROOT", provide: sysroot };

pub const WINDOWS_NIU: Tool = Tool { name: "Niubash for Windows", variable: "TOOLBOX_WINDOWS_NIU", provide: niu };

pub const WINDOWS_DSH: Tool =
    Tool { name: "dsh for Windows", variable: "TOOLBOX_WINDOWS_DSH", provide: || dsh(Some("win_amd64")) };

/// uutils, standing in for Niubash's own WinuxCmd, which is in no registry.
pub const WINDOWS_COREUTILS: Tool =
    Tool { name: "coreutils for Windows", variable: "TOOLBOX_WINDOWS_COREUTILS", provide: coreutils };

/// Makes a `cargo` command compile for Windows.
pub fn for_windows(cargo: &mut Command) -> Result<&mut Command> {
    if !cfg!(windows) {
        let flags = format!("--sysroot={}", WINDOWS_SYSROOT.path()?.display());
        cargo.args(["--target", WINDOWS_TARGET]).env("CARGO_ENCODED_RUSTFLAGS", flags);
    }
    Ok(cargo)
}

/// Fails now, and clearly, where linking for Windows would fail after minutes of compiling.
pub fn require_windows_linker() -> Result<()> {
    ensure!(
        cfg!(windows) || on_path(&["x86_64-w64-mingw32-gcc"]).is_some(),
        "building for Windows needs MinGW-w64 (Debian's package gcc-mingw-w64-x86-64-win32)"
    );
    Ok(())
}

fn wine() -> Result<PathBuf> {
    if let Some(installed) = on_path(&["wine"]).filter(|wine| version_of(wine).as_slice() >= [10].as_slice()) {
        return Ok(installed);
    }
    let is_debian = Path::new("/etc/debian_version").exists();
    ensure!(is_debian && cfg!(target_arch = "x86_64"), "it can be unpacked only on Debian for x86-64");
    let folder = cached("wine-10", |folder| script("unpack-wine.sh", folder).run_aside())?;
    Ok(folder.join("root/usr/lib/wine/wine64"))
}

fn sysroot() -> Result<PathBuf> {
    let rustc = Path::new("rustc");
    if !has_target(rustc, WINDOWS_TARGET)? {
        if conda_client().is_some() {
            return built_sysroot(rustc);
        }
        Command::new("rustup").args(["target", "add", WINDOWS_TARGET]).run_aside()?;
    }
    Ok(Command::new(rustc).args(["--print", "sysroot"]).read()?.into())
}

fn built_sysroot(rustc: &Path) -> Result<PathBuf> {
    let version = version_of(rustc).iter().map(u32::to_string).collect::<Vec<_>>().join(".");
    let folder = cached(&format!("windows-std-{version}"), |folder| {
        conda_install(folder, &["--no-deps", &format!("rust-src={version}")])?;
        script("build-windows-std.sh", folder).arg(WINDOWS_TARGET).run_aside()
    })?;
    Ok(folder.join("sysroot"))
}

fn niu() -> Result<PathBuf> {
    if cfg!(windows) { NIU.path() } else { built(NIU_CRATE, "niu.exe", &[]) }
}

fn coreutils() -> Result<PathBuf> {
    built(COREUTILS_CRATE, "coreutils.exe", &["--no-default-features", "--features", APPLETS])
}

fn built(package: &str, program: &str, arguments: &[&str]) -> Result<PathBuf> {
    let folder = cached(&format!("windows-{}", folder_name(package)), |folder| {
        cargo_install(folder, package, |cargo| {
            for_windows(cargo)?.args(arguments).env("PATH", path_with(&scripts())?);
            unoptimised(cargo)
        })
    })?;
    Ok(folder.join("bin").join(program))
}

fn scripts() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts")
}

fn script(name: &str, folder: &Path) -> Command {
    let mut bash = Command::new("bash");
    bash.arg(scripts().join(name)).current_dir(folder);
    bash
}
