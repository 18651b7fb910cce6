//! The summary of an edit that was, or would be, applied.

use std::fmt;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use v4a_applier::{Change, ChangeKind, Delta, changes_nothing};

use super::text::{printable, shown_path};
use super::{edited_lines, notes};
use crate::json::{File, Note, Outcome};
use crate::{NoteCode, Options, Wording};

const LISTED_NOTES: usize = 40;

pub(crate) struct Success<'a> {
    pub(crate) changes: &'a [Change],
    /// Those that are about no one change.
    pub(crate) notes: &'a [Note],
    /// `None` in a dry run.
    pub(crate) delta: Option<&'a Delta>,
    pub(crate) root: &'a Path,
    pub(crate) options: &'a Options,
}

impl Success<'_> {
    pub(crate) fn to_json(&self) -> Outcome {
        let files = File::each(self.changes, self.root);
        let committed = if self.delta.is_some() { files.clone() } else { Vec::new() };
        Outcome { files, notes: self.notes(), committed, ..Outcome::new(true, self.to_string()) }
    }

    pub(crate) fn notes(&self) -> Vec<Note> {
        let mut all = notes::of_recovery(self.delta.and_then(Delta::recovery), self.root);
        all.extend_from_slice(self.notes);
        let mut changed_files = None;
        for change in self.changes {
            // One operation may leave a file as it is while another changes it.
            if change.unchanged {
                let changed = changed_files.get_or_insert_with(|| self.changed_files());
                if change.file().is_none_or(|file| !changed.contains(file)) {
                    all.push(notes::unchanged(change));
                }
            }
            all.extend(notes::of_change(change));
        }
        all
    }

    fn changed_files(&self) -> HashSet<&Path> {
        self.changes.iter().filter(|change| !change.unchanged).flat_map(Change::paths).collect()
    }

    fn is_detailed(&self) -> bool {
        self.options.wording != Wording::Codex
    }

    /// Codex reports a patch that changes nothing as any other.
    fn says_nothing_changed(&self) -> bool {
        let follows_codex = !self.is_detailed() && self.changes.iter().all(|it| it.form.is_patch());
        !follows_codex && changes_nothing(self.changes)
    }

    fn write_files(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.delta {
            Some(_) => "Success. Updated the following files:\n",
            None => "Dry run. Would update the following files:\n",
        })?;
        let listed = listed(self.changes, self.is_detailed());
        for kind in [ChangeKind::Add, ChangeKind::Update, ChangeKind::Delete] {
            for (_, change) in listed.iter().filter(|(own, _)| *own == kind) {
                let path = shown_path(change);
                let path = if self.is_detailed() { printable(path) } else { path.into() };
                writeln!(f, "{} {path}", letter(kind))?;
            }
        }
        f.write_str(&printable(&edited_lines::of(self.changes, self.root, self.options)))
    }

    fn write_notes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_from_review = |note: &Note| {
            matches!(note.code, NoteCode::ReviewNote | NoteCode::LeftOut | NoteCode::Amended)
        };
        let tells_of_loss =
            |note: &Note| matches!(note.code, NoteCode::LeftAlone | NoteCode::Unrestored);
        // A reviewer's notes are shown under any wording, however many there are.
        let (of_review, mut others): (Vec<_>, _) =
            self.notes().into_iter().partition(is_from_review);
        others.retain(|note| self.is_detailed() || tells_of_loss(note));
        for note in of_review.iter().chain(others.iter().take(LISTED_NOTES)) {
            let has_own_end = is_from_review(note) && note.message.ends_with(['.', '\n']);
            let end = if has_own_end { "" } else { "." };
            writeln!(f, "Note: {}{end}", printable(note.message.trim_end_matches('\n')))?;
        }
        match others.len().saturating_sub(LISTED_NOTES) {
            0 => Ok(()),
            more => writeln!(f, "… and {more} more notes."),
        }
    }
}

impl fmt::Display for Success<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.says_nothing_changed(), self.delta) {
            (true, Some(_)) => {
                writeln!(f, "Success, but nothing was changed: the result is the same as before.")?
            }
            (true, None) => {
                writeln!(f, "Dry run. Nothing would be changed: the result is the same as before.")?
            }
            (false, _) => self.write_files(f)?,
        }
        self.write_notes(f)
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
                listed[delete] = None;
                listed[index] = Some((ChangeKind::Update, change));
            }
            _ => {}
        }
    }
    // Several replacements in one file are one modification too.
    let mut edited = HashSet::default();
    listed
        .into_iter()
        .flatten()
        .filter(|(_, it)| edited.insert(it.file()) || it.form.is_patch())
        .collect()
}

pub(super) fn letter(kind: ChangeKind) -> char {
    match kind {
        ChangeKind::Add => 'A',
        ChangeKind::Update => 'M',
        ChangeKind::Delete => 'D',
    }
}
