//! The one error of this crate's calls.

use std::fmt;
use std::path::Path;

use v4a_applier::{Failure, Recovery};
use v4a_invocation::CallError;
use v4a_parser::{FileOp, Patch};

use crate::root::Root;
use crate::words::Subject;
use crate::{Delta, ErrorKind, Options, Wording, json, words};

/// Why an edit was not applied. It displays as the text for the model.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    wording: Wording,
    /// Where the run took place, if it got as far as the files.
    root: Option<Root>,
    /// What was done about a killed commit, before a check or a reviewer refused the edit.
    recovery: Option<Recovery>,
    subject: Subject,
}

impl Error {
    /// An error worded as the options say.
    pub fn new(kind: impl Into<ErrorKind>, options: &Options) -> Self {
        Self(Box::new(Details {
            kind: kind.into(),
            wording: options.wording,
            root: None,
            recovery: None,
            subject: Subject::Patch,
        }))
    }

    pub(crate) fn under(mut self, root: Root) -> Self {
        self.0.root = Some(root);
        self
    }

    pub(crate) fn after(mut self, recovery: Option<Recovery>) -> Self {
        self.0.recovery = recovery;
        self
    }

    /// Words it for whoever asked for this.
    pub(crate) fn of(mut self, subject: Subject) -> Self {
        self.0.subject = subject;
        self
    }

    /// Words it for the author of these operations.
    pub(crate) fn about(self, patch: &Patch<'_>) -> Self {
        if patch.ops.iter().all(FileOp::is_in_the_format) { self } else { self.of(Subject::Edit) }
    }

    pub(crate) fn with_failures(mut self, change: impl FnMut(&mut Failure)) -> Self {
        if let ErrorKind::Apply(error) = &mut self.0.kind {
            error.failures.iter_mut().for_each(change);
        }
        self
    }

    pub(crate) fn of_call(error: CallError, options: &Options) -> Self {
        let kind = match error {
            CallError::BarePatch => ErrorKind::BarePatch,
            CallError::Parse(error) => error.into(),
            CallError::Apply(error) => error.into(),
        };
        Self::new(kind, options)
    }

    /// The structured cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// What was committed all the same, if the run got as far as the files.
    pub fn delta(&self) -> Option<&Delta> {
        match self.kind() {
            ErrorKind::Apply(error) => Some(&error.delta),
            _ => None,
        }
    }

    /// The difference that was made all the same, in git's format.
    pub fn git_diff(&self) -> Vec<u8> {
        let remaining = self.delta().zip(self.0.root.as_ref());
        remaining.map_or_else(Vec::new, |(delta, root)| crate::git_diff::write(&delta.net(), root))
    }

    /// The error as JSON, with a stable code for each problem.
    pub fn to_json(&self) -> json::Outcome {
        json::Outcome {
            errors: words::problems(self.kind()),
            notes: self.notes(),
            committed: json::File::each(self.delta().map_or(&[], Delta::changes), self.root()),
            exact: self.delta().is_none_or(Delta::is_certain),
            ..json::Outcome::new(false, self.to_string())
        }
    }

    fn root(&self) -> &Path {
        self.0.root.as_ref().map_or(Path::new(""), |root| &root.path)
    }

    fn notes(&self) -> Vec<json::Note> {
        let recoveries = [self.0.recovery.as_ref(), self.delta().and_then(Delta::recovery)];
        recoveries.into_iter().flat_map(|it| words::notes::of_recovery(it, self.root())).collect()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::failure(self.kind(), &self.notes(), self.0.wording, self.0.subject))
    }
}

impl std::error::Error for Error {}
