//! Seeded text for the property tests.

use fastrand::Rng;

/// How many cases each property gets. `PROPERTY_CASES` raises it for a longer search.
pub fn cases() -> impl Iterator<Item = Rng> {
    let count = std::env::var("PROPERTY_CASES").map_or(4000, |count| count.parse().unwrap());
    (0..count).map(Rng::with_seed)
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    " ", " ", " ", "\n", "\r\n", "\t", ";", ";;", "&", "&&", "|", "(", ")", "((", "))", "{", "}", "[", "]", "[[ ", " ]]", "'", "\"", "`", "\\",
    "$", "$(", "${", "$((", "$'", "<", ">", "<<", "<<E\n", "<<'E'\n", "\nE\n", "<(", "#", "=", "%", "!", "^", "@", "@'\n", "\n'@", ".", ",", ":",
    "-", "/", "//F", "/s", "*", "if ", "then ", "; then ", "; fi", "; do ", "; done", "for x in ", "fi", "for ", " in ", "do ", "done", "case ", "esac", "function ", "a", "x", "1", "echo ", "rm ",
    "eval ", "bash -c ", "env ", "find -exec ", "pwsh", "cmd /c ", "powershell -c ", "Get-Content ", "Select-Object -First ", "$env:PATH", "$null",
    "$x", "$_", "%TEMP%", "%~dp0", "set ", "del ", "type ", "exist ", "C:\\", ".\\", "-Recurse", "你好", "😀", "“", "”", "–", "；", "\u{feff}", "\u{3000}",
];

/// Pieces of three shells in any order.
pub fn noise(rng: &mut Rng) -> String {
    (0..rng.usize(1..16)).map(|_| pick(rng, FRAGMENTS)).collect()
}

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "a", "-l", "'a b'", "\"$v\"", "${v:-x}", "\"it's\"", "'\"'", "\\;", "a\\ b", "你好", "*.rs", "{a,b}", "$'a\\'b'", "$((1 << 2))", "a#b", "\")\"",
    "'$env:PATH'", "pwsh", "Get-Date", "\"a\nb\"", "\\\n x", "\"C:\\a b\"", "+%Y%m%d", "x=1", "$1", "\"${#v}\"", "`ls`",
];

/// Valid Bash that runs `payload` somewhere inside.
pub fn script_around(rng: &mut Rng, payload: &str, depth: usize) -> String {
    if depth == 0 {
        return payload.to_owned();
    }
    let inner = script_around(rng, payload, depth - 1);
    let other: String =
        ["ls", pick(rng, WORDS), pick(rng, WORDS), pick(rng, &["", "2>&1", "> out", "<<< x"])].join(" ");
    #[rustfmt::skip]
    let shapes = [
        "OTHER; INNER", "OTHER && INNER", "OTHER | INNER", "OTHER &\nINNER", "INNER\nOTHER # it's (", "( INNER\n)", "{ INNER\n} 2>&1",
        "if OTHER; then INNER\nfi", "until INNER\ndo OTHER; done", "for f in a pwsh; do INNER\ndone", "case $v in cmd|b) OTHER;; *) INNER\n;; esac",
        "f() { INNER\n}", "OTHER $( INNER\n)", "OTHER \"a $( INNER\n) b\"", "v=$( INNER\n)", "cat <( INNER\n)", "[[ -n $( INNER\n) ]]",
        "cat <<'Q'\npwsh ' \" (\nQ\nINNER", "cat <<-Q | OTHER\n\tcmd $v it's\n\tQ\nINNER", "export v=\"$( INNER\n)\"", "list=(a $( INNER\n))",
    ];
    let shape = pick(rng, &shapes);
    // A word with a line break cannot stand between a here-doc's operator and its body for this purpose.
    let other = if shape.contains("<<-") { "ls -l" } else { &other };
    shape.replace("OTHER", other).replace("INNER", &inner)
}
