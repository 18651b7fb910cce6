//! The platforms that get packages, and building for one.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{install, toolchain, tools};

/// The oldest glibc that packages load on, that of manylinux2014.
const GLIBC: &str = "2.17";
pub(crate) const PROGRAMS: [&str; 5] =
    ["v4a", "apply_patch", "applypatch", "v4a-mcp", "v4a-conformance"];

/// A target, and its system, processor and C library as npm names them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Platform {
    pub(crate) target: &'static str,
    pub(crate) os: &'static str,
    pub(crate) cpu: &'static str,
    pub(crate) libc: Option<&'static str>,
}

const fn platform(
    target: &'static str,
    os: &'static str,
    cpu: &'static str,
    libc: Option<&'static str>,
) -> Platform {
    Platform { target, os, cpu, libc }
}

pub(crate) const PLATFORMS: [Platform; 7] = [
    platform("x86_64-unknown-linux-gnu", "linux", "x64", Some("glibc")),
    platform("x86_64-unknown-linux-musl", "linux", "x64", Some("musl")),
    platform("aarch64-unknown-linux-gnu", "linux", "arm64", Some("glibc")),
    platform("aarch64-unknown-linux-musl", "linux", "arm64", Some("musl")),
    platform("aarch64-apple-darwin", "darwin", "arm64", None),
    platform("x86_64-apple-darwin", "darwin", "x64", None),
    platform("x86_64-pc-windows-msvc", "win32", "x64", None),
];

/// What a build is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Build {
    /// This machine, quickly.
    Debug,
    /// This machine.
    Release,
    /// Any machine of the platform.
    Portable,
}

impl Platform {
    pub(crate) fn named(target: &str) -> Result<Self> {
        let found = PLATFORMS.into_iter().find(|platform| platform.target == target);
        found.with_context(|| format!("use one of {}", PLATFORMS.map(|it| it.target).join(", ")))
    }

    pub(crate) fn of_this_machine() -> Result<Self> {
        let system = match OS {
            "macos" => "apple-darwin",
            "windows" => "pc-windows-msvc",
            _ if cfg!(target_env = "musl") => "unknown-linux-musl",
            _ => &format!("unknown-{OS}-gnu"),
        };
        Self::named(&format!("{ARCH}-{system}")).context("there is no package for this machine")
    }

    /// On Linux the programs are static, so that both C libraries' packages have the same ones.
    pub(crate) fn target_of_programs(self) -> String {
        self.target.replace("linux-gnu", "linux-musl")
    }

    /// The name of the programs' archive without its suffix, and of the directory in it.
    pub(crate) fn archive_stem(self) -> String {
        format!("v4a-{}-{}", tools::VERSION, self.target_of_programs())
    }

    /// Python's module for that archive, and its suffix.
    pub(crate) fn archive_format(self) -> (&'static str, &'static str) {
        if self.os == "win32" { ("zipfile", "zip") } else { ("tarfile", "tar.gz") }
    }

    /// The path of each of [`PROGRAMS`].
    pub(crate) fn build_programs(self, build: Build) -> Result<[PathBuf; 5]> {
        let target = self.target_of_programs();
        let (mut cargo, directory) = match build {
            Build::Portable => cargo_across(toolchain::cargo_for(&target)?, "build", &target, ""),
            _ => cargo_here(build),
        };
        let packages = ["v4a-cli", "v4a-mcp", "v4a-conformance"];
        if build != Build::Debug {
            cargo.args(packages.iter().flat_map(|package| ["--package", package]));
        }
        tools::run(&mut cargo)?;
        let suffix = if self.os == "win32" { ".exe" } else { "" };
        Ok(PROGRAMS.map(|name| directory.join(format!("{name}{suffix}"))))
    }

    pub(crate) fn build_addon(self, build: Build) -> Result<PathBuf> {
        let (mut cargo, directory) = match (build, self.libc) {
            (Build::Portable, Some(libc)) => {
                let version = if libc == "glibc" { format!(".{GLIBC}") } else { String::new() };
                cargo_across(
                    self.with_zig(toolchain::cargo_for(self.target)?)?,
                    "zigbuild",
                    self.target,
                    &version,
                )
            }
            (Build::Portable, None) => {
                cargo_across(toolchain::cargo_for(self.target)?, "build", self.target, "")
            }
            _ => cargo_here(build),
        };
        if build != Build::Debug {
            cargo.args(["--package", "v4a-js"]);
        }
        tools::run(&mut cargo)?;
        Ok(directory.join(match self.os {
            "win32" => "v4a_js.dll",
            "darwin" => "libv4a_js.dylib",
            _ => "libv4a_js.so",
        }))
    }

    /// Zig links a shared library for any Linux, and for an old glibc.
    pub(crate) fn with_zig(self, mut command: Command) -> Result<Command> {
        command.env_remove(toolchain::setting(self.target, "LINKER"));
        command.env("PATH", install::path_with([install::zig()?])?);
        if self.libc == Some("musl") {
            command
                .env(toolchain::setting(self.target, "RUSTFLAGS"), "-Ctarget-feature=-crt-static");
        }
        Ok(command)
    }
}

/// A debug build is of the whole workspace, whose dependencies the tests have built already.
fn cargo_here(build: Build) -> (Command, PathBuf) {
    let (flag, directory) =
        if build == Build::Debug { ("--workspace", "debug") } else { ("--release", "release") };
    let mut cargo = tools::cargo();
    cargo.args(["build", "--quiet", "--locked", flag]);
    (cargo, tools::target_dir().join(directory))
}

fn cargo_across(mut cargo: Command, verb: &str, target: &str, version: &str) -> (Command, PathBuf) {
    cargo.args([
        verb,
        "--quiet",
        "--locked",
        "--release",
        "--target",
        &format!("{target}{version}"),
    ]);
    (cargo, tools::target_dir().join(target).join("release"))
}
