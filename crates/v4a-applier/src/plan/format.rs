//! The bytes for a file's whole new text.

use v4a_matcher::{Encoding, MatchError};

use crate::Content;

pub(super) fn as_given(text: &str, named: Option<Encoding>) -> Result<Vec<u8>, MatchError> {
    named.map_or_else(|| Ok(text.into()), |encoding| encoding.encode_file(text))
}

/// Whether the text is the file's own, in whatever format. Writing it then means to convert the file.
pub(super) fn is_same_text(old: &[u8], text: &str, named: Option<Encoding>) -> bool {
    let plain =
        |text: &str| text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let old_text = Encoding::decode_file(old, named);
    // Without the encoding, only a text that has each byte as its character proves itself the same.
    let old_text = match is_undecoded(old, &old_text, named) {
        true => old.iter().copied().map(char::from).collect(),
        false => old_text,
    };
    plain(&old_text) == plain(text)
}

fn is_undecoded(old: &[u8], old_text: &str, named: Option<Encoding>) -> bool {
    named.is_none() && old_text.contains('\u{fffd}') && std::str::from_utf8(old).is_err()
}

/// The text in the encoding, and with the BOM and line endings, of the file that it replaces. A
/// model cannot see those.
pub(super) fn like(old: &[u8], text: &str, named: Option<Encoding>) -> Result<Vec<u8>, MatchError> {
    let old_text = Encoding::decode_file(old, named);
    if old.is_empty() || old_text.contains('\0') {
        return as_given(text, named);
    } else if is_undecoded(old, &old_text, named) && !text.is_ascii() {
        return Err(MatchError::NotUtf8);
    }
    let ending = match old_text.matches('\n').count() {
        _ if text.contains("\r\n") => "\n",
        0 if old_text.contains('\r') => "\r",
        lines if 2 * old_text.matches("\r\n").count() > lines => "\r\n",
        _ => "\n",
    };
    Encoding::encode_like(&text.replace('\n', ending), old, named)
}

impl Content {
    /// The bytes for this text in the same encoding, and with the same BOM and line endings.
    pub fn with_text(&self, text: &str, named: Option<Encoding>) -> Result<Vec<u8>, MatchError> {
        like(&self.bytes(), text, named)
    }
}
