//! Squares what a hunk has between two of its paired lines with the rows that the file has there.
//!
//! The hunk has blank and added lines there. The file may have more or fewer blank lines, and lines
//! that the hunk skips. Those stay, so the question is whether added lines go above or below them.

use std::borrow::Cow;

use v4a_parser::{Line, LineKind};

use super::quote::{Quote, Quoted};
use crate::cost::Slip;
use crate::shape::{depth, opens_block};
use crate::text::Row;
use crate::tier::is_blank;

/// Stands for a row that stays, whatever its text.
pub(super) const KEPT: Line<'static> = Line { kind: LineKind::Context, text: Cow::Borrowed("") };

pub(super) struct Between<'a, 's> {
    pub(super) quote: &'a Quote<'s>,
    pub(super) lines: &'a [Line<'s>],
    /// The paired line above, if it is removed.
    pub(super) removed_above: Option<&'a Quoted<'s>>,
    /// The row that it is paired with.
    pub(super) row_above: &'s [u8],
    /// The first row from here on that has text.
    pub(super) next_row: Option<&'s [u8]>,
    /// The hunk's lines from the paired line below on.
    pub(super) below: &'a [Line<'s>],
}

/// What the rows hold that the hunk leaves out.
#[derive(Clone, Copy)]
enum Gap {
    Blank,
    Text,
}

pub(super) fn adds_text(line: &Line<'_>) -> bool {
    line.kind == LineKind::Added && !is_blank(line.text.as_bytes())
}

