//! A hunk with the places that are left for it, or the reason why none is.

use std::ops::Range;
use std::rc::Rc;

use v4a_parser::{Hunk, Line, LineKind};

use crate::align::Candidate;
use crate::cost::{Exhausted, Slip};
use crate::error::HunkErrorKind;
use crate::indent::IndentMap;
use crate::options::MatchOptions;
use crate::placed::Note;
use crate::scope::Scopes;
use crate::text::{Span, Text};
use crate::tier::Tier;

#[derive(Clone)]
pub(crate) struct Slot<'s> {
    pub(crate) index: usize,
    pub(crate) hunk: &'s Hunk<'s>,
    /// Sorted. Identical hunks share one list.
    pub(crate) spans: Rc<[Span]>,
    /// The spans that anchors and tie-breaks leave open; never empty.
    pub(crate) open: Range<usize>,
    /// One for each span. Empty if the hunk stands there as it is written, at `tier`.
    pub(crate) candidates: Vec<Candidate<'s>>,
    pub(crate) tier: Tier,
    pub(crate) scopes: Option<Rc<Scopes>>,
    /// A numbered header's line and hint.
    pub(crate) numbers: Option<(usize, &'s str)>,
    pub(crate) rule: Rule,
    pub(crate) notes: Vec<Note>,
}

/// How a hunk's place depends on the hunk before it.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Rule {
    InOrder,
    /// The nearest place after that hunk, which is an anchor, if that has one place.
    AfterAnchor,
    /// The nearest place after that hunk, whose header this one repeats.
    Nearest,
    /// The end of the file, wherever it stands among the hunks.
    Appends,
}

/// Why a hunk has no place, with what the advice on it will need.
pub(crate) struct Refusal<'s> {
    pub(crate) hunk: usize,
    pub(crate) kind: HunkErrorKind,
    /// The place that the hunk was most likely meant for, if the search came by it.
    pub(crate) likeliest: Option<Box<Candidate<'s>>>,
    pub(crate) scopes: Option<Rc<Scopes>>,
    /// The listed places of an ambiguous hunk.
    pub(crate) places: Vec<Span>,
}

impl<'s> Refusal<'s> {
    pub(crate) fn new(hunk: usize, kind: HunkErrorKind) -> Self {
        Self { hunk, kind, likeliest: None, scopes: None, places: Vec::new() }
    }

    pub(crate) fn too_costly(text: &Text<'_>, hunk: usize, Exhausted(offset): Exhausted) -> Self {
        Self::new(hunk, HunkErrorKind::TooCostly(text.line_number(offset)))
    }
}

/// Whether the hunk only says where the next one goes: it is all context, or rewrites lines as
/// they are.
pub(crate) fn is_anchor(hunk: &Hunk<'_>) -> bool {
    hunk.old_lacks_newline == hunk.new_lacks_newline && hunk.old_lines().eq(hunk.new_lines())
}

/// From the start of the first change to the end of the last, for lines that fill the span.
pub(crate) fn changed(text: &Text<'_>, span: Span, lines: &[Line<'_>]) -> Span {
    let is_context = |line: &&Line<'_>| line.kind == LineKind::Context;
    let leading = text.rows(span.start).take(lines.iter().take_while(is_context).count());
    let start = leading.last().map_or(span.start, |row| row.next);
    let end = text.up(span.end, lines.iter().rev().take_while(is_context).count());
    Span { start, end: end.max(start) }
}

/// The last offset at which a header may start: the first change, if that is within the span.
pub(crate) fn reach(text: &Text<'_>, span: Span, lines: &[Line<'_>]) -> usize {
    changed(text, span, lines).start.min(span.end.saturating_sub(1))
}

/// Whether the first change lies in one of the scopes.
pub(crate) fn is_inside(text: &Text<'_>, scopes: &Scopes, span: Span, lines: &[Line<'_>]) -> bool {
    let removes = lines
        .iter()
        .find(|line| line.kind != LineKind::Context)
        .is_some_and(|line| line.kind == LineKind::Removed);
    scopes.hold(reach(text, span, lines), !removes)
}

impl<'s> Slot<'s> {
    pub(crate) fn new(index: usize, hunk: &'s Hunk<'s>, spans: Rc<[Span]>) -> Self {
        Self {
            index,
            hunk,
            open: 0..spans.len(),
            spans,
            candidates: Vec::new(),
            tier: Tier::Exact,
            scopes: None,
            numbers: None,
            rule: Rule::InOrder,
            notes: Vec::new(),
        }
    }

    /// The hunk's lines such that its old lines are the rows of the span, one for one.
    pub(crate) fn lines(&self, choice: usize) -> &[Line<'s>] {
        self.candidates.get(choice).map_or(&self.hunk.lines, |candidate| &candidate.lines)
    }

