//! What to say about one hunk: why it was refused, or which repair was made to it.

use v4a_matcher::{HunkError, HunkErrorKind, Note};

use super::difference::cause_of;
use super::text::{clipped, problem};
use crate::json::{Line, Problem};
use crate::{ErrorCode, NoteCode};

pub(super) fn of_hunk(error: &HunkError) -> Problem {
    use HunkErrorKind as Kind;
    let at = |line: &usize, code, message: String| Problem {
        line: Some(*line),
        ..problem(code, message)
    };
    let found = error.difference.as_ref().and_then(|difference| difference.found.as_ref());
    let mut problem = match &error.kind {
        Kind::HeaderNotFound(header) => {
            let also = error.difference.as_ref().map_or("", |_| ". One of its old lines is wrong too");
            let message = format!(
                "no line matches the header '@@ {header}'. Quote a line above the change, or use a bare '@@'{also}"
            );
            problem(ErrorCode::HeaderNotFound, message)
        }
        Kind::NotFound(lines) => {
            let line = found.map(|line| line.number).or(error.gap.map(|(first, _)| first));
            Problem { line, ..problem(ErrorCode::NotFound, not_found(error, lines)) }
        }
        Kind::AboveAnchor(line) => at(
            line,
            ErrorCode::AboveAnchor,
            format!(
                "its old lines are at line {line}, but not below its anchor{}: its header, or the \
                 context-only hunk before it",
                error.anchor.map(|anchor| format!(" at line {anchor}")).unwrap_or_default()
            ),
        ),
        Kind::NotAtEnd(line) => at(
            line,
            ErrorCode::NotAtEnd,
            format!(
                "its old lines are at line {line}, which is not the end of the file. Drop '*** End of File', or the remark about a missing newline"
            ),
        ),
        Kind::Ambiguous { candidates, count } => {
            let lines: Vec<_> = candidates.iter().map(|candidate| candidate.line).collect();
            let listed = lines.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
            let more = if *count > lines.len() { ", …" } else { "" };
            let mut nearest: Vec<_> = candidates
                .iter()
                .filter_map(|candidate| candidate.header.as_ref())
                .map(Line::of)
                .collect();
            nearest.dedup();
            let message = format!(
                "ambiguous: it fits in {count} places, at lines {listed}{more}. Add context lines, or an '@@ header' \
                 that quotes a line above the one you mean"
            );
            return Problem {
                hunk: Some(error.hunk + 1),
                candidates: lines,
                nearest,
                ..problem(ErrorCode::Ambiguous, message)
            };
        }
        Kind::AlreadyApplied(line) => at(
            line,
            ErrorCode::AlreadyApplied,
            format!(
                "already applied: its new lines are at line {line}. If that is the place you meant, leave it out; \
                 if not, or to add them again, quote more context"
            ),
        ),
        Kind::Overlap { other, line } => at(
            line,
            ErrorCode::Overlap,
            format!("it overlaps hunk {} at line {line}. Merge the two into one hunk", other + 1),
        ),
        Kind::UnclearBlankLines(line) => at(
            line,
            ErrorCode::UnclearBlankLines,
            format!(
                "near line {line} the file's blank lines differ from the hunk's, so it is unclear on which side of \
             them the change goes. Quote the blank lines too"
            ),
        ),
        Kind::UnclearIndentation(line) => at(
            line,
            ErrorCode::UnclearIndentation,
            format!(
                "it is indented otherwise than the file at line {line}, and it is unclear how to indent its \
             added lines. Use the file's own tabs and spaces"
            ),
        ),
        Kind::OnlyNumbers(line) => at(
            line,
            ErrorCode::NoContext,
            format!(
                "it has no context, and the number {line} alone cannot be checked. Quote the lines around it"
            ),
        ),
        Kind::TooCostly(line) => at(
            line,
            ErrorCode::TooLarge,
            "the limit on searching was reached before its place was certain. Copy its lines exactly, \
             quote some that are rare in the file, or split the patch".into(),
        ),
        Kind::UnclearGap(line) => at(
            line,
            ErrorCode::UnclearGap,
            format!(
                "it skips {}, so it is unclear where its change goes or what it removes. Quote all that lies \
                 between its old lines",
                lines(error.gap.unwrap_or((*line, *line)))
            ),
        ),
        Kind::RemovesAtOtherDepth(line) => at(
            line,
            ErrorCode::UnclearIndentation,
            format!(
                "it only removes lines, and line {line} has them at another depth, so they may be a copy of \
                 lines that are gone already. If you mean these, copy their indentation or quote a line next to them"
            ),
        ),
        Kind::Rival { line, rival } => at(
            rival,
            ErrorCode::RivalPlace,
            format!(
                "ambiguous: it could be applied at line {line}, but line {rival} is as likely to be meant. \
                 Copy the lines of the place you mean exactly, under an '@@ header' that encloses it"
            ),
        ),
        Kind::HeaderOutside { header, line } => at(
            line,
            ErrorCode::HeaderNotFound,
            format!("the header '@@ {header}' is at line {line}, which is not inside the header above it"),
        ),
        Kind::NoContext => problem(
            ErrorCode::NoContext,
            "it has no context, so it is unclear where its lines go. Quote the lines around them, or \
             end it with '*** End of File' to append them",
        ),
        Kind::SplitsBlock(line) => at(
            line,
            ErrorCode::SplitsBlock,
            format!(
                "its lines would go directly after its anchor at line {line}, and cut that block in two. Quote \
                 the lines above and below them in the same hunk, and check their indentation"
            ),
        ),
        Kind::Garbled(garbling) => Problem {
            line: found.map(|line| line.number),
            ..problem(ErrorCode::GarbledText, format!("its text is {garbling}. Write each line as the file is to have it, the added ones too"))
        },
    };
    if error.changes_nothing {
        problem.message += ". This hunk changes nothing, so it can be left out";
    }
    with_excerpt(Problem { hunk: Some(error.hunk + 1), ..problem }, error)
}

