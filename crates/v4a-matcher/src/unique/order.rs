//! Narrows the hunks' places by their sequence and anchors, and checks that one result is left.
//!
//! The ways to place hunks in order form a lattice: one pass finds each hunk's earliest place, one
//! its latest, and every place between belongs to some way. Any way leads to any other by moving
//! one hunk at a time to its neighbouring place, and such a move changes only the text that it
//! spans. So all ways give one result exactly when every such move does.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::header::HeaderFinder;
use super::scope::scope_end;
use super::slot::Slot;
use crate::indent::indentation;
use crate::search::Searcher;
use crate::similarity::substance;
use crate::text::{Span, Text};
use crate::tier::is_blank;
use crate::{HunkError, HunkErrorKind, MatchOptions, Note, diagnose, edit};

const LISTED_CANDIDATES: usize = 12;
/// Later errors are only counted in any report, so they skip the search for headers to suggest.
const LISTED_HUNKS: usize = 256;

/// Chooses one span for each slot.
pub(super) fn choose<'s>(
    searcher: &'s Searcher<'s>,
    slots: &mut [Slot<'s>],
    options: &MatchOptions,
) -> Result<Vec<usize>, Vec<HunkError>> {
    let text = searcher.text;
    let mut ranges = narrow(text, slots, options);
    let mut tied = ties(text, slots, &ranges, options);
    if break_ties(searcher, slots, &ranges, &tied, options) {
        ranges = narrow(text, slots, options);
        tied = ties(text, slots, &ranges, options);
    }
    let mut errors: Vec<_> = (tied.iter().enumerate())
        .map(|(rank, &at)| {
            let listed = if rank < LISTED_HUNKS { LISTED_CANDIDATES } else { 0 };
            ambiguous(text, &slots[at], ranges[at].clone(), listed)
        })
        .collect();
    let mut previous = None;
    for (slot, range) in slots.iter_mut().zip(ranges.iter()).filter(|(slot, _)| !slot.appends) {
        let span = slot.spans[range.start];
        let before = previous.replace(span).filter(|before| span.start < before.end);
        match before {
            Some(_) if !options.reorder => {
                errors.push(HunkErrorKind::OutOfOrder(text.line_number(span.start)).of(slot.index));
            }
            Some(before) if span.start >= before.start => slot.notes.push(Note::SharedContext),
            Some(_) => slot.notes.push(Note::OutOfOrder),
            None => {}
        }
    }
    if errors.is_empty() {
        Ok(ranges.iter().map(|range| range.start).collect())
    } else {
        Err(errors)
    }
}

/// The spans that remain possible for each slot.
fn narrow(text: &Text<'_>, slots: &[Slot<'_>], options: &MatchOptions) -> Ranges {
    match in_order(text, slots) {
        Some(mut ranges) => {
            if options.reorder {
                admit_shared_context(text, slots, &mut ranges);
            }
            Ranges { ranges, in_order: true }
        }
        None => Ranges { ranges: in_any_order(text, slots), in_order: false },
    }
}

struct Ranges {
    ranges: Vec<Range<usize>>,
    in_order: bool,
}

impl std::ops::Deref for Ranges {
    type Target = [Range<usize>];

    fn deref(&self) -> &Self::Target {
        &self.ranges
    }
}

fn in_order(text: &Text<'_>, slots: &[Slot<'_>]) -> Option<Vec<Range<usize>>> {
    let mut ranges: Vec<_> = slots.iter().map(|slot| slot.open.clone()).collect();
    let sequence = || (0..slots.len()).filter(|at| !slots[*at].appends);
    let drop_too_late = |ranges: &mut [Range<usize>]| {
        let mut limit = usize::MAX;
        for at in sequence().rev() {
            let (spans, range) = (&slots[at].spans, &mut ranges[at]);
            range.end = range.end.min(spans.partition_point(|span| span.end <= limit));
            limit = spans[range.clone().next_back()?].start;
        }
        Some(())
    };
    drop_too_late(&mut ranges)?;
    let mut cursor = 0;
    let mut headers_seen = HashSet::default();
    for at in sequence() {
        let slot = &slots[at];
        let earliest = slot.spans.partition_point(|span| span.start < cursor).max(slot.open.start);
        ranges[at].start = earliest;
        let anchor_is_certain = match &slot.header {
            Some(header) => {
                let is_new = headers_seen.insert(header.starts[0]);
                if is_new && earliest > slot.open.start && points_back(text, &slots[..at], slot) {
                    return None;
                }
                ranges[at].len() > 1
                    && header_is_certain(text, slot, &header.starts, ranges[at].clone(), cursor)
            }
            None => slot.follows_anchor && ranges[at - 1].len() == 1,
        };
        if anchor_is_certain {
            ranges[at].end = earliest + 1;
        }
        cursor = slot.spans[earliest].end;
    }
    drop_too_late(&mut ranges)?;
    Some(ranges)
}

