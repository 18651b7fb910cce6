//! The one error of this crate's calls.

use std::path::PathBuf;
use std::{fmt, io};

use v4a_applier::ApplyError;
use v4a_invocation::CallError;
use v4a_matcher::MatchError;
use v4a_parser::ParseError;

use crate::root::Root;
use crate::{Delta, Options, Wording, json, words};

/// Why a patch was not applied. It displays as the text for the model.
#[derive(Debug)]
pub struct Error {
    kind: Box<ErrorKind>,
    wording: Wording,
    /// Where the run took place, if it got as far as the files.
    root: Option<Root>,
}

/// The cause of an [`Error`].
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

impl Error {
    /// An error worded as the options say.
    pub fn new(kind: impl Into<ErrorKind>, options: &Options) -> Self {
        Self { kind: Box::new(kind.into()), wording: options.wording, root: None }
    }

    pub(crate) fn under(self, root: Root) -> Self {
        Self { root: Some(root), ..self }
    }

    pub(crate) fn of_call(error: CallError, options: &Options) -> Self {
        let kind = match error {
            CallError::BarePatch => ErrorKind::BarePatch,
            CallError::Parse(error) => error.into(),
            CallError::Apply(error) => error.into(),
            other => ErrorKind::BadCall(other.to_string()),
        };
        Self::new(kind, options)
    }

    /// The structured cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// What was committed all the same, if the run got as far as the files.
    pub fn delta(&self) -> Option<&Delta> {
        match &*self.kind {
            ErrorKind::Apply(error) => Some(&error.delta),
            _ => None,
        }
    }

    /// The difference that was made all the same, in git's format.
    pub fn git_diff(&self) -> Vec<u8> {
        let standing = self.delta().zip(self.root.as_ref());
        standing.map_or_else(Vec::new, |(delta, root)| crate::git_diff::write(&delta.net(), root))
    }

    /// The error as JSON, with a stable code for each problem.
    pub fn to_json(&self) -> json::Outcome {
        json::Outcome::of_failure(self)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::failure(self, self.wording))
    }
}

impl std::error::Error for Error {}
