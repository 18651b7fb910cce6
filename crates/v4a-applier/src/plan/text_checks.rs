//! Checks on an operation's text that need more than its own hunks.

use v4a_matcher::{Encoding, Garbling, MatchOptions, Note, is_placeholder};
use v4a_parser::{FileOp, Hunk, LineKind, Patch};

use crate::{Cause, Change, Content};

/// Refuses to delete a file unless the hunk removes all its text.
pub(super) fn check_quote(
    content: &Content,
    quote: &Hunk<'_>,
    options: &MatchOptions,
) -> Result<(), Cause> {
    let mut rest = content.clone();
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
pub(super) fn placeholder(new: &str, old: &Content) -> Option<usize> {
    let at = new.lines().position(is_placeholder)?;
    let had_one = String::from_utf8_lossy(&old.bytes()).lines().any(is_placeholder);
    (!had_one).then_some(at + 1)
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