impl<'s> Between<'_, 's> {
    pub(super) fn count(&self, kind: LineKind) -> usize {
        self.lines.iter().filter(|line| line.kind == kind).count()
    }

    /// The lines with one old line for each of `rows` blank rows, or why that cannot be.
    pub(super) fn over_blanks(&self, rows: usize) -> Result<Vec<Line<'s>>, Slip> {
        let wanted = rows.checked_sub(self.count(LineKind::Removed)).ok_or(Slip::ChangedLine)?;
        let written = self.count(LineKind::Context);
        // The points at which the difference could lie.
        let points: Vec<usize> = if wanted < written {
            (0..self.lines.len()).filter(|at| self.lines[*at].kind == LineKind::Context).collect()
        } else {
            (0..=self.lines.len()).filter(|at| !self.is_inside_change(*at)).collect()
        };
        let is_unclear = match points[..] {
            _ if wanted == written => false,
            _ if wanted == 0 => false,
            _ if wanted > written && self.may_add_below_gap(Gap::Blank) => true,
            [first, .., last] => self.lines[first..last].iter().any(adds_text),
            [_] => false,
            // Blank rows among removed lines stay. What replaces both could go on either side.
            [] => {
                let mut rest = self.below.iter().take_while(|line| line.kind != LineKind::Context);
                !self.lines.iter().any(adds_text) && rest.any(adds_text)
            }
        };
        if is_unclear {
            return Err(Slip::UnclearBlankLines);
        }
        let (above, below) =
            self.lines.split_at(points.last().copied().unwrap_or(self.lines.len()));
        let dropped = std::iter::repeat_n(&KEPT, wanted.saturating_sub(written));
        let mut surplus = written.saturating_sub(wanted);
        let is_kept = |line: &&Line<'_>| {
            let is_invented = line.kind == LineKind::Context && surplus > 0;
            surplus -= usize::from(is_invented);
            !is_invented
        };
        Ok(above.iter().chain(dropped).chain(below).filter(is_kept).cloned().collect())
    }

    /// The same for rows of which some have text. Each change must then hold on to a removed line.
    pub(super) fn over_skipped(
        &self,
        rows: &[Row<'_>],
        has_dots: bool,
    ) -> Result<Vec<Line<'s>>, Slip> {
        let is_change = |line: &&Line<'_>| line.kind != LineKind::Context;
        let is_removed = |line: &&Line<'_>| line.kind == LineKind::Removed;
        let precedes_removal = self.below.first().is_some_and(|line| is_removed(&line));
        let leading =
            self.lines.iter().take_while(|line| self.removed_above.is_some() && is_change(line));
        let (upper, rest) = self.lines.split_at(leading.count());
        let trailing = rest.iter().rev().take_while(|line| precedes_removal && is_removed(line));
        let (middle, lower) = rest.split_at(rest.len() - trailing.count());
        let blank = |row: &&Row<'_>| is_blank(row.content);
        let removed_above = upper.iter().filter(is_removed).count();
        // A removed blank line must be at its own end of the gap, and not at the other end too.
        let (top, bottom) =
            (rows.iter().take_while(blank).count(), rows.iter().rev().take_while(blank).count());
        let is_clear = !(self.removed_above.is_some() && precedes_removal && middle.is_empty())
            && (has_dots
                || top > removed_above && !middle.is_empty()
                || !self.may_add_below_gap(Gap::Text))
            && !middle.iter().any(|line| is_change(&line))
            && (removed_above == 0 || top >= removed_above && bottom == lower.len())
            && (lower.is_empty() || bottom >= lower.len() && top == removed_above);
        if !is_clear {
            return Err(Slip::UnclearGap);
        }
        let kept = std::iter::repeat_n(&KEPT, rows.len() - removed_above - lower.len());
        Ok(upper.iter().chain(kept).chain(lower).cloned().collect())
    }

    /// Lines added after a removed one usually replace it. But the gap may have stood among them,
    /// so that the lower ones are an insertion further down. That is ruled out for the lines down to
    /// the removed line's new form, and for those that are indented too deep to go there.
    fn may_add_below_gap(&self, gap: Gap) -> bool {
        let (Some(removed), Some(next)) = (self.removed_above, self.next_row) else { return false };
        let change =
            self.lines.split(|line| line.kind == LineKind::Context).next().unwrap_or_default();
        let Some(last) = change.last().filter(|last| last.kind == LineKind::Added) else {
            return false;
        };
        let (is_open, shift) = (opens_block(next), depth(self.row_above));
        let deepest = depth(next) + depth(removed.text);
        let could_follow = |line: &Line<'_>| {
            adds_text(line) && (is_open || depth(line.text.as_bytes()) + shift <= deepest)
        };
        let replacement = self.quote.replacement(removed);
        !adds_text(last)
            || match gap {
                // A blank line on the wrong side does little harm, so only the last line is asked.
                Gap::Blank => !replacement.last_is_alike && could_follow(last),
                Gap::Text => change.iter().skip(replacement.sure_lines).any(could_follow),
            }
    }

    /// Added lines come after those that they replace, so a removed line after them starts anew.
    fn is_inside_change(&self, point: usize) -> bool {
        let paired_above =
            if self.removed_above.is_some() { LineKind::Removed } else { LineKind::Context };
        let above = point.checked_sub(1).map_or(paired_above, |at| self.lines[at].kind);
        let below = self.lines.get(point).or(self.below.first());
        matches!(
            (above, below.map(|line| line.kind)),
            (LineKind::Removed, Some(LineKind::Removed))
                | (LineKind::Removed | LineKind::Added, Some(LineKind::Added))
        )
    }
}

/// The lines as Codex reads them when the file lacks their last old line, if that is empty: above
/// added lines it is written all the same, and one empty line at the very end is not.
pub(crate) fn without_last_blank<'s>(lines: &[Line<'s>]) -> Option<Vec<Line<'s>>> {
    let last = lines.iter().rposition(|line| line.kind != LineKind::Added)?;
    let mut lines = lines[last].text.is_empty().then(|| lines.to_vec())?;
    match lines[last].kind {
        LineKind::Removed => drop(lines.remove(last)),
        LineKind::Context | LineKind::Added => lines[last].kind = LineKind::Added,
    }
    lines.pop_if(|line| line.kind == LineKind::Added && line.text.is_empty());
    Some(lines)
}
