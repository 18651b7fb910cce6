//! Runs the conformance suite against any program.

mod known_failures;
mod report;
mod suite;
mod summary;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use signal_hook::consts::TERM_SIGNALS;
use v4a_conformance::{Corpus, Profile, Runner};

use crate::suite::{Case, Suite};

/// What shells give for Ctrl-C.
const INTERRUPTED: u8 = 130;
const DEFAULT_TIMEOUT: &str = "10";

/// The conformance suite of the apply_patch format.
///
/// Exits with 0 if every case passes, 1 if one fails, and 2 if the suite could not be run.
#[derive(Parser)]
#[command(version)]
enum Cli {
    /// Run the scenarios against a command that applies a patch in its working directory
    Run(Run),
    /// Run the invocation cases against a command that takes an argv and prints a JSON verdict
    Detect(Target),
    /// Write the built-in corpus into a new or empty directory, or as one JSON file
    #[group(required = true, multiple = false)]
    Export {
        /// The directory
        dir: Option<PathBuf>,
        /// The JSON file, for testing a function without a process
        #[arg(long, value_name = "FILE")]
        json: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
struct Run {
    /// The rules to judge by, codex or safe; the command finds it in V4A_PROFILE [default: codex,
    /// or safe with --edits]
    #[arg(long)]
    profile: Option<Profile>,
    /// Run the scenarios that hold replacements and writes, in place of those that hold a patch;
    /// the command gets their JSON on standard input
    #[arg(long)]
    edits: bool,
    /// Pass the patch on standard input, not as the last argument
    #[arg(long)]
    stdin: bool,
    /// Run the scenarios even if the command does not apply a trivial patch or edit
    #[arg(long)]
    no_first_check: bool,
    #[command(flatten)]
    target: Target,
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
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = seconds)]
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

    fn runner(&self, stop: Arc<AtomicBool>) -> Result<Runner> {
        let (program, args) = self.command.split_first().context("no command was given")?;
        Ok(Runner::new(program, args).wording(self.wording).timeout(self.timeout).stopped_by(stop))
    }

    /// The command line that runs one case again, after these first arguments.
    fn repeating(&self, task: &[&str], case: &str) -> String {
        let mut words: Vec<OsString> = std::env::args_os().take(1).collect();
        words.extend(task.iter().map(Into::into));
        words.extend(self.scenarios.iter().flat_map(|dir| ["--scenarios".into(), dir.into()]));
        words.extend(self.wording.then(|| "--wording".into()));
        let timeout = self.timeout.as_secs_f64().to_string();
        if timeout != DEFAULT_TIMEOUT {
            words.extend(["--timeout".into(), timeout.into()]);
        }
        words.extend(["--filter", case, "--"].map(Into::into));
        let words: Vec<_> =
            words.iter().chain(&self.command).map(|word| word.to_string_lossy()).collect();
        let line = shlex::try_join(words.iter().map(|word| &**word)).unwrap_or_default();
        line.replace(|character: char| character.is_control() && character != '\n', "?")
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let limit = Duration::try_from_secs_f64(text.parse()?)?;
    ensure!(!limit.is_zero(), "it must be more than zero");
    Ok(limit)
}

fn run_scenarios(options: Run, stop: Arc<AtomicBool>) -> Result<ExitCode> {
    let Run { profile, edits, stdin, no_first_check, target } = options;
    let profile = profile.unwrap_or(if edits { Profile::Safe } else { Profile::Codex });
    ensure!(!edits || profile == Profile::Safe, "only the safe profile has rules for --edits");
    let runner = target.runner(stop)?.profile(profile).stdin(stdin);
    let mut task = vec!["run", "--profile", profile.name()];
    task.extend(edits.then_some("--edits"));
    task.extend(stdin.then_some("--stdin"));
    task.extend(no_first_check.then_some("--no-first-check"));

    let corpus = target.corpus()?;
    let scenarios = if edits { corpus.edit_scenarios() } else { corpus.scenarios() };
    let lacks_option = scenarios.is_empty() && !corpus.edit_scenarios().is_empty();
    ensure!(!lacks_option, "these scenarios hold edits and no patch: run them with --edits");
    let stated = scenarios.iter().filter(|scenario| scenario.applies_to(profile));
    let cases = stated.map(|scenario| {
        let (runner, owned, name) = (runner.clone(), scenario.clone(), scenario.name());
        let again = target.repeating(&task, name);
        Case::new(name, scenario.rules(profile), again, move || runner.run(&owned))
    });
    let suite_name = if edits { "edits" } else { profile.name() };
    let suite = Suite::select(suite_name, cases.collect(), &target.suite)?;
    match (no_first_check, edits) {
        (true, _) => {}
        (false, true) => runner.check_edit_command()?,
        (false, false) => runner.check_command()?,
    }
    suite.run()
}

fn execute(cli: Cli, stop: Arc<AtomicBool>) -> Result<ExitCode> {
    match cli {
        Cli::Run(options) => run_scenarios(options, stop),
        Cli::Detect(target) => {
            let runner = target.runner(stop)?;
            let corpus = target.corpus()?;
            let cases = corpus.invocations().iter().map(|case| {
                let (runner, owned) = (runner.clone(), case.clone());
                let again = target.repeating(&["detect"], case.name());
                Case::new(case.name(), case.rules(), again, move || runner.detect(&owned))
            });
            Suite::select("invocations", cases.collect(), &target.suite)?.run()
        }
        Cli::Export { dir, json } => {
            dir.as_deref().map(Corpus::export_embedded).transpose()?;
            if let Some(path) = json {
                let written = std::fs::write(&path, Corpus::embedded()?.to_json());
                written.with_context(|| format!("cannot write {path:?}"))?;
            }
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// Commands run in process groups of their own, which no Ctrl-C reaches. So a signal only raises
/// the flag, and each case then kills its command and removes its scratch directory.
fn stop_on_signals(stop: &Arc<AtomicBool>) -> Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, stop.clone())?;
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, stop.clone())?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let (cli, stop) = (Cli::parse(), Arc::default());
    stop_on_signals(&stop).and_then(|()| execute(cli, stop.clone())).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(if stop.load(Ordering::Relaxed) { INTERRUPTED } else { 2 })
    })
}
