//! The causes of an error.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use v4a_applier::{ApplyError, BadPattern, Cause};
use v4a_parser::ParseError;

use crate::{Content, Encoding};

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
    /// An edit of a text that is in no file failed, as in [`crate::apply_diff`].
    Text(Cause),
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
    /// An edit quotes nothing of a file, and the model has not seen what it would change.
    Unseen(Box<Unseen>),
    /// The session has just made this very edit of this file, and only a repair would make it again.
    Repeated(String),
    /// A pattern of the options would match nothing.
    BadPattern(BadPattern),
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

/// What a model has not seen of a file that it would overwrite.
#[derive(Debug)]
pub struct Unseen {
    /// As written.
    pub(crate) path: String,
    /// Absolute, with links resolved.
    pub(crate) file: PathBuf,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) kind: UnseenKind,
}

#[derive(Debug)]
pub(crate) enum UnseenKind {
    /// It has never read the file.
    File,
    /// Something else has changed the file. Its earlier content may have been too large to keep.
    Change { earlier: Option<Content>, present: Content },
    /// A write would drop these lines, counted from 1, which no view has shown.
    Lines(Vec<Range<usize>>),
    /// An insertion would go to this line, and no view has shown its neighbours.
    Place(usize),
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

impl From<BadPattern> for ErrorKind {
    fn from(error: BadPattern) -> Self {
        Self::BadPattern(error)
    }
}
