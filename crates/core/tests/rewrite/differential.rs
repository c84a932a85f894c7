//! Runs commands in PowerShell and their rewrites in niu, and compares the output and the files.
//!
//! A case is `[MARKS] COMMAND`, or `[MARKS] COMMAND ⇒ POWERSHELL` for one that PowerShell cannot run itself.
//! Without marks the lines must be the same. The marks:
//! - `unordered`: the same lines in any order;
//! - `table`: the same cells in each row, without PowerShell's headings and padding;
//! - `names`: the same file names;
//! - `files`: only the files are compared, since PowerShell lists what it has made;
//! - `linux`, `windows`: the rewrite for that platform alone.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use niubash_core::machine::Platform;

use crate::scratch;

struct Case {
    marks: String,
    command: String,
    original: String,
}

impl Case {
    fn read(line: &str) -> Self {
        let marked = line.strip_prefix('[').and_then(|rest| rest.split_once("] "));
        let (marks, text) = marked
            .filter(|(marks, _)| marks.starts_with(char::is_lowercase) && !marks.contains([']', '(']))
            .unwrap_or(("", line));
        let (command, original) = text.split_once(" ⇒ ").unwrap_or((text, text));
        Self { marks: marks.to_owned(), command: command.to_owned(), original: original.to_owned() }
    }

    fn rewrites(&self) -> BTreeSet<Option<String>> {
        let platforms = [(Platform::Windows, "linux"), (Platform::Linux, "windows")];
        let wanted = platforms.into_iter().filter(|(_, other)| !self.marks.contains(other));
        wanted.map(|(platform, _)| crate::checker(platform).check(&self.command)?.rewrite).collect()
    }

    /// The output, less what the marks allow to differ. A line's ending and a byte order mark are never data.
    fn comparable(&self, output: &str, folder: &Path) -> Vec<String> {
        let output = output.replace(folder.to_str().unwrap(), "HERE").replace('\u{feff}', "");
        let mut lines: Vec<_> = output.split('\n').map(|line| line.trim_end_matches('\r').to_owned()).collect();
        if self.marks.contains("files") {
            return Vec::new();
        } else if self.marks.contains("names") {
            let names: BTreeSet<_> = scratch::FILES.iter().flat_map(|(path, _)| path.split('/')).collect();
            let ends_with = |line: &String, name: &str| {
                line.strip_suffix(name).is_some_and(|rest| rest.ends_with([' ', '\t', '/']))
            };
            let is_listed =
                |name: &&str| lines.iter().any(|line| !line.contains("Directory: ") && ends_with(line, name));
            return names.into_iter().filter(is_listed).map(str::to_owned).collect();
        } else if self.marks.contains("table") {
            let is_rule = |line: &String| line.contains("--") && line.chars().all(|c| c == '-' || c == ' ');
            let is_heading = |index: usize| {
                is_rule(&lines[index]) || lines.get(index + 1).is_some_and(|next| is_rule(next) && next != "--")
            };
            let cells = |line: &String| {
                let line = line.replace("HERE/", "").replace("./", "");
                line.split([' ', '\t', ':', '-', '>']).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" ")
            };
            lines = (0..lines.len()).filter(|index| !is_heading(*index)).map(|index| cells(&lines[index])).collect();
            lines.retain(|line| !line.is_empty());
        }
        while lines.last().is_some_and(String::is_empty) {
            lines.pop();
        }
        if self.marks.contains("unordered") {
            lines.sort();
        }
        lines
    }
}

pub fn isolated(program: impl AsRef<Path>, root: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", root).env("LC_ALL", "C.UTF-8");
    command.env("GREETING", "hello  there").env("TEMP", "out dir").env("POWERSHELL_TELEMETRY_OPTOUT", "1");
    command.env("POWERSHELL_UPDATECHECK", "Off").current_dir(root).stdin(Stdio::null());
    command
}

/// Asserts that each case has a rewrite, and that it does what the original does.
pub fn assert_same(lines: impl Iterator<Item = String>) {
    let cases: Vec<_> = lines.map(|line| Case::read(&line)).collect();
    let root = tempfile::tempdir().unwrap();
    let root = &root.path().canonicalize().unwrap();
    for (index, case) in cases.iter().enumerate() {
        scratch::create(&root.join(index.to_string()));
        fs::write(root.join(format!("{index}.ps1")), &case.original).unwrap();
    }
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rewrite/run-cases.ps1");
    let pwsh = isolated(toolbox::pwsh(), root)
        .args(["-NoProfile", "-NonInteractive", "-File", driver])
        .arg(root)
        .output()
        .unwrap();
    assert!(pwsh.status.success(), "{}", String::from_utf8_lossy(&pwsh.stderr));
    let (niu, mut failures) = (toolbox::niu(), Vec::new());
    for (index, case) in cases.iter().enumerate() {
        let folder = root.join(index.to_string());
        let saved = |extension| fs::read_to_string(folder.with_extension(extension)).unwrap();
        let expected = (case.comparable(&saved("out"), &folder), scratch::tree(&folder));
        for rewrite in case.rewrites() {
            let Some(rewrite) = rewrite else {
                failures.push(format!("{}\n  has no rewrite", case.command));
                continue;
            };
            fs::remove_dir_all(&folder).unwrap();
            scratch::create(&folder);
            let run = isolated(&niu, root).current_dir(&folder).args(["-c", &rewrite]).output().unwrap();
            let (output, files) =
                (case.comparable(&String::from_utf8_lossy(&run.stdout), &folder), scratch::tree(&folder));
            let code = run.status.code().unwrap().to_string();
            let difference = if output != expected.0 {
                format!("PowerShell {:?}\n  niu        {output:?}", expected.0)
            } else if files != expected.1 {
                let (wanted, got): (BTreeSet<_>, BTreeSet<_>) = (expected.1.iter().collect(), files.iter().collect());
                format!("only PowerShell {:?}\n  only niu {:?}", &wanted - &got, &got - &wanted)
            } else if case.original.contains("exit ") && code != saved("code") {
                format!("exit code {code}, not {}", saved("code"))
            } else {
                continue;
            };
            failures.push(format!(
                "{}\n  {rewrite}\n  {difference}\n  {}",
                case.command,
                String::from_utf8_lossy(&run.stderr)
            ));
        }
    }
    assert!(failures.is_empty(), "{} of {} cases differ:\n\n{}", failures.len(), cases.len(), failures.join("\n"));
}

pub const READING: &str = include_str!("cases/reading.txt");
pub const LANGUAGE: &str = include_str!("cases/language.txt");
pub const CHANGING: &str = include_str!("cases/changing.txt");
pub const CORNERS: &str = include_str!("cases/corners.txt");
pub const MIXED: &str = include_str!("cases/mixed.txt");

#[test]
fn reading_and_searching() {
    assert_same(crate::lines(READING));
}

#[test]
fn language() {
    assert_same(crate::lines(LANGUAGE));
}

#[test]
fn corners() {
    assert_same(crate::lines(CORNERS));
}

#[test]
fn changing_files() {
    assert_same(crate::lines(CHANGING));
}

#[test]
fn cmd_hand_offs_and_slips() {
    assert_same(crate::lines(MIXED));
}