/// Keeps open a place that only sharing context with a neighbour rules out. Models often let hunks
/// overlap, so such a place is as likely as one further off, unless the hunk says too little for
/// the match to mean anything.
fn admit_shared_context(text: &Text<'_>, slots: &[Slot<'_>], ranges: &mut [Range<usize>]) {
    let is_telling = |slot: &Slot<'_>| {
        let old = || slot.hunk.old_lines().map(|line| substance(line.as_bytes()));
        old().count() >= 4 && old().sum::<usize>() >= 24
    };
    let strict = ranges.to_vec();
    for (at, pair) in slots.windows(2).enumerate() {
        let (upper, lower) = (&pair[0], &pair[1]);
        let share_context = |above: usize, below: usize| {
            upper.spans[above].overlaps(lower.spans[below])
                && upper.changed(text, above).end < lower.changed(text, below).start
        };
        let (above, below) = (&strict[at], &strict[at + 1]);
        if !upper.changes() || !lower.changes() || upper.appends || lower.appends {
            continue;
        }
        if below.start > lower.open.start
            && is_telling(lower)
            && share_context(above.start, below.start - 1)
        {
            ranges[at + 1].start -= 1;
        }
        let is_anchored = upper.header.is_some() || upper.follows_anchor;
        if above.end < upper.open.end
            && !is_anchored
            && is_telling(upper)
            && share_context(above.end, below.end - 1)
        {
            ranges[at].end += 1;
        }
    }
}

/// Whether the slot's header has one place, in a scope that ends before the previous hunk's header.
/// The hunk is then out of order, even if it also fits further down.
fn points_back(text: &Text<'_>, before: &[Slot<'_>], slot: &Slot<'_>) -> bool {
    let only_row = |slot: &Slot<'_>| match slot.header.as_ref()?.starts[..] {
        [start] => text.row(start),
        _ => None,
    };
    only_row(slot).zip(before.last().and_then(only_row)).is_some_and(|(own, previous)| {
        own.start < previous.start
            && indentation(previous.content).len() <= indentation(own.content).len()
    })
}

/// Whether only one of the header's places can stand over the spans in `range`. Of those above the
/// previous hunk, which ends at `cursor`, only the last counts, and only if a span is its own.
fn header_is_certain(
    text: &Text<'_>,
    slot: &Slot<'_>,
    starts: &[usize],
    range: Range<usize>,
    cursor: usize,
) -> bool {
    let over = |choice| starts.partition_point(|start| *start <= slot.reach(text, choice));
    let (over_first, over_last) = (over(range.start), over(range.end - 1));
    let passed = starts.partition_point(|start| *start < cursor);
    over_last.saturating_sub(passed) + usize::from(passed > 0 && over_first <= passed) == 1
}

/// With no order to go by, only an anchor of its own narrows a hunk's places.
fn in_any_order(text: &Text<'_>, slots: &[Slot<'_>]) -> Vec<Range<usize>> {
    let mut users: HashMap<usize, usize> = HashMap::default();
    for header in slots.iter().filter_map(|slot| slot.header.as_ref()) {
        *users.entry(header.starts[0]).or_default() += 1;
    }
    let mut ranges: Vec<Range<usize>> = Vec::with_capacity(slots.len());
    for (at, slot) in slots.iter().enumerate() {
        let nearest = match &slot.header {
            Some(header) => (header.starts.len() == 1 && users[&header.starts[0]] == 1)
                .then_some(slot.open.start),
            None if slot.follows_anchor && ranges[at - 1].len() == 1 => {
                let anchor = slots[at - 1].spans[ranges[at - 1].start];
                Some(slot.first_under(text, anchor.end.saturating_sub(1)))
                    .filter(|first| *first < slot.open.end)
            }
            None => None,
        };
        ranges.push(nearest.map_or(slot.open.clone(), |first| first..first + 1));
    }
    ranges
}

