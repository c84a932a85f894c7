//! When unsure there is no hint, and no text makes the code fail.

use niubash_core::hints::Outcome;
use niubash_core::machine::Platform::{Linux, Windows};

use crate::{hint_on, outcome};

#[rustfmt::skip]
const UNEXPLAINED: &[(&str, &str, i32)] = &[
    ("false", "", 1),
    ("./tool", "", 127),
    ("cargo test", "error: test failed, to rerun pass `--lib`\n", 101),
    ("cargo build", "error[E0425]: cannot find the value `x` in this scope\n", 101),
    ("python a.py", "ModuleNotFoundError: No module named 'requests'\n", 1),
    ("python a.py", "FileNotFoundError: [Errno 2] No such file or directory: 'a.txt'\n", 1),
    ("python a.py", "", 1),
    ("node a.js", "", 49),
    ("curl -f localhost:3000", "curl: (22) The requested URL returned error: 404: not found\n", 22),
    ("./server", "error: user: not found\n", 1),
    ("psql -f a.sql", "ERROR:  syntax error at or near \"SELEC\"\n", 3),
    ("git push", "git@example.com: Permission denied (publickey).\n", 128),
    ("git add .", "warning: in the working copy of 'a', LF will be replaced by CRLF the next time Git touches it\n", 0),
    ("cargo build", "Downloading 1%\rDownloading 2%\r: failed\n", 101),
    ("grep 'a\\b' missing.txt", "grep: missing.txt: No such file or directory\n", 2),
    ("ls src\\\\a.rs", "ls: cannot access 'src\\a.rs': No such file or directory\n", 2),
    ("echo a > $out", "niu: line 1: $out: ambiguous redirect\n", 1),
    ("if true; then echo a", "niu: -c: line 2: syntax error: unexpected end of file from `if' command on line 1\n", 2),
    ("npm test", "bash: absent: command not found\n1 failing\n", 1),
    ("npm test", "    Expected: \"niu: line 1: Get-Item: command not found\"\n", 1),
    ("npm test", "  ✕ reports EBUSY: resource busy or locked (3 ms)\n", 1),
    ("npm test", "  ● retries on Access is denied\n", 1),
    ("npm test", "Error: unknown option '--frobnicate'\n", 1),
    ("pytest", "E   UnicodeEncodeError: 'gbk' codec can't encode character\n", 1),
    ("python -m unittest", "AssertionError: Read-only file system != ok\n", 1),
    ("python -m unittest", "ValueError: bad line 'a.sh: line 1: $'\\r': command not found'\n", 1),
    ("cargo test", "  left: \"being used by another process\"\n", 101),
    ("./replay", "2026-01-05 10:00:01 bash: jq: command not found\n", 1),
    ("./replay", "[10:00:01] EBUSY: resource busy or locked\n", 1),
    ("./search", "notes.md:12:Python was not found; install from the Microsoft Store\n", 1),
    ("tail build.log 1>&2; exit 1", "UnicodeEncodeError: 'gbk' codec can't encode character\n", 1),
    ("tail build.log >&2; exit 127", "niu: line 1: jq: command not found\n", 127),
    ("docker logs app", "sh: 1: vite: not found\nEBUSY: resource busy or locked\n", 0),
    ("cat build.log", "niu: line 1: $null: ambiguous redirect\n", 0),
];

#[test]
fn ordinary_failures_and_quoted_errors_get_no_hint() {
    for platform in [Windows, Linux] {
        for &(command, stderr, exit_code) in UNEXPLAINED {
            let confined = Outcome { confined: true, ..outcome(command, stderr, exit_code) };
            assert_eq!(hint_on(platform, &confined), None, "{platform:?}: {command}\n{stderr}");
        }
    }
}

#[test]
fn an_error_on_stdout_is_data() {
    let logged = Outcome { stdout: "niu: line 1: jq: command not found\n", ..outcome("grep jq a.log; false", "", 1) };
    assert_eq!(hint_on(Windows, &logged), None);
}

#[test]
fn a_command_ended_by_a_signal_gets_no_hint() {
    let killed = Outcome { exit_code: None, ..outcome("jq .; sleep 99", "niu: line 1: jq: command not found\n", 0) };
    assert_eq!(hint_on(Linux, &killed), None);
}

#[test]
fn a_plain_denial_on_linux_is_not_blamed_on_the_sandbox() {
    let denied = outcome("cat /etc/shadow", "cat: /etc/shadow: Permission denied\n", 1);
    assert_eq!(hint_on(Linux, &Outcome { confined: true, ..denied }), None);
}

#[test]
fn a_name_that_would_break_out_of_its_quotes_is_not_repeated() {
    for name in ["a`b", "a\u{1b}[0m", &"x".repeat(5000)] {
        let stderr = format!("niu: line 1: {name}: command not found\n");
        assert_eq!(hint_on(Linux, &outcome("$tool", &stderr, 127)), None);
    }
}

#[test]
fn any_mix_of_error_fragments_gives_one_line_or_nothing() {
    let fragments = "niu: |line 1: |-c: |env: |cd|ls|python|: command not found|: No such file or directory|'|\"|`|‘|\\|\\r'|\r|\n| |:|=|\
        -|--|/c/|/tmp/|C:|Program| Files|中|\u{feff}|\u{fffd}\u{fffd}|invalid option|[Errno 2]|UnicodeDecodeError: | codec |$env:|\
        syntax error|无效参数/选项 - | 不是内部或外部命令|WindowsApps|: Permission denied|a";
    let fragments: Vec<&str> = fragments.split('|').collect();
    let mut random = fastrand::Rng::with_seed(5);
    let mut text =
        |most| (0..random.usize(..most)).map(|_| fragments[random.usize(..fragments.len())]).collect::<String>();
    let mut hinted = 0;
    for round in 0..10_000 {
        let (command, stderr) = (text(6), format!("{}{}", ["", "niu: line 1: "][round % 2], text(7)));
        let outcome = Outcome { confined: true, ..outcome(&command, &stderr, [0, 1, 126, 127, 2][round % 5]) };
        hinted += usize::from(hint_on([Windows, Linux, Windows][round % 3], &outcome).is_some());
    }
    assert!(hinted > 100, "only {hinted} texts reached a hint");
}
