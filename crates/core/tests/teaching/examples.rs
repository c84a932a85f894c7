//! Examples are taken from the finished texts. The Bash is checked and run; the foreign spelling is only checked.
#![cfg(unix)]

use std::process::{Command, Output};

use niubash_core::check::{Checker, Settings};
use niubash_core::machine::Platform::{Linux, Windows};
use niubash_core::machine::{Platform, Profile};
use niubash_core::teaching::Situation;

/// What the capitals in a table stand for. Longer names come before those that they contain.
#[rustfmt::skip]
const BLANKS: &[(&str, &str)] = &[
    ("in ...)", "in a)"), ("in ...;", "in a b;"), ("(...)", "($true)"), ("<<'EOF' ... EOF", "<<'EOF'\ntext\nEOF\n"), ("@'...'@", "@'\ntext\n'@"),
    ("/i TEXT", "/i \"TODO\""),
    ("...", "echo a"), ("while TEST", "while false"), ("TEST", "true"), ("eval TEXT", "eval true"), ("TEXT", "TODO"),
    ("PATTERN", "TODO"), ("GLOB", "*.rs"), ("-xf ARCHIVE", "-xf made.tar"), ("ARCHIVE", "new.tar"), ("FILE", "a.txt"),
    ("DIR", "src"), ("$PATH", "${PATH}"), (" PATH", " a.txt"), ("FROM TO", "a.txt b.txt"), ("OLD NEW", "a.txt b.txt"),
    ("TARGET LINK", "a.txt b.txt"), ("diff A B", "diff a.txt a.txt"), ("A || B", "false || true"), ("-n N", "-n 2"),
    ("-v NAME", "-v ls"), ("SECONDS", "0"), (" CODE", " 0"), ("COMMAND", "true"), ("PROGRAM", "ls"), ("ARGUMENTS", "src"),
];

/// Rows that show a piece of a command, and a command to put it in.
#[rustfmt::skip]
const PIECES: &[(&str, &str)] = &[
    ("$env:NAME", "echo _"), ("%NAME%", "echo _"), ("%~dp0", "echo _"), ("$list[0]", "echo _"),
    ("(COMMAND)", "echo _"), ("a, b", "touch _"), ("*>&1", "ls _"), ("@'...'@", "echo _"), ("\"a`nb\"", "echo _"),
    ("`", "echo a _\n b"), ("^", "echo a _\n b"), ("$null", "ls 2>_"),
];

/// Rows whose foreign form is also valid Bash, or no sure sign, until it has more around it.
const TELLING_FORMS: [(&str, &str); 2] = [("$list[0]", "$list[0]"), ("(COMMAND)", "echo (Get-Date)")];

/// These reach beyond a scratch folder, or come with Niubash only on Windows. niu reads them without running them.
const NOT_RUN: [&str; 10] = ["curl", "pkill", "pgrep", "netstat", "explorer", "reg ", ".bat", ".exe", "tree", "xxd"];

fn checker(platform: Platform) -> Checker {
    Checker::new(Profile::assumed(platform), &Settings::default()).unwrap()
}

fn manual() -> String {
    Situation::new(&crate::probed(Windows), &Settings::default()).manual()
}

fn niu(options: &[&str], command: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    std::fs::create_dir(path.join("src")).unwrap();
    std::fs::write(path.join("src/main.rs"), "fn main() {}\n").unwrap();
    std::fs::write(path.join("a.txt"), "one\nTODO two\nthree\n").unwrap();
    let mut niu = Command::new(toolbox::niu());
    niu.args(options)
        .args(["-c", command])
        .current_dir(path)
        .env("HOME", path)
        .envs([("TERM", "xterm"), ("LC_ALL", "C")]);
    niu.stdin(std::fs::File::open(path.join("a.txt")).unwrap()).output().unwrap()
}

