//! The hash of a line's loosest key.
//!
//! This is the index's inner loop. A general hasher branches on the length and needs a pass of its
//! own to rule out non-ASCII text; this one does neither for most lines, which halves the time.

use wide::u8x16;

use crate::text::tier::Tier;

const SEEDS: [u64; 3] = [0x243f_6a88_85a3_08d3, 0x9319_8a2e_0370_7344, 0xa409_3822_299f_31d1];
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
const VERTICAL_TAB: u8 = 0x0b;

/// A cheaper hash, of only a line's length and both its ends. An ASCII line and its key have the
/// same sketch, since this trims all control characters along with the spaces.
#[inline(always)]
pub(super) fn sketch(mut line: &[u8]) -> u64 {
    while let [rest @ .., ..=b' '] = line {
        line = rest;
    }
    if let Some(head) = line.first_chunk() {
        let spaces = u8x16::from_array(*head).simd_eq(u8x16::splat(b' ')).to_bitmask();
        line = &line[spaces.trailing_ones() as usize..];
    }
    while let [..=b' ', rest @ ..] = line {
        line = rest;
    }
    let ends = match (line.first_chunk().copied().map(u128::from_le_bytes), line.last_chunk()) {
        (Some(head), Some(tail)) => {
            fold(head as u64, (head >> 64) as u64) ^ u64::from_le_bytes(*tail)
        }
        (_, Some(tail)) => u64::from_le_bytes(*tail),
        _ => line.first().copied().map_or(0, u64::from),
    };
    fold(ends, line.len() as u64)
}

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ SEEDS[1]) * u128::from(b ^ SEEDS[2]);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
pub(super) fn hash_line(line: &[u8]) -> u64 {
    let mut line = line.trim_ascii_end();
    while let Some(rest) = line.strip_prefix(b"    ") {
        line = rest;
    }
    let line = line.trim_ascii_start();
    let (hash, bits) = digest(line);
    // The vertical tab is the one ASCII whitespace that `trim_ascii` leaves.
    let is_key = bits & HIGH_BITS == 0
        && line.first() != Some(&VERTICAL_TAB)
        && line.last() != Some(&VERTICAL_TAB);
    if is_key { hash } else { hash_unusual_line(line) }
}

#[cold]
fn hash_unusual_line(line: &[u8]) -> u64 {
    hash_key(&Tier::Nfc.key(line))
}

pub(super) fn hash_key(key: &[u8]) -> u64 {
    digest(key).0
}

/// The hash, and all the words that were read joined by `|`.
#[inline(always)]
fn digest(bytes: &[u8]) -> (u64, u64) {
    let word = |at: usize| bytes[at..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word));
    let (mut hash, mut bits) = (SEEDS[0].wrapping_mul(bytes.len() as u64 + 1), 0);
    let mut mix = |a: u64, b: u64| {
        hash = hash.rotate_left(23).wrapping_add(fold(a, b));
        bits |= a | b;
    };
    match bytes.len() {
        0..8 => mix(bytes.iter().fold(0, |word, byte| word << 8 | u64::from(*byte)), 0),
        length @ 8..16 => mix(word(0), word(length - 8)),
        length => {
            for block in (0..length).step_by(64) {
                // Reads past the end fall back on the last 16 bytes.
                for at in [0, 16, 32, 48].map(|offset| (block + offset).min(length - 16)) {
                    mix(word(at), word(at + 8));
                }
            }
        }
    }
    (hash, bits)
}
