//! Harmless mistakes, made in the real niu in a scratch folder.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use niubash_core::machine::Platform;

use crate::{hint_on, outcome};

const SCRIPTS: [(&str, &str); 7] = [
    ("shebang.sh", "#!/bin/sh\r\necho hi\r\n"),
    ("env.sh", "#!/usr/bin/env bash\r\necho hi\r\n"),
    ("options.sh", "set -euo pipefail\r\necho hi\r\n"),
    ("folder.sh", "cd src\r\necho hi\r\n"),
    ("bom.sh", "\u{feff}echo hi\n"),
    ("calls.sh", "#!/usr/bin/env bash\nabsent-tool\necho done\n"),
    ("fails.sh", "#!/usr/bin/env bash\necho '1 test failed' >&2\nexit 1\n"),
];

fn scratch() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("src")).unwrap();
    std::fs::write(folder.path().join("old.log"), "niu: line 1: absent-tool: command not found\n").unwrap();
    for (name, text) in SCRIPTS {
        std::fs::write(folder.path().join(name), text).unwrap();
        std::fs::set_permissions(folder.path().join(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    folder
}

fn hint_after(niu: &Path, folder: &Path, command: &str) -> (String, String) {
    let output = Command::new(niu).args(["-c", command]).current_dir(folder).env("HOME", folder).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    let hint = hint_on(Platform::Linux, &outcome(command, &stderr, output.status.code().unwrap()));
    (hint.unwrap_or_default(), stderr)
}

#[test]
fn explains_what_niu_really_prints() {
    let absent = "(missing-program): `absent-tool` was not found";
    let cases = [
        ("absent-tool --version", absent),
        ("absent-tool | cat", absent),
        ("x=$(absent-tool); echo done", absent),
        ("tool=absent-tool; $tool", absent),
        ("tools=absent-tool; for t in $tools; do $t; done | cat", absent),
        ("eval absent-tool; true", absent),
        ("env absent-tool", absent),
        ("timeout 5 absent-tool", absent),
        ("echo a | xargs absent-tool", absent),
        ("exec absent-tool", absent),
        ("sh -c absent-tool", absent),
        ("./calls.sh", absent),
        ("没有这个命令", "`没有这个命令` was not found"),
        ("gti status", "Did you mean `git`?"),
        ("fails.sh", "`./fails.sh`"),
        ("PATH=/nowhere; cargo", "replaces PATH"),
        ("./shebang.sh", "CRLF"),
        ("./env.sh", "(crlf)"),
        (". ./options.sh", "`sed -i 's/\\r$//' ./options.sh`"),
        ("bash folder.sh", "`sed -i 's/\\r$//' folder.sh`"),
        (". ./bom.sh", "(bom)"),
        ("./old.log", "`chmod +x ./old.log`"),
        ("ls --no-such-option", "`ls` does not take `--no-such-option`"),
        ("ls -lj | cat", "`ls` does not take `-j`"),
        ("git --no-such-option", "`git` does not take `--no-such-option`"),
        ("cd two words", "Quote a path"),
    ];
    let (niu, folder) = (toolbox::niu(), scratch());
    for (command, expected) in cases {
        let (hint, stderr) = hint_after(&niu, folder.path(), command);
        assert!(hint.contains(expected), "{command}\nstderr: {stderr}\nhint: {hint}");
    }
}

#[test]
fn explains_what_the_oldest_niu_prints() {
    let (niu, folder) = (toolbox::old_niu(), scratch());
    for command in ["absent-tool", "absent-tool; true"] {
        let (hint, stderr) = hint_after(&niu, folder.path(), command);
        assert!(hint.contains("`absent-tool` was not found"), "{command}\nstderr: {stderr}\nhint: {hint}");
    }
}

#[test]
fn says_nothing_of_ordinary_failures_and_old_logs() {
    let commands = [
        "./fails.sh",
        "cat missing.txt",
        "cd missing",
        "./missing.sh",
        "type absent-tool",
        "cat old.log >&2",
        "cat old.log >&2; exit 1",
        "grep -n found old.log >&2; false",
        "echo 'niu: line 1: absent-tool: command not found' >&2; exit 127",
        "echo \"unclosed",
    ];
    let (niu, folder) = (toolbox::niu(), scratch());
    for command in commands {
        let (hint, stderr) = hint_after(&niu, folder.path(), command);
        assert!(!stderr.is_empty() && hint.is_empty(), "{command}\nstderr: {stderr}\nhint: {hint}");
    }
}

#[test]
fn the_advised_conversion_mends_a_crlf_script() {
    let (niu, folder) = (toolbox::niu(), scratch());
    let (hint, _) = hint_after(&niu, folder.path(), "./shebang.sh");
    let fix = hint.rsplit('`').nth(1).unwrap();
    assert_eq!(hint_after(&niu, folder.path(), &format!("{fix} && ./shebang.sh")), (String::new(), String::new()));
}
