//! The bytes for a file's whole new text.
//!
//! A model cannot see a file's encoding, BOM or line endings, so a rewrite keeps them. That holds even
//! if the text is the same: a write that is sent twice must not convert the file.

use v4a_matcher::{Encoding, MatchError};

use crate::Content;

pub(super) fn as_given(text: &str, named: Option<Encoding>) -> Result<Vec<u8>, MatchError> {
    named.map_or_else(|| Ok(text.into()), |encoding| encoding.encode_file(text))
}

/// The text in the encoding, and with the BOM and line endings, of the file that it replaces.
pub(super) fn like(old: &[u8], text: &str, named: Option<Encoding>) -> Result<Vec<u8>, MatchError> {
    let old_text = Encoding::decode_file(old, named);
    if old.is_empty() || old_text.contains('\0') {
        return as_given(text, named);
    }
    if !text.is_ascii() && Encoding::is_unknown(old, named) {
        return Err(MatchError::NotUtf8);
    }
    // Mixed endings stay as they are if no line changes.
    if old_text.contains('\r') && old_text.replace("\r\n", "\n") == text {
        return Ok(old.into());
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
