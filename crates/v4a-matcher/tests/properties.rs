//! The matcher against slow models that keep a vector of lines and try everything.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use v4a_matcher::{Encoding, HunkErrorKind, MatchError, MatchOptions, place};
use v4a_parser::{Hunk, Line, LineKind};

const LOOSE: &[&str] =
    &["a", "a ", " a", "b", "", "\t", "long-name", "long–name", "\u{3000}long-name", "x = 'é'"];
const PADDINGS: &[(&str, &str)] = &[
    ("", ""),
    ("    ", ""),
    ("\t \x0b", " \x0c"),
    ("                    ", "\t"),
    ("\u{3000}", "\u{a0}"),
];
const PLAIN: &[&str] = &["a", "b", "third"];
const KINDS: &[LineKind] = &[LineKind::Context, LineKind::Removed, LineKind::Added];

fn hunk(words: &'static [&'static str]) -> impl Strategy<Value = Hunk<'static>> {
    let line =
        (select(KINDS), select(words)).prop_map(|(kind, text)| Line { kind, text: text.into() });
    prop::collection::vec(line, 1..5).prop_map(Hunk::new)
}

fn hunk_with_extras() -> impl Strategy<Value = Hunk<'static>> {
    let header = prop::option::weighted(0.15, select(&["a", "long-name", "long", "b"][..]));
    (hunk(LOOSE), header, prop::bool::weighted(0.1)).prop_map(|(mut hunk, header, end_of_file)| {
        hunk.headers.extend(header.map(Into::into));
        hunk.end_of_file = end_of_file;
        hunk
    })
}

