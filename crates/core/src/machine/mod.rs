//! What this machine is, and how to start a command on it.

mod profile;

pub use profile::{Platform, Profile};
