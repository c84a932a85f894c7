//! The buffer that JavaScript writes a command into.
//!
//! A `&str` argument would be copied a character at a time and allocated on every call, which costs more than checking
//! a clean command does.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

/// Past the checker's own limit, so that a command which does not fit is still refused as too long.
const CAPACITY: usize = (1 << 20) + 8;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::new(vec![0; CAPACITY]);
}

#[wasm_bindgen(js_name = inputAddress)]
pub fn input_address() -> *mut u8 {
    INPUT.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

#[wasm_bindgen(js_name = inputCapacity)]
pub fn input_capacity() -> usize {
    CAPACITY
}

#[wasm_bindgen(js_name = linearMemory, unchecked_return_type = "WebAssembly.Memory")]
pub fn linear_memory() -> JsValue {
    wasm_bindgen::memory()
}

pub fn with_input<T>(length: usize, read: impl FnOnce(&str) -> T) -> T {
    INPUT.with_borrow(|bytes| read(str::from_utf8(&bytes[..length]).expect_throw("the input is UTF-8")))
}
