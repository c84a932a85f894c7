//! The real programs that tests and tasks use.

use std::path::PathBuf;

fn named_by(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

/// Niubash 1.4.4.
pub fn niu() -> PathBuf {
    named_by("TOOLBOX_NIU")
}

/// The oldest published Niubash that builds.
pub fn old_niu() -> PathBuf {
    named_by("TOOLBOX_OLD_NIU")
}

/// PowerShell 7.
pub fn pwsh() -> PathBuf {
    named_by("TOOLBOX_PWSH")
}
