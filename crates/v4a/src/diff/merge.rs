//! Joins two edits of one text.

use std::ops::Range;

use similar::DiffTag;

use super::line_ops;

/// The text with the changes from `base` to `one` and those from `base` to `other`. `None` if they
/// change the same lines, or add different lines at one point.
pub(crate) fn merge(base: &[u8], one: &[u8], other: &[u8]) -> Option<Vec<u8>> {
    let [base, one, other] =
        [base, one, other].map(|it| Vec::from_iter(it.split_inclusive(|byte| *byte == b'\n')));
    let mut changes: Vec<(Range<usize>, &[&[u8]])> = Vec::new();
    for side in [&one, &other] {
        let ops = line_ops(&base, side).into_iter().filter(|op| op.tag() != DiffTag::Equal);
        changes.extend(ops.map(|op| (op.old_range(), &side[op.new_range()])));
    }
    changes.sort_by_key(|(range, _)| (range.start, range.end));
    changes.dedup();
    if changes.array_windows().any(|[(a, _), (b, _)]| b.start < a.end || a == b) {
        return None;
    }
    let (mut lines, mut at) = (Vec::new(), 0);
    for (range, new) in changes {
        lines.extend(base[at..range.start].iter().chain(new));
        at = range.end;
    }
    lines.extend(&base[at..]);
    // A last line without an ending must not run into lines that the other edit has added.
    let is_whole = lines.iter().rev().skip(1).all(|line: &&[u8]| line.ends_with(b"\n"));
    is_whole.then(|| lines.concat())
}
