//! What an error suggests must be safe to follow.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use v4a_matcher::{HunkErrorKind, MatchError, MatchOptions, place};
use v4a_parser::{Hunk, Line, LineKind};

const LINES: &[&str] = &[
    "class Reader:",
    "class Writer:",
    "[section]",
    "    def open(self):",
    "    def close(self):",
    "    limit = 1",
    "        if ready:",
    "        flush()",
    "        flush()",
    "            flush()",
    "",
];

#[test]
fn a_suggested_header_has_just_the_place_that_it_was_suggested_for() {
    let config = Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let inputs = (
        prop::collection::vec(select(LINES), 4..24),
        select(&["        flush()", "flush()"][..]),
        prop::option::of(select(&LINES[..5])),
    );
    let suggestions = std::cell::Cell::new(0);
    let check = |(file, removed, header): (Vec<&str>, &str, Option<&str>)| {
        let (file, options) = (file.join("\n"), MatchOptions::unique());
        let under = |header: Option<&str>| {
            let mut hunk = Hunk::new(vec![Line { kind: LineKind::Removed, text: removed.into() }]);
            hunk.headers.extend(header.map(|header| header.to_owned().into()));
            place(file.as_bytes(), &[hunk], &options)
        };
        let Err(MatchError::Hunks(errors)) = under(header) else { return Ok(()) };
        let HunkErrorKind::Ambiguous { candidates, .. } = &errors[0].kind else { return Ok(()) };
        for (line, header) in
            candidates.iter().filter_map(|it| Some((it.line, it.header.as_ref()?)))
        {
            for copied in [&header.text, header.text.trim()] {
                prop_assert_eq!(under(Some(copied)).map(|placed| placed.hunks[0].line), Ok(line));
            }
            suggestions.set(suggestions.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(config).run(&inputs, check).unwrap();
    assert!(suggestions.get() > 500, "only {} headers were suggested", suggestions.get());
}
