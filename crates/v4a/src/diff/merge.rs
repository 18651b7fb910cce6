//! Joins two edits of one text.

use similar::TextMerge;

/// The text with the changes from `base` to `one` and those from `base` to `other`. As in
/// `git merge-file`, it is `None` if they change the same lines, or lines next to each other.
pub(crate) fn merge(base: &[u8], one: &[u8], other: &[u8]) -> Option<Vec<u8>> {
    let merge = TextMerge::from_lines(base, one, other);
    if merge.is_conflicted() {
        return None;
    }
    let mut merged = Vec::new();
    merge.to_writer(&mut merged).ok()?;
    Some(merged)
}
