//! Checks that what worked with the first release still does: its Rust interface and its scenarios.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use v4a_conformance::Corpus;

use crate::{install, tools};

const RELEASE: &str = "a57e930";
const CHECKER: &str = "cargo-semver-checks";
/// Set for `rustdoc` alone, the variable does not make cargo compile every dependency again.
const RUSTDOC_AS_JSON: &str = "#!/bin/sh
RUSTC_BOOTSTRAP=1 exec rustdoc \"$@\" -Zunstable-options --output-format json \\
  --document-private-items --document-hidden-items --cap-lints allow
";

pub(crate) fn run() -> Result<()> {
    let work = tools::cache_dir("semver")?;
    let release = check_out_release(&work)?;
    let corpus = Corpus::load(&release.join("scenarios"))?;
    let (scenarios, invocations) = (corpus.scenarios().len(), corpus.invocations().len());
    println!("{scenarios} scenarios and {invocations} invocation cases of {RELEASE} load");

    let checker = install::on_path(CHECKER)
        .with_context(|| format!("{CHECKER} is needed: cargo install --locked {CHECKER}"))?;
    let libraries = tools::PUBLISHED_CRATES.into_iter().filter(|name| *name != "v4a-mcp");
    let libraries: Vec<_> = libraries.collect();
    let old = describe(&release, &libraries, &work.join("old"))?;
    let new = describe(tools::workspace_root(), &libraries, &work.join("new"))?;
    let mut broken = Vec::new();
    for (library, (old, new)) in libraries.iter().zip(old.iter().zip(&new)) {
        let mut check = Command::new(&checker);
        check.args(["semver-checks", "--release-type", "minor"]);
        check.arg("--baseline-rustdoc").arg(old).arg("--current-rustdoc").arg(new);
        println!("{library}:");
        if !check.status()?.success() {
            broken.push(*library);
        }
    }
    ensure!(broken.is_empty(), "not compatible with {RELEASE}: {}", broken.join(", "));
    Ok(())
}

fn check_out_release(work: &Path) -> Result<PathBuf> {
    let (archive, checkout) = (work.join("release.tar"), work.join(RELEASE));
    let mut git = Command::new("git");
    git.current_dir(tools::workspace_root()).args(["archive", RELEASE, "--output"]).arg(&archive);
    tools::run(&mut git).with_context(|| format!("this needs git's history back to {RELEASE}"))?;
    fs::create_dir_all(&checkout)?;
    tools::run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&checkout))?;
    Ok(checkout)
}

/// Writes each library's interface as rustdoc's JSON. Both workspaces share their dependencies'
/// builds, which the checker's own way of doing this would repeat for each library.
fn describe(workspace: &Path, libraries: &[&str], into: &Path) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(into)?;
    let rustdoc = into.join("rustdoc");
    fs::write(&rustdoc, RUSTDOC_AS_JSON)?;
    tools::run(Command::new("chmod").arg("+x").arg(&rustdoc))?;
    let mut cargo = tools::cargo();
    cargo
        .current_dir(workspace)
        .env("RUSTDOC", rustdoc)
        .env("CARGO_TARGET_DIR", tools::target_dir());
    cargo.args(["doc", "--quiet", "--locked", "--no-deps", "--lib"]);
    tools::run(cargo.args(libraries.iter().flat_map(|library| ["--package", library])))?;
    let take = |library: &&str| {
        let name = format!("{}.json", library.replace('-', "_"));
        fs::rename(tools::target_dir().join("doc").join(&name), into.join(&name))?;
        Ok(into.join(name))
    };
    libraries.iter().map(take).collect()
}
