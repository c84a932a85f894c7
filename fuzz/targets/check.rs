//! No text makes the checker panic, and each finding points at whole characters of the command.
#![no_main]

use niubash_fuzz::CHECKERS;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let command = String::from_utf8_lossy(bytes);
    for report in CHECKERS.iter().filter_map(|checker| checker.check(&command)) {
        assert!(!report.refused || !report.message.is_empty(), "a refusal says nothing");
        for finding in &report.findings {
            assert!(command.get(finding.span.clone()).is_some(), "{} has the span {:?}", finding.rule, finding.span);
        }
    }
});
