//! Finds all the places of one hunk, judged on its own and under its anchors.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;
use v4a_parser::{Hunk, LineKind};

use super::header::{HeaderFinder, HeaderPlaces, split_numbers};
use super::repair::{Repaired, Repairer, without_last_blank};
use super::slot::{Slot, changes};
use super::suspicion;
use crate::search::{Pattern, Searcher};
use crate::text::Span;
use crate::tier::is_blank;
use crate::{HunkErrorKind, MatchOptions, Tier};

/// How many of a hunk's places are looked at to tell how well it matches at best.
const RANKED_PLACES: usize = 8;

type OldLines<'s> = Vec<&'s [u8]>;

pub(super) struct SlotFinder<'s> {
    searcher: &'s Searcher<'s>,
    hunks: &'s [Hunk<'s>],
    options: &'s MatchOptions,
    strictest: Tier,
    headers: HeaderFinder<'s>,
    repairer: Repairer<'s>,
    common: HashMap<(OldLines<'s>, Tier), Rc<[Span]>>,
    /// How many more places `common` may hold. It keeps time and memory linear.
    room: usize,
    /// How many more lines may be compared in looking for hunks' context elsewhere.
    context_budget: usize,
    /// The points just below an anchor's places, by the address of their shared list. The header
    /// finder or an earlier slot keeps that list alive, so the address is never reused.
    insertion_points: HashMap<usize, Rc<[Span]>>,
    /// How many changing hunks have these old lines.
    twins: OnceCell<HashMap<OldLines<'s>, usize>>,
}

