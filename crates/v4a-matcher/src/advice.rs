//! Turns refusals into errors that let a model retry: the nearest text, and headers that work.

use std::borrow::Cow;

use v4a_parser::Hunk;

use crate::align::{Aligner, Candidate, Quote, Region};
use crate::cost::{Slip, Slips, WORTH_SHOWING};
use crate::error::{Difference, FileLine, HunkError, HunkErrorKind};
use crate::search::Searcher;
use crate::shape::{Heading, depth, letters};
use crate::similarity::{common_prefix, most_similar_row};
use crate::slot::{Refusal, is_inside};
use crate::text::{Row, Span, Text};
use crate::verdict::Judge;

/// No report has room for more explanations than this.
const EXPLAINED_HUNKS: usize = 24;
const EXCERPT_LINES: usize = 30;
const LINE_BYTES: usize = 200;
/// How far above a place, and how many, lines are tried as its header.
const HEADER_DISTANCE: usize = 1000;
const HEADER_TRIES: usize = 4;

pub(crate) fn errors<'s>(
    aligner: &Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    mut refusals: Vec<Refusal<'s>>,
) -> Vec<HunkError> {
    refusals.sort_by_key(|refusal| refusal.hunk);
    refusals.dedup_by_key(|refusal| refusal.hunk);
    let error = |(rank, refusal): (usize, Refusal<'s>)| {
        let mut error = refusal.kind.clone().of(refusal.hunk);
        if aligner.options.diagnose && rank < EXPLAINED_HUNKS {
            explain(aligner, &hunks[refusal.hunk], &refusal, &mut error);
        }
        error
    };
    refusals.into_iter().enumerate().map(error).collect()
}

fn explain<'s>(
    aligner: &Aligner<'s>,
    hunk: &'s Hunk<'s>,
    refusal: &Refusal<'s>,
    error: &mut HunkError,
) {
    let text = aligner.text;
    match &mut error.kind {
        HunkErrorKind::HeaderNotFound(header) => {
            let row = similar_row(
                aligner,
                header.as_bytes(),
                Span { start: text.start, end: text.end() },
            );
            error.nearest.extend(row.map(|row| file_line(text, row, 0)));
        }
        HunkErrorKind::Ambiguous { candidates, .. } => {
            for (candidate, place) in candidates.iter_mut().zip(&refusal.places) {
                candidate.header =
                    header_for(aligner, hunk, *place).map(|row| file_line(text, row, 0));
            }
        }
        HunkErrorKind::NotFound(_)
        | HunkErrorKind::AboveAnchor(_)
        | HunkErrorKind::NotAtEnd(_)
        | HunkErrorKind::AlreadyApplied(_)
        | HunkErrorKind::UnclearBlankLines(_)
        | HunkErrorKind::UnclearIndentation(_)
        | HunkErrorKind::UnclearGap(_)
        | HunkErrorKind::OutOfOrder(_)
        | HunkErrorKind::Rival { .. } => {
            if let Some(candidate) = likeliest(aligner, hunk, refusal) {
                describe(aligner, &candidate, error);
            }
        }
        HunkErrorKind::HeaderOutside { .. }
        | HunkErrorKind::Overlap { .. }
        | HunkErrorKind::OnlyNumbers(_)
        | HunkErrorKind::NoContext
        | HunkErrorKind::SplitsBlock(_)
        | HunkErrorKind::Garbled(_)
        | HunkErrorKind::TooCostly(_) => {}
    }
}

