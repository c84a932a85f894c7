use niubash_core::check::MAX_COMMAND_BYTES;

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
fn long_chains_are_not_deep() {
    for link in [" && ", " | ", "; ", "\n"] {
        let chain = format!("if :; then {}; fi", vec!["true"; 5000].join(link));
        assert_eq!(check(&chain), None);
        assert_eq!(rules(check(&chain.replace("true; fi", "pwsh; fi"))), ["handoff"]);
    }
}
