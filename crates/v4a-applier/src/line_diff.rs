//! The difference between two lists of lines, in work that is linear in their length.
//!
//! `similar` limits each search to the square root of its input, so a long input is cut into pieces
//! of a fixed size. No clock takes part: the same input always gives the same result.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use similar::{Algorithm, DiffOp, DiffTag};

/// The lines of both sides that are compared at once. Past this, a diff is still right but may not
/// be the shortest.
const PIECE_LINES: usize = 1 << 17;

/// An index into the old lines, and one into the new.
type Cut = (usize, usize);

/// `Equal` and `Replace` operations, in turns, that cover both sides.
pub fn line_ops<T: AsRef<[u8]>>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    // With one type of line, the search is compiled only once.
    let old: Vec<&[u8]> = old.iter().map(T::as_ref).collect();
    let new: Vec<&[u8]> = new.iter().map(T::as_ref).collect();
    in_pieces(&old, &new, PIECE_LINES)
}

/// Some old lines, and the new lines that take their place. Both count from 0.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct ChangedRun {
    /// Empty if lines are only added.
    pub old: Range<usize>,
    /// Empty if lines are only removed.
    pub new: Range<usize>,
}

/// Each run of lines in which the two sides differ, in order.
pub fn changed_runs<T: AsRef<[u8]>>(old: &[T], new: &[T]) -> Vec<ChangedRun> {
    let changes = line_ops(old, new).into_iter().filter(|op| op.tag() != DiffTag::Equal);
    changes.map(|op| ChangedRun { old: op.old_range(), new: op.new_range() }).collect()
}

fn in_pieces<T: Eq + Hash>(old: &[T], new: &[T], piece_lines: usize) -> Vec<DiffOp> {
    let (mut ops, mut start) = (Vec::new(), (0, 0));
    for end in cuts(old, new, piece_lines) {
        let (old, new) = (&old[start.0..end.0], &new[start.1..end.1]);
        for op in similar::capture_diff_slices(Algorithm::Myers, old, new) {
            push(&mut ops, op.tag() == DiffTag::Equal, op.old_range().len(), op.new_range().len());
        }
        start = end;
    }
    ops
}

/// Appends an operation, or grows the last one if it is of the same kind.
fn push(ops: &mut Vec<DiffOp>, is_equal: bool, old_count: usize, new_count: usize) {
    let ends = ops.last().map_or((0, 0), |last| (last.old_range().end, last.new_range().end));
    let alike = ops.pop_if(|last| (last.tag() == DiffTag::Equal) == is_equal);
    let (old_index, new_index) =
        alike.map_or(ends, |op| (op.old_range().start, op.new_range().start));
    let (old_len, new_len) = (ends.0 + old_count - old_index, ends.1 + new_count - new_index);
    ops.push(if is_equal {
        DiffOp::Equal { old_index, new_index, len: old_len }
    } else {
        DiffOp::Replace { old_index, old_len, new_index, new_len }
    });
}

/// Where each piece ends. Apart from the lines that its sides start and end with alike, no piece is
/// much longer than `piece_lines`.
fn cuts<T: Eq + Hash>(old: &[T], new: &[T], piece_lines: usize) -> Vec<Cut> {
    let whole = (old.len(), new.len());
    let size = |from: Cut, to: Cut| to.0 - from.0 + to.1 - from.1;
    let (first, last) = differing(old, new, (0, 0), whole);
    if size(first, last) <= piece_lines {
        return vec![whole];
    }
    let (mut cuts, mut start) = (Vec::new(), (0, 0));
    let mut ends = landmarks(old, new).chain([whole]).peekable();
    while let Some(end) = ends.next() {
        if ends.peek().is_some_and(|next| size(start, *next) <= piece_lines) {
            continue;
        }
        // A stretch that has no landmarks is cut evenly.
        let (first, last) = differing(old, new, start, end);
        let count = size(first, last).div_ceil(piece_lines);
        let share = |from: usize, to: usize, index| from + (to - from) / count * index;
        cuts.extend((1..count).map(|at| (share(first.0, last.0, at), share(first.1, last.1, at))));
        cuts.push(end);
        start = end;
    }
    cuts
}

/// Narrows a piece to what lies between the lines that both sides start and end with.
fn differing<T: Eq>(old: &[T], new: &[T], start: Cut, end: Cut) -> (Cut, Cut) {
    let (old, new) = (&old[start.0..end.0], &new[start.1..end.1]);
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let backwards = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = backwards.take_while(|(a, b)| a == b).count();
    ((start.0 + head, start.1 + head), (end.0 - tail, end.1 - tail))
}

/// Of the lines that occur once on each side, the first of the old with the first of the new, and
/// so on. Unless lines have moved, each pair is one line.
fn landmarks<T: Eq + Hash>(old: &[T], new: &[T]) -> impl Iterator<Item = Cut> {
    let mut counts: HashMap<&T, (usize, usize)> = HashMap::default();
    old.iter().for_each(|line| counts.entry(line).or_default().0 += 1);
    new.iter().for_each(|line| counts.entry(line).or_default().1 += 1);
    let places = |lines: &[T]| -> Vec<usize> {
        (0..lines.len()).filter(|at| counts[&lines[*at]] == (1, 1)).collect()
    };
    places(old).into_iter().zip(places(new))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed_lines(ops: &[DiffOp]) -> usize {
        let changes = ops.iter().filter(|op| op.tag() != DiffTag::Equal);
        changes.map(|op| op.old_range().len() + op.new_range().len()).sum()
    }

    #[test]
    fn pieces_are_bounded_and_give_a_true_diff() {
        for seed in 0..2000 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (words, piece_lines) = (rng.u8(1..200), rng.usize(8..40));
            let mut side = || (0..rng.usize(..150)).map(|_| rng.u8(..words)).collect::<Vec<_>>();
            let (old, new) = (side(), side());
            let mut start = (0, 0);
            let cuts = cuts(&old, &new, piece_lines);
            for end in &cuts {
                let (first, last) = differing(&old, &new, start, *end);
                // Even cuts round down, and the last piece takes what they leave.
                let allowed = piece_lines + 2 * cuts.len();
                assert!(last.0 - first.0 + last.1 - first.1 <= allowed, "seed {seed}");
                start = *end;
            }
            let ops = in_pieces(&old, &new, piece_lines);
            let source = |op: &DiffOp| match op.tag() {
                DiffTag::Equal => old[op.old_range()].to_vec(),
                _ => new[op.new_range()].to_vec(),
            };
            assert_eq!(ops.iter().flat_map(source).collect::<Vec<_>>(), new, "seed {seed}");
            assert!(ops.iter().flat_map(DiffOp::old_range).eq(0..old.len()), "seed {seed}");
            assert!(ops.windows(2).all(|pair| pair[0].tag() != pair[1].tag()), "seed {seed}");
        }
    }

    #[test]
    fn an_insertion_longer_than_a_piece_leaves_the_rest_alike() {
        let old: Vec<_> = (0..1000).collect();
        let mut new = old.clone();
        new.splice(300..300, 5000..5400);
        (new[2], new[1390]) = (9000, 9001);
        assert_eq!(changed_lines(&in_pieces(&old, &new, 50)), 404);
    }
}
