//! Turns refusals into errors that let a model retry: the nearest text, the line that is wrong, and
//! headers that work.

mod comparison;
mod excerpt;
mod headers;
pub(crate) mod ungarble;

use memchr::memmem;
use v4a_parser::Hunk;

use self::comparison::{Comparison, compare};
use self::excerpt::{difference, excerpt, file_line};
use crate::cost::{self, Slip};
use crate::error::{HunkError, HunkErrorKind, SearchLimit};
use crate::locate::{Aligner, Place, Quote, Refusal, is_anchor};
use crate::text::{Row, Span, Text, letters, most_similar_row};

/// No report has room for more explanations than this.
const EXPLAINED_HUNKS: usize = 24;

pub(crate) fn errors<'s>(
    aligner: &Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    mut refusals: Vec<Refusal<'s>>,
) -> Vec<HunkError> {
    refusals.sort_by_key(|refusal| refusal.hunk);
    refusals.dedup_by_key(|refusal| refusal.hunk);
    let cuts_short = |it: &Refusal<'_>| {
        matches!(it.kind, HunkErrorKind::AlreadyApplied(_) | HunkErrorKind::TooCostly(_))
    };
    let were_all_tried = aligner.options.unique && !refusals.iter().any(cuts_short);
    let fitting_hunks = were_all_tried.then_some(hunks.len() - refusals.len());
    let error = |(rank, refusal): (usize, &Refusal<'s>)| {
        let hunk = &hunks[refusal.hunk];
        let mut error = HunkError {
            anchor: refusal.anchor.map(|offset| aligner.text.line_number(offset)),
            changes_nothing: is_anchor(hunk),
            fitting_hunks,
            ..refusal.kind.clone().of(refusal.hunk)
        };
        if aligner.options.unique && rank < EXPLAINED_HUNKS {
            explain(aligner, hunk, refusal, &mut error);
        }
        error
    };
    refusals.iter().enumerate().map(error).collect()
}

fn explain<'s>(
    aligner: &Aligner<'s>,
    hunk: &'s Hunk<'s>,
    refusal: &Refusal<'s>,
    error: &mut HunkError,
) {
    use HunkErrorKind::*;
    let (text, quote) = (aligner.text, Quote::old(hunk));
    match &mut error.kind {
        HeaderNotFound(header) => {
            let like_header = similar_row(
                aligner,
                header.as_bytes(),
                Span { start: text.start, end: text.end() },
            );
            // A retry with another header would fail again if a line is wrong as well.
            describe_nearest(aligner, &quote, hunk, refusal, error);
            if error.difference.is_none() {
                (error.nearest, error.gap) =
                    (Vec::from_iter(like_header.map(|row| file_line(text, row))), None);
            }
        }
        Ambiguous { candidates, .. } => {
            for (candidate, place) in candidates.iter_mut().zip(&refusal.places) {
                let header = headers::header_for(aligner, hunk, place.span);
                candidate.header = header.map(|row| file_line(text, row));
            }
        }
        NotFound(_) | AboveAnchor(_) => describe_nearest(aligner, &quote, hunk, refusal, error),
        NotAtEnd(_)
        | AlreadyApplied(_)
        | UnclearBlankLines(_)
        | UnclearIndentation(_)
        | UnclearGap(_)
        | RemovesAtOtherDepth(_)
        | Rival { .. } => {
            if let Some(place) = refusal.places.first() {
                describe(aligner, &compare(aligner, &quote, place.span, place.span), place, error);
            }
        }
        HeaderOutside { .. }
        | Overlap { .. }
        | OnlyNumbers(_)
        | NoContext
        | SplitsBlock(_)
        | Garbled(_)
        | TooCostly(_) => {}
    }
    if quote.has_too_many_dots && error.kind.is_not_found() {
        (error.limit, error.difference) = (Some(SearchLimit::Dots(cost::MOST_DOTS)), None);
    }
}

