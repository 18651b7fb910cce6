//! The result of a request that succeeded.

use std::fmt;
use std::sync::Arc;

use crate::root::Root;
use crate::words::Success;
use crate::{Delta, Plan, Wording, json};

/// A patch that was applied. It displays as the summary and notes for the model.
///
/// A tool call that asks for a dry run or for a session's diff gets one too, with an empty delta.
#[derive(Clone, Debug)]
pub struct Report {
    /// A session's history shares it.
    pub(crate) delta: Arc<Delta>,
    pub(crate) notes: Vec<json::Note>,
    pub(crate) root: Root,
    pub(crate) wording: Wording,
    pub(crate) subject: Subject,
}

/// What a report tells of.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Commit,
    DryRun(Box<Plan>),
    SessionDiff(Vec<u8>),
    /// The answer to a request that changes nothing, such as a view.
    Text(String),
}

impl Report {
    /// What was committed.
    pub fn delta(&self) -> &Delta {
        &self.delta
    }

    /// The plan, if this was a dry run.
    pub fn plan(&self) -> Option<&Plan> {
        match &self.subject {
            Subject::DryRun(plan) => Some(plan),
            Subject::Commit | Subject::SessionDiff(_) | Subject::Text(_) => None,
        }
    }

    /// The difference that the patch made or would make, in git's format.
    pub fn git_diff(&self) -> Vec<u8> {
        match &self.subject {
            Subject::Commit | Subject::Text(_) => {
                crate::git_diff::write(&self.delta.net(), &self.root)
            }
            Subject::DryRun(plan) => plan.diff(),
            Subject::SessionDiff(diff) => diff.clone(),
        }
    }

    /// The report as JSON.
    pub fn to_json(&self) -> json::Outcome {
        let mut outcome = self.told().to_json();
        if let Subject::SessionDiff(_) | Subject::Text(_) = self.subject {
            outcome.message = self.to_string();
        }
        outcome
    }

    fn told(&self) -> Success<'_> {
        let (changes, notes, wording) = (self.delta.changes(), self.notes[..].into(), self.wording);
        let (delta, root) = (Some(&*self.delta), &*self.root.path);
        self.plan().map_or(Success { changes, notes, delta, root, wording }, Plan::told)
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
        match &self.subject {
            Subject::SessionDiff(diff) => f.write_str(&String::from_utf8_lossy(diff)),
            Subject::Text(text) => f.write_str(text),
            Subject::Commit | Subject::DryRun(_) => self.told().fmt(f),
        }
    }
}
