//! `xtask-glue MODULE FOLDER`: wasm-bindgen, in a crate of its own so that only `dist` waits for it to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { bail!("usage: xtask-glue MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        // Lets the loader make a fresh instance after a trap.
        .reset_state_function(true)
        .generate(folder)
}
