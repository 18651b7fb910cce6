//! Tries an old text that stands nowhere exactly as a hunk of whole lines.
//!
//! Only whitespace and a proven garbling are forgiven. A merely similar line never is.

use similar::{Algorithm, DiffTag};
use v4a_matcher::{HunkError, MatchError, MatchOptions, Note, Placed, Tier};
use v4a_parser::{Hunk, Line, LineKind, Occurrences};

use super::{Found, LineChange, ReplaceError};

/// Comparing the two texts takes quadratic time at worst.
const MOST_LINES: usize = 20_000;

pub(super) fn find(
    text: &[u8],
    (old, new): (&str, &str),
    occurrences: Occurrences,
    given: &MatchOptions,
) -> Result<Found, ReplaceError> {
    let (old, new) = (old.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
    let (hunk, is_faithful) = hunk_of(&old, &new).ok_or(ReplaceError::NotFound(None))?;
    let mut options = if given.unique { given.clone() } else { MatchOptions::unique() };
    (options.encoding, options.language) = (None, given.language);
    let may_apply =
        is_faithful && matches!(occurrences, Occurrences::All | Occurrences::Exactly(1));
    match place(text, &hunk, &options) {
        Ok(Placed { edits, hunks, .. })
            if may_apply && hunks.iter().flat_map(|it| &it.notes).all(is_harmless) =>
        {
            let (line, notes) =
                hunks.into_iter().next().map(|it| (it.line, it.notes)).unwrap_or_default();
            let [old, new] =
                [hunk.old_lines().count(), hunk.new_lines().count()].map(|it| line..line + it);
            return Ok(Found { edits, lines: vec![LineChange { old, new }], notes });
        }
        // The stricter search names the line that differs.
        Ok(_) => (options.misquoted_context, options.loosest) = (false, Tier::Whitespace),
        Err(ReplaceError::NotFound(_)) => {}
        Err(other) => return Err(other),
    }
    Err(why_not(text, hunk, &options))
}

fn is_harmless(note: &Note) -> bool {
    matches!(
        note,
        Note::Loose(Tier::TrailingWhitespace | Tier::Whitespace)
            | Note::Reindented
            | Note::IndentationKept
            | Note::BlankLines
            | Note::Spacing(_)
            | Note::Ungarbled(_)
            | Note::Placeholder
    )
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
            it.expected == line.text
                && it.found.as_ref().is_some_and(|found| found.text.contains(line.text.trim()))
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
    let (mut old, mut new) = (Vec::from_iter(old.split('\n')), Vec::from_iter(new.split('\n')));
    let (is_blank, is_deletion) = (|line: &&str| line.trim().is_empty(), new == [""]);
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
    for op in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        if op.tag() == DiffTag::Equal {
            push(LineKind::Context, &old[op.old_range()]);
        } else {
            push(LineKind::Removed, &old[op.old_range()]);
            push(LineKind::Added, &new[op.new_range()]);
        }
    }
    Some((Hunk::new(lines), is_faithful))
}
