//! Builds what the package and the playground share: the WebAssembly module, the corpus and the types.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use v4a_conformance::Corpus;

use super::{npm, script, source};
use crate::{toolchain, tools};

const TARGET: &str = "wasm32-unknown-unknown";

/// Returns the directory that `scripts/bundle.ts` reads.
pub(super) fn build() -> Result<PathBuf> {
    install_tools()?;
    let mut cargo = toolchain::cargo_for(TARGET)?;
    cargo.args(["build", "--quiet", "--locked", "--package", "v4a-js"]);
    tools::run(cargo.args(["--profile", "wasm", "--target", TARGET]))?;
    let built = tools::fresh_dir("npm/web")?;
    let mut bindgen = tools::cargo();
    bindgen.args([
        "run",
        "--quiet",
        "--locked",
        "--package",
        "xtask",
        "--bin",
        "bindgen",
        "--features",
        "bindgen",
    ]);
    tools::run(bindgen.arg(tools::target_dir().join(TARGET).join("wasm/v4a_js.wasm")).arg(&built))?;
    fs::write(built.join("corpus.json"), Corpus::embedded()?.to_json())?;
    tools::run(&mut script("types"))?;
    Ok(built)
}

fn install_tools() -> Result<()> {
    let (lock, installed) =
        (source().join("package-lock.json"), source().join("node_modules/.lock"));
    if fs::read(&installed).ok() != Some(fs::read(&lock)?) {
        tools::run(npm().args(["ci", "--ignore-scripts"]))?;
        fs::copy(lock, installed)?;
    }
    Ok(())
}
