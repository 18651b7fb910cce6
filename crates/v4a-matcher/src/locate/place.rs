//! A place where a hunk could lie, with the facts that decide between places.

use std::ops::Deref;
use std::rc::Rc;

use v4a_parser::{Hunk, Line, LineKind};

use crate::cost::{Slip, Slips};
use crate::options::MatchOptions;
use crate::text::{Span, Text, Tier};

#[derive(Clone)]
pub(crate) struct Place<'s> {
    pub(crate) span: Span,
    /// `None` where the hunk occurs as it is written. A repetitive file has very many such places.
    facts: Option<Rc<Facts<'s>>>,
}

#[derive(Clone)]
pub(crate) struct Facts<'s> {
    /// The hunk, rewritten so that its old lines are the rows of the span, one for one.
    pub(super) aligned: Option<Vec<Line<'s>>>,
    pub(crate) faults: Vec<Fault>,
    pub(crate) cost: usize,
    /// The loosest tier that a matching line needs.
    pub(crate) tier: Tier,
    /// How much of the hunk is there, from 0 to 1.
    pub(crate) likeness: f32,
    /// The letters and digits in the old lines that match, and in the context among those.
    pub(crate) right_letters: usize,
    pub(crate) context_letters: usize,
    /// Whether it starts at the very line that the hunk's numbers give.
    pub(crate) is_numbered: bool,
}

/// A slip, and the rows where it shows.
#[derive(Clone, Copy)]
pub(crate) struct Fault {
    pub(crate) slip: Slip,
    pub(crate) rows: Span,
}

static FLAWLESS: Facts<'static> = Facts {
    aligned: None,
    faults: Vec::new(),
    cost: 0,
    tier: Tier::Exact,
    likeness: 1.0,
    right_letters: 0,
    context_letters: 0,
    is_numbered: false,
};

impl<'s> Deref for Place<'s> {
    type Target = Facts<'s>;

    fn deref(&self) -> &Facts<'s> {
        self.facts.as_deref().unwrap_or(&FLAWLESS)
    }
}

impl<'s> Place<'s> {
    pub(crate) fn as_written(span: Span) -> Self {
        Self { span, facts: None }
    }

    pub(super) fn facts(&mut self) -> &mut Facts<'s> {
        Rc::make_mut(self.facts.get_or_insert_with(|| Rc::new(FLAWLESS.clone())))
    }

    pub(super) fn add(&mut self, slip: Slip, rows: Span) {
        if !(slip.counts_once() && self.has(slip)) {
            self.add_at_cost(slip, rows, slip.cost());
        }
    }

    pub(super) fn add_at_cost(&mut self, slip: Slip, rows: Span, cost: usize) {
        let facts = self.facts();
        facts.cost += cost;
        facts.faults.push(Fault { slip, rows });
    }

    pub(crate) fn is_aligned(&self) -> bool {
        self.aligned.is_some()
    }

    /// The hunk's lines such that its old lines are the rows of the span, one for one.
    pub(crate) fn lines<'a>(&'a self, hunk: &'a Hunk<'s>) -> &'a [Line<'s>] {
        self.aligned.as_deref().unwrap_or(&hunk.lines)
    }

    pub(crate) fn slips(&self) -> Slips {
        Slips::of(self.faults.iter().map(|fault| fault.slip))
    }

    pub(crate) fn has(&self, slip: Slip) -> bool {
        self.fault(slip).is_some()
    }

    pub(crate) fn fault(&self, slip: Slip) -> Option<&Fault> {
        self.faults.iter().find(|fault| fault.slip == slip)
    }

    /// The slips for which Codex would not have placed the hunk rightly.
    pub(crate) fn repairs(&self) -> Slips {
        self.slips().without(Slips::of([Slip::Loose, Slip::LastBlank, Slip::BeyondScope]))
    }

    /// Whether a removed line has changed or gone.
    pub(crate) fn is_stale(&self) -> bool {
        self.has(Slip::ChangedLine) || self.has(Slip::GoneLine)
    }

    pub(crate) fn is_editable(&self, options: &MatchOptions) -> bool {
        self.tier <= options.loosest() && self.faults.iter().all(|it| options.forgives(it.slip))
    }

    /// From the start of the hunk's first change to the end of its last.
    pub(crate) fn changed(&self, text: &Text<'_>, hunk: &Hunk<'s>) -> Span {
        let (lines, span) = (self.lines(hunk), self.span);
        let is_context = |line: &&Line<'_>| line.kind == LineKind::Context;
        let leading = text.rows(span.start).take(lines.iter().take_while(is_context).count());
        let start = leading.last().map_or(span.start, |row| row.next);
        let end = text.up(span.end, lines.iter().rev().take_while(is_context).count());
        Span { start, end: end.max(start) }
    }

    /// Where the first change is, kept within the span. A header must start at or above it.
    pub(crate) fn first_change(&self, text: &Text<'_>, hunk: &Hunk<'s>) -> usize {
        self.changed(text, hunk).start.min(self.span.end.saturating_sub(1))
    }

    /// The offset of each added and removed line. Alignments that agree on these are one place.
    pub(super) fn change_offsets(&self, text: &Text<'_>) -> Vec<usize> {
        let (mut offsets, mut at) = (Vec::new(), self.span.start);
        for line in self.aligned.iter().flatten() {
            offsets.extend((line.kind != LineKind::Context).then_some(at));
            if line.kind != LineKind::Added {
                at = text.row(at).map_or(at, |row| row.next);
            }
        }
        if offsets.is_empty() { vec![at] } else { offsets }
    }
}

/// The loosest tier that one of the old lines needs to match its row, of those that match at all.
pub(crate) fn tier_at(text: &Text<'_>, start: usize, lines: &[Line<'_>]) -> Tier {
    let old = lines.iter().filter(|line| line.kind != LineKind::Added);
    let (mut old, mut at) = (old.map(|line| line.text.as_bytes()).peekable(), start);
    // Lines that occur byte for byte need no search for their ends.
    let occurs =
        |line: &[u8], at: usize| matches!(text.bytes[at..].strip_prefix(line), Some([b'\n', ..]));
    while let Some(line) = old.next_if(|line| occurs(line, at)) {
        at += line.len() + 1;
    }
    let tiers =
        old.zip(text.rows(at)).filter_map(|(line, row)| Tier::Nfc.needed_for(row.content, line));
    tiers.max().unwrap_or(Tier::Exact)
}

pub(crate) fn has_kind(lines: &[Line<'_>], kind: LineKind) -> bool {
    lines.iter().any(|line| line.kind == kind)
}

/// Whether the hunk only says where the next one goes: it is all context, or rewrites lines as
/// they are.
pub(crate) fn is_anchor(hunk: &Hunk<'_>) -> bool {
    hunk.old_lacks_newline == hunk.new_lacks_newline && hunk.old_lines().eq(hunk.new_lines())
}
