//! A report as one string, with offsets in UTF-16 code units.
//!
//! Building JavaScript objects from here would cost more than the check itself; `plugin/core/report.js` builds them.

use std::fmt::Write;

use niubash_core::check::{self, Report};
use wasm_bindgen::prelude::*;

/// Fields end in NUL, which no report holds: the verdict, the message, the rewrite, the absent programs one a line,
/// then each finding's rule, message, start and end.
pub fn packed(command: &str, report: &Report) -> String {
    let mut text = String::with_capacity(3 * report.message.len());
    let verdict = if report.refused { "refused" } else { "" };
    let absent = report.absent_programs.join("\n");
    for field in [verdict, &report.message, report.rewrite.as_deref().unwrap_or_default(), &absent] {
        text.extend([field, "\0"]);
    }
    for (finding, span) in report.with_utf16_spans(command) {
        text.extend([finding.rule, "\0", &finding.message, "\0"]);
        let _ = write!(text, "{}\0{}\0", span.start, span.end);
    }
    text
}

#[wasm_bindgen(js_name = internalFault)]
pub fn internal_fault() -> String {
    packed("", &check::internal_fault())
}
