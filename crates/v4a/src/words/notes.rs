//! The notes of a result: each repair that was made, and what was done about a killed run.

use std::path::Path;

use v4a_applier::{Change, FileNote, Recovery, RootPath};
use v4a_parser::{Patch, RepairKind};

use super::hunk::hunk_code;
use super::replace;
use crate::NoteCode;
use crate::json::Note;

pub(super) fn general_note(code: NoteCode, message: String) -> Note {
    Note { code, message, path: None, hunk: None }
}

pub(super) fn note_on(path: &str, code: NoteCode, message: String) -> Note {
    Note { path: Some(path.into()), ..general_note(code, message) }
}

/// The repairs that the parser made.
pub(crate) fn of_patch(patch: &Patch<'_>) -> Vec<Note> {
    let repairs = patch.repairs.iter().map(|it| general_note(repair_code(it.kind), it.to_string()));
    let unread = patch.unread_lines.iter().map(|line| {
        let message =
            format!("'{line}' was not understood. If it tells of a change, that was not made");
        general_note(NoteCode::UnreadLine, message)
    });
    repairs.chain(unread).collect()
}

pub(crate) fn of_recovery(recovery: Option<&Recovery>, root: &Path) -> Vec<Note> {
    let Some(recovery) = recovery else { return Vec::new() };
    let mut notes = Vec::new();
    if recovery.undone {
        let extent = if recovery.is_complete() { "" } else { " in part" };
        let message =
            format!("an earlier patch had been interrupted, and was undone{extent} first");
        notes.push(general_note(NoteCode::Recovered, message));
    }
    let mut tell = |path: &Path, code, what: &str| {
        let path = RootPath::shown(path, root);
        notes.push(note_on(&path, code, format!("{path} {what}")));
    };
    for path in &recovery.unrestored {
        let what = "could not be restored after an interrupted patch: its old content is gone";
        tell(path, NoteCode::Unrestored, what);
    }
    for path in &recovery.new_copies {
        tell(path, NoteCode::Unrestored, "holds what that patch wrote");
    }
    for (path, kept) in &recovery.left_alone {
        let mut what = String::from("was edited after that and is left as it is");
        if let Some(kept) = kept {
            what += &format!("; its earlier content is in {}", RootPath::shown(kept, root));
        }
        tell(path, NoteCode::LeftAlone, &what);
    }
    notes
}

pub(super) fn unchanged(change: &Change) -> Note {
    note_on(&change.path, NoteCode::Unchanged, format!("{} is unchanged", change.path))
}

/// The repairs that were made to one operation.
pub(super) fn of_change(change: &Change) -> impl Iterator<Item = Note> {
    let path = &change.path;
    let of_file = change.notes.iter().map(move |note| {
        let (code, what) = file_note(note);
        note_on(path, code, format!("{path}: {what}"))
    });
    let of_hunks = (1..).zip(&change.hunks).flat_map(move |(number, hunk)| {
        hunk.notes.iter().map(move |repair| {
            let message = format!("{path}: hunk {number}, at line {}: {repair}", hunk.line);
            Note { hunk: Some(number), ..note_on(path, hunk_code(repair), message) }
        })
    });
    of_file.chain(of_hunks)
}

fn file_note(note: &FileNote) -> (NoteCode, String) {
    match note {
        FileNote::Path { written, meant } => {
            (NoteCode::PathReadAs, format!("read the path {written} as {meant}"))
        }
        FileNote::FilledEmpty => (NoteCode::FilledEmpty, "it existed, but was empty".into()),
        FileNote::Replacement(note) => (hunk_code(note), replace::repair(note)),
        FileNote::FormatKept => {
            (NoteCode::FormatKept, "it keeps the encoding, BOM and line endings that it had".into())
        }
    }
}

fn repair_code(kind: RepairKind) -> NoteCode {
    match kind {
        RepairKind::Surroundings => NoteCode::SurroundingText,
        RepairKind::StarredMarker => NoteCode::StarredMarker,
        RepairKind::SeveralEnvelopes => NoteCode::SeveralEnvelopes,
        RepairKind::MissingPlus => NoteCode::MissingPlus,
        RepairKind::IdleLine => NoteCode::IdleLine,
        RepairKind::HeaderWithoutSpace => NoteCode::HeaderWithoutSpace,
        RepairKind::UnifiedDiff => NoteCode::UnifiedDiff,
        RepairKind::GitLines => NoteCode::GitLines,
        RepairKind::Wrapper => NoteCode::WrapperDropped,
        RepairKind::ClosedHeader => NoteCode::ClosedHeader,
    }
}
