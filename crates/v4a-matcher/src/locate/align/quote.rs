//! The lines that a hunk expects the file to have.

use std::cell::OnceCell;

use foldhash::HashSet;
use v4a_parser::{Hunk, Line, LineKind};

use crate::cost::{MOST_DOTS, Slip, Slips};
use crate::language::{Language, code_hash, indentation, is_dots, texts};
use crate::text::{Tier, is_blank, letters};

pub(crate) struct Quote<'s> {
    pub(super) lines: Vec<Line<'s>>,
    /// The old lines that are not blank.
    pub(crate) quoted: Vec<Quoted<'s>>,
    /// How many blank old lines are above each of those, and then below the last.
    pub(super) blanks: Vec<usize>,
    pub(super) end_of_file: bool,
    /// Whether added and removed lines have changed roles.
    pub(super) is_reversed: bool,
    /// Whether it has more lines of dots than the search follows. They are then taken as text.
    pub(crate) has_too_many_dots: bool,
    /// The code hashes of the added lines that say something.
    added: OnceCell<HashSet<u64>>,
}

pub(crate) struct Quoted<'s> {
    /// Its index among the hunk's lines.
    pub(super) position: usize,
    pub(crate) text: &'s [u8],
    pub(crate) code_hash: u64,
    pub(super) is_removed: bool,
    pub(crate) is_dots: bool,
}

impl<'s> Quote<'s> {
    pub(crate) fn old(hunk: &'s Hunk<'s>) -> Self {
        Self::new(hunk, false)
    }

    /// The lines that the file has if the hunk was applied already.
    pub(crate) fn result(hunk: &'s Hunk<'s>) -> Self {
        Self::new(hunk, true)
    }

    fn new(hunk: &'s Hunk<'s>, is_reversed: bool) -> Self {
        let (mut lines, mut quoted, mut blanks) = (Vec::new(), Vec::new(), vec![0]);
        for (position, line) in hunk.lines.iter().enumerate() {
            let kind = match line.kind {
                LineKind::Added if is_reversed => LineKind::Removed,
                LineKind::Removed if is_reversed => LineKind::Added,
                kind => kind,
            };
            lines.push(Line { kind, text: (*line.text).into() });
            let text = line.text.as_bytes();
            if kind == LineKind::Added {
                continue;
            } else if is_blank(text) {
                blanks[quoted.len()] += 1;
                continue;
            }
            let is_removed = kind == LineKind::Removed;
            let is_dots = !is_removed && is_dots(&line.text);
            quoted.push(Quoted { position, text, code_hash: code_hash(text), is_removed, is_dots });
            blanks.push(0);
        }
        let dots = quoted.iter().filter(|line| line.is_dots).count();
        let has_too_many_dots = dots > MOST_DOTS;
        if dots == quoted.len() || has_too_many_dots {
            quoted.iter_mut().for_each(|line| line.is_dots = false);
        }
        let (end_of_file, added) = (hunk.end_of_file, OnceCell::new());
        Self { lines, quoted, blanks, end_of_file, is_reversed, has_too_many_dots, added }
    }

    /// How many old lines are not blank.
    pub(crate) fn len(&self) -> usize {
        self.quoted.len()
    }

    /// Whether the hunk adds this line, however it is spaced. A bracket alone does not count.
    pub(super) fn adds(&self, line: &[u8]) -> bool {
        let added = texts(&self.lines, LineKind::Added).filter(|line| letters(line) > 0);
        self.added.get_or_init(|| added.map(code_hash).collect()).contains(&code_hash(line))
    }
}

impl Quoted<'_> {
    /// How the row differs, if it is this line all the same.
    pub(crate) fn slips_at(&self, language: Language, row: &[u8]) -> Option<Slips> {
        if self.text == row {
            return Some(Slips::NONE);
        }
        let (own_indentation, rows_indentation) = (indentation(self.text), indentation(row));
        let (own, actual) = (Tier::Nfc.key(self.text), Tier::Nfc.key(row));
        let in_text = if self.text[own_indentation.len()..] == row[rows_indentation.len()..] {
            None
        } else if own == actual {
            Some(Slip::Loose)
        } else if self.is_removed {
            return None;
        } else if language.is_respaced(&own, &actual) {
            Some(Slip::Spacing)
        } else if language.lacks_comment(&own, &actual) {
            Some(Slip::MissingComment)
        } else {
            return None;
        };
        let in_indentation = (own_indentation != rows_indentation).then_some(Slip::Indentation);
        Some(Slips::of(in_text.into_iter().chain(in_indentation)))
    }
}
