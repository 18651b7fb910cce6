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
        if has_error(&outcome, code) {
            outcome.message += &format!("\n\nHint: {hint}.");
        }
    }
    outcome
}

/// For replies that go to a model, which cannot set a flag. Once only, since nobody may read stderr.
pub(crate) fn say_once(outcome: &Outcome, unsaid: &mut Vec<Hint>) {
    for (_, hint) in unsaid.extract_if(.., |(code, _)| has_error(outcome, code)) {
        crate::output::write_stderr(&format!("Hint: {hint}.\n"));
    }
}

fn has_error(outcome: &Outcome, code: &str) -> bool {
    outcome.errors.iter().any(|problem| problem.code == code)
}