/// The slots whose remaining places give different results.
fn ties(
    text: &Text<'_>,
    slots: &[Slot<'_>],
    ranges: &Ranges,
    options: &MatchOptions,
) -> Vec<usize> {
    // Past this many compared bytes a tie is assumed, which keeps the time linear.
    let mut budget = 32 * text.end() + (4 << 20);
    let mut same_result = |slot: &Slot<'_>, choice: usize| {
        let region = slot.spans[choice].start..slot.spans[choice + 1].end;
        budget = budget.saturating_sub(region.len() + slot.hunk.lines.len());
        let result = |choice: usize| {
            let (mut edits, indent) = (Vec::new(), slot.indent(text, choice, options)?);
            edit::push_hunk(
                text,
                slot.spans[choice].start,
                slot.lines(choice),
                &indent,
                options,
                &mut edits,
            );
            if region.end == text.end() && text.is_unterminated() {
                edit::terminate(text, &mut edits, options);
            }
            Some(edit::splice(text.bytes, region.clone(), &edits))
        };
        budget > 0 && result(choice).is_some_and(|first| Some(first) == result(choice + 1))
    };
    let is_tied = |at: &usize| {
        let (slot, range) = (&slots[*at], &ranges[*at]);
        range.len() > 1
            && slot.changes()
            && !(ranges.in_order
                && (range.start..range.end - 1).all(|choice| same_result(slot, choice)))
    };
    (0..slots.len()).filter(is_tied).collect()
}

/// Lets numbered headers choose for tied slots. Returns whether any did.
fn break_ties<'s>(
    searcher: &'s Searcher<'s>,
    slots: &mut [Slot<'s>],
    ranges: &[Range<usize>],
    tied: &[usize],
    options: &MatchOptions,
) -> bool {
    let text = searcher.text;
    // Numbers that miss where the place is certain can hit another place only by chance.
    let misses = |(slot, range): (&Slot<'_>, &Range<usize>)| {
        let span = slot.spans[range.start];
        let misses = |(line, _)| line != text.line_number(span.start);
        range.len() == 1 && span.start < span.end && slot.numbers.is_some_and(misses)
    };
    let trusted = !tied.is_empty() && !slots.iter().zip(ranges).any(misses);
    let mut headers = HeaderFinder::new(searcher, options.loosest);
    let mut any = false;
    for &at in tied {
        let (slot, range) = (&mut slots[at], ranges[at].clone());
        let Some((line, hint)) = slot.numbers else { continue };
        let hint = (!is_blank(hint.as_bytes()))
            .then(|| headers.find(&[hint], false).ok())
            .flatten()
            .flatten();
        let spans = &slot.spans[range.clone()];
        let hit = spans.binary_search_by_key(&line, |span| text.line_number(span.start)).ok();
        let hit = hit.filter(|_| trusted).map(|found| range.start + found);
        let choice = match (hit, hint) {
            (Some(hit), Some(hint)) => (hint.starts[0] <= slot.reach(text, hit)).then_some(hit),
            (None, Some(hint)) => only_one_in_scope(text, slot, range, &hint.starts),
            (hit, None) => hit,
        };
        if let Some(choice) = choice {
            slot.open = choice..choice + 1;
            slot.notes.push(Note::TieBroken);
            any = true;
        }
    }
    any
}

/// The span under the hint, if no other lies in the hint's scope. Unlike a header, a hint only
/// names the enclosing function, so it does not ask for the nearest match.
fn only_one_in_scope(
    text: &Text<'_>,
    slot: &Slot<'_>,
    range: Range<usize>,
    hint: &[usize],
) -> Option<usize> {
    let [hint] = *hint else { return None };
    let first = slot.first_under(text, hint).max(range.start);
    if first + 1 >= range.end {
        return (first < range.end).then_some(first);
    }
    let anchor = text.row(hint)?;
    let end = scope_end(text, anchor, Span { start: anchor.next, end: slot.spans[first + 1].end });
    (slot.reach(text, first) < end && end <= slot.spans[first + 1].start).then_some(first)
}

fn ambiguous(text: &Text<'_>, slot: &Slot<'_>, range: Range<usize>, listed: usize) -> HunkError {
    let count = range.len();
    let describe = |choice: usize| {
        let start = slot.spans[choice].start;
        diagnose::candidate(text, start, text.line_start(slot.reach(text, choice)).max(text.start))
    };
    HunkErrorKind::Ambiguous { candidates: range.take(listed).map(describe).collect(), count }
        .of(slot.index)
}
