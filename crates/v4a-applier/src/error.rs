//! Why a patch was not applied, and what was changed all the same.

use std::path::{Path, PathBuf};

use crate::{Attempt, Cause, Delta, RootPath};

/// A run that failed.
#[derive(Debug, thiserror::Error)]
#[error("{}", .failures.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
pub struct ApplyError {
    /// What went wrong, in the patch's order.
    pub failures: Vec<Failure>,
    /// What was committed all the same.
    pub delta: Box<Delta>,
    /// Why an all-or-nothing commit could not be undone. The delta then holds the changes that remain.
    pub undo_failure: Option<Box<Failure>>,
    /// How many hunks fit, if only hunks failed and all were tried.
    pub fitting_hunks: Option<usize>,
}

impl ApplyError {
    pub(crate) fn new(failures: Vec<Failure>) -> Self {
        Self::with_delta(failures, Delta::default())
    }

    pub(crate) fn with_delta(failures: Vec<Failure>, delta: Delta) -> Self {
        Self { failures, delta: Box::new(delta), undo_failure: None, fitting_hunks: None }
    }
}

impl From<Failure> for ApplyError {
    fn from(failure: Failure) -> Self {
        Self::new(vec![failure])
    }
}

/// One thing that went wrong with one path.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct Failure {
    /// The index of the patch's operation, if it belongs to one.
    pub op: Option<usize>,
    /// The path as written.
    pub path: String,
    /// The path made absolute, with links unresolved.
    pub absolute: PathBuf,
    /// What was being done.
    pub attempt: Attempt,
    /// Why it failed.
    pub cause: Cause,
    /// For a missing file: a few files of that name in other directories.
    pub namesakes: Box<[String]>,
}

impl Failure {
    /// A failure that belongs to no operation of the patch.
    pub(crate) fn at(path: &Path, root: &Path, attempt: Attempt, cause: Cause) -> Self {
        let (absolute, namesakes) = (path.to_owned(), Box::default());
        Self { op: None, path: RootPath::shown(path, root), absolute, attempt, cause, namesakes }
    }
}
