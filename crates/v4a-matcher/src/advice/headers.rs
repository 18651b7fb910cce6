//! Finds a header that tells one place of an ambiguous hunk from the others.

use std::borrow::Cow;

use v4a_parser::Hunk;

use super::excerpt::LINE_BYTES;
use crate::cost::Slips;
use crate::language::{Heading, depth};
use crate::locate::{Aligner, Locator};
use crate::text::{Row, Searcher, Span, letters};
use crate::unique::shortlist;

/// How far above a place, and how many, lines are tried as its header.
const HEADER_DISTANCE: usize = 1000;
const HEADER_TRIES: usize = 4;

/// A line above the place that, as the hunk's only header, leaves it just that place.
pub(super) fn header_for<'s>(
    aligner: &Aligner<'s>,
    hunk: &Hunk<'_>,
    place: Span,
) -> Option<Row<'s>> {
    let Aligner { text, options, budget, .. } = *aligner;
    let above = || {
        text.rows_above(place.start).take(HEADER_DISTANCE).filter(|row| letters(row.content) > 0)
    };
    let own = text.rows(place.start).take_while(|row| row.start < place.end);
    let mut inner = own.map(|row| depth(row.content)).max().unwrap_or(0);
    let enclosing = above().filter(|row| {
        let encloses = depth(row.content) < inner || Heading::of(row.content).is_some();
        inner = inner.min(depth(row.content));
        encloses
    });
    let leads_there = |row: &Row<'_>| {
        // A line that cannot be shown as it is cannot be copied.
        let header =
            std::str::from_utf8(row.content).ok().filter(|line| line.len() <= LINE_BYTES)?;
        budget.read(text.end(), row.start).ok()?;
        // A model may copy it with its indentation or without.
        let trials = [header.trim_end(), header.trim()].map(|header| {
            let mut trial = hunk.clone();
            trial.headers = vec![Cow::Borrowed(header)];
            trial
        });
        Some(trials.chunks(1).all(|hunks| {
            let searcher = Searcher::new(text, hunks);
            let aligner = Aligner::new(&searcher, options, budget, Slips::NONE);
            let list =
                shortlist(&aligner, &mut Locator::new(&aligner, hunks), (0, &hunks[0]), None);
            list.is_ok_and(|list| matches!(list.open_places(), [only] if only.span == place))
        }))
    };
    enclosing.take(HEADER_TRIES).chain(above().take(1)).find(|row| leads_there(row) == Some(true))
}
