//! A report as JavaScript sees it, with offsets in UTF-16 code units.

use niubash_core::check::{self, Report};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::to_js;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Finding { rule: string; message: string; start: number; end: number }
export interface Report {
  refused: boolean; findings: Finding[]; rewrite: string | null; message: string; absentPrograms: string[]
}";

#[derive(Serialize)]
struct JsFinding<'a> {
    rule: &'a str,
    message: &'a str,
    start: usize,
    end: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsReport<'a> {
    refused: bool,
    findings: Vec<JsFinding<'a>>,
    rewrite: Option<&'a str>,
    message: &'a str,
    absent_programs: &'a [String],
}

/// Each byte offset of the findings with its UTF-16 offset, sorted, from one pass over the command.
fn utf16_offsets(command: &str, report: &Report) -> Vec<(usize, usize)> {
    let mut offsets: Vec<usize> = report.findings.iter().flat_map(|found| [found.span.start, found.span.end]).collect();
    offsets.sort_unstable();
    let (mut passed, mut units) = (0, 0);
    let convert = |offset| {
        units += command[passed..offset].encode_utf16().count();
        passed = offset;
        (offset, units)
    };
    offsets.into_iter().map(convert).collect()
}

pub fn report_to_js(command: &str, report: &Report) -> JsValue {
    let offsets = utf16_offsets(command, report);
    let units = |offset| offsets[offsets.partition_point(|&(bytes, _)| bytes < offset)].1;
    let findings = report.findings.iter().map(|found| JsFinding {
        rule: found.rule,
        message: &found.message,
        start: units(found.span.start),
        end: units(found.span.end),
    });
    let report = JsReport {
        refused: report.refused,
        findings: findings.collect(),
        rewrite: report.rewrite.as_deref(),
        message: &report.message,
        absent_programs: &report.absent_programs,
    };
    to_js(&report).unwrap_throw()
}

#[wasm_bindgen(js_name = internalFault, unchecked_return_type = "Report")]
pub fn internal_fault() -> JsValue {
    report_to_js("", &check::internal_fault())
}
