//! The real programs that tests and tasks use. Each is installed into a cache folder when first asked for.
//!
//! `TOOLBOX_CACHE` moves the cache, and each [`Tool`] has a variable that names a program to use instead.

mod cache;
mod clients;
mod process;
mod tools;
mod windows;

use std::path::PathBuf;

pub use process::{Run, announce, on_path, path_with};
pub use tools::*;
pub use windows::*;

pub const TOOLS: &[Tool] = &[
    NIU,
    OLD_NIU,
    DSH,
    PNPM,
    NODE,
    PWSH,
    WASM_OPT,
    WASM_RUSTC,
    ACTIONLINT,
    HYPERFINE,
    CARGO_FUZZ,
    WINE,
    WINDOWS_SYSROOT,
    WINDOWS_NIU,
    WINDOWS_DSH,
    WINDOWS_COREUTILS,
];

/// Niubash 1.4.4. Panics, as a test should, if it cannot be had.
pub fn niu() -> PathBuf {
    NIU.require()
}

/// The oldest published Niubash that builds. Panics, as a test should, if it cannot be had.
pub fn old_niu() -> PathBuf {
    OLD_NIU.require()
}

/// PowerShell 7. Panics, as a test should, if it cannot be had.
pub fn pwsh() -> PathBuf {
    PWSH.require()
}
