//! A `cargo` that can build for another target.
//!
//! The target's standard library comes from `rustup`. Where that cannot fetch it, a whole toolchain
//! comes from conda-forge, which builds the library from source for the targets that it lacks.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::{install, tools};

const CONDA_RUST: &str = "1.96.0";
const CONDA_TARGETS: [&str; 3] =
    ["aarch64-apple-darwin", "wasm32-unknown-unknown", "x86_64-pc-windows-msvc"];

/// The caller adds the subcommand and `--target`.
pub(crate) fn cargo_for(target: &str) -> Result<Command> {
    if env::var_os("V4A_CONDA_RUST").is_some() || !(has_library(target)? || add_with_rustup(target))
    {
        return conda_cargo(target);
    }
    let mut cargo = tools::cargo();
    if target.ends_with("-musl") {
        // The library brings musl with it, so Rust's own linker serves every processor.
        cargo.env(setting(target, "LINKER"), "rust-lld");
    }
    Ok(cargo)
}

/// A program that calls `cargo` itself, with the settings of [`cargo_for`].
pub(crate) fn caller_of_cargo_for(target: &str, program: &Path) -> Result<Command> {
    let (cargo, mut caller) = (cargo_for(target)?, Command::new(program));
    caller.envs(cargo.get_envs().filter_map(|(name, value)| Some((name, value?))));
    caller.current_dir(tools::workspace_root());
    Ok(caller)
}

/// The variable for one of cargo's settings of a target, such as `RUNNER`.
pub(crate) fn setting(target: &str, name: &str) -> String {
    format!("CARGO_TARGET_{}_{name}", target.to_uppercase().replace('-', "_"))
}

fn has_library(target: &str) -> Result<bool> {
    Ok(Path::new(&rustc_prints(&["--print", "target-libdir", "--target", target])?).is_dir())
}

fn rustc_prints(arguments: &[&str]) -> Result<String> {
    let output = Command::new("rustc").args(arguments).output().context("cannot start rustc")?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

fn add_with_rustup(target: &str) -> bool {
    let mut rustup = Command::new("rustup");
    rustup.args(["target", "add", target]).stderr(Stdio::null());
    rustup.status().is_ok_and(|status| status.success())
}

fn conda_cargo(target: &str) -> Result<Command> {
    let is_ready_built = CONDA_TARGETS.contains(&target);
    let library = if is_ready_built { format!("rust-std-{target}") } else { "rust-src".into() };
    let packages = [format!("rust={CONDA_RUST}"), format!("{library}={CONDA_RUST}")];
    let programs = install::from_conda(&packages)
        .with_context(|| format!("`rustup target add {target}` failed, and so did conda-forge"))?;
    let mut search: Vec<PathBuf> = vec![programs.clone()];
    let mut cargo = Command::new(programs.join("cargo"));
    if target.ends_with("-musl") {
        // A library built from source has no musl with it, but Zig has.
        let zig = install::zig()?;
        cargo = Command::new(zig.join("cargo-zigbuild"));
        cargo.env(setting(target, "RUSTFLAGS"), "-Clink-self-contained=no");
        search.push(zig);
    }
    if !is_ready_built {
        cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", "std,panic_abort");
    }
    cargo.current_dir(tools::workspace_root()).env("PATH", install::path_with(search)?);
    cargo.env("CARGO", programs.join("cargo")).env("RUSTC", programs.join("rustc"));
    Ok(cargo)
}
