//! A plan as edits for an editor, in the terms of the Language Server Protocol.

use std::path::PathBuf;

use v4a_applier::{ChangedRun, changed_runs};

use super::texts::lines;
use crate::Plan;

/// What a plan does to one file, all its operations taken together.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FileEdits {
    /// Where the file is now; `None` if it is new.
    pub old_path: Option<PathBuf>,
    /// Where it ends up; `None` if it is deleted.
    pub new_path: Option<PathBuf>,
    /// In order and apart, against the old text without its BOM. A deleted file has none.
    pub edits: Vec<TextEdit>,
}

/// LSP's `TextEdit`.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "json", serde(rename_all = "camelCase"))]
pub struct TextEdit {
    /// The text that goes.
    pub range: TextRange,
    /// The text that comes.
    pub new_text: String,
}

/// LSP's `Range`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TextRange {
    /// Inclusive.
    pub start: Position,
    /// Exclusive.
    pub end: Position,
}

/// LSP's `Position`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Position {
    /// From 0. LF, CRLF and a lone CR each end a line.
    pub line: usize,
    /// From 0, in UTF-16 code units.
    pub character: usize,
}

impl Plan {
    /// The edits that take each file's text to what a commit would write.
    pub fn text_edits(&self) -> Vec<FileEdits> {
        let files = self.texts().into_iter().map(|file| {
            let before = file.before.unwrap_or_default();
            let edits = file.after.map(|after| edits_between(&before, &after)).unwrap_or_default();
            FileEdits { old_path: file.old_path, new_path: file.new_path, edits }
        });
        files.collect()
    }
}

fn edits_between(old: &str, new: &str) -> Vec<TextEdit> {
    let old = lines(old);
    let new = lines(new);
    let edit = |run: ChangedRun| {
        let first = Position { line: run.old.start, character: 0 };
        let removed = old[run.old].concat();
        let added = new[run.new].concat();
        let (head, tail) = common_ends(&removed, &added);
        let start = first.after(&removed[..head]);
        let end = first.after(&removed[..removed.len() - tail]);
        TextEdit {
            range: TextRange { start, end },
            new_text: added[head..added.len() - tail].into(),
        }
    };
    changed_runs(&old, &new).into_iter().map(edit).collect()
}

/// The lengths of what both texts start and end with, so that an editor's cursor and marks stay.
fn common_ends(a: &str, b: &str) -> (usize, usize) {
    // Stopping at a CR or LF keeps a position from falling between the two.
    let length = |(a, b): (char, char)| (a == b && a != '\r' && a != '\n').then(|| a.len_utf8());
    let head: usize = a.chars().zip(b.chars()).map_while(length).sum();
    let (a, b) = (&a[head..], &b[head..]);
    let ending = Some(ending(a)).filter(|it| *it == ending(b)).map_or(0, str::len);
    let (a, b) = (&a[..a.len() - ending], &b[..b.len() - ending]);
    (head, ending + a.chars().rev().zip(b.chars().rev()).map_while(length).sum::<usize>())
}

fn ending(text: &str) -> &str {
    ["\r\n", "\n", "\r"].into_iter().find(|ending| text.ends_with(ending)).unwrap_or_default()
}

impl Position {
    fn after(self, text: &str) -> Self {
        lines(text).into_iter().fold(self, |at, line| match ending(line) {
            "" => Self { character: at.character + line.encode_utf16().count(), ..at },
            _ => Self { line: at.line + 1, character: 0 },
        })
    }
}
