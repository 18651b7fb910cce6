//! Finds an old text exactly. A line feed in it matches whatever ending the file has there.

use std::borrow::Cow;
use std::ops::Range;

use bstr::{ByteSlice, Finder};
use v4a_parser::{Occurrences, Replacement};

use super::endings::{Plain, ending_at, line_number, line_numbers};
use super::several::{Allowance, MOST_OCCURRENCES};
use super::{LineChange, Located, ReplaceError, depth, trail_bytes};
use crate::content::Splice;

/// Where the new text holds the old one more often than this, the later places are not tried.
const MOST_PLACES_IN_NEW_TEXT: usize = 64;

/// An old text's places in a text.
struct Matches<'t, 'a> {
    plain: Plain<'t>,
    /// In `plain`.
    starts: Vec<usize>,
    /// The old text as it was sought.
    old: Cow<'a, str>,
    /// Whether its carriage returns matched only themselves.
    is_literal: bool,
}

/// `None` if the old text occurs nowhere.
pub(super) fn locate<'a>(
    text: &[u8],
    replacement: &'a Replacement<'_>,
    allowance: &mut Allowance,
) -> Result<Option<Located<'a>>, ReplaceError> {
    let matches = Matches::of(text, replacement);
    if matches.starts.is_empty() {
        return Ok(None);
    }
    let new = new_text(text, replacement, matches.is_literal);
    let growth = longest_length(text, &new).saturating_sub(matches.old.len());
    allowance.pay_for_occurrences(matches.starts.len(), growth)?;
    trail_bytes::refuse(text, matches.offsets())?;
    if let Some(start) = matches.start_of_result(text, &new) {
        return Err(ReplaceError::AlreadyThere(line_number(text, start)));
    }
    let lines = line_numbers(text, matches.offsets());
    if let Occurrences::Exactly(expected) = replacement.occurrences
        && expected != matches.starts.len()
    {
        let lines = lines.take(ReplaceError::MOST_LISTED).collect();
        return Err(ReplaceError::Count { expected, found: matches.starts.len(), lines });
    }
    let lines = line_changes(lines, &matches.old, &new);
    depth::refuse_shallow_lines(text, matches.ranges(), &matches.old, &new)?;
    Ok(Some(Located { splices: matches.splices(text, new), lines, notes: Vec::new() }))
}

/// The first few ranges of the text that hold `sought`.
pub(super) fn ranges_of(text: &[u8], sought: &str) -> Vec<Range<usize>> {
    Matches::in_any_ending(text, sought, Occurrences::ONE).ranges().collect()
}

impl<'t, 'a> Matches<'t, 'a> {
    fn of(text: &'t [u8], replacement: &'a Replacement<'_>) -> Self {
        let Replacement { old, new, occurrences } = replacement;
        let in_any_ending = Self::in_any_ending(text, old, *occurrences);
        if !old.contains('\r') {
            return in_any_ending;
        }
        // An old text that spells out its carriage returns means them, and so does the new one. But
        // a model that replaces all means the places with other endings too, unless it converts.
        let starts = starts(text, old, *occurrences);
        let converts = in_any_ending.old == new.replace("\r\n", "\n");
        let misses_some = *occurrences == Occurrences::All
            && !converts
            && starts.len() < in_any_ending.starts.len();
        if starts.is_empty() || misses_some {
            return in_any_ending;
        }
        Self { plain: Plain::as_it_is(text), starts, old: Cow::Borrowed(old), is_literal: true }
    }

    fn in_any_ending(text: &'t [u8], old: &'a str, occurrences: Occurrences) -> Self {
        let old = with_line_feeds(old);
        let plain = match old.contains('\n') {
            true => Plain::of(text, part_that_can_hold(text, &old)),
            false => Plain::as_it_is(text),
        };
        Self { starts: starts(&plain.bytes, &old, occurrences), plain, old, is_literal: false }
    }

    fn offsets(&self) -> impl Iterator<Item = usize> + Clone {
        self.starts.iter().map(|start| self.plain.offset_in_text(*start))
    }

    fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let offset = |in_plain| self.plain.offset_in_text(in_plain);
        self.starts.iter().map(move |start| offset(*start)..offset(start + self.old.len()))
    }

    /// The offset of the first match, if each is a part of the whole new text. The edit has then been
    /// made before, and making it again would double what it adds.
    fn start_of_result(&self, text: &[u8], new: &str) -> Option<usize> {
        if new.len() <= self.old.len() {
            return None;
        }
        let places = starts(new.as_bytes(), &self.old, Occurrences::ONE);
        let is_in_result = |offset: usize| {
            places.iter().take(MOST_PLACES_IN_NEW_TEXT).any(|place| {
                let (before, rest) = new.as_bytes().split_at(*place);
                let ends_before = text[..offset].iter().rev();
                continues_with(ends_before, before.iter().rev(), self.is_literal)
                    && continues_with(text[offset..].iter(), rest.iter(), self.is_literal)
            })
        };
        self.offsets().next().filter(|_| self.offsets().all(is_in_result))
    }

    fn splices(&self, text: &[u8], new: Cow<'a, str>) -> Vec<Splice<'a>> {
        let removes_lines = new.is_empty() && self.old.ends_with('\n');
        // What both texts start and end with stays as the file has it, with its own endings.
        let (head, tail) = common_ends(self.old.as_bytes(), new.as_bytes());
        let added: Cow<'a, [u8]> = match new {
            Cow::Borrowed(new) => new.as_bytes()[head..new.len() - tail].into(),
            Cow::Owned(new) => new.as_bytes()[head..new.len() - tail].to_vec().into(),
        };
        let takes_endings = !self.is_literal && added.contains(&b'\n');
        let mut splices = Vec::with_capacity(self.starts.len());
        let mut ending = "\n";
        let mut next_line = 0;
        for start in &self.starts {
            let end = self.plain.offset_in_text(start + self.old.len() - tail);
            let mut range = self.plain.offset_in_text(start + head)..end;
            if removes_lines {
                range.start = depth::start_of_deletion(text, &range);
            }
            if takes_endings && range.start >= next_line {
                let line_feed = text[range.start..].find_byte(b'\n');
                next_line = line_feed.map_or(usize::MAX, |distance| range.start + distance + 1);
                ending = ending_at(text, range.start);
            }
            let text = match ending {
                "\n" => added.clone(),
                other => added.replace("\n", other).into(),
            };
            splices.push(Splice { range, text });
        }
        splices
    }
}

fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains("\r\n") { text.replace("\r\n", "\n").into() } else { text.into() }
}

/// The new text takes the file's endings, unless it brings CRLF to a file that has no CR.
fn new_text<'a>(text: &[u8], replacement: &'a Replacement<'_>, is_literal: bool) -> Cow<'a, str> {
    let Replacement { old, new, .. } = replacement;
    let takes_endings =
        !is_literal && new.contains("\r\n") && (old.contains("\r\n") || text.contains(&b'\r'));
    if takes_endings { with_line_feeds(new) } else { Cow::Borrowed(new) }
}

/// The length of the new text if each of its lines gets the longest ending that the file may give it.
fn longest_length(text: &[u8], new: &str) -> usize {
    let line_feeds = new.matches('\n').count();
    let may_get_crlf = line_feeds > 0 && text.contains(&b'\r');
    new.len() + if may_get_crlf { line_feeds } else { 0 }
}

/// Whether the text's bytes go on with the sought ones, in either direction.
fn continues_with<'b>(
    text: impl Iterator<Item = &'b u8>,
    sought: impl Iterator<Item = &'b u8>,
    is_literal: bool,
) -> bool {
    let mut text = text.peekable();
    for byte in sought {
        let mut found = text.next();
        if *byte == b'\n' && !is_literal {
            // The two bytes of a CRLF come in either order, and a lone CR ends a line too.
            match found {
                Some(b'\r') => found = text.next_if_eq(&&b'\n').or(Some(&b'\n')),
                _ => drop(text.next_if_eq(&&b'\r')),
            }
        }
        if found != Some(byte) {
            return false;
        }
    }
    true
}

/// The lengths of what both texts start with, and of what their rests end with.
fn common_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    let is_same = |(a, b): &(&u8, &u8)| a == b;
    let head = old.iter().zip(new).take_while(is_same).count();
    let backwards = old[head..].iter().rev().zip(new[head..].iter().rev());
    (head, backwards.take_while(is_same).count())
}

/// The part of the text that can hold `old`. It is small if the longest line occurs only once.
fn part_that_can_hold(text: &[u8], old: &str) -> Range<usize> {
    let longest = old.split('\n').max_by_key(|line| line.trim().len()).unwrap_or_default();
    if longest.is_empty() {
        return 0..text.len();
    }
    match starts(text, longest, Occurrences::ONE).as_slice() {
        [] => 0..0,
        [only] => only.saturating_sub(2 * old.len())..text.len().min(only + 2 * old.len()),
        _ => 0..text.len(),
    }
}

/// Where `old` occurs. Occurrences that overlap count only if there should be no second one.
fn starts(text: &[u8], old: &str, occurrences: Occurrences) -> Vec<usize> {
    let (step, most) = match occurrences {
        Occurrences::ONE => (1, ReplaceError::MOST_COUNTED),
        _ => (old.len(), MOST_OCCURRENCES + 1),
    };
    let finder = Finder::new(old);
    let next_from = |offset: usize| Some(offset + finder.find(text.get(offset..)?)?);
    std::iter::successors(next_from(0), |last| next_from(last + step)).take(most).collect()
}

fn line_changes(first_lines: impl Iterator<Item = usize>, old: &str, new: &str) -> Vec<LineChange> {
    let reaches_next_line = !(old.ends_with('\n') && (new.ends_with('\n') || new.is_empty()));
    let removed = old.matches('\n').count() + usize::from(reaches_next_line);
    let added = new.matches('\n').count() + usize::from(reaches_next_line);
    let change = |(earlier, line): (usize, usize)| {
        let moved = line + earlier * added - earlier * removed;
        LineChange { old: line..line + removed, new: moved..moved + added }
    };
    first_lines.enumerate().map(change).collect()
}
