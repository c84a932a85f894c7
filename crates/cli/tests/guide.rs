//! `niubash-only guide`.

use std::path::Path;
use std::process::Command;

/// With an empty PATH and a scratch home.
fn guide(niu: Option<&Path>) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_niubash-only"));
    let folders = ["PATH", "HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, home.path()));
    command.arg("guide").envs(folders).env("DSH_NIU_PATH", niu.unwrap_or(Path::new("")));
    let output = command.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn prints_the_manual_of_this_machine() {
    let manual = guide(Some(&toolbox::niu()));
    assert!(manual.starts_with("# Manual of Niubash 1.4.4\n"), "{manual}");
    assert!(manual.lines().any(|line| line.starts_with("- Not on PATH: ") && line.contains("docker")), "{manual}");
    assert!(manual.contains("| `Get-Content`"));
    assert_eq!(manual.contains("## Windows"), cfg!(windows));
}

#[test]
fn without_niu_it_claims_no_version_and_no_tools() {
    let manual = guide(None);
    assert!(manual.starts_with("# Manual of Niubash\n") && !manual.contains("Installed"), "{manual}");
}
