//! The flags and commands that fix an error. The library's own words name none.

use std::collections::BTreeSet;

use v4a::ErrorCode;
use v4a::json::Outcome;

/// An error code, and what to say about it.
pub(crate) type Hint = (ErrorCode, &'static str);

const RECOVER: Hint =
    (ErrorCode::UndoFailed, "'v4a recover' or the next run will try to undo it again");

pub(crate) const OF_APPLY: &[Hint] = &[
    (ErrorCode::FileExists, "--overwrite lets Add and Move replace a file"),
    (ErrorCode::Encoding, "--encoding LABEL names the encoding of files that are not UTF-8"),
    RECOVER,
];

/// `apply_patch` has no flags.
pub(crate) const OF_DROP_IN: &[Hint] = &[RECOVER];

/// The outcome, with each hint that applies at the end of its message.
pub(crate) fn add(mut outcome: Outcome, hints: &[Hint]) -> Outcome {
    for (code, hint) in hints {
        if has_error(&outcome, *code) {
            outcome.message += &format!("\n\nHint: {hint}.");
        }
    }
    outcome
}

/// The hints for a run whose replies go to a model, which cannot set a flag. They wait until the run
/// ends, since a harness may read stderr and the replies from one pipe.
#[derive(Default)]
pub(crate) struct Postponed(BTreeSet<&'static str>);

impl Postponed {
    pub(crate) fn add(&mut self, outcome: &Outcome) {
        let fitting = OF_APPLY.iter().filter(|(code, _)| has_error(outcome, *code));
        self.0.extend(fitting.map(|(_, hint)| hint));
    }

    pub(crate) fn say(self) {
        for hint in self.0 {
            crate::output::write_stderr(&format!("Hint: {hint}.\n"));
        }
    }
}

fn has_error(outcome: &Outcome, code: ErrorCode) -> bool {
    outcome.errors.iter().any(|problem| problem.code == code)
}
