//! A rewrite that puts a mask where the file has a value.
//!
//! A harness that hides secrets shows the model `PASSWORD=***`. If the model then writes the whole
//! file, the password is gone. An edit that quotes the value has seen it, and means to mask it.

use super::{Damage, DamageKind, Proposal, has_letters, quoted};

/// Comparing each masked line with each lost one takes quadratic time.
const MOST_MASKED_LINES: usize = 100;
const FEWEST_MASK_CHARACTERS: usize = 3;

pub(super) fn check(proposal: &Proposal<'_>) -> Option<Damage> {
    proposal.rewrite()?;
    let passages = proposal.passages_with(|line| first_mask(line).is_some());
    let passage = passages.first()?;
    let mut lost = passage.lost_lines();
    lost.retain(|line| first_mask(line).is_none());
    let masked = passage.gained_lines().into_iter().filter(|line| first_mask(line).is_some());
    let line = masked.take(MOST_MASKED_LINES).find(|line| {
        let parts = parts_between_masks(line);
        lost.iter().any(|old| has_values_between(old, &parts))
    })?;
    // The old line is not quoted, since the model was not meant to see it.
    let message = format!(
        "'{}' has a mask where the file has a value, which would be lost. Edit only the lines that \
         change. If the mask is meant, replace the value by an edit that quotes it",
        quoted(line)
    );
    Some(Damage { kind: DamageKind::Placeholder, message })
}

/// The text before and after the first mask, such as `***`, `[REDACTED]` or `<redacted: token>`.
fn first_mask(line: &str) -> Option<(&str, &str)> {
    let masks = [run_of('*', line), run_of('•', line), redaction(line)];
    masks.into_iter().flatten().min_by_key(|(before, _)| before.len())
}

fn run_of(character: char, line: &str) -> Option<(&str, &str)> {
    if !line.contains(character) {
        return None;
    }
    let (before, after) = line.split_once(&character.to_string().repeat(FEWEST_MASK_CHARACTERS))?;
    Some((before, after.trim_start_matches(character)))
}

fn redaction(line: &str) -> Option<(&str, &str)> {
    let (before, after) = line.split_once("REDACTED").or_else(|| line.split_once("redacted"))?;
    let bracketed = before.strip_suffix(['[', '<']).zip(after.split_once([']', '>']));
    match bracketed {
        Some((before, (_, after))) => Some((before, after)),
        None if line.contains("REDACTED") => Some((before, after)),
        None => None,
    }
}

fn parts_between_masks(line: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = line;
    while let Some((before, after)) = first_mask(rest) {
        parts.push(before);
        rest = after;
    }
    parts.push(rest);
    // Nothing lies between the stars and the word of `***REDACTED***`.
    let last = parts.len() - 1;
    let is_kept = |(index, part): &(usize, &str)| *index == 0 || *index == last || !part.is_empty();
    parts.into_iter().enumerate().filter(is_kept).map(|(_, part)| part).collect()
}

/// Whether the line is made of these parts, with a value between each two.
fn has_values_between(line: &str, parts: &[&str]) -> bool {
    let [name, middle @ .., end] = parts else { return false };
    let values = line.strip_prefix(name).and_then(|rest| rest.strip_suffix(end));
    let Some(mut rest) = values.filter(|_| has_letters(name)) else { return false };
    for part in middle {
        match rest.split_once(part) {
            Some((value, after)) if has_letters(value) => rest = after,
            _ => return false,
        }
    }
    has_letters(rest)
}
