//! Narrows the hunks' places by their order and anchors, and checks that one result is left.
//!
//! The ways to place hunks in order form a lattice: one pass finds each hunk's earliest place, one
//! its latest, and every place between belongs to some way. Any way leads to any other by moving
//! one hunk at a time to its neighbouring place, and such a move changes only the text that it
//! spans. So all ways give one result exactly when every such move does.

use std::ops::Range;

use v4a_parser::LineKind;

use crate::align::Aligner;
use crate::cost::OVERLAP_EVIDENCE;
use crate::edit;
use crate::error::{Candidate, HunkErrorKind};
use crate::options::MatchOptions;
use crate::placed::{Note, splice};
use crate::scope::{HeaderFinder, Scopes};
use crate::shape::letters;
use crate::slot::{Refusal, Rule, Slot, is_anchor};
use crate::text::{Span, Text};
use crate::tier::is_blank;

const LISTED_PLACES: usize = 12;

/// The spans that remain possible for each slot.
struct Narrowed {
    ranges: Vec<Range<usize>>,
    is_in_order: bool,
}

/// Chooses one span for each slot.
pub(crate) fn choose<'s>(
    aligner: &Aligner<'s>,
    slots: &mut [Slot<'s>],
) -> Result<Vec<usize>, Vec<Refusal<'s>>> {
    let Aligner { text, options, .. } = *aligner;
    let mut narrowed = narrow(text, slots, options);
    let mut unsettled = settle(aligner, slots, &narrowed);
    if break_ties(aligner, slots, &narrowed.ranges, &unsettled) {
        narrowed = narrow(text, slots, options);
        unsettled = settle(aligner, slots, &narrowed);
    }
    let mut refusals: Vec<_> = unsettled.into_iter().map(|(_, refusal)| refusal).collect();
    let mut previous = None;
    for (slot, range) in
        slots.iter_mut().zip(&narrowed.ranges).filter(|(slot, _)| slot.rule != Rule::Appends)
    {
        let span = slot.spans[range.start];
        match previous.replace(span).filter(|before| span.start < before.end) {
            Some(_) if !options.reorder => {
                refusals
                    .push(slot.refusal(HunkErrorKind::OutOfOrder(text.line_number(span.start))));
            }
            Some(before) if span.start >= before.start => slot.notes.push(Note::SharedContext),
            Some(_) => slot.notes.push(Note::OutOfOrder),
            None => {}
        }
    }
    if refusals.is_empty() {
        Ok(narrowed.ranges.iter().map(|range| range.start).collect())
    } else {
        Err(refusals)
    }
}

fn narrow(text: &Text<'_>, slots: &[Slot<'_>], options: &MatchOptions) -> Narrowed {
    let Some(mut ranges) = in_order(slots) else {
        return Narrowed { ranges: in_any_order(text, slots), is_in_order: false };
    };
    if options.reorder {
        admit_shared_context(text, slots, &mut ranges);
    }
    Narrowed { ranges, is_in_order: true }
}

fn in_order(slots: &[Slot<'_>]) -> Option<Vec<Range<usize>>> {
    let mut ranges: Vec<_> = slots.iter().map(|slot| slot.open.clone()).collect();
    let sequence = || (0..slots.len()).filter(|at| slots[*at].rule != Rule::Appends);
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
    for at in sequence() {
        let slot = &slots[at];
        let earliest = slot.spans.partition_point(|span| span.start < cursor).max(slot.open.start);
        ranges[at].start = earliest;
        if matches!(slot.rule, Rule::AfterAnchor | Rule::Nearest)
            && at > 0
            && ranges[at - 1].len() == 1
        {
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
    let says_enough = |slot: &Slot<'_>| {
        let old = || slot.hunk.old_lines().map(|line| letters(line.as_bytes()));
        old().count() >= OVERLAP_EVIDENCE.0 && old().sum::<usize>() >= OVERLAP_EVIDENCE.1
    };
    let strict = ranges.to_vec();
    for (at, pair) in slots.windows(2).enumerate() {
        let (upper, lower) = (&pair[0], &pair[1]);
        let share_context = |above: usize, below: usize| {
            upper.spans[above].overlaps(lower.spans[below])
                && upper.changed(text, above).end < lower.changed(text, below).start
                && pair.iter().all(|slot| !is_anchor(slot.hunk) && slot.rule != Rule::Appends)
        };
        let (above, below) = (&strict[at], &strict[at + 1]);
        if below.start > lower.open.start
            && says_enough(lower)
            && share_context(above.start, below.start - 1)
        {
            ranges[at + 1].start -= 1;
        }
        if above.end < upper.open.end
            && upper.rule == Rule::InOrder
            && says_enough(upper)
            && share_context(above.end, below.end - 1)
        {
            ranges[at].end += 1;
        }
    }
}

/// With no order to go by, only an anchor narrows a hunk's places.
fn in_any_order(text: &Text<'_>, slots: &[Slot<'_>]) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::with_capacity(slots.len());
    for (at, slot) in slots.iter().enumerate() {
        let has_anchor = slot.rule == Rule::AfterAnchor && ranges[at - 1].len() == 1;
        let anchor = has_anchor.then(|| slots[at - 1].spans[ranges[at - 1].start]);
        let nearest =
            anchor.map(|anchor| match slot.spans.binary_search(&Span::empty_at(anchor.end)) {
                Ok(insertion) => insertion,
                Err(_) => slot.first_under(text, anchor.end.saturating_sub(1)),
            });
        let nearest = nearest.filter(|first| *first < slot.open.end);
        ranges.push(nearest.map_or(slot.open.clone(), |first| first..first + 1));
    }
    ranges
}

