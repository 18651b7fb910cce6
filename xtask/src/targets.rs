//! Runs the corpus on the other Linux targets, and lints the code for other systems.

use std::env::consts::ARCH;

use anyhow::{Result, ensure};

use crate::{install, toolchain, tools};

/// Each with the processor that it needs, as QEMU names it.
const RUN: [(&str, &str); 3] = [
    ("x86_64-unknown-linux-musl", "x86_64"),
    ("aarch64-unknown-linux-musl", "aarch64"),
    ("i686-unknown-linux-musl", "i386"),
];
const LINTED: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the targets whose name contains this
    #[arg(default_value = "")]
    filter: String,
    /// Run the libraries' tests too, not only the corpus
    #[arg(long)]
    tests: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let is_chosen = |target: &str| target.contains(&args.filter);
    let run: Vec<_> = RUN.into_iter().filter(|(target, _)| is_chosen(target)).collect();
    let linted: Vec<_> = LINTED.into_iter().filter(|target| is_chosen(target)).collect();
    ensure!(run.len() + linted.len() > 0, "no target's name contains {:?}", args.filter);
    run.into_iter().try_for_each(|(target, processor)| test(target, processor, args.tests))?;
    linted.into_iter().try_for_each(lint)
}

fn test(target: &str, processor: &str, with_tests: bool) -> Result<()> {
    println!("== {target}");
    let emulator = (processor != ARCH).then(|| format!("qemu-{processor}"));
    let cargo = || {
        let mut cargo = toolchain::cargo_for(target)?;
        cargo.envs(emulator.iter().map(|qemu| (toolchain::setting(target, "RUNNER"), qemu)));
        anyhow::Ok(cargo)
    };
    emulator.iter().try_for_each(|qemu| install::from_debian(qemu, &["qemu-user"]))?;
    if with_tests {
        // An emulated process cannot start another of its kind, so the programs' own tests are left out.
        let libraries = ["v4a-parser", "v4a-matcher", "v4a-applier", "v4a"];
        let packages = libraries.into_iter().flat_map(|package| ["--package", package]);
        tools::run(
            cargo()?.args(["test", "--quiet", "--tests", "--target", target]).args(packages),
        )?;
    }
    tools::run(cargo()?.args(["build", "--quiet", "--package", "v4a-cli", "--target", target]))?;
    let programs = tools::target_dir().join(target).join("debug");
    let suite = |task: &[&str], program: &str, arguments: &[&str]| {
        let mut runner = tools::cargo();
        runner.args(["run", "--quiet", "--package", "v4a-conformance", "--"]).args(task);
        runner.args(["--quiet", "--wording", "--timeout", "120", "--"]).args(&emulator);
        tools::run(runner.arg(programs.join(program)).args(arguments))
    };
    suite(&["run"], "apply_patch", &[])?;
    suite(&["run", "--profile", "safe", "--stdin"], "v4a", &["apply"])?;
    suite(&["detect"], "v4a", &["detect", "--"])
}

fn lint(target: &str) -> Result<()> {
    println!("== {target}: clippy");
    let mut cargo = toolchain::cargo_for(target)?;
    cargo.args(["clippy", "--quiet", "--all-targets", "--target", target]);
    cargo.args(tools::PUBLISHED_CRATES.into_iter().flat_map(|package| ["--package", package]));
    tools::run(cargo.args(["--", "-D", "warnings"]))
}
