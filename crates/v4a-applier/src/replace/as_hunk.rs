//! Tries an old text as a hunk of whole lines, so that the matcher re-indents the new text.

use bstr::ByteSlice;
use similar::DiffTag;
use v4a_matcher::{Edit, HunkError, MatchError, MatchOptions, Note, Placed};
use v4a_parser::{Hunk, Line, LineKind, Occurrences};

use super::depth::{Depths, indentation};
use super::endings::line_at;
use super::{LineChange, Located, ReplaceError};
use crate::content::Splice;

/// Comparing the two texts takes quadratic time at worst.
const MOST_LINES: usize = 20_000;

/// Both texts have line feeds for their endings.
pub(super) fn locate(
    text: &[u8],
    old: &str,
    new: &str,
    occurrences: Occurrences,
    given: &MatchOptions,
) -> Result<Located<'static>, ReplaceError> {
    let (hunk, is_faithful) = hunk_of(old, new).ok_or(ReplaceError::NotFound(None))?;
    let mut options = MatchOptions { language: given.language, ..MatchOptions::unique() };
    let may_apply = is_faithful && matches!(occurrences, Occurrences::All | Occurrences::ONE);
    match place(text, &hunk, &options) {
        Ok(placed)
            if may_apply && placed.hunks.iter().flat_map(|it| &it.notes).all(is_harmless) =>
        {
            return located(text, &hunk, placed);
        }
        // The stricter search names the line that differs.
        Ok(_) => options.misquoted_context = false,
        Err(ReplaceError::NotFound(_)) => {}
        Err(other) => return Err(other),
    }
    Err(why_not(text, hunk, &options))
}

fn is_harmless(note: &Note) -> bool {
    matches!(
        note,
        Note::Loose(_)
            | Note::Reindented
            | Note::IndentationKept
            | Note::BlankLines
            | Note::Spacing(_)
            | Note::Ungarbled(_)
    )
}

/// Refuses two more guesses than the matcher does. A hunk says which lines are added, but here only a
/// comparison of the two texts tells that.
fn located(text: &[u8], hunk: &Hunk<'_>, placed: Placed) -> Result<Located<'static>, ReplaceError> {
    let Placed { edits, hunks } = placed;
    let placement = hunks.into_iter().next().ok_or(ReplaceError::NotFound(None))?;
    let first_edit = edits.first().map_or(0, |edit| edit.range.start);
    if placement.is_uneven && !has_known_depths(text, hunk, placement.line, &edits) {
        return Err(ReplaceError::UnclearDepth(line_at(text, first_edit)));
    }
    if placement.notes.contains(&Note::BlankLines)
        && let Some(edit) = edits.iter().find(|edit| adds_beside_unquoted_blank(text, hunk, edit))
    {
        return Err(ReplaceError::UnclearBlankLine(line_at(text, edit.range.start).number));
    }
    let line = placement.line;
    let old = line..line + hunk.old_lines().count();
    let new = line..line + hunk.new_lines().count();
    let splice = |edit: Edit| Splice { range: edit.range, text: edit.text.into() };
    let splices = edits.into_iter().map(splice).collect();
    Ok(Located { splices, lines: vec![LineChange { old, new }], notes: placement.notes })
}

/// Whether each added line has got the depth that the old lines show for its indentation.
fn has_known_depths(text: &[u8], hunk: &Hunk<'_>, first_line: usize, edits: &[Edit]) -> bool {
    let is_filled = |line: &&str| !line.trim().is_empty();
    let rows = text.lines().skip(first_line - 1).map(|row| row.to_str().unwrap_or_default());
    let depths = Depths::of(hunk.old_lines().filter(is_filled).zip(rows.filter(is_filled)));
    let added = hunk.lines.iter().filter(|line| line.kind == LineKind::Added);
    let added = added.map(|line| &*line.text).filter(is_filled);
    let written = edits.iter().flat_map(|edit| edit.text.lines());
    let written = written.map(|line| line.to_str().unwrap_or_default()).filter(is_filled);
    added.zip(written).all(|(given, written)| {
        depths.in_file(indentation(given)).as_deref() == Some(indentation(written))
    })
}

/// Whether the edit adds lines next to a blank one that the old text leaves out. They could then go on
/// either side of it.
fn adds_beside_unquoted_blank(text: &[u8], hunk: &Hunk<'_>, edit: &Edit) -> bool {
    let removed: Vec<_> = text[edit.range.clone()].lines().collect();
    let (Some(first), Some(last)) = (removed.first(), removed.last()) else { return false };
    if edit.text.lines().count() <= removed.len() {
        return false;
    }
    let old_lines: Vec<_> = hunk.old_lines().map(|line| line.trim().as_bytes()).collect();
    let are_quoted_together = |upper: &[u8], lower: &[u8]| {
        old_lines.array_windows().any(|pair| *pair == [upper.trim_ascii(), lower.trim_ascii()])
    };
    let above = line_beyond_blank(text[..edit.range.start].lines().rev());
    let below = line_beyond_blank(text[edit.range.end..].lines());
    above.is_some_and(|above| are_quoted_together(above, first))
        || below.is_some_and(|below| are_quoted_together(last, below))
}

/// The first line with text, if a blank one comes before it.
fn line_beyond_blank<'t>(mut lines: impl Iterator<Item = &'t [u8]>) -> Option<&'t [u8]> {
    lines.next().filter(|line| line.trim_ascii().is_empty())?;
    lines.find(|line| !line.trim_ascii().is_empty())
}

