//! Files in other encodings than UTF-8.
//!
//! Such a file is decoded only for matching. The edits are then moved back onto its own bytes, so
//! text that would not survive decoding and encoding is never rewritten.

#[cfg_attr(not(feature = "encodings"), path = "encoding/no_legacy.rs")]
mod legacy;

use self::legacy::Legacy;
use super::edit::Edit;
use super::rows::Text;
use crate::error::MatchError;

const BOM: char = '\u{feff}';

/// A text encoding.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Encoding(Kind);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Kind {
    Utf8,
    Utf16 { is_big_endian: bool },
    Legacy(Legacy),
}

impl Encoding {
    /// Looks up a [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels) such as
    /// `latin1` or `shift_jis`. ISO-2022-JP is not offered: its lines depend on the ones before.
    /// Without the feature `encodings` there are only `utf-8`, `utf-16le` and `utf-16be`.
    pub fn for_label(label: &str) -> Option<Self> {
        let name = legacy::standard_name(label).unwrap_or(label);
        Some(Self(match name.to_ascii_lowercase().as_str() {
            "utf-8" => Kind::Utf8,
            "utf-16le" => Kind::Utf16 { is_big_endian: false },
            "utf-16be" => Kind::Utf16 { is_big_endian: true },
            _ => Kind::Legacy(Legacy::named(name)?),
        }))
    }

    /// The bytes of a new file with this text. UTF-16 gets a BOM.
    pub fn encode_file(self, text: &str) -> Result<Vec<u8>, MatchError> {
        self.encode(&if self.is_utf16() { format!("{BOM}{text}") } else { text.to_owned() })
    }

    /// A file's text as an editor holds it, without a BOM. `named` is as in
    /// [`crate::MatchOptions::encoding`]. Bytes that are not valid become U+FFFD.
    pub fn decode_file(file: &[u8], named: Option<Self>) -> String {
        let text =
            Self::of_file(file, named).ok().flatten().unwrap_or(Self(Kind::Utf8)).decode(file);
        text.strip_prefix(BOM).map(str::to_owned).unwrap_or(text)
    }

    /// Whether the file is not UTF-8, and neither a BOM nor `named` says what it is.
    pub fn is_unknown(file: &[u8], named: Option<Self>) -> bool {
        !matches!(Self::of_file(file, named), Ok(Some(_))) && std::str::from_utf8(file).is_err()
    }

    /// The bytes for `text` as the new content of `file`, in that file's encoding and with its BOM.
    pub fn encode_like(
        text: &str,
        file: &[u8],
        named: Option<Self>,
    ) -> Result<Vec<u8>, MatchError> {
        let encoding = Self::of_file(file, named).ok().flatten().unwrap_or(Self(Kind::Utf8));
        let bom = encoding.encode(&BOM.to_string()).ok().filter(|bom| file.starts_with(bom));
        let bom = bom.filter(|_| !text.starts_with(BOM)).unwrap_or_default();
        Ok([bom, encoding.encode(text)?].concat())
    }

    /// The text of a file that is to get `added`, or `None` if its bytes can be edited as they are.
    /// Fails unless [`Self::encode_like`] gives the file back from that text.
    pub fn text_to_edit(
        file: &[u8],
        named: Option<Self>,
        added: &str,
    ) -> Result<Option<String>, MatchError> {
        if Self::of_file(file, named)?.is_some() {
            let text = Self::decode_file(file, named);
            let is_lossless = Self::encode_like(&text, file, named).is_ok_and(|it| it == file);
            return is_lossless.then_some(Some(text)).ok_or(MatchError::Undecodable);
        }
        refuse_binary(file, true, || false)?;
        if added.is_ascii() || std::str::from_utf8(file).is_ok() {
            Ok(None)
        } else {
            Err(MatchError::NotUtf8)
        }
    }

    /// The encoding to decode the file with, or `None` if its bytes are matched as they are.
    pub(crate) fn of_file(file: &[u8], named: Option<Self>) -> Result<Option<Self>, MatchError> {
        let is_utf8_text = |named: &Self| {
            let plain = if named.is_utf16() { file.contains(&0) } else { file.is_ascii() };
            !plain && std::str::from_utf8(file).is_ok()
        };
        let encoding = match file {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(MatchError::UnsupportedEncoding);
            }
            [0xef, 0xbb, 0xbf, ..] => None,
            [0xff, 0xfe, ..] => Some(Self(Kind::Utf16 { is_big_endian: false })),
            [0xfe, 0xff, ..] => Some(Self(Kind::Utf16 { is_big_endian: true })),
            _ => named.filter(|named| !is_utf8_text(named)),
        };
        if encoding.is_some_and(Self::is_utf16) && file.len() % 2 == 1 {
            return Err(MatchError::UnsupportedEncoding);
        }
        Ok(encoding.filter(|encoding| encoding.0 != Kind::Utf8))
    }

    fn decode(self, file: &[u8]) -> String {
        match self.0 {
            Kind::Utf8 => String::from_utf8_lossy(file).into_owned(),
            Kind::Utf16 { is_big_endian } => {
                let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
                String::from_utf16_lossy(&Vec::from_iter(
                    file.as_chunks().0.iter().copied().map(unit),
                ))
            }
            Kind::Legacy(legacy) => legacy.decode(file),
        }
    }

    /// Lets `work` edit the decoded text, and moves the edits in its result onto the file's bytes.
    pub(crate) fn edit<T>(
        self,
        file: &[u8],
        work: impl FnOnce(&Text<'_>) -> Result<T, MatchError>,
        edits: impl FnOnce(&mut T) -> &mut Vec<Edit>,
    ) -> Result<T, MatchError> {
        let decoded = self.decode(file);
        let mut result = work(&Text::new(decoded.as_bytes(), true))?;
        self.translate(edits(&mut result), &decoded, file)?;
        Ok(result)
    }

    fn translate(self, edits: &mut [Edit], decoded: &str, file: &[u8]) -> Result<(), MatchError> {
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
        matches!(self.0, Kind::Utf16 { .. })
    }

    fn encode(self, text: &str) -> Result<Vec<u8>, MatchError> {
        match self.0 {
            Kind::Utf8 => Ok(text.into()),
            Kind::Utf16 { is_big_endian } => {
                let bytes = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Ok(text.encode_utf16().flat_map(bytes).collect())
            }
            Kind::Legacy(legacy) => legacy.encode(text),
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

/// Refuses a file with a NUL byte near its start, where git looks for one, unless it is valid UTF-8.
/// With `strictly`, so is one with many of them, or whose text an edit does not even quote.
pub(crate) fn refuse_binary(
    file: &[u8],
    strictly: bool,
    is_blind: impl FnOnce() -> bool,
) -> Result<(), MatchError> {
    let head = &file[..file.len().min(8000)];
    let nuls = memchr::memchr_iter(0, head).count();
    match (nuls > 0).then(|| std::str::from_utf8(file)) {
        Some(Err(error)) => Err(MatchError::Binary(error)),
        Some(Ok(_)) if strictly && (nuls * 4 > head.len() || is_blind()) => {
            Err(MatchError::NulBytes)
        }
        _ => Ok(()),
    }
}
