//! When two lines count as the same.

use std::borrow::Cow;

use bstr::ByteSlice;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// How loosely lines are compared. Each tier includes the ones before it.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Tier {
    /// The same bytes.
    Exact,
    /// Ignoring whitespace at the end.
    TrailingWhitespace,
    /// Ignoring whitespace at both ends.
    Whitespace,
    /// Also reading typographic dashes, quotes and spaces as ASCII.
    Typographic,
    /// Also composing accents (Unicode NFC).
    Nfc,
}

impl Tier {
    /// This tier and the stricter ones, strictest first.
    pub(crate) fn and_stricter(self) -> impl Iterator<Item = Self> {
        [Self::Exact, Self::TrailingWhitespace, Self::Whitespace, Self::Typographic, Self::Nfc]
            .into_iter()
            .take_while(move |tier| *tier <= self)
    }

    #[inline]
    pub(crate) fn same(self, a: &[u8], b: &[u8]) -> bool {
        a == b
            || match self {
                Self::Exact => false,
                Self::TrailingWhitespace => trim_end(a) == trim_end(b),
                _ => self.key(a) == self.key(b),
            }
    }

    /// The strictest tier, up to this one, at which the lines are the same.
    pub(crate) fn needed_for(self, a: &[u8], b: &[u8]) -> Option<Self> {
        self.and_stricter().find(|tier| tier.same(a, b))
    }

    /// What is left of a line to compare, for the tiers that trim both ends.
    #[inline]
    pub(crate) fn key(self, line: &[u8]) -> Cow<'_, [u8]> {
        let line = trim(line);
        if self < Self::Typographic || line.is_ascii() || !may_fold(line) {
            line.into()
        } else {
            self.fold(line).into()
        }
    }

    #[cold]
    fn fold(self, line: &[u8]) -> Vec<u8> {
        let mut key = Vec::with_capacity(line.len());
        for chunk in <[u8]>::utf8_chunks(line) {
            let mut text: String = chunk.valid().chars().map(plain_character).collect();
            if self == Self::Nfc && !is_nfc(&text) {
                text = text.nfc().collect();
            }
            key.extend_from_slice(text.as_bytes());
            key.extend_from_slice(chunk.invalid());
        }
        key
    }

    /// Whether the line begins with the header, up to a word boundary.
    pub(crate) fn starts_with(self, line: &[u8], header: &[u8]) -> bool {
        let (line, header) = (self.key(line), self.key(header));
        line.starts_with(&header) && is_word_boundary(&line, header.len())
    }
}

pub(crate) fn is_word_boundary(line: &[u8], at: usize) -> bool {
    let is_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() || c == '_');
    !(is_word(line[..at].chars().next_back()) && is_word(line[at..].chars().next()))
}

/// Accented Latin letters are their own key. `0xc2` starts a no-break space, and all else that is
/// folded or composed lies at U+0300 or above.
fn may_fold(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| matches!(byte, 0xc2 | 0xcc..))
}

/// The ASCII character that a typographic dash, quote or space is read as. Any other is itself.
pub fn plain_character(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{201c}'..='\u{201f}' => '"',
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        _ => c,
    }
}

/// Whether a byte of a key must be, as itself, in every line that has this key. Three of the
/// exceptions are there because NFC turns the Kelvin sign and two Greek marks into ASCII.
pub(crate) fn is_invariant(byte: u8) -> bool {
    byte.is_ascii() && !matches!(byte, b'-' | b'\'' | b'"' | b' ' | b'K' | b';' | b'`')
}

#[inline]
fn trim_end(line: &[u8]) -> &[u8] {
    let line = line.trim_ascii_end();
    match line.last() {
        Some(0x0b | 0x80..) => line.trim_end_with(char::is_whitespace),
        _ => line,
    }
}

#[inline]
fn trim(line: &[u8]) -> &[u8] {
    let line = trim_end(line).trim_ascii_start();
    match line.first() {
        Some(0x0b | 0x80..) => line.trim_start_with(char::is_whitespace),
        _ => line,
    }
}

pub(crate) fn is_blank(line: &[u8]) -> bool {
    trim_end(line).is_empty()
}

/// How much a line says: its letters and digits. A brace or a blank line says nothing.
pub(crate) fn letters(line: &[u8]) -> usize {
    line.iter().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).count()
}
