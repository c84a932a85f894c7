//! Each rewrite passes the checker.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use niubash_fuzz::CHECKERS;

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let command = String::from_utf8_lossy(bytes);
    // Keeping only what is rewritten steers the search into the rewriter.
    let mut verdict = Corpus::Reject;
    for checker in CHECKERS.iter() {
        let Some(rewrite) = checker.check(&command).and_then(|report| report.rewrite) else { continue };
        assert!(!checker.check(&rewrite).is_some_and(|report| report.refused), "the rewrite {rewrite:?} is refused");
        verdict = Corpus::Keep;
    }
    verdict
});
