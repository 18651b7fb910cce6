//! Finds the places where one hunk could lie, and records the facts about each.
//!
//! A hunk that occurs exactly inside its scope needs no more. For any other, every place near enough
//! is listed, also those that could never be edited: they compete all the same.

mod align;
mod exact;
mod first;
mod headers;
mod insertion;
mod place;
mod rivals;
mod shortlist;

use std::rc::Rc;

use v4a_parser::{Hunk, LineKind};

pub(crate) use self::align::{Aligner, Quote, Quoted};
use self::exact::ExactFinder;
pub(crate) use self::exact::new_lines_around;
pub(crate) use self::first::first_matches;
pub(crate) use self::headers::Scopes;
use self::headers::{HeaderFault, HeaderFinder};
pub(crate) use self::place::{Place, has_kind, is_anchor, tier_at};
pub(crate) use self::shortlist::{Order, Refusal, Shortlist, Stop};
use crate::cost::{Slip, Slips};
use crate::error::HunkErrorKind;
use crate::language::{anchor_row, block_end};
use crate::text::{Exhausted, Span, is_blank, split_numbers};

pub(crate) struct Locator<'a, 's> {
    aligner: &'a Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    headers: HeaderFinder<'s>,
    exact: ExactFinder<'a, 's>,
}

/// What became of the search for a hunk's places.
pub(crate) enum Found<'s> {
    /// The shortlist has them, and they cost nothing.
    AsWritten,
    /// These compete. They are sorted by cost.
    Rivals(Vec<Place<'s>>),
}