fn stderr_of(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// What is wrong with an example, if anything.
fn faults(bash: &str, foreign: Option<&str>) -> Vec<String> {
    let mut faults = Vec::new();
    for platform in [Windows, Linux] {
        faults.extend(checker(platform).check(bash).map(|report| format!("{bash:?} is refused: {}", report.message)));
    }
    if let Some(foreign) = foreign.filter(|foreign| checker(Windows).check(foreign).is_none()) {
        faults.push(format!("{foreign:?} is not refused"));
    }
    let options: &[&str] = if NOT_RUN.iter().any(|word| bash.contains(word)) { &["-n"] } else { &["-e"] };
    let output = niu(options, bash);
    if !output.status.success() && !bash.ends_with("exit 1") && bash != "false" {
        faults.push(format!("{bash:?} failed: {}", stderr_of(&output)));
    }
    faults
}

#[test]
fn each_habit_in_the_rules_works_in_bash_and_is_refused_otherwise() {
    let rules = Situation::new(&crate::probed(Windows), &Settings::default()).rules_section(true);
    let pairs: Vec<_> =
        rules.lines().filter_map(|line| line.strip_prefix("- `")?.strip_suffix('`')?.split_once("`, not `")).collect();
    assert!(pairs.len() >= 10);
    let faults: Vec<_> = pairs.iter().flat_map(|(bash, foreign)| faults(bash, Some(foreign))).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_block_in_the_manual_prints_what_it_should() {
    let mut transcript = String::new();
    for block in manual().split("```bash\n").skip(1).filter_map(|rest| rest.split("```").next()) {
        assert_eq!(faults(block, None), Vec::<String>::new());
        let output = niu(&[], &format!("HOME=/home/me\n{block}"));
        assert_eq!(stderr_of(&output), "");
        transcript += &format!("{}\n=>\n{}\n", block.lines().next().unwrap(), String::from_utf8_lossy(&output.stdout));
    }
    insta::assert_snapshot!(transcript);
}

fn cell_text(cell: &str) -> &str {
    let first_name = cell.split("`, `").next().unwrap();
    first_name.strip_prefix("`` ").and_then(|text| text.strip_suffix(" ``")).unwrap_or(first_name.trim_matches('`'))
}

fn filled(template: &str, context: &str) -> String {
    context.replace('_', &BLANKS.iter().fold(template.to_owned(), |text, (blank, value)| text.replace(blank, value)))
}

#[test]
fn each_row_of_the_tables_works_in_bash_and_is_refused_otherwise() {
    let manual = manual();
    let tables = &manual[manual.find("## From PowerShell").unwrap()..manual.find("## Error messages").unwrap()];
    let rows: Vec<_> = tables
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line[2..line.len() - 2].split_once(" | ").unwrap())
        .collect();
    assert!(rows.len() > 100);
    let mut found = Vec::new();
    for (foreign, bash) in rows.into_iter().map(|(foreign, bash)| (cell_text(foreign), cell_text(bash))) {
        let is_value = bash.starts_with('$') && !bash.contains(' ');
        let piece = PIECES.iter().find(|(piece, _)| *piece == foreign).map(|(_, context)| *context);
        let context = piece.unwrap_or(if is_value { "echo _" } else { "_" });
        let set_up = match bash {
            "\"$dir/NAME\"" => "echo ",
            "popd" => "pushd src; ",
            _ if bash.contains("-xf") => "tar -cf made.tar a.txt; ",
            _ if bash.starts_with("[ \"$a\"") => "a=1; ",
            _ => "",
        };
        let bash = format!("{set_up}{}", filled(bash, context));
        let telling = TELLING_FORMS.iter().find(|(row, _)| *row == foreign);
        let foreign = telling.map_or_else(|| filled(foreign, context), |(_, form)| (*form).to_owned());
        found.extend(faults(&bash, Some(&foreign)));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_error_messages_are_those_that_niu_prints() {
    let manual = manual();
    let mistakes = [
        ("NAME", "NAME: command not found"),
        ("cd two words", "cd: too many arguments"),
        ("type FILE", "type: FILE: not found"),
        ("echo 'open", "unexpected EOF while looking for matching"),
        ("echo a )", "syntax error near unexpected token"),
        ("if true; then echo", "unexpected end of file"),
        ("set -u; echo $UNSET", "unbound variable"),
        ("ls -j", "invalid option"),
    ];
    for (command, message) in mistakes {
        assert!(manual.contains(&format!("| `{message}` |")), "{message}");
        assert!(stderr_of(&niu(&[], command)).contains(message), "{command}");
    }
}
