//! `cargo xtask lint`.

use std::process::Command;

use anyhow::Result;
use toolbox::{ACTIONLINT, Run, for_windows};

use crate::fuzz;
use crate::node::package_program;
use crate::steps::Steps;
use crate::workspace::{cargo, root};

pub fn run() -> Result<()> {
    let mut steps = Steps::default();
    steps.run("rustfmt", || in_each_workspace(&["fmt", "--all", "--check"]));
    steps.run("clippy", || in_each_workspace(&["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]));
    steps.run("clippy for Windows", || {
        let mut clippy = cargo(&["clippy", "--package", "niubash-only", "--package", "xtask", "--all-targets"]);
        for_windows(&mut clippy)?.args(["--", "-D", "warnings"]).run()
    });
    steps.run("oxlint", || package_program("oxlint")?.arg("--deny-warnings").run());
    steps.run("tsc", || package_program("tsc")?.run());
    steps.run("actionlint", || Command::new(ACTIONLINT.path()?).current_dir(root()).run());
    steps.finish()
}

fn in_each_workspace(arguments: &[&str]) -> Result<()> {
    cargo(arguments).run()?;
    fuzz::cargo_in_workspace(arguments)?.run()
}
