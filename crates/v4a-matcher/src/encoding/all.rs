//! Files in other encodings than UTF-8.
//!
//! Such a file is decoded only for matching. The edits are then moved back onto its own bytes, so
//! text that would not survive decoding and encoding is never rewritten.

use encoding_rs::{EncoderResult, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::MatchError;
use crate::placed::Edit;

/// A text encoding.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Looks up a [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels) such as
    /// `latin1` or `shift_jis`. ISO-2022-JP is not offered: its lines depend on the ones before.
    pub fn for_label(label: &str) -> Option<Self> {
        let find = |label: &str| encoding_rs::Encoding::for_label(label.as_bytes());
        let encoding = Self(find(label).or_else(|| find(&label.replace(['-', '_'], "")))?);
        (encoding.0.is_ascii_compatible() || encoding.is_utf16()).then_some(encoding)
    }

    /// The bytes of a new file with this text. UTF-16 gets a BOM.
    pub fn encode_file(self, text: &str) -> Result<Vec<u8>, MatchError> {
        self.encode(&if self.is_utf16() { format!("\u{feff}{text}") } else { text.to_owned() })
    }

    /// A file's text as an editor holds it, without a BOM. `named` is as in
    /// [`crate::MatchOptions::encoding`]. Bytes that are not valid become U+FFFD.
    pub fn decode_file(file: &[u8], named: Option<Self>) -> String {
        let encoding = Self::of_file(file, named).ok().flatten().map_or(UTF_8, |found| found.0);
        encoding.decode_with_bom_removal(file).0.into_owned()
    }

    /// The encoding to decode the file with, or `None` if its bytes are matched as they are.
    pub(crate) fn of_file(file: &[u8], named: Option<Self>) -> Result<Option<Self>, MatchError> {
        let is_utf8_text = |named: &Self| {
            let plain = if named.is_utf16() { file.contains(&0) } else { file.is_ascii() };
            !plain && std::str::from_utf8(file).is_ok()
        };
        let encoding = match encoding_rs::Encoding::for_bom(file) {
            Some((encoding, _)) => Some(Self(encoding)),
            None => named.filter(|named| !is_utf8_text(named)),
        };
        let is_utf32 = matches!(file, [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]);
        if is_utf32 || encoding.is_some_and(Self::is_utf16) && file.len() % 2 == 1 {
            return Err(MatchError::UnsupportedEncoding);
        }
        Ok(encoding.filter(|encoding| encoding.0 != UTF_8))
    }

    pub(crate) fn decode(self, file: &[u8]) -> String {
        self.0.decode_without_bom_handling(file).0.into_owned()
    }

    /// Turns edits of the decoded text into edits of the file.
    pub(crate) fn translate(
        self,
        edits: &mut [Edit],
        decoded: &str,
        file: &[u8],
    ) -> Result<(), MatchError> {
        let mut reached = (0, 0);
        let mut advance = |offset: usize| {
            let passed = &decoded[reached.0..offset];
            let length = if offset == decoded.len() {
                file.len() - reached.1
            } else if self.is_utf16() {
                passed.encode_utf16().count() * 2
            } else {
                length_by_line_breaks(passed.as_bytes(), &file[reached.1..])
            };
            reached = (offset, reached.1 + length);
            reached.1
        };
        for edit in edits {
            edit.range = advance(edit.range.start)..advance(edit.range.end);
            edit.text = self.encode(&String::from_utf8_lossy(&edit.text))?;
        }
        Ok(())
    }

    fn is_utf16(self) -> bool {
        self.0 == UTF_16LE || self.0 == UTF_16BE
    }

    fn encode(self, text: &str) -> Result<Vec<u8>, MatchError> {
        if self.is_utf16() {
            let bytes = if self.0 == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(bytes).collect());
        }
        // No character takes more than twice as many bytes as in UTF-8.
        let mut bytes = Vec::with_capacity(2 * text.len() + 16);
        match self
            .0
            .new_encoder()
            .encode_from_utf8_to_vec_without_replacement(text, &mut bytes, true)
        {
            (EncoderResult::Unmappable(character), _) => {
                Err(MatchError::Unencodable { character, encoding: self.0.name() })
            }
            _ => self.check_round_trip(text, &bytes).map(|()| bytes),
        }
    }

    /// Some encoders put a look-alike in place of a character: Shift_JIS has `\` for `¥`.
    fn check_round_trip(self, text: &str, bytes: &[u8]) -> Result<(), MatchError> {
        let decoded = self.decode(bytes);
        match text.chars().zip(decoded.chars()).find(|(given, read)| given != read) {
            Some((character, _)) => {
                Err(MatchError::Unencodable { character, encoding: self.0.name() })
            }
            None => Ok(()),
        }
    }
}

/// How many bytes of `file` decode to `passed`, which ends just before or after a CR or LF. Those
/// two bytes are never part of a longer character, so counting them is enough.
fn length_by_line_breaks(passed: &[u8], file: &[u8]) -> usize {
    let count = memchr::memchr2_iter(b'\n', b'\r', passed).count();
    let mut breaks = memchr::memchr2_iter(b'\n', b'\r', file);
    match passed.last() {
        None => 0,
        Some(b'\n' | b'\r') => breaks.nth(count - 1).map_or(file.len(), |at| at + 1),
        Some(_) => breaks.nth(count).unwrap_or(file.len()),
    }
}
