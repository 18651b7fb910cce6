//! The flags and commands that fix an error. The library's own words name none.

use v4a::json::Outcome;

/// An error code, and what to say about it.
pub(crate) type Hint = (&'static str, &'static str);

const RECOVER: Hint = ("undo_failed", "'v4a recover' or the next run will try to undo it again");

pub(crate) const OF_APPLY: &[Hint] = &[
    ("file_exists", "--overwrite lets Add and Move replace a file"),
    ("encoding", "--encoding LABEL names the encoding of files that are not UTF-8"),
    RECOVER,
];

/// `apply_patch` has no flags.
pub(crate) const OF_DROP_IN: &[Hint] = &[RECOVER];

/// The outcome, with each hint that applies at the end of its message.
pub(crate) fn add(mut outcome: Outcome, hints: &[Hint]) -> Outcome {
    for (code, hint) in hints {
        if outcome.errors.iter().any(|problem| problem.code == *code) {
            outcome.message += &format!("\n\nHint: {hint}.");
        }
    }
    outcome
}
