//! Drives an implementation that is a program.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::process::{self, Ending, Finished};
use crate::stage::not_stated;
use crate::terms::ROOT;
use crate::{
    Detection, Entry, Error, Failure, FailureKind, Form, Invocation, Observation, Outcome, Profile,
    Scenario, Scratch, Verdict, platform, visible,
};

/// An Update and an Add, each with the file that must come to hold `new`.
const TRIVIAL_PATCHES: [(&str, &str); 2] = [
    ("*** Begin Patch\n*** Update File: f\n@@\n-old\n+new\n*** End Patch\n", "f"),
    ("*** Begin Patch\n*** Add File: g\n+new\n*** End Patch\n", "g"),
];
/// A replacement and a write, likewise.
const TRIVIAL_EDITS: [(&str, &str); 2] = [
    (r#"[{"op": "replace", "path": "f", "old": "old", "new": "new"}]"#, "f"),
    (r#"[{"op": "write", "path": "g", "content": "new\n"}]"#, "g"),
];
/// Longer limits are cut to this, so that a deadline can always be computed.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// A command under test, and how to call and judge it.
#[derive(Clone, Debug)]
pub struct Runner {
    program: OsString,
    args: Vec<OsString>,
    profile: Profile,
    stdin: bool,
    wording: bool,
    timeout: Duration,
    stop: Arc<AtomicBool>,
}

impl Runner {
    /// A runner that passes the patch as the last argument, under the `codex` profile, with a
    /// limit of ten seconds, and does not judge wording. The command runs in scratch
    /// directories: `program` may be a relative path, but paths in `args` must be absolute.
    pub fn new<A: Into<OsString>>(
        program: impl Into<OsString>,
        args: impl IntoIterator<Item = A>,
    ) -> Self {
        Self {
            program: program.into(),
            args: args.into_iter().map(Into::into).collect(),
            profile: Profile::default(),
            stdin: false,
            wording: false,
            timeout: Duration::from_secs(10),
            stop: Arc::default(),
        }
    }

    /// Sets the profile to judge by. The command finds its name in `V4A_PROFILE`.
    pub fn profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Sets whether a patch goes to standard input. A list of edits always does.
    pub fn stdin(self, stdin: bool) -> Self {
        Self { stdin, ..self }
    }

    /// Sets whether what the command prints is judged too.
    pub fn wording(self, wording: bool) -> Self {
        Self { wording, ..self }
    }

    /// Sets the time limit of each case.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(LONGEST_TIMEOUT), ..self }
    }

    /// Once `stop` is true, a running command is killed, and calls fail with [`Error::Interrupted`].
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Fails with [`Error::NotWorking`] unless the command applies a trivial Update or Add. One
    /// that cannot even start would otherwise pass every scenario that asks for a refusal.
    pub fn check_command(&self) -> Result<(), Error> {
        match self.try_both(Form::Patch, TRIVIAL_PATCHES)? {
            Some(failure) => Err(Error::NotWorking(failure)),
            None => Ok(()),
        }
    }

    /// Fails with [`Error::EditsNotWorking`] unless the command applies a trivial replacement or
    /// write.
    pub fn check_edit_command(&self) -> Result<(), Error> {
        match self.try_both(Form::Edits, TRIVIAL_EDITS)? {
            Some(failure) => Err(Error::EditsNotWorking(failure)),
            None => Ok(()),
        }
    }

    /// The failure of the first change, unless one of the two is applied.
    fn try_both(
        &self,
        form: Form,
        [first, second]: [(&str, &str); 2],
    ) -> Result<Option<Failure>, Error> {
        match self.try_trivial(form, first)? {
            Some(failure) if self.try_trivial(form, second)?.is_some() => Ok(Some(failure)),
            _ => Ok(None),
        }
    }

    fn try_trivial(
        &self,
        form: Form,
        (patch, file): (&str, &str),
    ) -> Result<Option<Failure>, Error> {
        let scenario = Scenario::trivial(form, patch);
        let scratch = Scratch::new(&scenario)?;
        let finished = self.apply(&scratch)?;
        let (kind, problem) = match self.observation(&scratch, &finished) {
            Err(crash) => (FailureKind::Crash, crash),
            Ok(seen) if seen.outcome() == Outcome::Refused => {
                (FailureKind::Refusal, "the command exited with 1".into())
            }
            Ok(seen) => match seen.tree().get(Path::new(ROOT).join(file)) {
                // Line endings are the scenarios' business.
                Some(Entry::File { content, .. }) if content.trim_ascii() == b"new" => {
                    return Ok(None);
                }
                _ => (FailureKind::WrongEdit, format!("{file} does not hold the line \"new\"")),
            },
        };
        let passed =
            if self.uses_stdin(form) { "on standard input" } else { "as the last argument" };
        let problems = vec![problem, format!("the {form} was passed {passed}")];
        Ok(Some(with_output(scratch.stage().failure(self.profile, kind, problems), &finished)))
    }

    /// Runs the command on a scenario in a fresh scratch directory, and judges the result.
    pub fn run(&self, scenario: &Scenario) -> Result<Verdict, Error> {
        if !scenario.applies_to(self.profile) {
            return Ok(not_stated(self.profile));
        }
        let scratch = match Scratch::new(scenario) {
            Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::Unsupported => {
                return Ok(Verdict::Skipped("this platform cannot hold its input".into()));
            }
            other => other?,
        };
        let finished = match self.apply(&scratch) {
            Err(Error::Command { cause, .. }) if cause.kind() == ErrorKind::ArgumentListTooLong => {
                return Ok(Verdict::Skipped("its patch fits only on standard input".into()));
            }
            other => other?,
        };
        let stage = scratch.stage();
        let failure = match self.observation(&scratch, &finished) {
            Ok(observation) => match stage.judge(self.profile, &observation) {
                Verdict::Failed(failure) => failure,
                verdict => return Ok(verdict),
            },
            Err(crash) => stage.failure(self.profile, FailureKind::Crash, vec![crash]),
        };
        Ok(Verdict::Failed(with_output(failure, &finished)))
    }

    /// Runs the command in a scratch directory without judging it. The inner error tells how it
    /// crashed or hung.
    pub fn observe(&self, scratch: &Scratch<'_>) -> Result<Result<Observation, String>, Error> {
        let finished = self.apply(scratch)?;
        let with_stderr = |crash| format!("{crash}\nstderr: {}", visible::text(&finished.stderr));
        Ok(self.observation(scratch, &finished).map_err(with_stderr))
    }

    /// Runs the command with a case's argv as further arguments, and judges the JSON that it
    /// prints, which is that of a [`Detection`].
    pub fn detect(&self, case: &Invocation) -> Result<Verdict, Error> {
        let dir = tempfile::tempdir().map_err(Error::io(&std::env::temp_dir()))?;
        let argv: Vec<_> = case.argv().iter().map(OsString::from).collect();
        let finished = self.call(dir.path(), &argv, &[])?;
        let answer = finished.outcome().and_then(|_| {
            serde_json::from_slice(&finished.stdout).map_err(|_| {
                format!("stdout is not a verdict: {}", visible::text(&finished.stdout))
            })
        });
        Ok(match answer {
            Ok(Detection::Error { .. }) if !self.wording => case.judge(&Detection::error(None)),
            Ok(answer) => case.judge(&answer),
            Err(problem) => {
                Verdict::Failed(with_output(case.failure(FailureKind::Crash, problem), &finished))
            }
        })
    }

    fn apply(&self, scratch: &Scratch<'_>) -> Result<Finished, Error> {
        let (root, patch) = (scratch.stage().root(), scratch.stage().patch());
        if self.uses_stdin(scratch.stage().form()) {
            return self.call(root, &[], &patch);
        }
        let unfit = || self.cannot_run(ErrorKind::ArgumentListTooLong.into());
        self.call(root, &[platform::argument(&patch).ok_or_else(unfit)?], &[])
    }

    fn uses_stdin(&self, form: Form) -> bool {
        self.stdin || form == Form::Edits
    }

    fn observation(&self, scratch: &Scratch<'_>, run: &Finished) -> Result<Observation, String> {
        let outcome = run.outcome()?;
        let tree = scratch.read_tree().map_err(|error| format!("unreadable result: {error}"))?;
        let observation = Observation::new(tree, outcome);
        Ok(match self.wording {
            true => observation.with_output(&run.stdout[..], &run.stderr[..]),
            false => observation,
        })
    }

    fn call(&self, dir: &Path, last_args: &[OsString], input: &[u8]) -> Result<Finished, Error> {
        let named = Path::new(&self.program);
        // Links stay unresolved, because Codex acts on the name that it is called by.
        let program = match named.components().count() {
            0 | 1 => named.to_owned(),
            _ => path::absolute(named).map_err(|cause| self.cannot_run(cause))?,
        };
        let mut command = Command::new(program);
        command.args(&self.args).args(last_args).current_dir(dir).env("PWD", dir);
        command.env("V4A_PROFILE", self.profile.name());
        match process::run(command, input, self.timeout, &self.stop) {
            Ok(finished) if finished.ending == Ending::Interrupted => Err(Error::Interrupted),
            result => result.map_err(|cause| self.cannot_run(cause)),
        }
    }

    fn cannot_run(&self, cause: std::io::Error) -> Error {
        Error::Command { program: self.program.clone(), cause }
    }
}

fn with_output(failure: Failure, finished: &Finished) -> Failure {
    failure.showing("stdout", &finished.stdout).showing("stderr", &finished.stderr)
}
