//! A user with a home, a cache and a project of their own.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub const CLI: &str = env!("CARGO_BIN_EXE_niubash-only");

pub struct Scratch {
    root: tempfile::TempDir,
    pub niu: PathBuf,
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub stdout: String,
    pub stderr: String,
    pub code: Option<i32>,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { stdout: text(&output.stdout), stderr: text(&output.stderr), code: output.status.code() }
    }
}

impl Ran {
    #[track_caller]
    pub fn printed(&self, stdout: &str) {
        assert_eq!((&*self.stdout, &*self.stderr, self.code), (stdout, "", Some(0)));
    }

    #[track_caller]
    pub fn failed_with(&self, code: i32, text: &str) {
        assert!(self.code == Some(code) && self.stderr.contains(text), "{self:#?}");
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self::on(toolbox::niu())
    }

    pub fn on(niu: PathBuf) -> Self {
        Self::of_user("用户 name", niu)
    }

    pub fn of_user(name: &str, niu: PathBuf) -> Self {
        let root = tempfile::Builder::new().prefix(name).tempdir().unwrap();
        ["home", "temp", "project"].iter().for_each(|name| fs::create_dir(root.path().join(name)).unwrap());
        Self { root, niu }
    }

    /// Beside the project.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.outside("project").join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.outside("project")).stdin(Stdio::null()).env("DSH_NIU_PATH", &self.niu);
        command.envs(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, self.outside("home"))));
        command.env("TMPDIR", self.outside("temp")).env("LC_ALL", "C.UTF-8");
        command.env_remove("NIU_ENV").env_remove("BASH_ENV");
        command
    }

    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.command(CLI);
        command.args(["-c", script]);
        command
    }

    pub fn run(&self, script: &str) -> Ran {
        run(&mut self.shell(script))
    }

    pub fn run_bare(&self, script: &str) -> Ran {
        run(self.command(&self.niu).args(["-c", script]))
    }

    /// Every file that we keep between calls.
    pub fn cached_files(&self) -> Vec<PathBuf> {
        let mut files = [self.outside("home"), self.outside("temp")].iter().flat_map(|it| walk(it)).collect::<Vec<_>>();
        files.retain(|file| file.is_file() && file.to_string_lossy().contains("niubash-only"));
        files
    }
}

pub fn run(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

pub fn feed(command: &mut Command, input: &str) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

/// All that is below a folder, in order.
pub fn walk(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        found.push(entry.path());
        if entry.file_type().unwrap().is_dir() {
            found.extend(walk(&entry.path()));
        }
    }
    found.sort();
    found
}