fn joined(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn loosened(tier: usize, line: &str) -> String {
    match tier {
        0 => line.into(),
        1 => line.trim_end().into(),
        2 => line.trim().into(),
        _ => line.trim().replace('–', "-"),
    }
}

fn seek(file: &[&str], lines: &[&str], from: usize, at_end: bool) -> Option<usize> {
    if lines.is_empty() {
        return Some(from);
    }
    let last = file.len().checked_sub(lines.len())?;
    (0..4).find_map(|tier| {
        (from..=last).filter(|start| !at_end || *start == last).find(|start| {
            lines.iter().zip(&file[*start..]).all(|(a, b)| loosened(tier, a) == loosened(tier, b))
        })
    })
}

/// The file with each hunk applied at its start; `None` represents the end of the file.
fn rebuilt(file: &[&str], hunks: &[Hunk<'_>], starts: &[Option<usize>]) -> String {
    let (mut out, mut appended, mut at) = (Vec::new(), Vec::new(), 0);
    for (hunk, start) in hunks.iter().zip(starts) {
        let Some(start) = *start else {
            appended.extend(hunk.new_lines());
            continue;
        };
        out.extend(&file[at..start]);
        at = start;
        let mut replaces = false;
        for line in &hunk.lines {
            replaces = line.kind == LineKind::Removed || replaces && line.kind == LineKind::Added;
            match line.kind {
                LineKind::Added if at == file.len() && !replaces => appended.push(&line.text),
                LineKind::Added => out.push(&*line.text),
                LineKind::Context => out.push(file[at]),
                LineKind::Removed => {}
            }
            at += usize::from(line.kind != LineKind::Added);
        }
    }
    joined(&[&out, &file[at..], &appended].concat())
}

fn naive_first_match(file: &[&str], hunks: &[Hunk<'_>]) -> Option<Vec<Option<usize>>> {
    let mut cursor = 0;
    let place = |hunk: &Hunk<'_>| {
        for header in &hunk.headers {
            let begins = |line: &&str| loosened(3, line).split('-').next() == Some(header);
            let by_prefix = || Some(cursor + file[cursor..].iter().position(begins)?);
            cursor = seek(file, &[header], cursor, false).or_else(by_prefix)? + 1;
        }
        let mut old: Vec<_> = hunk.old_lines().collect();
        if old.is_empty() {
            return Some(None);
        }
        let start = seek(file, &old, cursor, hunk.end_of_file).or_else(|| {
            old.pop_if(|last| last.is_empty())?;
            seek(file, &old, cursor, hunk.end_of_file)
        })?;
        cursor = start + old.len();
        Some(Some(start))
    };
    hunks.iter().map(place).collect()
}

/// The results of all the ways to place the hunks in order.
fn all_results(
    file: &[&str],
    hunks: &[Hunk<'_>],
    starts: &mut Vec<Option<usize>>,
    from: usize,
) -> BTreeSet<String> {
    let Some(hunk) = hunks.get(starts.len()) else { return [rebuilt(file, hunks, starts)].into() };
    let old: Vec<_> = hunk.old_lines().collect();
    let mut results = BTreeSet::new();
    for start in (from..file.len()).filter(|start| file[*start..].starts_with(&old)) {
        starts.push(Some(start));
        results.extend(all_results(file, hunks, starts, start + old.len()));
        starts.pop();
    }
    results
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn first_match_agrees_with_a_naive_matcher(
        file in prop::collection::vec(select(LOOSE), 0..40),
        hunks in prop::collection::vec(hunk_with_extras(), 1..4),
    ) {
        let text = joined(&file);
        let placed = place(text.as_bytes(), &hunks, &MatchOptions::first_match()).ok();
        let starts = naive_first_match(&file, &hunks);
        let lines = placed.as_ref().map(|placed| placed.hunks.iter().map(|hunk| hunk.line - 1).collect::<Vec<_>>());
        let expected = starts.as_ref().map(|starts| starts.iter().map(|start| start.unwrap_or(file.len())).collect());
        prop_assert_eq!(lines, expected);
        if let (Some(placed), Some(starts)) = (placed, starts)
            && hunks.iter().all(|hunk| hunk.old_lines().next_back() != Some(""))
        {
            prop_assert_eq!(String::from_utf8(placed.apply(text.as_bytes())).unwrap(), rebuilt(&file, &hunks, &starts));
        }
    }

    /// Enough hunks for the shared index, each quoting its lines in some other loose form.
    #[test]
    fn many_hunks_are_found_where_a_naive_matcher_finds_them(
        lines in prop::collection::vec((0..12usize, select(PADDINGS), select(PADDINGS), any::<u8>()), 16..32),
    ) {
        let spelled = |word: usize, (before, after): (&str, &str), dash: u8| {
            format!("{before}{}{}{after}", "word".repeat(word / 2), ["-", "–"][usize::from(dash & 1)].repeat(word % 2))
        };
        let file: Vec<_> = lines.iter().map(|(word, padding, _, dash)| spelled(*word + 1, *padding, *dash)).collect();
        let file: Vec<_> = file.iter().map(String::as_str).collect();
        let quoted = |(word, _, padding, dash): &(usize, _, _, u8)| {
            Line { kind: LineKind::Removed, text: spelled(*word + 1, *padding, dash / 2).into() }
        };
        let hunks: Vec<_> = lines.chunks(2).map(|pair| Hunk::new(pair.iter().map(quoted).collect())).collect();
        let placed = place(joined(&file).as_bytes(), &hunks, &MatchOptions::first_match()).ok();
        let starts = placed.map(|placed| placed.hunks.iter().map(|hunk| Some(hunk.line - 1)).collect());
        prop_assert_eq!(starts, naive_first_match(&file, &hunks));
    }

    #[test]
    fn the_ambiguity_check_agrees_with_brute_force(
        file in prop::collection::vec(select(PLAIN), 0..10),
        mut hunks in prop::collection::vec(hunk(PLAIN), 1..4),
        terminated in any::<bool>(),
    ) {
        // Anchors and appends have rules of their own.
        hunks.retain(|hunk| hunk.old_lines().next().is_some() && !hunk.old_lines().eq(hunk.new_lines()));
        let mut options = MatchOptions::unique();
        options.misquoted_context = false;
        let ended = |text: &str| if terminated { text.to_owned() } else { text.trim_end().to_owned() };
        let text = ended(&joined(&file));
        let results = all_results(&file, &hunks, &mut Vec::new(), 0);
        match place(text.as_bytes(), &hunks, &options) {
            // Hunks that fit in no way in their order may fit in another.
            Ok(_) if results.is_empty() => prop_assert!(hunks.len() > 1),
            Ok(placed) => {
                let result = String::from_utf8(placed.apply(text.as_bytes())).unwrap();
                prop_assert_eq!(vec![result], results.iter().map(|text| ended(text)).collect::<Vec<_>>());
            }
            // A hunk whose new lines are in the file already has a rule of its own.
            Err(MatchError::Hunks(errors)) if errors.iter().any(|error| matches!(error.kind, HunkErrorKind::AlreadyApplied { .. })) => {}
            Err(MatchError::Hunks(errors)) => {
                prop_assert_ne!(results.len(), 1);
                let ambiguous = errors.iter().all(|error| matches!(error.kind, HunkErrorKind::Ambiguous { .. }));
                prop_assert!(ambiguous || results.is_empty());
            }
            Err(other) => prop_assert!(false, "{other}"),
        }
    }

    #[test]
    fn edits_are_sorted_and_the_same_in_every_encoding(
        file in prop::collection::vec((select(LOOSE), select(&["\n", "\n", "\r\n", "\r", ""][..])), 0..12),
        hunks in prop::collection::vec(hunk_with_extras(), 1..4),
        label in select(&["utf-16le", "utf-16be", "gb18030"][..]),
        mut options in select(vec![MatchOptions::unique(), MatchOptions::first_match()]),
    ) {
        let text: String = file.iter().flat_map(|(line, ending)| [*line, *ending]).collect();
        let result = place(text.as_bytes(), &hunks, &options).ok().map(|placed| {
            assert!(placed.edits.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
            String::from_utf8(placed.apply(text.as_bytes())).unwrap()
        });
        let encoding = Encoding::for_label(label).unwrap();
        options.encoding = Some(encoding);
        let encoded = encoding.encode_file(&text).unwrap();
        // A few short texts are, by chance, also valid UTF-8 once encoded.
        prop_assume!(encoded.is_ascii() || std::str::from_utf8(&encoded).is_err());
        let encoded_result = place(&encoded, &hunks, &options).ok().map(|placed| placed.apply(&encoded));
        prop_assert_eq!(encoded_result, result.map(|text| encoding.encode_file(&text).unwrap()));
    }
}

/// Large enough for the shared index, its second thread and its runs of lines.
#[test]
fn many_hunks_are_placed_in_a_large_file_of_two_distinct_lines() {
    let mut state = 1u64;
    let mut next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ["the first kind of line", "the second kind of line"][(state >> 63) as usize]
    };
    let file: Vec<_> = (0..100_000).map(|_| next()).collect();
    let starts: Vec<_> = (0..200).map(|index| Some(index * 500)).collect();
    let hunk = |start: &usize| {
        let context = file[*start..start + 48].iter().map(|text| (LineKind::Context, *text));
        let lines = context.chain([(LineKind::Added, "new")]);
        Hunk::new(lines.map(|(kind, text)| Line { kind, text: text.into() }).collect())
    };
    let hunks: Vec<_> = starts.iter().flatten().map(hunk).collect();
    let text = joined(&file);
    for options in [MatchOptions::first_match(), MatchOptions::unique()] {
        let placed = place(text.as_bytes(), &hunks, &options).unwrap();
        assert!(placed.apply(text.as_bytes()) == rebuilt(&file, &hunks, &starts).as_bytes());
    }
}
