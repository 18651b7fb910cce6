//! The result of one case.

use std::fmt;

use serde::Serialize;

use crate::{rule_text, visible};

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
    /// The failure as an error, for use with `?` in a test. A skipped case is no error.
    pub fn into_result(self) -> Result<(), Failure> {
        match self {
            Self::Failed(failure) => Err(failure),
            Self::Passed | Self::Skipped(_) => Ok(()),
        }
    }
}

/// How an implementation failed, from the worst to the mildest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FailureKind {
    /// It left files that are neither the old nor the right ones, or claimed an edit that it did
    /// not make.
    WrongEdit,
    /// It crashed, hung or printed without end.
    Crash,
    /// It refused and changed nothing, where it should have made an edit.
    Refusal,
    /// The files are right, and the exit status or the verdict on a command line is not.
    WrongAnswer,
    /// Only its messages differ.
    Wording,
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongEdit => "wrong edit",
            Self::Crash => "crash",
            Self::Refusal => "needless refusal",
            Self::WrongAnswer => "wrong answer",
            Self::Wording => "other wording",
        })
    }
}

/// What went wrong. It displays as the case's description, its rules, each difference, and then
/// what it takes to understand them, with invisible characters escaped.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{report}")]
pub struct Failure {
    kind: FailureKind,
    report: String,
}

impl Failure {
    /// How bad it is.
    pub fn kind(&self) -> FailureKind {
        self.kind
    }

    pub(crate) fn new(
        kind: FailureKind,
        description: &str,
        rules: &[String],
        problems: Vec<String>,
    ) -> Self {
        let mut lines = vec![format!("{kind}: {}", visible::without_controls(description))];
        if !rules.is_empty() {
            lines.push(format!("rules: {}", visible::without_controls(&rules.join(", "))));
        }
        lines.extend(problems);
        lines.extend(
            rules.iter().filter_map(|rule| Some(format!("\n{rule}: {}", rule_text(rule)?))),
        );
        Self { kind, report: lines.join("\n") }
    }

    /// Adds a text under a title.
    pub(crate) fn showing(mut self, title: &str, text: &[u8]) -> Self {
        self.report += &format!("\n\n{title}:{}", visible::block(text));
        self
    }
}

/// The same as `Display`, because test harnesses print a returned error with `Debug`.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}
