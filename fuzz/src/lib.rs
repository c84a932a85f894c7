//! What the fuzz targets share.

use std::sync::LazyLock;

use niubash_core::check::{Checker, Settings};
use niubash_core::machine::{Platform, Profile};

/// A checker with the default settings for each platform.
pub static CHECKERS: LazyLock<[Checker; 2]> = LazyLock::new(|| {
    [Platform::Windows, Platform::Linux]
        .map(|platform| Checker::new(Profile::assumed(platform), &Settings::default()).expect("the defaults are valid"))
});
