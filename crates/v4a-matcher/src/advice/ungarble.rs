//! Undoes a garbling in the hunks where the file proves it, and refuses those where it does not.
//!
//! The proof is an old line that occurs nowhere as it is written, but does once it is undone. This
//! runs only after the hunks as written have failed or misquoted, so text that a file really has is
//! never touched.

use std::borrow::Cow;

use foldhash::HashSet;
use v4a_parser::{Hunk, Line, LineKind};

use crate::error::{HunkError, HunkErrorKind};
use crate::garbling::{Garbling, Piece};
use crate::text::{Searcher, Text};

/// In a repetitive file, trying each row would take quadratic time.
const MOST_TRIED_ROWS: usize = 1000;

/// What the file shows about one hunk.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Finding {
    Nothing,
    /// The file really has these spellings.
    Genuine,
    Garbled,
}

pub(crate) struct Ungarbled<'h> {
    pub(crate) garbling: Garbling,
    pub(crate) hunks: Vec<Hunk<'h>>,
    /// The indexes of the hunks that were changed.
    pub(crate) undone: Vec<usize>,
}

/// The hunks as they were meant, or `None` if the file proves no garbling.
pub(crate) fn hunks<'h>(
    text: &Text<'_>,
    hunks: &[Hunk<'h>],
) -> Result<Option<Ungarbled<'h>>, Vec<HunkError>> {
    for garbling in Garbling::ALL {
        let findings = findings(text, hunks, garbling);
        if !findings.contains(&Finding::Garbled) {
            continue;
        }
        let mut ungarbled = Ungarbled { garbling, hunks: hunks.to_vec(), undone: Vec::new() };
        let mut errors = Vec::new();
        for (index, (hunk, finding)) in hunks.iter().zip(findings).enumerate() {
            let is_refused = match finding {
                Finding::Genuine => false,
                Finding::Nothing => added(hunk).any(|line| garbling.shows_in(line)),
                Finding::Garbled if can_be_undone(garbling) && is_certain(garbling, hunk) => {
                    if let Some(line) = line_of_result(text, hunk) {
                        errors.push(HunkErrorKind::AlreadyApplied(line).of(index));
                    }
                    ungarbled.hunks[index] = undone(garbling, hunk);
                    ungarbled.undone.push(index);
                    false
                }
                Finding::Garbled => added(hunk).any(|line| garbling.count(line) > 0),
            };
            errors.extend(is_refused.then(|| HunkErrorKind::Garbled(garbling).of(index)));
        }
        if !errors.is_empty() {
            return Err(errors);
        } else if !ungarbled.undone.is_empty() {
            return Ok(Some(ungarbled));
        }
    }
    Ok(None)
}

/// Where the file has the hunk's new lines just as they are written. The hunk has then mended an
/// escape, and undoing its text would mend that a second time.
fn line_of_result(text: &Text<'_>, hunk: &Hunk<'_>) -> Option<usize> {
    added(hunk).find(|line| !line.trim().is_empty())?;
    let new_lines: Vec<_> = hunk.new_lines().map(str::as_bytes).collect();
    let has_them_from = |start: usize| {
        let rows = text.rows(start).map(|row| row.content);
        rows.take(new_lines.len()).eq(new_lines.iter().copied())
    };
    let first_rows = text.rows(text.start).filter(|row| row.content == new_lines[0]);
    let row = first_rows.take(MOST_TRIED_ROWS).find(|row| has_them_from(row.start))?;
    Some(text.line_number(row.start))
}

/// Names the garbling, if one is why a hunk was not found.
pub(crate) fn explain(text: &Text<'_>, hunks: &[Hunk<'_>], errors: &mut [HunkError]) {
    for garbling in Garbling::ALL {
        let findings = findings(text, hunks, garbling);
        for error in errors.iter_mut().filter(|error| error.kind.is_not_found()) {
            let is_explained = error.difference.as_ref().is_some_and(|difference| {
                let (written, found) = (&difference.expected, difference.found.as_ref());
                found.is_some_and(|found| garbling.explains(written, &found.text))
                    && (garbling == Garbling::QuestionMarks || garbling.shows_in(written))
            });
            if is_explained || findings[error.hunk] == Finding::Garbled {
                error.kind = HunkErrorKind::Garbled(garbling);
            }
        }
    }
}

