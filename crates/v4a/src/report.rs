//! The result of an edit that was committed.

use std::fmt;
use std::sync::Arc;

use crate::root::Root;
use crate::words::Success;
use crate::{Delta, Options, json};

/// An edit that was applied or undone. It displays as the summary and notes for the model.
#[derive(Clone, Debug)]
pub struct Report {
    /// A session's history shares it.
    pub(crate) delta: Arc<Delta>,
    /// Those that are about no one change.
    notes: Vec<json::Note>,
    root: Root,
    options: Arc<Options>,
}

impl Report {
    pub(crate) fn new(delta: Delta, notes: Vec<json::Note>, root: Root, options: &Options) -> Self {
        Self { delta: delta.into(), notes, root, options: options.clone().into() }
    }

    /// What was committed.
    pub fn delta(&self) -> &Delta {
        &self.delta
    }

    /// The difference that the edit made, in git's format.
    pub fn git_diff(&self) -> Vec<u8> {
        crate::git_diff::write(&self.delta.net(), &self.root)
    }

    /// The report as JSON.
    pub fn to_json(&self) -> json::Outcome {
        self.summary().to_json()
    }

    fn summary(&self) -> Success<'_> {
        Success {
            changes: self.delta.changes(),
            notes: &self.notes,
            delta: Some(&self.delta),
            root: &self.root.path,
            options: &self.options,
        }
    }
}

impl json::Outcome {
    /// The outcome of a report or an error, with its diff.
    #[cfg(feature = "json")]
    pub fn with_diff_of(result: &Result<Report, crate::Error>) -> Self {
        match result {
            Ok(report) => report.to_json().with_diff(&report.git_diff()),
            Err(error) => error.to_json().with_diff(&error.git_diff()),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}