impl<'a, 's> Locator<'a, 's> {
    pub(crate) fn new(aligner: &'a Aligner<'s>, hunks: &'s [Hunk<'s>]) -> Self {
        let headers =
            HeaderFinder::new(aligner.searcher, aligner.budget, aligner.options.loosest());
        Self { aligner, hunks, headers, exact: ExactFinder::new(aligner, hunks) }
    }

    /// `anchor` is the hunk before, if that is an anchor. With `by_prefix`, a header also means the
    /// lines that only start with it.
    pub(crate) fn locate(
        &mut self,
        list: &mut Shortlist<'s>,
        anchor: Option<&Shortlist<'s>>,
        by_prefix: bool,
    ) -> Result<Found<'s>, Stop> {
        self.read_headers(list, anchor, by_prefix)?;
        if list.hunk.old_lines().next().is_none() {
            insertion::find(self.aligner, list, anchor, self.hunks.len() == 1)?;
            return Ok(Found::AsWritten);
        }
        let is_short_of_room = self.exact.find(list)?;
        if list.hunk.old_lines().all(|line| is_blank(line.as_bytes())) {
            insertion::find_at_blank_lines(self.aligner, list, anchor)?;
            return Ok(Found::AsWritten);
        }
        // A header that is repeated for more hunks than it has room for is only a starting point.
        if list.scopes.is_some()
            && list.repeats_header
            && (is_short_of_room || self.aligner.free.has(Slip::BeyondScope))
        {
            list.order = Order::Nearest;
        }
        Ok(self.weigh_exact_places(list, anchor)?)
    }

    /// The block that a numbered header's hint opens, if the file has that line.
    pub(crate) fn hint(&mut self, list: &Shortlist<'s>) -> Option<Rc<Scopes>> {
        self.headers.find(&[list.hint?], false).ok()?
    }

    fn read_headers(
        &mut self,
        list: &mut Shortlist<'s>,
        anchor: Option<&Shortlist<'s>>,
        by_prefix: bool,
    ) -> Result<(), Stop> {
        let text = self.aligner.text;
        let mut headers = Vec::new();
        for header in &list.hunk.headers {
            match split_numbers(header) {
                Some((line, hint)) => {
                    list.numbered_line = Some(line);
                    list.hint = Some(hint).filter(|hint| !is_blank(hint.as_bytes()));
                }
                None if header.trim() == "@@" => {}
                None => headers.push(&**header),
            }
        }
        list.scopes = self.headers.find(&headers, by_prefix).map_err(|fault| match fault {
            HeaderFault::Missing(header) => {
                Stop::Refused(HunkErrorKind::HeaderNotFound(header.into()))
            }
            HeaderFault::Outside(header, offset) => Stop::Refused(HunkErrorKind::HeaderOutside {
                header: header.into(),
                line: text.line_number(offset),
            }),
            HeaderFault::Exhausted(exhausted) => exhausted.into(),
        })?;
        let before = list.index.checked_sub(1).map(|before| &self.hunks[before]);
        list.repeats_header = before.is_some_and(|before| before.headers == list.hunk.headers);
        if anchor.is_some() && (list.scopes.is_none() || list.repeats_header) {
            list.order = Order::AfterAnchor;
        }
        let header = list.scopes.as_ref().map(|scopes| scopes.extent().start);
        list.anchor = header.max(anchor.map(|anchor| anchor.span(anchor.open.start).start));
        Ok(())
    }

    /// Keeps the exact places that the shortlist has, unless others compete with them.
    fn weigh_exact_places(
        &mut self,
        list: &mut Shortlist<'s>,
        anchor: Option<&Shortlist<'s>>,
    ) -> Result<Found<'s>, Exhausted> {
        let (aligner, text, budget) = (self.aligner, self.aligner.text, self.aligner.budget);
        let header = list.scopes.clone().filter(|_| list.order != Order::Nearest);
        if list.open.is_empty() || aligner.free != Slips::NONE && header.is_none() {
            return rivals::gather(aligner, list, header.as_deref(), None).map(Found::Rivals);
        }
        if let Some(scopes) = header.as_ref().filter(|_| aligner.free == Slips::NONE)
            && list.keep_inside(text, budget, scopes)?
            && !rivals::hangs_on_a_bracket(text, list, scopes)
        {
            return Ok(Found::AsWritten);
        }
        let exact = list.span(list.open.start);
        let scopes = match &header {
            Some(scopes) if scopes.opens_block => header.clone(),
            // A header that opens no block speaks for the lines down to the match.
            Some(scopes) => {
                let end = if scopes.blocks.len() == 1 { exact.start } else { text.end() };
                let start = scopes.extent().start;
                Scopes::weak(vec![Span { start, end: end.max(start) }]).map(Rc::new)
            }
            None => Scopes::weak(self.missed_lines(list, anchor, exact)?).map(Rc::new),
        };
        if let Some(scopes) = scopes {
            let rivals = rivals::gather(aligner, list, Some(&scopes), Some(exact))?;
            if !rivals.is_empty() {
                return Ok(Found::Rivals(rivals));
            }
        }
        header.map_or(Ok(()), |scopes| list.keep_nearest(text, budget, &scopes))?;
        Ok(Found::AsWritten)
    }

    /// The lines that the hunk's anchor, or its numbers and hint, point at and `exact` is not in.
    fn missed_lines(
        &mut self,
        list: &Shortlist<'s>,
        anchor: Option<&Shortlist<'s>>,
        exact: Span,
    ) -> Result<Vec<Span>, Exhausted> {
        let (text, mut spans) = (self.aligner.text, Vec::new());
        if is_anchor(list.hunk) {
            return Ok(spans);
        }
        if let Some([above]) = anchor.map(Shortlist::open_places)
            && let Some(end) = anchor_row(text, above.span).and_then(|row| block_end(text, row))
        {
            self.aligner.budget.read(end.saturating_sub(above.span.start), end)?;
            spans.extend((exact.start >= end).then_some(Span { start: above.span.start, end }));
        }
        let is_missed =
            |line: &usize| list.open.len() == 1 && *line != text.line_number(exact.start);
        if let Some(line) = list.numbered_line.filter(is_missed) {
            let context = list.hunk.lines.iter().take_while(|line| line.kind == LineKind::Context);
            let first_change = text.start_of_line(line.saturating_add(context.count()));
            let start = first_change.min(text.end().saturating_sub(1));
            spans.push(Span { start, end: start + 1 });
            // git takes the hint from above the hunk's first line, which may be just past its block.
            if let Some(&[block]) = self.hint(list).as_ref().map(|hint| &hint.blocks[..]) {
                spans
                    .extend((exact.end <= block.start || block.end < exact.start).then_some(block));
            }
        }
        Ok(Span::merged(spans))
    }
}
