//! One real edit, and its hunks. This shares no code with the matcher that it tests.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

/// The file's name in every patch.
pub(super) const FILE: &str = "file";

const LARGEST_FILE: usize = 200_000;
const LONGEST_LINE: usize = 400;
const MOST_CHANGED_LINES: usize = 200;

pub(crate) struct Edit {
    pub(crate) name: String,
    pub(crate) old: Vec<String>,
    changes: Vec<Change>,
    indents_by_four: bool,
}

#[derive(Clone)]
struct Change {
    removed: Range<usize>,
    added: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Hunk {
    /// The index of its first old line in the file.
    pub(crate) start: usize,
    pub(super) header: Option<String>,
    /// Each line's prefix and text.
    pub(crate) lines: Vec<(char, String)>,
    pub(super) file_indents_by_four: bool,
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
        let depths = || old.iter().map(|line| indentation(line).len()).filter(|depth| *depth > 0);
        let at_depth = |rest| depths().filter(|depth| depth % 4 == rest).count();
        let size: usize =
            changes.iter().map(|change| change.removed.len() + change.added.len()).sum();
        (size <= MOST_CHANGED_LINES).then(|| Self {
            name: name.to_owned(),
            old: owned(&old),
            indents_by_four: 10 * at_depth(2) < at_depth(0),
            changes,
        })
    }

    pub(crate) fn extension(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    pub(super) fn after(&self) -> Vec<String> {
        let mut lines = self.old.clone();
        for change in self.changes.iter().rev() {
            lines.splice(change.removed.clone(), change.added.iter().cloned());
        }
        lines
    }

    /// Changes no further apart than `merged` lines share a hunk. Context never covers a change.
    pub(crate) fn hunks(&self, context: usize, merged: usize) -> Vec<Hunk> {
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
            Hunk { start, header: None, lines, file_indents_by_four: self.indents_by_four }
        };
        groups.iter().enumerate().map(hunk).collect()
    }

    /// Whether the hunks fit exactly and in order, but only at other places than their own. They
    /// are then a faultless patch for another edit.
    pub(super) fn is_another_edit(&self, hunks: &[Hunk]) -> bool {
        let (mut cursor, mut fits_own_places) = (0, true);
        let mut own_cursor = 0;
        for hunk in hunks {
            let (places, count) =
                (places(&self.old, hunk).collect::<Vec<_>>(), hunk.old_lines().count());
            let Some(start) = places.iter().find(|start| **start >= cursor) else { return false };
            fits_own_places &= hunk.start >= own_cursor && places.contains(&hunk.start);
            (cursor, own_cursor) = (start + count, hunk.start + count);
        }
        !fits_own_places
    }

    /// Whether fewer than half of the hunk's non-blank old lines also stand elsewhere.
    pub(super) fn is_lone(&self, hunk: &Hunk) -> bool {
        let own = hunk.start..hunk.index_in_file(hunk.lines.len());
        let others = || self.old[..own.start].iter().chain(&self.old[own.end..]);
        let solid = || hunk.old_lines().map(str::trim).filter(|line| !line.is_empty());
        let shared = solid().filter(|line| others().any(|other| other.trim_ascii() == *line));
        2 * shared.count() < solid().count()
    }
}

impl Hunk {
    pub(crate) fn old_lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(|(prefix, _)| *prefix != '+').map(|(_, text)| text.as_str())
    }

    /// The index in the file of the old line at, or else after, this position in the hunk.
    pub(crate) fn index_in_file(&self, position: usize) -> usize {
        self.start + self.lines[..position].iter().filter(|(prefix, _)| *prefix != '+').count()
    }

    pub(crate) fn applied_to(&self, file: &[String]) -> Vec<String> {
        let new = self.lines.iter().filter(|(prefix, _)| *prefix != '-').map(|(_, text)| text);
        let below = &file[self.index_in_file(self.lines.len())..];
        file[..self.start].iter().chain(new).chain(below).cloned().collect()
    }

    /// Quotes the innermost line around the first change that starts with a letter. Returns
    /// whether there is one.
    pub(super) fn add_header(&mut self, file: &[String], quote: fn(&str) -> &str) -> bool {
        let change = self.lines.iter().take_while(|(prefix, _)| *prefix == ' ').count();
        let first = self.lines[change..].iter().find(|(_, text)| !text.trim().is_empty());
        let depth = first.map_or(0, |(_, text)| indentation(text).len());
        let mut around = enclosing(&file[..self.index_in_file(change)], depth);
        let line = around.find(|line| line.trim_start().starts_with(char::is_alphabetic));
        self.header = line.map(|line| quote(line).to_owned());
        self.header.is_some()
    }
}

/// The lines whose blocks are still open below `above` at this depth, innermost first.
fn enclosing(above: &[String], mut depth: usize) -> impl Iterator<Item = &String> {
    above.iter().rev().filter(move |line| {
        let (own, text) = (indentation(line).len(), line.trim());
        // These belong to the line that opened their block, or to none.
        if text.is_empty() || text == "{" || text.starts_with([')', '#']) || own >= depth {
            return false;
        }
        depth = own;
        true
    })
}

pub(crate) fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Where the hunk's old lines stand exactly.
pub(super) fn places<'a>(file: &'a [String], hunk: &'a Hunk) -> impl Iterator<Item = usize> + 'a {
    let old: Vec<_> = hunk.old_lines().collect();
    let starts = 0..(file.len() + 1).saturating_sub(old.len());
    starts.filter(move |start| old.iter().zip(&file[*start..]).all(|(a, b)| a == b))
}

/// Whether the hunk stands exactly somewhere, and if it has a header, in a block that it opens.
/// As in Codex, a last empty line need not be there.
pub(super) fn stands_in_scope(file: &[String], hunk: &Hunk) -> bool {
    let mut hunk = hunk.clone();
    let last = hunk.lines.iter().rposition(|(prefix, _)| *prefix != '+');
    if let Some(last) = last.filter(|last| hunk.lines[*last] == (' ', String::new())) {
        hunk.lines.remove(last);
    }
    let lead = hunk.lines.iter().take_while(|(prefix, _)| *prefix == ' ').count();
    let is_under = |header: &String, change: usize| {
        enclosing(&file[..change], usize::MAX).any(|line| line.trim() == header.trim())
    };
    places(file, &hunk).any(|start| hunk.header.iter().all(|header| is_under(header, start + lead)))
}

pub(crate) fn joined(lines: &[String]) -> String {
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
