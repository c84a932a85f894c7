//! `cargo xtask lint`.

use std::process::Command;

use anyhow::Result;
use toolbox::{ACTIONLINT, Run};

use crate::node::package_program;
use crate::steps::Steps;
use crate::workspace::{cargo, root};

pub fn run() -> Result<()> {
    let mut steps = Steps::default();
    steps.run("rustfmt", || cargo(&["fmt", "--all", "--check"]).run());
    steps.run("clippy", || cargo(&["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]).run());
    steps.run("oxlint", || package_program("oxlint")?.arg("--deny-warnings").run());
    steps.run("tsc", || package_program("tsc")?.run());
    steps.run("actionlint", || Command::new(ACTIONLINT.path()?).current_dir(root()).run());
    steps.finish()
}