/// Nothing shows where a line number ends and the indentation starts, what a `?` once was, or
/// whether `""` is an empty string.
fn can_be_undone(garbling: Garbling) -> bool {
    match garbling {
        Garbling::Backslashes | Garbling::Entities | Garbling::Mojibake => true,
        Garbling::LineNumbers | Garbling::QuestionMarks | Garbling::DoubledQuotes => false,
    }
}

fn added<'h>(hunk: &'h Hunk<'_>) -> impl Iterator<Item = &'h str> {
    hunk.lines.iter().filter(|line| line.kind == LineKind::Added).map(|line| &*line.text)
}

fn findings(text: &Text<'_>, hunks: &[Hunk<'_>], garbling: Garbling) -> Vec<Finding> {
    // Each old line or header that undoing would change, followed by what it would become.
    let probe = |hunk: &Hunk<'_>| {
        let quoted = hunk.headers.iter().map(|header| &**header).chain(hunk.old_lines());
        let pairs = quoted
            .filter(|line| garbling.count(line) > 0)
            .map(|line| [line.to_owned(), garbling.undo(line)]);
        let lines =
            pairs.filter(|[written, meant]| written != meant && !meant.trim().is_empty()).flatten();
        Hunk::new(lines.map(|text| Line { kind: LineKind::Context, text: text.into() }).collect())
    };
    let probes: Vec<_> = hunks.iter().map(probe).collect();
    let searcher = Searcher::new(text, &probes);
    let occurs = |line: &Line<'_>| searcher.occurs_anywhere(line.text.as_bytes());
    let finding = |probe: &Hunk<'_>| {
        let pairs = || probe.lines.chunks(2);
        if pairs().any(|pair| !occurs(&pair[0]) && occurs(&pair[1])) {
            Finding::Garbled
        } else if pairs().any(|pair| occurs(&pair[0])) {
            Finding::Genuine
        } else {
            Finding::Nothing
        }
    };
    probes.iter().map(finding).collect()
}

/// Whether the old lines show what every garbled spelling in the added lines means.
fn is_certain(garbling: Garbling, hunk: &Hunk<'_>) -> bool {
    fn spellings(garbling: Garbling, line: &str) -> impl Iterator<Item = (&str, Option<char>)> {
        garbling.pieces(line).filter_map(|piece| match piece {
            Piece::Garbled(spelling, meant) => Some((spelling, meant)),
            Piece::Plain(_) => None,
        })
    }
    let proven: HashSet<_> = hunk.old_lines().flat_map(|line| spellings(garbling, line)).collect();
    let is_proven = |line: &str| match garbling {
        // A `\t` within a line is as likely to be in a string of the source.
        Garbling::Backslashes => {
            let has_tabs = |line: &str| line.trim_start().trim_start_matches("\\t").contains("\\t");
            let is_escaped_whole = proven.contains(&("\\\\", Some('\\')));
            spellings(garbling, line)
                .all(|it| proven.contains(&it) || is_escaped_whole && it.1.is_some())
                && (is_escaped_whole || !has_tabs(line))
        }
        _ => spellings(garbling, line).all(|(_, meant)| meant.is_some()),
    };
    // A character that is both bare and escaped shows that the escapes are the author's own.
    let escaped =
        hunk.lines.iter().flat_map(|line| garbling.pieces(&line.text)).filter_map(Piece::meaning);
    let escaped: HashSet<_> = escaped.filter(char::is_ascii_punctuation).collect();
    let escaped: Vec<_> = escaped.into_iter().collect();
    let is_mixed = hunk.lines.iter().any(|line| garbling.has_plain(&line.text, &escaped));
    added(hunk).all(|line| garbling.count(line) == 0) || !is_mixed && added(hunk).all(is_proven)
}

fn undone<'h>(garbling: Garbling, hunk: &Hunk<'h>) -> Hunk<'h> {
    let mut hunk = hunk.clone();
    for text in hunk.headers.iter_mut().chain(hunk.lines.iter_mut().map(|line| &mut line.text)) {
        *text = Cow::Owned(garbling.undo(text));
    }
    hunk
}
