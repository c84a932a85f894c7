# Compiles Rust's standard library for the target $1, from the sources in ./env, into the sysroot ./sysroot.
set -euo pipefail
target=$1 sysroot=$PWD/sysroot sources=$PWD/env/lib/rustlib/src/rust/library
libraries=$sysroot/lib/rustlib/$target/lib
export RUSTC_BOOTSTRAP=1

mkdir -p build/src "$libraries"
touch build/src/lib.rs
printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >build/Cargo.toml
__CARGO_TESTS_ONLY_SRC_ROOT=$sources cargo build --manifest-path build/Cargo.toml --target-dir build/target \
  --release --target "$target" -Zbuild-std=std,panic_unwind,test,proc_macro
cp build/target/"$target"/release/deps/*.rlib "$libraries"
rm -f "$libraries"/lib{empty,panic_abort}-*

# Cargo compiles this one to unwind, which programs that abort on panic reject.
rustc --edition 2024 --crate-name panic_abort --crate-type rlib -O -Cpanic=abort -Cextra-filename=-abort \
  -Zforce-unstable-if-unmarked --cap-lints allow --target "$target" --sysroot "$sysroot" --out-dir "$libraries" \
  "$sources/panic_abort/src/lib.rs"
rm -r build env
