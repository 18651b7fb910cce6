//! What to do about an old text that occurs nowhere exactly.
//!
//! Whitespace, typographic marks and a proven garbling are forgiven. A merely similar line never is.
//! No repair is made if the file shows that the edit has been made before, since it would then hit
//! something else.

use std::ops::Range;

use bstr::ByteSlice;
use v4a_matcher::{Garbling, MatchOptions, Note, Tier};
use v4a_parser::{Occurrences, Replacement};

use super::endings::{line_at, line_number, line_numbers};
use super::loose::{self, LooseMatch};
use super::several::Allowance;
use super::{Located, ReplaceError, as_hunk, exact, nearest};
use crate::checks::has_letters;

/// One try at a repair.
struct Repair<'a> {
    text: &'a [u8],
    occurrences: Occurrences,
    options: &'a MatchOptions,
    allowance: &'a mut Allowance,
}

type Outcome = Result<Located<'static>, ReplaceError>;

pub(super) fn locate(
    text: &[u8],
    replacement: &Replacement<'_>,
    options: &MatchOptions,
    allowance: &mut Allowance,
) -> Outcome {
    let old = replacement.old.replace("\r\n", "\n");
    let new = replacement.new.replace("\r\n", "\n");
    let mut repair = Repair { text, occurrences: replacement.occurrences, options, allowance };
    let located = repair.locate(&old, &new).map_err(|error| nearest::explain(text, &old, error))?;
    match line_of_earlier_result(text, &old, &new, &located) {
        Some(line) => Err(ReplaceError::OnlyNewText(line)),
        None => Ok(located),
    }
}

impl Repair<'_> {
    fn locate(&mut self, old: &str, new: &str) -> Outcome {
        if let Some((old, new)) = with_real_line_breaks(old, new)
            && let Some(located) =
                self.exactly(&old, &new, Note::Ungarbled(Garbling::Backslashes))?
        {
            return Ok(located);
        }
        let mut matches = self.text.to_str().map(|text| loose::find(text, old)).unwrap_or_default();
        // Of the places that are alike, whole lines are the likelier ones.
        if self.occurrences == Occurrences::ONE && matches.iter().any(|it| it.is_whole_lines) {
            matches.retain(|it| it.is_whole_lines);
        }
        let Some(first) = matches.first() else { return self.as_hunk(old, new) };
        let respelt_old = first.respell_old(old);
        let respelt_new = loose::respell_new(old, &respelt_old, new);
        let are_all_alike = matches.iter().all(|it| it.actual == first.actual);
        let is_certain =
            matches.len() == 1 || are_all_alike && self.occurrences != Occurrences::ONE;
        if !is_certain {
            return match matches.iter().all(|it| it.is_whole_lines) {
                true => self.as_hunk(old, new),
                false => Err(self.several_alike(&matches)),
            };
        }
        let differing = old.chars().zip(respelt_old.chars()).find(|(one, other)| one != other);
        let lookalike = differing.map(|(written, found)| Note::Lookalike { written, found });
        if let Some(note) = lookalike
            && let Some(located) = self.exactly(&respelt_old, &respelt_new, note)?
        {
            return Ok(located);
        }
        let mut located = match first.is_whole_lines {
            true => self.as_hunk(&respelt_old, &respelt_new)?,
            false => self.inside_lines(first, &respelt_old, &respelt_new)?,
        };
        located.notes.extend(lookalike);
        Ok(located)
    }

    fn exactly(
        &mut self,
        old: &str,
        new: &str,
        note: Note,
    ) -> Result<Option<Located<'static>>, ReplaceError> {
        let repaired =
            Replacement { old: old.into(), new: new.into(), occurrences: self.occurrences };
        let located = exact::locate(self.text, &repaired, self.allowance)?;
        Ok(located.map(|located| Located { notes: vec![note], ..located.into_owned() }))
    }

    fn as_hunk(&self, old: &str, new: &str) -> Outcome {
        as_hunk::locate(self.text, old, new, self.occurrences, self.options)
    }

    fn inside_lines(&mut self, place: &LooseMatch<'_>, old: &str, new: &str) -> Outcome {
        let unclear = ReplaceError::UnclearDepth(line_at(self.text, place.range.start));
        let Some((old, new)) = place.reindent(old, new) else { return Err(unclear) };
        self.exactly(&old, &new, Note::Loose(Tier::Whitespace))?.ok_or(unclear)
    }

    fn several_alike(&self, matches: &[LooseMatch<'_>]) -> ReplaceError {
        let starts = matches.iter().map(|it| it.range.start);
        ReplaceError::SeveralAlike(line_numbers(self.text, starts).collect())
    }
}

/// Both texts with their escapes undone, if the old one has `\n` for each of its line breaks. `None`
/// also if one in the new text may belong to a string of the source.
fn with_real_line_breaks(old: &str, new: &str) -> Option<(String, String)> {
    if !old.contains("\\n") || old.contains('\n') || new.contains('\n') {
        return None;
    }
    let odd_quotes = |text: &str| {
        let has_odd = |line: &&str| ['"', '\''].iter().any(|it| line.matches(*it).count() % 2 == 1);
        text.lines().filter(has_odd).count()
    };
    let old = unescaped(old);
    let new = unescaped(new);
    (odd_quotes(&new) <= odd_quotes(&old)).then_some((old, new))
}

fn unescaped(text: &str) -> String {
    let undo = |part: &str| Garbling::Backslashes.undo(&part.replace("\\n", "\n"));
    text.split("\\\\").map(undo).collect::<Vec<_>>().join("\\")
}

/// Where the file has the new text exactly, unless that is only the part of the repaired place which
/// the edit keeps.
fn line_of_earlier_result(
    text: &[u8],
    old: &str,
    new: &str,
    located: &Located<'_>,
) -> Option<usize> {
    if !has_letters(new) || old == new {
        return None;
    }
    let keeps_a_part = old.contains(new.trim());
    let is_in_place = |range: &Range<usize>| {
        let lines = line_number(text, range.start)..=line_number(text, range.end - 1);
        located.lines.iter().any(|it| it.old.start <= *lines.end() && *lines.start() < it.old.end)
    };
    // `count` in `account` is no result of an edit.
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let cuts_word =
        |at: usize| text[..at].last().is_some_and(is_word) && text.get(at).is_some_and(is_word);
    let mut ranges = exact::ranges_of(text, new).into_iter().take(ReplaceError::MOST_LISTED);
    let result = ranges.find(|range| {
        let is_kept_part = keeps_a_part && is_in_place(range);
        !cuts_word(range.start) && !cuts_word(range.end) && !is_kept_part
    })?;
    Some(line_number(text, result.start))
}