/// Adds the line that differs, and the text around it.
pub(super) fn with_excerpt(mut problem: Problem, error: &HunkError) -> Problem {
    problem.expected = error.difference.as_ref().map(|difference| difference.expected.clone());
    problem.found = error.difference.as_ref().and_then(|it| it.found.as_ref()).map(Line::of);
    problem.nearest = error.nearest.iter().map(Line::of).collect();
    problem
}

fn not_found(error: &HunkError, old_lines: &str) -> String {
    let mut text = String::from("its old lines were not found");
    if let Some(anchor) = error.anchor {
        text += &format!(" below its anchor at line {anchor}");
    }
    let first = old_lines.lines().find(|line| !line.trim().is_empty());
    let cause = match (&error.difference, error.gap, first) {
        (Some(difference), ..) => cause_of(difference),
        (None, Some(gap), _) => Some(format!("it skips {}", lines(gap))),
        (None, None, Some(first)) if error.nearest.is_empty() => {
            let alike =
                if error.is_unlike_the_file { "nothing in the file is like them; " } else { "" };
            Some(format!("{alike}they start with '{}'", clipped(first, 160)))
        }
        (None, None, _) => {
            error.limit.is_none().then(|| "compare its blank lines with the file's".into())
        }
    };
    let causes: Vec<_> =
        cause.into_iter().chain(error.limit.map(|limit| limit.to_string())).collect();
    if causes.is_empty() { text } else { format!("{text}: {}", causes.join(", and ")) }
}

pub(super) fn lines((first, last): (usize, usize)) -> String {
    if first < last {
        format!("the file's lines {first} to {last}")
    } else {
        format!("the file's line {first}")
    }
}

pub(super) fn hunk_code(note: &Note) -> NoteCode {
    match note {
        Note::Loose(_) | Note::Lookalike { .. } => NoteCode::LooseMatch,
        Note::HeaderPrefix => NoteCode::HeaderPrefix,
        Note::OutOfOrder => NoteCode::OutOfOrder,
        Note::SharedContext => NoteCode::SharedContext,
        Note::Reindented => NoteCode::Reindented,
        Note::IndentationKept => NoteCode::IndentationKept,
        Note::BlankLines => NoteCode::BlankLines,
        Note::Misquoted(_) => NoteCode::MisquotedContext,
        Note::TieBroken => NoteCode::TieBroken,
        Note::Skipped(_) => NoteCode::SkippedContext,
        Note::MissingComment(_) => NoteCode::MissingComment,
        Note::Spacing(_) => NoteCode::InnerSpacing,
        Note::BelowBlock => NoteCode::BelowBlock,
        Note::Ungarbled(_) => NoteCode::GarblingUndone,
        Note::EndsBlock => NoteCode::EndOfBlock,
    }
}
