//! `check`, `fix` and `explain`, through the built program. No command here is run.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Ended {
    code: i32,
    stdout: String,
    stderr: String,
}

fn program(arguments: &[&str]) -> Command {
    let mut program = Command::new(env!("CARGO_BIN_EXE_niubash-only"));
    program.args(arguments).env_remove("NIUBASH_ONLY_RULES");
    program
}

fn feed(program: &mut Command, input: &[u8]) -> Ended {
    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It stops reading at its limit.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ended { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn run(arguments: &[&str], input: &str) -> Ended {
    feed(&mut program(arguments), input.as_bytes())
}

fn json_lines(ended: &Ended) -> Vec<Value> {
    ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_clean_command_prints_nothing() {
    let ended = run(&["check", "ls -la"], "");
    assert_eq!((ended.code, &*ended.stdout), (0, ""));
    assert_eq!(run(&["check", "--format", "json", "ls"], "").stdout, "null\n");
}

#[test]
fn a_refusal_is_the_same_from_an_argument_and_from_standard_input() {
    let ended = run(&["check", "echo $env:PATH"], "");
    assert_eq!(ended.code, 1);
    assert!(ended.stdout.starts_with("Nothing ran."), "{}", ended.stdout);
    assert_eq!(run(&["check"], "\u{feff}echo $env:PATH").stdout, ended.stdout);
}

#[test]
fn json_offsets_are_utf16() {
    let verdict = json_lines(&run(&["check", "--format", "json"], "echo 你😀 $env:PATH")).remove(0);
    let finding = &verdict["findings"][0];
    assert_eq!([&finding["rule"], &finding["start"], &finding["end"]], [&json!("ps-env"), &json!(9), &json!(18)]);
    assert_eq!(verdict["rewrite"], "echo 你😀 \"$PATH\"");
}

#[test]
fn the_platform_decides() {
    assert_eq!(run(&["check", "--platform", "windows", "ls >nul"], "").code, 0);
    assert_eq!(run(&["check", "--platform", "Linux", "ls >nul"], "").code, 1);
}

#[test]
fn a_program_on_this_machine_silences_its_rule() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join(format!("del{}", std::env::consts::EXE_SUFFIX));
    std::fs::copy(env!("CARGO_BIN_EXE_niubash-only"), own).unwrap();
    assert_eq!(feed(program(&["check", "del a"]).env("PATH", folder.path()), b"").code, 0);
    assert_eq!(feed(program(&["check", "copy a b"]).env("PATH", folder.path()), b"").code, 1);
}

#[test]
fn levels_come_from_options_and_then_the_environment() {
    let warned = run(&["check", "--rule", "ps-env=warn", "echo $env:A"], "");
    assert_eq!((warned.code, warned.stdout.starts_with("Niubash note")), (0, true));
    let with_variable = |arguments| feed(program(arguments).env("NIUBASH_ONLY_RULES", "handoff=warn, ps-env=OFF"), b"");
    assert_eq!(with_variable(&["check", "echo $env:A"]).stdout, "");
    assert_eq!(with_variable(&["check", "--rule", "ps-env=refuse", "echo $env:A"]).code, 1);
}

#[test]
fn each_row_gets_a_line() {
    let rows = "\u{feff}{\"command\": \"ls\", \"id\": 1}\r\n\r\n{\"command\": \"Get-Date\"}\r\n";
    let ended = run(&["check", "--jsonl", "-"], rows);
    let verdicts = json_lines(&ended);
    assert_eq!((ended.code, verdicts.len(), &verdicts[0]), (1, 2, &Value::Null));
    assert_eq!(verdicts[1]["findings"][0]["rule"], "ps-cmdlet");
    assert!(run(&["check", "--jsonl", "-", "--format", "text"], rows).stdout.starts_with("line 3: Nothing ran."));
}

#[test]
fn misuse_names_its_cause() {
    let cases: [(&[&str], &[u8], &str); 8] = [
        (&["check", "--platform", "dos", "ls"], b"", "windows, linux"),
        (&["check", "--rule", "nosuch=off", "ls"], b"", "no rule `nosuch`"),
        (&["check", "--rule", "ps-env=maybe", "ls"], b"", "NAME=warn"),
        (&["check", "--jsonl", "nosuch.jsonl"], b"", "cannot open nosuch.jsonl"),
        (&["check", "--jsonl", "-"], b"{\"command\": \"ls\"}\n{\"cmd\": \"ls\"}", "line 2"),
        (&["check", "--jsonl", "-"], b"\xff\xfe{\0", "UTF-8"),
        (&["check"], b"echo \xc4\xe3\xba\xc3", "UTF-8"),
        (&["explain", "nosuch"], b"", "ps-env"),
    ];
    for (arguments, input, cause) in cases {
        let ended = feed(&mut program(arguments), input);
        assert!(ended.code == 2 && ended.stderr.contains(cause), "{arguments:?}: {}", ended.stderr);
    }
}

#[test]
fn commands_past_a_limit_are_refused() {
    assert!(run(&["check"], &"你".repeat(400_000)).stdout.contains("over 1 MiB"));
    let nested = |levels| ["if :; then ".repeat(levels), "ls".to_owned(), "; fi".repeat(levels)].concat();
    assert_eq!(run(&["check"], &nested(20)).code, 0);
    assert!(run(&["check"], &nested(5000)).stdout.contains("levels deep"));
}

#[test]
fn fix_prints_only_bash() {
    let fixed = run(&["fix", "--platform", "windows"], "cmd /c \"cd /d C:\\app && flutter test\"\r\n");
    assert_eq!((fixed.code, &*fixed.stdout), (0, "cd C:/app && flutter test\n"));
    assert_eq!(run(&["fix", "ls -l"], "").stdout, "ls -l\n");
    let unfixed = run(&["fix", "Get-CimInstance Win32_Process"], "");
    assert_eq!((unfixed.code, &*unfixed.stdout), (1, ""));
    assert!(unfixed.stderr.contains("`Get-CimInstance`"), "{}", unfixed.stderr);
}

#[test]
fn explain_lists_the_rules_and_describes_each() {
    let list = run(&["explain"], "").stdout;
    assert_eq!(list.lines().count(), niubash_core::rules::RULES.len());
    assert!(run(&["explain", "ps-env"], "").stdout.contains("prints `:PATH`"));
}
