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

/// A hunk is cut from a file of distinct lines, and gets one wrong line among harmless slips.
#[test]
fn the_line_that_an_error_shows_is_the_first_that_is_really_wrong() {
    const WORDS: [&str; 6] = ["open", "parse", "merge", "flush", "report", "verify"];
    let mut shown = 0;
    for seed in 0..3000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let line = |number| match rng.u8(..5) {
            0 => String::new(),
            _ => format!("    {}_{number}({})", WORDS[rng.usize(..6)], WORDS[rng.usize(..6)]),
        };
        let file: Vec<_> = (100..130).map(line).collect();
        let start = rng.usize(..20);
        let mut quoted = file[start..start + rng.usize(4..10)].to_vec();
        let at = rng.usize(..quoted.len());
        let wrong = match rng.bool() && !quoted[at].is_empty() {
            true => quoted.remove(at).replace('(', "(extra, "),
            false => "    never in this file".to_owned(),
        };
        quoted.insert(at, wrong.clone());
        quoted.retain(|line| !line.is_empty() || rng.bool());
        if rng.bool() {
            quoted.insert(rng.usize(..quoted.len()), String::new());
        }
        let removed = rng.usize(..quoted.len());
        let lines = quoted.iter().enumerate().map(|(at, text)| Line {
            kind: if at == removed { LineKind::Removed } else { LineKind::Context },
            text: text.as_str().into(),
        });
        let hunks = [Hunk::new(lines.collect())];
        let Err(MatchError::Hunks(errors)) =
            place(file.join("\n").as_bytes(), &hunks, &MatchOptions::unique())
        else {
            panic!("seed {seed}: a wrong line of code was forgiven");
        };
        let Some(difference) = &errors[0].difference else { continue };
        assert_eq!(difference.expected, wrong, "seed {seed}");
        let found = difference.found.as_ref();
        assert!(found.is_none_or(|it| !it.text.is_empty() && it.text != wrong), "seed {seed}");
        shown += 1;
    }
    assert!(shown > 2800, "only {shown} errors showed a line");
}
