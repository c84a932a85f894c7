//! Model-labelled commands that are easy to get wrong, as Windows.

use serde::Deserialize;

use crate::{check, rules};

#[derive(Deserialize)]
pub struct Row {
    pub command: String,
    expect: String,
    why: String,
}

pub fn hard_rows() -> Vec<Row> {
    include_str!("hard.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn hard_commands() {
    let is_wrong =
        |row: &Row| check(&row.command).map(|report| report.refused) != (row.expect == "refuse").then_some(true);
    let wrong: Vec<_> =
        hard_rows().into_iter().filter(is_wrong).map(|row| format!("{}: {}", row.why, row.command)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Commands on which reasonable people differ, with the rule that we chose to fire.
#[test]
fn matters_of_policy() {
    let decisions: &[(&str, &[&str])] = &[
        ("./build.ps1", &["ps1-script"]),
        ("source ./env.ps1", &["ps1-script"]),
        // What a file holds is not followed, whether the command wrote it or not.
        ("cat > t.bat <<'E'\ndir\nE\n./t.bat", &[]),
        ("cat > x.sh <<'E'\npwsh -c ls\nE\nbash x.sh", &[]),
        ("node -e \"require('child_process').execSync('cmd /c dir')\"", &[]),
        ("pwsh --version", &[]),
        ("wsl --list --verbose", &[]),
        // In a shell that persists, a later command could call it.
        ("f() { pwsh -c ls; }; echo defined", &["handoff"]),
        ("busybox sed -n 1p f.txt", &[]),
        ("dash -n script.sh", &["handoff"]),
        ("/bin/bash script.sh", &[]),
        ("\"$RUNNER\" -c ls", &[]),
        ("ls C:\\Users\\me", &[]),
        ("ls C:\\\\Users\\\\me", &[]),
        ("ls C:\\Program\\ Files\\x", &["backslash-path"]),
        ("ls \"C:\\Users\\$USERNAME\"", &["backslash-path"]),
        ("ls \\\\server\\share", &["backslash-path"]),
        // Niubash's own faults: the shields make these behave as in GNU Bash.
        ("# it's here\nls C:\\Users\\me", &[]),
        ("cat > a.ini <<'EOF'\ndir=C:\\tools\\bin\nEOF", &[]),
        ("rm ./*", &[]),
        ("awk \"BEGIN{print \\\"it's $(echo y)\\\"}\" | cat", &[]),
        ("git status > nul", &[]),
        ("curl -o /dev/null http://localhost:8080/", &[]),
        ("mkdir a,b", &["comma-list"]),
        ("rm -Recurse -Force dist", &["ps-flag"]),
        ("mkdir -Force out", &["ps-flag"]),
        ("start \"\" http://localhost:3000", &["cmd-builtin"]),
        ("rename a.txt b.txt", &["cmd-builtin"]),
        ("tree /f", &["cmd-switch"]),
        ("sort /r names.txt", &["cmd-switch"]),
        ("whoami /priv", &["cmd-switch"]),
        ("dir", &[]),
        ("D:", &[]),
        ("chcp 65001", &[]),
        ("pause", &["cmd-builtin"]),
        ("echo $env:latest", &["ps-env"]),
        ("git commit -m \"Read $env:PATH at startup\"", &["ps-env"]),
        ("echo %MY_TOKEN%", &["cmd-variable"]),
        ("echo \"$PWD.Path\"", &[]),
        ("echo $args[0]", &["ps-variable"]),
        ("echo -NoNewline hi", &["ps-flag"]),
        ("python3 script.py", &[]),
        ("git commit -m “two words”", &["typography"]),
        ("ls –la", &["typography"]),
        ("echo a；echo b", &[]),
    ];
    for (command, expected) in decisions {
        assert_eq!(rules(check(command)), *expected, "{command}");
    }
}
