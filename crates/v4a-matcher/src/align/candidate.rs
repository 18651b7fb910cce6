//! A place where a hunk could lie, with all that differs there.

use v4a_parser::{Line, LineKind};

use crate::cost::{Slip, Slips};
use crate::options::MatchOptions;
use crate::text::{Span, Text};
use crate::tier::Tier;

#[derive(Clone)]
pub(crate) struct Candidate<'s> {
    pub(crate) span: Span,
    /// The hunk, rewritten so that its old lines are the rows of the span, one for one.
    pub(crate) lines: Vec<Line<'s>>,
    pub(crate) faults: Vec<Fault<'s>>,
    pub(crate) cost: usize,
    /// The loosest tier that a matching line needs.
    pub(crate) tier: Tier,
    /// How much of the hunk is there, from 0 to 1.
    pub(crate) likeness: f32,
    /// The letters and digits in the context lines that match.
    pub(crate) context_letters: usize,
}

/// A slip, and where it shows.
#[derive(Clone, Copy)]
pub(crate) struct Fault<'s> {
    pub(crate) slip: Slip,
    /// The start of the file's row.
    pub(crate) offset: usize,
    /// What the hunk has in its place.
    pub(crate) expected: Option<&'s [u8]>,
}

impl<'s> Candidate<'s> {
    /// A place at which nothing differs.
    pub(crate) fn flawless(span: Span, lines: Vec<Line<'s>>) -> Self {
        let (faults, tier) = (Vec::new(), Tier::Exact);
        Self { span, lines, faults, cost: 0, tier, likeness: 1.0, context_letters: 0 }
    }

    pub(crate) fn slips(&self) -> Slips {
        Slips::of(self.faults.iter().map(|fault| fault.slip))
    }

    pub(crate) fn has(&self, slip: Slip) -> bool {
        self.slips().has(slip)
    }

    /// The slips for which Codex would not have placed the hunk rightly.
    pub(crate) fn repairs(&self) -> Slips {
        self.slips().without(Slips::of([Slip::Loose, Slip::LastBlank, Slip::BeyondScope]))
    }

    /// Whether a removed line has changed or gone.
    pub(crate) fn is_stale(&self) -> bool {
        self.has(Slip::ChangedLine) || self.has(Slip::GoneLine)
    }

    /// The first fault that keeps this place from being edited.
    pub(crate) fn obstacle(&self, options: &MatchOptions) -> Option<&Fault<'s>> {
        let is_too_loose = |slip| self.tier > options.loosest && slip <= Slip::Indentation;
        self.faults
            .iter()
            .find(|fault| !fault.slip.is_repairable(options) || is_too_loose(fault.slip))
    }

    pub(crate) fn add(&mut self, slip: Slip, offset: usize, expected: Option<&'s [u8]>) {
        if !(slip.counts_once() && self.has(slip)) {
            self.cost += slip.cost();
            self.faults.push(Fault { slip, offset, expected });
        }
    }

    /// The offset of each added and removed line. Candidates that agree on these are one place.
    pub(super) fn change_offsets(&self, text: &Text<'_>) -> Vec<usize> {
        let (mut offsets, mut at) = (Vec::new(), self.span.start);
        for line in &self.lines {
            offsets.extend((line.kind != LineKind::Context).then_some(at));
            if line.kind != LineKind::Added {
                at = text.row(at).map_or(at, |row| row.next);
            }
        }
        if offsets.is_empty() { vec![at] } else { offsets }
    }
}