/// The place to show. Text under the hunk's header comes before closer text elsewhere, which a
/// retry would edit by mistake.
fn likeliest<'s>(
    aligner: &Aligner<'s>,
    hunk: &'s Hunk<'s>,
    refusal: &Refusal<'s>,
) -> Option<Candidate<'s>> {
    let (text, quote, found) = (aligner.text, Quote::old(hunk), refusal.likeliest.as_deref());
    let is_missing =
        matches!(refusal.kind, HunkErrorKind::NotFound(_) | HunkErrorKind::AboveAnchor(_));
    if found.is_some_and(|candidate| !is_missing || !candidate.has(Slip::BeyondScope)) {
        return found.cloned();
    }
    let search = |span: Span, admits: &dyn Fn(&Candidate<'s>) -> bool| {
        aligner.likest(&quote, &Region { span, admits }, |line| {
            Some(similar_row(aligner, line, span)?.start)
        })
    };
    let scopes = refusal.scopes.as_deref();
    let inside = scopes.and_then(|scopes| {
        search(scopes.hull(), &|candidate| {
            is_inside(text, scopes, candidate.span, &candidate.lines)
                && candidate.likeness >= WORTH_SHOWING
        })
    });
    let start = scopes.map_or(text.start, |scopes| scopes.hull().start);
    let below = || search(Span { start, end: text.end() }, &|candidate| candidate.span.end > start);
    inside.or_else(|| found.cloned()).or_else(below)
}

fn similar_row<'s>(aligner: &Aligner<'s>, line: &[u8], span: Span) -> Option<Row<'s>> {
    aligner.budget.spend((span.end - span.start) / 2, span.start).ok()?;
    most_similar_row(aligner.text, line, span)
}

fn describe(aligner: &Aligner<'_>, candidate: &Candidate<'_>, error: &mut HunkError) {
    let text = aligner.text;
    let shown = || {
        candidate
            .faults
            .iter()
            .filter(|fault| fault.expected.is_some() && !candidate.has(Slip::Applied))
    };
    let fault =
        shown().find(|fault| !fault.slip.is_repairable(aligner.options)).or_else(|| shown().next());
    error.difference = fault.map(|fault| {
        let (row, expected) = (text.row(fault.offset), fault.expected.unwrap_or_default());
        let agreed = row.map_or(0, |row| common_prefix(row.content, expected));
        let longest = row.map_or(0, |row| row.content.len()).max(expected.len());
        let skip = if longest > LINE_BYTES { agreed.saturating_sub(LINE_BYTES / 4) } else { 0 };
        Difference {
            expected: clip(expected, skip),
            found: row.map(|row| file_line(text, row, skip)),
        }
    });
    let Span { start, end } = candidate.span;
    let start = start.max(fault.map_or(0, |fault| text.up(fault.offset, EXCERPT_LINES / 3)));
    let end = text.rows(end).take(3).last().map_or(end, |row| row.next);
    let rows = text.rows(text.up(start, 1)).take_while(|row| row.start < end).take(EXCERPT_LINES);
    error.nearest = rows.map(|row| file_line(text, row, 0)).collect();
}

/// A line above the place that, as the hunk's only header, leaves it just that place.
fn header_for<'s>(aligner: &Aligner<'s>, hunk: &Hunk<'_>, place: Span) -> Option<Row<'s>> {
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
            let aligner = Aligner::new(&searcher, options, budget, Slips::default());
            let slot = Judge::new(&aligner, hunks).slot(0, None);
            slot.is_ok_and(|slot| slot.spans[slot.open.clone()] == [place])
        }))
    };
    enclosing.take(HEADER_TRIES).chain(above().take(1)).find(|row| leads_there(row) == Some(true))
}

fn file_line(text: &Text<'_>, row: Row<'_>, skip: usize) -> FileLine {
    FileLine { number: text.line_number(row.start), text: clip(row.content, skip) }
}

fn clip(line: &[u8], skip: usize) -> String {
    let boundary = |mut at: usize| {
        while at > 0 && line.get(at).is_some_and(|byte| byte & 0xc0 == 0x80) {
            at -= 1;
        }
        at.min(line.len())
    };
    let (start, end) = (boundary(skip), boundary(skip + LINE_BYTES));
    let shown = String::from_utf8_lossy(&line[start..end]);
    let mark = |clipped| if clipped { "…" } else { "" };
    format!("{}{shown}{}", mark(start > 0), mark(end < line.len()))
}
