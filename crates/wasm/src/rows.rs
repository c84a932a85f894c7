//! Decisions about dsh's rows.

use niubash_core::dsh::rows::{self, Row};
use wasm_bindgen::prelude::*;

use crate::values::{Js, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Row { id: string; name: string; enabled: boolean; shellPath: string }
export type Role = 'preset' | 'oneShot' | 'persistent' | 'terminals' | 'backend';
export interface Swap { off: number; on: number | null; module: string }";

#[wasm_bindgen(js_name = modulesWithRoles)]
pub fn modules_with_roles() -> Vec<String> {
    rows::MODULES.map(String::from).into()
}

#[wasm_bindgen(js_name = executorModules)]
pub fn executor_modules() -> Vec<String> {
    rows::EXECUTORS.map(String::from).into()
}

#[wasm_bindgen(js_name = takeoverApplies)]
pub fn takeover_applies(#[wasm_bindgen(unchecked_param_type = "Row[]")] list: JsValue) -> Js<bool> {
    Ok(rows::takeover_applies(&from_js::<Vec<Row>>(list)?))
}

#[wasm_bindgen(unchecked_return_type = "Role | null")]
pub fn role(module: &str, #[wasm_bindgen(unchecked_param_type = "Row[]")] list: JsValue) -> Js {
    to_js(&rows::role(module, &from_js::<Vec<Row>>(list)?))
}

#[wasm_bindgen(unchecked_return_type = "Swap[]")]
pub fn swaps(#[wasm_bindgen(unchecked_param_type = "Row[]")] list: JsValue) -> Js {
    to_js(&rows::swaps(&from_js::<Vec<Row>>(list)?))
}

#[wasm_bindgen(js_name = isShellTool)]
pub fn is_shell_tool(name: &str) -> bool {
    rows::is_shell_tool(name)
}
