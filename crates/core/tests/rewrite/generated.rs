//! Seeded combinations, run like the written cases. `REWRITE_SEED` gives others.

use fastrand::Rng;
use niubash_core::machine::Platform;

use crate::differential::assert_same;

fn rng() -> Rng {
    Rng::with_seed(std::env::var("REWRITE_SEED").map_or(4, |seed| seed.parse().unwrap()))
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Runs those of the commands that have a rewrite, which most must.
fn assert_rewritten_are_same(count: usize, mut generate: impl FnMut(&mut Rng) -> String) {
    let mut rng = rng();
    let commands = (0..count).map(|_| generate(&mut rng));
    let rewritten: Vec<_> = commands.filter(|command| crate::rewrite(Platform::Linux, command).is_some()).collect();
    assert!(rewritten.len() * 2 > count, "only {} of {count} have a rewrite", rewritten.len());
    assert_same(rewritten.into_iter().map(|command| format!("[linux] {command}")));
}

fn file(rng: &mut Rng) -> &'static str {
    let names = [
        "long.txt",
        "windows.txt",
        "plain.txt",
        "'.\\my notes.txt'",
        "\"it's.txt\"",
        "./-rf",
        "a=b.txt",
        "src\\Util.RS",
    ];
    pick(rng, &[&names[..], &["-LiteralPath '[id].txt'", "-Path '中文 文件.md'"]].concat())
}

fn pattern(rng: &mut Rng) -> String {
    let atoms = [
        "a", "e", "LINE", "r", " ", "\\d", "\\s", "\\S", "\\w", ".", "\\.", "[a-e]", "[^a-z]", "[\\d:-]", "(a|l)",
        "(?:t)", "#", "\\$", "中", "\\\\", "1",
    ];
    let branch = |rng: &mut Rng| {
        let middle: String = (0..rng.usize(1..4))
            .map(|_| [pick(rng, &atoms), pick(rng, &["", "", "", "+", "*", "?", "{2}", "+?"])].concat())
            .collect();
        [pick(rng, &["", "", "^", "\\b"]), &middle, pick(rng, &["", "", "$"])].concat()
    };
    (0..rng.usize(1..3)).map(|_| branch(rng)).collect::<Vec<_>>().join("|")
}

fn stage(rng: &mut Rng) -> String {
    let (one, two) = (rng.u8(1..6), rng.u8(1..9));
    match rng.u8(..10) {
        0 => format!("Select-Object -First {two}"),
        1 => format!("select -Skip {one} -First {two}"),
        2 => format!("Select-Object -Last {two}"),
        3 => format!("Select-Object -Skip {one}"),
        4 => format!("Where-Object {{ $_ -{} '{}' }}", pick(rng, &["match", "notmatch", "cmatch"]), pattern(rng)),
        5 => format!("? {{ $_.Length -gt {one} -and $_ -notlike '*{}' }}", pick(rng, &["e", "1", "?s", " "])),
        6 => "ForEach-Object { \"<$_>\" }".to_owned(),
        7 => "% { '{0}|{1}' -f $_.Length, $_.Trim() }".to_owned(),
        8 => "Select-Object -Unique".to_owned(),
        _ => "tr e E".to_owned(),
    }
}

#[test]
fn pipelines() {
    assert_rewritten_are_same(120, |rng| {
        let source = format!("Get-Content {}{}", file(rng), pick(rng, &["", "", " -TotalCount 7", " -Tail 5"]));
        let stages: String = (0..rng.usize(..4)).map(|_| format!(" | {}", stage(rng))).collect();
        match rng.u8(..6) {
            0 => format!("@({source}{stages}).Count"),
            1 => format!("$l = {source}; $l{stages}; 'end'"),
            2 => format!("$l = {source}{stages}; foreach ($x in $l) {{ \"[$x]\" }}"),
            3 => format!("{source}{stages} | Set-Content out.txt"),
            4 => format!("{source}{stages}; 'end'"),
            _ => source + &stages,
        }
    });
}

#[test]
fn patterns() {
    assert_rewritten_are_same(120, |rng| {
        let (pattern, flag) = (pattern(rng), pick(rng, &["", "", " -CaseSensitive", " -NotMatch", " -SimpleMatch"]));
        match rng.u8(..3) {
            0 => format!("(Select-String -Path windows.txt, plain.txt, src\\Util.RS -Pattern '{pattern}'{flag}).Count"),
            1 => format!("Select-String '{pattern}' windows.txt{flag} | % {{ \"$($_.LineNumber) [$($_.Line)]\" }}"),
            _ => format!("foreach ($x in Get-Content windows.txt) {{ if ($x -match '{pattern}') {{ \"[$x]\" }} }}"),
        }
    });
}

#[test]
fn ranges() {
    assert_rewritten_are_same(60, |rng| {
        let (from, to) = (rng.u8(..9), rng.u8(..12));
        let print =
            pick(rng, &["$l[$i]", "'{0,3}: {1}' -f ($i + 1), $l[$i]", "\"$i $($l[$i])\"", "if ($l[$i] -eq '') { $i }"]);
        let start = format!("$l = Get-Content {}; $a = {from}; $b = [Math]::Min({to}, $l.Count)", file(rng));
        match rng.u8(..5) {
            0 => format!("{start}; $l[$a..$b]; 'end'"),
            1 => format!("{start}; $l[{from}..{to}]; 'end'"),
            2 => format!("{start}; for ($i = $a; $i -le {to}; $i++) {{ {print} }}; 'end'"),
            3 => format!("{start}; foreach ($i in $a..$b) {{ {print} }}; 'end'"),
            _ => format!("{start}; {from}..{to} | % {{ $i = $_; {print} }}; 'end'"),
        }
    });
}

#[test]
fn text_stays_text() {
    let bits = [
        "a", "B", " ", "  ", "'", "\"", "$x", "${x}", "$((1))", "$(id)", "`", "\\", "\\n", "*", "?", "[i]", "{a,b}",
        "!", "%s", "-n", "#", ";", "&", "|", ">", "~", "中文", "\n", "\t", "=", "C:\\x",
    ];
    assert_rewritten_are_same(160, |rng| {
        let text: String = (0..rng.usize(1..6)).map(|_| pick(rng, &bits)).collect();
        let escaped = text.replace('`', "``").replace('$', "`$").replace('"', "`\"");
        let literal = if rng.bool() { format!("'{}'", text.replace('\'', "''")) } else { format!("\"{escaped}\"") };
        let shape = pick(
            rng,
            &[
                "Write-Output TEXT; 'end'",
                "Set-Content out.txt -Value TEXT",
                "$env:VALUE = TEXT; printenv VALUE; 'end'",
                "$v = TEXT; env printf '<%s>\\n' \"$v\" \"a$v\"",
                "$n = (Get-Content i.txt).Count; \"ESCAPED$n ESCAPED\" | tr z Z; 'end'",
                "\"ESCAPED$((Get-Content i.txt).Count)\" | Add-Content plain.txt",
                "foreach ($v in TEXT, 'z') { '<{0}>' -f $v }",
                "$v = TEXT; $v -ceq TEXT; $v.Length",
                "1..2 | % { Write-Output ('<' + TEXT + $_) } | tr z Z",
            ],
        );
        shape.replace("TEXT", &literal).replace("ESCAPED", &escaped)
    });
}
