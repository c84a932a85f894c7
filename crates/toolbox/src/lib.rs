//! The real programs that tests and tasks use. Each is installed into a cache folder when first asked for.
//!
//! `TOOLBOX_CACHE` moves the cache, and each [`Tool`] has a variable that names a program to use instead.

mod cache;
mod clients;
mod process;
mod tools;

use std::path::PathBuf;

pub use cache::cache_folder;
pub use process::{Run, announce, on_path};
pub use tools::*;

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
