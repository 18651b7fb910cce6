//! Places a hunk whose blank context lines are wrong, or that misquotes a context line or two.
//!
//! The hunk's *solid* old lines, those that are not blank, must be consecutive solid lines of the
//! file. Only a context line that stands nowhere in the file counts as misquoted: one that does is
//! a true quotation of some other place.

use std::borrow::Cow;

use v4a_parser::{Hunk, Line, LineKind};

use crate::search::Searcher;
use crate::similarity::{similarity, substance};
use crate::text::{Row, Span};
use crate::tier::is_blank;
use crate::{HunkErrorKind, MatchOptions, Tier};

const MOST_MISQUOTES: usize = 2;
/// A repair that leaves more places than this is not attempted.
const MOST_PLACES: usize = 256;

/// A hunk rewritten so that its old lines are the rows of one place, one for one.
#[derive(Clone)]
pub(super) struct Repaired<'s> {
    pub(super) lines: Vec<Line<'s>>,
    pub(super) blank_lines: bool,
    /// The starts of the misquoted rows.
    pub(super) misquoted: Vec<usize>,
}

pub(super) struct Repairer<'s> {
    searcher: &'s Searcher<'s>,
    options: &'s MatchOptions,
    /// The bytes that the file's repairs may still visit. It keeps them linear together.
    budget: usize,
}

/// A solid old line of the hunk.
struct Solid<'s> {
    /// Its index among the hunk's lines.
    position: usize,
    text: &'s [u8],
    hits: &'s [usize],
}

impl Solid<'_> {
    fn is_misquoted(&self) -> bool {
        self.hits.is_empty()
    }
}

/// Why the hunk's blank lines cannot be squared with the file's.
enum Misfit {
    Impossible,
    Unclear,
}

const BLANK_CONTEXT: Line<'static> = Line { kind: LineKind::Context, text: Cow::Borrowed("") };

impl<'s> Repairer<'s> {
    pub(super) fn new(searcher: &'s Searcher<'s>, options: &'s MatchOptions) -> Self {
        Self { searcher, options, budget: 16 * searcher.text.end() + (4 << 20) }
    }

    /// The places that repairs give the hunk, possibly none.
    pub(super) fn repair(
        &mut self,
        hunk: &'s Hunk<'s>,
    ) -> Result<(Vec<Span>, Vec<Repaired<'s>>), HunkErrorKind> {
        let mut places = (Vec::new(), Vec::new());
        if !self.options.blank_lines && !self.options.misquoted_context {
            return Ok(places);
        }
        let solids = self.solids(hunk);
        let Some(required) = self.required_similarity(hunk, &solids) else { return Ok(places) };
        let Some(alignments) = self.alignments(&solids) else { return Ok(places) };
        let likeness = |rows: &[Row<'_>]| {
            let misquoted = solids.iter().zip(rows).filter(|(solid, _)| solid.is_misquoted());
            misquoted.map(|(solid, row)| similarity(solid.text, row.content)).fold(1.0, f32::min)
        };
        // Where the rest of the hunk fits too, the misquoted line must clearly not be meant.
        let best = alignments.iter().map(|rows| likeness(rows)).fold(0.0, f32::max);
        let is_contender = |rows: &&Vec<Row<'_>>| likeness(rows) >= required.min(best - 0.3);
        for rows in alignments.iter().filter(is_contender).filter(|_| best >= required) {
            if quotes_own_result(hunk, &solids, rows) {
                return Ok((Vec::new(), Vec::new()));
            }
            match self.rewrite(hunk, &solids, rows) {
                Ok((_, repaired)) if repaired.blank_lines && !self.options.blank_lines => {}
                Ok((span, repaired)) => {
                    places.0.push(span);
                    places.1.push(repaired);
                }
                Err(Misfit::Impossible) => {}
                Err(Misfit::Unclear) => {
                    let line = self.searcher.text.line_number(rows[0].start);
                    return Err(HunkErrorKind::UnclearBlankLines(line));
                }
            }
        }
        Ok(places)
    }

