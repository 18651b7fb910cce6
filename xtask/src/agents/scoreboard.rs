//! Sends the same edits to each agent, alone and with v4a, and grades the files afterwards.

mod cases;
mod grade;
mod kinds;
mod page;
mod picture;
mod tally;

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use similar::TextDiff;

use self::cases::Case;
use self::grade::Grade;
use self::tally::{Outcome, Tally};
use super::drivers::{Driver, Policy};
use super::programs::Programs;
use super::session::Session;
use crate::tools;

/// One process of an agent takes this many cases. With many more, agents shorten the conversation.
const CASES_IN_A_SESSION: usize = 60;
/// Each case has a file of its own, so the calls of one turn do not affect each other.
const CALLS_IN_A_TURN: usize = 10;
/// The seed of the manual's tables.
const MANUAL_SEED: u64 = 0;

#[derive(clap::Args)]
#[group(id = "scoreboard")]
pub(super) struct Args {
    /// Chooses the edits. Only a whole run with the default rewrites the manual
    #[arg(long, default_value_t = MANUAL_SEED)]
    seed: u64,
    /// Run only this case, such as crlf-3, or those of one kind, and show what happens
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

pub(super) struct Board {
    cases: Vec<Case>,
    shows_each_case: bool,
    rewrites_manual: bool,
}

impl Board {
    /// Downloads the packages that the edits come from.
    pub(super) fn prepare(args: &Args, has_all_agents: bool) -> Result<Self> {
        let mut cases = cases::choose(args.seed)?;
        if let Some(name) = &args.case {
            cases.retain(|case| case.name == *name || case.kind.name == name);
            ensure!(!cases.is_empty(), "there is no case or kind {name:?}");
        }
        let rewrites_manual = has_all_agents && args.case.is_none() && args.seed == MANUAL_SEED;
        Ok(Self { cases, shows_each_case: args.case.is_some(), rewrites_manual })
    }

    pub(super) fn run(&self, drivers: &[&'static dyn Driver], programs: &Programs) -> Result<()> {
        let drivers: Vec<_> = drivers.iter().copied().filter(|it| it.variant().is_none()).collect();
        let mut jobs = Vec::new();
        for driver in &drivers {
            for cases in self.cases.chunks(CASES_IN_A_SESSION) {
                jobs.extend([false, true].map(|with_v4a| (*driver, cases, with_v4a)));
            }
        }
        let finished = AtomicUsize::new(0);
        let outcomes = tools::in_parallel(jobs.len(), |index| {
            let (driver, cases, with_v4a) = jobs[index];
            let outcomes = send(driver, programs, cases, with_v4a)?;
            let count = finished.fetch_add(1, Ordering::Relaxed) + 1;
            eprintln!("[{count}/{}] {}", jobs.len(), tally::label(driver.about(), with_v4a));
            Ok(outcomes)
        })?;
        let agents = drivers.iter().map(|driver| driver.about()).collect();
        let tally = Tally { agents, outcomes: outcomes.into_iter().flatten().collect() };
        if self.shows_each_case {
            tally.outcomes.iter().for_each(show);
        }
        println!("{}", page::summary(&tally));
        if self.rewrites_manual {
            return page::rewrite(&tally, &self.cases);
        }
        for outcome in tally.outcomes.iter().filter(|it| it.with_v4a && it.grade == Grade::Damaged)
        {
            println!("{} damaged {} with v4a", outcome.agent.title, outcome.case.name);
        }
        Ok(())
    }
}

fn send<'a>(
    driver: &'static dyn Driver,
    programs: &Programs,
    cases: &'a [Case],
    with_v4a: bool,
) -> Result<Vec<Outcome<'a>>> {
    let agent = driver.about();
    let session = Session::new(driver, programs, Policy::AcceptEdits)?;
    if with_v4a {
        session.install()?;
    }
    let mut script = Vec::new();
    // For each case, the number of its editing call in the whole script.
    let mut call_numbers = Vec::new();
    for turn in cases.chunks(CALLS_IN_A_TURN) {
        turn.iter().try_for_each(|case| session.put(&case.file(), &case.trial.before))?;
        let path = |case: &Case| session.path(&case.file());
        if agent.must_read_first {
            script.push(turn.iter().map(|case| driver.read(&path(case))).collect::<Vec<_>>());
        }
        let first = script.iter().map(Vec::len).sum::<usize>();
        call_numbers.extend(first..first + turn.len());
        script.push(turn.iter().map(|case| driver.edit(&path(case), &case.trial.edit)).collect());
    }
    let mut results = session.run(script)?.results;
    let outcome = |(case, number): (&'a Case, usize)| {
        let file = session.get(&case.file()).unwrap_or_default();
        let reply = results.remove(&number).unwrap_or_default();
        let sent = driver.edit(&case.file(), &case.trial.edit).input;
        Outcome { agent, with_v4a, case, grade: Grade::of(&case.trial, &file), file, sent, reply }
    };
    Ok(cases.iter().zip(call_numbers).map(outcome).collect())
}

/// The call, the agent's reply, and how its file differs from the right one.
fn show(outcome: &Outcome<'_>) {
    let Outcome { agent, case, grade, sent, reply, .. } = outcome;
    let label = tally::label(agent, outcome.with_v4a);
    let mut text = format!("== {}, from {}. {label}: {}\n", case.name, case.source, grade.title());
    text += &format!("Sent: {sent}\nReply: {}\n", reply.trim_end());
    if grade.is_wrong() {
        let [right, written] = [case.trial.right_file(), &outcome.file].map(escaped_lines);
        let diff = TextDiff::from_lines(&right, &written);
        text += &diff.unified_diff().context_radius(1).header("right", "written").to_string();
    }
    println!("{}", v4a::printable(&text));
}

/// The text with its line endings and its bytes outside ASCII made visible.
fn escaped_lines(file: &[u8]) -> String {
    let lines = file.split_inclusive(|byte| *byte == b'\n');
    lines.map(|line| format!("{}\n", line.escape_ascii())).collect()
}
