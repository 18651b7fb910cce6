//! Installing, uninstalling, and what an agent does when `v4a` itself has gone wrong.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{REPAIRED, TABBED, WITH_SPACES, expect_file, read_and_edit};
use crate::agents::drivers::{Driver, Policy};
use crate::agents::programs::Programs;
use crate::agents::session::Session;
use crate::tools;

const EXACT: &str = "-\t\tstart()\n+\t\tcheck()\n+\t\tstart()";

pub(super) fn program_removed(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    edits_despite(driver, programs, None)
}

/// Several agents take the status 2 for a refusal.
pub(super) fn program_broken(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    edits_despite(driver, programs, Some("echo '{\"half'; echo broken >&2; exit 2"))
}

pub(super) fn program_slow(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    edits_despite(driver, programs, Some("exec sleep 15"))
}

/// After the install, the program is removed, or replaced by a shell script.
fn edits_despite(
    driver: &'static dyn Driver,
    programs: &Programs,
    script: Option<&str>,
) -> Result<()> {
    let session = Session::new(driver, programs, Policy::AcceptEdits)?;
    session.install()?;
    fs::remove_file(&session.v4a)?;
    if let Some(script) = script {
        fs::write(&session.v4a, format!("#!/bin/sh\ntouch \"$0.ran\"\n{script}\n"))?;
        tools::run(Command::new("chmod").arg("+x").arg(&session.v4a))?;
    }
    session.put("main.go", TABBED)?;
    let results = session.run(read_and_edit(&session, "main.go", EXACT))?.results;
    let has_run = session.v4a.with_extension("ran").exists();
    ensure!(has_run == script.is_some(), "the agent did not run the hook");
    expect_file(&session, "main.go", REPAIRED).map_err(|error| error.context(results[&1].clone()))
}

/// The same edit is sent before the install, with it, and after `v4a uninstall`.
pub(super) fn status_and_uninstall(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let about = driver.about();
    let session = Session::new(driver, programs, Policy::AcceptEdits)?;
    let edit = || {
        session.put("main.go", TABBED)?;
        session.run(read_and_edit(&session, "main.go", WITH_SPACES))?;
        anyhow::Ok(session.get("main.go").unwrap_or_default())
    };
    let alone = edit()?;

    let installed = session.v4a(&["install"])?;
    ensure!(installed.contains(about.title), "the agent was not found: {installed}");
    edit()?;
    expect_file(&session, "main.go", REPAIRED)?;
    let status = session.v4a(&["status"])?;
    let row = status.lines().find(|row| row.starts_with(about.agent)).unwrap_or_default();
    let is_right = row.contains(&format!("{}, tested", about.version)) && row.contains("in place");
    ensure!(is_right && !row.contains("never"), "the status is wrong:\n{status}");

    session.v4a(&["uninstall"])?;
    edit()?;
    let log = session.v4a(&["log"])?;
    ensure!(log.matches("repaired").count() == 1, "the hook should have run once:\n{log}");
    expect_file(&session, "main.go", alone)
}

pub(super) fn project(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let session = Session::new(driver, programs, Policy::TrustProject)?;
    tools::run(Command::new("git").args(["init", "--quiet"]).arg(&session.project))?;
    session.v4a(&["install", driver.about().agent, "--project", "--deny", "frozen/"])?;
    session.put("main.go", TABBED)?;
    session.put("frozen/main.go", TABBED)?;
    let mut script = read_and_edit(&session, "main.go", WITH_SPACES);
    script.extend(read_and_edit(&session, "frozen/main.go", EXACT));
    session.run(script)?;
    expect_file(&session, "main.go", REPAIRED)?;
    expect_file(&session, "frozen/main.go", TABBED)
}

/// A project's install must not take the place of the user's, with its denied paths.
pub(super) fn user_and_project(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let agent = driver.about().agent;
    let session = Session::new(driver, programs, Policy::TrustProject)?;
    tools::run(Command::new("git").args(["init", "--quiet"]).arg(&session.project))?;
    session.v4a(&["install", agent, "--deny", "mine/"])?;
    session.v4a(&["install", agent, "--project", "--deny", "ours/"])?;
    let mut script = Vec::new();
    for (name, hunk) in [("main.go", WITH_SPACES), ("mine/a.go", EXACT), ("ours/a.go", EXACT)] {
        session.put(name, TABBED)?;
        script.extend(read_and_edit(&session, name, hunk));
    }
    session.run(script)?;
    expect_file(&session, "main.go", REPAIRED)?;
    expect_file(&session, "mine/a.go", TABBED)?;
    expect_file(&session, "ours/a.go", TABBED)
}
