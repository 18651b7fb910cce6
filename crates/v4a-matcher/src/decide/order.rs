//! Narrows the hunks' places by their order and anchors, and checks that one result is left.
//!
//! The ways to place hunks in order form a lattice: one pass finds each hunk's earliest place, one
//! its latest, and every place between belongs to some way. Any way leads to any other by moving
//! one hunk at a time to its neighbouring place, and such a move changes only the text that it
//! spans. So all ways give one result exactly when every such move does.

use std::ops::Range;
use std::rc::Rc;

use v4a_parser::{Hunk, LineKind};

use super::refusal::{ambiguous, refusal};
use super::rules::Verdict;
use crate::cost::{BLOCK_END_EVIDENCE, LETTERS_OF_EVIDENCE, OVERLAP_EVIDENCE};
use crate::language::ends_enclosing_block;
use crate::locate::{Order, Place, Refusal, Scopes, Shortlist, is_anchor};
use crate::options::MatchOptions;
use crate::placed::Note;
use crate::text::{Budget, Span, Text, is_blank, letters};

/// What the other stages can tell, asked only about hunks that have several places.
pub(crate) struct Evidence<'a, 's> {
    pub(crate) text: &'a Text<'s>,
    pub(crate) options: &'a MatchOptions,
    pub(crate) budget: &'a Budget,
    /// Whether this place of a hunk and its next give the same text.
    pub(crate) has_same_result: &'a dyn Fn(&Shortlist<'s>, usize) -> bool,
    /// The block that the hint of a hunk's numbered header opens.
    pub(crate) hint: &'a mut dyn FnMut(&Shortlist<'s>) -> Option<Rc<Scopes>>,
}

/// The places that remain possible for each hunk.
type Ranges = Vec<Range<usize>>;

/// Leaves each hunk one open place, and refuses those for which that choice is not certain.
pub(crate) fn choose<'s>(
    evidence: &mut Evidence<'_, 's>,
    lists: &mut [Shortlist<'s>],
) -> Vec<Refusal<'s>> {
    let (mut ranges, mut unsettled) = settle(evidence, lists);
    for break_ties in [by_numbers, by_end_of_block] {
        let tied: Vec<_> = unsettled.iter().map(|(at, _)| *at).collect();
        if !tied.is_empty() && break_ties(evidence, lists, &mut ranges, &tied) {
            (ranges, unsettled) = settle(evidence, lists);
        }
    }
    let refusals: Vec<_> = unsettled.into_iter().map(|(_, refusal)| refusal).collect();
    let mut previous = None;
    for (list, range) in lists.iter_mut().zip(ranges) {
        list.open = range.start..range.start + 1;
        let span = list.span(range.start);
        let before = (list.order != Order::Appends).then(|| previous.replace(span)).flatten();
        match before.filter(|before| span.start < before.end) {
            Some(before) if span.start >= before.start => list.notes.push(Note::SharedContext),
            Some(_) => list.notes.push(Note::OutOfOrder),
            None => {}
        }
    }
    refusals
}

/// Narrows the places, and refuses each hunk whose remaining ones give different results or cannot
/// all be edited.
fn settle<'s>(
    evidence: &Evidence<'_, 's>,
    lists: &[Shortlist<'s>],
) -> (Ranges, Vec<(usize, Refusal<'s>)>) {
    let Evidence { text, options, has_same_result, .. } = *evidence;
    let mut ordered = in_order(lists);
    if let Some(ranges) = &mut ordered {
        admit_shared_context(text, lists, ranges);
    }
    let is_in_order = ordered.is_some();
    let ranges = ordered.unwrap_or_else(|| in_any_order(text, lists));
    let unsettled = |list: &Shortlist<'s>, range: Range<usize>| {
        let places = &list.places[range.clone()];
        let mut aligned = places.iter().take_while(|place| place.cost > 0 || place.is_aligned());
        if let Some(rival) = aligned.find(|place| !place.is_editable(options)).cloned() {
            let verdict = match places.iter().find(|place| place.is_editable(options)) {
                Some(own) => Verdict::Rival { own: own.span, rival },
                None => Verdict::NotEditable(rival),
            };
            return Some(refusal(text, list, verdict));
        }
        let is_settled = places.len() == 1
            || list.hunk.lines.iter().all(|line| line.kind == LineKind::Context)
            || is_in_order && (range.start..range.end - 1).all(|at| has_same_result(list, at));
        (!is_settled).then(|| ambiguous(text, list, places))
    };
    let each = lists.iter().zip(&ranges).enumerate();
    let unsettled = each
        .filter_map(|(at, (list, range))| Some((at, unsettled(list, range.clone())?)))
        .collect();
    (ranges, unsettled)
}

