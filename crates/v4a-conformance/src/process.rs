//! Runs one command under a time limit and collects what it printed.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::{Outcome, platform, visible};

const MOST_OUTPUT_BYTES: u64 = 1 << 20;

pub(crate) struct Finished {
    /// `None` if time ran out.
    status: Option<ExitStatus>,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

impl Finished {
    /// The outcome, or how the command failed to reach one.
    pub(crate) fn outcome(&self) -> Result<Outcome, String> {
        let ending = match self.status.map(|status| (status.code(), status)) {
            Some((Some(0), _)) => return Ok(Outcome::Applied),
            Some((Some(1), _)) => return Ok(Outcome::Refused),
            Some((_, status)) => format!("crashed ({status}); only exit status 1 is a refusal"),
            None => "ran out of time and was killed".to_owned(),
        };
        Err(format!("the command {ending}\nstderr: {}", visible::text(&self.stderr)))
    }
}

/// The streams are files, not pipes: nothing can block on them, and no thread has to drain them.
pub(crate) fn run(mut command: Command, input: &[u8], limit: Duration) -> io::Result<Finished> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    platform::isolate(&mut command);

    let mut child = command.spawn()?;
    let status = child.wait_timeout(limit)?;
    if status.is_none() {
        platform::kill(&mut child)?;
        child.wait()?;
    }
    Ok(Finished { status, stdout: read_back(stdout)?, stderr: read_back(stderr)? })
}

fn read_back(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
