//! The seeded search, with its limits and shared work, against trying every pairing.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use v4a_parser::{Hunk, Line, LineKind};

use super::*;
use crate::language::Language;
use crate::text::{Row, is_blank};

const LINES: &[&str] = &[
    "open(connection)",
    "    open(connection)",
    "open( connection )",
    "open(connection)  # why",
    "opens(connection)",
    "write(payload)",
    "write(payload) ",
    "    write(payload)",
    "release(handle)",
    "}",
    "",
];
const KINDS: &[LineKind] =
    &[LineKind::Context, LineKind::Context, LineKind::Removed, LineKind::Added];

/// Extends `pairing` in every way. A gap has a matching line on each side, and a line is left
/// without a row only between two that have one.
fn all_pairings<'t>(
    quote: &Quote<'t>,
    rows: &[Row<'t>],
    next: usize,
    pairing: &mut Pairing<'t>,
    found: &mut Vec<Pairing<'t>>,
) {
    let matches = |index: usize, row: Option<Row<'_>>| {
        row.is_some_and(|row| {
            quote.quoted[index].slips_at(Language::default(), row.content).is_some()
        })
    };
    let index = pairing.len();
    if index == quote.len() {
        found.extend((0..index).any(|at| matches(at, pairing[at])).then(|| pairing.clone()));
        return;
    }
    let reach = if index == 0 { rows.len() } else { rows.len().min(next + cost::MOST_SKIPPED + 1) };
    let may_pair = |at: &usize| {
        index == 0
            || *at == next
            || matches(index - 1, pairing[index - 1]) && matches(index, Some(rows[*at]))
    };
    let mut ways: Vec<_> =
        (next..reach).filter(may_pair).map(|at| (Some(rows[at]), at + 1)).collect();
    let is_inner = index > 0 && index + 1 < quote.len();
    let is_absent = is_inner
        && !matches(index, rows.get(next).copied())
        && !matches(index, Some(rows[next - 1]));
    ways.extend(is_absent.then_some((None, next)));
    for (row, next) in ways {
        pairing.push(row);
        all_pairings(quote, rows, next, pairing, found);
        pairing.pop();
    }
}

fn check(file: &[&str], hunk: Hunk<'_>) -> Result<(), TestCaseError> {
    let bytes: String = file.iter().flat_map(|line| [line, "\n"]).collect();
    let (text, hunks) = (Text::new(bytes.as_bytes(), true), [hunk]);
    let (searcher, options) = (Searcher::new(&text, &hunks), MatchOptions::unique());
    let budget = Budget::for_input(bytes.len());
    let aligner = Aligner::new(&searcher, &options, &budget, Slips::NONE);
    let quotes = [Quote::old(&hunks[0])];
    let region = Span { start: 0, end: text.end() };
    let found = aligner.cheapest(&quotes, region, &|_| true, cost::MOST_COST).ok().unwrap();

    let rows: Vec<_> = text.rows(0).filter(|row| !is_blank(row.content)).collect();
    let mut pairings = Vec::new();
    all_pairings(&quotes[0], &rows, 0, &mut Vec::new(), &mut pairings);
    let all = pairings
        .iter()
        .map(|pairing| appraise::place(&searcher, options.language, &quotes[0], pairing));
    let all: Vec<_> = all.filter(|candidate| aligner.is_plausible(candidate)).collect();
    let Some(least) =
        all.iter().map(|candidate| candidate.cost).min().filter(|least| *least <= cost::MOST_COST)
    else {
        return Ok(());
    };
    // For a hunk that can be applied nowhere, the search passes over common lines on purpose.
    let is_gone = |line: &quote::Quoted<'_>| line.is_removed && aligner.rows_like(line).is_empty();
    if file.len() > cost::COMMON_LINE && quotes[0].quoted.iter().any(is_gone) {
        return Ok(());
    }
    let places = |candidates: &[Place<'_>]| -> BTreeSet<_> {
        let cheapest = candidates.iter().filter(|candidate| candidate.cost <= least);
        cheapest.map(|candidate| candidate.change_offsets(&text)).collect()
    };
    // The search knows a few more ways, such as a line that is past the end of the file.
    let is_beaten = found.first().is_some_and(|best| best.cost < least);
    prop_assert!(is_beaten || places(&found).is_superset(&places(&all)), "at cost {least}");
    prop_assert!(!is_beaten || !found[0].is_editable(&options) || found[0].has(Slip::Misquote));
    Ok(())
}

fn hunk(words: &'static [&'static str], most: usize) -> impl Strategy<Value = Hunk<'static>> {
    let line =
        (select(KINDS), select(words)).prop_map(|(kind, text)| Line { kind, text: text.into() });
    prop::collection::vec(line, 1..=most).prop_map(Hunk::new)
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn the_search_misses_no_cheapest_place(file in prop::collection::vec(select(LINES), 1..14), hunk in hunk(LINES, 5)) {
        check(&file, hunk)?;
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn nor_does_it_among_common_lines(file in prop::collection::vec(select(&LINES[..8]), 130..150), hunk in hunk(LINES, 3)) {
        check(&file, hunk)?;
    }
}
