//! Checks the two promises to users: the examples of the last release's manual still run, and what
//! any release has stored still opens.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use v4a_conformance::Corpus;

use crate::tools;

/// Oldest first.
const RELEASES: [&str; 3] = ["a57e930", "68a2406", "91f1fff"];
/// The crates that the manual's Rust examples use.
const CRATES_OF_EXAMPLES: [&str; 3] = ["v4a", "serde_json", "tempfile"];

pub(crate) fn run() -> Result<()> {
    let mut last_release = PathBuf::new();
    for release in RELEASES {
        last_release = check_out(release, &tools::fresh_dir(&format!("released/{release}"))?)?;
        let corpus = Corpus::load(&last_release.join("scenarios"))?;
        println!("{} scenarios of {release} load", corpus.scenarios().len());
    }
    run_rust_examples(&last_release.join("docs/integrating.md"))?;

    // These tests read the manual that the variable names. Those on stored formats open a journal,
    // scenarios and a file of known failures, each as a release wrote it.
    let mut programs = tools::cargo();
    programs.args(["test", "--quiet", "--test", "programs", "--", "manual::", "stored::"]);
    let mut python = Command::new("pytest");
    python.args(["-q", "crates/v4a-python/tests/test_manual.py"]);
    let mut typescript = Command::new("node");
    typescript.args(["--test", "crates/v4a-js/test/manual.test.js"]);
    for mut tests in [programs, python, typescript] {
        tests.current_dir(tools::workspace_root()).env("V4A_MANUAL", &last_release);
        tools::run(&mut tests).context("both packages must be installed, as .ci/run does it")?;
    }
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

fn run_rust_examples(page: &Path) -> Result<()> {
    let mut build = tools::cargo();
    build.current_dir(tools::workspace_root());
    let built = build.args(["build", "--workspace", "--message-format=json"]).output()?;
    ensure!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.args(["--test", "--edition=2024"]).arg(page);
    rustdoc.arg("-L").arg(tools::target_dir().join("debug/deps"));
    for message in serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>() {
        let message = message?;
        let name = message["target"]["name"].as_str().unwrap_or_default();
        let library = message["filenames"][0].as_str().filter(|file| file.ends_with(".rlib"));
        if let Some(library) = library.filter(|_| CRATES_OF_EXAMPLES.contains(&name)) {
            rustdoc.arg(format!("--extern={name}={library}"));
        }
    }
    tools::run(&mut rustdoc)
}
