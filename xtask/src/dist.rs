//! `cargo xtask dist`: the WebAssembly module that users get, committed because installs cannot build it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use toolbox::{Run, WASM_OPT, WASM_RUSTC, WASM_TARGET, announce};

use crate::fingerprint;
use crate::workspace::{cargo, root, target_folder};

const GENERATED: &str = "plugin/generated";
const MODULE: &str = "core_bg.wasm";
const OUTPUTS: [&str; 3] = ["core.js", "core.d.ts", MODULE];
const FINGERPRINT: &str = "fingerprint.sha256";
const SIZE_LIMIT: usize = 1_500_000;

/// What shapes the module besides the sources that the compiler reads.
const RECIPE: [&str; 6] = [
    "Cargo.lock",
    "Cargo.toml",
    "crates/core/Cargo.toml",
    "crates/wasm/Cargo.toml",
    "xtask/glue/src/main.rs",
    "xtask/src/dist.rs",
];

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Options {
    /// Build fast, for development; --check does not accept the result
    #[arg(long)]
    quick: bool,
    /// Build nothing; fail unless plugin/generated was built from these sources
    #[arg(long)]
    check: bool,
    /// Build in full, but leave plugin/generated as it is
    #[arg(long)]
    dry_run: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if options.check {
        return check();
    }
    let staging = target_folder().join("dist");
    let hidden = machine_paths()?;
    let compiled = compile(if options.quick { "wasm-quick" } else { "wasm" }, &hidden)?;
    cargo(&["run", "--package", "xtask-glue", "--"]).arg(&compiled).arg(&staging).run()?;
    if !options.quick {
        optimise(&staging.join(MODULE))?;
    }
    if !options.dry_run {
        publish(&staging)?;
    }
    if options.quick {
        return Ok(());
    }
    // A module that fails here can be measured, but gets no fingerprint.
    inspect(&staging.join(MODULE), &hidden)?;
    if !options.dry_run {
        fs::write(root().join(GENERATED).join(FINGERPRINT), fingerprint::of(root(), &fingerprinted(&compiled)?)?)?;
    }
    Ok(())
}

fn publish(staging: &Path) -> Result<()> {
    let generated = root().join(GENERATED);
    if generated.exists() {
        fs::remove_dir_all(&generated)?;
    }
    fs::create_dir_all(&generated)?;
    for name in OUTPUTS {
        fs::copy(staging.join(name), generated.join(name))?;
    }
    announce(&format!("Wrote {GENERATED}"));
    Ok(())
}

pub fn check() -> Result<()> {
    let recorded = fs::read_to_string(root().join(GENERATED).join(FINGERPRINT))
        .ok()
        .filter(|recorded| recorded.contains(MODULE))
        .with_context(|| format!("{GENERATED} is missing or is not a finished build; run `cargo xtask dist`"))?;
    let changed = fingerprint::changed(root(), &recorded);
    ensure!(changed.is_empty(), "{GENERATED} is stale; run `cargo xtask dist`. Changed: {}", changed.join(", "));
    announce(&format!("{GENERATED} is current"));
    Ok(())
}

/// The folders whose names would reach the module through panic locations: the checkout and the unpacked crates.
fn machine_paths() -> Result<BTreeSet<PathBuf>> {
    let metadata = cargo(&["metadata", "--format-version=1", "--filter-platform", WASM_TARGET]).read()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo metadata lists no packages")?;
    let downloaded = packages.iter().filter(|package| !package["source"].is_null());
    let stores = downloaded.filter_map(|package| Path::new(package["manifest_path"].as_str()?).ancestors().nth(2));
    Ok(stores.chain([root()]).map(Path::to_owned).collect())
}

fn compile(profile: &str, hidden: &BTreeSet<PathBuf>) -> Result<PathBuf> {
    let mut flags = vec![
        // memchr has a vector path, and every supported Node.js runs it.
        "-Ctarget-feature=+simd128".to_owned(),
        // The parser at its depth limit nearly fills the default 1 MiB. Untouched pages cost nothing.
        "-Clink-arg=-zstack-size=4194304".to_owned(),
    ];
    flags.extend(hidden.iter().map(|folder| format!("--remap-path-prefix={}=.", folder.display())));
    // Its own folder, because the compiler may not be the one that builds everything else.
    let folder = target_folder().join("module");
    cargo(&["build", "--package", "niubash-wasm", "--target", WASM_TARGET, "--profile", profile, "--target-dir"])
        .arg(&folder)
        .env("RUSTC", WASM_RUSTC.path()?)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    Ok(folder.join(WASM_TARGET).join(profile).join("niubash_wasm.wasm"))
}

fn optimise(module: &Path) -> Result<()> {
    let wasm_opt = WASM_OPT.path()?;
    announce("Optimising the module");
    Command::new(wasm_opt).args(["-Os", "--strip-debug", "--strip-producers"]).arg(module).arg("-o").arg(module).run()
}

fn inspect(module: &Path, hidden: &BTreeSet<PathBuf>) -> Result<()> {
    let bytes = fs::read(module)?;
    let text = String::from_utf8_lossy(&bytes);
    for folder in hidden {
        // With a separator, so that a short folder name cannot match by chance.
        let path = folder.join("").display().to_string();
        ensure!(!text.contains(&path), "the module holds this machine's path {path}");
    }
    announce(&format!("The module is {} bytes", bytes.len()));
    ensure!(bytes.len() < SIZE_LIMIT, "the module must stay under {SIZE_LIMIT} bytes");
    Ok(())
}

fn fingerprinted(compiled: &Path) -> Result<Vec<PathBuf>> {
    let sources = fingerprint::sources(&fs::read_to_string(compiled.with_extension("d"))?);
    let sources = sources.iter().filter_map(|source| source.strip_prefix(root()).ok()).map(Path::to_owned);
    let outputs = OUTPUTS.map(|name| Path::new(GENERATED).join(name));
    Ok(sources.chain(RECIPE.map(PathBuf::from)).chain(outputs).collect())
}
