//! The one error of this crate's calls.

use std::fmt;

use v4a_applier::Failure;
use v4a_invocation::CallError;
use v4a_parser::{FileOp, Patch};

use crate::root::Root;
use crate::words::Request;
use crate::{Delta, ErrorKind, Options, Wording, json, words};

/// Why a patch was not applied. It displays as the text for the model.
#[derive(Debug)]
pub struct Error {
    kind: Box<ErrorKind>,
    wording: Wording,
    /// Where the run took place, if it got as far as the files.
    root: Option<Root>,
    request: Request,
}

impl Error {
    /// An error worded as the options say.
    pub fn new(kind: impl Into<ErrorKind>, options: &Options) -> Self {
        Self {
            kind: Box::new(kind.into()),
            wording: options.wording,
            root: None,
            request: Request::Patch,
        }
    }

    pub(crate) fn under(self, root: Root) -> Self {
        Self { root: Some(root), ..self }
    }

    /// Words it for the author of these operations.
    pub(crate) fn about(self, patch: &Patch<'_>) -> Self {
        if patch.ops.iter().all(FileOp::is_in_the_format) { self } else { self.of_edit() }
    }

    pub(crate) fn of_edit(self) -> Self {
        Self { request: Request::Edit, ..self }
    }

    pub(crate) fn of_read(self) -> Self {
        Self { request: Request::Read, ..self }
    }

    pub(crate) fn of_undo(self) -> Self {
        Self { request: Request::Undo, ..self }
    }

    pub(crate) fn with_failures(mut self, change: impl FnMut(&mut Failure)) -> Self {
        if let ErrorKind::Apply(error) = &mut *self.kind {
            error.failures.iter_mut().for_each(change);
        }
        self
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
        let root = self.root.as_ref().map_or("".as_ref(), |root| &*root.path);
        json::Outcome {
            errors: words::problems(&self.kind),
            committed: json::File::each(self.delta().map_or(&[], Delta::changes), root),
            exact: self.delta().is_none_or(Delta::is_certain),
            ..json::Outcome::new(false, self.to_string())
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::failure(&self.kind, self.wording, self.request))
    }
}

impl std::error::Error for Error {}
