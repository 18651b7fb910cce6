//! New text that was escaped or misread on its way from the model, as the old text proves.
//!
//! ```text
//! old               new
//! name: web         name: web\nport: 8080\n
//! port: 80
//! log("start")      log(\"start\")
//! ```
//!
//! The proof is an old line that the edit loses, and that comes back once the slip is undone.

use foldhash::HashSet;
use v4a_matcher::{Garbling, Note};
use v4a_parser::{FileOp, Hunk, Patch};

use super::{Damage, DamageKind, Passage, Proposal, added_lines, has_letters, quoted};
use crate::Change;

pub(super) fn check(proposal: &Proposal<'_>) -> Option<Damage> {
    let passages = proposal.passages_with(|line| line.contains("\\n"));
    passages.iter().find_map(escaped_line_breaks).or_else(|| garbled_rewrite(proposal))
}

fn escaped_line_breaks(passage: &Passage<'_>) -> Option<Damage> {
    let lost: HashSet<_> = passage.lost_lines().into_iter().filter(|it| has_letters(it)).collect();
    let is_lost = |piece: &str| {
        lost.contains(piece.trim()) || lost.contains(Garbling::Backslashes.undo(piece).trim())
    };
    let is_only_line = passage.new.len() == 1 && passage.old.len() > 1;
    let line = passage.gained_lines().into_iter().find(|line| {
        let Some((first, _)) = line.split_once("\\n") else { return false };
        // Old lines that move into a string of the source are meant to be joined so.
        let opens_string = ['"', '\'', '`'].iter().any(|it| first.matches(*it).count() % 2 == 1);
        let proofs = line.split("\\n").filter(|piece| is_lost(piece)).count();
        let is_proven = proofs >= 2 || proofs == 1 && is_only_line;
        is_proven && (!opens_string || is_lost(first))
    })?;
    let message = format!(
        "its line breaks are escaped: '{}' joins lines of the file with a backslash and 'n'. Send \
         real line breaks. If this is meant, remove those lines in one edit and add it in another",
        quoted(line)
    );
    Some(Damage { kind: DamageKind::Garbled, message })
}

/// An edit that quotes a line and escapes it means to, so only a rewrite is judged.
fn garbled_rewrite(proposal: &Proposal<'_>) -> Option<Damage> {
    proposal.rewrite()?;
    let passages = proposal.passages_with(|line| garbling_of(line).is_some());
    let passage = passages.first()?;
    let lost: HashSet<_> = passage.lost_lines().into_iter().collect();
    passage.gained_lines().into_iter().find_map(|line| {
        let garbling = garbling_of(line)?;
        lost.get(garbling.undo(line).trim())?;
        let message = format!(
            "the new text is {garbling}: it has '{}' for a line that the file has plain. Write each \
             line as the file is to have it. If this is meant, change that line by an edit that \
             quotes it",
            quoted(line)
        );
        Some(Damage { kind: DamageKind::Garbled, message })
    })
}

fn garbling_of(line: &str) -> Option<Garbling> {
    let escapes_each = |quote: &str| {
        let escaped = line.matches(&format!("\\{quote}")).count();
        escaped > 1 && escaped == line.matches(quote).count()
    };
    if line.contains('\\') && (Garbling::Backslashes.shows_in(line) || escapes_each("'")) {
        Some(Garbling::Backslashes)
    } else if !line.is_ascii() && Garbling::Mojibake.shows_in(line) {
        Some(Garbling::Mojibake)
    } else {
        None
    }
}

/// The operations that add garbled text with nothing to prove it, where another file has proved
/// that the patch is garbled. Each comes with its index.
pub(crate) fn garbled_ops(patch: &Patch<'_>, changes: &[Change]) -> Vec<(usize, Damage)> {
    let Some(garbling) = changes.iter().find_map(undone_garbling) else { return Vec::new() };
    let is_unproven = |hunk: &Hunk<'_>| {
        added_lines(hunk).any(|line| garbling.shows_in(line))
            && !hunk.old_lines().any(|line| garbling.shows_in(line))
    };
    let is_garbled = |index: &usize| match &patch.ops[*index] {
        FileOp::Add { content, .. } => content.lines().any(|line| garbling.shows_in(line)),
        FileOp::Update { hunks, .. } => hunks.iter().any(is_unproven),
        _ => false,
    };
    let message = format!(
        "its added text looks {garbling}, as other text of this patch is. Write all of the patch as \
         plain text"
    );
    let damage = Damage { kind: DamageKind::Garbled, message };
    let others = changes.iter().filter(|change| undone_garbling(change).is_none());
    others.filter_map(Change::op).filter(is_garbled).map(|index| (index, damage.clone())).collect()
}

fn undone_garbling(change: &Change) -> Option<Garbling> {
    change.hunks.iter().flat_map(|hunk| &hunk.notes).find_map(|note| match note {
        Note::Ungarbled(garbling) => Some(*garbling),
        _ => None,
    })
}
