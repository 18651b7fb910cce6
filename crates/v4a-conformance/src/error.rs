//! What stops the suite itself, as opposed to what an implementation gets wrong.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Failure, visible};

const ADVICE: &str =
    "It runs in a scratch directory, so a path among its arguments must be absolute.";

/// A fault in the corpus, the machine or the request. A wrong result is a [`crate::Verdict`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or directory could not be read or written.
    #[error("{}: {cause}", visible::path(path))]
    #[non_exhaustive]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A scenario folder or a file of cases breaks the format.
    #[error("{}: {}", visible::path(path), visible::without_controls(problem))]
    #[non_exhaustive]
    Malformed {
        /// The folder or file.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// The command under test could not be run.
    #[error("cannot run {}: {cause}", visible::path(Path::new(program)))]
    #[non_exhaustive]
    Command {
        /// The program as it was named.
        program: OsString,
        /// What the system said.
        cause: io::Error,
    },
    /// The command under test does not apply a trivial patch, so its refusals would mean nothing.
    #[error("the command does not apply a trivial patch, so nothing was tested\n{ADVICE}\n\n{0}")]
    NotWorking(Failure),
    /// The command under test does not apply a trivial list of edits.
    #[error(
        "the command does not apply a trivial list of edits, so nothing was tested\n{ADVICE}\n\n{0}"
    )]
    EditsNotWorking(Failure),
    /// The run was told to stop.
    #[error("interrupted")]
    Interrupted,
    /// The name is not that of a profile.
    #[error("unknown profile {0:?}: use codex or safe")]
    UnknownProfile(String),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn malformed(path: &Path) -> impl FnOnce(String) -> Self {
        move |problem| Self::Malformed { path: path.to_owned(), problem }
    }
}
