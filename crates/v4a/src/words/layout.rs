//! Fits the problems of a failed patch into a message of bounded size.
//!
//! Naming every failing hunk comes first, then each one's differing line, then the text around it.

use std::fmt::Write;

use v4a_applier::Cause;
use v4a_matcher::MatchError;

use super::success::letter;
use super::text::{clipped, printable, shown_path};
use crate::ErrorKind;
use crate::json::{Note, Problem};

const TOTAL_BYTES: usize = 7800;
/// Of the total, what is kept for naming the problems that get no sentence of their own.
const INDEX_BYTES: usize = 2400;
const PATH_BYTES: usize = 200;
const LISTED_CHANGES: usize = 8;
const LISTED_NOTES: usize = 4;

/// What was asked for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Subject {
    Patch,
    /// Replacements, insertions or whole files.
    Edit,
    Read,
    Undo,
    /// A call of which it is not known what it asks for.
    Call,
}

pub(super) fn failure(
    kind: &ErrorKind,
    problems: &[Problem],
    notes: &[Note],
    subject: Subject,
) -> String {
    let mut text = opening(kind, subject);
    for note in notes.iter().take(LISTED_NOTES) {
        let _ = write!(text, "\nNote: {}", printable(&clipped(&note.message, 2 * PATH_BYTES)));
    }
    let mut heads = Vec::<String>::new();
    let closing = closing(kind);
    let mut used = text.len() + closing.len();
    for problem in problems {
        let head = head(problem);
        let is_last = heads.len() + 1 == problems.len();
        if used + head.len() + if is_last { 0 } else { INDEX_BYTES } > TOTAL_BYTES {
            break;
        }
        used += head.len();
        heads.push(head);
    }
    let index = index(&problems[heads.len()..], TOTAL_BYTES.saturating_sub(used));
    let mut room = TOTAL_BYTES.saturating_sub(used + index.len());
    for (position, (head, problem)) in heads.iter().zip(problems).enumerate() {
        let excerpt = excerpt(problem, room / (heads.len() - position));
        room -= excerpt.len();
        text.extend([head.as_str(), &excerpt]);
    }
    text + &index + &closing
}

/// Without this, a model often rewrites the hunks that were right, or leaves them out.
fn closing(kind: &ErrorKind) -> String {
    let fitting = match kind {
        ErrorKind::Apply(error) => error.fitting_hunks,
        ErrorKind::Text(Cause::Match(MatchError::Hunks(errors))) => {
            errors.first().and_then(|it| it.fitting_hunks)
        }
        _ => None,
    };
    match fitting {
        None | Some(0) => String::new(),
        Some(1) => "\n\nThe other hunk fits. Send it again as it is.".into(),
        Some(count) => format!("\n\nThe other {count} hunks fit. Send them again as they are."),
    }
}

fn opening(kind: &ErrorKind, subject: Subject) -> String {
    let subject = match subject {
        _ if matches!(
            kind,
            ErrorKind::NothingToUndo
                | ErrorKind::PastHistory
                | ErrorKind::BadCheckpoint(_)
                | ErrorKind::BadPattern(_)
        ) =>
        {
            return "Nothing was changed.".into();
        }
        Subject::Read => return "Nothing was read.".into(),
        Subject::Patch => "The patch",
        Subject::Edit => "The edit",
        Subject::Undo => "The undo",
        Subject::Call => "The call",
    };
    let mut text = format!("{subject} was not applied. Nothing was changed.");
    let ErrorKind::Apply(error) = kind else { return text };
    let changes = error.delta.changes();
    if error.undo_failure.is_some() {
        text = format!("{subject} failed, and so did undoing it.");
    } else if !changes.is_empty() || !error.delta.is_certain() {
        text = format!("{subject} failed part of the way through.");
    }
    for change in changes.iter().take(LISTED_CHANGES) {
        let _ = write!(
            text,
            "\nThis change remains: {} {}",
            letter(change.kind),
            clipped(shown_path(change), PATH_BYTES)
        );
    }
    if let Some(more @ 1..) = changes.len().checked_sub(LISTED_CHANGES) {
        let _ = write!(text, "\nSo do {more} more.");
    }
    if !error.delta.is_certain() {
        text.push_str("\nThe state of the paths below is unknown: check them.");
    }
    printable(&text).into()
}

