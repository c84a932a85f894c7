//! Fixed names and sentences, and the reading of terminal output.

use std::collections::BTreeMap;

use niubash_core::dsh::{calls, health};
use niubash_core::teaching;
use wasm_bindgen::prelude::*;

use crate::values::{Js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Texts = Record<
  | 'rulesSection' | 'guideSection' | 'skillName' | 'skillDescription' | 'commandDescription' | 'commandUsage'
  | 'executorDown' | 'unfamiliarDsh' | 'takeoverFailed' | 'shellRestarted' | 'terminalOutdated' | 'askStatus',
  string
>;";

#[wasm_bindgen(unchecked_return_type = "Texts")]
pub fn texts() -> Js {
    to_js(&BTreeMap::from([
        ("rulesSection", teaching::RULES_SECTION),
        ("guideSection", teaching::GUIDE_SECTION),
        ("skillName", teaching::SKILL_NAME),
        ("skillDescription", teaching::SKILL_DESCRIPTION),
        ("commandDescription", health::COMMAND_DESCRIPTION),
        ("commandUsage", health::COMMAND_USAGE),
        ("executorDown", calls::EXECUTOR_DOWN),
        ("unfamiliarDsh", calls::UNFAMILIAR_DSH),
        ("takeoverFailed", health::TAKEOVER_FAILED),
        ("shellRestarted", calls::SHELL_RESTARTED),
        ("terminalOutdated", calls::TERMINAL_OUTDATED),
        ("askStatus", calls::ASK_STATUS),
    ]))
}

#[wasm_bindgen(js_name = missingWorkdir)]
pub fn missing_workdir(path: &str) -> String {
    calls::missing_workdir(path)
}

#[wasm_bindgen(js_name = cannotConfine)]
pub fn cannot_confine(reason: Option<String>) -> String {
    calls::cannot_confine(reason.as_deref())
}

#[wasm_bindgen(js_name = readPersistentResult, unchecked_return_type = "[output: string, exitCode: number | null]")]
pub fn read_persistent_result(result: &str) -> Js {
    to_js(&calls::read_persistent_result(result))
}

#[wasm_bindgen(js_name = annotatePersistentResult)]
pub fn annotate_persistent_result(result: &str, lines: &str) -> String {
    calls::annotate_persistent_result(result, lines)
}

#[wasm_bindgen(js_name = isAtPrompt)]
pub fn is_at_prompt(output: &str) -> bool {
    calls::is_at_prompt(output)
}

#[wasm_bindgen(js_name = shellExited)]
pub fn shell_exited(result: &str, answer: &str) -> String {
    calls::shell_exited(result, answer)
}
