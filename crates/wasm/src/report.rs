//! A report as one text and a table of numbers, which `plugin/core/report.js` reads from the memory.
//!
//! Building JavaScript objects from here, or returning a string, would cost more than the check itself.

use std::cell::RefCell;

use niubash_core::check::{self, Report, utf16_length};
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
/// It starts with the text's address, its bytes and its length; the verdict; the message, the rewrite, and the counts
/// of findings and absent programs. Then come each finding's rule, message, start and end, and each absent program. A
/// piece of the text is given by its end. Lengths and offsets count UTF-16 code units.
pub fn published(command: &str, report: &Report) -> usize {
    OUTPUT.with_borrow_mut(|(table, text)| {
        table.clear();
        text.clear();
        let mut length = 0;
        let mut add = |piece: &str| {
            *text += piece;
            length += utf16_length(piece);
            length
        };
        let (message, rewrite) = (add(&report.message), add(report.rewrite.as_deref().unwrap_or_default()));
        table.extend([0, 0, 0, report.refused.into(), message, rewrite]);
        table.extend([report.findings.len(), report.absent_programs.len()]);
        for (finding, span) in report.with_utf16_spans(command) {
            let rule = check::rule_names().position(|name| name == finding.rule).unwrap_throw();
            table.extend([rule, add(&finding.message), span.start, span.end]);
        }
        table.extend(report.absent_programs.iter().map(|name| add(name)));
        table[..3].copy_from_slice(&[text.as_ptr().addr(), text.len(), length]);
        table.as_ptr().addr()
    })
}

#[wasm_bindgen(js_name = internalFault)]
pub fn internal_fault() -> usize {
    published("", &check::internal_fault())
}
