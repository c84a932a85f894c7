//! Settings, as the user wrote them.

use js_sys::{Array, Error, Object};
use niubash_core::dsh::config::{Part, Value};
use wasm_bindgen::prelude::*;

use crate::values::{Js, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Part = 'executor' | 'teaching';
export type Kind =
  'switch' | 'milliseconds' | 'bytes' | 'path' | 'arguments' | 'names' | 'patterns' | 'guide' | 'ruleLevels';
export interface Key { name: string; kind: Kind; default: string }
/** The executor's settings, as far as JavaScript reads them. */
export interface Config {
  niuPath?: string; niuArgs: string[]; dialectHints: boolean; foreignShellAllowlist: string[]; sandbox: boolean;
  verifyNiubash: boolean; verifyTimeoutMs: number; smokeTest: boolean; probeNativeShells: boolean
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = RegExp)]
    fn compile_pattern(source: &str) -> Result<JsValue, Error>;
}

/// No setting nests deeper than a map of lists, and YAML's anchors can make a value that holds itself.
fn read(value: &JsValue, depth: u8) -> Value {
    let inner = |value: JsValue| if depth == 0 { Value::Null } else { read(&value, depth - 1) };
    if let Some(on) = value.as_bool() {
        Value::Switch(on)
    } else if let Some(number) = value.as_f64() {
        Value::Number(number)
    } else if let Some(text) = value.as_string() {
        Value::Text(text)
    } else if Array::is_array(value) {
        Value::List(Array::from(value).iter().map(inner).collect())
    } else if let Some(object) = Object::try_from(value) {
        let entry = |pair: JsValue| {
            let pair = Array::from(&pair);
            (pair.get(0).as_string().unwrap_or_default(), inner(pair.get(1)))
        };
        Value::Map(Object::entries(object).iter().map(entry).collect())
    } else {
        Value::Null
    }
}

#[wasm_bindgen(js_name = configKeys, unchecked_return_type = "Key[]")]
pub fn config_keys(#[wasm_bindgen(unchecked_param_type = "Part")] part: JsValue) -> Js {
    to_js(&from_js::<Part>(part)?.keys())
}

#[wasm_bindgen(js_name = configFaults)]
pub fn config_faults(
    #[wasm_bindgen(unchecked_param_type = "Part")] part: JsValue,
    config: &JsValue,
) -> Js<Vec<String>> {
    let pattern_fault = |source: &str| compile_pattern(source).err().map(|error| error.message().into());
    Ok(from_js::<Part>(part)?.faults(&read(config, 2), &pattern_fault))
}

#[wasm_bindgen(js_name = unknownKey)]
pub fn unknown_key(#[wasm_bindgen(unchecked_param_type = "Part")] part: JsValue, name: &str) -> Js<String> {
    Ok(from_js::<Part>(part)?.unknown_key(name))
}
