//! The causes of an error.

use std::io;
use std::path::PathBuf;

use v4a_applier::{ApplyError, ReplaceError};
use v4a_matcher::MatchError;
use v4a_parser::ParseError;

/// The cause of an [`crate::Error`].
#[derive(Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The patch, or the files given in memory, could not be read.
    Input(io::Error),
    /// The text is not a patch.
    Parse(ParseError),
    /// The patch has no operations.
    Empty,
    /// The root directory cannot be opened.
    Root {
        /// The directory, as given.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// Operations failed.
    Apply(ApplyError),
    /// The hunks given to [`crate::apply_diff`] do not fit the text.
    Match(MatchError),
    /// A command line is a patch, with no program to apply it.
    BarePatch,
    /// A tool call is malformed, in this way.
    BadCall(String),
    /// The patch names this environment, which the host does not have.
    UnknownEnvironment(String),
    /// The host did not approve the plan.
    NotApproved,
    /// The host refused the plan, for this reason.
    Rejected(String),
    /// An edit quotes nothing of a file, and the file is not as the session has last seen it.
    NotRead {
        /// The file, as written.
        path: String,
        /// Whether it has been seen at all.
        was_read: bool,
    },
    /// The string given to [`crate::apply_replace`] cannot be replaced.
    Replace(ReplaceError),
    /// A checkpoint cannot be used, for this reason.
    BadCheckpoint(&'static str),
    /// A tool call has this status, so the model may not have written all of it.
    UnfinishedCall(String),
    /// The files or hunks chosen from a plan do not make a plan, for this reason.
    BadChoice(String),
    /// The session holds no dry run with this call ID.
    UnknownPlan(String),
    /// The session has no commit that is not undone.
    NothingToUndo,
    /// The session's earlier commits are past its [`crate::HistoryLimit`].
    PastHistory,
}

impl From<ParseError> for ErrorKind {
    fn from(error: ParseError) -> Self {
        Self::Parse(error)
    }
}

impl From<ApplyError> for ErrorKind {
    fn from(error: ApplyError) -> Self {
        Self::Apply(error)
    }
}
