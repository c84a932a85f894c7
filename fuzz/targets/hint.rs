//! No outcome makes the hints panic, and a hint is one line.
#![no_main]

use niubash_core::hints::{Outcome, hint};
use niubash_fuzz::CHECKERS;

// The input is an exit code in one byte, then the command, stderr and stdout with NULs between them.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&exit_code, rest)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(rest);
    let mut parts = text.splitn(3, '\0');
    let [command, stderr, stdout] = [(); 3].map(|()| parts.next().unwrap_or_default());
    for (checker, confined) in CHECKERS.iter().flat_map(|checker| [(checker, false), (checker, true)]) {
        let outcome = Outcome { command, stdout, stderr, exit_code: Some(exit_code.into()), confined };
        if let Some(line) = hint(&outcome, checker.profile()) {
            assert!(line.starts_with("Niubash hint (") && !line.contains(['\n', '\r']), "{line:?}");
        }
    }
});
