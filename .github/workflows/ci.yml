name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ['v*']

permissions:
  contents: read

env:
  RUST_VERSION: 1.95.0

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: node:22-bookworm
      # bubblewrap makes namespaces of its own.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST_VERSION }}
          components: clippy, rustfmt
          targets: wasm32-unknown-unknown, x86_64-pc-windows-gnu
      - uses: mamba-org/setup-micromamba@v2
      - name: Install pip
        run: apt-get update && apt-get install --yes python3-pip
      - uses: actions/cache@v4
        with:
          path: ~/.cache/dsh-niubash-only
          key: tools-linux-${{ hashFiles('crates/toolbox/**') }}
      - run: git config --global --add safe.directory "$PWD" && bash .ci/run

  windows:
    runs-on: windows-2025
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST_VERSION }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ~/.cache/dsh-niubash-only
          key: tools-windows-${{ hashFiles('crates/toolbox/**') }}
      - run: cargo xtask test --windows

  binaries:
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        include:
          - { os: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { os: windows-2025, target: aarch64-pc-windows-msvc, suffix: .exe }
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, suffix: '' }
          - { os: macos-15, target: aarch64-apple-darwin, suffix: '' }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
      # So that the program starts without the Visual C++ runtime.
      RUSTFLAGS: ${{ matrix.suffix == '.exe' && '-Ctarget-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST_VERSION }}
          targets: ${{ matrix.target }}
      - shell: bash
        run: |
          cargo build --release --locked --package niubash-only --target "$TARGET"
          mv "target/$TARGET/release/niubash-only$SUFFIX" "niubash-only-$TARGET$SUFFIX"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: niubash-only-*

  release:
    needs: [linux, windows, binaries]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: assets
          merge-multiple: true
      - run: npm pack --pack-destination assets
      - run: gh release create "$GITHUB_REF_NAME" assets/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
