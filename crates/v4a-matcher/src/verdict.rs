//! Judges one hunk on its own: its cheapest places, or a refusal.
//!
//! A hunk that stands exactly where its anchors allow needs no alignment. For any other, all
//! candidates compete, also those that could never be edited.

mod as_written;
mod contest;
mod insertion;
mod numbered;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;
use v4a_parser::Hunk;

use self::contest::{hangs_on_a_bracket, removes};
use crate::align::{Aligner, Quote};
use crate::cost::{self, Exhausted, Slip, Slips};
use crate::error::HunkErrorKind;
use crate::numbers::split_numbers;
use crate::scope::{HeaderFault, HeaderFinder};
use crate::slot::{Refusal, Rule, Slot, is_anchor};
use crate::text::Span;
use crate::tier::{Tier, is_blank};

type Headers<'s> = &'s [Cow<'s, str>];
type OldLines<'s> = Vec<&'s [u8]>;

pub(crate) struct Judge<'a, 's> {
    aligner: &'a Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    headers: HeaderFinder<'s>,
    /// The places of old lines that are slow to find.
    common: HashMap<(OldLines<'s>, Tier), Rc<[Span]>>,
    /// How many changing hunks have these headers and old lines.
    twins: OnceCell<HashMap<(Headers<'s>, OldLines<'s>), usize>>,
}

/// Why judging stopped.
enum Stop<'s> {
    Refused(Refusal<'s>),
    Exhausted(Exhausted),
}

impl<'s> From<Refusal<'s>> for Stop<'s> {
    fn from(refusal: Refusal<'s>) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Exhausted> for Stop<'_> {
    fn from(exhausted: Exhausted) -> Self {
        Self::Exhausted(exhausted)
    }
}

impl<'a, 's> Judge<'a, 's> {
    pub(crate) fn new(aligner: &'a Aligner<'s>, hunks: &'s [Hunk<'s>]) -> Self {
        let headers = HeaderFinder::new(aligner.searcher, aligner.budget, aligner.options.loosest);
        Self { aligner, hunks, headers, common: HashMap::default(), twins: OnceCell::new() }
    }

    /// `before` is the last hunk so far that has places.
    pub(crate) fn slot(
        &mut self,
        index: usize,
        before: Option<&Slot<'s>>,
    ) -> Result<Slot<'s>, Refusal<'s>> {
        let anchor = before.filter(|slot| slot.index + 1 == index && is_anchor(slot.hunk));
        let mut result = self.judge(index, anchor, false);
        if matches!(
            result,
            Err(Stop::Refused(Refusal {
                kind: HunkErrorKind::AboveAnchor(_),
                scopes: Some(_),
                ..
            }))
        ) {
            result = self.judge(index, anchor, true);
        }
        result.map_err(|stop| match stop {
            Stop::Refused(refusal) => refusal,
            Stop::Exhausted(exhausted) => Refusal::too_costly(self.aligner.text, index, exhausted),
        })
    }

    fn judge(
        &mut self,
        index: usize,
        anchor: Option<&Slot<'s>>,
        prefixes: bool,
    ) -> Result<Slot<'s>, Stop<'s>> {
        let (text, hunk) = (self.aligner.text, &self.hunks[index]);
        let (mut headers, mut numbers) = (Vec::new(), None);
        for header in &hunk.headers {
            match split_numbers(header).filter(|_| self.aligner.options.numbered_headers) {
                Some(found) => numbers = Some(found),
                None if header.trim() == "@@" => {}
                None => headers.push(&**header),
            }
        }
        let scopes = self.headers.find(&headers, prefixes).map_err(|fault| match fault {
            HeaderFault::Missing(header) => {
                Refusal::new(index, HunkErrorKind::HeaderNotFound(header.into()))
            }
            HeaderFault::Outside(header, offset) => Refusal::new(
                index,
                HunkErrorKind::HeaderOutside {
                    header: header.into(),
                    line: text.line_number(offset),
                },
            ),
            HeaderFault::Exhausted(exhausted) => Refusal::too_costly(text, index, exhausted),
        })?;
        let mut slot = Slot { scopes, numbers, ..Slot::new(index, hunk, Rc::default()) };
        if anchor.is_some() && (slot.scopes.is_none() || self.repeats_header(index)) {
            slot.rule = Rule::AfterAnchor;
        }
        if hunk.old_lines().next().is_none() {
            insertion::place(self.aligner, &mut slot, anchor, self.hunks.len() == 1)?;
        } else if hunk.old_lines().all(|line| is_blank(line.as_bytes())) {
            self.place_blank_lines(&mut slot, anchor)?;
        } else {
            self.place(&mut slot, anchor)?;
        }
        Ok(slot)
    }

    fn repeats_header(&self, index: usize) -> bool {
        index > 0 && self.hunks[index - 1].headers == self.hunks[index].headers
    }

    fn place(&mut self, slot: &mut Slot<'s>, anchor: Option<&Slot<'s>>) -> Result<(), Stop<'s>> {
        let (text, hunk, floor) = (self.aligner.text, slot.hunk, floor(slot, anchor));
        let is_short_of_places = self.find_as_written(slot, floor)?;
        let mut scopes = slot.scopes.clone();
        // A header that is repeated for more hunks than it has room for is only a starting point.
        if scopes.is_some()
            && self.repeats_header(slot.index)
            && (is_short_of_places || self.aligner.free.has(Slip::BeyondScope))
        {
            (scopes, slot.rule) = (None, Rule::Nearest);
        }
        let mut exact = slot.open.clone().next().map(|first| slot.spans[first]);
        if exact.is_some() && self.aligner.free == Slips::default() {
            match &scopes {
                None => {
                    self.refuse_if_numbered_for_a_twin(slot)?;
                    return anchor
                        .map_or(Ok(()), |anchor| self.refuse_if_applied_in_block(slot, anchor));
                }
                Some(scopes) if self.keep_inside(slot, scopes)? => {
                    if !hangs_on_a_bracket(text, slot, scopes) {
                        return Ok(());
                    }
                    exact = Some(slot.spans[slot.open.start]);
                }
                Some(_) => {}
            }
        }
        let mut quotes = vec![Quote::old(hunk)];
        quotes.extend(
            (self.aligner.options.already_applied && !is_anchor(hunk)).then(|| Quote::result(hunk)),
        );
        let found = match (&scopes, exact) {
            (Some(scopes), Some(exact)) => {
                let rivals = self.rivals_under_header(slot, &quotes, scopes, exact)?;
                if rivals.is_empty() {
                    return Ok(self.keep_nearest(slot, scopes)?);
                }
                rivals
            }
            _ => self.candidates(&quotes, scopes.as_deref(), floor.unwrap_or(0))?,
        };
        let above = slot.spans[..slot.open.start].last();
        if let Some(above) =
            above.filter(|_| found.first().is_none_or(|best| best.cost >= cost::ABOVE_ANCHOR))
        {
            return Err(slot
                .refusal(HunkErrorKind::AboveAnchor(text.line_number(above.start)))
                .into());
        }
        slot.offer(self.contenders(slot, found)?);
        match scopes.filter(|scopes| !scopes.opens_block) {
            Some(scopes) => Ok(self.keep_nearest(slot, &scopes)?),
            None => Ok(()),
        }
    }

    /// Blank lines say too little to be aligned. They are there, or else the hunk only inserts.
    fn place_blank_lines(
        &mut self,
        slot: &mut Slot<'s>,
        anchor: Option<&Slot<'s>>,
    ) -> Result<(), Stop<'s>> {
        let Aligner { text, options, .. } = *self.aligner;
        self.find_as_written(slot, floor(slot, anchor))?;
        if slot.spans.is_empty() && options.loosest > Tier::Exact {
            self.find_as_written(slot, floor(slot, anchor).or(Some(0)))?;
        }
        let is_found = match slot.scopes.clone() {
            _ if slot.open.is_empty() => false,
            Some(scopes) if scopes.opens_block => self.keep_inside(slot, &scopes)?,
            Some(scopes) => self.keep_nearest(slot, &scopes).map(|()| true)?,
            None => true,
        };
        if is_found {
            return Ok(());
        }
        let is_anchored = slot.scopes.is_some() || anchor.is_some();
        let lacks_its_line =
            is_anchored && slot.open.is_empty() && slot.hunk.old_lines().count() == 1;
        let is_certain = text.start == text.end() && slot.hunk.old_lines().count() == 1
            || (lacks_its_line || slot.hunk.end_of_file || text.start == text.end())
                && !removes(&slot.hunk.lines);
        if !options.blank_lines || !is_certain {
            return Err(slot.refusal(HunkErrorKind::not_found(slot.hunk)).into());
        }
        insertion::place_without_blank_lines(self.aligner, slot, anchor)
    }
}

/// Where the hunk's anchors start.
fn floor(slot: &Slot<'_>, anchor: Option<&Slot<'_>>) -> Option<usize> {
    let header = slot.scopes.as_ref().map(|scopes| scopes.hull().start);
    header.max(anchor.map(|anchor| anchor.spans[anchor.open.start].start))
}
