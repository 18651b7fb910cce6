//! What to say about a replacement or an insertion. Its author has written no hunks.

use v4a_applier::ReplaceError;
use v4a_matcher::{Difference, HunkError, HunkErrorKind, MatchError, Note};

use super::difference::hard_to_see;
use super::hunk::{lines, with_excerpt};
use super::text::problem;
use crate::ErrorCode;
use crate::json::{Line, Problem};

const COPY_EXACTLY: &str = "Copy it exactly from the file";

pub(super) fn of_replacement(error: &ReplaceError) -> Problem {
    let advised = |code, advice: &str| problem(code, format!("{error}. {advice}"));
    let at = |line: usize, problem: Problem| Problem { line: Some(line), ..problem };
    match error {
        ReplaceError::NotFound(Some(error)) => with_excerpt(not_found(error), error),
        ReplaceError::NotFound(None) => advised(ErrorCode::NotFound, COPY_EXACTLY),
        ReplaceError::NotFoundInLine(difference) => not_found_in_line(difference),
        ReplaceError::UnclearDepth(line) => {
            let advice = "It is unclear how deep the new lines belong. Write both texts with the \
                file's own indentation, from the start of that line";
            let problem = at(line.number, advised(ErrorCode::UnclearIndentation, advice));
            Problem { nearest: vec![Line::of(line)], ..problem }
        }
        ReplaceError::UnclearBlankLine(line) => {
            let advice =
                "It is unclear on which side of it the new lines go. Quote the blank line too";
            at(*line, advised(ErrorCode::UnclearBlankLines, advice))
        }
        ReplaceError::Count { expected, found, lines } => wrong_count(*expected, *found, lines),
        ReplaceError::SeveralAlike(lines) => several_alike(lines.len(), lines.clone()),
        ReplaceError::AlreadyThere(line) => {
            let advice = "The edit seems to be already applied. If you mean to add that text once \
                more, put the whole lines above and below it in both texts";
            at(*line, advised(ErrorCode::AlreadyApplied, advice))
        }
        ReplaceError::OnlyNewText(line) => only_new_text(*line),
        ReplaceError::InsideCharacter(line) => at(
            *line,
            advised(
                ErrorCode::Encoding,
                "Start the old text earlier, at a space or a line's start",
            ),
        ),
        ReplaceError::UnclearOrder => advised(ErrorCode::Ambiguous, "Send them in separate calls"),
        ReplaceError::Overlap => advised(ErrorCode::Overlap, "Merge the two into one edit"),
        ReplaceError::EmptyOld => {
            advised(ErrorCode::BadCall, "Quote the text to replace, or write the whole file")
        }
        ReplaceError::PastEnd(count) => {
            problem(ErrorCode::BadCall, format!("{error} lines. Give a number from 0 to {count}"))
        }
        ReplaceError::Text(error) => of_encoding(error),
        ReplaceError::TooLarge(_) => advised(ErrorCode::TooLarge, "Send fewer at a time"),
    }
}

pub(super) fn of_encoding(error: &MatchError) -> Problem {
    let advice = match error {
        MatchError::NotUtf8 => {
            ". Edit only its ASCII text, or convert it with a program such as iconv. A copy that you \
             write would lose the characters that cannot be decoded"
        }
        _ => "",
    };
    problem(ErrorCode::Encoding, format!("{error}{advice}"))
}

fn wrong_count(expected: usize, found: usize, lines: &[usize]) -> Problem {
    let more = if found > lines.len() { ", …" } else { "" };
    let is_capped = expected == 1 && found == ReplaceError::MOST_COUNTED;
    let or_more = if is_capped { " or more" } else { "" };
    let places =
        format!("the old text occurs {found}{or_more} times, at lines {}{more}", joined(lines));
    let problem = match expected {
        1 => problem(
            ErrorCode::Ambiguous,
            format!("{places}. Add text around it until it occurs once, or ask to replace all"),
        ),
        _ => problem(
            ErrorCode::WrongCount,
            format!("{places}. You expected {expected}; correct the count or the text"),
        ),
    };
    Problem { candidates: lines.to_vec(), ..problem }
}

