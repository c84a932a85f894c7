//! A rewrite that is all the translator's own work is not checked again. It must pass all the same. Nothing is run.

use niubash_core::check::Checker;
use niubash_core::machine::Platform;

/// `§` takes a text.
#[rustfmt::skip]
const PLACES: &[&str] = &[
    "Get-Content §; Get-Content § -Tail 1; 1", "Get-ChildItem §; 1", "Get-ChildItem (§ + '/*'); 1", "Set-Location §; 1",
    "Get-Item § | % { $_.Name + § }", "Write-Output § §", "Write-Host §", "Select-String § §", "Test-Path §",
    "Get-Content (§ + §); 1", "Get-Content (Join-Path § §); 1", "$ErrorActionPreference = 'Stop'; Get-Content §; 1",
    "Get-Content a | % { § + $_ + § }", "Get-Content a | % { § -f $_ }", "Get-Content a | ? { $_ -like § }",
    "$n = (Get-Content a).Count; § + $n + §", "foreach ($x in §, §) { Get-Content $x }", "Get-Command §", "Start-Sleep §",
    "Get-ChildItem -Filter § | Sort-Object §", "throw §", "Get-Date -Format §", "Resolve-Path §", "Push-Location §",
    "for ($i = 0; $i -lt (Get-Content -LiteralPath §).Count; $i++) { § }", "if (Select-String § a -SimpleMatch) { 1 }",
    "$a = Get-Content a; $a[(Get-Content -LiteralPath §).Count]", "Get-Content a | ? { $_.Contains(§) -or $_ -eq § }",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "s", "d", "/", "\\", ".", "-", ",", ":", " ", "=", "*", "[", "]", "{0}", "(", ")", "%", "!", "^", "@", "$", "`", "\"",
    "#", "|", "<", "0", "nul", "env:", "C:", "PATH", "%TEMP%", ".Count", "[0]", "-Recurse", "Name", "“", "–", "中",
];

fn assert_same(checkers: &[Checker; 2], command: &str) -> bool {
    let [gated, ungated] = checkers.each_ref().map(|checker| checker.check(command).and_then(|report| report.rewrite));
    assert_eq!(gated, ungated, "{command}");
    gated.is_some()
}

fn checkers(platform: Platform) -> [Checker; 2] {
    [crate::checker(platform), crate::checker(platform).without_gate()]
}

#[test]
fn any_text_in_any_place() {
    let (mut rng, mut rewritten) = (fastrand::Rng::with_seed(9), 0);
    for checkers in [Platform::Windows, Platform::Linux].map(checkers) {
        for _ in 0..std::env::var("REWRITE_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap()) {
            let mut command = PLACES[rng.usize(..PLACES.len())].to_owned();
            while command.contains('§') {
                let text: String = (0..rng.usize(1..4)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
                command = command.replacen('§', &format!("'{text}'"), 1);
            }
            rewritten += usize::from(assert_same(&checkers, &command));
        }
    }
    assert!(rewritten > 5000, "the texts hardly reach the translator");
}

#[test]
fn any_depth() {
    let shapes = [
        ("(Test-Path ", ")"),
        ("$(if (1) {", "})"),
        ("if (1) {", "}"),
        ("(1, ", ")"),
        ("-(", ")"),
        ("!(", ")"),
        ("(Resolve-Path ", ").Path"),
        ("(Get-Content ", ").Count"),
        ("1 | % {", "}"),
        ("", " | % { $_ }"),
    ];
    let test = move || {
        let checkers = checkers(Platform::Windows);
        for ((open, close), count) in shapes.into_iter().flat_map(|shape| (1..30).map(move |count| (shape, count))) {
            assert_same(
                &checkers,
                &format!("$a = (Get-Content a).Count; {}$a{}", open.repeat(count), close.repeat(count)),
            );
        }
    };
    // A debug build of the Bash parser needs more than a test's usual stack.
    std::thread::Builder::new().stack_size(16 << 20).spawn(test).unwrap().join().unwrap();
}
