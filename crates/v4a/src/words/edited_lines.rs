//! Tells the author of a replacement or a write what it has come to, so that it need not read the file.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;
use v4a_applier::{Change, Content, EditForm, changed_runs};

use super::text::{clipped, shown_path};
use crate::{Encoding, Options};

const LISTED_RANGES: usize = 12;
const CONTEXT_LINES: usize = 3;
const MOST_SHOWN_LINES: usize = 80;
const LONGEST_SHOWN_LINE: usize = 400;

/// All the changes to one file.
struct EditedFile<'a> {
    changes: Vec<&'a Change>,
    encoding: Option<Encoding>,
}

/// For each file a sentence on where it has changed, and if the options say so, those lines.
pub(super) fn of(changes: &[Change], root: &Path, options: &Options) -> String {
    let mut files: Vec<EditedFile<'_>> = Vec::new();
    let mut indexes = HashMap::default();
    let is_told = |change: &&Change| options.shows_edited_lines || !change.form.is_patch();
    for change in changes.iter().filter(|change| !change.unchanged).filter(is_told) {
        let Some(path) = change.file() else { continue };
        let index = *indexes.entry(path).or_insert(files.len());
        if index == files.len() {
            let encoding = options.apply.encoding_of(path, root);
            files.push(EditedFile { changes: Vec::new(), encoding });
        }
        files[index].changes.push(change);
    }
    let mut text = String::new();
    let mut lines_left = MOST_SHOWN_LINES;
    for file in &files {
        text.extend(file.sentence());
        if options.shows_edited_lines {
            text += &file.excerpt(&mut lines_left);
        }
    }
    text
}

impl EditedFile<'_> {
    fn path(&self) -> &str {
        shown_path(self.changes[0])
    }

    fn text(&self, content: Option<&Content>) -> String {
        content.map(|it| Encoding::decode_file(&it.bytes(), self.encoding)).unwrap_or_default()
    }

    fn new_text(&self) -> String {
        self.text(self.changes[self.changes.len() - 1].new.as_ref())
    }

    fn runs(&self) -> Vec<v4a_applier::ChangedRun> {
        let old = self.text(self.changes[0].old.as_ref());
        let new = self.new_text();
        changed_runs(&Vec::from_iter(old.lines()), &Vec::from_iter(new.lines()))
    }

    /// The lines with new text, counted from 1.
    fn new_lines(&self) -> Vec<Range<usize>> {
        match (&self.changes[..], &self.changes[0].form) {
            ([_], EditForm::Replacements(lines)) => lines.clone(),
            ([_], EditForm::Insertion(lines)) if !lines.is_empty() => vec![lines.clone()],
            _ => self.runs().into_iter().map(|run| run.new.start + 1..run.new.end + 1).collect(),
        }
    }

    fn sentence(&self) -> Option<String> {
        if self.changes.iter().any(|change| change.form == EditForm::Write) {
            let runs = self.runs();
            let added: usize = runs.iter().map(|run| run.new.len()).sum();
            let removed: usize = runs.iter().map(|run| run.old.len()).sum();
            let plural = if added == 1 { "" } else { "s" };
            return Some(format!(
                "{}: {added} line{plural} added, {removed} removed.\n",
                self.path()
            ));
        }
        if self.changes.iter().all(|change| change.form.is_patch()) {
            return None;
        }
        Some(format!("{}: the change is at {}.\n", self.path(), listed(&self.new_lines())?))
    }

    fn excerpt(&self, lines_left: &mut usize) -> String {
        // The model has just written every line of such a file.
        let is_all_new = |change: &&Change| change.old.is_none() || change.form == EditForm::Write;
        if *lines_left == 0 || self.changes.iter().any(is_all_new) {
            return String::new();
        }
        let text = self.new_text();
        let lines: Vec<_> = text.lines().collect();
        let mut shown = String::new();
        let mut next = 1;
        for range in self.new_lines() {
            let first = range.start.saturating_sub(CONTEXT_LINES).max(next);
            let end = (range.end + CONTEXT_LINES).min(lines.len() + 1);
            if first > next && !shown.is_empty() {
                shown += "   ...\n";
            }
            for number in first..end {
                if *lines_left == 0 {
                    return format!("{} now has:\n{shown}   ... and more\n", self.path());
                }
                *lines_left -= 1;
                let line = clipped(lines[number - 1], LONGEST_SHOWN_LINE);
                let _ = writeln!(shown, "{number:6}\t{line}");
            }
            next = next.max(end);
        }
        if shown.is_empty() { shown } else { format!("{} now has:\n{shown}", self.path()) }
    }
}

/// As `line 3` or `lines 3-5, 9`. The ranges count from 1.
pub(super) fn listed(ranges: &[Range<usize>]) -> Option<String> {
    let shown = |range: &Range<usize>| match range.len() {
        0 | 1 => range.start.to_string(),
        _ => format!("{}-{}", range.start, range.end - 1),
    };
    let plural = if ranges.len() > 1 || ranges.first()?.len() > 1 { "s" } else { "" };
    let first_few: Vec<_> = ranges.iter().take(LISTED_RANGES).map(shown).collect();
    let more = match ranges.len().saturating_sub(LISTED_RANGES) {
        0 => String::new(),
        more => format!(" and {more} more places"),
    };
    Some(format!("line{plural} {}{more}", first_few.join(", ")))
}
