//! A change to a file's bytes.

use std::ops::Range;

/// Replaces a range of the file's bytes.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Edit {
    /// The bytes that go.
    pub range: Range<usize>,
    /// The bytes that come, in the file's encoding.
    pub text: Vec<u8>,
}

/// The bytes of `region` with the edits, which lie within it, applied.
pub(crate) fn splice(bytes: &[u8], region: Range<usize>, edits: &[Edit]) -> Vec<u8> {
    let added: usize = edits.iter().map(|edit| edit.text.len()).sum();
    let mut out = Vec::with_capacity(region.len() + added);
    let mut at = region.start;
    for edit in edits {
        out.extend_from_slice(bytes.get(at..edit.range.start).unwrap_or_default());
        out.extend_from_slice(&edit.text);
        at = edit.range.end;
    }
    out.extend_from_slice(bytes.get(at..region.end).unwrap_or_default());
    out
}
