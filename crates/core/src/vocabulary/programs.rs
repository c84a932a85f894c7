//! Kinds of program. Every name is a file name in lower case, without `.exe`.

#[rustfmt::skip]
pub const FOREIGN_SHELLS: &[&str] = &[
    "pwsh", "pwsh-preview", "pwsh.cmd", "powershell", "powershell_ise", "cmd", "command.com", "wsl", "git-bash",
    "git-cmd", "msys2_shell.cmd", "nu", "zsh", "fish", "ksh", "ksh93", "mksh", "csh", "tcsh", "dash", "ash", "yash",
    "elvish", "xonsh",
];

/// Windows' own tools, which take `/switches` and backslashes.
#[rustfmt::skip]
pub const WINDOWS_TOOLS: &[&str] = &[
    "taskkill", "tasklist", "findstr", "ipconfig", "reg", "robocopy", "xcopy", "icacls", "takeown", "attrib",
    "schtasks", "sc", "net", "netsh", "wmic", "setx", "where", "shutdown", "systeminfo", "certutil", "chcp", "choice",
    "dism", "explorer", "fc", "forfiles", "fsutil", "msiexec", "msbuild", "powercfg", "regsvr32", "runas", "sfc",
    "subst", "wevtutil",
];

/// Programs whose operands are all files.
#[rustfmt::skip]
pub fn takes_files(name: &str) -> bool {
    matches!(name,
        "cat" | "cd" | "cp" | "ls" | "dir" | "mkdir" | "mv" | "rm" | "rmdir" | "touch" | "head" | "tail" | "wc" | "source"
        | "." | "pushd" | "type" | "del" | "copy" | "move")
}

/// Programs whose arguments are mostly patterns, formats or code, where `%`, `\` and `^` have their own meaning.
#[rustfmt::skip]
pub fn takes_patterns(name: &str) -> bool {
    matches!(name,
        "printf" | "date" | "stat" | "grep" | "egrep" | "fgrep" | "zgrep" | "rg" | "ag" | "pgrep" | "pkill" | "sed" | "awk"
        | "gawk" | "perl" | "tr" | "cut" | "paste" | "expr" | "jq" | "yq" | "rename" | "xargs" | "parallel" | "time"
        | "sqlite3" | "psql" | "mysql" | "sqlcmd" | "duckdb" | "exiftool" | "magick" | "identify" | "seq")
}

/// Programs that hand their arguments to a shell somewhere else.
pub fn runs_elsewhere(name: &str) -> bool {
    matches!(name, "ssh" | "scp" | "sshpass" | "docker" | "podman" | "kubectl" | "adb" | "vagrant")
}

/// Programs that can delete or overwrite files, and so must not be given an empty variable in a path.
pub fn destroys_files(name: &str) -> bool {
    matches!(name, "rm" | "rmdir" | "mv" | "cp" | "find" | "rsync" | "robocopy" | "shred" | "truncate" | "rimraf")
}
