//! Line ends, byte order marks and code pages.

use super::case::{Case, Clue};
use super::line::{code, unquoted};
use crate::text::{is_among, quote};

/// Windows programs that write in the console's code page.
const NATIVE_TOOLS: &str = "arp attrib certutil cl cmd driverquery findstr icacls ipconfig link msbuild net netsh \
    netstat nslookup ping powershell reg robocopy route sc schtasks systeminfo taskkill tasklist tracert where wmic xcopy";
const PYTHONS: [&str; 6] = ["python", "python3", "py", "pip", "pip3", "pytest"];
const JAVA_TOOLS: [&str; 6] = ["java", "javac", "mvn", "mvnw", "gradle", "gradlew"];

pub fn crlf_script(clue: &Clue) -> Option<String> {
    let error = clue.line.shell_error();
    let from_shebang = clue.line.tool_error().is_some_and(|(program, _)| program == "env");
    let from_shell = error.is_some() || from_shebang;
    if !from_shell || !(clue.is_from_this_run() || clue.case.outcome.command.contains('\r')) {
        return None;
    }
    let script = error.map(|error| error.origin).filter(|origin| origin.contains('.') && !origin.contains(' '));
    if script.is_none() && clue.case.outcome.command.contains('\r') {
        return Some("The command's own lines end in CRLF. Send it with LF line ends.".to_owned());
    }
    let fix = script.and_then(strip_carriage_returns).or_else(|| strip_carriage_returns("FILE"))?;
    Some(format!("A script has CRLF line ends, and Bash takes the CR as part of the last word. Convert it: {fix}."))
}

fn strip_carriage_returns(file: &str) -> Option<String> {
    code(&format!("sed -i 's/\\r$//' {}", quote(file)))
}

pub fn bom_script(clue: &Clue) -> Option<String> {
    let message = clue.line.shell_error()?.message.trim_start_matches("$'");
    (message.starts_with(clue.line.phrase) && clue.is_from_this_run()).then(|| {
        "The script starts with a byte order mark, which Bash takes as part of the first word. Save it as UTF-8 \
         without one."
            .to_owned()
    })
}

/// niu calls a script missing, but exits with 126 and not 127, when what is missing is its interpreter.
pub fn missing_interpreter(clue: &Clue) -> Option<String> {
    let (script, _) = clue.line.shell_error()?.message.split_once(": ")?;
    let exists = clue.case.exited_with(126) || clue.line.phrase.starts_with("required");
    clue.case.call_of(script).filter(|_| exists)?;
    Some(format!(
        "{} exists, but the program on its `#!` line does not. CRLF line ends are the usual cause: {}.",
        code(script)?,
        strip_carriage_returns(script)?
    ))
}

pub fn python_codec(clue: &Clue) -> Option<String> {
    let (case, line) = (clue.case, &clue.line);
    let runs_python = || PYTHONS.iter().any(|name| case.call_of(name).is_some());
    if !line.before.is_empty() || !(clue.is_own_failure() || runs_python()) {
        return None;
    }
    let codec = unquoted(line.after.split_once(" codec ")?.0);
    let is_code_page = ["gbk", "gb2312", "charmap", "mbcs", "shift_jis"].contains(&codec)
        || codec.strip_prefix("cp").is_some_and(|number| number.parse::<u16>().is_ok());
    if is_code_page {
        let encoding = if codec == "charmap" { "a legacy code page" } else { codec };
        return Some(format!(
            "Python used {encoding}, the system's default, in place of UTF-8. Begin the command with `export PYTHONUTF8=1;` \
             or pass `encoding='utf-8'` where the text is opened."
        ));
    }
    if codec != "utf-8" || !case.on_windows() || !line.phrase.contains("Decode") {
        return None;
    }
    let advice = if line.after.contains("byte 0xff in position 0") {
        "The data starts like UTF-16, which many Windows tools write. If it is text, open it with `encoding='utf-16'`."
    } else {
        "The data is not UTF-8. If it is text from a Windows tool, decode it with the system code page: \
         `encoding='mbcs'`, or `'gbk'` for Chinese."
    };
    Some(advice.to_owned())
}

pub fn garbled(case: &Case) -> Option<String> {
    let outcome = case.outcome;
    if !case.on_windows() || !(is_garbled(outcome.stdout) || is_garbled(outcome.stderr)) {
        return None;
    }
    let runs = |names: &[&str]| names.iter().any(|name| case.call_of(name).is_some());
    let is_native = |name: &str| is_among(NATIVE_TOOLS, name) || name.ends_with(".bat") || name.ends_with(".cmd");
    let fix = if runs(&PYTHONS) {
        "Begin the command with `export PYTHONUTF8=1;`."
    } else if runs(&JAVA_TOOLS) {
        "Export `JAVA_TOOL_OPTIONS='-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8'` first."
    } else if !case.calls().iter().any(|call| is_native(&call.name)) {
        return None;
    } else if case.profile.has_program("iconv") {
        "For Chinese, end the command with `2>&1 | iconv -f GBK -t UTF-8`."
    } else if case.profile.has_program("python") {
        "End the command with `2>&1 | python -X utf8 -c \"import sys; print(sys.stdin.buffer.read().decode('oem'))\"`."
    } else {
        "Try `chcp.com 65001 >/dev/null;` before it, which asks Windows' tools for UTF-8."
    };
    Some(format!("The output is garbled because the program wrote in the system code page, not UTF-8. {fix}"))
}

/// Text in a double-byte code page decodes to runs of U+FFFD. So does binary data, which also holds NULs.
fn is_garbled(text: &str) -> bool {
    super::holds(text, "\u{fffd}\u{fffd}") && !text.contains('\0')
}
