//! Windows gives the main thread 1 MiB of stack, which the Bash parser can fill at its depth limit.

const STACK_BYTES: usize = 8 << 20;

fn main() {
    let target = |key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    match (&*target("OS"), &*target("ENV")) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}
