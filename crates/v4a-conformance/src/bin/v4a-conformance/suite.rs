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

use crate::known_failures;
use crate::report::{self, Record, Status};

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
    run: Box<dyn FnOnce() -> Result<Verdict, Error> + Send>,
}

impl Case {
    pub(crate) fn new(
        name: &str,
        rules: &[String],
        run: impl FnOnce() -> Result<Verdict, Error> + Send + 'static,
    ) -> Self {
        Self { name: name.to_owned(), rules: rules.to_vec(), run: Box::new(run) }
    }

    fn matches_any(&self, patterns: &[String]) -> bool {
        patterns.iter().any(|text| {
            self.name.contains(text) || self.rules.iter().any(|rule| rule.starts_with(text))
        })
    }

    fn record(self, is_known_failure: bool) -> Result<Record, Error> {
        let (status, message) = match ((self.run)()?, is_known_failure) {
            (Verdict::Passed, false) => (Status::Passed, String::new()),
            (Verdict::Passed, true) => {
                (Status::Stale, "it passes: remove it from the known failures".into())
            }
            (Verdict::Failed(failure), false) => (Status::Failed, failure.to_string()),
            (Verdict::Failed(failure), true) => (Status::KnownFailure, failure.to_string()),
            (Verdict::Skipped(reason), _) => (Status::Skipped, reason),
            (other, _) => (Status::Failed, format!("{other:?}")),
        };
        Ok(Record { name: self.name, rules: self.rules, status, message })
    }
}

pub(crate) fn run(suite: &str, mut cases: Vec<Case>, options: &Options) -> Result<ExitCode> {
    let known = options.known_failures.as_deref().map(known_failures::read).transpose()?;
    let known = known.unwrap_or_default();
    let mut records = unknown_names(&known, &cases);

    cases.retain(|case| options.filter.is_empty() || case.matches_any(&options.filter));
    cases.retain(|case| !case.matches_any(&options.skip));
    ensure!(!cases.is_empty(), "there are no cases to run for {suite}");

    let (sender, finished) = mpsc::channel();
    let fault = Arc::new(OnceLock::new());
    let mut trials: Vec<_> = records
        .iter()
        .map(|record| {
            let result = completion(record);
            trial(&record.name, move || result)
        })
        .collect();
    for case in cases {
        let (sender, fault, is_known) = (sender.clone(), fault.clone(), known.contains(&case.name));
        trials.push(trial(&case.name.clone(), move || {
            // A fault such as a missing command would strike every case: report it once.
            if fault.get().is_none() {
                match case.record(is_known) {
                    Ok(record) => {
                        let result = completion(&record);
                        sender.send(record)?;
                        return result;
                    }
                    Err(error) => {
                        _ = fault.set(error);
                        return Err("it could not be run".into());
                    }
                }
            }
            Ok(Completion::ignored_with("not run"))
        }));
    }
    let arguments = Arguments {
        test_threads: options.jobs.map(NonZeroUsize::get),
        quiet: options.quiet,
        ..Arguments::default()
    };
    let conclusion = libtest_mimic::run(&arguments, trials);
    if let Some(fault) = fault.get() {
        bail!("{fault}");
    }

    records.extend(finished.try_iter());
    records.sort_by(|a, b| a.name.cmp(&b.name));
    write_reports(suite, &records, options)?;
    Ok(if conclusion.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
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
