//! Results as data. The schemas in `docs/` are generated from these types.
//!
//! Later releases may add fields and codes, and will not change or remove any.

#[cfg(feature = "json")]
mod syntax;

#[cfg(feature = "json")]
use base64::prelude::{BASE64_STANDARD, Engine};
use v4a_matcher::{FileLine, Tier};

#[cfg(feature = "json")]
pub use self::syntax::Parsed;
use crate::words::{self, Success};
use crate::{Change, ChangeKind, Delta, Error};

/// The result of one run.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// The version of this format: 1.
    pub version: u32,
    /// Whether the patch was applied or, in a dry run, would be.
    pub ok: bool,
    /// The text for the model.
    pub message: String,
    /// What each operation does. Empty on failure.
    pub files: Vec<File>,
    /// The liberties taken.
    pub notes: Vec<Note>,
    /// Everything that is wrong. Empty on success.
    pub errors: Vec<Problem>,
    /// The changes that now stand on disk. Empty in a dry run.
    pub committed: Vec<File>,
    /// False if a failed write or undo left a file in an unknown state.
    pub exact: bool,
    /// The change in git's format, if it was asked for. After a failure, what stands.
    #[cfg_attr(feature = "json", serde(skip_serializing_if = "Option::is_none"))]
    pub diff: Option<String>,
    /// The diff's exact bytes, only if they are not UTF-8. `diff` then has U+FFFD in their place.
    #[cfg_attr(feature = "json", serde(skip_serializing_if = "Option::is_none"))]
    pub diff_base64: Option<String>,
}

/// One operation.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct File {
    /// `add`, `update` or `delete`.
    pub op: &'static str,
    /// The path as written, or as a note says that it was read.
    pub path: String,
    /// The destination of a move, likewise.
    pub move_to: Option<String>,
    /// Whether the operation leaves everything as it is.
    pub unchanged: bool,
    /// Where each hunk went.
    pub hunks: Vec<Hunk>,
}

/// Where one hunk went.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hunk {
    /// The line of the old file where it starts, from 1.
    pub line: usize,
    /// `exact`, `trailing_whitespace`, `whitespace`, `typographic` or `nfc`.
    pub tier: &'static str,
}

/// A liberty taken.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Note {
    /// A stable name for the kind of note.
    pub code: &'static str,
    /// The note in words.
    pub message: String,
    /// The file's path as written, if the note is about one.
    pub path: Option<String>,
    /// The hunk's number in that operation, from 1.
    pub hunk: Option<usize>,
}

/// One thing that is wrong.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Problem {
    /// A stable name for the kind of problem.
    pub code: &'static str,
    /// The problem in words.
    pub message: String,
    /// The file's path as written, if the problem is with one.
    pub path: Option<String>,
    /// The hunk's number in that operation, from 1.
    pub hunk: Option<usize>,
    /// The line of the patch for a syntax error, else of the file, from 1.
    pub line: Option<usize>,
    /// The first few lines at which an ambiguous hunk could start.
    pub candidates: Vec<usize>,
    /// The first line of the hunk that differs from the file.
    pub expected: Option<String>,
    /// The line that the file has in its place.
    pub found: Option<Line>,
    /// The text that the hunk was most likely meant for. If it is ambiguous, possible headers.
    pub nearest: Vec<Line>,
}

/// A line of a file, clipped if very long.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// Without its ending.
    pub text: String,
}

impl Outcome {
    /// The outcome of a report or an error, with its diff.
    #[cfg(feature = "json")]
    pub fn with_diff_of(result: &Result<crate::Report, Error>) -> Self {
        match result {
            Ok(report) => report.to_json().with_diff(&report.git_diff()),
            Err(error) => error.to_json().with_diff(&error.git_diff()),
        }
    }

    /// Adds a diff.
    #[cfg(feature = "json")]
    #[must_use]
    pub fn with_diff(self, diff: &[u8]) -> Self {
        let diff_base64 = std::str::from_utf8(diff).is_err().then(|| BASE64_STANDARD.encode(diff));
        Self { diff: Some(String::from_utf8_lossy(diff).into()), diff_base64, ..self }
    }

    pub(crate) fn of_success(success: &Success<'_>) -> Self {
        Self {
            version: 1,
            ok: true,
            message: success.to_string(),
            files: success.changes.iter().map(File::of).collect(),
            notes: success.notes().collect(),
            errors: Vec::new(),
            committed: committed(success.delta),
            exact: true,
            diff: None,
            diff_base64: None,
        }
    }

    pub(crate) fn of_failure(error: &Error) -> Self {
        Self {
            version: 1,
            ok: false,
            message: error.to_string(),
            files: Vec::new(),
            notes: Vec::new(),
            errors: words::problems(error.kind()),
            committed: committed(error.delta()),
            exact: error.delta().is_none_or(Delta::is_certain),
            diff: None,
            diff_base64: None,
        }
    }
}

fn committed(delta: Option<&Delta>) -> Vec<File> {
    delta.iter().flat_map(|delta| delta.changes()).map(File::of).collect()
}

impl File {
    pub(crate) fn of(change: &Change) -> Self {
        let tier = |tier| match tier {
            Tier::Exact => "exact",
            Tier::TrailingWhitespace => "trailing_whitespace",
            Tier::Whitespace => "whitespace",
            Tier::Typographic => "typographic",
            _ => "nfc",
        };
        Self {
            op: match change.kind {
                ChangeKind::Add => "add",
                ChangeKind::Update => "update",
                ChangeKind::Delete => "delete",
            },
            path: change.path.clone(),
            move_to: change.move_to.clone(),
            unchanged: change.unchanged,
            hunks: change
                .hunks
                .iter()
                .map(|hunk| Hunk { line: hunk.line, tier: tier(hunk.tier) })
                .collect(),
        }
    }
}

impl Line {
    pub(crate) fn of(line: &FileLine) -> Self {
        Self { number: line.number, text: line.text.clone() }
    }
}

#[cfg(test)]
mod tests {
    fn assert_current<T: schemars::JsonSchema>(name: &str) {
        let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
        let schema = settings.into_generator().into_root_schema_for::<T>();
        let path = format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"));
        let committed: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let current = serde_json::to_string_pretty(&schema).unwrap();
        assert!(committed == schema.to_value(), "{path} is stale; it should be:\n{current}\n");
    }

    #[test]
    fn the_schema_of_a_result_is_current() {
        assert_current::<super::Outcome>("apply.schema.json");
    }

    #[test]
    fn the_schema_of_a_patch_is_current() {
        assert_current::<super::Parsed<'_>>("parse.schema.json");
    }
}
