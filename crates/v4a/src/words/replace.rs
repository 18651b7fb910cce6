//! What to say about a replacement or an insertion. Its author has written no hunks.

use std::ops::Range;

use foldhash::HashMap;
use v4a_applier::{Change, LineChange, ReplaceError};
use v4a_matcher::{HunkError, HunkErrorKind, Note};

use super::difference::hard_to_see;
use super::hunk::{lines, with_excerpt};
use super::text::problem;
use crate::json::Problem;

const LISTED_RANGES: usize = 12;

pub(super) fn of_replacement(error: &ReplaceError) -> Problem {
    match error {
        ReplaceError::NotFound(Some(error)) => with_excerpt(not_found(error), error),
        ReplaceError::Count { expected, found, lines } => {
            let more = if *found > lines.len() { ", …" } else { "" };
            let at_least = if *expected == 1 && *found == ReplaceError::MOST_COUNTED {
                " or more"
            } else {
                ""
            };
            let (code, advice) = match expected {
                1 => (
                    "ambiguous",
                    "Add text around it until it stands once, or ask to replace all".into(),
                ),
                _ => (
                    "wrong_count",
                    format!("You expected {expected}; correct the count or the text"),
                ),
            };
            let message = format!(
                "the old text stands {found}{at_least} times, at lines {}{more}. {advice}",
                joined(lines)
            );
            Problem { candidates: lines.clone(), ..problem(code, message) }
        }
        ReplaceError::EmptyOld => problem(
            "bad_call",
            format!("{error}. Quote the text to replace, or write the whole file"),
        ),
        ReplaceError::PastEnd(count) => {
            problem("bad_call", format!("{error} lines. Give a number from 0 to {count}"))
        }
        ReplaceError::Text(_) => problem("encoding", error.to_string()),
        ReplaceError::TooLarge(_) => problem("too_large", error.to_string()),
        _ => problem("not_found", format!("{error}. Copy it exactly from the file")),
    }
}

fn not_found(error: &HunkError) -> Problem {
    let found = error.difference.as_ref().and_then(|it| it.found.as_ref()).map(|it| it.number);
    let (code, line, cause) = match &error.kind {
        HunkErrorKind::AlreadyApplied(line) => {
            let message = format!(
                "the old text was not found, but the new text stands at line {line}. The edit may be applied already"
            );
            return Problem { line: Some(*line), ..problem("already_applied", message) };
        }
        HunkErrorKind::Ambiguous { candidates, count } => {
            let candidates: Vec<_> = candidates.iter().map(|it| it.line).collect();
            let message = format!(
                "the old text was not found exactly, and {count} places are like it, at lines {}. Copy the one you mean exactly, with the text around it",
                joined(&candidates)
            );
            return Problem { candidates, ..problem("ambiguous", message) };
        }
        HunkErrorKind::Garbled(garbling) => {
            ("garbled_text", found, Some(format!("it is {garbling}")))
        }
        HunkErrorKind::UnclearIndentation(line) => {
            ("not_found", Some(*line), Some("the file has other tabs or spaces".into()))
        }
        HunkErrorKind::UnclearBlankLines(line) => {
            ("not_found", Some(*line), Some("the file has other blank lines".into()))
        }
        _ if error.is_unlike_the_file => {
            ("not_found", None, Some("nothing in the file is like it".into()))
        }
        _ => match (&error.difference, error.gap) {
            (Some(difference), _) => ("not_found", found, hard_to_see(difference, "the old text")),
            (None, gap) => {
                ("not_found", gap.map(|it| it.0), gap.map(|gap| format!("it skips {}", lines(gap))))
            }
        },
    };
    let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
    Problem {
        line,
        ..problem(code, format!("the old text was not found{cause}. Copy it exactly from the file"))
    }
}

pub(super) fn liberty(note: &Note) -> String {
    match note {
        Note::Reindented => "the old text was indented otherwise than the file, so the new text was re-indented".into(),
        Note::IndentationKept => "the old text was indented otherwise than the file. The new text is as written, so check it".into(),
        Note::BlankLines => "the old text has other blank lines than the file, whose own were kept".into(),
        Note::Spacing(line) => format!("the old text is spaced otherwise than line {line}, which was kept"),
        Note::Ungarbled(garbling) => format!("both texts were {garbling}, which was undone"),
        Note::Loose(_) => format!("the old text {note}"),
        other => other.to_string(),
    }
}

fn joined(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
}

/// For each file, a sentence on the lines at which its replacements now stand.
pub(super) fn new_lines(changes: &[Change]) -> Vec<String> {
    let (mut files, mut indexes) = (Vec::<(&str, Vec<Range<usize>>)>::new(), HashMap::default());
    for (change, lines) in changes.iter().filter_map(|it| Some((it, it.lines.as_ref()?))) {
        let index = *indexes.entry(change.file()).or_insert(files.len());
        files.extend((index == files.len()).then(|| (&*change.path, Vec::new())));
        let ranges = &mut files[index].1;
        // A write or an amendment leaves no earlier line where it was.
        ranges.retain(|_| !lines.is_empty() && lines[0].old.start > 0);
        ranges.iter_mut().for_each(|it| *it = moved(it.start, lines)..moved(it.end, lines));
        ranges.extend(lines.iter().map(|it| it.new.clone()).filter(|_| !change.unchanged));
    }
    files
        .into_iter()
        .filter_map(|(path, ranges)| Some(format!("{path}: the change is at {}.", listed(ranges)?)))
        .collect()
}

/// Where a line is after these changes.
fn moved(line: usize, changes: &[LineChange]) -> usize {
    let above = changes[..changes.partition_point(|it| it.old.start < line)].last();
    above.map_or(line, |it| match line.checked_sub(it.old.end) {
        Some(below) => it.new.end + below,
        None => it.new.end.min(it.new.start + line - it.old.start),
    })
}

fn listed(mut ranges: Vec<Range<usize>>) -> Option<String> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|range, before| {
        let is_joined = range.start < before.end.max(before.start + 1);
        before.end = if is_joined { before.end.max(range.end) } else { before.end };
        is_joined
    });
    let shown = |it: &Range<usize>| {
        if it.len() > 1 { format!("{}-{}", it.start, it.end - 1) } else { it.start.to_string() }
    };
    let plural = if ranges.len() > 1 || ranges.first()?.len() > 1 { "s" } else { "" };
    let more = if ranges.len() > LISTED_RANGES {
        format!(" and {} more places", ranges.len() - LISTED_RANGES)
    } else {
        String::new()
    };
    Some(format!(
        "line{plural} {}{more}",
        ranges.iter().take(LISTED_RANGES).map(shown).collect::<Vec<_>>().join(", ")
    ))
}
