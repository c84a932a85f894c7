use niubash_core::check::MAX_COMMAND_BYTES;

use crate::generated::{cases, script_around};
use crate::{check, rules};

#[test]
fn length() {
    let at_limit = format!("echo {}", "x".repeat(MAX_COMMAND_BYTES - 5));
    assert_eq!(check(&at_limit), None);
    assert_eq!(rules(check(&(at_limit + "x"))), ["too-long"]);
}

#[test]
fn nul() {
    let report = check("echo 你\0").unwrap();
    assert_eq!((report.findings[0].rule, report.findings[0].span.clone()), ("nul-byte", 8..9));
}

#[test]
fn depth() {
    let shapes = [
        ("echo $(", ")"),
        ("echo \"$(", ")\""),
        ("( ", " )"),
        ("{ ", "; }"),
        ("if :; then ", "; fi"),
        ("echo ${a:-", "}"),
        ("cat <(", ")"),
        ("env ", ""),
        ("eval ", ""),
    ];
    for (open, close) in shapes {
        let nested = |levels: usize, inner: &str| [&open.repeat(levels), inner, &close.repeat(levels)].concat();
        assert_eq!(check(&nested(10, "ls")), None, "{open}");
        for levels in [30, 20_000] {
            assert_eq!(rules(check(&nested(levels, "ls"))), ["too-deep"], "{open}");
        }
        // No depth hides a hand-off.
        for levels in 1..30 {
            assert!(check(&nested(levels, "echo $(pwsh)")).is_some(), "{open} {levels}");
        }
    }
}

#[test]
fn a_long_command_is_read_as_a_short_one_is() {
    let long = "@{你".repeat(20_000);
    let command = format!("f() {{ env={long}; a+=({long}); cat \"{long}\n$(pwsh)\" <<E\n{long} $env:x $null\nE\n}}");

    assert_eq!(rules(check(&command)), ["handoff", "ps-variable"]);
}

#[test]
fn a_batch_file_is_not_deep() {
    for line in ["if exist a echo b\n", "if exist a (echo b)\n", "for %%f in (*) do echo a\n"] {
        for count in [50, 5000] {
            assert_eq!(rules(check(&line.repeat(count)))[0], "cmd-syntax", "{line}");
        }
    }
}

#[test]
fn blocks_in_a_row_are_not_deep() {
    let scripts: Vec<_> = cases().take(300).map(|mut rng| script_around(&mut rng, "true", 2)).collect();
    assert_eq!(check(&scripts.join("\n")), None);
    let blocks = [
        "f() { ls; }",
        "function f () { ls; }",
        "for ((;;)) { ls; }",
        "for ((;;)); do ls; done",
        "for x; do ls; done",
        "time { ls; }",
        "time (ls)",
        "select x in a; do ls; done",
        "case a in (a) ls;; b|c) (ls);& esac",
        "while (( 1 )); do ls; done",
        "coproc x { ls; }",
    ];
    for block in blocks {
        assert_eq!(check(&[block; 100].join("\n")), None, "{block}");
    }
}

#[test]
fn long_chains_are_not_deep() {
    for link in [" && ", " | ", "; ", "\n"] {
        let chain = format!("if :; then {}; fi", vec!["true"; 5000].join(link));
        assert_eq!(check(&chain), None);
        assert_eq!(rules(check(&chain.replace("true; fi", "pwsh; fi"))), ["handoff"]);
    }
}

#[test]
fn chinese_after_a_continued_line_is_read_like_any_text() {
    assert_eq!(check("f() { echo 说$(ls 件)\\\n`echo $(ls 文)`; }"), None);
    assert_eq!(rules(check("f() { echo 说$(ls 件)\\\n`echo $(pwsh 文)`; }")), ["handoff"]);
    assert_eq!(check("f() {\ncat <<结束\n中文\npwsh -c x\n结束\n}"), None);
    assert_eq!(rules(check("函数() {\ncat <<结束\n中文\n结束\npwsh -c x\n}")), ["handoff"]);
}
