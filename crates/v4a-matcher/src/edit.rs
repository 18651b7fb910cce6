//! Turns a placed hunk into edits: which bytes go, and how new lines end.

use v4a_parser::{Hunk, Line, LineKind};

use crate::indent::IndentMap;
use crate::options::MatchOptions;
use crate::placed::Edit;
use crate::text::{Text, final_ending};

/// Appends the edits of a hunk whose old lines stand, one for one, in the rows from `at` on.
pub(crate) fn push_hunk(
    text: &Text<'_>,
    mut at: usize,
    lines: &[Line<'_>],
    indent: &IndentMap,
    options: &MatchOptions,
    edits: &mut Vec<Edit>,
) {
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
            if options.local_line_endings {
                ending = replaced.next().map(|row| text.ending(Some(row))).or(ending);
            }
            indent.write(line.text.as_bytes(), &mut new);
            new.extend_from_slice(ending.get_or_insert_with(|| ending_at(text, start, options)));
        }
        edits.push(Edit { range: start..at, text: new });
    }
}

/// The ending for a line inserted at `offset`.
fn ending_at<'t>(text: &Text<'t>, offset: usize, options: &MatchOptions) -> &'t [u8] {
    let above = options.local_line_endings.then(|| text.rows_above(offset).next()).flatten();
    text.ending(above.or_else(|| text.row(text.start)))
}

/// Sorts the edits and settles the file's last line ending.
pub(crate) fn finish(
    text: &Text<'_>,
    hunks: &[Hunk<'_>],
    edits: &mut Vec<Edit>,
    options: &MatchOptions,
) {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    if text.is_unterminated() {
        terminate(text, edits, options);
    }
    let lacks_newline =
        match hunks.iter().rfind(|hunk| hunk.old_lacks_newline != hunk.new_lacks_newline) {
            Some(hunk) => hunk.new_lacks_newline,
            None => text.is_unterminated() && options.keep_missing_newline,
        };
    if lacks_newline {
        drop_final_ending(text, edits);
    }
    edits.retain(|edit| !(edit.range.is_empty() && edit.text.is_empty()));
}

/// Gives the file's unterminated last line an ending, unless an edit removes that line.
pub(crate) fn terminate(text: &Text<'_>, edits: &mut Vec<Edit>, options: &MatchOptions) {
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