fn several_alike(count: usize, candidates: Vec<usize>) -> Problem {
    let message = format!(
        "the old text was not found exactly, and {count} places are like it, at lines {}. Copy the one \
         you mean exactly, with the text around it",
        joined(&candidates)
    );
    Problem { candidates, ..problem(ErrorCode::Ambiguous, message) }
}

fn only_new_text(line: usize) -> Problem {
    let message = format!(
        "the old text was not found, but the new text is at line {line}. The edit may be applied \
         already. If it is not, copy the old text exactly from the file"
    );
    Problem { line: Some(line), ..problem(ErrorCode::AlreadyApplied, message) }
}

fn not_found_in_line(difference: &Difference) -> Problem {
    let found = difference.found.as_ref();
    let number = found.map(|line| line.number);
    let cause = hard_to_see(&aligned(difference), "the old text");
    let cause = cause.or(number.map(|number| format!("a part of line {number} is like it")));
    let message =
        format!("the old text was not found: {}. {COPY_EXACTLY}", cause.unwrap_or_default());
    Problem {
        line: number,
        expected: Some(difference.expected.clone()),
        found: found.map(Line::of),
        ..problem(ErrorCode::NotFound, message)
    }
}

/// The difference, with the file's line cut to start where the old text's first word does.
fn aligned(difference: &Difference) -> Difference {
    let mut aligned = difference.clone();
    let first_word = difference.expected.split(' ').next().unwrap_or_default();
    if let Some(found) = &mut aligned.found {
        found.text.drain(..found.text.find(first_word).unwrap_or(0));
    }
    aligned
}

fn not_found(error: &HunkError) -> Problem {
    let found = error.difference.as_ref().and_then(|it| it.found.as_ref()).map(|it| it.number);
    let (code, line, cause) = match &error.kind {
        HunkErrorKind::AlreadyApplied(line) => return only_new_text(*line),
        HunkErrorKind::Ambiguous { candidates, count } => {
            return several_alike(*count, candidates.iter().map(|it| it.line).collect());
        }
        HunkErrorKind::RemovesAtOtherDepth(line) => {
            let cause = format!(
                "line {line} has it at another depth, which may be a copy of text that is gone already"
            );
            (ErrorCode::NotFound, Some(*line), Some(cause))
        }
        HunkErrorKind::Garbled(garbling) => {
            (ErrorCode::GarbledText, found, Some(format!("it is {garbling}")))
        }
        HunkErrorKind::UnclearIndentation(line) => {
            let cause =
                "the file has other tabs or spaces, so the new lines' indentation is unclear";
            (ErrorCode::NotFound, Some(*line), Some(cause.into()))
        }
        HunkErrorKind::UnclearBlankLines(line) => {
            (ErrorCode::NotFound, Some(*line), Some("the file has other blank lines".into()))
        }
        _ if error.is_unlike_the_file => {
            (ErrorCode::NotFound, None, Some("nothing in the file is like it".into()))
        }
        _ => match (&error.difference, error.gap) {
            (Some(difference), _) => {
                (ErrorCode::NotFound, found, hard_to_see(difference, "the old text"))
            }
            (None, gap) => (
                ErrorCode::NotFound,
                gap.map(|it| it.0),
                gap.map(|gap| format!("it skips {}", lines(gap))),
            ),
        },
    };
    let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
    Problem { line, ..problem(code, format!("the old text was not found{cause}. {COPY_EXACTLY}")) }
}

pub(super) fn repair(note: &Note) -> String {
    match note {
        Note::Reindented => "the old text was indented otherwise than the file, so the new text was re-indented".into(),
        Note::IndentationKept => "the old text was indented otherwise than the file. The new text is as written, so check it".into(),
        Note::BlankLines => "the old text has other blank lines than the file, whose own were kept".into(),
        Note::Spacing(line) => format!("the old text is spaced otherwise than line {line}, which was kept"),
        Note::Ungarbled(garbling) => format!("both texts were {garbling}, which was undone"),
        Note::Loose(_) => format!("the old text {note}"),
        Note::Lookalike { .. } => format!("the old text {note}. The unchanged parts keep the file's characters"),
        other => other.to_string(),
    }
}

fn joined(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
}
