//! Runs the conformance suite against any program.

mod known_failures;
mod report;
mod suite;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use v4a_conformance::{Corpus, Profile, Runner};

use crate::suite::Case;

/// The conformance suite of the apply_patch format.
///
/// Exits with 0 if every case passes, 1 if one fails, and 2 if the suite could not be run.
#[derive(Parser)]
#[command(version)]
enum Cli {
    /// Run the scenarios against a command that applies a patch in its working directory
    Run {
        /// The rules to judge by, codex or safe; the command finds it in V4A_PROFILE
        #[arg(long, default_value_t)]
        profile: Profile,
        /// Pass the patch on standard input, not as the last argument
        #[arg(long)]
        stdin: bool,
        #[command(flatten)]
        target: Target,
    },
    /// Run the invocation cases against a command that takes an argv and prints a JSON verdict
    Detect(Target),
    /// Write the built-in corpus into a new or empty directory
    Export {
        /// Where to write it
        dir: PathBuf,
    },
}

#[derive(clap::Args)]
struct Target {
    /// Use the corpus, or the one scenario, in DIR instead of the built-in corpus
    #[arg(long, value_name = "DIR")]
    scenarios: Option<PathBuf>,
    /// Judge messages too
    #[arg(long)]
    wording: bool,
    /// The time limit of each case
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    suite: suite::Options,
    /// The implementation. It runs in scratch directories, so give its arguments as absolute paths
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Target {
    fn corpus(&self) -> Result<Corpus> {
        Ok(self.scenarios.as_deref().map_or_else(Corpus::embedded, Corpus::load)?)
    }

    fn runner(&self) -> Result<Runner> {
        let (program, args) = self.command.split_first().context("no command was given")?;
        Ok(Runner::new(program, args).wording(self.wording).timeout(self.timeout))
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let limit = Duration::try_from_secs_f64(text.parse()?)?;
    anyhow::ensure!(!limit.is_zero(), "it must be more than zero");
    Ok(limit)
}

fn execute(cli: Cli) -> Result<ExitCode> {
    match cli {
        Cli::Run { profile, stdin, target } => {
            let runner = target.runner()?.profile(profile).stdin(stdin);
            let corpus = target.corpus()?;
            let stated = corpus.scenarios().iter().filter(|scenario| scenario.applies_to(profile));
            let cases = stated.map(|scenario| {
                let (runner, owned) = (runner.clone(), scenario.clone());
                Case::new(scenario.name(), scenario.rules(profile), move || runner.run(&owned))
            });
            suite::run(profile.name(), cases.collect(), &target.suite)
        }
        Cli::Detect(target) => {
            let runner = target.runner()?;
            let corpus = target.corpus()?;
            let cases = corpus.invocations().iter().map(|case| {
                let (runner, owned) = (runner.clone(), case.clone());
                Case::new(case.name(), case.rules(), move || runner.detect(&owned))
            });
            suite::run("invocations", cases.collect(), &target.suite)
        }
        Cli::Export { dir } => {
            Corpus::export_embedded(&dir)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn main() -> ExitCode {
    execute(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
