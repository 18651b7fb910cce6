//! The result of one case.

use std::fmt;

use crate::visible;

/// How an implementation fared on one case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Verdict {
    /// It did what the case states.
    Passed,
    /// It did something else.
    Failed(Failure),
    /// The case says nothing about it, for the reason given.
    Skipped(String),
}

impl Verdict {
    /// The failure as an error, for use with `?` in a test.
    pub fn into_result(self) -> Result<(), Failure> {
        match self {
            Self::Failed(failure) => Err(failure),
            Self::Passed | Self::Skipped(_) => Ok(()),
        }
    }

    pub(crate) fn of(description: &str, rules: &[String], problems: Vec<String>) -> Self {
        if problems.is_empty() {
            return Self::Passed;
        }
        let mut lines = Vec::new();
        if !description.is_empty() {
            lines.push(visible::without_controls(description));
        }
        if !rules.is_empty() {
            lines.push(format!("rules: {}", visible::without_controls(&rules.join(", "))));
        }
        lines.extend(problems);
        Self::Failed(Failure { report: lines.join("\n") })
    }
}

/// What went wrong. It displays as the case's description, its rules and each difference, with
/// invisible characters escaped.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{report}")]
pub struct Failure {
    report: String,
}

/// The same as `Display`, because test harnesses print a returned error with `Debug`.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}
