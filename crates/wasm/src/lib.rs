//! The core, bound to JavaScript. Nothing is decided here: values are only carried across.

mod calls;
mod checker;
mod config;
mod input;
mod installation;
mod report;
mod rows;
mod values;

/// Smaller and faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
