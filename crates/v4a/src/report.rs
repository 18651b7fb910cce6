//! The result of a patch that was applied.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use v4a_parser::Repair;

use crate::words::Success;
use crate::{Delta, Wording, json};

/// A patch that was applied. It displays as the summary and notes for the model.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) delta: Delta,
    pub(crate) repairs: Vec<Repair>,
    pub(crate) root: Arc<Path>,
    pub(crate) wording: Wording,
}

impl Report {
    /// What was committed.
    pub fn delta(&self) -> &Delta {
        &self.delta
    }

    /// The difference that the patch made, in git's format.
    pub fn git_diff(&self) -> Vec<u8> {
        crate::git_diff::write(&self.delta.net(), &self.root)
    }

    /// The report as JSON.
    pub fn to_json(&self) -> json::Outcome {
        json::Outcome::of_success(&self.told())
    }

    fn told(&self) -> Success<'_> {
        let (changes, repairs, wording) = (self.delta.changes(), &self.repairs[..], self.wording);
        Success { changes, repairs, delta: Some(&self.delta), root: &self.root, wording }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.told().fmt(f)
    }
}
