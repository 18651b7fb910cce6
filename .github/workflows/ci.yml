# Tests on every push. On a tag, also builds and tries the release, as artifacts of the run, and
# deploys the playground. It publishes no package.
name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always
  REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95
        with:
          components: clippy
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked

  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # Earlier releases are the baselines of the compatibility check.
          fetch-depth: 0
      - uses: dtolnay/rust-toolchain@1.95
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update -qq && sudo apt-get install -qq qemu-user strace
      - run: .ci/run
      - run: cargo xtask targets --tests

  build:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, everything]
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, name: linux-x64, targets: "x86_64-unknown-linux-gnu,x86_64-unknown-linux-musl" }
          - { os: ubuntu-24.04-arm, name: linux-arm64, targets: "aarch64-unknown-linux-gnu,aarch64-unknown-linux-musl" }
          - { os: macos-latest, name: macos, targets: "aarch64-apple-darwin,x86_64-apple-darwin" }
          - { os: windows-latest, name: windows, targets: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: .github/name-repository.sh "$REPOSITORY"
      - run: cargo xtask dist dist --only ${{ matrix.targets }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.name }}
          path: |
            dist
            !dist/SHA256SUMS

  release:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Check that the tag is the version
        run: test "v$(cargo pkgid --package v4a | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - uses: actions/download-artifact@v5
        with:
          pattern: part-*
          merge-multiple: true
          path: dist
      - run: .github/name-repository.sh "$REPOSITORY"
      - run: cargo xtask dist dist --only common
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist
      - name: Build the playground
        run: |
          cargo xtask playground --no-open
          mkdir site && cp target/playground.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  # Each platform installs the very files that would be published.
  try:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.95
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      - run: cargo xtask dist dist --try
      - name: Try the packages for musl
        if: runner.os == 'Linux'
        run: >
          docker run --rm --volume "$PWD:/v4a" --workdir /v4a --env CARGO_TARGET_DIR=/tmp/target
          rust:1.95-alpine
          sh -c 'apk add musl-dev npm python3 && cargo xtask dist dist --try'

  playground:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
