//! A hunk with the places that are left for it, or the reason why none is.

use std::ops::Range;
use std::rc::Rc;

use v4a_parser::Hunk;

use super::headers::Scopes;
use super::place::Place;
use crate::error::HunkErrorKind;
use crate::placed::Note;
use crate::text::{Budget, Exhausted, Span, Text};

#[derive(Clone)]
pub(crate) struct Shortlist<'s> {
    pub(crate) index: usize,
    pub(crate) hunk: &'s Hunk<'s>,
    /// In the file's order. Hunks with the same old lines share one list.
    pub(crate) places: Rc<[Place<'s>]>,
    /// The places that are still possible.
    pub(crate) open: Range<usize>,
    /// Where its header, or the anchor hunk before it, starts.
    pub(crate) anchor: Option<usize>,
    /// Where its old lines occur as written, but above that.
    pub(crate) above_anchor: Option<usize>,
    pub(crate) scopes: Option<Rc<Scopes>>,
    /// A numbered header's line, and the block of its hint if the file has that.
    pub(crate) numbered_line: Option<usize>,
    pub(crate) hint: Option<&'s str>,
    pub(crate) repeats_header: bool,
    pub(crate) order: Order,
    pub(crate) notes: Vec<Note>,
}

/// How a hunk's place depends on the hunk before it.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Order {
    /// Anywhere below it.
    Below,
    /// The nearest place after that hunk, which is an anchor, if that has one place.
    AfterAnchor,
    /// The nearest place after that hunk, whose header this one repeats.
    Nearest,
    /// The end of the file, wherever it is among the hunks.
    Appends,
}

/// Why a hunk has no place, with what the advice on it will need.
pub(crate) struct Refusal<'s> {
    pub(crate) hunk: usize,
    pub(crate) kind: HunkErrorKind,
    /// The places to show: an ambiguous hunk's first few, or else the likeliest if one is known.
    pub(crate) places: Vec<Place<'s>>,
    pub(crate) scopes: Option<Rc<Scopes>>,
    pub(crate) anchor: Option<usize>,
}

impl Refusal<'_> {
    pub(crate) fn new(hunk: usize, kind: HunkErrorKind) -> Self {
        Self { hunk, kind, places: Vec::new(), scopes: None, anchor: None }
    }
}

/// Why the search for a hunk's places stopped.
pub(crate) enum Stop {
    Refused(HunkErrorKind),
    Exhausted(Exhausted),
}

impl From<Exhausted> for Stop {
    fn from(exhausted: Exhausted) -> Self {
        Self::Exhausted(exhausted)
    }
}

impl<'s> Shortlist<'s> {
    pub(crate) fn new(index: usize, hunk: &'s Hunk<'s>) -> Self {
        Self {
            index,
            hunk,
            places: Rc::default(),
            open: 0..0,
            anchor: None,
            above_anchor: None,
            scopes: None,
            numbered_line: None,
            hint: None,
            repeats_header: false,
            order: Order::Below,
            notes: Vec::new(),
        }
    }

    pub(crate) fn open_places(&self) -> &[Place<'s>] {
        &self.places[self.open.clone()]
    }

    pub(crate) fn span(&self, choice: usize) -> Span {
        self.places[choice].span
    }

    pub(crate) fn changed(&self, text: &Text<'_>, choice: usize) -> Span {
        self.places[choice].changed(text, self.hunk)
    }

    pub(crate) fn offer(&mut self, places: impl Into<Rc<[Place<'s>]>>) {
        self.places = places.into();
        self.open = 0..self.places.len();
    }

    /// The first open place that a header at `offset` can be over.
    pub(crate) fn first_under(&self, text: &Text<'_>, offset: usize) -> usize {
        let is_above = |place: &Place<'s>| {
            place.span.end <= offset
                || place.span.start < offset && place.first_change(text, self.hunk) < offset
        };
        self.open.start + self.open_places().partition_point(is_above)
    }

    /// Keeps the places inside the scopes, if it has any there.
    pub(super) fn keep_inside(
        &mut self,
        text: &Text<'_>,
        budget: &Budget,
        scopes: &Scopes,
    ) -> Result<bool, Exhausted> {
        budget.spend(scopes.covered.len(), scopes.extent().start)?;
        let runs = scopes.covered.iter().map(|span| {
            let (first, end) =
                (self.first_under(text, span.start), self.first_under(text, span.end));
            let ends_the_block = self.places[end..self.open.end].first().is_some_and(|place| {
                place.first_change(text, self.hunk) == span.end
                    && scopes.hold(text, self.hunk, place)
            });
            first..end + usize::from(ends_the_block)
        });
        match &runs.filter(|run| !run.is_empty()).collect::<Vec<_>>()[..] {
            [] => return Ok(false),
            [run] => self.open = run.clone(),
            runs => self.keep(budget, runs.iter().cloned().flatten().collect())?,
        }
        Ok(true)
    }

    /// Keeps the nearest place below each line that its header can mean.
    pub(crate) fn keep_nearest(
        &mut self,
        text: &Text<'_>,
        budget: &Budget,
        scopes: &Scopes,
    ) -> Result<(), Exhausted> {
        if self.repeats_header && scopes.blocks.len() == 1 {
            self.order = Order::Nearest;
            return Ok(());
        }
        budget.spend(Budget::PLACE * scopes.blocks.len(), scopes.extent().start)?;
        let nearest = scopes.blocks.iter().map(|block| self.first_under(text, block.start));
        self.keep(budget, nearest.filter(|choice| *choice < self.open.end).collect())
    }

    fn keep(&mut self, budget: &Budget, mut choices: Vec<usize>) -> Result<(), Exhausted> {
        choices.dedup();
        budget.spend(Budget::PLACE * choices.len(), self.anchor.unwrap_or(0))?;
        self.offer(Vec::from_iter(choices.iter().map(|choice| self.places[*choice].clone())));
        Ok(())
    }

    pub(crate) fn refusal(&self, kind: HunkErrorKind, places: &[Place<'s>]) -> Refusal<'s> {
        let (scopes, places) = (self.scopes.clone(), places.to_vec());
        Refusal { hunk: self.index, kind, places, scopes, anchor: self.anchor }
    }

    pub(crate) fn stopped(&self, text: &Text<'_>, stop: impl Into<Stop>) -> Refusal<'s> {
        let kind = match stop.into() {
            Stop::Refused(kind) => kind,
            Stop::Exhausted(Exhausted(offset)) => {
                HunkErrorKind::TooCostly(text.line_number(offset))
            }
        };
        self.refusal(kind, &[])
    }
}
