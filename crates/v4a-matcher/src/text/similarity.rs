//! How alike two lines are.

use super::rows::{Row, Span, Text};
use super::tier::Tier;

/// Longer differing middles are not compared byte by byte, which would take quadratic time.
const LONGEST_MIDDLE: usize = 160;

/// From 0 for nothing in common to 1 for the same: the share of bytes in a common subsequence.
pub(crate) fn similarity(a: &[u8], b: &[u8]) -> f32 {
    let (a, b) = (Tier::Nfc.key(a), Tier::Nfc.key(b));
    if a == b {
        return 1.0;
    }
    let head = common_prefix(&a, &b);
    let (a_rest, b_rest) = (&a[head..], &b[head..]);
    let tail = a_rest.iter().rev().zip(b_rest.iter().rev()).take_while(|(x, y)| x == y).count();
    let middle = |rest: &[u8]| (rest.len() - tail).min(LONGEST_MIDDLE);
    let common = head + tail + subsequence(&a_rest[..middle(a_rest)], &b_rest[..middle(b_rest)]);
    2.0 * common as f32 / (a.len() + b.len()) as f32
}

pub(crate) fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(x, y)| x == y).count()
}

fn subsequence(a: &[u8], b: &[u8]) -> usize {
    let mut lengths = [0u8; LONGEST_MIDDLE + 1];
    for x in a {
        let mut diagonal = 0;
        for (index, y) in b.iter().enumerate() {
            let best = if x == y { diagonal + 1 } else { lengths[index].max(lengths[index + 1]) };
            diagonal = std::mem::replace(&mut lengths[index + 1], best);
        }
    }
    usize::from(lengths[b.len()])
}

/// The row in the span that is most like the line.
pub(crate) fn most_similar_row<'t>(text: &Text<'t>, line: &[u8], span: Span) -> Option<Row<'t>> {
    const LEAST_SIMILARITY: f32 = 0.4;
    // The exact measure is slow. After this many rows, only a new record in shared pairs earns it.
    const GENEROUS_ROWS: usize = 2000;
    let pair = |pair: &[u8]| usize::from(pair[0]) << 8 | usize::from(pair[1]);
    let line = line.trim_ascii();
    let mut wanted = vec![false; 1 << 16];
    line.windows(2).for_each(|bytes| wanted[pair(bytes)] = true);
    let (mut best, mut best_similarity, mut best_share) = (None, LEAST_SIMILARITY, 0.0);
    let mut comparisons = 0;
    for row in text.rows(span.start).take_while(|row| row.start < span.end) {
        let content = row.content.trim_ascii();
        let shared = content.windows(2).filter(|bytes| wanted[pair(bytes)]).count().min(line.len());
        let share = shared as f32 / (content.len() + line.len()).max(1) as f32;
        if share > best_share || comparisons < GENEROUS_ROWS && share >= 0.7 * best_share {
            comparisons += 1;
            best_share = best_share.max(share);
            let similarity = similarity(line, content);
            if similarity > best_similarity {
                (best, best_similarity) = (Some(row), similarity);
            }
        }
    }
    best
}
