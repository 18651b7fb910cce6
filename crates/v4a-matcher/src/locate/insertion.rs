//! Hunks that quote no text: they go directly after their anchor, or else at the end of the file.

use v4a_parser::LineKind;

use super::align::{Aligner, without_last_blank};
use super::place::{Place, has_kind};
use super::shortlist::{Order, Shortlist, Stop};
use crate::cost::Slip;
use crate::error::HunkErrorKind;
use crate::text::{Budget, Span};

/// For a hunk without old lines. `may_append` says whether it may do without any anchor.
pub(super) fn find<'s>(
    aligner: &Aligner<'s>,
    list: &mut Shortlist<'s>,
    anchor: Option<&Shortlist<'s>>,
    may_append: bool,
) -> Result<(), Stop> {
    let text = aligner.text;
    let mut points: Vec<_> = match (&list.scopes, anchor, list.numbered_line) {
        _ if list.hunk.end_of_file || text.start == text.end() => Vec::new(),
        (Some(scopes), ..) => {
            scopes.blocks.iter().filter_map(|block| Some(text.row(block.start)?.next)).collect()
        }
        (None, Some(anchor), _) => anchor.open_places().iter().map(|it| it.span.end).collect(),
        (None, None, Some(line)) if line != text.line_number(text.end()) - 1 => {
            return Err(Stop::Refused(HunkErrorKind::OnlyNumbers(line)));
        }
        (None, None, None) if !may_append => return Err(Stop::Refused(HunkErrorKind::NoContext)),
        (None, None, _) => Vec::new(),
    };
    aligner.budget.spend(Budget::PLACE * points.len(), points.first().copied().unwrap_or(0))?;
    if points.is_empty() {
        (points, list.order) = (vec![text.end()], Order::Appends);
    }
    list.offer(Vec::from_iter(points.into_iter().map(Span::empty_at).map(Place::as_written)));
    Ok(())
}

/// For a hunk whose old lines are all blank, once its exact places are offered. Blank lines say too
/// little to be aligned. They are there, or else the hunk only inserts.
pub(super) fn find_at_blank_lines<'s>(
    aligner: &Aligner<'s>,
    list: &mut Shortlist<'s>,
    anchor: Option<&Shortlist<'s>>,
) -> Result<(), Stop> {
    let Aligner { text, budget, .. } = aligner;
    let hunk = list.hunk;
    match list.scopes.clone() {
        _ if list.open.is_empty() => {}
        None => return Ok(()),
        Some(scopes) if !scopes.opens_block => return Ok(list.keep_nearest(text, budget, &scopes)?),
        Some(scopes) if list.keep_inside(text, budget, &scopes)? => return Ok(()),
        Some(_) => {}
    }
    let (is_empty, quotes_one) = (text.start == text.end(), hunk.old_lines().count() == 1);
    let lacks_its_line = list.anchor.is_some() && list.open.is_empty() && quotes_one;
    let is_certain = is_empty && quotes_one
        || (lacks_its_line || hunk.end_of_file || is_empty)
            && !has_kind(&hunk.lines, LineKind::Removed);
    if !is_certain {
        return Err(Stop::Refused(HunkErrorKind::not_found(hunk)));
    }
    find(aligner, list, anchor, true)?;
    let mut lines = without_last_blank(&hunk.lines).unwrap_or_else(|| hunk.lines.clone());
    lines.retain(|line| line.kind == LineKind::Added);
    budget.spend(Budget::PLACE * lines.len() * list.places.len(), list.span(0).start)?;
    let mut places = list.places.to_vec();
    for place in &mut places {
        place.facts().aligned = Some(lines.clone());
        place.add(Slip::LastBlank, place.span);
    }
    list.offer(places);
    Ok(())
}
