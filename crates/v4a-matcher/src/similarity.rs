//! How alike two lines are.

use crate::Tier;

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

/// How much a line says: its letters and digits. A brace or a blank line says nothing.
pub(crate) fn substance(line: &[u8]) -> usize {
    line.iter().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).count()
}
