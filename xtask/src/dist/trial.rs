//! Installs a package in a clean directory, and has it apply a patch with no Rust on `PATH`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::only_entry;
use crate::{install, npm, tools};

const PATCH: &str = "*** Begin Patch\n*** Update File: f\n-old\n+new\n*** End Patch\n";

pub(super) fn of_archive(archive: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let module = if cfg!(windows) { "zipfile" } else { "tarfile" };
    tools::run(
        Command::new(install::PYTHON)
            .args(["-m", module, "--extract"])
            .arg(archive)
            .arg(scratch.path()),
    )?;
    let programs = only_entry(scratch.path())?;
    applies(Command::new(programs.join("v4a")).arg("apply"), &programs)?;
    applies(&mut Command::new(programs.join("apply_patch")), &programs)
}

pub(super) fn of_wheel(wheel: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let programs = install::virtual_environment(scratch.path())?;
    let python = || Command::new(programs.join("python"));
    let mut pip = python();
    pip.env("PATH", &programs).args(["-m", "pip", "install", "--quiet", "--no-index"]);
    tools::run(pip.arg("--disable-pip-version-check").arg(wheel))?;
    applies(
        python().args(["-c", "import sys, v4a; v4a.Session('.').apply(sys.stdin.read())"]),
        &programs,
    )?;
    applies(Command::new(programs.join("v4a")).arg("apply"), &programs)
}

pub(super) fn of_npm_package(tarball: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("package.json"), "{}")?;
    tools::run(
        npm::npm().current_dir(&scratch).args(["install", "--offline", "--no-audit"]).arg(tarball),
    )?;
    let modules = scratch.path().join("node_modules");
    let node = install::on_path("node").context("Node is needed")?;
    let bare_path = modules.join(".bin");
    fs::copy(&node, bare_path.join(format!("node{}", env::consts::EXE_SUFFIX)))?;
    let script = "new (require('v4a').Session)().apply(require('fs').readFileSync(0, 'utf8'))";
    applies(Command::new(&node).env("NODE_PATH", &modules).args(["-e", script]), &bare_path)?;
    let program = bare_path.join(if cfg!(windows) { "v4a.cmd" } else { "v4a" });
    applies(Command::new(program).arg("apply"), &bare_path)
}

fn applies(command: &mut Command, path: &Path) -> Result<()> {
    let root = tempfile::tempdir()?;
    let file = root.path().join("f");
    fs::write(&file, "old\n")?;
    let output = tools::feed(command.env("PATH", path), root.path(), PATCH.as_bytes())?;
    let is_applied = output.status.success() && fs::read(file)? == b"new\n";
    ensure!(is_applied, "{command:?} did not apply the patch: {output:?}");
    println!("applied a patch: {}", command.get_program().display());
    Ok(())
}
