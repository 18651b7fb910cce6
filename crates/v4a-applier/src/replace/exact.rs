//! Finds an old text exactly. A line feed in it stands for whatever ending the file has there.

use std::borrow::Cow;
use std::ops::Range;

use bstr::{ByteSlice, Finder};
use v4a_matcher::Edit;
use v4a_parser::Occurrences;

use super::{Found, LineChange, ReplaceError, ending_at, line_end};

const LISTED_LINES: usize = 12;
const MOST_REPLACEMENTS: usize = 4_000_000;

/// A part of the text, in which each line ends in a line feed alone.
struct Plain<'t> {
    bytes: Cow<'t, [u8]>,
    start: usize,
    /// Where a CR has been left out, in `bytes`.
    left_out: Vec<usize>,
}

impl<'t> Plain<'t> {
    fn as_it_is(text: &'t [u8]) -> Self {
        Self { bytes: text.into(), start: 0, left_out: Vec::new() }
    }

    fn of(text: &'t [u8], part: Range<usize>) -> Self {
        let (start, part) = (part.start, &text[part]);
        if part.find_byte(b'\r').is_none() {
            return Self { start, ..Self::as_it_is(part) };
        }
        let ending = if line_end(text) == b'\r' { "\r" } else { "\r\n" };
        let left_out = part.find_iter("\r\n").enumerate().map(|(before, at)| at - before).collect();
        Self { bytes: part.replace(ending, "\n").into(), start, left_out }
    }

    fn offset_in_text(&self, at: usize) -> usize {
        self.start + at + self.left_out.partition_point(|cr| *cr < at)
    }
}

/// `None` if the old text stands nowhere.
pub(super) fn find(
    text: &[u8],
    (old, new): (&str, &str),
    occurrences: Occurrences,
    max_bytes: u64,
) -> Result<Option<Found>, ReplaceError> {
    // An old text that spells out its carriage returns means them, and so does the new one.
    let is_literal = old.contains('\r') && text.contains_str(old);
    let has_crlf = old.contains("\r\n");
    let old = if is_literal { old.into() } else { old.replace("\r\n", "\n") };
    let plain = if is_literal || !old.contains('\n') {
        Plain::as_it_is(text)
    } else {
        Plain::of(text, around(text, &old))
    };
    let expected = match occurrences {
        Occurrences::All => None,
        Occurrences::Exactly(count) => Some(count),
    };
    let starts = starts(&plain.bytes, &old, expected == Some(1));
    let lines = line_numbers(text, starts.iter().map(|at| plain.offset_in_text(*at)));
    let grown =
        text.len() as u64 + starts.len() as u64 * new.len().saturating_sub(old.len()) as u64;
    if starts.is_empty() {
        return Ok(None);
    } else if starts.len() > MOST_REPLACEMENTS || grown > max_bytes {
        return Err(ReplaceError::TooLarge(max_bytes));
    } else if let Some(expected) = expected.filter(|it| *it != starts.len()) {
        let lines = lines.take(LISTED_LINES).collect();
        return Err(ReplaceError::Count { expected, found: starts.len(), lines });
    }
    let lines = line_changes(lines, &old, new);
    // What both texts start and end with stays as the file has it, with its own endings.
    let takes_endings = !is_literal && new.contains("\r\n") && (has_crlf || text.contains(&b'\r'));
    let new = if takes_endings { Cow::from(new.replace("\r\n", "\n")) } else { new.into() };
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail =
        old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let added = &new[head..new.len() - tail];
    let takes_endings = !is_literal && added.contains(&b'\n');
    let mut ending = (0, "\n");
    let edit = |start: &usize| {
        let range =
            plain.offset_in_text(start + head)..plain.offset_in_text(start + old.len() - tail);
        if takes_endings && range.start >= ending.0 {
            let next_line =
                text[range.start..].find_byte(b'\n').map_or(usize::MAX, |it| range.start + it + 1);
            ending = (next_line, ending_at(text, range.start));
        }
        Edit { range, text: added.replace("\n", ending.1) }
    };
    Ok(Some(Found { edits: starts.iter().map(edit).collect(), lines, notes: Vec::new() }))
}

/// The part of the text that can hold `old`. It is small if the longest line stands only once.
fn around(text: &[u8], old: &str) -> Range<usize> {
    let longest = old.split('\n').max_by_key(|line| line.trim().len()).unwrap_or_default();
    match starts(text, longest, true).as_slice() {
        _ if longest.is_empty() => 0..text.len(),
        [] => 0..0,
        [only] => only.saturating_sub(2 * old.len())..text.len().min(only + 2 * old.len()),
        _ => 0..text.len(),
    }
}

/// Where `old` stands. Occurrences that overlap count only if there should be no second one.
fn starts(text: &[u8], old: &str, overlapping: bool) -> Vec<usize> {
    let (finder, step) = (Finder::new(old), if overlapping { 1 } else { old.len() });
    let from = |at: usize| Some(at + finder.find(text.get(at..)?)?);
    let most = if overlapping { ReplaceError::MOST_COUNTED } else { MOST_REPLACEMENTS + 1 };
    std::iter::successors(from(0), |last| from(last + step)).take(most).collect()
}

/// The number of the line at each of these ascending offsets.
fn line_numbers(text: &[u8], offsets: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    let line_end = line_end(text);
    offsets.scan((0, 1), move |(counted, line), offset| {
        *line += memchr::memchr_iter(line_end, &text[*counted..offset]).count();
        *counted = offset;
        Some(*line)
    })
}

fn line_changes(first_lines: impl Iterator<Item = usize>, old: &str, new: &str) -> Vec<LineChange> {
    let reaches_next_line = !(old.ends_with('\n') && (new.ends_with('\n') || new.is_empty()));
    let [removed, added] =
        [old, new].map(|it| it.matches('\n').count() + usize::from(reaches_next_line));
    let change = |(earlier, line): (usize, usize)| {
        let moved = line + earlier * added - earlier * removed;
        LineChange { old: line..line + removed, new: moved..moved + added }
    };
    first_lines.enumerate().map(change).collect()
}
