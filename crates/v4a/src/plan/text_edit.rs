//! A plan as edits for an editor, in the terms of the Language Server Protocol.

use std::path::{Path, PathBuf};

use similar::DiffTag;
use v4a_applier::Version;

use crate::diff::line_ops;
use crate::git_diff::file_pairs;
use crate::{Encoding, Plan};

/// What a plan does to one file, all its operations taken together.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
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
pub struct TextRange {
    /// Inclusive.
    pub start: Position,
    /// Exclusive.
    pub end: Position,
}

/// LSP's `Position`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
pub struct Position {
    /// From 0. LF, CRLF and a lone CR each end a line.
    pub line: usize,
    /// From 0, in UTF-16 code units.
    pub character: usize,
}

impl Plan {
    /// The edits that take each file's text to what a commit would write.
    pub fn text_edits(&self) -> Vec<FileEdits> {
        let text = |side: Option<(&Path, &Version)>| {
            let bytes = side.and_then(|(_, version)| Some(version.content.as_ref()?.bytes()));
            Encoding::decode_file(&bytes.unwrap_or_default(), self.options.apply.matching.encoding)
        };
        let changes = self.inner.net();
        let files = file_pairs(&changes).into_iter().map(|(old, new)| FileEdits {
            old_path: old.map(|(path, _)| path.to_owned()),
            new_path: new.map(|(path, _)| path.to_owned()),
            edits: new.map_or_else(Vec::new, |_| edits_between(&text(old), &text(new))),
        });
        files.collect()
    }
}

fn edits_between(old: &str, new: &str) -> Vec<TextEdit> {
    let (old, new) = (lines(old), lines(new));
    let changed = line_ops(&old, &new).into_iter().filter(|op| op.tag() != DiffTag::Equal);
    let edit = |op: similar::DiffOp| {
        let (removed, added) = (old[op.old_range()].concat(), new[op.new_range()].concat());
        let (head, tail) = common_ends(&removed, &added);
        let first = Position { line: op.old_range().start, character: 0 };
        let (start, end) =
            (first.after(&removed[..head]), first.after(&removed[..removed.len() - tail]));
        TextEdit {
            range: TextRange { start, end },
            new_text: added[head..added.len() - tail].into(),
        }
    };
    changed.map(edit).collect()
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

/// Each with its ending.
fn lines(mut text: &str) -> Vec<&str> {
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

impl Position {
    fn after(self, text: &str) -> Self {
        lines(text).into_iter().fold(self, |at, line| match ending(line) {
            "" => Self { character: at.character + line.encode_utf16().count(), ..at },
            _ => Self { line: at.line + 1, character: 0 },
        })
    }
}
