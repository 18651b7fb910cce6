//! A file's bytes seen as lines, without storing any. LF, CRLF and CR each end a line.

use std::cell::RefCell;

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::tier::is_blank;

const BOM: &[u8] = "\u{feff}".as_bytes();
/// A line number is found by counting at most this many bytes from a checkpoint.
pub(crate) const CHECKPOINT_SPACING: usize = 2048;

pub(crate) struct Text<'t> {
    pub(crate) bytes: &'t [u8],
    /// Where the first line starts, after any BOM.
    pub(crate) start: usize,
    /// Sorted, and only as far into the text as anyone has asked.
    checkpoints: RefCell<Vec<Checkpoint>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Checkpoint {
    pub(crate) offset: usize,
    /// How many lines end before the offset.
    pub(crate) lines_before: usize,
}

/// One line of the file.
#[derive(Clone, Copy)]
pub(crate) struct Row<'t> {
    pub(crate) start: usize,
    /// Where the following line starts.
    pub(crate) next: usize,
    pub(crate) content: &'t [u8],
}

impl Row<'_> {
    pub(crate) fn span(self) -> Span {
        Span { start: self.start, end: self.next }
    }
}

/// Whole lines of the file, as byte offsets.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn empty_at(offset: usize) -> Self {
        Self { start: offset, end: offset }
    }

    /// The same lines, sorted and with overlapping spans joined.
    pub(crate) fn merged(mut spans: Vec<Self>) -> Vec<Self> {
        spans.sort_unstable();
        spans.dedup_by(|span, before| {
            let is_joined = span.start < before.end;
            before.end = if is_joined { before.end.max(span.end) } else { before.end };
            is_joined
        });
        spans
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// The line that starts at `start`.
#[inline]
fn row_at(bytes: &[u8], start: usize) -> Option<Row<'_>> {
    let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
    let length = memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    let ending = match rest[length..] {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    };
    Some(Row { start, next: start + length + ending, content: &rest[..length] })
}

/// The length of the line ending that `bytes` end with.
pub(crate) fn final_ending(bytes: &[u8]) -> usize {
    match bytes {
        [.., b'\r', b'\n'] => 2,
        [.., b'\r' | b'\n'] => 1,
        _ => 0,
    }
}

impl<'t> Text<'t> {
    pub(crate) fn new(bytes: &'t [u8], skip_bom: bool) -> Self {
        let start = if skip_bom && bytes.starts_with(BOM) { BOM.len() } else { 0 };
        Self { bytes, start, checkpoints: RefCell::default() }
    }

    pub(crate) fn end(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn is_unterminated(&self) -> bool {
        self.end() > self.start && final_ending(self.bytes) == 0
    }

    pub(crate) fn row(&self, start: usize) -> Option<Row<'t>> {
        row_at(self.bytes, start)
    }

    pub(crate) fn rows(&self, start: usize) -> impl Iterator<Item = Row<'t>> + use<'t> {
        let (bytes, mut at) = (self.bytes, start);
        std::iter::from_fn(move || row_at(bytes, at).inspect(|row| at = row.next))
    }

    /// The start of the line whose content includes, or ends at, `offset`.
    pub(crate) fn line_start(&self, offset: usize) -> usize {
        memrchr2(b'\n', b'\r', &self.bytes[..offset]).map_or(self.start, |ending| ending + 1)
    }

    /// The lines above the one that starts at `next`, nearest first.
    pub(crate) fn rows_above(&self, mut next: usize) -> impl Iterator<Item = Row<'t>> {
        std::iter::from_fn(move || {
            if next <= self.start {
                return None;
            }
            let end = next - final_ending(&self.bytes[..next]);
            let start = self.line_start(end);
            let next = std::mem::replace(&mut next, start);
            Some(Row { start, next, content: &self.bytes[start..end] })
        })
    }

    /// The start of the line `count` lines above `offset`, or of the first line.
    pub(crate) fn up(&self, offset: usize, count: usize) -> usize {
        self.rows_above(offset).take(count).last().map_or(offset, |row| row.start)
    }

    /// The rows from `start` on that are not blank.
    pub(crate) fn filled_rows(&self, start: usize) -> impl Iterator<Item = Row<'t>> + use<'t> {
        self.rows(start).filter(|row| !is_blank(row.content))
    }

    /// The rows above `next` that are not blank, nearest first.
    pub(crate) fn filled_rows_above(&self, next: usize) -> impl Iterator<Item = Row<'t>> {
        self.rows_above(next).filter(|row| !is_blank(row.content))
    }

    /// The row's ending. An unterminated last line borrows that of the line above.
    pub(crate) fn ending(&self, row: Option<Row<'t>>) -> &'t [u8] {
        let Some(row) = row else { return b"\n" };
        match &self.bytes[row.start + row.content.len()..row.next] {
            [] => self.ending(self.rows_above(row.start).next()),
            ending => ending,
        }
    }

    /// Where the line with this number starts, or the end of the text.
    pub(crate) fn start_of_line(&self, number: usize) -> usize {
        self.line_number(self.end());
        let checkpoints = self.checkpoints.borrow();
        let passed = checkpoints.partition_point(|point| point.lines_before + 1 < number);
        let near =
            checkpoints[..passed].last().map_or(self.start, |point| self.line_start(point.offset));
        drop(checkpoints);
        let below = number.saturating_sub(self.line_number(near));
        self.rows(near).nth(below).map_or(self.end(), |row| row.start)
    }

    /// The number, from 1, of the line that starts at `offset`.
    pub(crate) fn line_number(&self, offset: usize) -> usize {
        let mut checkpoints = self.checkpoints.borrow_mut();
        let passed = checkpoints.partition_point(|point| point.offset <= offset);
        let mut point = checkpoints[..passed].last().copied().unwrap_or_default();
        if let Some(below) =
            checkpoints.get(passed).filter(|it| it.offset - offset < offset - point.offset)
        {
            return below.lines_before - self.breaks(offset, below.offset) + 1;
        }
        while offset - point.offset > CHECKPOINT_SPACING {
            let next = point.offset + CHECKPOINT_SPACING;
            point = Checkpoint {
                offset: next,
                lines_before: point.lines_before + self.breaks(point.offset, next),
            };
            if checkpoints.last().is_none_or(|last| last.offset < next) {
                checkpoints.push(point);
            }
        }
        let past_last_line = offset == self.end() && self.is_unterminated();
        point.lines_before + self.breaks(point.offset, offset) + 1 + usize::from(past_last_line)
    }

    /// Takes checkpoints that cover the whole text.
    pub(crate) fn learn(&self, checkpoints: Vec<Checkpoint>) {
        self.checkpoints.replace(checkpoints);
    }

    fn breaks(&self, start: usize, end: usize) -> usize {
        let part = &self.bytes[start..end];
        let line_feeds = memchr_iter(b'\n', part).count();
        if memchr(b'\r', part).is_none() {
            return line_feeds;
        }
        let pairs = part.iter().zip(&self.bytes[start + 1..]);
        let lone = pairs.fold(0u16, |sum, (&a, &b)| sum + u16::from((a == b'\r') & (b != b'\n')));
        line_feeds + usize::from(lone) + usize::from(end == self.end() && part.ends_with(b"\r"))
    }
}
