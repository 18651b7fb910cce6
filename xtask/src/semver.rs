//! Checks that what worked with each release still does: its Rust interface and its scenarios.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use v4a_conformance::Corpus;

use crate::{install, tools};

const RELEASES: [&str; 2] = ["a57e930", "68a2406"];
const CHECKER: &str = "cargo-semver-checks";
/// Set for `rustdoc` alone, the variable does not make cargo compile every dependency again.
const RUSTDOC_AS_JSON: &str = "#!/bin/sh
RUSTC_BOOTSTRAP=1 exec rustdoc \"$@\" -Zunstable-options --output-format json \\
  --document-private-items --document-hidden-items --cap-lints allow
";
/// Cargo would take one workspace's build of a crate for another's, were their wrappers the same.
const RUSTC_WRAPPER: &str = "#!/bin/sh\nexec \"$@\"\n";

pub(crate) fn run() -> Result<()> {
    let checker = install::on_path(CHECKER)
        .with_context(|| format!("{CHECKER} is needed: cargo install --locked {CHECKER}"))?;
    let libraries = tools::PUBLISHED_CRATES.into_iter().filter(|name| *name != "v4a-mcp");
    let libraries: Vec<_> = libraries.collect();
    let new = describe(tools::workspace_root(), &libraries, &tools::cache_dir("semver/new")?)?;
    let mut broken = Vec::new();
    for release in RELEASES {
        let work = tools::cache_dir(&format!("semver/{release}"))?;
        let checkout = check_out(release, &work)?;
        let corpus = Corpus::load(&checkout.join("scenarios"))?;
        let (scenarios, invocations) = (corpus.scenarios().len(), corpus.invocations().len());
        println!("{scenarios} scenarios and {invocations} invocation cases of {release} load");

        let old = describe(&checkout, &libraries, &work)?;
        let outputs = tools::in_parallel(libraries.len(), |index| {
            let mut check = Command::new(&checker);
            check.args(["semver-checks", "--release-type", "minor"]);
            check.arg("--baseline-rustdoc").arg(&old[index]);
            Ok(check.arg("--current-rustdoc").arg(&new[index]).output()?)
        })?;
        for (library, output) in libraries.iter().zip(outputs) {
            let said = [output.stdout, output.stderr].concat();
            print!("{library} against {release}:\n{}", String::from_utf8_lossy(&said));
            if !output.status.success() {
                broken.push(format!("{library} with {release}"));
            }
        }
    }
    ensure!(broken.is_empty(), "not compatible: {}", broken.join(", "));
    Ok(())
}

fn check_out(release: &str, work: &Path) -> Result<PathBuf> {
    let (archive, checkout) = (work.join("release.tar"), work.join("checkout"));
    let mut git = Command::new("git");
    git.current_dir(tools::workspace_root()).args(["archive", release, "--output"]).arg(&archive);
    tools::run(&mut git).with_context(|| format!("this needs git's history back to {release}"))?;
    fs::create_dir_all(&checkout)?;
    tools::run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&checkout))?;
    Ok(checkout)
}

/// Writes each library's interface as rustdoc's JSON. All workspaces share their dependencies'
/// builds, which the checker's own way of doing this would repeat for each library.
fn describe(workspace: &Path, libraries: &[&str], into: &Path) -> Result<Vec<PathBuf>> {
    let script = |name: &str, text: &str| {
        let path = into.join(name);
        fs::write(&path, text)?;
        tools::run(Command::new("chmod").arg("+x").arg(&path)).map(|()| path)
    };
    let mut cargo = tools::cargo();
    cargo
        .current_dir(workspace)
        .env("RUSTDOC", script("rustdoc", RUSTDOC_AS_JSON)?)
        .env("RUSTC_WORKSPACE_WRAPPER", script("wrapper", RUSTC_WRAPPER)?)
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
