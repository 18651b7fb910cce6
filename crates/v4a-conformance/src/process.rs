//! Runs one command within limits, collects what it printed, and leaves none of its processes.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use crate::{Outcome, platform};

const KEPT_OUTPUT_BYTES: u64 = 1 << 20;
const MOST_OUTPUT_BYTES: u64 = 16 << 20;
const CHECK_EVERY: Duration = Duration::from_millis(10);

#[derive(PartialEq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
    Interrupted,
}

pub(crate) struct Finished {
    pub(crate) ending: Ending,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

impl Finished {
    /// The outcome, or how the command failed to reach one.
    pub(crate) fn outcome(&self) -> Result<Outcome, String> {
        let ending = match self.ending {
            Ending::Exited(status) => match status.code() {
                Some(0) => return Ok(Outcome::Applied),
                Some(1) => return Ok(Outcome::Refused),
                _ => format!("crashed ({status}); only exit status 1 is a refusal"),
            },
            Ending::OutOfTime => "ran out of time and was killed".into(),
            Ending::TooMuchOutput => {
                format!("printed more than {} MiB and was killed", MOST_OUTPUT_BYTES >> 20)
            }
            Ending::Interrupted => "was interrupted".into(),
        };
        Err(format!("the command {ending}"))
    }
}

/// The streams are files, not pipes: nothing can block on them, and no thread has to drain them.
pub(crate) fn run(
    mut command: Command,
    input: &[u8],
    limit: Duration,
    stop: &AtomicBool,
) -> io::Result<Finished> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    platform::isolate(&mut command);

    let mut child = command.spawn()?;
    let ending = watch(&mut child, [&stdout, &stderr], Instant::now() + limit, stop);
    // Even a command that has ended may have left children running.
    platform::kill(&mut child)?;
    child.wait()?;
    Ok(Finished { ending: ending?, stdout: read_back(stdout)?, stderr: read_back(stderr)? })
}

fn watch(
    child: &mut Child,
    [stdout, stderr]: [&File; 2],
    deadline: Instant,
    stop: &AtomicBool,
) -> io::Result<Ending> {
    loop {
        let status = child.wait_timeout(CHECK_EVERY)?;
        if stop.load(Ordering::Relaxed) {
            return Ok(Ending::Interrupted);
        }
        if stdout.metadata()?.len() + stderr.metadata()?.len() > MOST_OUTPUT_BYTES {
            return Ok(Ending::TooMuchOutput);
        }
        match status {
            Some(status) => return Ok(Ending::Exited(status)),
            None if Instant::now() >= deadline => return Ok(Ending::OutOfTime),
            None => {}
        }
    }
}

fn read_back(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(KEPT_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
