//! The bytes for a file's whole new text.

use v4a_matcher::{Encoding, MatchError};

pub(super) fn as_given(text: &str, named: Option<Encoding>) -> Result<Vec<u8>, MatchError> {
    named.map_or_else(|| Ok(text.into()), |encoding| encoding.encode_file(text))
}

/// The text in the encoding, and with the BOM and line endings, of the file that it replaces. A
/// model cannot see those. `None` if the text changes nothing else: then it means to convert them.
pub(super) fn like(
    old: &[u8],
    text: &str,
    named: Option<Encoding>,
) -> Result<Option<Vec<u8>>, MatchError> {
    let old_text = Encoding::decode_file(old, named);
    let ending = match old_text.matches('\n').count() {
        0 if old_text.contains('\r') => "\r",
        lines if 2 * old_text.matches("\r\n").count() > lines => "\r\n",
        _ => "\n",
    };
    // Without its encoding, only a file's ASCII can be compared.
    let is_undecoded =
        named.is_none() && old_text.contains('\u{fffd}') && std::str::from_utf8(old).is_err();
    let plain = |text: &str| {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        text.replace(|c: char| is_undecoded && !c.is_ascii(), "")
    };
    if old.is_empty() || old_text.contains('\0') || plain(&old_text) == plain(text) {
        return Ok(None);
    } else if is_undecoded && !text.is_ascii() {
        return Err(MatchError::NotUtf8);
    }
    let ending = if text.contains("\r\n") { "\n" } else { ending };
    Encoding::encode_like(&text.replace('\n', ending), old, named).map(Some)
}