impl<'s> SlotFinder<'s> {
    pub(super) fn new(
        searcher: &'s Searcher<'s>,
        hunks: &'s [Hunk<'s>],
        strictest: Tier,
        options: &'s MatchOptions,
    ) -> Self {
        Self {
            searcher,
            hunks,
            options,
            strictest,
            headers: HeaderFinder::new(searcher, options.loosest),
            repairer: Repairer::new(searcher, options),
            common: HashMap::default(),
            room: searcher.text.end() / 2 + (4 << 20),
            context_budget: searcher.text.end() + (4 << 20),
            insertion_points: HashMap::default(),
            twins: OnceCell::new(),
        }
    }

    /// `anchor` is the hunk before, if that is context only.
    pub(super) fn find(
        &mut self,
        index: usize,
        anchor: Option<&Slot<'s>>,
    ) -> Result<Slot<'s>, HunkErrorKind> {
        let hunk = &self.hunks[index];
        let (mut headers, mut numbers) = (Vec::new(), None);
        for header in &hunk.headers {
            match split_numbers(header).filter(|_| self.options.numbered_headers) {
                Some(found) => numbers = Some(found),
                None if header.trim() == "@@" => {}
                None => headers.push(&**header),
            }
        }
        let mut slot = Slot {
            index,
            hunk,
            spans: Rc::default(),
            open: 0..0,
            tier: Tier::Exact,
            repaired: Vec::new(),
            header: self.headers.find(&headers, false)?,
            numbers,
            follows_anchor: anchor.is_some(),
            appends: false,
            notes: Vec::new(),
        };
        let mut result = self.fill(&mut slot, anchor);
        if matches!(result, Err(HunkErrorKind::AboveAnchor(_))) && !headers.is_empty() {
            slot.header = self.headers.find(&headers, true)?;
            result = self.fill(&mut slot, anchor);
        }
        result.map(|()| slot)
    }

    fn fill(
        &mut self,
        slot: &mut Slot<'s>,
        anchor: Option<&Slot<'s>>,
    ) -> Result<(), HunkErrorKind> {
        let (searcher, text, hunk) = (self.searcher, self.searcher.text, slot.hunk);
        if hunk.old_lines().next().is_none() {
            return self.fill_insertion(slot, anchor);
        }
        let header_floor = slot.header.as_ref().map(|header| header.starts[0]);
        let floor = header_floor.max(anchor.map(|anchor| anchor.spans[anchor.open.start].start));
        let pattern = if hunk.end_of_file {
            let start = text.up(text.end(), hunk.old_lines().count());
            searcher.pattern_near(hunk.old_lines(), Span::empty_at(start))
        } else {
            searcher.pattern(hunk.old_lines())
        };
        let found = self.fill_by_tier(slot, &pattern, floor)?;
        let tiers = slot
            .open
            .clone()
            .take(RANKED_PLACES)
            .map(|at| (slot.tier_at(text, at, self.options), at));
        let loose = tiers.min().map(|(tier, at)| (slot.spans[at], tier));
        if matches!(loose, Some((_, Tier::Exact))) {
            return Ok(());
        }
        if self.options.already_applied
            && let Some(start) =
                suspicion::result_is_there(searcher, hunk, loose, floor, self.options)
        {
            return Err(HunkErrorKind::AlreadyApplied(text.line_number(start)));
        }
        if !found {
            let elsewhere = searcher.best_match(&pattern, self.options.loosest, 0);
            if let Some((span, _)) = elsewhere {
                return Err(HunkErrorKind::AboveAnchor(text.line_number(span.start)));
            }
            if self.options.blank_lines && hunk.old_lines().all(|line| is_blank(line.as_bytes())) {
                return self.fill_without_blank_context(slot, anchor);
            }
            let (spans, repaired) = self.repairer.repair(hunk)?;
            slot.repaired = repaired;
            if !slot.offer(text, spans.into(), self.options.loosest, floor) {
                return Err(self.not_found(hunk));
            }
        }
        let loosened = loose.is_none_or(|(_, tier)| tier >= Tier::Whitespace);
        if loosened {
            let (places, budget) = (&slot.spans[slot.open.clone()], &mut self.context_budget);
            match suspicion::context_is_elsewhere(searcher, hunk, places, floor, budget) {
                Some(false) => {}
                Some(true) => return Err(HunkErrorKind::not_found(hunk)),
                None => return Err(HunkErrorKind::TooCostly(text.line_number(places[0].start))),
            }
        }
        let is_reindented = matches!(loose, Some((_, Tier::Whitespace))) && floor.is_none();
        is_reindented.then(|| self.rival(slot)).flatten().map_or(Ok(()), Err)
    }

    /// Another place, at which only the hunk's blank lines are wrong, for a hunk whose own place
    /// is in doubt.
    pub(super) fn rival(&mut self, slot: &Slot<'s>) -> Option<HunkErrorKind> {
        if !slot.repaired.is_empty()
            || slot.header.is_some()
            || slot.follows_anchor
            || !slot.changes()
        {
            return None;
        }
        let text = self.searcher.text;
        let own = &slot.spans[slot.open.clone()];
        let is_own = |span: &Span| {
            own.get(own.partition_point(|own| own.end <= span.start))
                .is_some_and(|own| own.overlaps(*span))
        };
        let Some(spans) = self.exact_but_for_blank_lines(slot.hunk) else {
            return Some(HunkErrorKind::TooCostly(text.line_number(own[0].start)));
        };
        let rival = spans.into_iter().find(|span| !is_own(span))?;
        Some(HunkErrorKind::two_places(
            text.line_number(own[0].start),
            text.line_number(rival.start),
        ))
    }

    pub(super) fn exact_but_for_blank_lines(&mut self, hunk: &'s Hunk<'s>) -> Option<Vec<Span>> {
        self.repairer.exact_but_for_blank_lines(hunk)
    }

    fn not_found(&self, hunk: &'s Hunk<'s>) -> HunkErrorKind {
        let searcher = self.searcher;
        let anywhere = hunk.end_of_file.then(|| searcher.pattern(hunk.old_lines()));
        match anywhere.and_then(|pattern| searcher.best_match(&pattern, self.options.loosest, 0)) {
            Some((span, _)) => HunkErrorKind::NotAtEnd(searcher.text.line_number(span.start)),
            None => HunkErrorKind::not_found(hunk),
        }
    }

    /// Takes the matches of the strictest tier that has any, or enough for all identical hunks.
    fn fill_by_tier(
        &mut self,
        slot: &mut Slot<'s>,
        pattern: &Pattern<'s>,
        floor: Option<usize>,
    ) -> Result<bool, HunkErrorKind> {
        let text = self.searcher.text;
        let may_have_twins = floor.is_none() && slot.changes() && pattern.may_match_twice();
        let needed = if may_have_twins { self.twins(pattern) } else { 1 };
        // Below an anchor the nearest match wins, and unseen trailing whitespace must not hide it.
        let strictest = if floor.is_some() { Tier::TrailingWhitespace } else { Tier::Exact };
        let strictest = strictest.max(self.strictest).min(self.options.loosest);
        let mut first_with_any = None;
        for tier in self.options.loosest.and_stricter().filter(|tier| *tier >= strictest) {
            let spans = self.places(pattern, tier)?;
            if slot.offer(text, spans, tier, floor) {
                if slot.open.len() >= needed {
                    return Ok(true);
                }
                first_with_any.get_or_insert((slot.spans.clone(), tier));
            }
        }
        Ok(first_with_any.is_some_and(|(spans, tier)| slot.offer(text, spans, tier, floor)))
    }

    fn places(&mut self, pattern: &Pattern<'s>, tier: Tier) -> Result<Rc<[Span]>, HunkErrorKind> {
        let (searcher, text) = (self.searcher, self.searcher.text);
        if !pattern.is_common() {
            return Ok(searcher.matches(pattern, tier, 0).collect());
        }
        let key = (pattern.lines.clone(), tier);
        if let Some(spans) = self.common.get(&key) {
            return Ok(spans.clone());
        }
        let spans: Rc<[Span]> = searcher.matches(pattern, tier, 0).take(self.room + 2).collect();
        let is_cut_short = spans.len() == self.room + 2;
        self.room = self.room.saturating_sub(spans.len());
        if is_cut_short {
            return Err(HunkErrorKind::two_places(
                text.line_number(spans[0].start),
                text.line_number(spans[1].start),
            ));
        }
        self.common.insert(key, spans.clone());
        Ok(spans)
    }

    fn twins(&self, pattern: &Pattern<'s>) -> usize {
        let twins = self.twins.get_or_init(|| {
            let mut twins = HashMap::<OldLines<'s>, usize>::default();
            for hunk in self.hunks.iter().filter(|hunk| changes(hunk)) {
                *twins.entry(hunk.old_lines().map(str::as_bytes).collect()).or_default() += 1;
            }
            twins
        });
        twins.get(&pattern.lines).copied().unwrap_or(1)
    }

    /// Added lines with no old lines go directly after their anchor, or else at the end.
    fn fill_insertion(
        &mut self,
        slot: &mut Slot<'s>,
        anchor: Option<&Slot<'s>>,
    ) -> Result<(), HunkErrorKind> {
        let text = self.searcher.text;
        let mut shared = |address: usize, ends: &mut dyn Iterator<Item = usize>| {
            self.insertion_points
                .entry(address)
                .or_insert_with(|| ends.map(Span::empty_at).collect())
                .clone()
        };
        match (&slot.header, anchor, slot.numbers) {
            _ if slot.hunk.end_of_file => {}
            (Some(HeaderPlaces { starts, .. }), ..) => {
                let mut ends = starts.iter().filter_map(|at| Some(text.row(*at)?.next));
                (slot.spans, slot.open) =
                    (shared(starts.as_ptr().addr(), &mut ends), 0..starts.len());
            }
            (None, Some(Slot { spans, open, .. }), _) => {
                let mut ends = spans.iter().map(|span| span.end);
                (slot.spans, slot.open) = (shared(spans.as_ptr().addr(), &mut ends), open.clone());
            }
            (None, None, Some((line, _)))
                if line.saturating_add(1) < text.line_number(text.end()) =>
            {
                return Err(HunkErrorKind::OnlyNumbers(line));
            }
            _ => {}
        }
        slot.appends = slot.open.is_empty();
        if slot.appends {
            (slot.spans, slot.open) = ([Span::empty_at(text.end())].into(), 0..1);
        }
        slot.tier = Tier::Exact;
        Ok(())
    }

    /// Places a hunk whose only old lines are blank lines that the file lacks.
    fn fill_without_blank_context(
        &mut self,
        slot: &mut Slot<'s>,
        anchor: Option<&Slot<'s>>,
    ) -> Result<(), HunkErrorKind> {
        let (text, hunk) = (self.searcher.text, slot.hunk);
        let is_certain = slot.header.is_some()
            || anchor.is_some()
            || hunk.end_of_file
            || text.start == text.end();
        if !is_certain || hunk.lines.iter().any(|line| line.kind == LineKind::Removed) {
            return Err(HunkErrorKind::not_found(hunk));
        }
        self.fill_insertion(slot, anchor)?;
        let mut lines = without_last_blank(&hunk.lines).unwrap_or_else(|| hunk.lines.clone());
        lines.retain(|line| line.kind == LineKind::Added);
        slot.repaired = vec![Repaired { lines, blank_lines: true, misquoted: Vec::new() }];
        Ok(())
    }
}
