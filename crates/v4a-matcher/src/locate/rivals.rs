//! Gathers the places that compete for a hunk, once its exact matches do not settle the matter.
//!
//! A header, an anchor hunk and line numbers all point at some lines: the hunk's scope. Places
//! inside are searched first, and a place beyond pays for being there.

use v4a_parser::{Hunk, Line, LineKind};

use super::align::{Aligner, Quote};
use super::headers::Scopes;
use super::place::{Place, has_kind, is_anchor};
use super::shortlist::Shortlist;
use crate::cost::{BEYOND_WEAK_SCOPE, LETTERS_OF_EVIDENCE, MOST_COST, Slip};
use crate::language::depth;
use crate::text::{Exhausted, Span, Text, is_blank, letters};

/// The cheapest places below the hunk's anchor, sorted by cost. `exact` is an exact match beyond
/// the scope; it is listed only if something inside competes with it.
pub(super) fn gather<'s>(
    aligner: &Aligner<'s>,
    list: &Shortlist<'s>,
    scopes: Option<&Scopes>,
    exact: Option<Span>,
) -> Result<Vec<Place<'s>>, Exhausted> {
    let (text, hunk, anchor) = (aligner.text, list.hunk, list.anchor.unwrap_or(0));
    let mut quotes = vec![Quote::old(hunk)];
    quotes.extend((!is_anchor(hunk)).then(|| Quote::result(hunk)));
    let search = |span: Span, inside: bool, most: usize| {
        let admits = |place: &Place<'s>| {
            place.first_change(text, hunk) >= anchor
                && scopes.is_some_and(|scopes| scopes.hold(text, hunk, place)) == inside
                && (!place.has(Slip::Applied) || proves_it_was_applied(text, hunk, place))
                && exact.zip(scopes).is_none_or(|(exact, scopes)| may_rival(place, exact, scopes))
        };
        aligner.cheapest(&quotes, span, &admits, most)
    };
    let below = Span { start: anchor, end: text.end() };
    let mut found = match scopes {
        None => search(below, false, MOST_COST)?,
        Some(scopes) => {
            let is_strong = scopes.opens_block && quotes[0].len() > 1;
            let price = if is_strong { Slip::BeyondScope.cost() } else { BEYOND_WEAK_SCOPE };
            let mut found = search(scopes.extent(), true, exact.map_or(MOST_COST, |_| price))?;
            let beyond = match exact {
                Some(span) => Vec::from_iter(found.first().map(|_| Place::as_written(span))),
                None if found.first().is_some_and(|best| best.cost <= price) => Vec::new(),
                None => search(below, false, MOST_COST)?,
            };
            for mut place in beyond {
                place.add_at_cost(Slip::BeyondScope, place.span, price);
                found.push(place);
            }
            found
        }
    };
    let is_numbered = |place: &&mut Place<'s>| {
        list.numbered_line.is_some_and(|line| line == text.line_number(place.span.start))
    };
    found.iter_mut().filter(is_numbered).for_each(|place| place.facts().is_numbered = true);
    found.sort_by_key(|place| place.cost);
    Ok(found)
}

/// Whether a place inside the scope is reason to doubt an exact match beyond it.
fn may_rival(place: &Place<'_>, exact: Span, scopes: &Scopes) -> bool {
    let is_the_same = place.cost == 0 || place.span.overlaps(exact) && !place.has(Slip::Applied);
    // Without a block to go by, a bracket or a line that is merely similar is no rival.
    let letters = if place.is_stale() { place.context_letters } else { place.right_letters };
    !is_the_same && (scopes.opens_block || letters >= LETTERS_OF_EVIDENCE)
}

/// The context on one side of a deletion is there before the deletion as well as after it.
fn proves_it_was_applied<'s>(text: &Text<'_>, hunk: &Hunk<'s>, result: &Place<'s>) -> bool {
    let has_context = |lines: &mut dyn Iterator<Item = &Line<'_>>| {
        let mut context = lines.take_while(|line| line.kind == LineKind::Context);
        context.any(|line| !is_blank(line.text.as_bytes()))
    };
    let lines = result.lines(hunk);
    has_kind(&hunk.lines, LineKind::Added)
        || (has_context(&mut lines.iter()) || result.span.start == text.start)
            && (has_context(&mut lines.iter().rev()) || result.span.end == text.end())
}

/// Whether the hunk quotes only a bracket, and adds lines after the header's block by its place
/// there. A bracket that is indented a little otherwise would put them inside the block.
pub(super) fn hangs_on_a_bracket(text: &Text<'_>, list: &Shortlist<'_>, scopes: &Scopes) -> bool {
    let mut lines = list.hunk.lines.iter().filter(|line| !is_blank(line.text.as_bytes()));
    let mut quoted = lines.clone().filter(|line| line.kind != LineKind::Added);
    let (Some(bracket), None, 1) = (quoted.next(), quoted.next(), list.open.len()) else {
        return false;
    };
    let own = bracket.text.as_bytes();
    let is_bracket = bracket.kind == LineKind::Context && letters(own) == 0;
    // What follows the block's own closing bracket, level with it, is plainly a sibling.
    let adds_sibling = lines.next().is_some_and(|first| first.kind == LineKind::Context)
        && lines.next().is_none_or(|added| depth(added.text.as_bytes()) <= depth(own));
    let next = text.filled_rows(list.changed(text, list.open.start).start).next();
    let adds_after_block = next.is_none_or(|row| !scopes.cover(row.start, false));
    scopes.opens_block && is_bracket && adds_after_block && !adds_sibling
}