    /// The runs of rows that equal the hunk's solid lines, with any blank lines between them.
    /// `None` if there is too much to search.
    pub(super) fn exact_but_for_blank_lines(&mut self, hunk: &'s Hunk<'s>) -> Option<Vec<Span>> {
        let solids = self.solids(hunk);
        if !self.options.blank_lines {
            return Some(Vec::new());
        }
        let is_exact = |rows: &Vec<Row<'_>>| {
            solids
                .iter()
                .zip(rows)
                .all(|(solid, row)| Tier::TrailingWhitespace.same(solid.text, row.content))
        };
        let alignments = self.alignments(&solids)?;
        let span =
            |rows: Vec<Row<'_>>| Span { start: rows[0].start, end: rows[rows.len() - 1].next };
        Some(alignments.into_iter().filter(is_exact).map(span).collect())
    }

    fn solids(&self, hunk: &'s Hunk<'s>) -> Vec<Solid<'s>> {
        (hunk.lines.iter().enumerate())
            .map(|(position, line)| (position, line.kind, line.text.as_bytes()))
            .filter(|(_, kind, text)| *kind != LineKind::Added && !is_blank(text))
            .map(|(position, _, text)| Solid {
                position,
                text,
                hits: self.searcher.occurrences(text),
            })
            .collect()
    }

    /// How like the file's line a misquoted one must be: the more else matches, the less. `None`
    /// if the rest of the hunk is too little evidence, or a removed line is among the misquoted.
    fn required_similarity(&self, hunk: &Hunk<'_>, solids: &[Solid<'_>]) -> Option<f32> {
        let (misquoted, quoted): (Vec<_>, Vec<_>) =
            solids.iter().partition(|solid| solid.is_misquoted());
        if misquoted.is_empty() {
            return Some(1.0);
        }
        let evidence: usize = quoted.iter().map(|solid| substance(solid.text)).sum();
        let is_repairable = self.options.misquoted_context
            && misquoted.len() <= MOST_MISQUOTES
            && misquoted.iter().all(|solid| hunk.lines[solid.position].kind == LineKind::Context)
            && quoted.len() >= misquoted.len()
            && evidence >= 8 * misquoted.len();
        is_repairable.then_some(match quoted.len() / misquoted.len() {
            1 => 0.85,
            3.. if evidence >= 32 => 0.6,
            _ => 0.75,
        })
    }

    /// Each run of solid rows that the quoted lines match. `None` if there may be too many.
    fn alignments(&mut self, solids: &[Solid<'_>]) -> Option<Vec<Vec<Row<'s>>>> {
        let (text, loosest) = (self.searcher.text, self.options.loosest);
        let quoted = solids.iter().enumerate().filter(|(_, solid)| !solid.is_misquoted());
        let Some((pivot, rarest)) = quoted.min_by_key(|(_, solid)| solid.hits.len()) else {
            return Some(Vec::new());
        };
        let mut alignments = Vec::new();
        let mut rows = Vec::new();
        for &hit in rarest.hits {
            if self.budget == 0 {
                return None;
            }
            rows.clear();
            let budget = &mut self.budget;
            let mut follow = |file: &mut dyn Iterator<Item = Row<'s>>,
                              solid: &Solid<'_>,
                              rows: &mut Vec<_>| {
                let mut visited =
                    file.inspect(|row| *budget = budget.saturating_sub(row.next - row.start));
                let row = visited.find(|row| !is_blank(row.content));
                rows.extend(row);
                row.is_some_and(|row| solid.is_misquoted() || loosest.same(row.content, solid.text))
            };
            let (mut above, mut below) = (text.rows_above(hit), text.rows(hit));
            if solids[..pivot].iter().rev().all(|solid| follow(&mut above, solid, &mut rows)) {
                rows.reverse();
                if solids[pivot..].iter().all(|solid| follow(&mut below, solid, &mut rows)) {
                    alignments.push(rows.clone());
                }
            }
            if self.budget == 0 || alignments.len() > MOST_PLACES {
                return None;
            }
        }
        Some(alignments)
    }

    fn rewrite(
        &self,
        hunk: &'s Hunk<'s>,
        solids: &[Solid<'_>],
        rows: &[Row<'_>],
    ) -> Result<(Span, Repaired<'s>), Misfit> {
        let text = self.searcher.text;
        let blank = |row: &Row<'_>| is_blank(row.content);
        let mut repaired =
            Repaired { lines: Vec::new(), blank_lines: false, misquoted: Vec::new() };
        let mut start = rows[0].start;
        for at in 0..=solids.len() {
            let before = at.checked_sub(1);
            let from = before.map_or(0, |before| solids[before].position + 1);
            let gap = from..solids.get(at).map_or(hunk.lines.len(), |solid| solid.position);
            let written =
                hunk.lines[gap.clone()].iter().filter(|line| line.kind != LineKind::Added).count();
            // At its edges a hunk need not quote all of the file's blank lines.
            let actual = match before {
                None => text.rows_above(start).take(written).take_while(blank).count(),
                Some(before) => {
                    let limit =
                        if at < solids.len() || hunk.end_of_file { usize::MAX } else { written };
                    text.rows(rows[before].next).take(limit).take_while(blank).count()
                }
            };
            if before.is_none() {
                start = text.up(start, actual);
            }
            repaired.blank_lines |= actual != written;
            let is_one_short = at == solids.len() && actual + 1 == written;
            // A removed line must be there, unless it is the emptiness after the file's last line.
            let may_be_absent = |tail: &[Line<'_>]| {
                tail.iter().all(|line| line.kind != LineKind::Removed)
                    || rows[at - 1].next == text.end()
            };
            let tail = &hunk.lines[gap.clone()];
            match (is_one_short && may_be_absent(tail)).then(|| without_last_blank(tail)).flatten()
            {
                Some(tail) => repaired.lines.extend(tail),
                None => fit_gap(&hunk.lines, gap, actual, &mut repaired.lines)?,
            }
            match solids.get(at) {
                Some(solid) if solid.is_misquoted() => {
                    repaired.misquoted.push(rows[at].start);
                    repaired.lines.push(BLANK_CONTEXT);
                }
                Some(solid) => repaired.lines.push(hunk.lines[solid.position].clone()),
                None => {}
            }
        }
        let count = repaired.lines.iter().filter(|line| line.kind != LineKind::Added).count();
        let end = text.rows(start).take(count).last().map_or(start, |row| row.next);
        if hunk.end_of_file && end != text.end() {
            return Err(Misfit::Impossible);
        }
        Ok((Span { start, end }, repaired))
    }
}

/// The lines as Codex reads them when the file lacks their last old line, if that is empty: above
/// added lines it is written all the same, and one empty line at the very end is not.
pub(super) fn without_last_blank<'s>(lines: &[Line<'s>]) -> Option<Vec<Line<'s>>> {
    let last = lines.iter().rposition(|line| line.kind != LineKind::Added)?;
    let mut lines = lines[last].text.is_empty().then(|| lines.to_vec())?;
    match lines[last].kind {
        LineKind::Removed => drop(lines.remove(last)),
        _ => lines[last].kind = LineKind::Added,
    }
    lines.pop_if(|line| line.kind == LineKind::Added && line.text.is_empty());
    Some(lines)
}