fn place(text: &[u8], hunk: &Hunk<'_>, options: &MatchOptions) -> Result<Placed, ReplaceError> {
    v4a_matcher::place(text, std::slice::from_ref(hunk), options).map_err(|error| match error {
        MatchError::Hunks(errors) => {
            ReplaceError::NotFound(errors.into_iter().next().map(Box::new))
        }
        other => other.into(),
    })
}

/// An old text may start and end inside a line, so a part of a line there is not what is wrong.
fn why_not(text: &[u8], mut hunk: Hunk<'_>, options: &MatchOptions) -> ReplaceError {
    let shows_a_part = |error: &HunkError, line: &Line<'_>| {
        error.difference.as_ref().is_some_and(|it| {
            let found = it.found.as_ref().map_or("", |found| found.text.trim());
            it.expected == line.text
                && found != line.text.trim()
                && found.contains(line.text.trim())
        })
    };
    let mut edges = 0..2;
    loop {
        let error = place(text, &hunk, options).err().unwrap_or(ReplaceError::NotFound(None));
        let ReplaceError::NotFound(Some(of_hunk)) = &error else { return error };
        let is_old = |line: &Line<'_>| line.kind != LineKind::Added;
        let ends = [hunk.lines.iter().position(is_old), hunk.lines.iter().rposition(is_old)];
        let part = ends.into_iter().flatten().find(|at| shows_a_part(of_hunk, &hunk.lines[*at]));
        match part.filter(|_| ends[0] != ends[1] && edges.next().is_some()) {
            Some(at) => drop(hunk.lines.remove(at)),
            None => return error,
        }
    }
}

/// The hunk, and whether it means just what the replacement does. One that joins two lines does not.
fn hunk_of<'a>(old: &'a str, new: &'a str) -> Option<(Hunk<'a>, bool)> {
    let mut old = Vec::from_iter(old.split('\n'));
    let mut new = Vec::from_iter(new.split('\n'));
    let is_blank = |line: &&str| line.trim().is_empty();
    let is_deletion = new == [""];
    // A line break at either edge only says that the text is whole lines.
    let ends_whole = old.last().is_some_and(is_blank);
    let is_faithful = !ends_whole || old.last() == new.last();
    if ends_whole {
        old.pop();
        new.pop_if(|_| is_faithful);
    }
    if old.first() == Some(&"") && new.first() == Some(&"") && (new.len() > 1 || is_deletion) {
        old.remove(0);
        new.remove(0);
    }
    if old.iter().all(is_blank) || old.len() + new.len() > MOST_LINES {
        return None;
    }
    let mut lines = Vec::new();
    let mut push = |kind, texts: &[&'a str]| {
        lines.extend(texts.iter().map(|text| Line { kind, text: (*text).into() }))
    };
    for op in crate::line_ops(&old, &new) {
        if op.tag() == DiffTag::Equal {
            push(LineKind::Context, &old[op.old_range()]);
        } else {
            push(LineKind::Removed, &old[op.old_range()]);
            push(LineKind::Added, &new[op.new_range()]);
        }
    }
    Some((Hunk::new(lines), is_faithful))
}
