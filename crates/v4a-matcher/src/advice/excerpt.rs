//! Quotes the file in an error, within bounds.

use memchr::memmem;

use crate::error::{Difference, FileLine};
use crate::language::indentation;
use crate::text::{Row, Span, Text, common_prefix};

const EXCERPT_LINES: usize = 30;
pub(super) const LINE_BYTES: usize = 200;

pub(super) fn file_line(text: &Text<'_>, row: Row<'_>) -> FileLine {
    FileLine { number: text.line_number(row.start), text: clip(row.content, 0) }
}

/// A line of the hunk beside its row. Long lines are clipped around the point where they differ.
pub(super) fn difference(text: &Text<'_>, line: &[u8], row: Option<Row<'_>>) -> Difference {
    let actual = row.map_or(&[][..], |row| row.content);
    let (own, theirs) = (line.trim_ascii(), actual.trim_ascii());
    // A model may quote just one sentence of a long line.
    let start = memmem::find(theirs, own).unwrap_or(0);
    let agreed = if own == theirs { 0 } else { common_prefix(own, &theirs[start..]) };
    let clipped = |line: &[u8], agreed: usize| {
        let skip = (indentation(line).len() + agreed).saturating_sub(LINE_BYTES / 2);
        clip(line, if line.len() > LINE_BYTES { skip } else { 0 })
    };
    let found =
        row.map(|row| FileLine { text: clipped(actual, start + agreed), ..file_line(text, row) });
    Difference { expected: clipped(line, agreed), found }
}

/// The rows of the span and a few around it, or as many as fit around `focus`.
pub(super) fn excerpt(text: &Text<'_>, span: Span, focus: usize) -> Vec<FileLine> {
    let start = span.start.min(focus).max(text.up(focus, EXCERPT_LINES / 3));
    let end = text.rows(span.end.max(focus)).take(3).last().map_or(text.end(), |row| row.next);
    let rows = text.rows(text.up(start, 1)).take_while(|row| row.start < end).take(EXCERPT_LINES);
    rows.map(|row| file_line(text, row)).collect()
}

fn clip(line: &[u8], skip: usize) -> String {
    let boundary = |mut at: usize| {
        while at > 0 && line.get(at).is_some_and(|byte| byte & 0xc0 == 0x80) {
            at -= 1;
        }
        at.min(line.len())
    };
    let (start, end) = (boundary(skip), boundary(skip + LINE_BYTES));
    let shown = String::from_utf8_lossy(&line[start..end]);
    let mark = |clipped| if clipped { "…" } else { "" };
    format!("{}{shown}{}", mark(start > 0), mark(end < line.len()))
}
