//! Every hint. The more particular cause stands first.

use super::case::{Case, Clue};
use super::{access, encoding, foreign, missing, options, paths};

pub struct Row {
    /// Shown in the hint's brackets.
    pub name: &'static str,
    pub phrases: &'static [&'static str],
    pub explain: Explain,
}

pub enum Explain {
    /// The phrase in a failed command's stderr is proof enough.
    Say(&'static str),
    FromLine(fn(&Clue) -> Option<String>),
    /// For a cause that leaves no phrase.
    FromOutcome(fn(&Case) -> Option<String>),
}

const fn say(name: &'static str, phrases: &'static [&'static str], text: &'static str) -> Row {
    Row { name, phrases, explain: Explain::Say(text) }
}

const fn line(name: &'static str, phrases: &'static [&'static str], explain: fn(&Clue) -> Option<String>) -> Row {
    Row { name, phrases, explain: Explain::FromLine(explain) }
}

const fn outcome(name: &'static str, explain: fn(&Case) -> Option<String>) -> Row {
    Row { name, phrases: &[], explain: Explain::FromOutcome(explain) }
}

// Windows' own tools write Chinese in GBK, which reaches us decoded as UTF-8. Enough survives to tell these apart.
/// 不是内部或外部
const GARBLED_NO_PROGRAM: &str =
    " \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{6b2}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{2cbf}";
/// 拒绝访问。
const GARBLED_DENIED: &str = "\u{fffd}\u{73e}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{2a1}\u{fffd}";
/// 正在使用此文件
const GARBLED_LOCKED: &str = "\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{2b9}\u{fffd}\u{f4}\u{fffd}\u{fffd}\u{13c}\u{fffd}";

const NO_PROGRAM: &[&str] = &[
    ": command not found",
    ": not found",
    ": 未找到命令",
    ": No such file or directory",
    " is not recognized as an internal or external command",
    " 不是内部或外部命令",
    GARBLED_NO_PROGRAM,
];

const NO_FILE: &[&str] = &[
    "No such file or directory",
    "no such file or directory",
    "command not found",
    "cannot find the",
    "Cannot find module",
    "did not match any file",
    "does not exist",
    "系统找不到指定的",
    "没有那个文件或目录",
];

const BAD_OPTION: &[&str] = &[
    "invalid option",
    "illegal option",
    "unrecognized option",
    "unknown option",
    "Unknown option",
    "unknown predicate",
    "unexpected argument",
    "bad option",
    "无效的选项",
    "不适用的选项",
    "无法识别的选项",
];

const BAD_SYNTAX: &[&str] = &["syntax error", "unexpected EOF", "bad substitution"];

const BAD_OPERAND: &[&str] = &[
    "ambiguous redirect",
    "too many arguments",
    "numeric argument required",
    "invalid time interval",
    "not found",
    "No such file or directory",
];

const CARRIAGE_RETURN: &[&str] = &["\\r'", "\\r’", "\r'", "\r’", "\r: ", "^M: "];

const LOCKED: &[&str] = &[
    "being used by another process",
    "另一个程序正在使用此文件",
    GARBLED_LOCKED,
    "[WinError 32]",
    "EBUSY: resource busy or locked",
    "Device or resource busy",
    "Text file busy",
    "LNK1168",
];

const DENIED: &[&str] = &[
    "Read-only file system",
    "read-only file system",
    "只读文件系统",
    "Access is denied",
    "拒绝访问",
    GARBLED_DENIED,
    "[WinError 5]",
    "(os error 5)",
    "Permission denied",
    "EPERM: operation not permitted",
];

pub static ROWS: &[Row] = &[
    line("crlf", CARRIAGE_RETURN, encoding::crlf_script),
    line("bom", &["\u{feff}", "\\357\\273\\277"], encoding::bom_script),
    line("interpreter", &["No such file or directory", "required file not found"], encoding::missing_interpreter),
    line("store-python", &["Microsoft Store", "WindowsApps"], missing::store_stub),
    outcome("store-python", missing::silent_store_stub),
    line("powershell", NO_PROGRAM, foreign::powershell_word),
    line("powershell", &["$null: ambiguous redirect"], foreign::null_redirect),
    line("cmd", NO_PROGRAM, foreign::cmd_word),
    line("path", NO_FILE, paths::lost_backslashes),
    line("path", NO_FILE, paths::split_at_space),
    line("path", NO_FILE, paths::shell_path_in_program),
    say(
        "path",
        &["'unicodeescape' codec can't decode bytes"],
        "Python read the backslashes in a string as escapes. Write Windows paths with forward slashes: 'C:/Users/me'.",
    ),
    line("not-bash", BAD_SYNTAX, foreign::syntax),
    line("not-bash", BAD_OPERAND, foreign::operand),
    line("not-bash", BAD_OPTION, foreign::operand),
    line("path", &["cd: too many arguments"], paths::unquoted_folder),
    line("script-shell", NO_PROGRAM, missing::unix_word_in_cmd),
    line("missing-program", NO_PROGRAM, missing::program),
    line("option", &["Invalid argument/option - ", "无效参数/选项 - "], options::doubled_slash),
    line("option", BAD_OPTION, options::unknown),
    say(
        "namesake",
        &["FIND: Parameter format not correct", "FIND: 参数格式不正确"],
        "Windows' own find.exe ran, which searches text and takes no Unix options. List files with a glob: \
         `shopt -s globstar; echo **/*.txt`.",
    ),
    line("encoding", &["UnicodeEncodeError: ", "UnicodeDecodeError: "], encoding::python_codec),
    say(
        "encoding",
        &["unmappable character for encoding", ") for encoding GBK", "的不可映射字符"],
        "javac read the source in another encoding than it was saved in. For UTF-8 source pass `-encoding UTF-8`; in \
         Maven set `project.build.sourceEncoding`.",
    ),
    say(
        "encoding",
        &["warning C4819"],
        "MSVC read the source in the system code page, which can cause the errors after that warning. For UTF-8 \
         source pass `-utf-8`.",
    ),
    line("locked-file", LOCKED, access::locked),
    line("not-executable", &[": Permission denied"], access::not_executable),
    line("sandbox", DENIED, access::denied),
    line("sandbox", &["spawn EPERM", "spawnSync EPERM"], access::piped_child),
    outcome("sandbox", access::could_not_start),
    outcome("encoding", encoding::garbled),
];

#[cfg(test)]
mod tests {
    #[test]
    fn the_docs_list_every_hint() {
        let page = include_str!("../../../../docs/model.md");
        for row in super::ROWS {
            assert!(page.contains(&format!("\n| `{}` |", row.name)), "{}", row.name);
        }
    }
}
