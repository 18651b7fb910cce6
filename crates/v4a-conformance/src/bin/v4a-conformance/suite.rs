//! Selects cases, runs them as tests, and weighs the results against the known failures.

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock, mpsc};

use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::{Arguments, Completion, Trial};
use v4a_conformance::{Error, Verdict};

use crate::report::{self, Record, Status};
use crate::{known_failures, summary};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run only cases whose name contains TEXT, or that cite a rule starting with it (repeatable)
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Leave out the cases that --filter TEXT would select (repeatable)
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
    /// Names of cases that must fail, one a line; one that passes or is unknown fails the run
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Write a JSON report
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many cases to run at once [default: one for each processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print a character for each case instead of a line
    #[arg(long, short)]
    quiet: bool,
}

pub(crate) struct Case {
    name: String,
    rules: Vec<String>,
    /// The command line that runs it again.
    again: String,
    run: Box<dyn FnOnce() -> Result<Verdict, Error> + Send>,
}

impl Case {
    pub(crate) fn new(
        name: &str,
        rules: &[String],
        again: String,
        run: impl FnOnce() -> Result<Verdict, Error> + Send + 'static,
    ) -> Self {
        Self { name: name.to_owned(), rules: rules.to_vec(), again, run: Box::new(run) }
    }

    fn matches_any(&self, patterns: &[String]) -> bool {
        patterns.iter().any(|text| {
            self.name.contains(text) || self.rules.iter().any(|rule| rule.starts_with(text))
        })
    }

    fn record(self, is_known_failure: bool) -> Result<Record, Error> {
        let verdict = (self.run)()?;
        let kind = verdict.clone().into_result().err().map(|failure| failure.kind());
        let (status, message) = match (verdict, is_known_failure) {
            (Verdict::Passed, false) => (Status::Passed, String::new()),
            (Verdict::Passed, true) => {
                (Status::Stale, "it passes: remove it from the known failures".into())
            }
            (Verdict::Failed(failure), false) => {
                (Status::Failed, format!("{failure}\n\nto repeat it:\n  {}", self.again))
            }
            (Verdict::Failed(failure), true) => (Status::KnownFailure, failure.to_string()),
            (Verdict::Skipped(reason), _) => (Status::Skipped, reason),
            (other, _) => (Status::Failed, format!("{other:?}")),
        };
        Ok(Record { name: self.name, rules: self.rules, status, kind, message })
    }
}

/// The cases that will run.
pub(crate) struct Suite<'a> {
    name: &'a str,
    cases: Vec<Case>,
    known: BTreeSet<String>,
    /// At first, of the known failures that name no case.
    records: Vec<Record>,
    options: &'a Options,
}

impl<'a> Suite<'a> {
    pub(crate) fn select(
        name: &'a str,
        mut cases: Vec<Case>,
        options: &'a Options,
    ) -> Result<Self> {
        let known = options.known_failures.as_deref().map(known_failures::read).transpose()?;
        let known = known.unwrap_or_default();
        let records = unknown_names(&known, &cases);
        cases.retain(|case| options.filter.is_empty() || case.matches_any(&options.filter));
        cases.retain(|case| !case.matches_any(&options.skip));
        ensure!(!cases.is_empty(), "there are no cases to run for {name}");
        Ok(Self { name, cases, known, records, options })
    }

    pub(crate) fn run(self) -> Result<ExitCode> {
        let Self { name, cases, known, mut records, options } = self;
        let (sender, finished) = mpsc::channel();
        let fault = Arc::new(OnceLock::new());
        let stale = records.iter().map(|record| {
            let result = completion(record);
            trial(&record.name, move || result)
        });
        let cases = cases.into_iter().map(|case| {
            let (sender, fault, is_known) =
                (sender.clone(), fault.clone(), known.contains(&case.name));
            trial(&case.name.clone(), move || attempt(case, is_known, &sender, &fault))
        });
        let arguments = Arguments {
            test_threads: options.jobs.map(NonZeroUsize::get),
            quiet: options.quiet,
            ..Arguments::default()
        };
        let conclusion = libtest_mimic::run(&arguments, stale.chain(cases).collect());
        if let Some(fault) = fault.get() {
            bail!("{fault}");
        }

        records.extend(finished.try_iter());
        records.sort_by(|a, b| a.name.cmp(&b.name));
        print!("{}", summary::by_rule(&records));
        write_reports(name, &records, options)?;
        Ok(if conclusion.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

/// A fault such as a missing command would strike every case, so it ends the run.
fn attempt(
    case: Case,
    is_known_failure: bool,
    records: &mpsc::Sender<Record>,
    fault: &OnceLock<Error>,
) -> TrialResult {
    if fault.get().is_some() {
        return Ok(Completion::ignored_with("not run"));
    }
    match case.record(is_known_failure) {
        Ok(record) => {
            let result = completion(&record);
            records.send(record)?;
            result
        }
        Err(error) => {
            _ = fault.set(error);
            Err("it could not be run".into())
        }
    }
}

type TrialResult = Result<Completion, libtest_mimic::Failed>;

fn trial(name: &str, run: impl FnOnce() -> TrialResult + Send + 'static) -> Trial {
    Trial::ignorable_test(name.escape_debug().to_string(), run)
}

fn completion(record: &Record) -> TrialResult {
    match record.status {
        Status::Passed => Ok(Completion::Completed),
        Status::Skipped => Ok(Completion::ignored_with(&record.message)),
        Status::KnownFailure => Ok(Completion::ignored_with("known failure")),
        Status::Failed | Status::Stale => Err(record.message.as_str().into()),
    }
}

fn unknown_names(known: &BTreeSet<String>, cases: &[Case]) -> Vec<Record> {
    let unknown = known.iter().filter(|&name| cases.iter().all(|case| case.name != *name));
    let stale = |name: &String| Record {
        name: name.clone(),
        rules: Vec::new(),
        status: Status::Stale,
        kind: None,
        message: "no such case: remove it from the known failures".into(),
    };
    unknown.map(stale).collect()
}

fn write_reports(suite: &str, records: &[Record], options: &Options) -> Result<()> {
    let write =
        |path, text| fs::write(path, text).with_context(|| format!("cannot write {path:?}"));
    if let Some(path) = &options.json {
        write(path, report::json(suite, records)?)?;
    }
    if let Some(path) = &options.junit {
        write(path, report::junit(suite, records)?)?;
    }
    Ok(())
}
