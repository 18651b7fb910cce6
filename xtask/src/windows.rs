//! Builds for Windows, and runs the tests, the corpus and a comparison with Codex under Wine.

mod differential;
mod wine;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde::Deserialize;

use self::wine::{Wine, windows_path};
use crate::{toolchain, tools};

const TARGET: &str = "x86_64-pc-windows-gnu";
/// The prefix has no git for these to check their diffs and merges with.
const NEED_GIT: [&str; 5] = [
    "history::git_reverses_a_diff_made_in_a_subdirectory_of_a_repository",
    "history::the_diff_of_random_commits_and_undos_takes_the_first_tree_to_the_last",
    "merges::it_refuses_where_git_has_a_conflict_and_else_agrees",
    "table::the_table_passes_on_a_host",
    "table::the_table_passes_on_disk",
];

#[derive(Clone, Copy, Eq, PartialEq, clap::ValueEnum)]
enum Part {
    Tests,
    Corpus,
    Differential,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only these [default: all]
    parts: Vec<Part>,
    /// How many cases to compare with Codex
    #[arg(long, default_value_t = 500)]
    cases: usize,
    /// The seed of the first case; each later one adds 1
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let wine = Wine::start()?;
    let is_chosen = |part| args.parts.is_empty() || args.parts.contains(&part);
    // This builds the programs too, as the tests will use them.
    tools::run(cargo_test(&wine)?.arg("--no-run"))?;
    let programs = tools::target_dir().join(TARGET).join("debug");
    if is_chosen(Part::Corpus) {
        corpus(&wine, &programs)?;
    }
    if is_chosen(Part::Differential) {
        differential::run(&wine, &programs.join("apply_patch.exe"), args.seed, args.cases)?;
    }
    if is_chosen(Part::Tests) {
        NEED_GIT.iter().for_each(|test| println!("skipped, since it needs git: {test}"));
        let skips = NEED_GIT.into_iter().flat_map(|test| ["--skip", test]);
        tools::run(cargo_test(&wine)?.args(["--no-fail-fast", "--"]).args(skips))?;
    }
    Ok(())
}

fn cargo_test(wine: &Wine) -> Result<Command> {
    let mut cargo = toolchain::cargo_for(TARGET)?;
    wine.configure(&mut cargo).env(toolchain::setting(TARGET, "RUNNER"), wine.runner());
    cargo.args(["test", "--quiet", "--tests", "--target", TARGET]);
    cargo.args(tools::PUBLISHED_CRATES.into_iter().flat_map(|name| ["--package", name]));
    Ok(cargo)
}

#[derive(Deserialize)]
struct Report {
    cases: Vec<Record>,
}

#[derive(Deserialize)]
struct Record {
    name: String,
    status: String,
    message: String,
}

/// The runner is a Windows program too.
fn corpus(wine: &Wine, programs: &Path) -> Result<()> {
    let runs: [(&str, &[&str], &str, &[&str]); 3] = [
        ("codex", &["run"], "apply_patch.exe", &[]),
        ("safe", &["run", "--profile", "safe", "--stdin"], "v4a.exe", &["apply"]),
        ("invocations", &["detect"], "v4a.exe", &["detect", "--"]),
    ];
    let mut all_pass = true;
    for (suite, task, program, arguments) in runs {
        let scratch = tempfile::tempdir()?;
        let report = scratch.path().join("report.json");
        let mut runner = wine.command(programs.join("v4a-conformance.exe"));
        runner.args(task).args(["--wording", "--timeout", "60", "--json", &windows_path(&report)]);
        runner.args(["--", &windows_path(&programs.join(program))]).args(arguments);
        all_pass &= runner.stdout(Stdio::null()).status()?.success();
        summarise(suite, &serde_json::from_slice(&fs::read(report)?)?);
    }
    ensure!(all_pass, "the corpus fails on Windows");
    Ok(())
}

fn summarise(suite: &str, report: &Report) {
    let mut others: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for case in report.cases.iter().filter(|case| case.status != "passed") {
        others.entry((&case.status, &case.message)).or_default().push(&case.name);
    }
    let passed = report.cases.iter().filter(|case| case.status == "passed").count();
    println!("{suite}: {passed} of {} passed", report.cases.len());
    for ((status, reason), names) in others {
        println!("  {} {status} ({reason}): {}", names.len(), names.join(", "));
    }
}
