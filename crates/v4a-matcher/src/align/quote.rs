//! The lines that a hunk expects the file to have.

use std::cell::OnceCell;

use v4a_parser::{Hunk, Line, LineKind};

use crate::cost::{ALIKE, MOST_DOTS, Slip, Slips};
use crate::shape::{code, code_hash, indentation, is_dots, without_spaces};
use crate::similarity::similarity;
use crate::tier::{Tier, is_blank};

pub(crate) struct Quote<'s> {
    pub(super) lines: Vec<Line<'s>>,
    /// The old lines that are not blank.
    pub(super) quoted: Vec<Quoted<'s>>,
    /// How many blank old lines stand above each of those, and then below the last.
    pub(super) blanks: Vec<usize>,
    pub(super) end_of_file: bool,
    /// Whether added and removed lines have changed roles.
    pub(super) is_reversed: bool,
}

pub(super) struct Quoted<'s> {
    /// Its index among the hunk's lines.
    pub(super) position: usize,
    pub(super) text: &'s [u8],
    pub(super) code_hash: u64,
    pub(super) is_removed: bool,
    pub(super) is_dots: bool,
    /// Slow to work out, and the same at every place.
    replacement: OnceCell<Replacement>,
}

/// How the lines that are added right after a removed line relate to it.
#[derive(Clone, Copy)]
pub(super) struct Replacement {
    /// How many there are, down to the one most like it. Those surely take its place.
    pub(super) sure_lines: usize,
    pub(super) last_is_alike: bool,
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
            let (code_hash, replacement) = (code_hash(text), OnceCell::new());
            quoted.push(Quoted { position, text, code_hash, is_removed, is_dots, replacement });
            blanks.push(0);
        }
        let dots = quoted.iter().filter(|line| line.is_dots).count();
        if dots == quoted.len() || dots > MOST_DOTS {
            quoted.iter_mut().for_each(|line| line.is_dots = false);
        }
        Self { lines, quoted, blanks, end_of_file: hunk.end_of_file, is_reversed }
    }

    /// How many old lines are not blank.
    pub(crate) fn len(&self) -> usize {
        self.quoted.len()
    }

    pub(super) fn replacement(&self, removed: &Quoted<'s>) -> Replacement {
        *removed.replacement.get_or_init(|| {
            let change = self.lines[removed.position + 1..].iter().take_while(|line| {
                line.kind == LineKind::Added
                    || line.kind == LineKind::Removed && is_blank(line.text.as_bytes())
            });
            let old = removed.text.trim_ascii();
            let (mut sure_lines, mut best, mut likeness) = (0, ALIKE, 0.0);
            for (index, line) in change.enumerate() {
                likeness = match line.text.as_bytes().trim_ascii() {
                    [] => 0.0,
                    text if old.ends_with(text) => 1.0,
                    // Too short to be alike. Asking would read a long line again and again.
                    text if 3 * text.len() < old.len() => 0.0,
                    text => similarity(text, old),
                };
                if likeness >= best {
                    (sure_lines, best) = (index + 1, likeness);
                }
            }
            Replacement { sure_lines, last_is_alike: likeness >= ALIKE }
        })
    }
}

impl Quoted<'_> {
    /// How a row with the same code hash differs. `None` if it is another line all the same.
    pub(super) fn slips_at(&self, row: &[u8]) -> Option<Slips> {
        if self.text == row {
            return Some(Slips::default());
        }
        let (own_indentation, rows_indentation) = (indentation(self.text), indentation(row));
        let (own, actual) = (Tier::Nfc.key(self.text), Tier::Nfc.key(row));
        let in_text = if self.text[own_indentation.len()..] == row[rows_indentation.len()..] {
            None
        } else if own == actual {
            Some(Slip::Loose)
        } else if self.is_removed {
            return None;
        } else if without_spaces(&own).eq(without_spaces(&actual)) {
            Some(Slip::Spacing)
        } else if without_spaces(&own).eq(without_spaces(code(&actual))) {
            Some(Slip::MissingComment)
        } else {
            return None;
        };
        let in_indentation = (own_indentation != rows_indentation).then_some(Slip::Indentation);
        Some(Slips::of(in_text.into_iter().chain(in_indentation)))
    }
}