    pub(crate) fn reach(&self, text: &Text<'_>, choice: usize) -> usize {
        reach(text, self.spans[choice], self.lines(choice))
    }

    pub(crate) fn changed(&self, text: &Text<'_>, choice: usize) -> Span {
        changed(text, self.spans[choice], self.lines(choice))
    }

    /// The first open span that a header at `offset` can stand over.
    pub(crate) fn first_under(&self, text: &Text<'_>, offset: usize) -> usize {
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

    /// Drops all spans but these.
    pub(crate) fn keep(&mut self, choices: &[usize]) {
        let candidates = choices.iter().filter_map(|choice| self.candidates.get(*choice));
        self.candidates = candidates.cloned().collect();
        self.spans = choices.iter().map(|choice| self.spans[*choice]).collect();
        self.open = 0..choices.len();
    }

    pub(crate) fn offer(&mut self, candidates: Vec<Candidate<'s>>) {
        self.spans = candidates.iter().map(|candidate| candidate.span).collect();
        (self.open, self.candidates) = (0..candidates.len(), candidates);
    }

    pub(crate) fn tier_at(&self, text: &Text<'_>, choice: usize) -> Tier {
        if self.tier == Tier::Exact || !self.candidates.is_empty() {
            return self.candidates.get(choice).map_or(Tier::Exact, |candidate| candidate.tier);
        }
        let pairs = self.hunk.old_lines().zip(text.rows(self.spans[choice].start));
        let tiers =
            pairs.filter_map(|(line, row)| self.tier.needed_for(row.content, line.as_bytes()));
        tiers.max().unwrap_or(Tier::Exact)
    }

    pub(crate) fn is_repaired(&self, choice: usize) -> bool {
        self.candidates.get(choice).is_some_and(|candidate| candidate.repairs().count() > 0)
    }

    pub(crate) fn is_reindented(&self, choice: usize) -> bool {
        let candidate = self.candidates.get(choice);
        candidate
            .map_or(self.tier >= Tier::Whitespace, |candidate| candidate.has(Slip::Indentation))
    }

    pub(crate) fn indent(
        &self,
        text: &Text<'_>,
        choice: usize,
        options: &MatchOptions,
    ) -> Option<IndentMap> {
        if !self.is_reindented(choice) || !options.reindent {
            return Some(IndentMap::Same);
        }
        IndentMap::infer(text, self.spans[choice].start, self.lines(choice))
    }

    pub(crate) fn refusal(&self, kind: HunkErrorKind) -> Refusal<'s> {
        Refusal { scopes: self.scopes.clone(), ..Refusal::new(self.index, kind) }
    }

    /// The refusal that a place which cannot be edited gives.
    pub(crate) fn refusal_at(&self, text: &Text<'_>, candidate: &Candidate<'s>) -> Refusal<'s> {
        let line_of = |slip| {
            let fault = candidate.faults.iter().find(|fault| fault.slip == slip);
            fault.map(|fault| text.line_number(fault.offset))
        };
        let start = text.line_number(candidate.span.start);
        let differs = [Slip::ChangedLine, Slip::GoneLine, Slip::OtherLine, Slip::UnlikeLine];
        let kind = if differs.into_iter().any(|slip| candidate.has(slip)) {
            HunkErrorKind::not_found(self.hunk)
        } else if candidate.has(Slip::Applied) {
            HunkErrorKind::AlreadyApplied(start)
        } else if candidate.has(Slip::NotAtEnd) {
            HunkErrorKind::NotAtEnd(start)
        } else if let Some(line) = line_of(Slip::UnclearGap).or(line_of(Slip::LeavesBlock)) {
            HunkErrorKind::UnclearGap(line)
        } else if let Some(line) = line_of(Slip::UnclearBlankLines) {
            HunkErrorKind::UnclearBlankLines(line)
        } else {
            HunkErrorKind::not_found(self.hunk)
        };
        Refusal { likeliest: Some(Box::new(candidate.clone())), ..self.refusal(kind) }
    }

    /// The refusal of a hunk that could be meant for `own`, but just as well for `rival`.
    pub(crate) fn rivalry(&self, text: &Text<'_>, own: Span, rival: &Candidate<'s>) -> Refusal<'s> {
        let mut refusal = self.refusal_at(text, rival);
        if !rival.has(Slip::Applied) && !rival.span.overlaps(own) {
            let (line, rival) = (text.line_number(own.start), text.line_number(rival.span.start));
            refusal.kind = HunkErrorKind::Rival { line, rival };
        }
        refusal
    }
}
