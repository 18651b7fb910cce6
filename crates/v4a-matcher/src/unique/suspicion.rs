//! Signs that a hunk which fits somewhere should be refused all the same.

use v4a_parser::{Hunk, Line, LineKind};

use super::slot::Slot;
use crate::search::Searcher;
use crate::text::Span;
use crate::tier::is_blank;
use crate::{HunkError, HunkErrorKind, MatchOptions, Tier};

fn has(hunk: &Hunk<'_>, kind: LineKind) -> bool {
    hunk.lines.iter().any(|line| line.kind == kind)
}

/// Where the hunk's new lines already stand, if its old lines are gone or match more loosely.
pub(super) fn result_is_there<'s>(
    searcher: &'s Searcher<'s>,
    hunk: &'s Hunk<'s>,
    old: Option<(Span, Tier)>,
    floor: Option<usize>,
    options: &MatchOptions,
) -> Option<usize> {
    let text = searcher.text;
    // The context on one side of a deletion is there before the deletion as well as after it.
    let is_solid_context =
        |line: &&Line<'_>| line.kind == LineKind::Context && !is_blank(line.text.as_bytes());
    let is_context = |line: &&Line<'_>| line.kind == LineKind::Context;
    let before = hunk.lines.iter().take_while(is_context).any(|line| is_solid_context(&line));
    let after = hunk.lines.iter().rev().take_while(is_context).any(|line| is_solid_context(&line));
    let adds = has(hunk, LineKind::Added);
    let telling = adds || before && after || old.is_none() && (before || after);
    if !telling || !(adds || has(hunk, LineKind::Removed)) {
        return None;
    }
    let loosest = match old {
        Some((_, tier)) => tier.and_stricter().filter(|stricter| *stricter < tier).last()?,
        None => options.loosest,
    };
    let pattern = searcher.pattern(hunk.new_lines());
    let from = floor.map_or(0, |floor| text.up(floor, pattern.lines.len() - 1));
    let at_an_edge =
        |span: &Span| before && span.end == text.end() || after && span.start == text.start;
    let mut found = searcher.matches(&pattern, loosest, from);
    let span = found.find(|span| adds || before && after || at_an_edge(span))?;
    let is_part_of_old = old.is_some_and(|(old, _)| !adds && old.overlaps(span));
    (!is_part_of_old).then_some(span.start)
}

/// Refuses the hunks if each would only add lines that already stand around its place. Such hunks
/// still fit after they have been applied, because their old lines are part of their new ones.
pub(super) fn all_would_repeat<'s>(
    searcher: &'s Searcher<'s>,
    slots: &[Slot<'s>],
    choices: &[usize],
) -> Vec<HunkError> {
    let text = searcher.text;
    let repeats = |(slot, choice): (&Slot<'s>, &usize)| {
        let (hunk, old) = (slot.hunk, slot.spans[*choice]);
        let growth =
            hunk.new_lines().count().checked_sub(hunk.old_lines().count()).filter(|n| *n > 0)?;
        let is_below_anchor = old.start == old.end && !slot.appends;
        let first = if is_below_anchor { old.start } else { text.up(old.start, growth) };
        let pattern =
            searcher.pattern_near(hunk.new_lines(), Span { start: first, end: old.start });
        let new = searcher.matches(&pattern, Tier::Exact, first).next()?;
        let covers = new.start <= old.start && old.end <= new.end;
        covers.then(|| HunkErrorKind::AlreadyApplied(text.line_number(new.start)).of(slot.index))
    };
    let changing = slots.iter().zip(choices).filter(|(slot, _)| slot.changes());
    changing.map(repeats).collect::<Option<_>>().unwrap_or_default()
}

/// Whether the hunk's context stands exactly somewhere other than at its loose `places`. That is
/// likelier to be its true place, with a removed line that has changed since the hunk was written.
/// `None` if the `budget` of lines to compare runs out.
pub(super) fn context_is_elsewhere<'s>(
    searcher: &'s Searcher<'s>,
    hunk: &'s Hunk<'s>,
    places: &[Span],
    floor: Option<usize>,
    budget: &mut usize,
) -> Option<bool> {
    let text = searcher.text;
    let old: Vec<_> = hunk.lines.iter().filter(|line| line.kind != LineKind::Added).collect();
    let solid_context = old
        .iter()
        .enumerate()
        .filter(|(_, line)| line.kind == LineKind::Context && !is_blank(line.text.as_bytes()));
    let context_fits = |start: usize| {
        let mut rows = text.rows(start);
        old.iter().all(|line| {
            rows.next().is_some_and(|row| {
                line.kind == LineKind::Removed
                    || Tier::TrailingWhitespace.same(row.content, line.text.as_bytes())
            })
        })
    };
    let only_punctuation_differs = |span: &Span| {
        let depth = |line: &[u8]| crate::indent::indentation(line).len();
        old.iter().zip(text.rows(span.start)).all(|(line, row)| {
            let line = line.text.as_bytes();
            depth(line) == depth(row.content) && Tier::Nfc.same(line, row.content)
        })
    };
    let is_exact_enough = |span: &Span| context_fits(span.start) || only_punctuation_differs(span);
    if !has(hunk, LineKind::Removed) || places.first().is_some_and(is_exact_enough) {
        return Some(false);
    }
    let hits =
        solid_context.map(|(index, line)| (index, searcher.occurrences(line.text.as_bytes())));
    let Some((index, hits)) = hits.min_by_key(|(_, hits)| hits.len()) else { return Some(false) };
    let below_anchor = &hits[hits.partition_point(|hit| *hit < floor.unwrap_or(0))..];
    for hit in below_anchor {
        *budget = budget.checked_sub(old.len())?;
        let is_own = places
            .get(places.partition_point(|span| span.end <= *hit))
            .is_some_and(|span| span.start <= *hit);
        if !is_own && context_fits(text.up(*hit, index)) {
            return Some(true);
        }
    }
    Some(false)
}
