//! The summary and notes of a patch that was, or would be, applied.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use v4a_applier::{Change, ChangeKind, Delta, FileNote, Recovery};
use v4a_parser::{Patch, RepairKind};

use super::hunk::hunk_code;
use super::replace;
use super::review::is_from_review;
use super::text::printable;
use crate::json::{File, Note, Outcome};
use crate::options::Wording;

const LISTED_NOTES: usize = 40;

pub(crate) struct Success<'a> {
    pub(crate) changes: &'a [Change],
    /// Those that are about no one change.
    pub(crate) notes: Cow<'a, [Note]>,
    /// `None` in a dry run.
    pub(crate) delta: Option<&'a Delta>,
    pub(crate) root: &'a Path,
    pub(crate) wording: Wording,
}

impl Success<'_> {
    pub(crate) fn to_json(&self) -> Outcome {
        let files = File::each(self.changes, self.root);
        let committed = if self.delta.is_some() { files.clone() } else { Vec::new() };
        let notes = self.notes().collect();
        Outcome { files, notes, committed, ..Outcome::new(true, self.to_string()) }
    }

    pub(crate) fn notes(&self) -> impl Iterator<Item = Note> {
        let recovery = recovery_notes(self.delta.and_then(Delta::recovery), self.root);
        recovery.chain(self.notes.iter().cloned()).chain(self.changes.iter().flat_map(notes_of))
    }
}

impl fmt::Display for Success<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.delta {
            Some(_) => "Success. Updated the following files:\n",
            None => "Dry run. Would update the following files:\n",
        })?;
        let is_detailed = self.wording != Wording::Codex;
        let listed = listed(self.changes, is_detailed);
        for kind in [ChangeKind::Add, ChangeKind::Update, ChangeKind::Delete] {
            for (_, change) in listed.iter().filter(|(own, _)| *own == kind) {
                let path = shown_path(change);
                writeln!(
                    f,
                    "{} {}",
                    letter(kind),
                    if is_detailed { printable(path) } else { path.into() }
                )?;
            }
        }
        for sentence in replace::new_lines(self.changes) {
            writeln!(f, "{}", printable(&sentence))?;
        }
        let (of_review, others): (Vec<_>, Vec<_>) = self.notes().partition(is_from_review);
        let mut notes = others
            .into_iter()
            .filter(|note| is_detailed || matches!(note.code, "left_alone" | "unrestored"));
        for note in of_review.into_iter().chain(notes.by_ref().take(LISTED_NOTES)) {
            let end =
                if is_from_review(&note) && note.message.ends_with(['.', '\n']) { "" } else { "." };
            writeln!(f, "Note: {}{end}", printable(note.message.trim_end_matches('\n')))?;
        }
        match notes.count() {
            0 => Ok(()),
            more => writeln!(f, "… and {more} more notes."),
        }
    }
}

/// The changes to list, each with its kind. With `joins`, a Delete and then an Add of one file are
/// one modification.
fn listed(changes: &[Change], joins: bool) -> Vec<(ChangeKind, &Change)> {
    let mut listed: Vec<_> = changes.iter().map(|change| Some((change.kind, change))).collect();
    let mut deleted = HashMap::default();
    for (index, change) in changes.iter().enumerate().filter(|_| joins) {
        match (change.kind, change.paths().last()) {
            (ChangeKind::Delete, Some(path)) => drop(deleted.insert(path, index)),
            (ChangeKind::Add, Some(path)) if let Some(delete) = deleted.remove(path) => {
                (listed[delete], listed[index]) = (None, Some((ChangeKind::Update, change)));
            }
            _ => {}
        }
    }
    // Several replacements in one file are one modification too.
    let mut edited = HashSet::default();
    listed
        .into_iter()
        .flatten()
        .filter(|(_, it)| edited.insert(it.file()) || it.lines.is_none())
        .collect()
}

pub(super) fn letter(kind: ChangeKind) -> char {
    match kind {
        ChangeKind::Add => 'A',
        ChangeKind::Update => 'M',
        ChangeKind::Delete => 'D',
    }
}

pub(super) fn shown_path(change: &Change) -> &str {
    change.move_to.as_deref().unwrap_or(&change.path)
}

