//! A report as one text and a table of numbers, which `plugin/core/report.js` reads from the memory.
//!
//! Building JavaScript objects from here, or returning a string, would cost more than the check itself.

use std::cell::RefCell;

use niubash_core::arena::Arena;
use niubash_core::check::{self, Report, utf16_counter};
use wasm_bindgen::prelude::*;

thread_local! {
    static OUTPUT: RefCell<(Vec<usize>, String)> = const { RefCell::new((Vec::new(), String::new())) };
}

#[wasm_bindgen(js_name = ruleNames)]
pub fn rule_names() -> Vec<String> {
    check::rule_names().map(str::to_owned).collect()
}

/// The address of the table, which holds until the next report.
///
/// The text is the message, the rewrite, each finding's message, and then the absent programs, one a line. The table
/// has the text's address, bytes and length, the verdict, the ends of the message and the rewrite, and the number of
/// findings. Then each finding has its rule, the end of its message, and its span. Offsets count UTF-16 code units.
pub fn published(command: &str, report: &Report<&str>) -> usize {
    let Report { refused, findings, rewrite, message, absent_programs } = report;
    let rewrite = rewrite.unwrap_or_default();
    OUTPUT.with_borrow_mut(|(table, text)| {
        text.clear();
        *text += message;
        *text += rewrite;
        findings.iter().for_each(|finding| *text += finding.message);
        for name in absent_programs {
            *text += name;
            text.push('\n');
        }
        let count = utf16_counter(text);
        let message_end = count(message);
        let mut end = message_end + count(rewrite);
        table.clear();
        table.extend([
            text.as_ptr().addr(),
            text.len(),
            count(text),
            (*refused).into(),
            message_end,
            end,
            findings.len(),
        ]);
        for (finding, span) in report.with_utf16_spans(command) {
            end += count(finding.message);
            let rule = check::rule_names().position(|name| name == finding.rule).unwrap_throw();
            table.extend([rule, end, span.start, span.end]);
        }
        table.as_ptr().addr()
    })
}

#[wasm_bindgen(js_name = internalFault)]
pub fn internal_fault() -> usize {
    published("", &check::internal_fault(&Arena::default()))
}
