//! `applyDiff`. JavaScript gets only the changes, and splices them into the string that it has:
//! copying a large text back would take longer than patching it.

use serde_json::json;
use v4a::binding::{self, Settings};

use crate::reply::Fault;

/// A JSON list of each change's start, end and new text, or the JSON of a fault.
pub(crate) fn of(text: &[u8], is_ascii: bool, diff: &str, profile: &str) -> String {
    try_of(text, is_ascii, diff, profile).unwrap_or_else(|fault| fault.to_json().to_string())
}

fn try_of(text: &[u8], is_ascii: bool, diff: &str, profile: &str) -> Result<String, Fault> {
    let edits = binding::diff_edits(text, diff, &Settings::options_of(profile)?)?;
    let (mut bytes, mut units) = (0, 0);
    let mut advance = |to: usize| {
        units += if is_ascii { to - bytes } else { utf16_length(&text[bytes..to]) };
        bytes = to;
        units
    };
    let splices = edits.iter().map(|edit| {
        (advance(edit.range.start), advance(edit.range.end), String::from_utf8_lossy(&edit.text))
    });
    Ok(json!(Vec::from_iter(splices)).to_string())
}

/// Each character counts once, and one of four bytes twice.
fn utf16_length(utf8: &[u8]) -> usize {
    utf8.iter().map(|&byte| usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0)).sum()
}
