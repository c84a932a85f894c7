//! What differs between Unix and Windows: file modes, signals and the identity of streams.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

pub use native::*;
