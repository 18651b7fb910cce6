//! Finds the line that an old text was most likely meant for, when it is only a part of a line.
//!
//! The matcher compares whole lines, so it sees nothing like a few words from a long one. Here each
//! line is scored by how many of the old text's runs of three bytes it has.

use bstr::ByteSlice;
use foldhash::HashMap;
use v4a_matcher::Difference;

use super::ReplaceError;
use super::endings::line_at;

/// A larger file is not searched.
const LARGEST_TEXT: usize = 8 << 20;
const RUN_BYTES: usize = 3;
const LONGEST_SOUGHT: usize = 160;
/// The share of the old line's runs, in percent, that a line needs to be shown.
const LEAST_SHARE: usize = 60;

/// The error, with the nearest line if it has none.
pub(super) fn explain(text: &[u8], old: &str, error: ReplaceError) -> ReplaceError {
    let shows_nothing = match &error {
        ReplaceError::NotFound(Some(of_hunk)) => of_hunk.is_unlike_the_file,
        ReplaceError::NotFound(None) => true,
        _ => false,
    };
    if !shows_nothing || text.len() > LARGEST_TEXT {
        return error;
    }
    let missing = old.lines().map(str::trim).filter(|line| !text.contains_str(line));
    let Some(line) = missing.take(ReplaceError::MOST_LISTED).max_by_key(|line| line.len()) else {
        return error;
    };
    let sought = &line[..line.floor_char_boundary(LONGEST_SOUGHT)];
    let Some(offset) = likeliest_offset(text, sought) else { return error };
    let found = Some(line_at(text, offset));
    ReplaceError::NotFoundInLine(Box::new(Difference { expected: sought.into(), found }))
}

/// Long lines are scored in overlapping windows, since a long enough one has every run by chance.
fn likeliest_offset(text: &[u8], sought: &str) -> Option<usize> {
    let runs = sought.as_bytes().windows(RUN_BYTES);
    // For each run, the last window in which it was seen.
    let mut last_seen: HashMap<&[u8], usize> = runs.map(|run| (run, usize::MAX)).collect();
    let least = (last_seen.len() * LEAST_SHARE).div_ceil(100).max(RUN_BYTES);
    let mut best = None;
    let mut best_score = least - 1;
    let mut line_start = 0;
    for line in text.split_inclusive(|byte| *byte == b'\n') {
        for start in (0..line.len()).step_by(2 * sought.len().max(1)) {
            let window = &line[start..line.len().min(start + 3 * sought.len())];
            let window_start = line_start + start;
            let mut score = 0;
            let mut first_hit = None;
            for (distance, run) in window.windows(RUN_BYTES).enumerate() {
                let Some(seen) = last_seen.get_mut(run) else { continue };
                score += usize::from(std::mem::replace(seen, window_start) != window_start);
                first_hit.get_or_insert(window_start + distance);
            }
            if score > best_score {
                best = first_hit;
                best_score = score;
            }
        }
        line_start += line.len();
    }
    best
}
