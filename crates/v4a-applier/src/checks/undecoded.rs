//! A rewrite that lacks the characters which the model could not read.
//!
//! ```text
//! old, in Windows-1252    shown as        new
//! name = "José"           name = "Jos�"   name = "Jos?"
//! port = 80               port = 80       port = 81
//! ```
//!
//! While a file's encoding is unknown, no text can bring those characters back. So a rewrite is
//! refused if it is a copy of the file. One that has nothing of the old text means to drop it all.

use foldhash::HashSet;
use v4a_matcher::Encoding;

use super::{Damage, DamageKind, Proposal, has_letters};

/// Comparing each such line with each new one takes quadratic time.
const MOST_COMPARED_LINES: usize = 100;
const UNDECODED: char = char::REPLACEMENT_CHARACTER;

pub(super) fn check(proposal: &Proposal<'_>) -> Option<Damage> {
    let new = proposal.rewrite()?;
    if !Encoding::is_unknown(proposal.old_bytes?, proposal.encoding) {
        return None;
    }
    let old = proposal.old_text();
    if !is_copy(old, new) {
        return None;
    }
    let number = old.lines().position(|line| line.contains(UNDECODED))? + 1;
    let message = format!(
        "the file is not UTF-8, and a rewrite would lose the characters that cannot be decoded, as \
         in line {number}. Change its ASCII text by edits that quote it. If all its text is meant \
         to go, delete it in one call and create it in the next"
    );
    Some(Damage { kind: DamageKind::Undecoded, message })
}

/// Whether an old line comes back, whatever has become of its undecoded part.
fn is_copy(old: &str, new: &str) -> bool {
    let new_lines: HashSet<_> = new.lines().map(str::trim).collect();
    let old_lines = old.lines().map(str::trim).filter(|line| has_letters(line));
    if old_lines.clone().any(|line| new_lines.contains(line)) {
        return true;
    }
    let mut ends = old_lines.filter_map(decoded_ends).take(MOST_COMPARED_LINES);
    ends.any(|(start, end)| {
        new_lines.iter().any(|line| line.starts_with(start) && line.ends_with(end))
    })
}

/// The text before a line's first undecoded byte and after its last, if that tells anything.
fn decoded_ends(line: &str) -> Option<(&str, &str)> {
    let (start, _) = line.split_once(UNDECODED)?;
    let (_, end) = line.rsplit_once(UNDECODED)?;
    (has_letters(start) || has_letters(end)).then_some((start, end))
}
