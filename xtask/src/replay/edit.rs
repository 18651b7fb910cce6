//! One real edit, and its hunks. This shares no code with the matcher that it tests.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

/// The file's name in every patch.
pub(super) const FILE: &str = "file";

const LARGEST_FILE: usize = 200_000;
const LONGEST_LINE: usize = 400;
const MOST_CHANGED_LINES: usize = 200;

pub(super) struct Edit {
    pub(super) name: String,
    pub(super) old: Vec<String>,
    changes: Vec<Change>,
}

#[derive(Clone)]
struct Change {
    removed: Range<usize>,
    added: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Hunk {
    /// The index of its first old line in the file.
    pub(super) start: usize,
    pub(super) header: Option<String>,
    /// Each line's prefix and text.
    pub(super) lines: Vec<(char, String)>,
}

impl Edit {
    pub(super) fn between(name: &str, before: &str, after: &str) -> Option<Self> {
        let is_ordinary = |text: &str| {
            text.len() < LARGEST_FILE
                && text.ends_with('\n')
                && !text.contains(['\r', '\u{feff}'])
                && text.lines().all(|line| line.len() < LONGEST_LINE)
        };
        if before == after || !is_ordinary(before) || !is_ordinary(after) {
            return None;
        }
        let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
        let owned =
            |lines: &[&str]| lines.iter().map(|line| (*line).to_owned()).collect::<Vec<_>>();
        let (mut changes, mut at) = (Vec::<Change>::new(), 0);
        for op in similar::capture_diff_slices(Algorithm::Patience, &old, &new) {
            let removed = at..at + op.old_range().len();
            at = removed.end;
            match changes.last_mut() {
                _ if op.tag() == DiffTag::Equal => {}
                Some(last) if last.removed.end == removed.start => {
                    last.removed.end = removed.end;
                    last.added.extend(owned(&new[op.new_range()]));
                }
                _ => changes.push(Change { removed, added: owned(&new[op.new_range()]) }),
            }
        }
        let size: usize =
            changes.iter().map(|change| change.removed.len() + change.added.len()).sum();
        (size <= MOST_CHANGED_LINES).then(|| Self {
            name: name.to_owned(),
            old: owned(&old),
            changes,
        })
    }

    pub(super) fn extension(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    pub(super) fn before(&self) -> String {
        joined(&self.old)
    }

    pub(super) fn after(&self) -> String {
        let mut lines = self.old.clone();
        for change in self.changes.iter().rev() {
            lines.splice(change.removed.clone(), change.added.iter().cloned());
        }
        joined(&lines)
    }

    /// Changes no further apart than `merged` lines share a hunk. Context never covers a change.
    pub(super) fn hunks(&self, context: usize, merged: usize) -> Vec<Hunk> {
        let groups: Vec<_> =
            self.changes.chunk_by(|a, b| b.removed.start - a.removed.end <= merged).collect();
        let end_of = |group: &[Change]| group[group.len() - 1].removed.end;
        let hunk = |(index, group): (usize, &&[Change])| {
            let floor = index.checked_sub(1).map_or(0, |before| end_of(groups[before]));
            let ceiling =
                groups.get(index + 1).map_or(self.old.len(), |next| next[0].removed.start);
            let start = group[0].removed.start.saturating_sub(context).max(floor);
            let (mut lines, mut at) = (Vec::new(), start);
            let mut push = |prefix, texts: &[String]| {
                lines.extend(texts.iter().map(|text| (prefix, text.clone())))
            };
            for change in *group {
                push(' ', &self.old[at..change.removed.start]);
                push('-', &self.old[change.removed.clone()]);
                push('+', &change.added);
                at = change.removed.end;
            }
            push(' ', &self.old[at..ceiling.min(at + context)]);
            Hunk { start, header: None, lines }
        };
        groups.iter().enumerate().map(hunk).collect()
    }

    /// Where the hunk's old lines stand exactly.
    pub(super) fn places(&self, hunk: &Hunk) -> Vec<usize> {
        let old: Vec<_> = hunk.old_lines().collect();
        let fits = |start: &usize| old.iter().zip(&self.old[*start..]).all(|(a, b)| a == b);
        (0..(self.old.len() + 1).saturating_sub(old.len())).filter(fits).collect()
    }

    /// Whether the hunks fit exactly and in order, but only at other places than their own. They
    /// are then a faultless patch for another edit.
    pub(super) fn is_another_edit(&self, hunks: &[Hunk]) -> bool {
        let (mut cursor, mut fits_own_places) = (0, true);
        let mut own_cursor = 0;
        for hunk in hunks {
            let (places, count) = (self.places(hunk), hunk.old_lines().count());
            let Some(start) = places.iter().find(|start| **start >= cursor) else { return false };
            fits_own_places &= hunk.start >= own_cursor && places.contains(&hunk.start);
            (cursor, own_cursor) = (start + count, hunk.start + count);
        }
        !fits_own_places
    }

    pub(super) fn has_one_place(&self, hunks: &[Hunk]) -> bool {
        hunks.iter().all(|hunk| self.places(hunk).len() == 1)
    }
}

impl Hunk {
    pub(super) fn old_lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(|(prefix, _)| *prefix != '+').map(|(_, text)| text.as_str())
    }

    /// The index in the file of the old line at, or else after, this position in the hunk.
    pub(super) fn index_in_file(&self, position: usize) -> usize {
        self.start + self.lines[..position].iter().filter(|(prefix, _)| *prefix != '+').count()
    }
}

pub(super) fn joined(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

pub(super) fn patch(hunks: &[Hunk]) -> String {
    let mut text = format!("*** Begin Patch\n*** Update File: {FILE}\n");
    for hunk in hunks {
        text += &hunk.header.as_ref().map_or("@@\n".into(), |header| format!("@@ {header}\n"));
        text.extend(hunk.lines.iter().map(|(prefix, line)| format!("{prefix}{line}\n")));
    }
    text + "*** End Patch\n"
}
