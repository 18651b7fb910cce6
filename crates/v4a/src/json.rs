//! Results as data. The schemas in `docs/` are generated from these types.
//!
//! Later releases may add fields and codes, and will not change or remove any.

#[cfg(feature = "json")]
mod syntax;

#[cfg(feature = "json")]
use base64::prelude::{BASE64_STANDARD, Engine};
use v4a_applier::{Change, ChangeKind};
use v4a_matcher::{FileLine, Tier};

#[cfg(feature = "json")]
pub use self::syntax::{Edit, Parsed};
use crate::file_names::FileNames;
use crate::{ErrorCode, NoteCode};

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
    /// Each repair that was made to the edit, and what was done about an earlier, killed run.
    pub notes: Vec<Note>,
    /// Everything that is wrong. Empty on success.
    pub errors: Vec<Problem>,
    /// The changes that were made. Empty in a dry run.
    pub committed: Vec<File>,
    /// False if a failed write or undo left a file in an unknown state.
    pub exact: bool,
    /// The change in git's format, if it was asked for. After a failure, the part that remains.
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
    /// The path and number by which a plan's `only` takes this hunk. The number counts across all
    /// operations on the file.
    pub choice: (String, usize),
}

/// A repair that was made, or something else that the model should know.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Note {
    /// A stable name for the kind of note.
    pub code: NoteCode,
    /// The note in words.
    pub message: String,
    /// The file's path as written, if the note is about one.
    pub path: Option<String>,
    /// The hunk's number in that operation, from 1.
    pub hunk: Option<usize>,
}

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Problem {
    /// A stable name for the kind of problem.
    pub code: ErrorCode,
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
    /// An outcome with nothing but its message.
    pub(crate) fn new(ok: bool, message: String) -> Self {
        Self {
            version: 1,
            ok,
            message,
            files: Vec::new(),
            notes: Vec::new(),
            errors: Vec::new(),
            committed: Vec::new(),
            exact: true,
            diff: None,
            diff_base64: None,
        }
    }

    /// Adds a diff.
    #[cfg(feature = "json")]
    #[must_use]
    pub fn with_diff(self, diff: &[u8]) -> Self {
        let diff_base64 = std::str::from_utf8(diff).is_err().then(|| BASE64_STANDARD.encode(diff));
        Self { diff: Some(String::from_utf8_lossy(diff).into()), diff_base64, ..self }
    }
}

impl File {
    pub(crate) fn each(changes: &[Change], root: &std::path::Path) -> Vec<Self> {
        let earlier = match changes {
            [_] => vec![0],
            _ => FileNames::new(changes, root).earlier_hunks(changes),
        };
        changes.iter().zip(earlier).map(|(change, earlier)| Self::of(change, earlier)).collect()
    }

    fn of(change: &Change, earlier_hunks: usize) -> Self {
        let tier = |tier| match tier {
            Tier::Exact => "exact",
            Tier::TrailingWhitespace => "trailing_whitespace",
            Tier::Whitespace => "whitespace",
            Tier::Typographic => "typographic",
            Tier::Nfc => "nfc",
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
            hunks: (earlier_hunks + 1..)
                .zip(&change.hunks)
                .map(|(number, hunk)| Hunk {
                    line: hunk.line,
                    tier: tier(hunk.tier),
                    choice: (change.path.clone(), number),
                })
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
pub(crate) mod tests {
    /// With `V4A_UPDATE_SCHEMAS` set, it writes the file instead.
    pub(crate) fn assert_is_committed(name: &str, schema: &serde_json::Value) {
        let path = format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("V4A_UPDATE_SCHEMAS").is_some() {
            std::fs::write(&path, format!("{schema:#}\n")).unwrap();
        }
        let committed: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert!(committed == *schema, "{path} is stale; run this test with V4A_UPDATE_SCHEMAS=1");
    }

    fn assert_current<T: schemars::JsonSchema>(name: &str) {
        let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
        // Validators warn of formats that JSON Schema does not define, such as `uint`.
        let settings = settings.with_transform(schemars::transform::RestrictFormats::default());
        let schema = settings.into_generator().into_root_schema_for::<T>();
        assert_is_committed(name, &schema.to_value());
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
