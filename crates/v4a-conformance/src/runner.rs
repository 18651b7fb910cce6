//! Drives an implementation that is a program.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{self, Path};
use std::process::Command;
use std::time::Duration;

use crate::process::{self, Finished};
use crate::stage::not_stated;
use crate::{
    Detection, Error, Invocation, Observation, Profile, Scenario, Scratch, Verdict, platform,
    visible,
};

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
        }
    }

    /// Sets the profile to judge by. The command finds its name in `V4A_PROFILE`.
    pub fn profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Sets whether the patch goes to standard input.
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
        Ok(match self.observe(&scratch) {
            Ok(Ok(observation)) => scratch.stage().judge(self.profile, &observation),
            Ok(Err(crash)) => {
                Verdict::of(scenario.description(), scenario.rules(self.profile), vec![crash])
            }
            Err(Error::Command { cause, .. }) if cause.kind() == ErrorKind::ArgumentListTooLong => {
                Verdict::Skipped("its patch fits only on standard input".into())
            }
            Err(error) => return Err(error),
        })
    }

    /// Runs the command in a scratch directory without judging it. The inner error tells how it
    /// crashed or hung.
    pub fn observe(&self, scratch: &Scratch<'_>) -> Result<Result<Observation, String>, Error> {
        let (root, patch) = (scratch.stage().root(), scratch.stage().patch());
        let finished = if self.stdin {
            self.call(root, &[], &patch)?
        } else {
            let unfit = || self.cannot_run(ErrorKind::ArgumentListTooLong.into());
            self.call(root, &[platform::argument(&patch).ok_or_else(unfit)?], &[])?
        };
        Ok(finished.outcome().and_then(|outcome| {
            let tree =
                scratch.read_tree().map_err(|error| format!("unreadable result: {error}"))?;
            let observation = Observation::new(tree, outcome);
            Ok(match self.wording {
                true => observation.with_output(finished.stdout, finished.stderr),
                false => observation,
            })
        }))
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
            Err(problem) => case.fail(problem),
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
        process::run(command, input, self.timeout).map_err(|cause| self.cannot_run(cause))
    }

    fn cannot_run(&self, cause: std::io::Error) -> Error {
        Error::Command { program: self.program.clone(), cause }
    }
}
