//! No text makes the rewriter panic, overflow a small stack or grow without bound. Nothing here is run.

use niubash_core::arena::Arena;
use niubash_core::bash::{Script, Syntax};
use niubash_core::check::{Dialect, Finding, Level};
use niubash_core::machine::{Platform, Profile};

/// Hands text straight to a translator, past the checker's own limits.
pub fn translate(source: &str, dialect: Dialect, profile: &Profile) -> Option<String> {
    let finding = Finding {
        rule: "test",
        level: Level::Refuse,
        dialect,
        message: "",
        span: 0..0,
        mends: Vec::new(),
        encloses: false,
    };
    let arena = Arena::default();
    let mut script = Script::read(&arena, "");
    (script.source, script.syntax) = (source, Syntax::Broken);
    let rewrite = niubash_core::rewrite::rewrite(&script, &[finding], profile).map(|rewrite| rewrite.text.to_owned());
    assert!(arena.size() < 80 << 20, "{} bytes for {}", arena.size(), source.replace("xx", ""));
    rewrite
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
fn long_chains_fit_the_same_stack() {
    let test = || {
        let profile = Profile::assumed(Platform::Windows);
        for (link, length, levels) in ["+1", ".Trim()", " -and 1", " && a"]
            .into_iter()
            .flat_map(|link| [(60, 0), (4, 8), (30, 8), (5000, 1)].map(|(length, levels)| (link, length, levels)))
        {
            let chain = link.repeat(length);
            let source = format!("{}'1'{chain}{}", "(".repeat(levels), format!("){chain}").repeat(levels));
            let rewrite = translate(&source, Dialect::PowerShell, &profile);
            assert!(rewrite.is_none() || length * (levels + 1) <= 64, "{link} {length} {levels}");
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
fn repeating_a_long_text_takes_little_memory() {
    let profile = Profile::assumed(Platform::Windows);
    // `§` is the long text, and the part between the bars is repeated.
    for (shape, count) in [
        ("'|{0}|' -f '§'", 9000),
        ("'a' + ('|{0}|' -f '§')", 9000),
        ("'§' -in 'a'|,'a'|", 250),
        ("'§' -eq 'a'| -or '1' -eq 'a'|", 30),
        ("$a = '§','b'; Write-Output| $a|", 990),
        ("$a = '§','b'; git| $a|", 990),
        ("$a = '§','b'; \"|$a|\"", 990),
        ("$a = '§'; Get-Content b|,$a\\b|", 990),
        ("$a = @{ b = '§' }; Write-Output| $a.b|", 990),
        ("$a = Get-Content '§'; git| $a[1..2].Count|", 990),
        ("(1|,1|) -join '§'", 250),
        ("Get-ChildItem '§' -Recurse -Exclude a|,a|", 250),
        ("Select-String a|,a| -Path '§/*'|,b/*|", 250),
        ("Select-String '§' -Path b/*|,b/*|", 4000),
        ("Get-Content '§'| ¦ sort|", 120),
        ("function f($p) { Write-Output| $p| }; f '§'; f '§'", 990),
        ("dir §| & dir a|", 4000),
        ("echo §| ¦ sort|", 4000),
    ] {
        let parts =
            shape.split('|').enumerate().map(|(index, part)| part.repeat(if index % 2 == 1 { count } else { 1 }));
        let source = String::from_iter(parts).replace('¦', "|").replace('§', &"x".repeat(28_000));
        for dialect in [Dialect::PowerShell, Dialect::Cmd] {
            assert!(translate(&source, dialect, &profile).is_none_or(|rewrite| rewrite.len() < 200_000), "{shape}");
        }
    }
}
