//! Running the project's JavaScript.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use toolbox::{DSH, NIU, NODE, PNPM, Run, Tool, announce, on_path, path_with};

use crate::workspace::root;

/// `node`, with each of `tools` installed and named in its variable.
pub fn with_tools(tools: &[Tool]) -> Result<Command> {
    let mut node = beside_node(&NODE.path()?)?;
    for tool in tools {
        node.env(tool.variable, tool.path()?);
    }
    Ok(node)
}

/// `node`, with all that tests/support needs to run a turn.
pub fn with_dsh() -> Result<Command> {
    with_tools(&[DSH, PNPM, NIU])
}

/// A program of one of package.json's development dependencies.
pub fn package_program(name: &str) -> Result<Command> {
    install_packages()?;
    let file = if cfg!(windows) { format!("{name}.cmd") } else { name.to_owned() };
    beside_node(&root().join("node_modules").join(".bin").join(file))
}

/// Brings node_modules in line with the lock file.
pub fn install_packages() -> Result<()> {
    let wanted = fs::read(root().join("package-lock.json"))?;
    let installed = root().join("node_modules").join(".installed-lock");
    if fs::read(&installed).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    announce("Installing the development dependencies into node_modules");
    beside_node(&on_path(&["npm"]).context("npm is not on PATH")?)?.args(["ci", "--ignore-scripts"]).run()?;
    Ok(fs::write(installed, wanted)?)
}

/// Puts our Node.js first on PATH, where scripts look for it.
fn beside_node(program: &Path) -> Result<Command> {
    let path = path_with(NODE.path()?.parent().context("node has no folder")?)?;
    let mut command = Command::new(program);
    command.current_dir(root()).env("PATH", path);
    Ok(command)
}
