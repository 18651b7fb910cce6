//! Checks on an operation's text that need more than its own hunks.

use bstr::ByteSlice;
use v4a_matcher::{Encoding, Garbling, MatchOptions, Note, is_placeholder};
use v4a_parser::{FileOp, Hunk, LineKind, Patch, is_truncation_mark};

use crate::{Cause, Change, Content};

/// Refuses to delete a file unless the hunk removes all its text.
pub(super) fn check_quote(
    content: &Content,
    quote: &Hunk<'_>,
    options: &MatchOptions,
) -> Result<(), Cause> {
    let mut rest = content.clone();
    // Only a line feed ends a line for git, which also quotes a BOM.
    if content.bytes().lines().eq(quote.old_lines().map(str::as_bytes)) {
        return Ok(());
    }
    if quote.old_lines().any(|line| !line.trim().is_empty()) {
        let placed = v4a_matcher::place(&content.bytes(), std::slice::from_ref(quote), options)?;
        rest = content.edited(&placed.edits);
    }
    let rest = Encoding::decode_file(&rest.bytes(), options.encoding);
    match rest.lines().find(|line| !line.trim().is_empty()) {
        Some(line) => Err(Cause::NotAsQuoted(line[..line.floor_char_boundary(160)].to_owned())),
        None => Ok(()),
    }
}

/// The number of a line that stands for code of the replaced file.
pub(super) fn placeholder(new: &str, old: &str) -> Option<usize> {
    let at = new.lines().position(is_placeholder)?;
    (!old.lines().any(is_placeholder)).then_some(at + 1)
}

/// Refuses text that a tool has cut, unless the file that it replaces has such marks too.
pub(super) fn refuse_truncated(new: &str, old: &str) -> Result<(), Cause> {
    match new.lines().position(is_truncation_mark) {
        Some(at) if !old.lines().any(is_truncation_mark) => Err(Cause::Truncated(at + 1)),
        _ => Ok(()),
    }
}

/// Refuses text whose lines are numbered as in a listing, unless those that it replaces are too.
pub(super) fn refuse_listing(new: &str, old: &str) -> Result<(), Cause> {
    let has_number =
        |line: &str| Garbling::LineNumbers.shows_in(line) || line.trim().parse::<usize>().is_ok();
    let number = |line: &str| {
        let digits =
            line.trim_start_matches([' ', 'L']).split(|c: char| !c.is_ascii_digit()).next();
        digits?.parse::<usize>().ok().filter(|_| has_number(line))
    };
    let mut pairs = new.lines().map(number).zip(new.lines().skip(1).map(number)).peekable();
    let is_listing = pairs.peek().is_some()
        && pairs.all(|(a, b)| a.is_some() && b.and_then(|b| b.checked_sub(1)) == a)
        && new.lines().any(|line| Garbling::LineNumbers.shows_in(line));
    // A table may have a heading above its numbered rows.
    let was_numbered = old.lines().skip(usize::from(old.lines().nth(1).is_some())).all(has_number);
    if is_listing && !was_numbered { Err(Cause::Listing) } else { Ok(()) }
}

/// The operations that add garbled text with nothing to prove it, where another file has proved
/// that the patch is garbled.
pub(super) fn garbled_ops(patch: &Patch<'_>, changes: &[Change]) -> Vec<(usize, Garbling)> {
    let undone = |change: &Change| {
        change.hunks.iter().flat_map(|hunk| &hunk.notes).find_map(|note| match note {
            Note::Ungarbled(garbling) => Some(*garbling),
            _ => None,
        })
    };
    let Some(garbling) = changes.iter().find_map(undone) else { return Vec::new() };
    let is_unproven = |hunk: &Hunk<'_>| {
        let mut added = hunk.lines.iter().filter(|line| line.kind == LineKind::Added);
        added.any(|line| garbling.shows_in(&line.text))
            && !hunk.old_lines().any(|line| garbling.shows_in(line))
    };
    let is_garbled = |op: &usize| match &patch.ops[*op] {
        FileOp::Add { content, .. } => content.lines().any(|line| garbling.shows_in(line)),
        FileOp::Update { hunks, .. } => hunks.iter().any(is_unproven),
        _ => false,
    };
    let others =
        changes.iter().filter(|change| undone(change).is_none()).filter_map(|change| change.op);
    others.filter(is_garbled).map(|op| (op, garbling)).collect()
}