fn in_order(lists: &[Shortlist<'_>]) -> Option<Ranges> {
    let mut ranges: Vec<_> = lists.iter().map(|list| list.open.clone()).collect();
    let sequence = || (0..lists.len()).filter(|at| lists[*at].order != Order::Appends);
    let drop_too_late = |ranges: &mut [Range<usize>]| {
        let mut limit = usize::MAX;
        for at in sequence().rev() {
            let (places, range) = (&lists[at].places, &mut ranges[at]);
            range.end = range.end.min(places.partition_point(|place| place.span.end <= limit));
            limit = places[range.clone().next_back()?].span.start;
        }
        Some(())
    };
    drop_too_late(&mut ranges)?;
    let mut cursor = 0;
    for at in sequence() {
        let list = &lists[at];
        let earliest =
            list.places.partition_point(|it| it.span.start < cursor).max(list.open.start);
        ranges[at].start = earliest;
        if matches!(list.order, Order::AfterAnchor | Order::Nearest)
            && at > 0
            && ranges[at - 1].len() == 1
        {
            ranges[at].end = earliest + 1;
        }
        cursor = list.span(earliest).end;
    }
    drop_too_late(&mut ranges)?;
    Some(ranges)
}

/// Keeps open a place that only sharing context with a neighbour rules out. Models often let hunks
/// overlap, so such a place is as likely as one further off, unless the hunk says too little for
/// the match to mean anything.
fn admit_shared_context(text: &Text<'_>, lists: &[Shortlist<'_>], ranges: &mut [Range<usize>]) {
    let says_enough = |list: &Shortlist<'_>| {
        let old = || list.hunk.old_lines().map(|line| letters(line.as_bytes()));
        old().count() >= OVERLAP_EVIDENCE.0 && old().sum::<usize>() >= OVERLAP_EVIDENCE.1
    };
    let strict = ranges.to_vec();
    for (at, pair) in lists.windows(2).enumerate() {
        let (upper, lower) = (&pair[0], &pair[1]);
        let share_context = |above: usize, below: usize| {
            upper.span(above).overlaps(lower.span(below))
                && upper.changed(text, above).end < lower.changed(text, below).start
                && pair.iter().all(|list| !is_anchor(list.hunk) && list.order != Order::Appends)
        };
        let (above, below) = (&strict[at], &strict[at + 1]);
        if below.start > lower.open.start
            && says_enough(lower)
            && share_context(above.start, below.start - 1)
        {
            ranges[at + 1].start -= 1;
        }
        if above.end < upper.open.end
            && upper.order == Order::Below
            && says_enough(upper)
            && share_context(above.end, below.end - 1)
        {
            ranges[at].end += 1;
        }
    }
}

/// With no order to go by, only an anchor narrows a hunk's places.
fn in_any_order(text: &Text<'_>, lists: &[Shortlist<'_>]) -> Ranges {
    let mut ranges: Ranges = Vec::with_capacity(lists.len());
    for (at, list) in lists.iter().enumerate() {
        let has_anchor = list.order == Order::AfterAnchor && ranges[at - 1].len() == 1;
        let anchor = has_anchor.then(|| lists[at - 1].span(ranges[at - 1].start));
        let nearest = anchor.map(|anchor| {
            match list.places.binary_search_by_key(&Span::empty_at(anchor.end), |it| it.span) {
                Ok(insertion) => insertion,
                Err(_) => list.first_under(text, anchor.end.saturating_sub(1)),
            }
        });
        let nearest = nearest.filter(|first| *first < list.open.end);
        ranges.push(nearest.map_or(list.open.clone(), |first| first..first + 1));
    }
    ranges
}

