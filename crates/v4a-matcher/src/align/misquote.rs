//! Tells a slip of the pen from a line that speaks of something else.

use crate::cost::{LONG_LINE, LONG_WORD};
use crate::shape::{Heading, is_remark};

/// Whether the hunk's line has another name or number than the file's, as `[server2]` has for
/// `[server1]`. `names_the_block` says that the hunk's change lies in the block that it opens.
pub(super) fn is_another_name(written: &[u8], actual: &[u8], names_the_block: bool) -> bool {
    let (own, theirs) = (words(written), words(actual));
    let head = own.iter().zip(&theirs).take_while(|(a, b)| a.1 == b.1).count();
    let (own, theirs) = (&own[head..], &theirs[head..]);
    let tail = own.iter().rev().zip(theirs.iter().rev()).take_while(|(a, b)| a.1 == b.1).count();
    let (own, theirs) = (&own[..own.len() - tail], &theirs[..theirs.len() - tail]);
    let joined = |words: &[(usize, &[u8])]| -> Vec<u8> {
        words.iter().flat_map(|(_, word)| word.to_ascii_lowercase()).collect()
    };
    let (a, b) = (joined(own), joined(theirs));
    let has_digits = |word: &[u8]| word.iter().any(u8::is_ascii_digit);
    let only = |word: &[u8], digits: bool| -> Vec<u8> {
        word.iter().copied().filter(|byte| byte.is_ascii_digit() == digits).collect()
    };
    if a == b {
        return false;
    } else if only(&a, false) == only(&b, false) {
        // A number that stands alone and is missing altogether is not another number.
        let stands_alone = |(at, _): &(usize, &[u8])| {
            !actual[..*at]
                .last()
                .is_some_and(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
        };
        return names_the_block || !(a.is_empty() && theirs.first().is_some_and(stands_alone));
    }
    let name = name_of_block(written);
    let is_in_name =
        names_the_block && own.first().or(theirs.first()).is_some_and(|(at, _)| name.contains(at));
    let same_start = a.iter().zip(&b).take_while(|(x, y)| x == y).count();
    let (a_rest, b_rest) = (&a[same_start..], &b[same_start..]);
    match (a_rest, b_rest) {
        // `user` and `users`.
        ([], b"s") | (b"s", []) => is_in_name,
        _ if a.is_empty() || b.is_empty() => is_in_name,
        _ if a_rest.get(1..) == Some(b_rest) || b_rest.get(1..) == Some(a_rest) => false,
        ([own, x @ ..], [theirs, y @ ..]) if x == y => {
            own.is_ascii_digit() == theirs.is_ascii_digit()
                && (a.len() == 1 && (is_in_name || tail == 0) || is_in_name && a.len() < LONG_WORD)
        }
        ([p, q, x @ ..], [r, s, y @ ..]) if (p, q) == (s, r) && x == y => false,
        _ if has_digits(&a) && has_digits(&b) && only(&a, true) != only(&b, true) => true,
        _ => is_in_name || actual.trim_ascii().len() < LONG_LINE && !is_remark(actual),
    }
}

/// Where a line that opens a block has its name: the last word before any parameters or value. A
/// condition has none, and a heading is all name.
fn name_of_block(line: &[u8]) -> std::ops::RangeInclusive<usize> {
    let first_word = words(line).first().map(|(_, word)| *word);
    let end = line.iter().position(|byte| b"({=".contains(byte)).unwrap_or(line.len());
    let head = line[..end].trim_ascii_end();
    match first_word {
        _ if Heading::of(line).is_some() => 0..=line.len(),
        Some(b"if" | b"elif" | b"else" | b"for" | b"while" | b"with") => usize::MAX..=usize::MAX,
        _ => head.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)..=end,
    }
}

/// The parts of names, and numbers, with their offsets: `get`, `User` and `2` in `getUser_2()`.
fn words(line: &[u8]) -> Vec<(usize, &[u8])> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let belong_together = |a: &u8, b: &u8| {
        is_word(a)
            && is_word(b)
            && a.is_ascii_digit() == b.is_ascii_digit()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let parts = line.chunk_by(belong_together).scan(0, |end, part| {
        *end += part.len();
        Some((*end - part.len(), part))
    });
    parts.filter(|(_, part)| is_word(&part[0])).collect()
}
