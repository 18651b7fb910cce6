//! A rewrite that was copied from a listing, together with its line numbers.
//!
//! ```text
//! 1| import os
//! 2| run()
//! ```

use v4a_matcher::Garbling;

use super::{Damage, DamageKind, Proposal};

pub(super) fn check(proposal: &Proposal<'_>) -> Option<Damage> {
    let new = proposal.rewrite()?;
    (is_listing(new) && !is_numbered(proposal.old_text())).then(|| Damage {
        kind: DamageKind::Garbled,
        message: "each of its lines starts with a line number, as in a listing of the file. Write \
            the text without the numbers"
            .into(),
    })
}

/// Whether the text has two lines or more, and each has the number after that of the line above.
fn is_listing(text: &str) -> bool {
    let Some(first) = text.lines().next().and_then(number_of) else { return false };
    let is_next = |(offset, line)| number_of(line) == first.checked_add(offset);
    text.lines().nth(1).is_some()
        && text.lines().enumerate().all(is_next)
        && text.lines().any(|line| Garbling::LineNumbers.shows_in(line))
}

/// A table may have a heading above its numbered rows.
fn is_numbered(text: &str) -> bool {
    let heading_lines = usize::from(text.lines().nth(1).is_some());
    text.lines().skip(heading_lines).all(has_number)
}

fn has_number(line: &str) -> bool {
    Garbling::LineNumbers.shows_in(line) || line.trim().parse::<usize>().is_ok()
}

fn number_of(line: &str) -> Option<usize> {
    if !has_number(line) {
        return None;
    }
    let mut words = line.trim_start_matches([' ', 'L']).split(|c: char| !c.is_ascii_digit());
    words.next()?.parse().ok()
}
