//! Development tasks, run as `cargo xtask TASK`.

mod agents;
mod bench;
mod differential;
mod dist;
mod fuzz;
mod git_forms;
mod install;
mod new_scenario;
mod npm;
mod platform;
mod released;
mod replay;
mod rule_index;
mod scoreboard;
mod targets;
mod toolchain;
mod tools;
mod windows;

use clap::Parser;

/// Development tasks of the v4a workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Send the same edits to real coding agents, alone and with v4a
    Agents(agents::Args),
    /// Run the benchmarks
    Bench(bench::Args),
    /// Compare our apply_patch with Codex's on random trees and patches
    Differential(differential::Args),
    /// Build a release: archives, wheels, npm packages, crates and checksums
    Dist(dist::Args),
    /// Try both parsers, whole and streamed, on mutated patches
    Fuzz(fuzz::Args),
    /// Have git write random changes in each of its forms, and apply them
    GitForms(git_forms::Args),
    /// Scaffold or record a scenario
    NewScenario(new_scenario::Args),
    /// Build the npm tarballs for this machine
    Npm(npm::Args),
    /// Build the playground, one static page, and open it
    Playground(npm::playground::Args),
    /// Run the examples of the last release's manual, and open what each release has stored
    Released,
    /// Replay real edits, as written and with slips, and count right, refused and wrong
    Replay(replay::Args),
    /// Write the index of scenarios by rule
    RuleIndex,
    /// Run the conformance suite against other implementations
    Scoreboard(scoreboard::Args),
    /// Test on musl, aarch64 and 32 bits, and lint for macOS and Windows
    Targets(targets::Args),
    /// Run the tests, the corpus and a comparison with Codex as Windows programs, under Wine
    Windows(windows::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Agents(args) => agents::run(args),
        Task::Bench(args) => bench::run(args),
        Task::Differential(args) => differential::run(args),
        Task::Dist(args) => dist::run(args),
        Task::Fuzz(args) => fuzz::run(args),
        Task::GitForms(args) => git_forms::run(args),
        Task::NewScenario(args) => new_scenario::run(args),
        Task::Npm(args) => npm::run(args),
        Task::Playground(args) => npm::playground::run(args),
        Task::Released => released::run(),
        Task::Replay(args) => replay::run(args),
        Task::RuleIndex => rule_index::run(),
        Task::Scoreboard(args) => scoreboard::run(args),
        Task::Targets(args) => targets::run(args),
        Task::Windows(args) => windows::run(args),
    }
}
