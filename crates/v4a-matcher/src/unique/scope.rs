//! The block that an anchor opens, and hunks that land beyond it although it holds a likelier place.

use foldhash::HashMap;
use v4a_parser::LineKind;

use super::finder::SlotFinder;
use super::slot::Slot;
use crate::indent::indentation;
use crate::search::Searcher;
use crate::text::{Row, Span, Text};
use crate::tier::is_blank;
use crate::{HunkError, HunkErrorKind, MatchOptions, Tier};

/// The start of the first line `within` that ends the anchor's scope, or else the span's end.
pub(super) fn scope_end(text: &Text<'_>, anchor: Row<'_>, within: Span) -> usize {
    let shape = |row: &Row<'_>| {
        let depth = indentation(row.content).len();
        (depth, row.content.get(depth).copied())
    };
    let (depth, mark) = shape(&anchor);
    // A section of a configuration file or of Markdown is not indented.
    let is_section = depth == 0 && matches!(mark, Some(b'[' | b'#'));
    let ends_it = |row: &Row<'_>| match shape(row) {
        own if is_section => own == (depth, mark),
        (_, Some(b'{' | b'}' | b')' | b']')) => false,
        (own_depth, _) => own_depth <= depth && !is_blank(row.content),
    };
    text.rows(within.start)
        .take_while(|row| row.start < within.end)
        .find(ends_it)
        .map_or(within.end, |row| row.start)
}

/// The line that the slot's anchor stands for, if it has one.
fn anchor_row<'t>(
    text: &Text<'t>,
    slots: &[Slot<'_>],
    choices: &[usize],
    at: usize,
) -> Option<Row<'t>> {
    let slot = &slots[at];
    if let Some(header) = &slot.header {
        let reach = slot.reach(text, choices[at]);
        let over = header.starts.partition_point(|start| *start <= reach);
        return text.row(header.starts[over.checked_sub(1)?]);
    }
    let span = slot.follows_anchor.then(|| slots[at - 1].spans[choices[at - 1]])?;
    let rows = text.rows(span.start).take_while(|row| row.start < span.end);
    let solid = rows.filter(|row| !is_blank(row.content));
    solid.min_by_key(|row| (indentation(row.content).len(), std::cmp::Reverse(row.start)))
}

/// Refuses each hunk that lands beyond its anchor's scope, if that scope holds its new lines, or
/// holds its old lines in a form that a slip would explain.
pub(super) fn strays<'s>(
    searcher: &'s Searcher<'s>,
    finder: &mut SlotFinder<'s>,
    slots: &[Slot<'s>],
    choices: &[usize],
    options: &MatchOptions,
) -> Vec<HunkError> {
    let text = searcher.text;
    if slots.iter().all(|slot| slot.header.is_none() && !slot.follows_anchor) {
        return Vec::new();
    }
    let changing = slots.iter().zip(choices).filter(|(slot, _)| slot.changes());
    let mut taken: Vec<_> = changing.map(|(slot, choice)| slot.spans[*choice].start).collect();
    taken.sort_unstable();
    // How far each anchor's scope is known to reach.
    let mut known_ends = HashMap::default();
    // The bytes that may still be read. Scopes nest, so without it the time could be quadratic.
    let mut budget = 32 * text.end() + (4 << 20);
    let mut stray = |at: usize| {
        let (slot, own) = (&slots[at], slots[at].spans[choices[at]]);
        let is_placed = slot.changes() && own.start < own.end;
        let anchor = is_placed.then(|| anchor_row(text, slots, choices, at)).flatten()?;
        if budget == 0 {
            return Some(HunkErrorKind::TooCostly(text.line_number(own.start)));
        }
        let reach = slot.reach(text, choices[at]);
        let known = known_ends.entry(anchor.start).or_insert(anchor.next);
        let end = scope_end(text, anchor, Span { start: *known, end: own.end.max(*known) });
        budget = budget.saturating_sub(end - std::mem::replace(known, end));
        if reach < end || end == anchor.next {
            return None;
        }
        budget = budget.saturating_sub(end - anchor.start);
        // A hunk's leading context may stand above its header.
        let lead = slot
            .lines(choices[at])
            .iter()
            .take_while(|line| line.kind == LineKind::Context)
            .count();
        let starts = Span { start: text.up(anchor.start, lead), end: text.up(end, lead + 1) };
        let is_rival = |span: &Span| {
            span.start <= starts.end
                && !span.overlaps(own)
                && taken.binary_search(&span.start).is_err()
        };
        let old = searcher.pattern_near(slot.hunk.old_lines(), starts);
        let mut rival = searcher.matches(&old, options.loosest, starts.start).find(is_rival);
        if rival.is_none() {
            let Some(spans) = finder.exact_but_for_blank_lines(slot.hunk) else {
                return Some(HunkErrorKind::TooCostly(text.line_number(own.start)));
            };
            rival = spans.into_iter().find(|span| span.start >= starts.start && is_rival(span));
        }
        if let Some(rival) = rival {
            return Some(HunkErrorKind::two_places(
                text.line_number(rival.start),
                text.line_number(own.start),
            ));
        }
        let is_telling = slot.hunk.new_lines().any(|line| !is_blank(line.as_bytes()));
        let new = (options.already_applied && is_telling)
            .then(|| searcher.pattern_near(slot.hunk.new_lines(), starts))?;
        let result =
            searcher.matches(&new, Tier::TrailingWhitespace, starts.start).find(is_rival)?;
        Some(HunkErrorKind::AlreadyApplied(text.line_number(result.start)))
    };
    (0..slots.len()).filter_map(|at| Some(stray(at)?.of(slots[at].index))).collect()
}
