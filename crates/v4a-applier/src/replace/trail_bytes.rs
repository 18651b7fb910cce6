//! Keeps a match from starting in the middle of a character, in a file of unknown encoding.
//!
//! In Shift_JIS, 表 is the bytes `95 5C`, and `5C` alone is a backslash. Replacing that byte would
//! turn the character into another. The encoding is never guessed, so such a match is refused if the
//! whole file reads as text in an encoding where it would be half of a character.

use super::ReplaceError;
use super::endings::line_number;

/// The length of the character that some bytes start with, or `None` if they start with none.
type Family = fn(&[u8]) -> Option<usize>;

/// `offsets` ascend.
pub(super) fn refuse(
    text: &[u8],
    offsets: impl Iterator<Item = usize> + Clone,
) -> Result<(), ReplaceError> {
    let mut suspects = offsets.filter(|offset| *offset > 0 && !text[offset - 1].is_ascii());
    if suspects.clone().next().is_none() || std::str::from_utf8(text).is_ok() {
        return Ok(());
    }
    let inside = first_inside_character(text, suspects.clone(), shift_jis)
        .or_else(|| first_inside_character(text, &mut suspects, chinese_or_korean));
    inside.map_or(Ok(()), |offset| Err(ReplaceError::InsideCharacter(line_number(text, offset))))
}

/// `None` also if the text is not valid in that family.
fn first_inside_character(
    text: &[u8],
    offsets: impl Iterator<Item = usize>,
    character_length: Family,
) -> Option<usize> {
    let mut offsets = offsets.peekable();
    let mut first_inside = None;
    let mut start = 0;
    while start < text.len() {
        let end = start + character_length(&text[start..])?;
        while let Some(offset) = offsets.next_if(|offset| *offset < end) {
            if offset > start {
                first_inside.get_or_insert(offset);
            }
        }
        start = end;
    }
    first_inside
}

fn shift_jis(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [0..=0x80 | 0xa1..=0xdf, ..] => Some(1),
        [0x81..=0x9f | 0xe0..=0xfc, 0x40..=0x7e | 0x80..=0xfc, ..] => Some(2),
        _ => None,
    }
}

/// GBK, GB18030, Big5 and Unified Hangul Code.
fn chinese_or_korean(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [0..=0x80, ..] => Some(1),
        [0x81..=0xfe, b'0'..=b'9', 0x81..=0xfe, b'0'..=b'9', ..] => Some(4),
        [0x81..=0xfe, 0x40..=0x7e | 0x80..=0xfe, ..] => Some(2),
        _ => None,
    }
}
