//! Which programs we use, at which versions, and where each comes from.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cache::cached;
use crate::clients::{cargo_install, conda_client, conda_install, npm_install, pip_install, unoptimised};
use crate::process::version_of;
use crate::{Run, on_path};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
pub(crate) const NIU_CRATE: &str = "niubash@1.4.4";
const OLD_NIU_CRATE: &str = "niubash@1.4.0";
const DSH_VERSION: &str = "0.2.1rc2";
const PNPM_PACKAGE: &str = "pnpm@10.34.11";
const OLDEST_NODE: [u32; 2] = [22, 19];

/// A program that is installed when first asked for.
pub struct Tool {
    pub name: &'static str,
    /// Names a program to use instead. The JavaScript tests get the path through the same variable.
    pub variable: &'static str,
    pub(crate) provide: fn() -> Result<PathBuf>,
}

impl Tool {
    /// The name on the command line: `old-niu` for `TOOLBOX_OLD_NIU`.
    pub fn id(&self) -> String {
        self.variable.trim_start_matches("TOOLBOX_").to_lowercase().replace('_', "-")
    }

    pub fn path(&self) -> Result<PathBuf> {
        let Self { name, variable, provide } = self;
        let Some(chosen) = env::var_os(variable) else {
            return provide().with_context(|| format!("cannot install {name}; {variable} can name your own copy"));
        };
        let chosen = path::absolute(chosen).with_context(|| format!("{variable} is empty"))?;
        ensure!(chosen.exists(), "{variable} names {}, which does not exist", chosen.display());
        Ok(chosen)
    }

    pub(crate) fn require(&self) -> PathBuf {
        self.path().unwrap_or_else(|error| panic!("{error:#}"))
    }
}

pub const NIU: Tool =
    Tool { name: "Niubash", variable: "TOOLBOX_NIU", provide: || built(NIU_CRATE, "niu", |_| Ok(())) };

pub const OLD_NIU: Tool =
    Tool { name: "the old Niubash", variable: "TOOLBOX_OLD_NIU", provide: || built(OLD_NIU_CRATE, "niu", unoptimised) };

pub const DSH: Tool = Tool { name: "dsh", variable: "TOOLBOX_DSH", provide: || dsh(None) };

pub const PNPM: Tool = Tool { name: "pnpm", variable: "TOOLBOX_PNPM", provide: pnpm };

pub const NODE: Tool = Tool { name: "Node.js 22.19 or later", variable: "TOOLBOX_NODE", provide: node };

pub const PWSH: Tool =
    Tool { name: "PowerShell 7", variable: "TOOLBOX_PWSH", provide: || conda_program("powershell=7.6", "pwsh") };

pub const WASM_OPT: Tool =
    Tool { name: "Binaryen", variable: "TOOLBOX_WASM_OPT", provide: || conda_program("binaryen=121", "wasm-opt") };

pub const ACTIONLINT: Tool = Tool {
    name: "actionlint",
    variable: "TOOLBOX_ACTIONLINT",
    provide: || conda_program("actionlint=1.7", "actionlint"),
};

pub const HYPERFINE: Tool =
    Tool { name: "hyperfine", variable: "TOOLBOX_HYPERFINE", provide: || conda_program("hyperfine=1.20", "hyperfine") };

/// A `rustc` that has the standard library for WebAssembly.
pub const WASM_RUSTC: Tool = Tool { name: "Rust for WebAssembly", variable: "TOOLBOX_WASM_RUSTC", provide: wasm_rustc };

pub const CARGO_FUZZ: Tool = Tool { name: "cargo-fuzz", variable: "TOOLBOX_CARGO_FUZZ", provide: cargo_fuzz };

/// `niubash@1.4.4` is kept in `niubash-1.4.4`.
pub(crate) fn folder_name(package: &str) -> String {
    package.replace(['@', '='], "-")
}

fn built(package: &str, program: &str, configure: fn(&mut Command) -> Result<()>) -> Result<PathBuf> {
    let folder = cached(&folder_name(package), |folder| cargo_install(folder, package, configure))?;
    Ok(folder.join("bin").join(format!("{program}{EXE_SUFFIX}")))
}

fn cargo_fuzz() -> Result<PathBuf> {
    built("cargo-fuzz@0.13.2", "cargo-fuzz", unoptimised)
}

/// The executable inside the makers' wheel, for this machine or for the wheel tag `platform`.
pub(crate) fn dsh(platform: Option<&str>) -> Result<PathBuf> {
    let folder = cached(&format!("dsh-{DSH_VERSION}-{}", platform.unwrap_or("native")), |folder| {
        let wheel = format!("deepseek-harness-runtime-bin=={DSH_VERSION}");
        let mut arguments = vec![wheel.as_str()];
        arguments.extend(platform.iter().flat_map(|platform| ["--platform", platform]));
        pip_install(folder, &arguments)
    })?;
    let runtime = folder.join("deepseek_harness_runtime").join("runtime");
    let is_dsh = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        stem.starts_with("deepseek-harness-sdk-runtime-") && stem.ends_with("64")
    };
    fs::read_dir(runtime)?.flatten().map(|entry| entry.path()).find(is_dsh).context("its wheel holds no executable")
}

fn pnpm() -> Result<PathBuf> {
    let folder = cached(&folder_name(PNPM_PACKAGE), |folder| npm_install(folder, PNPM_PACKAGE))?;
    Ok(which::which_in("pnpm", Some(folder.join("node_modules").join(".bin")), &folder)?)
}

fn node() -> Result<PathBuf> {
    let is_recent = |node: &PathBuf| version_of(node).as_slice() >= OLDEST_NODE.as_slice();
    on_path(&["node"]).filter(is_recent).map_or_else(|| from_conda(&["nodejs=22"], "node"), Ok)
}

fn wasm_rustc() -> Result<PathBuf> {
    let rustc = on_path(&["rustc"]).context("rustc is not on PATH")?;
    if has_target(&rustc, WASM_TARGET)? {
        return Ok(rustc);
    }
    if conda_client().is_some() {
        return from_conda(&["rust=1.96.0", &format!("rust-std-{WASM_TARGET}=1.96.0")], "rustc");
    }
    Command::new("rustup").args(["target", "add", WASM_TARGET]).run_aside()?;
    Ok(rustc)
}

pub(crate) fn has_target(rustc: &Path, target: &str) -> Result<bool> {
    Ok(Path::new(&Command::new(rustc).args(["--print", "target-libdir", "--target", target]).read()?).exists())
}

/// conda-forge's build, or the machine's own where there is no conda client.
fn conda_program(package: &str, program: &str) -> Result<PathBuf> {
    match (conda_client(), on_path(&[program])) {
        (None, Some(installed)) => Ok(installed),
        _ => from_conda(&[package], program),
    }
}

fn from_conda(packages: &[&str], program: &str) -> Result<PathBuf> {
    let prefix = cached(&folder_name(packages[0]), |folder| conda_install(folder, packages))?.join("env");
    let search = env::join_paths(["bin", "", "Library/bin", "Scripts"].map(|folder| prefix.join(folder)))?;
    which::which_in(program, Some(search), &prefix).with_context(|| format!("{} has no {program}", packages[0]))
}
