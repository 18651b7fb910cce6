//! A plan as texts and changed lines, for a harness that draws its own diff.

use std::path::{Path, PathBuf};

use v4a_applier::{Version, changed_runs};

use crate::git_diff::file_pairs;
use crate::{Encoding, Plan};

/// What a plan does to one file, all its operations taken together.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FileChange {
    /// Where the file is now, unless it is new.
    pub old_path: Option<PathBuf>,
    /// Where it ends up, unless it is deleted.
    pub new_path: Option<PathBuf>,
    /// Its text now, decoded and without a BOM. A byte that cannot be decoded shows as U+FFFD.
    pub before: Option<String>,
    /// Its text after a commit, likewise.
    pub after: Option<String>,
    /// Each run of lines that differs, in order.
    pub lines: Vec<LineChange>,
}

/// Some lines of a file, and those that take their place. Each is given without its ending.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LineChange {
    /// The number of the first removed line in the old text, or of the line that the added ones go above.
    pub old_start: usize,
    /// The lines that go.
    pub removed: Vec<String>,
    /// The number of the first added line in the new text, likewise.
    pub new_start: usize,
    /// The lines that come.
    pub added: Vec<String>,
}

impl Plan {
    /// Each file's text before and after, and its changed lines.
    pub fn file_changes(&self) -> Vec<FileChange> {
        let mut files = self.texts();
        for file in &mut files {
            let before = file.before.as_deref().unwrap_or_default();
            file.lines = line_changes(before, file.after.as_deref().unwrap_or_default());
        }
        files
    }

    /// The files, without their changed lines.
    pub(super) fn texts(&self) -> Vec<FileChange> {
        let text = |(path, version): (&Path, &Version)| {
            let bytes = version.content.as_ref().map(|content| content.bytes());
            Encoding::decode_file(&bytes.unwrap_or_default(), self.encoding_of(path))
        };
        let changes = self.inner().net();
        let files = file_pairs(&changes).into_iter().map(|(old, new)| FileChange {
            old_path: old.map(|(path, _)| path.to_owned()),
            new_path: new.map(|(path, _)| path.to_owned()),
            before: old.map(text),
            after: new.map(text),
            lines: Vec::new(),
        });
        files.collect()
    }

    /// Whether both plans remove and add the same lines, between the same neighbours.
    pub(crate) fn has_same_changes(&self, other: &Self) -> bool {
        let without_numbers = |plan: &Self| {
            let mut files = Vec::new();
            for FileChange { old_path, new_path, before, lines, .. } in plan.file_changes() {
                let before: Vec<_> = before.iter().flat_map(|text| text.lines()).collect();
                let line_above = |change: &LineChange| {
                    before.get(change.old_start.checked_sub(2)?).map(|line| line.to_string())
                };
                let runs = lines.into_iter().map(|it| (line_above(&it), it.removed, it.added));
                files.push((old_path, new_path, runs.collect::<Vec<_>>()));
            }
            files
        };
        without_numbers(self) == without_numbers(other)
    }
}

fn line_changes(before: &str, after: &str) -> Vec<LineChange> {
    let old = lines(before);
    let new = lines(after);
    let unended = |lines: &[&str]| {
        lines.iter().map(|line| line.trim_end_matches(['\r', '\n']).to_owned()).collect()
    };
    let runs = changed_runs(&old, &new).into_iter().map(|run| LineChange {
        old_start: run.old.start + 1,
        new_start: run.new.start + 1,
        removed: unended(&old[run.old]),
        added: unended(&new[run.new]),
    });
    runs.collect()
}

/// Each with its ending. LF, CRLF and a lone CR each end a line.
pub(super) fn lines(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let length = match text.find(['\r', '\n']) {
            Some(at) if text[at..].starts_with("\r\n") => at + 2,
            Some(at) => at + 1,
            None => text.len(),
        };
        lines.push(&text[..length]);
        text = &text[length..];
    }
    lines
}