/// Refuses each slot whose remaining places give different results, or cannot all be edited.
fn settle<'s>(
    aligner: &Aligner<'s>,
    slots: &[Slot<'s>],
    narrowed: &Narrowed,
) -> Vec<(usize, Refusal<'s>)> {
    let Aligner { text, options, .. } = *aligner;
    let refusal = |slot: &Slot<'s>, range: Range<usize>| {
        let candidates = slot.candidates.get(range.clone()).unwrap_or_default();
        if let Some(rival) =
            candidates.iter().find(|candidate| candidate.obstacle(options).is_some())
        {
            let own = candidates.iter().find(|candidate| candidate.obstacle(options).is_none());
            return Some(own.map_or_else(
                || slot.refusal_at(text, rival),
                |own| slot.rivalry(text, own.span, rival),
            ));
        }
        let is_settled = range.len() == 1
            || slot.hunk.lines.iter().all(|line| line.kind == LineKind::Context)
            || narrowed.is_in_order
                && (range.start..range.end - 1)
                    .all(|choice| has_same_result(aligner, slot, choice));
        (!is_settled).then(|| ambiguous(text, slot, &slot.spans[range]))
    };
    let each = slots.iter().zip(&narrowed.ranges).enumerate();
    each.filter_map(|(at, (slot, range))| Some((at, refusal(slot, range.clone())?))).collect()
}

/// Whether this place and the next give the same text. Without budget to tell, they do not.
fn has_same_result(aligner: &Aligner<'_>, slot: &Slot<'_>, choice: usize) -> bool {
    let Aligner { text, options, budget, .. } = *aligner;
    let region = slot.spans[choice].start..slot.spans[choice + 1].end;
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
        Some(splice(text.bytes, region.clone(), &edits))
    };
    budget.read(region.len() + 8 * slot.hunk.lines.len(), region.start).is_ok()
        && result(choice).is_some_and(|first| Some(first) == result(choice + 1))
}

/// Lets numbered headers choose for unsettled slots. Returns whether any did.
fn break_ties<'s>(
    aligner: &Aligner<'s>,
    slots: &mut [Slot<'s>],
    ranges: &[Range<usize>],
    unsettled: &[(usize, Refusal<'s>)],
) -> bool {
    let text = aligner.text;
    // Numbers that miss where the place is certain can hit another place only by chance.
    let misses = |(slot, range): (&Slot<'_>, &Range<usize>)| {
        let span = slot.spans[range.start];
        let misses = |(line, _)| line != text.line_number(span.start);
        range.len() == 1 && span.start < span.end && slot.numbers.is_some_and(misses)
    };
    let trusted = !unsettled.is_empty() && !slots.iter().zip(ranges).any(misses);
    let mut headers = HeaderFinder::new(aligner.searcher, aligner.budget, aligner.options.loosest);
    let mut any = false;
    for (at, _) in unsettled {
        let (slot, range) = (&mut slots[*at], ranges[*at].clone());
        let Some((line, hint)) = slot.numbers else { continue };
        let hint =
            (!is_blank(hint.as_bytes())).then(|| headers.find(&[hint], false).ok()?).flatten();
        let spans = &slot.spans[range.clone()];
        let hit = spans.binary_search_by_key(&line, |span| text.line_number(span.start)).ok();
        let hit = hit.filter(|_| trusted).map(|found| range.start + found);
        let choice = match (hit, hint) {
            (Some(hit), Some(hint)) => (hint.hull().start <= slot.reach(text, hit)).then_some(hit),
            (None, Some(hint)) => only_one_in_scope(text, slot, range, &hint),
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

/// The span under the hint, if no other lies in the hint's scope. git takes the hint from above
/// the hunk's first line, so a change just past that scope could have it too.
fn only_one_in_scope(
    text: &Text<'_>,
    slot: &Slot<'_>,
    range: Range<usize>,
    hint: &Scopes,
) -> Option<usize> {
    let [block] = hint.blocks[..] else { return None };
    let first = slot.first_under(text, block.start).max(range.start);
    if first + 1 >= range.end {
        return (first < range.end).then_some(first);
    }
    (slot.reach(text, first) < block.end && block.end < slot.spans[first + 1].start)
        .then_some(first)
}

pub(crate) fn ambiguous<'s>(text: &Text<'_>, slot: &Slot<'s>, spans: &[Span]) -> Refusal<'s> {
    let places = spans[..spans.len().min(LISTED_PLACES)].to_vec();
    let candidate = |span: &Span| Candidate { line: text.line_number(span.start), header: None };
    let kind = HunkErrorKind::Ambiguous {
        candidates: places.iter().map(candidate).collect(),
        count: spans.len(),
    };
    Refusal { places, ..slot.refusal(kind) }
}
