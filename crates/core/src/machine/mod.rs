//! What this machine is, and how to start a command on it.
//!
//! A host fills a [`Host`], takes the first of [`candidates`] that is a file, makes a [`Shell`] of it, runs the
//! [`Probe`] once to get a [`Profile`], and then asks the shell for a [`Launch`] for each command.

mod environment;
mod fault;
mod host;
mod launch;
pub(crate) mod locate;
mod probe;
mod profile;
mod programs;
mod shields;
mod stand_in;
mod survey;

pub use fault::Fault;
pub use host::{Host, Platform};
pub use launch::{File, Launch, Shell, TerminalInput};
pub use locate::{Candidate, Source, candidates, missing};
pub use probe::{Output, Probe, ProbeOptions, ProbeRun};
pub use profile::{Confinement, Profile};
pub use shields::script_files::ReadFile;
pub use stand_in::StandIn;
