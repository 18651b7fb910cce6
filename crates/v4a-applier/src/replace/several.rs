//! Makes the replacements of one operation, within limits on their cost.
//!
//! Most tools make each replacement in the result of the one before. pi looks for each in the
//! original file, under the same argument names as the MCP filesystem server, which does not.

use std::ops::Range;

use v4a_matcher::MatchOptions;
use v4a_parser::{Order, Replacement};

use super::{LineChange, Located, Refused, ReplaceError, Replaced, locate};
use crate::Content;

pub(super) const MOST_OCCURRENCES: usize = 4_000_000;
/// As much as a patch may add.
const MOST_GROWTH: usize = 64 << 20;
/// Each replacement reads the whole file.
const MOST_BYTES_SEARCHED: u64 = 8 << 30;
/// A repair is about this many times slower than an exact search.
const COST_OF_REPAIR: u64 = 40;
const TOO_MUCH_SEARCHING: ReplaceError =
    ReplaceError::TooLarge("8 GiB of searching, where each edit reads the whole file");

/// What the replacements of one operation may still cost.
pub(super) struct Allowance {
    occurrences: usize,
    growth: usize,
    bytes_searched: u64,
}

impl Allowance {
    /// Fails at once if the exact searches alone are too many.
    fn for_searches(count: usize, text: &Content) -> Result<Self, Refused> {
        let searched = (count as u64).saturating_mul(text.len() as u64);
        let left = MOST_BYTES_SEARCHED.checked_sub(searched).ok_or((0, TOO_MUCH_SEARCHING))?;
        // One replacement may always be repaired, however large its file.
        let bytes_searched = left.max(COST_OF_REPAIR * text.len() as u64);
        Ok(Self { occurrences: MOST_OCCURRENCES, growth: MOST_GROWTH, bytes_searched })
    }

    pub(super) fn pay_for_repair(&mut self, text_length: usize) -> Result<(), ReplaceError> {
        let cost = COST_OF_REPAIR * text_length as u64;
        self.bytes_searched = self.bytes_searched.checked_sub(cost).ok_or(TOO_MUCH_SEARCHING)?;
        Ok(())
    }

    pub(super) fn pay_for_occurrences(
        &mut self,
        count: usize,
        growth_of_each: usize,
    ) -> Result<(), ReplaceError> {
        let occurrences = self.occurrences.checked_sub(count);
        self.occurrences =
            occurrences.ok_or(ReplaceError::TooLarge("4,000,000 replaced places"))?;
        let growth = self.growth.checked_sub(count.saturating_mul(growth_of_each));
        self.growth = growth.ok_or(ReplaceError::TooLarge("64 MiB of added text"))?;
        Ok(())
    }
}

pub(super) fn replace(
    text: &Content,
    replacements: &[Replacement<'_>],
    order: Order,
    options: &MatchOptions,
) -> Result<Replaced, Refused> {
    match order {
        Order::InOriginal if replacements.len() > 1 => in_original(text, replacements, options),
        Order::Unknown if replacements.len() > 1 => in_either_order(text, replacements, options),
        _ => in_sequence(text, replacements, options),
    }
}

fn in_either_order(
    text: &Content,
    replacements: &[Replacement<'_>],
    options: &MatchOptions,
) -> Result<Replaced, Refused> {
    let in_sequence = in_sequence(text, replacements, options);
    if matches!(in_sequence, Err((_, ReplaceError::TooLarge(_)))) {
        return in_sequence;
    }
    match (in_sequence, in_original(text, replacements, options)) {
        (Ok(one), Ok(other)) if one.content == other.content => Ok(one),
        (Ok(_), Ok(_)) => Err((0, ReplaceError::UnclearOrder)),
        (Ok(only), Err(_)) | (Err(_), Ok(only)) => Ok(only),
        // The reading that got further is the likelier one.
        (Err(one), Err(other)) => Err(if other.0 > one.0 { other } else { one }),
    }
}

fn in_sequence(
    text: &Content,
    replacements: &[Replacement<'_>],
    options: &MatchOptions,
) -> Result<Replaced, Refused> {
    let mut allowance = Allowance::for_searches(replacements.len(), text)?;
    let mut done = Replaced { content: text.clone(), lines: Vec::new(), notes: Vec::new() };
    for (index, replacement) in replacements.iter().enumerate() {
        let text = done.content.joined();
        let located = locate(&text.bytes(), replacement, options, &mut allowance)
            .map_err(|error| (index, error))?;
        if replacement.old == replacement.new {
            continue;
        }
        done.content = text.spliced(&located.splices);
        done.lines = lines_after(done.lines, &located.lines);
        done.notes.extend(located.notes);
    }
    Ok(done)
}

fn in_original(
    text: &Content,
    replacements: &[Replacement<'_>],
    options: &MatchOptions,
) -> Result<Replaced, Refused> {
    let mut allowance = Allowance::for_searches(replacements.len(), text)?;
    let bytes = text.bytes();
    let mut all = Located::default();
    for (index, replacement) in replacements.iter().enumerate() {
        let located =
            locate(&bytes, replacement, options, &mut allowance).map_err(|error| (index, error))?;
        if replacement.old != replacement.new {
            all.splices.extend(located.splices);
            all.lines.extend(located.lines);
            all.notes.extend(located.notes);
        }
    }
    all.splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let mut pairs = all.splices.array_windows();
    if pairs.any(|[first, next]| next.range.start < first.range.end || first.range == next.range) {
        return Err((0, ReplaceError::Overlap));
    }
    all.lines.sort_by_key(|change| change.old.start);
    let mut added = 0;
    let mut removed = 0;
    for change in &mut all.lines {
        let start = (change.old.start + added).saturating_sub(removed);
        change.new = start..start + change.new.len();
        added += change.new.len();
        removed += change.old.len();
    }
    Ok(all.applied_to(text))
}

/// The lines with new text after one more replacement, in order and with overlapping ones joined.
fn lines_after(mut lines: Vec<Range<usize>>, changes: &[LineChange]) -> Vec<Range<usize>> {
    if changes.iter().any(|change| change.old.len() != change.new.len()) {
        for range in &mut lines {
            *range = moved(range.start, changes)..moved(range.end, changes);
        }
    }
    lines.extend(changes.iter().map(|change| change.new.clone()));
    lines.sort_by_key(|range| range.start);
    lines.dedup_by(|range, before| {
        let overlaps = range.start < before.end.max(before.start + 1);
        if overlaps {
            before.end = before.end.max(range.end);
        }
        overlaps
    });
    lines
}

/// Where a line is after these changes.
fn moved(line: usize, changes: &[LineChange]) -> usize {
    let changes_above = &changes[..changes.partition_point(|change| change.old.start < line)];
    let Some(nearest) = changes_above.last() else { return line };
    match line.checked_sub(nearest.old.end) {
        Some(distance) => nearest.new.end + distance,
        None => nearest.new.end.min(nearest.new.start + line - nearest.old.start),
    }
}