/// The liberties that the parser took.
pub(crate) fn notes_on(patch: &Patch<'_>) -> Vec<Note> {
    let repairs = patch.repairs.iter().map(|it| general_note(repair_code(it.kind), it.to_string()));
    let unread = patch.unread_lines.iter().map(|line| {
        let message =
            format!("'{line}' was not understood. If it tells of a change, that was not made");
        general_note("unread_line", message)
    });
    repairs.chain(unread).collect()
}

pub(super) fn general_note(code: &'static str, message: String) -> Note {
    Note { code, message, path: None, hunk: None }
}

pub(super) fn recovery_notes<'a>(
    recovery: Option<&'a Recovery>,
    root: &'a Path,
) -> impl Iterator<Item = Note> + 'a {
    let undone = recovery.filter(|recovery| recovery.undone);
    let undone = undone.map(|recovery| {
        let extent = if recovery.is_complete() { "" } else { " in part" };
        let message =
            format!("an earlier patch had been interrupted, and was undone{extent} first");
        general_note("recovered", message)
    });
    let shown = move |path: &Path| match path.strip_prefix(root) {
        Ok(relative) => relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        Err(_) => path.display().to_string(),
    };
    let left_alone =
        recovery.into_iter().flat_map(|recovery| &recovery.left_alone).map(move |(path, kept)| {
            let kept =
                kept.as_ref().map(|kept| format!("; its earlier content is in {}", shown(kept)));
            let message = format!(
                "{} was edited after that and is left as it is{}",
                shown(path),
                kept.unwrap_or_default()
            );
            Note { path: Some(shown(path)), ..general_note("left_alone", message) }
        });
    let about = move |path: &Path, what| Note {
        path: Some(shown(path)),
        ..general_note("unrestored", format!("{} {what}", shown(path)))
    };
    let unrestored = recovery.into_iter().flat_map(move |recovery| {
        let lost = recovery.unrestored.iter().map(move |path| {
            about(path, "could not be restored after an interrupted patch: its old content is gone")
        });
        lost.chain(
            recovery.new_copies.iter().map(move |path| about(path, "holds what that patch wrote")),
        )
    });
    undone.into_iter().chain(unrestored).chain(left_alone)
}

fn notes_of(change: &Change) -> impl Iterator<Item = Note> {
    let note =
        move |code, message, hunk| Note { code, message, path: Some(change.path.clone()), hunk };
    let unchanged =
        change.unchanged.then(|| note("unchanged", format!("{} is unchanged", change.path), None));
    let of_hunks = (1..).zip(&change.hunks).flat_map(move |(number, hunk)| {
        hunk.notes.iter().map(move |liberty| {
            let message =
                format!("{}: hunk {number}, at line {}: {liberty}", change.path, hunk.line);
            note(hunk_code(liberty), message, Some(number))
        })
    });
    let of_file = change.notes.iter().filter_map(move |liberty| {
        let (code, what) = file_note(liberty)?;
        Some(note(code, format!("{}: {what}", change.path), None))
    });
    unchanged.into_iter().chain(of_file).chain(of_hunks)
}

fn file_note(note: &FileNote) -> Option<(&'static str, String)> {
    Some(match note {
        FileNote::Path { written, meant } => {
            ("path_read_as", format!("read the path {written} as {meant}"))
        }
        FileNote::FilledEmpty => ("filled_empty", "it existed, but was empty".into()),
        FileNote::Replacement(note) => (hunk_code(note), replace::liberty(note)),
        FileNote::Converted => (
            "converted",
            "its text is the same, and only its encoding, BOM or line endings have changed".into(),
        ),
        FileNote::FormatKept => {
            ("format_kept", "it keeps the encoding, BOM and line endings that it had".into())
        }
        FileNote::Placeholder(line) => (
            "placeholder",
            format!(
                "line {line} reads as a placeholder. It was written as it is, and the old lines are gone"
            ),
        ),
        _ => return None,
    })
}

fn repair_code(kind: RepairKind) -> &'static str {
    match kind {
        RepairKind::Surroundings => "surrounding_text",
        RepairKind::StarredMarker => "starred_marker",
        RepairKind::SeveralEnvelopes => "several_envelopes",
        RepairKind::MissingPlus => "missing_plus",
        RepairKind::IdleLine => "idle_line",
        RepairKind::HeaderWithoutSpace => "header_without_space",
        RepairKind::UnifiedDiff => "unified_diff",
        RepairKind::GitLines => "git_lines",
        RepairKind::Wrapper => "wrapper_dropped",
        RepairKind::ClosedHeader => "closed_header",
        _ => "repaired",
    }
}