fn head(problem: &Problem) -> String {
    let mut text = String::from("\n\n");
    if let Some(path) = &problem.path {
        let _ = write!(
            text,
            "{}: ",
            clipped(&path.replace('\t', "\\t").replace('\n', "\\n"), PATH_BYTES)
        );
    }
    if let Some(hunk) = problem.hunk {
        let _ = write!(text, "hunk {hunk}: ");
    }
    text.push_str(&problem.message);
    if !text.ends_with(['.', '?', '\n']) {
        text.push('.');
    }
    if let Some(expected) = &problem.expected {
        let (label, found) = match &problem.found {
            Some(line) => (format!("line {} has:", line.number), line.text.as_str()),
            None => ("the file has".into(), "no line there"),
        };
        let own = if problem.hunk.is_some() { "the hunk has:" } else { "the old text has:" };
        let width = label.len().max(own.len());
        let _ = write!(text, "\n  {own:width$} {expected}\n  {label:width$} {found}");
    }
    printable(&text).into()
}

/// As many of the nearest lines as fit, keeping those closest to the difference.
fn excerpt(problem: &Problem, room: usize) -> String {
    let title = if problem.candidates.is_empty() {
        "\n  Nearest text in the file:"
    } else {
        "\n  Possible headers:"
    };
    let width = problem.nearest.last().map_or(0, |line| line.number.to_string().len());
    let show = |line: &crate::json::Line| {
        format!("\n  {:width$} | {}", line.number, printable(&line.text))
    };
    let lines: Vec<_> = problem.nearest.iter().map(show).collect();
    let focus =
        problem.nearest.iter().position(|line| Some(line.number) == problem.line).unwrap_or(0);
    let (mut shown, mut size) =
        (0..lines.len(), title.len() + lines.iter().map(String::len).sum::<usize>());
    while size > room {
        let is_head_further =
            focus.saturating_sub(shown.start) > shown.end.saturating_sub(focus + 1);
        let Some(dropped) = (if is_head_further { shown.next() } else { shown.next_back() }) else {
            break;
        };
        size -= lines[dropped].len();
    }
    if shown.is_empty() { String::new() } else { format!("{title}{}", lines[shown].concat()) }
}

/// Names the remaining problems by file and hunk, with runs of hunks as ranges.
fn index(problems: &[Problem], room: usize) -> String {
    let mut text = String::from(if problems.is_empty() { "" } else { "\n\nThese failed too:" });
    let mut named = 0;
    for file in problems.chunk_by(|a, b| a.path == b.path) {
        let path = clipped(file[0].path.as_deref().unwrap_or("the text"), PATH_BYTES);
        let mut before = format!("\n{}", printable(&path));
        let mut separator = ": hunk ";
        for run in file.chunk_by(|a, b| a.hunk.is_some() && a.hunk.map(|hunk| hunk + 1) == b.hunk) {
            let entry = match (run[0].hunk, run[run.len() - 1].hunk) {
                (Some(first), Some(last)) if first < last => {
                    format!("{before}{separator}{first}-{last}")
                }
                (Some(only), _) => format!("{before}{separator}{only}"),
                (None, _) => format!("{before} ({})", run[0].code),
            };
            if text.len() + entry.len() + 32 > room {
                return format!("{text}\n… and {} more.", problems.len() - named);
            }
            text.push_str(&entry);
            (before, separator, named) = (String::new(), ", ", named + run.len());
        }
    }
    text
}
