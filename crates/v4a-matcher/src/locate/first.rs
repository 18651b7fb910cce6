//! Placement by first match: one cursor moves forward through the file, as in Codex.

use v4a_parser::{Hunk, Line, LineKind};

use super::exact::old_lines;
use super::place::Place;
use super::shortlist::Refusal;
use crate::error::HunkErrorKind;
use crate::text::{Searcher, Span, Tier};

/// The place of each hunk.
pub(crate) fn first_matches<'s>(
    searcher: &'s Searcher<'s>,
    hunks: &'s [Hunk<'s>],
    loosest: Tier,
) -> Result<Vec<Place<'s>>, Refusal<'s>> {
    let (text, mut places) = (searcher.text, Vec::with_capacity(hunks.len()));
    let mut cursor = text.start;
    for (index, hunk) in hunks.iter().enumerate() {
        for header in &hunk.headers {
            cursor = past_header(searcher, header, cursor, loosest).ok_or_else(|| {
                Refusal::new(index, HunkErrorKind::HeaderNotFound(header.to_string()))
            })?;
        }
        let count = hunk.old_lines().count();
        if count == 0 {
            places.push(Place::as_written(Span::empty_at(text.end())));
            continue;
        }
        let find = |count| match count {
            0 => Some(Span::empty_at(cursor)),
            _ => searcher.best_match(&old_lines(searcher, hunk, count), loosest, cursor),
        };
        let without_last_line = || {
            hunk.old_lines().next_back().filter(|last| last.is_empty())?;
            let mut place = Place::as_written(find(count - 1)?);
            place.facts().aligned = Some(without_last_empty_lines(hunk.lines.clone()));
            Some(place)
        };
        let place = find(count).map(Place::as_written).or_else(without_last_line);
        let place = place.ok_or_else(|| Refusal::new(index, HunkErrorKind::not_found(hunk)))?;
        cursor = place.span.end;
        places.push(place);
    }
    Ok(places)
}

fn past_header<'s>(
    searcher: &'s Searcher<'s>,
    header: &'s str,
    cursor: usize,
    loosest: Tier,
) -> Option<usize> {
    let pattern = searcher.pattern(std::iter::once(header));
    if let Some(span) = searcher.best_match(&pattern, loosest, cursor) {
        return Some(span.end);
    }
    let starts = searcher.starting_with(header.as_bytes(), loosest);
    let start = starts.into_iter().find(|start| *start >= cursor)?;
    Some(searcher.text.row(start)?.next)
}

/// Drops the last old line, which is empty, and the last new line if that is empty too. A context
/// line that is dropped from one side only remains on the other.
fn without_last_empty_lines(mut lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    for other_side in [LineKind::Added, LineKind::Removed] {
        let Some(last) = lines.iter().rposition(|line| line.kind != other_side) else { continue };
        match lines[last].kind {
            _ if !lines[last].text.is_empty() => {}
            LineKind::Context => lines[last].kind = other_side,
            _ => drop(lines.remove(last)),
        }
    }
    lines
}
