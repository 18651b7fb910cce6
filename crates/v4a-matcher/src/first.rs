//! Placement by first match: one cursor moves forward through the file, as in Codex.

use std::borrow::Cow;

use v4a_parser::{Hunk, Line, LineKind};

use crate::edit;
use crate::error::HunkErrorKind;
use crate::indent::IndentMap;
use crate::options::MatchOptions;
use crate::placed::{Placed, Placement};
use crate::search::Searcher;
use crate::slot::Refusal;
use crate::text::Span;
use crate::tier::Tier;

pub(crate) fn place<'s>(
    searcher: &'s Searcher<'s>,
    hunks: &'s [Hunk<'s>],
    options: &MatchOptions,
) -> Result<Placed, Refusal<'s>> {
    let text = searcher.text;
    let mut placed = Placed::default();
    let mut cursor = text.start;
    for (index, hunk) in hunks.iter().enumerate() {
        for header in &hunk.headers {
            cursor = past_header(searcher, header, cursor, options.loosest).ok_or_else(|| {
                Refusal::new(index, HunkErrorKind::HeaderNotFound(header.to_string()))
            })?;
        }
        let mut lines = Cow::Borrowed(&hunk.lines[..]);
        let old_count = hunk.old_lines().count();
        let (start, tier) = if old_count == 0 {
            (text.end(), Tier::Exact)
        } else {
            let find = |count| find_old_lines(searcher, hunk, count, cursor, options.loosest);
            let mut found = find(old_count);
            if found.is_none() && hunk.old_lines().next_back() == Some("") {
                found = find(old_count - 1);
                drop_last_empty_lines(lines.to_mut());
            }
            let (span, tier) =
                found.ok_or_else(|| Refusal::new(index, HunkErrorKind::not_found(hunk)))?;
            cursor = span.end;
            (span.start, tier)
        };
        edit::push_hunk(text, start, &lines, &IndentMap::Same, options, &mut placed.edits);
        placed.hunks.push(Placement { line: text.line_number(start), tier, notes: Vec::new() });
    }
    Ok(placed)
}

fn past_header<'s>(
    searcher: &'s Searcher<'s>,
    header: &'s str,
    cursor: usize,
    loosest: Tier,
) -> Option<usize> {
    let pattern = searcher.pattern(std::iter::once(header));
    if let Some((span, _)) = searcher.best_match(&pattern, loosest, cursor) {
        return Some(span.end);
    }
    let starts = searcher.starting_with(header.as_bytes(), loosest);
    let start = starts.into_iter().find(|start| *start >= cursor)?;
    Some(searcher.text.row(start)?.next)
}

/// Finds the first `count` old lines.
fn find_old_lines<'s>(
    searcher: &'s Searcher<'s>,
    hunk: &'s Hunk<'s>,
    count: usize,
    cursor: usize,
    loosest: Tier,
) -> Option<(Span, Tier)> {
    if count == 0 {
        return Some((Span::empty_at(cursor), Tier::Exact));
    }
    let lines = hunk.old_lines().take(count);
    let pattern = if hunk.end_of_file {
        let start = searcher.text.up(searcher.text.end(), count);
        searcher.pattern_near(lines, Span::empty_at(start))
    } else {
        searcher.pattern(lines)
    };
    searcher.best_match(&pattern, loosest, cursor)
}

/// Drops the last old line, which is empty, and the last new line if that is empty too. A context
/// line that is dropped from one side only remains on the other.
fn drop_last_empty_lines(lines: &mut Vec<Line<'_>>) {
    for other_side in [LineKind::Added, LineKind::Removed] {
        let Some(last) = lines.iter().rposition(|line| line.kind != other_side) else { continue };
        match lines[last].kind {
            _ if !lines[last].text.is_empty() => {}
            LineKind::Context => lines[last].kind = other_side,
            _ => drop(lines.remove(last)),
        }
    }
}
