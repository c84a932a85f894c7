//! Plain JavaScript values to and from the core's types.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

pub type Js<T = JsValue> = Result<T, JsValue>;

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Js<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// Maps become objects and `None` becomes `null`, as in JSON.
pub fn to_js(value: &impl Serialize) -> Js {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
