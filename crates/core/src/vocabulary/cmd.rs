//! CMD's words.

use super::{Spelling, spelling};

/// Commands that CMD has built in and Niubash lacks.
pub const BUILTINS: &[Spelling] = &[
    spelling("del", "rm FILE"),
    spelling("erase", "rm FILE"),
    spelling("copy", "cp FROM TO"),
    spelling("move", "mv FROM TO"),
    spelling("ren", "mv OLD NEW"),
    spelling("md", "mkdir -p DIR"),
    spelling("rd", "rm -r DIR"),
    spelling("chdir", "cd DIR"),
    spelling("mklink", "ln -s TARGET LINK"),
    spelling("call", "./SCRIPT.bat"),
    spelling("goto", "if TEST; then ...; fi"),
    spelling("setlocal", "( ... )"),
    spelling("endlocal", "( ... )"),
    spelling("rem", "# comment"),
    spelling("pause", "sleep SECONDS"),
    spelling("cls", "clear"),
    spelling("ver", "uname -a"),
    spelling("vol", "df"),
    spelling("path", "echo \"$PATH\""),
    spelling("title", "echo TITLE"),
    spelling("color", "printf '\\e[32m'"),
    spelling("prompt", "PS1=TEXT"),
    spelling("assoc", "reg query 'HKCR\\.EXT'"),
    spelling("ftype", "reg query 'HKCR\\TYPE' /s"),
];

/// The built-in of this lower-case name.
pub fn builtin(name: &str) -> Option<&'static Spelling> {
    BUILTINS.iter().find(|builtin| builtin.foreign == name)
}

/// A command that both shells have, with the switches that only CMD's version takes.
#[derive(Debug)]
pub struct Switches {
    pub command: &'static str,
    /// Lower case, without the slash and without a value after `:`.
    pub switches: &'static [&'static str],
    pub spelling: Spelling,
}

const fn switches(command: &'static str, switches: &'static [&'static str], spelling: Spelling) -> Switches {
    Switches { command, switches, spelling }
}

#[rustfmt::skip]
pub const SWITCHES: &[Switches] = &[
    switches("cd", &["d"], spelling("cd /d DIR", "cd DIR")),
    switches("dir", &["s"], spelling("dir /s DIR", "find DIR")),
    switches("dir", &["a", "b", "l", "n", "o", "p", "q", "r", "t", "w", "x", "ad", "a-d", "ah", "aa", "ar", "as", "oe", "og", "od", "o-d", "on", "o-n", "os", "o-s", "-c"], spelling("dir /b DIR", "ls DIR")),
    switches("ls", &["a", "b"], spelling("ls /a", "ls -a")),
    switches("rm", &["s"], spelling("rm /s DIR", "rm -r DIR")),
    switches("rm", &["f", "q"], spelling("rm /f FILE", "rm -f FILE")),
    switches("rmdir", &["s"], spelling("rmdir /s DIR", "rm -r DIR")),
    switches("rmdir", &["q"], spelling("rmdir /q DIR", "rmdir DIR")),
    switches("cp", &["y", "-y", "b"], spelling("cp /y FROM TO", "cp FROM TO")),
    switches("mv", &["y", "-y"], spelling("mv /y FROM TO", "mv FROM TO")),
    switches("find", &["i", "v", "c", "n"], spelling("find /i TEXT", "grep -iF TEXT")),
    switches("sort", &["r", "o", "unique", "reverse"], spelling("sort /r", "sort -r")),
    switches("tree", &["f", "a"], spelling("tree /f", "tree")),
    switches("timeout", &["t", "nobreak"], spelling("timeout /t SECONDS", "sleep SECONDS")),
    switches("exit", &["b"], spelling("exit /b CODE", "exit CODE")),
    switches("date", &["t"], spelling("date /t", "date +%F")),
    switches("whoami", &["all", "priv", "groups", "user", "upn", "fqdn", "logonid"], spelling("whoami /priv", "/c/Windows/System32/whoami.exe /priv")),
];

pub const SET: Spelling = spelling("set NAME=VALUE", "export NAME=VALUE");
pub const SET_ARITHMETIC: Spelling = spelling("set /a N=1+2", "N=$((1+2))");
pub const SET_PROMPT: Spelling = spelling("set /p NAME=", "read -r NAME");
pub const VARIABLE: Spelling = spelling("%NAME%", "$NAME");
pub const SCRIPT_FOLDER: Spelling = spelling("%~dp0", "$PWD");
pub const TYPE: Spelling = spelling("type FILE", "cat FILE");
pub const START: Spelling = spelling("start /b PROGRAM", "PROGRAM &");
pub const OPEN: Spelling = spelling("start \"\" FILE", "explorer FILE");
pub const IF_EXIST: Spelling = spelling("if exist FILE ...", "if [ -e FILE ]; then ...; fi");
pub const IF: Spelling = spelling("if \"%A%\"==\"b\" ...", "if [ \"$A\" = b ]; then ...; fi");
pub const FOR: Spelling = spelling("for %f in (*.txt) do ...", "for f in *.txt; do ...; done");
pub const EMPTY_LINE: Spelling = spelling("echo.", "echo");
pub const CONTINUATION: Spelling = spelling("^", "\\");

/// CMD's syntax, for the manual.
pub const SYNTAX: &[Spelling] = &[
    SET,
    SET_ARITHMETIC,
    SET_PROMPT,
    VARIABLE,
    SCRIPT_FOLDER,
    TYPE,
    START,
    OPEN,
    IF_EXIST,
    IF,
    FOR,
    EMPTY_LINE,
    CONTINUATION,
];

/// Variables that CMD computes, with the Bash expansion that gives the same.
pub const DYNAMIC_VARIABLES: &[Spelling] = &[
    spelling("ERRORLEVEL", "$?"),
    spelling("CD", "$PWD"),
    spelling("RANDOM", "$RANDOM"),
    spelling("DATE", "$(date +%F)"),
    spelling("TIME", "$(date +%T)"),
];

pub fn dynamic_variable(name: &str) -> Option<&'static Spelling> {
    DYNAMIC_VARIABLES.iter().find(|variable| variable.foreign.eq_ignore_ascii_case(name))
}
