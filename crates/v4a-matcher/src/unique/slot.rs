//! A hunk with the places where it could go.

use std::rc::Rc;

use v4a_parser::{Hunk, Line, LineKind};

use super::header::HeaderPlaces;
use super::repair::Repaired;
use crate::indent::{IndentMap, indentation};
use crate::text::{Span, Text};
use crate::tier::is_blank;
use crate::{MatchOptions, Note, Tier};

pub(super) struct Slot<'s> {
    pub(super) index: usize,
    pub(super) hunk: &'s Hunk<'s>,
    /// Sorted. Identical hunks share one list.
    pub(super) spans: Rc<[Span]>,
    /// The spans that anchors and tie-breaks leave open; never empty.
    pub(super) open: std::ops::Range<usize>,
    /// The tier at which all spans match.
    pub(super) tier: Tier,
    /// If the hunk needed a repair, one for each span, or one for all.
    pub(super) repaired: Vec<Repaired<'s>>,
    pub(super) header: Option<HeaderPlaces>,
    /// A numbered header's line and hint.
    pub(super) numbers: Option<(usize, &'s str)>,
    /// Whether the hunk before it is context only.
    pub(super) follows_anchor: bool,
    /// Whether it goes to the end of the file, wherever it stands among the hunks.
    pub(super) appends: bool,
    pub(super) notes: Vec<Note>,
}

pub(super) fn changes(hunk: &Hunk<'_>) -> bool {
    hunk.lines.iter().any(|line| line.kind != LineKind::Context)
}

impl<'s> Slot<'s> {
    pub(super) fn changes(&self) -> bool {
        changes(self.hunk)
    }

    fn repair(&self, choice: usize) -> Option<&Repaired<'s>> {
        self.repaired.get(choice).or(self.repaired.first())
    }

    /// The hunk's lines such that its old lines are the rows of the span, one for one.
    pub(super) fn lines(&self, choice: usize) -> &[Line<'s>] {
        self.repair(choice).map_or(&self.hunk.lines, |repaired| &repaired.lines)
    }

    /// The last offset at which a header of the hunk may start: its first change, if that is
    /// within the span.
    pub(super) fn reach(&self, text: &Text<'_>, choice: usize) -> usize {
        self.changed(text, choice).start.min(self.spans[choice].end.saturating_sub(1))
    }

    /// From the start of the hunk's first change to the end of its last.
    pub(super) fn changed(&self, text: &Text<'_>, choice: usize) -> Span {
        let (span, lines) = (self.spans[choice], self.lines(choice));
        let is_context = |line: &&Line<'_>| line.kind == LineKind::Context;
        let leading = text.rows(span.start).take(lines.iter().take_while(is_context).count());
        let start = leading.last().map_or(span.start, |row| row.next);
        let end = text.up(span.end, lines.iter().rev().take_while(is_context).count());
        Span { start, end: end.max(start) }
    }

    /// The first open span that a header at `offset` can stand over.
    pub(super) fn first_under(&self, text: &Text<'_>, offset: usize) -> usize {
        let (mut low, mut high) = (self.open.start, self.open.end);
        while low < high {
            let middle = low.midpoint(high);
            let span = self.spans[middle];
            let is_under =
                span.end > offset && (span.start >= offset || self.reach(text, middle) >= offset);
            if is_under { high = middle } else { low = middle + 1 }
        }
        low
    }

    pub(super) fn tier_at(&self, text: &Text<'_>, choice: usize, options: &MatchOptions) -> Tier {
        if self.tier == Tier::Exact {
            return Tier::Exact;
        }
        let old = self.lines(choice).iter().filter(|line| line.kind != LineKind::Added);
        let tiers = old.zip(text.rows(self.spans[choice].start));
        tiers
            .filter_map(|(line, row)| options.loosest.needed_for(row.content, line.text.as_bytes()))
            .max()
            .unwrap_or(Tier::Exact)
    }

    pub(super) fn indent(
        &self,
        text: &Text<'_>,
        choice: usize,
        options: &MatchOptions,
    ) -> Option<IndentMap> {
        if self.tier < Tier::Whitespace || !options.reindent {
            return Some(IndentMap::Same);
        }
        IndentMap::infer(text, self.spans[choice].start, self.lines(choice))
    }

    pub(super) fn inserts_after_context(&self) -> bool {
        self.follows_anchor
            && self.header.is_none()
            && !self.appends
            && self.hunk.old_lines().next().is_none()
    }

    /// The map of the context-only hunk before this insertion, if it is the one that brings the first
    /// added line level with the line below. Anchors are often written without indentation.
    pub(super) fn anchors_indent(
        &self,
        text: &Text<'_>,
        anchor: &Self,
        choice: usize,
        options: &MatchOptions,
    ) -> Option<IndentMap> {
        if anchor.tier < Tier::Whitespace || !options.reindent {
            return None;
        }
        let span = anchor.spans[choice];
        let map =
            IndentMap::infer(text, span.start, &[anchor.lines(choice), &self.hunk.lines].concat())?;
        let below = text.rows(span.end).take(8).find(|row| !is_blank(row.content))?;
        let mut first = Vec::new();
        map.write(
            self.hunk.new_lines().map(str::as_bytes).find(|line| !is_blank(line))?,
            &mut first,
        );
        (indentation(&first) == indentation(below.content)).then_some(map)
    }

    pub(super) fn repairs(&self, text: &Text<'_>, choice: usize) -> Vec<Note> {
        let mut notes = self.notes.clone();
        notes.extend(
            self.header.as_ref().filter(|header| header.by_prefix).map(|_| Note::HeaderPrefix),
        );
        if let Some(repaired) = self.repair(choice) {
            notes.extend(repaired.blank_lines.then_some(Note::BlankLines));
            notes
                .extend(repaired.misquoted.iter().map(|at| Note::Misquoted(text.line_number(*at))));
        }
        notes
    }

    /// Takes these spans, and returns whether any lies under the anchors, which start at `floor`.
    pub(super) fn offer(
        &mut self,
        text: &Text<'_>,
        spans: Rc<[Span]>,
        tier: Tier,
        floor: Option<usize>,
    ) -> bool {
        (self.open, self.spans, self.tier) = (0..spans.len(), spans, tier);
        if let Some(floor) = floor {
            self.open.start = self.first_under(text, floor);
        }
        !self.open.is_empty()
    }
}
