//! Errors that are not produced here: Windows' own, and those of foreign syntax, which no test runs.

use std::fmt::Write;

use niubash_core::hints::Outcome;
use niubash_core::machine::Platform::{Linux, Windows};
use niubash_core::machine::{Platform, Profile};

use crate::{hint_in, hint_on, outcome};

/// The hint's name, the command, its stderr and its exit code.
type Case = (&'static str, &'static str, &'static str, i32);

#[rustfmt::skip]
const ANYWHERE: &[Case] = &[
    ("powershell", "Get-ChildItem src", "niu: line 1: Get-ChildItem: command not found\n", 127),
    ("powershell", "ls | select-object -First 3 | cat", "niu: line 1: select-object: command not found\n", 0),
    ("powershell", "./build.sh", "./build.sh: line 4: Get-CimInstance: command not found\n", 127),
    ("powershell", "gci", "bash: gci: command not found\n", 127),
    ("powershell", "git status 2>$null", "niu: line 1: $null: ambiguous redirect\n", 1),
    ("powershell", "$env:FOO = \"x\"", "niu: line 1: :FOO: command not found\n", 127),
    ("powershell", "$env:FOO='x'; echo hi", "niu: line 1: :FOO=x: command not found\n", 0),
    ("powershell", "$x = 1", "niu: line 1: =: command not found\n", 127),
    ("cmd", "DEL a.txt", "niu: line 1: DEL: command not found\n", 127),
    ("not-bash", "if ($x -eq 1) { echo a }", "niu: -c: line 2: syntax error: unexpected end of file from `{' command on line 1\n", 2),
    ("not-bash", "foreach ($x in $y) { echo $x }", "niu: -c: line 1: syntax error near unexpected token `$x'\n", 2),
    ("not-bash", "echo ${env:PATH}", "niu: line 1: env: /bin: arithmetic syntax error: operand expected (error token is \"/bin\")\n", 1),
    ("not-bash", "cd /d C:/app", "niu: line 1: cd: too many arguments\n", 2),
    ("not-bash", "type f.txt", "niu: line 1: type: f.txt: not found\n", 1),
    ("not-bash", "exit /b 1", "niu: line 1: exit: /b: numeric argument required\n", 2),
    ("not-bash", "timeout /t 1", "/usr/bin/timeout: invalid time interval ‘/t’\n", 125),
    ("not-bash", "ls -Recurse", "/usr/bin/ls: invalid option -- 'e'\nTry '/usr/bin/ls --help' for more information.\n", 2),
    ("not-bash", "ls $env:TEMP", "ls: cannot access ':TEMP': No such file or directory\n", 2),
    ("not-bash", "cd %TEMP%", "niu: line 1: cd: %TEMP%: No such file or directory\n", 1),
    ("not-bash", "@echo off", "niu: line 1: @echo: command not found\n", 127),
    ("missing-program", "protoc %INPUT%", "niu: line 1: protoc: command not found\n", 127),
    ("missing-program", "./a.sh", "./a.sh: line 3: color: command not found\n", 127),
    ("missing-program", "pytest -q", "niu: line 1: pytest: command not found\n", 127),
    ("path", "cat src\\main.rs", "niu: line 1: cat: srcmain.rs: No such file or directory\n", 1),
    ("path", ".\\build.bat", "niu: line 1: .build.bat: command not found\n", 127),
    ("path", "python tools\\gen.py", "python: can't open file 'C:\\\\work\\\\toolsgen.py': [Errno 2] No such file or directory\n", 2),
    ("path", "python a.py", "SyntaxError: (unicode error) 'unicodeescape' codec can't decode bytes in position 2-3: truncated \\UXXXXXXXX escape\n", 1),
    ("missing-program", "wget https://example.com/a", "niu: line 1: wget: command not found\n", 127),
    ("missing-program", "python3 -V", "niu: line 1: python3: command not found\n", 127),
    ("missing-program", "cat a.json | jq .name | head", "niu: line 1: jq: command not found\n", 0),
    ("missing-program", "unzip a.zip", "niu: line 1: unzip: command not found\n", 127),
    ("missing-program", "cargo build", "niu: line 1: cargo: command not found\n", 127),
    ("missing-program", "grpe x a.txt", "niu: line 1: grpe: command not found\n", 127),
    ("missing-program", "npm run build", "sh: 1: vite: not found\n", 127),
    ("missing-program", "make", "/bin/sh: 1: protoc: not found\nmake: *** [Makefile:2: all] Error 127\n", 2),
    ("missing-program", "./a.sh", "./a.sh: 行 3: protoc: 未找到命令\n", 127),
    ("missing-program", "./a.sh", "./a.sh: line 1: pwsh: command not found\n", 127),
    ("missing-program", "bash a.sh", "niu: line 1: bash: command not found\n", 127),
    ("crlf", "bash a.sh", "a.sh: line 2: $'\\r': command not found\n", 0),
    ("crlf", "bash a.sh", "a.sh: line 2: syntax error near unexpected token `$'do\\r''\n", 2),
    ("crlf", "./a.sh", "bash: ./a.sh: /bin/bash^M: bad interpreter: No such file or directory\n", 126),
    ("crlf", "cd src\r\nls", "niu: line 1: cd: $'src\\r': No such file or directory\n", 0),
    ("option", "grep -P a f.txt", "grep: unrecognized option '-P'\n", 2),
    ("option", "ls --sortt=size", "error: unexpected argument '--sortt' found\n", 2),
    ("option", "ls -j", "ls: 无效的选项 -- j\n", 2),
    ("option", "find . -newermt 2020-01-01", "find: unknown predicate `-newermt'\n", 1),
    ("encoding", "python a.py", "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\nUnicodeEncodeError: 'gbk' codec can't encode character '\\u2713' in position 0: illegal multibyte sequence\n", 1),
    ("encoding", "python a.py | head", "UnicodeDecodeError: 'charmap' codec can't decode byte 0x8d in position 9: character maps to <undefined>\n", 0),
    ("encoding", "javac A.java", "A.java:3: 错误: 编码 GBK 的不可映射字符 (0x80)\n", 1),
    ("encoding", "javac A.java", "A.java:3: error: unmappable character (0x80) for encoding GBK\n", 1),
    ("encoding", "cargo build", "a.c(1): warning C4819: The file contains a character that cannot be represented in the current code page (936).\n", 101),
];

#[rustfmt::skip]
const ON_WINDOWS: &[Case] = &[
    ("store-python", "python3 a.py", "Python was not found; run without arguments to install from the Microsoft Store, or disable this shortcut from Settings > Manage App Execution Aliases.\n", 49),
    ("store-python", "python3 a.py", "", 9009),
    ("store-python", "python -V", "niu: line 1: /c/Users/me/AppData/Local/Microsoft/WindowsApps/python.exe: Permission denied\n", 126),
    ("missing-program", "npm run dev", "'vite' is not recognized as an internal or external command,\noperable program or batch file.\n", 1),
    ("missing-program", "npm run dev", "'vite' 不是内部或外部命令，也不是可运行的程序\n或批处理文件。\n", 1),
    ("missing-program", "sudo ls", "niu: line 1: sudo: command not found\n", 127),
    ("missing-program", "build.bat", "niu: line 1: build.bat: command not found\n", 127),
    ("script-shell", "npm test", "'NODE_ENV' 不是内部或外部命令，也不是可运行的程序\n", 1),
    ("path", "C:\\Program Files\\App\\app.exe", "niu: line 1: C:\\Program: command not found\n", 127),
    ("path", "python -c \"open('/c/work/a.txt')\"", "FileNotFoundError: [Errno 2] No such file or directory: '/c/work/a.txt'\n", 1),
    ("path", "node -e \"fs.readFileSync('/tmp/a.json')\"", "Error: ENOENT: no such file or directory, open 'C:\\tmp\\a.json'\n", 1),
    ("option", "taskkill //PID 12 //F", "ERROR: Invalid argument/option - '//PID'.\nType \"TASKKILL /?\" for usage.\n", 1),
    ("option", "taskkill //F //IM a.exe", "错误: 无效参数/选项 - '//F'。\n", 1),
    ("namesake", "find . -name a", "FIND: 参数格式不正确\n", 2),
    ("encoding", "python a.py", "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xd6 in position 0: invalid continuation byte\n", 1),
    ("encoding", "python a.py", "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte\n", 1),
    ("encoding", "taskkill /PID 12", "\u{fffd}\u{fffd}\u{fffd}\u{fffd}: û\u{fffd}\u{fffd}\u{fffd}ҵ\u{fffd} \"12\"\n", 128),
    ("locked-file", "rm app.exe", "rm: cannot remove 'app.exe': Device or resource busy\n", 1),
    ("locked-file", "python a.py", "PermissionError: [WinError 32] 另一个程序正在使用此文件，进程无法访问。: 'a.db'\n", 1),
    ("locked-file", "npm ci", "npm error EBUSY: resource busy or locked, rmdir 'C:\\app\\node_modules'\n", 1),
    ("locked-file", "cargo clean", "error: failed to remove file\n\nCaused by:\n  The process cannot access the file because it is being used by another process. (os error 32)\n", 101),
];

#[rustfmt::skip]
const CONFINED: &[(Platform, &str, &str, i32)] = &[
    (Linux, "touch /etc/a", "touch: cannot touch '/etc/a': Read-only file system\n", 1),
    (Linux, "echo a > /etc/a", "niu: line 1: /etc/a: Read-only file system\n", 1),
    (Windows, "mkdir D:/a", "mkdir: 拒绝访问。 (os error 5)\n", 1),
    (Windows, "python a.py", "PermissionError: [WinError 5] Access is denied: 'D:\\\\a'\n", 1),
    (Windows, "npm test", "Error: spawn EPERM\n", 1),
    (Windows, "git status", "", -1_073_741_502),
];

#[test]
fn each_recorded_error_gets_its_hint() {
    let mut transcript = String::new();
    for (platform, cases) in [(Windows, ANYWHERE), (Windows, ON_WINDOWS), (Linux, ANYWHERE)] {
        for &(name, command, stderr, exit_code) in cases {
            let hint = hint_on(platform, &outcome(command, stderr, exit_code)).unwrap_or_default();
            assert!(hint.starts_with(&format!("Niubash hint ({name}): ")), "{platform:?}: {command}\n{hint}");
            let with_crlf = hint_on(platform, &outcome(command, &stderr.replace('\n', "\r\n"), exit_code));
            assert_eq!(with_crlf.as_ref(), Some(&hint));
            if !transcript.contains(&hint) {
                writeln!(transcript, "{platform:?}: {command:?}\n{hint}\n").unwrap();
            }
        }
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn the_sandbox_is_named_only_for_a_confined_command() {
    let mut transcript = String::new();
    for &(platform, command, stderr, exit_code) in CONFINED {
        let free = outcome(command, stderr, exit_code);
        assert_eq!(hint_on(platform, &free), None, "{command}");
        let hint = hint_on(platform, &Outcome { confined: true, ..free }).unwrap_or_default();
        assert!(hint.starts_with("Niubash hint (sandbox): "), "{command}\n{hint}");
        writeln!(transcript, "{platform:?}: {command:?}\n{hint}\n").unwrap();
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn chinese_messages_in_gbk_are_recognised() {
    let cases: [(&str, &str, &[u8]); 3] = [
        // 'vite' 不是内部或外部命令，也不是可运行的程序
        ("missing-program", "npm run dev", b"'vite' \xb2\xbb\xca\xc7\xc4\xda\xb2\xbf\xbb\xf2\xcd\xe2\xb2\xbf\xc3\xfc\xc1\xee\xa3\xac\xd2\xb2\xb2\xbb\xca\xc7\xbf\xc9\xd4\xcb\xd0\xd0\xb5\xc4\xb3\xcc\xd0\xf2\r\n"),
        // 拒绝访问。
        ("sandbox", "./build.bat", b"\xbe\xdc\xbe\xf8\xb7\xc3\xce\xca\xa1\xa3\r\n"),
        // 另一个程序正在使用此文件，进程无法访问。
        ("locked-file", "./build.bat", b"\xc1\xed\xd2\xbb\xb8\xf6\xb3\xcc\xd0\xf2\xd5\xfd\xd4\xda\xca\xb9\xd3\xc3\xb4\xcb\xce\xc4\xbc\xfe\xa3\xac\xbd\xf8\xb3\xcc\xce\xde\xb7\xa8\xb7\xc3\xce\xca\xa1\xa3\r\n"),
    ];
    for (name, command, bytes) in cases {
        let stderr = String::from_utf8_lossy(bytes);
        let hint = hint_on(Windows, &Outcome { confined: true, ..outcome(command, &stderr, 1) }).unwrap_or_default();
        assert!(hint.starts_with(&format!("Niubash hint ({name}): ")), "{name}: {hint}");
    }
}

fn probed_with(platform: Platform, programs: &[&str]) -> Profile {
    let mut profile = Profile::assumed(platform);
    profile.probed = true;
    programs.iter().for_each(|name| profile.add_program(name));
    profile
}

#[test]
fn an_alternative_is_offered_only_if_it_is_installed() {
    let missing = outcome("python3 a.py", "niu: line 1: python3: command not found\n", 127);
    let hint_with = |programs| hint_in(&missing, &probed_with(Windows, programs)).unwrap();
    assert!(hint_with(&["python", "py"]).contains("Use `python`."));
    assert!(hint_with(&["py"]).contains("Use `py`."));
    assert!(hint_with(&[]).contains("was not found. If it is needed, install it"));
}

#[test]
fn garbled_output_gets_the_fix_for_its_program_even_on_success() {
    let gbk = String::from_utf8_lossy(b"Windows IP \xc5\xe4\xd6\xc3\r\n");
    let hint_with = |command, programs| {
        hint_in(&Outcome { stdout: &gbk, ..outcome(command, "", 0) }, &probed_with(Windows, programs))
            .unwrap_or_default()
    };
    assert!(hint_with("ipconfig /all", &["iconv"]).contains("iconv -f GBK -t UTF-8"));
    assert!(hint_with("ipconfig /all", &["python"]).contains("decode('oem')"));
    assert!(hint_with("./build.bat", &[]).contains("chcp.com 65001"));
    assert!(hint_with("python a.py", &[]).contains("PYTHONUTF8=1"));
    assert!(hint_with("./gradlew run", &[]).contains("JAVA_TOOL_OPTIONS"));
    assert_eq!(hint_with("head -c 99 logo.png", &[]), "");
}

#[test]
fn an_error_is_found_anywhere_in_long_output() {
    let noise = "warning: unused variable\n".repeat(20_000);
    let stderr = format!("{noise}niu: line 9: protoc: command not found\n{noise}");
    assert!(hint_on(Linux, &outcome("cargo build; protoc a", &stderr, 1)).unwrap().contains("`protoc`"));
}