/// Whether a misquoted row is one of the hunk's added lines, so that the hunk may have been applied.
fn quotes_own_result(hunk: &Hunk<'_>, solids: &[Solid<'_>], rows: &[Row<'_>]) -> bool {
    let added = || hunk.lines.iter().filter(|line| line.kind == LineKind::Added);
    let is_added = |row: &Row<'_>| {
        substance(row.content) > 0
            && added().any(|line| Tier::Nfc.same(line.text.as_bytes(), row.content))
    };
    solids.iter().zip(rows).any(|(solid, row)| solid.is_misquoted() && is_added(row))
}

/// Appends the lines of `gap`, which lies between two solid old lines, with blank context lines
/// added or dropped so that it has `actual` old lines.
fn fit_gap<'s>(
    lines: &[Line<'s>],
    gap: std::ops::Range<usize>,
    actual: usize,
    out: &mut Vec<Line<'s>>,
) -> Result<(), Misfit> {
    let part = &lines[gap.clone()];
    let count = |kind| part.iter().filter(|line| line.kind == kind).count();
    let wanted = actual.checked_sub(count(LineKind::Removed)).ok_or(Misfit::Impossible)?;
    let written = count(LineKind::Context);
    if wanted == written {
        out.extend_from_slice(part);
        return Ok(());
    }
    let is_context = |at: usize| lines.get(at).is_none_or(|line| line.kind == LineKind::Context);
    let adds_text =
        |line: &Line<'_>| line.kind == LineKind::Added && !is_blank(line.text.as_bytes());
    // The points, as indexes into `lines`, at which the difference could lie.
    let mut points: Vec<usize> = if wanted < written {
        gap.clone().filter(|at| is_context(*at)).collect()
    } else {
        // Added lines come after those that they replace, so a removed line after them starts anew.
        let is_between_changes = |at: &usize| {
            *at > 0
                && !is_context(at - 1)
                && !is_context(*at)
                && (lines[at - 1].kind, lines[*at].kind) != (LineKind::Added, LineKind::Removed)
        };
        (gap.start..=gap.end).filter(|at| !is_between_changes(at)).collect()
    };
    if points.is_empty() {
        // The blank lines stand between two removed lines. They stay, unless it is then open
        // whether the lines that replace both go above or below them.
        let mut rest_of_change =
            lines[gap.end..].iter().take_while(|line| line.kind != LineKind::Context);
        if !part.iter().any(adds_text) && rest_of_change.any(adds_text) {
            return Err(Misfit::Unclear);
        }
        points.push(gap.end);
    }
    let (first, last) = (points[0], points[points.len() - 1]);
    if wanted > 0 && lines[first..last].iter().any(adds_text) {
        return Err(Misfit::Unclear);
    }
    let mut surplus = written.saturating_sub(wanted);
    let is_kept = |line: &&Line<'_>| {
        let is_invented = line.kind == LineKind::Context && surplus > 0;
        surplus -= usize::from(is_invented);
        !is_invented
    };
    let dropped = &vec![BLANK_CONTEXT; wanted.saturating_sub(written)];
    let (above, below) = part.split_at(last - gap.start);
    out.extend(above.iter().chain(dropped).chain(below).filter(is_kept).cloned());
    Ok(())
}