/// Lets numbered headers choose for the tied hunks. Returns whether any did.
fn by_numbers<'s>(
    evidence: &mut Evidence<'_, 's>,
    lists: &mut [Shortlist<'s>],
    ranges: &mut Ranges,
    tied: &[usize],
) -> bool {
    let text = evidence.text;
    let line_of = |place: &Place<'_>| text.line_number(place.span.start);
    // Numbers that miss where the place is certain can hit another place only by chance.
    let misses = |(list, range): (&Shortlist<'_>, &Range<usize>)| {
        let place = &list.places[range.start];
        let misses = |line| line != line_of(place);
        range.len() == 1
            && place.span.start < place.span.end
            && list.numbered_line.is_some_and(misses)
    };
    let is_trusted = !lists.iter().zip(&*ranges).any(misses);
    let mut any = false;
    for at in tied {
        let (list, range) = (&mut lists[*at], ranges[*at].clone());
        let Some(line) = list.numbered_line else { continue };
        let hit = list.places[range.clone()].binary_search_by_key(&line, line_of).ok();
        let hit = hit.filter(|_| is_trusted).map(|found| range.start + found);
        let choice = match (hit, (evidence.hint)(list)) {
            (Some(hit), Some(hint)) => (hint.extent().start
                <= list.places[hit].first_change(text, list.hunk))
            .then_some(hit),
            (None, Some(hint)) => only_one_in_scope(text, list, range, &hint),
            (hit, None) => hit,
        };
        if let Some(choice) = choice {
            (list.open, any) = (choice..choice + 1, true);
            list.notes.push(Note::TieBroken);
        }
    }
    any
}

/// The place under the hint, if no other lies in the hint's scope. git takes the hint from above
/// the hunk's first line, so a change just past that scope could have it too.
fn only_one_in_scope(
    text: &Text<'_>,
    list: &Shortlist<'_>,
    range: Range<usize>,
    hint: &Scopes,
) -> Option<usize> {
    let [block] = hint.blocks[..] else { return None };
    let first = list.first_under(text, block.start).max(range.start);
    let is_alone = match list.places.get(first..range.end)? {
        [] => false,
        [_] => true,
        [own, next, ..] => {
            own.first_change(text, list.hunk) < block.end && block.end < next.span.start
        }
    };
    is_alone.then_some(first)
}

/// Gives a tied hunk its nearest place, if that ends a block which the hunk before it changes.
/// Returns whether any got one.
fn by_end_of_block<'s>(
    evidence: &mut Evidence<'_, 's>,
    lists: &mut [Shortlist<'s>],
    ranges: &mut Ranges,
    tied: &[usize],
) -> bool {
    let Evidence { text, options, budget, .. } = *evidence;
    let mut any = false;
    for &at in tied.iter().filter(|at| **at > 0) {
        let (before, list, range) = (&lists[at - 1], &lists[at], ranges[at].clone());
        let follows_a_change =
            before.index + 1 == list.index && ranges[at - 1].len() == 1 && !is_anchor(before.hunk);
        // A model that writes headers would have written one here.
        let uses_headers = before.scopes.is_some() || list.scopes.is_some();
        if !follows_a_change || uses_headers || !may_be_known_by_its_block(list.hunk) {
            continue;
        }
        let (above, places) = (before.span(ranges[at - 1].start), &list.places[range.clone()]);
        let nearest = places.partition_point(|place| place.span.start < above.end);
        let Some(place) = places.get(nearest).filter(|it| it.is_editable(options)) else {
            continue;
        };
        let changed = before.changed(text, ranges[at - 1].start);
        if ends_enclosing_block(text, budget, changed.end, place.span.end) {
            ranges[at] = range.start + nearest..range.start + nearest + 1;
            (lists[at].open, any) = (ranges[at].clone(), true);
            lists[at].notes.push(Note::EndsBlock);
        }
    }
    any
}

/// Brackets on both sides of a change are what a diff quotes at the end of any block.
fn may_be_known_by_its_block(hunk: &Hunk<'_>) -> bool {
    let quoted = || hunk.old_lines().map(str::as_bytes).filter(|line| !is_blank(line));
    let last = hunk.lines.iter().rfind(|line| !is_blank(line.text.as_bytes()));
    quoted().count() >= BLOCK_END_EVIDENCE
        && (last.is_some_and(|line| line.kind != LineKind::Context)
            || quoted().map(letters).sum::<usize>() >= LETTERS_OF_EVIDENCE)
}
