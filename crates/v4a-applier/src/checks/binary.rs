//! Text in place of a binary file.
//!
//! A model that is asked to "update the report" may write prose to `report.docx`. No program could
//! open the result, and the document is gone.

use super::{Damage, DamageKind, Proposal};

/// git looks this far for a NUL byte.
const SAMPLE_BYTES: usize = 8000;
/// These formats may have neither a NUL nor another control character near their start.
const SIGNATURES: [&[u8]; 4] = [b"%PDF-", b"\xff\xd8\xff", b"\x89PNG", b"\x1f\x8b"];
/// Compressed data has one control character in nine bytes, and text in any encoding next to none.
const BYTES_PER_CONTROL_CHARACTER: usize = 32;

pub(super) fn check(proposal: &Proposal<'_>) -> Option<Damage> {
    let new = proposal.rewrite()?;
    let old = proposal.old_bytes?;
    let changes_format = |signature: &&[u8]| {
        old.starts_with(signature) && !(old.is_ascii() && new.as_bytes().starts_with(signature))
    };
    let is_binary = SIGNATURES.iter().any(changes_format) || has_binary_data(proposal, new);
    is_binary.then(|| Damage {
        kind: DamageKind::Binary,
        message: "it is a binary file, or UTF-16 without a byte order mark, and text would destroy \
            it. Change it with a program that knows its format. To put text in its place, delete it \
            in one call and create it in the next"
            .into(),
    })
}

/// The decoded text is judged, since UTF-16 has NUL bytes but no NUL characters.
fn has_binary_data(proposal: &Proposal<'_>, new: &str) -> bool {
    let old = proposal.old_text();
    let sample = &old[..old.floor_char_boundary(SAMPLE_BYTES)];
    let is_odd_control = |c: &char| c.is_ascii_control() && !"\t\n\r\x0b\x0c\x1a\x1b".contains(*c);
    let controls = sample.chars().filter(is_odd_control).count();
    let is_undecoded = sample.contains(char::REPLACEMENT_CHARACTER);
    sample.contains('\0') && !new.contains('\0')
        || is_undecoded && controls * BYTES_PER_CONTROL_CHARACTER > sample.chars().count()
}
