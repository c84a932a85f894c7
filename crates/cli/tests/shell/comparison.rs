//! Runs commands of the kinds that agents write in GNU Bash and through us, each on a fresh copy of a small project.
//!
//! In `commands/*.txt` a blank line separates two commands.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};

use crate::scratch::{CLI, Scratch, walk};

const SUITES: [&str; 7] = [
    include_str!("commands/files.txt"),
    include_str!("commands/text.txt"),
    include_str!("commands/language.txt"),
    include_str!("commands/details.txt"),
    include_str!("commands/jobs.txt"),
    include_str!("commands/nested.txt"),
    include_str!("commands/shortcuts.txt"),
];

/// Differences that docs/shields.md lists.
const UNSHIELDED: &str = include_str!("commands/unshielded.txt");

/// Without its shield, `yes |` fills the memory. File modes are to bind root as they do others.
const LIMITED: &str = r#"ulimit -v 2000000
    [ $EUID = 0 ] && set -- setpriv --bounding-set -dac_override,-dac_read_search "$@"
    exec timeout 30 "$@""#;

#[derive(Debug, PartialEq)]
struct Effect {
    stdout: String,
    code: Option<i32>,
    /// The shells word their errors differently.
    complained: bool,
    files: Vec<(String, u32, String)>,
}

struct Bench(Scratch);

impl Bench {
    fn on(niu: std::path::PathBuf) -> Self {
        let scratch = Scratch::on(niu);
        assert!(scratch.command("bash").args(["-ec", include_str!("commands/project.sh")]).status().unwrap().success());
        // For GNU Bash, a nested `niu` is GNU Bash too.
        fs::create_dir(scratch.outside("gnu")).unwrap();
        symlink(toolbox::on_path(&["bash"]).unwrap(), scratch.outside("gnu/niu")).unwrap();
        fs::rename(scratch.outside("project"), scratch.outside("original")).unwrap();
        Self(scratch)
    }

    fn effect(&self, shell: &str, command: &str) -> (Effect, String) {
        let project = self.0.outside("project");
        let mut copy = std::process::Command::new("cp");
        assert!(copy.arg("-a").arg(self.0.outside("original")).arg(&project).status().unwrap().success());
        let nius = if shell == CLI { self.0.niu.with_file_name("") } else { self.0.outside("gnu") };
        let mut limited = self.0.command("bash");
        limited.args(["-c", LIMITED, "-", shell, "-c", command]).env("PATH", toolbox::path_with(&nius).unwrap());
        let output = limited.output().unwrap();
        let describe = |path: std::path::PathBuf| {
            let file = path.symlink_metadata().unwrap();
            let bytes = if file.is_file() { fs::read(&path).unwrap() } else { Vec::new() };
            (path.strip_prefix(&project).unwrap().display().to_string(), file.mode(), bytes.escape_ascii().to_string())
        };
        let files = walk(&project).into_iter().map(describe).collect();
        fs::remove_dir_all(&project).unwrap();
        let (stdout, stderr) = (output.stdout.escape_ascii().to_string(), String::from_utf8_lossy(&output.stderr));
        (Effect { stdout, code: output.status.code(), complained: !stderr.is_empty(), files }, stderr.into_owned())
    }

    fn difference(&self, command: &str) -> Option<String> {
        let ((mut expected, _), (mut actual, stderr)) = (self.effect("bash", command), self.effect(CLI, command));
        let shared: Vec<_> = expected.files.iter().filter(|file| actual.files.contains(file)).cloned().collect();
        expected.files.retain(|file| !shared.contains(file));
        actual.files.retain(|file| !shared.contains(file));
        (expected != actual).then(|| format!("{command}\n  Bash: {expected:?}\n  niu:  {actual:?}\n  {stderr}"))
    }
}

fn commands(suite: &str) -> impl Iterator<Item = &str> {
    suite.trim_end().split("\n\n")
}

fn assert_same<'a>(niu: std::path::PathBuf, commands: impl Iterator<Item = &'a str>) {
    let bench = Bench::on(niu);
    // On a busy machine niu now and then loses a race of its own, so a difference must show twice.
    let lasting = |command| bench.difference(command).and_then(|_| bench.difference(command));
    let differences: Vec<_> = commands.filter_map(lasting).collect();
    assert!(differences.is_empty(), "{} differ:\n\n{}", differences.len(), differences.join("\n"));
}

#[test]
fn commands_do_what_they_do_in_gnu_bash() {
    assert_same(toolbox::niu(), SUITES.into_iter().flat_map(commands));
}

#[test]
fn so_do_they_on_the_oldest_niubash() {
    let exceptions: Vec<_> = commands(include_str!("commands/unshielded-when-old.txt")).collect();
    assert_same(toolbox::old_niu(), SUITES.into_iter().flat_map(commands).filter(|it| !exceptions.contains(it)));
}

#[test]
fn so_do_they_in_a_script_file() {
    let in_file = |command| format!("cat > ../script <<'END_OF_SCRIPT'\n{command}\nEND_OF_SCRIPT\nniu ../script");
    let is_listed_limit = |command: &str| command.contains('\u{e000}') || command.contains("command shift");
    let commands: Vec<String> =
        SUITES.into_iter().flat_map(commands).filter(|command| !is_listed_limit(command)).map(in_file).collect();
    assert_same(toolbox::niu(), commands.iter().map(String::as_str));
}

#[test]
fn an_edited_script_still_acts_as_a_script() {
    assert_same(toolbox::niu(), commands(include_str!("commands/scripts.txt")));
}

#[test]
fn the_listed_differences_are_real() {
    let bench = Bench::on(toolbox::niu());
    let mended: Vec<_> = commands(UNSHIELDED).filter(|command| bench.difference(command).is_none()).collect();
    assert_eq!(mended, [""; 0], "move these to a suite, and out of docs/shields.md");
}
