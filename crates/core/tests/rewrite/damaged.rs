//! The cases with one random edit each. They are only ever parsed.

use std::fs;
use std::process::Command;

use niubash_core::arena::Arena;
use niubash_core::bash::{Script, Syntax};
use niubash_core::check::Dialect;
use niubash_core::machine::{Platform, Profile};

use crate::differential::{CHANGING, CORNERS, LANGUAGE, MIXED, READING};

fn damaged() -> impl Iterator<Item = String> {
    let cases: Vec<Vec<char>> = [READING, LANGUAGE, CHANGING, CORNERS, MIXED]
        .into_iter()
        .flat_map(crate::lines)
        .map(|line| line.chars().collect())
        .collect();
    let extras: Vec<char> = "$'\"`@(){}[].,;|&>-%^\\/ \n0中é=+!#".chars().collect();
    let mut rng = fastrand::Rng::with_seed(4);
    (0..std::env::var("REWRITE_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap())).map(move |_| {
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
        String::from_iter(text)
    })
}

#[test]
fn they_give_clean_bash_or_nothing() {
    let (checker, ungated) = (crate::checker(Platform::Windows), crate::checker(Platform::Windows).without_gate());
    let mut rewritten = 0;
    for text in damaged() {
        if let Some(rewrite) = checker.check(&text).and_then(|report| report.rewrite) {
            let syntax = Script::read_with(&Arena::default(), &rewrite, false).syntax;
            assert_eq!(syntax, Syntax::Valid, "{text}\n{rewrite}");
            assert!(ungated.check(&rewrite).is_none_or(|report| !report.refused), "{text}\n{rewrite}");
            rewritten += 1;
        }
    }
    assert!(rewritten > 1000, "the damaged commands hardly reach the translators");
}

#[test]
fn what_is_translated_is_powershell_to_its_own_parser() {
    const PRINT_REJECTED: &str = "foreach ($text in Get-Content -Raw texts.json | ConvertFrom-Json) {
        $errors = $null
        $null = [Management.Automation.Language.Parser]::ParseInput($text, [ref]$null, [ref]$errors)
        if ($errors) { \"$(ConvertTo-Json $text): $($errors[0].ErrorId)\" }
    }
    'done'";
    let profile = Profile::assumed(Platform::Windows);
    let is_translated = |text: &String| crate::limits::translate(text, Dialect::PowerShell, &profile).is_some();
    let texts: Vec<_> = damaged().filter(is_translated).collect();
    assert!(texts.len() > 1000, "the damaged commands hardly reach the translator");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("texts.json"), serde_json::to_string(&texts).unwrap()).unwrap();
    let mut pwsh = Command::new(toolbox::PWSH.path().unwrap());
    let output = pwsh.args(["-NoProfile", "-Command", PRINT_REJECTED]).current_dir(&folder).output().unwrap();
    let rejected = String::from_utf8_lossy(&output.stdout);
    assert!(rejected == "done\n", "{rejected}{}", String::from_utf8_lossy(&output.stderr));
}
