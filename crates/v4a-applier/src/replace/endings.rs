//! A text's line endings and line numbers. A model writes a line feed for whatever ending a file has.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use v4a_matcher::FileLine;

/// A longer line is clipped in an error.
const LONGEST_SHOWN: usize = 240;

/// A part of a text, in which each line ends in a line feed alone.
pub(super) struct Plain<'t> {
    pub(super) bytes: Cow<'t, [u8]>,
    start: usize,
    /// Where a CR has been left out, in `bytes`.
    left_out: Vec<usize>,
}

impl<'t> Plain<'t> {
    pub(super) fn as_it_is(text: &'t [u8]) -> Self {
        Self { bytes: text.into(), start: 0, left_out: Vec::new() }
    }

    pub(super) fn of(text: &'t [u8], range: Range<usize>) -> Self {
        let start = range.start;
        let part = &text[range];
        if part.find_byte(b'\r').is_none() {
            return Self { start, ..Self::as_it_is(part) };
        }
        let ending = if line_end(text) == b'\r' { "\r" } else { "\r\n" };
        let left_out = part.find_iter("\r\n").enumerate().map(|(before, at)| at - before).collect();
        Self { bytes: part.replace(ending, "\n").into(), start, left_out }
    }

    pub(super) fn offset_in_text(&self, offset: usize) -> usize {
        self.start + offset + self.left_out.partition_point(|cr| *cr < offset)
    }
}

/// The byte that ends each line. It is CR only in a text without any line feed.
pub(super) fn line_end(text: &[u8]) -> u8 {
    if text.find_byte(b'\n').is_none() && text.find_byte(b'\r').is_some() { b'\r' } else { b'\n' }
}

/// The ending of the line at this offset, or of the one above if that has none.
pub(super) fn ending_at(text: &[u8], offset: usize) -> &'static str {
    let next = text[offset..].find_byte(b'\n').map(|distance| offset + distance);
    match next.or_else(|| text.rfind_byte(b'\n')) {
        Some(line_feed) if text[..line_feed].ends_with(b"\r") => "\r\n",
        None if line_end(text) == b'\r' => "\r",
        _ => "\n",
    }
}

/// The number of the line at each of these ascending offsets.
pub(super) fn line_numbers(
    text: &[u8],
    offsets: impl Iterator<Item = usize>,
) -> impl Iterator<Item = usize> {
    let line_end = line_end(text);
    let mut counted = 0;
    let mut line = 1;
    offsets.map(move |offset| {
        line += memchr::memchr_iter(line_end, &text[counted..offset]).count();
        counted = offset;
        line
    })
}

pub(super) fn line_number(text: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(line_end(text), &text[..offset]).count()
}

/// The line around this offset, for an error.
pub(super) fn line_at(text: &[u8], offset: usize) -> FileLine {
    let start = text[..offset].rfind_byteset(b"\r\n").map_or(0, |end| end + 1);
    let start = start.max(offset.saturating_sub(LONGEST_SHOWN / 3));
    let line = &text[start..text.len().min(start + LONGEST_SHOWN)];
    let line = &line[..line.find_byteset(b"\r\n").unwrap_or(line.len())];
    let shown = line.to_str_lossy().trim_matches(char::REPLACEMENT_CHARACTER).to_owned();
    FileLine { number: line_number(text, offset), text: shown }
}
