//! Writes the difference between two texts as replacements that quote the old text exactly.
//!
//! The first form quotes just the changed lines, and each later one more lines around them, until
//! the old text is unique. The last quotes only the changed characters.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

use super::privacy::Quotable;
use crate::edit::Replacement;
use crate::writer::LF;

const CONTEXT_LINES: [usize; 8] = [0, 1, 2, 4, 8, 32, 256, usize::MAX];

/// A part of the old text, and the part of the new text that takes its place.
#[derive(Clone)]
struct Span {
    old: Range<usize>,
    new: Range<usize>,
}

pub(super) fn forms(
    before: String,
    after: String,
    takes_several: bool,
    quotable: Quotable<'_>,
) -> impl Iterator<Item = Vec<Replacement>> {
    let mut changes = changed_spans(&before, &after);
    if !takes_several {
        changes = merged(changes, |_, _| true);
    }
    let widths = CONTEXT_LINES.into_iter().map(Some).chain([None]);
    widths.filter_map(move |context_lines| {
        let widen = |change| widened(change, context_lines, &before, quotable);
        let spans = with_context(&changes, widen);
        let replacement = |span: &Span| Replacement {
            old: before[span.old.clone()].to_owned(),
            new: after[span.new.clone()].to_owned(),
        };
        let replacements: Vec<_> = spans.iter().map(replacement).collect();
        let is_allowed = replacements.iter().all(|it| quotable.allows_excerpt(&it.old));
        (is_allowed && !replacements.is_empty()).then_some(replacements)
    })
}

/// The runs of changed lines, each without the characters that its two sides start and end with.
fn changed_spans(before: &str, after: &str) -> Vec<Span> {
    let old_lines: Vec<_> = before.split_inclusive(LF).collect();
    let new_lines: Vec<_> = after.split_inclusive(LF).collect();
    let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    let mut spans = Vec::new();
    let mut span = Span { old: 0..0, new: 0..0 };
    for step in similar::capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines) {
        span.old = span.old.end..span.old.end + length(&old_lines[step.old_range()]);
        span.new = span.new.end..span.new.end + length(&new_lines[step.new_range()]);
        if step.tag() != DiffTag::Equal {
            spans.push(narrowed(&span, before, after));
        }
    }
    spans
}

fn narrowed(span: &Span, before: &str, after: &str) -> Span {
    let old = &before[span.old.clone()];
    let new = &after[span.new.clone()];
    let start = common_length(old.chars(), new.chars());
    let end = common_length(old[start..].chars().rev(), new[start..].chars().rev());
    Span {
        old: span.old.start + start..span.old.end - end,
        new: span.new.start + start..span.new.end - end,
    }
}

fn common_length(left: impl Iterator<Item = char>, right: impl Iterator<Item = char>) -> usize {
    left.zip(right).take_while(|(left, right)| left == right).map(|(it, _)| it.len_utf8()).sum()
}

/// The part of `before` to quote for a change: its whole lines and `context_lines` more on each
/// side, as far as they may be quoted.
fn widened(
    change: Range<usize>,
    context_lines: Option<usize>,
    before: &str,
    quotable: Quotable<'_>,
) -> Range<usize> {
    let Some(count) = context_lines else { return change };
    let above = &before[..change.start];
    let above = above.rmatch_indices(LF).nth(count).map_or(above, |(at, _)| &above[at + 1..]);
    let below = &before[change.end..];
    let below = below.match_indices(LF).nth(count).map_or(below, |(at, _)| &below[..at]);
    let below = below.strip_suffix('\r').unwrap_or(below);

    // Where the change cuts a word, the model need only have sent the rest of that word.
    let mut quoted = change.clone();
    let head = &before[word_around(before, change.start).start..change.start];
    if quotable.allows_excerpt(head) {
        quoted.start -= head.len() + quotable.allowed_at_end(&above[..above.len() - head.len()]);
    }
    let tail = &before[change.end..word_around(before, change.end).end];
    if quotable.allows_excerpt(tail) {
        quoted.end += tail.len() + quotable.allowed_at_start(&below[tail.len()..]);
    }
    quoted
}

/// The word that has letters on both sides of the offset, or else the offset alone.
fn word_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].trim_end_matches(char::is_alphanumeric).len();
    let end = text.len() - text[offset..].trim_start_matches(char::is_alphanumeric).len();
    if start < offset && offset < end { start..end } else { offset..offset }
}

/// Widens the changes, after joining those whose context would meet.
fn with_context(changes: &[Span], widen: impl Fn(Range<usize>) -> Range<usize>) -> Vec<Span> {
    let meet =
        |upper: &Span, lower: &Span| widen(upper.old.clone()).end >= widen(lower.old.clone()).start;
    let mut spans = merged(changes.to_vec(), meet);
    for span in &mut spans {
        // The text around a change is the same on both sides.
        let old = widen(span.old.clone());
        span.new.start -= span.old.start - old.start;
        span.new.end += old.end - span.old.end;
        span.old = old;
    }
    spans
}

fn merged(mut spans: Vec<Span>, should_join: impl Fn(&Span, &Span) -> bool) -> Vec<Span> {
    spans.dedup_by(|lower, upper| {
        let joins = should_join(upper, lower);
        if joins {
            upper.old.end = lower.old.end;
            upper.new.end = lower.new.end;
        }
        joins
    });
    spans
}
