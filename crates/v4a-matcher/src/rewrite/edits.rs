//! Turns placed lines into edits: which bytes go, and how new lines end.

use v4a_parser::{Hunk, Line, LineKind};

use crate::options::MatchOptions;
use crate::placed::{LastLine, Placement};
use crate::text::{Edit, Text, Tier, final_ending};

/// The placement of a hunk whose old lines are, one for one, in the rows from `start` on.
pub(crate) fn placement(
    text: &Text<'_>,
    options: &MatchOptions,
    hunk: &Hunk<'_>,
    (start, tier): (usize, Tier),
    lines: &[Line<'_>],
) -> Placement {
    let last_line = match (hunk.old_lacks_newline, hunk.new_lacks_newline) {
        (true, false) => LastLine::Terminated,
        (false, true) => LastLine::Unterminated,
        _ => LastLine::Unsaid,
    };
    let edits = edits(text, options, start, lines, own_endings(text, hunk, start, lines));
    Placement {
        line: text.line_number(start),
        tier,
        notes: Vec::new(),
        is_uneven: false,
        edits,
        last_line,
    }
}

/// Whether each line ends in CRLF, for a hunk of git's whose old lines end as their rows do.
fn own_endings<'h>(
    text: &Text<'_>,
    hunk: &'h Hunk<'_>,
    start: usize,
    lines: &[Line<'_>],
) -> Option<&'h [bool]> {
    let own = hunk.ends_in_cr.as_deref().filter(|own| own.len() == lines.len())?;
    let old = lines.iter().zip(own).filter(|(line, _)| line.kind != LineKind::Added);
    let mut pairs = old.zip(text.rows(start)).peekable();
    pairs.peek()?;
    pairs.all(|((_, has_cr), row)| text.ending(Some(row)) == ending_of(*has_cr)).then_some(own)
}

fn ending_of(has_cr: bool) -> &'static [u8] {
    if has_cr { b"\r\n" } else { b"\n" }
}

pub(super) fn edits(
    text: &Text<'_>,
    options: &MatchOptions,
    mut at: usize,
    lines: &[Line<'_>],
    own_endings: Option<&[bool]>,
) -> Vec<Edit> {
    let mut edits = Vec::with_capacity(1);
    let own_endings = lines.iter().zip(own_endings.unwrap_or_default());
    let mut own_endings = own_endings.filter(|(line, _)| line.kind == LineKind::Added);
    let is_context = |line: &Line<'_>| line.kind == LineKind::Context;
    for block in lines.chunk_by(|a, b| is_context(a) == is_context(b)) {
        let start = at;
        let old_count = block.iter().filter(|line| line.kind != LineKind::Added).count();
        at = text.rows(start).take(old_count).last().map_or(start, |row| row.next);
        if is_context(&block[0]) {
            continue;
        }
        let mut replaced = text.rows(start).take(old_count);
        let mut ending = None;
        let mut new = Vec::new();
        for line in block.iter().filter(|line| line.kind == LineKind::Added) {
            if options.unique {
                ending = replaced.next().map(|row| text.ending(Some(row))).or(ending);
            }
            ending = own_endings.next().map(|(_, has_cr)| ending_of(*has_cr)).or(ending);
            new.extend_from_slice(line.text.as_bytes());
            new.extend_from_slice(ending.get_or_insert_with(|| ending_at(text, start, options)));
        }
        edits.push(Edit { range: start..at, text: new });
    }
    edits
}

/// The ending for a line inserted at `offset`.
fn ending_at<'t>(text: &Text<'t>, offset: usize, options: &MatchOptions) -> &'t [u8] {
    let above = options.unique.then(|| text.rows_above(offset).next()).flatten();
    text.ending(above.or_else(|| text.row(text.start)))
}

/// The edits of all these hunks, sorted, with the file's last line ending settled.
pub(crate) fn combined(text: &Text<'_>, options: &MatchOptions, hunks: &[Placement]) -> Vec<Edit> {
    let mut edits: Vec<_> = hunks.iter().flat_map(|hunk| &hunk.edits).cloned().collect();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let said = hunks.iter().map(|hunk| hunk.last_line).rfind(|it| *it != LastLine::Unsaid);
    if text.is_unterminated() && said != Some(LastLine::AsEdited) {
        terminate(text, &mut edits, options);
    }
    let keeps_it_missing = text.is_unterminated() && options.unique;
    if said.map_or(keeps_it_missing, |said| said == LastLine::Unterminated) {
        drop_final_ending(text, &mut edits);
    }
    edits.retain(|edit| !(edit.range.is_empty() && edit.text.is_empty()));
    edits
}

/// Gives the file's unterminated last line an ending, unless an edit removes that line.
pub(super) fn terminate(text: &Text<'_>, edits: &mut Vec<Edit>, options: &MatchOptions) {
    let end = text.end();
    let appended = edits.partition_point(|edit| edit.range.start < end);
    if edits[..appended].last().is_none_or(|edit| edit.range.end < end) {
        edits
            .insert(appended, Edit { range: end..end, text: ending_at(text, end, options).into() });
    }
}

fn drop_final_ending(text: &Text<'_>, edits: &mut Vec<Edit>) {
    let mut kept_end = text.end();
    let mut index = edits.len();
    while index > 0 && edits[index - 1].range.end == kept_end {
        index -= 1;
        let edit = &mut edits[index];
        if !edit.text.is_empty() {
            return edit.text.truncate(edit.text.len() - final_ending(&edit.text));
        }
        kept_end = edit.range.start;
    }
    let range = kept_end - final_ending(&text.bytes[..kept_end])..kept_end;
    edits.insert(index, Edit { range, text: Vec::new() });
}
