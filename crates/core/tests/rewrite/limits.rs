//! No text makes the rewriter panic, overflow a small stack or grow without bound. Nothing here is run.

use niubash_core::bash::{Script, Syntax};
use niubash_core::check::{Dialect, Finding, Level};
use niubash_core::machine::{Platform, Profile};

use crate::differential::{CHANGING, CORNERS, LANGUAGE, MIXED, READING};

/// Hands text straight to a translator, past the checker's own limits.
fn translate(source: &str, dialect: Dialect, profile: &Profile) -> Option<String> {
    let finding = Finding {
        rule: "test",
        level: Level::Refuse,
        dialect,
        message: String::new(),
        span: 0..0,
        mends: Vec::new(),
        encloses: false,
    };
    let script = Script { source, syntax: Syntax::Broken, ..Script::default() };
    niubash_core::rewrite::rewrite(&script, &[finding], profile)
}

#[test]
fn deep_nesting_fits_a_stack_of_one_megabyte() {
    let shapes = [
        ("(", ")"),
        ("$(", ")"),
        ("@(", ")"),
        ("{", "}"),
        ("@{a=", "}"),
        ("\"$(", ")\""),
        ("! ", ""),
        ("-not ", ""),
        ("[int]", ""),
        ("1,", ""),
        (",", ""),
        ("1+", ""),
        ("$a=", ""),
        ("a && ", ""),
        ("a | ", ""),
        ("", ".a"),
        ("", "[0]"),
        ("", ".Trim()"),
        ("if (1) {", "}"),
        ("1 | % {", "}"),
        ("1 | ? {", "}"),
        ("exit ", ""),
        ("1 ? 1 : ", ""),
        ("[Math]::Min(1,", ")"),
        ("!\n", ""),
        ("Write-Output (", ")"),
        ("$a = if (1) {", "} else {1}"),
        ("foreach ($a in 1) {", "}"),
        ("$a = try {} catch {}\n$b = ", ""),
        (":a for (;;) ", ""),
        ("[int]\n", ""),
        ("[a][b]\n", ""),
        ("$a.\n", ""),
        ("& {", "}"),
        ("Get-Content (", ")"),
        ("1 | select @{e={", "}}"),
        ("(\"$((", "))\")"),
        ("if exist a ", ""),
        ("for %a in (1) do ", ""),
        ("for /f %a in ('", "') do a"),
    ];
    let test = move || {
        let profile = Profile::assumed(Platform::Windows);
        for ((open, close), count) in
            shapes.into_iter().flat_map(|shape| [3, 7, 11, 15, 23, 31, 47, 95, 400, 5000].map(|count| (shape, count)))
        {
            let source = format!("{}'1'{}", open.repeat(count), close.repeat(count));
            for dialect in [Dialect::PowerShell, Dialect::Cmd] {
                let size = translate(&source, dialect, &profile).map_or(0, |rewrite| rewrite.len());
                assert!(size <= 200_000, "{open} {count}");
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn repeating_a_variable_does_not_blow_up() {
    let profile = Profile::assumed(Platform::Windows);
    for (start, step) in [
        ("'ab'", "$a + $a"),
        ("'ab'", "\"$a$a$a\""),
        ("@(1)", "$a + $a"),
        ("@(1)", "$a, $a"),
        ("@{b=1}", "@{b=$a;c=$a}"),
        ("1..2", "$a + $a"),
        ("2", "$a * $a"),
    ] {
        let source = format!("$a = {start}{}; $a", format!("; $a = {step}").repeat(150));
        assert!(
            translate(&source, Dialect::PowerShell, &profile).is_none_or(|rewrite| rewrite.len() < 200_000),
            "{step}"
        );
    }
}

#[test]
fn damaged_commands_give_bash_or_nothing() {
    let checker = crate::checker(Platform::Windows);
    let cases: Vec<Vec<char>> = [READING, LANGUAGE, CHANGING, CORNERS, MIXED]
        .into_iter()
        .flat_map(crate::lines)
        .map(|line| line.chars().collect())
        .collect();
    let extras: Vec<char> = "$'\"`@(){}[].,;|&>-%^\\/ \n0中é".chars().collect();
    let mut rng = fastrand::Rng::with_seed(4);
    let mut rewritten = 0;
    for _ in 0..std::env::var("REWRITE_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap()) {
        let mut text = cases[rng.usize(..cases.len())].clone();
        text.truncate(text.iter().position(|c| *c == '⇒').unwrap_or(text.len()));
        let (at, other) = (rng.usize(..text.len()), &cases[rng.usize(..cases.len())]);
        match rng.u8(..5) {
            0 => drop(text.drain(at..(at + rng.usize(1..6)).min(text.len()))),
            1 => text.insert(at, extras[rng.usize(..extras.len())]),
            2 => text[at] = extras[rng.usize(..extras.len())],
            3 => drop(text.splice(at..at, "9223372036854775807".chars().take(rng.usize(8..20)))),
            _ => drop(text.splice(at.., other[rng.usize(..other.len())..].iter().copied())),
        }
        let text = String::from_iter(text);
        if let Some(rewrite) = checker.check(&text).and_then(|report| report.rewrite) {
            assert_eq!(Script::read_with(&rewrite, false).syntax, Syntax::Valid, "{text}\n{rewrite}");
            rewritten += 1;
        }
    }
    assert!(rewritten > 1000, "the damaged commands hardly reach the translators");
}
