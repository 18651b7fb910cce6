//! Tests of `v4a install` in the real agents. Each check runs for every driver.

mod control;
mod edits;
mod lifetime;
mod random_edits;

use std::time::Duration;

use anyhow::{Result, ensure};

use super::drivers::{Driver, Edit};
use super::model::Script;
use super::programs::Programs;
use super::session::Session;
use crate::tools;

struct Check {
    name: &'static str,
    run: fn(&'static dyn Driver, &Programs) -> Result<()>,
    applies_to: fn(&dyn Driver) -> bool,
}

const CHECKS: [Check; 12] = [
    Check { name: "random edits", run: random_edits::check, applies_to: every_driver },
    Check { name: "hard edits", run: edits::hard_edits, applies_to: every_driver },
    Check { name: "edits in one turn", run: edits::edits_in_one_turn, applies_to: all_but_heredoc },
    Check { name: "permission", run: control::permission, applies_to: every_driver },
    Check { name: "hidden file", run: control::hidden_file, applies_to: every_driver },
    Check { name: "quoting", run: control::quoting, applies_to: one_for_each_agent },
    Check {
        name: "program removed",
        run: lifetime::program_removed,
        applies_to: one_for_each_agent,
    },
    Check { name: "program broken", run: lifetime::program_broken, applies_to: one_for_each_agent },
    Check { name: "program slow", run: lifetime::program_slow, applies_to: one_for_each_agent },
    Check {
        name: "status and uninstall",
        run: lifetime::status_and_uninstall,
        applies_to: one_for_each_agent,
    },
    Check { name: "project", run: lifetime::project, applies_to: one_for_each_agent },
    Check {
        name: "user and project",
        run: lifetime::user_and_project,
        applies_to: one_for_each_agent,
    },
];

fn every_driver(_driver: &dyn Driver) -> bool {
    true
}

fn one_for_each_agent(driver: &dyn Driver) -> bool {
    driver.variant().is_none()
}

/// Codex runs the shell commands of one turn at the same time, whatever the hook answers.
fn all_but_heredoc(driver: &dyn Driver) -> bool {
    driver.variant() != Some("heredoc")
}

/// A file, an edit that quotes it with spaces for its tabs, and the right result. The hook always
/// rewrites this edit.
const TABBED: &str = "func main() {\n\tif ready {\n\t\tstart()\n\t}\n}\n";
const WITH_SPACES: &str = "     if ready {\n+        check()\n         start()\n     }";
const REPAIRED: &str = "func main() {\n\tif ready {\n\t\tcheck()\n\t\tstart()\n\t}\n}\n";

/// A model's pace, for the checks in which the hook must know what the model has read. Copilot CLI
/// writes its transcript a moment late.
const MODEL_PAUSE: Duration = Duration::from_millis(1500);

pub(super) fn run(drivers: &[&'static dyn Driver], programs: &Programs, only: &str) -> Result<()> {
    let mut jobs = Vec::new();
    for check in CHECKS.iter().filter(|check| check.name.contains(only)) {
        let drivers = drivers.iter().filter(|driver| (check.applies_to)(**driver));
        jobs.extend(drivers.map(|driver| (check, *driver)));
    }
    ensure!(!jobs.is_empty(), "no check has {only:?} in its name");
    let passed = tools::in_parallel(jobs.len(), |index| {
        let (check, driver) = jobs[index];
        let variant = driver.variant().map(|name| format!(" ({name})")).unwrap_or_default();
        let name = format!("{}{variant}: {}", driver.about().agent, check.name);
        let outcome = (check.run)(driver, programs);
        match &outcome {
            Ok(()) => println!("ok      {name}"),
            Err(error) => println!("FAILED  {name}: {}", v4a::printable(&format!("{error:#}"))),
        }
        Ok(outcome.is_ok())
    })?;
    let failures = passed.iter().filter(|has_passed| !**has_passed).count();
    println!("{} passed, {failures} failed", jobs.len() - failures);
    ensure!(failures == 0, "some checks failed");
    Ok(())
}

/// Two turns: the model reads a file, and then edits it.
fn read_and_edit(session: &Session, name: &str, hunk: &str) -> Script {
    let path = session.path(name);
    vec![vec![session.driver.read(&path)], vec![session.driver.edit(&path, &Edit::hunk(hunk))]]
}

fn expect_file(session: &Session, name: &str, expected: impl AsRef<[u8]>) -> Result<()> {
    let found = session.get(name);
    let shown = found.as_ref().map_or("missing".to_owned(), |it| it.escape_ascii().to_string());
    let expected = expected.as_ref();
    ensure!(
        found.as_deref() == Some(expected),
        "{name} is {shown}, not {}",
        expected.escape_ascii()
    );
    Ok(())
}
