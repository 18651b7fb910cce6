//! Squares what a hunk has between two of its paired lines with the rows that the file has there.
//!
//! The hunk has blank and added lines there. The file may have more or fewer blank lines, and lines
//! that the hunk skips. Those stay, so the question is whether added lines go above or below them.

use std::borrow::Cow;

use v4a_parser::{Line, LineKind};

use super::quote::{Quote, Quoted};
use crate::cost::{ALIKE, SHORT_GAP, SKIPPED_TO_A_BLANK, Slip};
use crate::language::{depth, gap_leaves_block, opens_block};
use crate::locate::place::{Place, has_kind};
use crate::text::{Row, Span, Text, is_blank, similarity};

/// An old line and its row.
pub(super) type Pair<'a, 's> = (&'a Quoted<'s>, Row<'s>);

/// Represents a row that stays, whatever its text.
const KEPT: Line<'static> = Line { kind: LineKind::Context, text: Cow::Borrowed("") };

/// What lies between two pairs, or beyond the outermost.
pub(super) struct Between<'a, 's> {
    text: &'a Text<'s>,
    quote: &'a Quote<'s>,
    /// All the pairs above, and the one below.
    above: &'a [Pair<'a, 's>],
    below: Option<Pair<'a, 's>>,
    /// The hunk's blank and added lines, and its dots if they replace some lines.
    lines: Vec<Line<'s>>,
    /// How many of those are blank old lines.
    blanks: usize,
    /// The file's rows, and where they are.
    rows: Vec<Row<'s>>,
    span: Span,
    has_dots: bool,
    /// Whether an old line here has no row at all.
    lacks_a_line: bool,
    /// Whether changes lie beyond dots at the hunk's edge, where nothing holds them in place.
    changes_beyond_dots: bool,
}

fn adds_text(line: &Line<'_>) -> bool {
    line.kind == LineKind::Added && !is_blank(line.text.as_bytes())
}

fn is_change(line: &Line<'_>) -> bool {
    line.kind != LineKind::Context
}

impl<'a, 's> Between<'a, 's> {
    /// What lies above the pair `next`.
    pub(super) fn new(
        text: &'a Text<'s>,
        quote: &'a Quote<'s>,
        pairs: &'a [Pair<'a, 's>],
        next: usize,
    ) -> Self {
        let (all, above, below) = (&quote.lines, &pairs[..next], pairs.get(next).copied());
        let mut start = above.last().map_or(0, |(line, _)| line.position + 1);
        let mut end = below.map_or(all.len(), |(line, _)| line.position);
        let index = |position| quote.quoted.partition_point(|line| line.position < position);
        let unpaired = &quote.quoted[index(start)..index(end)];
        let dots: Vec<_> = unpaired.iter().filter(|it| it.is_dots).map(|it| it.position).collect();
        let mut beyond_dots = &all[..0];
        match (dots.first(), dots.last()) {
            (_, Some(last)) if above.is_empty() => (beyond_dots, start) = (&all[..*last], last + 1),
            (Some(first), _) if below.is_none() => (beyond_dots, end) = (&all[*first..], *first),
            _ => {}
        }
        let is_blank_old =
            |line: &Line<'_>| line.kind != LineKind::Added && is_blank(line.text.as_bytes());
        let blanks = all[start..end].iter().filter(|line| is_blank_old(line)).count();
        let span =
            rows_between(text, quote, above.last().map(|it| it.1), below.map(|it| it.1), blanks);
        let rows: Vec<_> = text.rows(span.start).take_while(|row| row.start < span.end).collect();
        let has_gap = rows.iter().any(|row| !is_blank(row.content));
        let lines = (start..end).filter_map(|at| match &all[at] {
            line if line.kind == LineKind::Added || is_blank_old(line) => Some(line.clone()),
            _ => (has_gap && dots.contains(&at)).then_some(KEPT),
        });
        let (has_dots, lacks_a_line) = (!dots.is_empty(), unpaired.len() > dots.len());
        let (lines, changes_beyond_dots) = (lines.collect(), beyond_dots.iter().any(is_change));
        Self {
            text,
            quote,
            above,
            below,
            lines,
            blanks,
            rows,
            span,
            has_dots,
            lacks_a_line,
            changes_beyond_dots,
        }
    }

    /// Gives the place its rows and slips, and `lines` one old line for each row.
    pub(super) fn add_to(&self, place: &mut Place<'s>, lines: &mut Vec<Line<'s>>) {
        place.span = Span { start: place.span.start.min(self.span.start), end: self.span.end };
        let mut skipped = self.rows.iter().filter(|row| !is_blank(row.content));
        let count = skipped.clone().count();
        let gap = skipped.clone().next().zip(skipped.next_back());
        let rows =
            gap.map_or(self.span, |(first, last)| Span { start: first.start, end: last.next });
        let slips = match count {
            _ if self.has_dots => &[Slip::Dots][..],
            0 if self.as_codex_reads().is_some() => &[Slip::LastBlank],
            0 if self.rows.len() != self.blanks && !self.lacks_a_line => &[Slip::BlankLines],
            0 => &[],
            1..=SHORT_GAP => &[Slip::Skipped],
            _ => &[Slip::Skipped, Slip::LongGap],
        };
        let squared = match gap {
            _ if self.changes_beyond_dots => Err(Slip::UnclearGap),
            Some(_) => self.over_gap().ok_or(Slip::UnclearGap),
            None if self.may_misplace_a_change() => Err(Slip::UnclearBlankLines),
            None => self.as_codex_reads().map_or_else(|| self.over_blanks(), Ok),
        };
        // A removed blank line that is not there is one slip, and not also a dropped blank line.
        let slips = if matches!(squared, Err(Slip::ChangedLine)) { &[] } else { slips };
        slips.iter().chain(squared.as_ref().err()).for_each(|slip| place.add(*slip, rows));
        lines.extend(squared.unwrap_or_else(|_| {
            let added = self.lines.iter().filter(|line| line.kind == LineKind::Added).cloned();
            added.chain(std::iter::repeat_n(KEPT, self.rows.len())).collect()
        }));
    }

    fn as_codex_reads(&self) -> Option<Vec<Line<'s>>> {
        let lacks_last_line = self.below.is_none() && self.rows.len() + 1 == self.blanks;
        // A removed line must be there, unless it is the emptiness after the file's last line.
        let may_lack_it = self.count(LineKind::Removed) == 0 || self.span.start == self.text.end();
        (lacks_last_line && may_lack_it).then(|| without_last_blank(&self.lines)).flatten()
    }

    fn count(&self, kind: LineKind) -> usize {
        self.lines.iter().filter(|line| line.kind == kind).count()
    }

    fn removed_above(&self) -> Option<Pair<'a, 's>> {
        self.above.last().copied().filter(|(line, _)| line.is_removed)
    }

    /// The hunk's lines from the paired line below on.
    fn lines_below(&self) -> &[Line<'s>] {
        self.below.map_or(&[], |(line, _)| &self.quote.lines[line.position..])
    }

    /// The lines with one old line for each row, where some rows have text. `None` if the gap may
    /// bear on the change.
    fn over_gap(&self) -> Option<Vec<Line<'s>>> {
        let (below, next) = self.below?;
        let is_above_all_changes = !self.quote.lines[..below.position].iter().any(is_change);
        let quoted = || Vec::from_iter(self.above.iter().map(|(_, row)| *row));
        if is_above_all_changes
            && gap_leaves_block(self.text, &quoted(), &self.rows, next, !self.has_dots)
        {
            return None;
        } else if self.has_dots {
            return self.over_dots();
        }
        // A line skipped beside a change is often one that the change was meant to take in.
        let is_beside_change =
            self.removed_above().is_some() || below.is_removed || self.lines.iter().any(is_change);
        let is_added_again = self.rows.iter().any(|row| self.quote.adds(row.content));
        (!is_beside_change && !is_added_again).then(|| vec![KEPT; self.rows.len()])
    }

    /// Each change next to dots must hold on to a removed line on its own side of them.
    fn over_dots(&self) -> Option<Vec<Line<'s>>> {
        let is_removed = |line: &&Line<'_>| line.kind == LineKind::Removed;
        let upper =
            self.lines.iter().take_while(|line| self.removed_above().is_some() && is_change(line));
        let (upper, rest) = self.lines.split_at(upper.count());
        let precedes_removal = self.below.is_some_and(|(line, _)| line.is_removed);
        let lower = rest.iter().rev().take_while(|line| precedes_removal && is_removed(line));
        let (middle, lower) = rest.split_at(rest.len() - lower.count());
        let blank = |row: &&Row<'_>| is_blank(row.content);
        let top = self.rows.iter().take_while(blank).count();
        let bottom = self.rows.iter().rev().take_while(blank).count();
        // A removed blank line must be at its own end of the gap, and not at the other end too.
        let removed_above = upper.iter().filter(is_removed).count();
        let is_clear = !middle.iter().any(is_change)
            && (removed_above == 0 || top >= removed_above && bottom == lower.len())
            && (lower.is_empty() || bottom >= lower.len() && top == removed_above);
        let kept = || std::iter::repeat_n(&KEPT, self.rows.len() - removed_above - lower.len());
        is_clear.then(|| upper.iter().chain(kept()).chain(lower).cloned().collect())
    }

    /// Whether blank lines that the file lacks leave a change next to them in doubt.
    fn may_misplace_a_change(&self) -> bool {
        // A hunk that only removes blank lines may have removed them already.
        let may_be_applied = || {
            has_kind(&self.lines, LineKind::Removed)
                && self.as_codex_reads().is_none()
                && !self.quote.quoted.iter().any(|line| line.is_removed)
        };
        self.rows.len() < self.blanks && (self.may_skip_to_a_blank() || may_be_applied())
    }

    /// A blank line that the file lacks at the hunk's edge may be the one beyond a skipped line.
    /// Returns whether the change next to it could then be on either side of that line.
    fn may_skip_to_a_blank(&self) -> bool {
        let rows: Vec<_> = match (self.above, self.below) {
            ([], _) => self.text.rows_above(self.span.start).take(SKIPPED_TO_A_BLANK + 1).collect(),
            (_, None) => self.text.rows(self.span.end).take(SKIPPED_TO_A_BLANK + 1).collect(),
            _ => Vec::new(),
        };
        let Some((skipped, further)) = rows.split_first() else { return false };
        let could_follow = |line: &Line<'_>| {
            self.above.is_empty()
                || opens_block(skipped.content)
                || depth(line.text.as_bytes()) <= depth(skipped.content)
        };
        let could_be_beyond = |line: &Line<'_>| {
            line.kind == LineKind::Removed
                || is_change(line) && (!adds_text(line) || could_follow(line))
        };
        further.iter().any(|row| is_blank(row.content)) && self.lines.iter().any(could_be_beyond)
    }

    /// The lines with one old line for each row, where all rows are blank, or why that cannot be.
    fn over_blanks(&self) -> Result<Vec<Line<'s>>, Slip> {
        let wanted =
            self.rows.len().checked_sub(self.count(LineKind::Removed)).ok_or(Slip::ChangedLine)?;
        let written = self.count(LineKind::Context);
        // The points at which the difference could lie.
        let points: Vec<usize> = if wanted < written {
            (0..self.lines.len()).filter(|at| self.lines[*at].kind == LineKind::Context).collect()
        } else {
            (0..=self.lines.len()).filter(|at| !self.is_inside_change(*at)).collect()
        };
        let is_unclear = match points[..] {
            _ if wanted == written || wanted == 0 => false,
            _ if wanted > written && self.may_add_below_blanks() => true,
            [first, .., last] => self.lines[first..last].iter().any(adds_text),
            [_] => false,
            // Blank rows among removed lines stay. What replaces both could go on either side.
            [] => {
                let mut rest = self.lines_below().iter().take_while(|line| is_change(line));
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

    /// Lines added after a removed one usually replace it. But the dropped blank line may have been
    /// among them. That is ruled out if the last is the removed line's new form, or is too deep to
    /// follow the blank line.
    fn may_add_below_blanks(&self) -> bool {
        let next = self.text.filled_rows(self.span.start).next();
        let last = self.lines.iter().take_while(|line| is_change(line)).last();
        let (Some((removed, row)), Some(next), Some(last)) = (self.removed_above(), next, last)
        else {
            return false;
        };
        let (old, new) = (removed.text.trim_ascii(), last.text.as_bytes());
        let is_new_form = || old.ends_with(new.trim_ascii()) || similarity(old, new) >= ALIKE;
        let could_follow = opens_block(next.content)
            || depth(new) + depth(row.content) <= depth(next.content) + depth(removed.text);
        last.kind == LineKind::Added && (is_blank(new) || could_follow && !is_new_form())
    }

    /// Added lines come after those that they replace, so a removed line after them starts anew.
    fn is_inside_change(&self, point: usize) -> bool {
        let paired_above =
            if self.removed_above().is_some() { LineKind::Removed } else { LineKind::Context };
        let above = point.checked_sub(1).map_or(paired_above, |at| self.lines[at].kind);
        let below = self.lines.get(point).or(self.lines_below().first());
        matches!(
            (above, below.map(|line| line.kind)),
            (LineKind::Removed, Some(LineKind::Removed))
                | (LineKind::Removed | LineKind::Added, Some(LineKind::Added))
        )
    }
}

/// The rows between two paired rows, or outwards from the hunk's edge. There, a hunk with `blanks`
/// blank lines need not quote all that the file has.
fn rows_between(
    text: &Text<'_>,
    quote: &Quote<'_>,
    above: Option<Row<'_>>,
    below: Option<Row<'_>>,
    blanks: usize,
) -> Span {
    let blank = |row: &Row<'_>| is_blank(row.content);
    let start = above.map(|row| row.next).or(below.map(|row| row.start)).unwrap_or(0);
    match (above, below) {
        (Some(_), Some(below)) => Span { start, end: below.start },
        (None, _) => {
            let top = text.rows_above(start).take(blanks).take_while(blank).last();
            Span { start: top.map_or(start, |row| row.start), end: start }
        }
        _ if quote.end_of_file && text.filled_rows(start).next().is_none() => {
            Span { start, end: text.end() }
        }
        _ => {
            let bottom = text.rows(start).take(blanks).take_while(blank).last();
            Span { start, end: bottom.map_or(start, |row| row.next) }
        }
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
