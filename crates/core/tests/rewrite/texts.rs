//! What rewrites say, and where there must be none. Nothing here is run.

use niubash_core::check::{Checker, Settings};
use niubash_core::machine::{Platform, Profile};

use crate::{checker, lines, rewrite};

#[test]
fn everyday_rewrites_are_short() {
    for (command, expected) in [
        ("Get-Content .\\src\\a.py", "cat ./src/a.py"),
        ("Get-Content a.py | Select-Object -Skip 10 -First 5", "sed -n '11,15p' a.py"),
        ("$lines = Get-Content 'C:\\my app\\a.py'; $lines[10..40]", "sed -n '11,41p' 'C:/my app/a.py'"),
        ("Select-String -Path a.py -Pattern 'def \\w+' -Context 2", "grep -aHniE -C 2 'def \\w+' a.py"),
        ("rg -n \"a|b\" src | Select-Object -First 20", "rg -n 'a|b' src | head -n 20"),
        ("@'\r\nprint(1)\r\nprint(2)\r\n'@ | python -", "python - <<'EOF'\nprint(1)\nprint(2)\nEOF"),
        ("\u{feff}$env:CI = '1'\r\nnpm test\r\n", "export CI=1\nnpm test"),
        ("Remove-Item .\\build -Recurse -Force", "rm -rf ./build"),
        ("Remove-Item \"$env:temp\\x\" -Recurse -Force", "rm -rf \"${TEMP:?}/x\""),
        ("& 'C:\\Program Files\\x\\x.exe' --out dist\\a", "'C:/Program Files/x/x.exe' --out 'dist\\a'"),
        ("Stop-Process -Id 12, 34 -Force", "taskkill /F /PID 12 /PID 34 >/dev/null"),
        ("Get-Process node | Stop-Process", "taskkill /F /IM node.exe >/dev/null"),
        ("cmd /c \"cd /d C:\\app && flutter test\"", "cd C:/app && flutter test"),
        (
            "git pull && cmd /c \"cd /d C:\\app && gradlew.bat test\" 2>&1 | tail",
            "git pull && (cd C:/app && ./gradlew.bat test) 2>&1 | tail",
        ),
        ("cd app && start /B npm run dev > dev.log 2>&1", "cd app && npm run dev > dev.log 2>&1 &"),
        ("set PATH=%Path%;C:\\tools", "export PATH=\"$PATH;C:\\\\tools\""),
        ("cls", "clear"),
        ("ls  -la \"$d\"   %temp% # mine", "ls  -la \"$d\"   \"$TEMP\" # mine"),
        ("git diff $(Get-Content base.txt)..HEAD", "git diff $(awk 1 base.txt)..HEAD"),
    ] {
        assert_eq!(rewrite(Platform::Windows, command).as_deref(), Some(expected), "{command}");
    }
}

#[test]
fn doubt_gives_no_rewrite() {
    let rewritten = |command: String| Some(format!("{command}\n  {}", rewrite(Platform::Windows, &command)?));
    let wrong: Vec<_> = lines(include_str!("cases/none.txt")).filter_map(rewritten).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_stranger_bash_becomes_niu() {
    let checker = Checker::new(Profile::cautious(Platform::Windows), &Settings::default()).unwrap();
    assert_eq!(checker.check("cd x && bash run.sh 1").unwrap().rewrite.as_deref(), Some("cd x && niu run.sh 1"));
}

#[test]
fn a_missing_program_gives_no_rewrite() {
    for (command, program) in [
        ("Get-Content a -Tail 3", "tail"),
        ("$i = 1; Get-Content a | % { \"$i $_\" }", "sed"),
        ("Get-ChildItem -Recurse | Select-String x", "grep"),
        ("Invoke-WebRequest http://localhost/", "curl"),
        ("del a.txt", "env"),
        ("dir /s /b", "find"),
    ] {
        let mut profile = serde_json::to_value(Profile::assumed(Platform::Windows)).unwrap();
        profile["programs"] = profile["programs"].as_str().unwrap().replace(&format!("\n{program}\n"), "\n").into();
        let lacking = Checker::new(serde_json::from_value(profile).unwrap(), &Settings::default()).unwrap();
        assert!(rewrite(Platform::Windows, command).unwrap().contains(program), "{command}");
        assert_eq!(lacking.check(command).unwrap().rewrite, None, "{command}");
    }
}

#[test]
fn nine_in_ten_cmd_habits_and_plain_hand_offs_are_rewritten() {
    let checker = checker(Platform::Windows);
    let rows = include_str!("../checker/hard.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let is_counted = |row: &serde_json::Value| {
        row["expect"] == "refuse" && (row["kind"] == "handoff" || row["kind"].as_str().unwrap().starts_with("cmd-"))
    };
    let reports: Vec<_> =
        rows.filter(is_counted).map(|row| checker.check(row["command"].as_str().unwrap()).unwrap()).collect();
    let rewritten = reports.iter().filter(|report| report.rewrite.is_some()).count();
    assert!(rewritten * 10 >= reports.len() * 9 && rewritten > 0, "{rewritten} of {}", reports.len());
}
