//! Installs what tasks need from Debian, PyPI and conda-forge. Only Debian's go outside `target`.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools;

pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub(crate) fn on_path(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    let directories = env::var_os("PATH")?;
    env::split_paths(&directories).map(|directory| directory.join(&name)).find(|it| it.is_file())
}

/// `PATH` with these directories first.
pub(crate) fn path_with(first: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths(first.into_iter().chain(env::split_paths(&inherited)))?)
}

/// Installs the packages unless `program` is there.
pub(crate) fn from_debian(program: &str, packages: &[&str]) -> Result<()> {
    if on_path(program).is_some() {
        return Ok(());
    }
    let apt = |arguments: &[&str]| {
        let mut command = Command::new("apt-get");
        tools::run(command.arg("-qq").args(arguments).env("DEBIAN_FRONTEND", "noninteractive"))
    };
    apt(&["update"])
        .and_then(|()| apt(&[&["install", "--yes", "--no-install-recommends"], packages].concat()))
        .with_context(|| format!("{program} is needed; on Debian, install {}", packages.join(" ")))
}

/// The directory of the packages' programs.
pub(crate) fn from_conda(packages: &[impl AsRef<str>]) -> Result<PathBuf> {
    let packages: Vec<_> = packages.iter().map(AsRef::as_ref).collect();
    let prefix = tools::cache_dir("conda")?.join(packages.join("+").replace('=', "-"));
    if !prefix.join("bin").is_dir() {
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        tools::run(create.arg(&prefix).args(&packages))?;
    }
    Ok(prefix.join("bin"))
}

/// The directory of the packages' programs, and of a Python that has them.
pub(crate) fn from_pypi(packages: &[&str]) -> Result<PathBuf> {
    let programs = virtual_environment(&tools::cache_dir("python")?)?;
    let mut pip = Command::new(programs.join("python"));
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    tools::run(pip.args(packages))?;
    Ok(programs)
}

/// The directory of its programs.
pub(crate) fn virtual_environment(directory: &Path) -> Result<PathBuf> {
    let programs = directory.join(if cfg!(windows) { "Scripts" } else { "bin" });
    if !programs.is_dir() {
        tools::run(Command::new(PYTHON).args(["-m", "venv"]).arg(directory))?;
    }
    Ok(programs)
}

/// The directory of `cargo-zigbuild`, which links with Zig for any Linux.
pub(crate) fn zig() -> Result<PathBuf> {
    from_pypi(&["cargo-zigbuild==0.24.1", "ziglang==0.17.1"])
}
