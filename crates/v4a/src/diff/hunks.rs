//! The hunks between two texts, with context wide enough for each to have one place.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use similar::DiffTag;
use v4a_matcher::{MatchOptions, place};
use v4a_parser::{Hunk, Line, LineKind};

use super::line_ops;

const CONTEXT: usize = 3;
const ROLLING_BASE: u64 = 0x9e37_79b9_7f4a_7c15;

struct Change {
    old: Range<usize>,
    new: Range<usize>,
    context: usize,
}

/// On failure, what the format cannot say.
pub(super) fn between<'a>(
    old_text: &'a str,
    new_text: &'a str,
) -> Result<Vec<Hunk<'a>>, &'static str> {
    let (old, new) = (lines(old_text), lines(new_text));
    let ops = line_ops(&old, &new).into_iter().filter(|op| op.tag() != DiffTag::Equal);
    let mut changes: Vec<_> = ops
        .map(|op| Change { old: op.old_range(), new: op.new_range(), context: CONTEXT })
        .collect();
    let windows = Windows::new(&old);
    loop {
        let mut groups = groups(&mut changes, old.len());
        let is_repeated: Vec<_> =
            groups.iter().map(|(window, _)| windows.is_repeated(window)).collect();
        let all_have_one_place = !is_repeated.contains(&true);
        if all_have_one_place {
            let hunks: Vec<_> =
                groups.iter().map(|(window, changes)| hunk(window, changes, &old, &new)).collect();
            // The engine has the last word: it also refuses a hunk that looks already applied.
            match place(old_text.as_bytes(), &hunks, &MatchOptions::unique()) {
                Ok(placed) if placed.apply(old_text.as_bytes()) == new_text.as_bytes() => {
                    return Ok(hunks);
                }
                Err(_) if groups.iter().any(|(window, _)| window.len() < old.len()) => {}
                _ => return Err(what_differs(old_text, new_text)),
            }
        }
        for ((_, changes), is_repeated) in groups.iter_mut().zip(is_repeated) {
            for change in changes.iter_mut().filter(|_| is_repeated || all_have_one_place) {
                change.context += change.context.div_ceil(2);
            }
        }
    }
}

fn what_differs(old: &str, new: &str) -> &'static str {
    let is_open = |text: &str| !text.is_empty() && !text.ends_with(['\n', '\r']);
    if old.starts_with('\u{feff}') != new.starts_with('\u{feff}') {
        "adding or removing a BOM"
    } else if is_open(old) != is_open(new) {
        "adding or removing the final newline"
    } else {
        "a change of line endings"
    }
}

/// As the matcher sees them: after any BOM, and ended by LF, CRLF or CR.
fn lines(text: &str) -> Vec<&str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let lines = text.split_terminator('\n').map(|line| line.strip_suffix('\r').unwrap_or(line));
    lines.flat_map(|line| line.split('\r')).collect()
}

/// The changes whose context meets, each group with the old lines that it spans.
fn groups(mut changes: &mut [Change], old_count: usize) -> Vec<(Range<usize>, &mut [Change])> {
    let mut spans: Vec<(Range<usize>, usize)> = Vec::new();
    for change in changes.iter() {
        let mut window = change.old.start.saturating_sub(change.context)
            ..old_count.min(change.old.end + change.context);
        let mut count = 1;
        while let Some((earlier, merged)) = spans.pop_if(|(earlier, _)| earlier.end >= window.start)
        {
            window = earlier.start.min(window.start)..earlier.end.max(window.end);
            count += merged;
        }
        spans.push((window, count));
    }
    spans
        .into_iter()
        .filter_map(|(window, count)| Some((window, changes.split_off_mut(..count)?)))
        .collect()
}

fn hunk<'a>(
    window: &Range<usize>,
    changes: &[Change],
    old: &[&'a str],
    new: &[&'a str],
) -> Hunk<'a> {
    let mut lines = Vec::new();
    let mut push = |kind, texts: &[&'a str]| {
        lines.extend(texts.iter().map(|text| Line { kind, text: (*text).into() }))
    };
    let mut at = window.start;
    for change in changes {
        push(LineKind::Context, &old[at..change.old.start]);
        push(LineKind::Removed, &old[change.old.clone()]);
        push(LineKind::Added, &new[change.new.clone()]);
        at = change.old.end;
    }
    push(LineKind::Context, &old[at..window.end]);
    Hunk::new(lines)
}

/// Tells whether a run of lines occurs twice. A hash collision only widens a hunk.
struct Windows {
    hashes: Vec<u64>,
    /// The rolling hash of the first `n` lines.
    prefixes: Vec<u64>,
    /// For each line's hash, how often it occurs and where last.
    occurrences: HashMap<u64, (usize, usize)>,
    /// For each line, where the same line is before it.
    previous: Vec<Option<usize>>,
}

impl Windows {
    fn new(lines: &[&str]) -> Self {
        let hashes: Vec<_> =
            lines.iter().map(|line| FixedState::default().hash_one(line.trim_end())).collect();
        let mut windows = Self {
            hashes,
            prefixes: vec![0],
            occurrences: HashMap::default(),
            previous: Vec::new(),
        };
        for (index, hash) in windows.hashes.iter().enumerate() {
            windows
                .prefixes
                .push(windows.prefixes[index].wrapping_mul(ROLLING_BASE).wrapping_add(*hash));
            let (count, last) = windows.occurrences.entry(*hash).or_default();
            windows.previous.push((*count > 0).then_some(*last));
            (*count, *last) = (*count + 1, index);
        }
        windows
    }

    fn is_repeated(&self, window: &Range<usize>) -> bool {
        let occurrences = |index: &usize| self.occurrences[&self.hashes[*index]];
        let Some(rarest) = window.clone().min_by_key(|index| occurrences(index).0) else {
            return false;
        };
        let weight = ROLLING_BASE.wrapping_pow(window.len() as u32);
        let hash_at = |start: usize| {
            Some(
                self.prefixes
                    .get(start + window.len())?
                    .wrapping_sub(self.prefixes[start].wrapping_mul(weight)),
            )
        };
        std::iter::successors(Some(occurrences(&rarest).1), |index| self.previous[*index])
            .filter_map(|index| index.checked_sub(rarest - window.start))
            .any(|start| start != window.start && hash_at(start) == hash_at(window.start))
    }
}