/// Describes the text most like the hunk. Text under its header comes before closer text elsewhere,
/// which a retry would edit by mistake.
fn describe_nearest<'s>(
    aligner: &Aligner<'s>,
    quote: &Quote<'s>,
    hunk: &Hunk<'s>,
    refusal: &Refusal<'s>,
    error: &mut HunkError,
) {
    let (text, found, scopes) = (aligner.text, refusal.places.first(), refusal.scopes.as_deref());
    let search = |span: Span, admits: &dyn Fn(&Place<'s>) -> bool| {
        let place = aligner
            .likest(quote, span, admits, |line| Some(similar_row(aligner, line, span)?.start))?;
        let region =
            Span { start: span.start.min(place.span.start), end: span.end.max(place.span.end) };
        Some((place, region))
    };
    let inside = || {
        let admits = |place: &Place<'s>| {
            place.likeness >= cost::WORTH_SHOWING_IN_SCOPE
                && scopes.is_some_and(|it| it.hold(text, hunk, place))
        };
        search(scopes?.extent(), &admits)
    };
    let start = scopes.map_or(text.start, |scopes| scopes.extent().start);
    let below = || search(Span { start, end: text.end() }, &|place| place.span.end > start);
    let found = found.map(|place| (place.clone(), place.span));
    let vouched_for =
        found.clone().filter(|(it, _)| !it.has(Slip::BeyondScope)).or_else(inside).or(found);
    let is_vouched_for = vouched_for.is_some();
    if let Some((place, region)) = vouched_for.or_else(below) {
        let comparison = compare(aligner, quote, place.span, region);
        let is_part = |(line, row): &(&[u8], Option<Row<'_>>)| {
            row.is_some_and(|row| is_part_of(line, row.content))
        };
        let (least_likeness, least_letters) = cost::WORTH_SHOWING;
        if is_vouched_for
            || place.likeness >= least_likeness
            || comparison.right_letters >= least_letters
            || comparison.wrong.iter().any(is_part)
        {
            return describe(aligner, &comparison, &place, error);
        }
    }
    error.is_unlike_the_file = quote.len() > 0 && aligner.budget.spend(1, start).is_ok();
}

fn is_part_of(line: &[u8], row: &[u8]) -> bool {
    letters(line) >= cost::LETTERS_OF_A_PART && memmem::find(row, line.trim_ascii()).is_some()
}

/// A row that holds the line, since models quote parts of long lines, or else the one most like it.
fn similar_row<'s>(aligner: &Aligner<'s>, line: &[u8], span: Span) -> Option<Row<'s>> {
    let text = aligner.text;
    aligner.budget.spend((span.end - span.start) / 2, span.start).ok()?;
    let part = memmem::find(&text.bytes[span.start..span.end], line.trim_ascii());
    let holder = part.and_then(|at| text.row(text.line_start(span.start + at)));
    holder
        .filter(|row| is_part_of(line, row.content))
        .or_else(|| most_similar_row(text, line, span))
}

fn describe<'s>(
    aligner: &Aligner<'s>,
    comparison: &Comparison<'s>,
    place: &Place<'s>,
    error: &mut HunkError,
) {
    let text = aligner.text;
    if matches!(error.kind, HunkErrorKind::AlreadyApplied(_)) {
        error.nearest = excerpt(text, place.span, place.span.start);
        return;
    }
    let is_forgiven = |row: &Option<Row<'_>>| {
        place
            .faults
            .iter()
            .any(|it| it.slip == Slip::Misquote && Some(it.rows) == row.map(Row::span))
    };
    let unforgiven = comparison.wrong.iter().find(|(_, row)| !is_forgiven(row)).copied();
    let loose = |slip| {
        comparison.loose.iter().find(|(.., slips)| slips.has(slip)).map(|it| (it.0, Some(it.1)))
    };
    let gap = first_gap(text, comparison, place);
    let wrong = match error.kind {
        HunkErrorKind::UnclearIndentation(_) => loose(Slip::Indentation),
        HunkErrorKind::NotFound(_) if gap.is_none() => {
            let slips = [Slip::Spacing, Slip::MissingComment, Slip::Indentation, Slip::Loose];
            unforgiven
                .or(comparison.wrong.first().copied())
                .or_else(|| slips.into_iter().find_map(loose))
        }
        HunkErrorKind::UnclearGap(_) | HunkErrorKind::UnclearBlankLines(_) => None,
        _ => unforgiven,
    };
    error.difference = wrong.map(|(line, row)| difference(text, line, row));
    if let Some((rows, limit)) = gap {
        error.gap = Some((text.line_number(rows.start), text.line_number(text.up(rows.end, 1))));
        error.limit = limit;
    }
    let span = comparison.matched.unwrap_or(place.span);
    let focus =
        wrong.and_then(|(_, row)| row).map(|row| row.start).or(gap.map(|(rows, _)| rows.start));
    error.nearest = excerpt(text, span, focus.unwrap_or(span.start));
}

/// The first gap that is in the hunk's way, with the limit that it is past.
fn first_gap(
    text: &Text<'_>,
    comparison: &Comparison<'_>,
    place: &Place<'_>,
) -> Option<(Span, Option<SearchLimit>)> {
    if let Some(fault) = place.fault(Slip::UnclearGap).filter(|it| it.rows.start < it.rows.end) {
        return Some((fault.rows, None));
    }
    let with_limit = |&(rows, has_dots): &(Span, bool)| {
        let (most, limit) = match has_dots {
            true => (cost::MOST_DOTTED, SearchLimit::DottedGap(cost::MOST_DOTTED)),
            false => (cost::MOST_SKIPPED, SearchLimit::Gap(cost::MOST_SKIPPED)),
        };
        let is_past =
            text.filled_rows(rows.start).nth(most).is_some_and(|row| row.start < rows.end);
        (is_past || !has_dots).then_some((rows, is_past.then_some(limit)))
    };
    comparison.gaps.iter().filter_map(with_limit).min_by_key(|(_, limit)| limit.is_none())
}
