//! What to say about one hunk: why it was refused, or which liberty was taken with it.

use v4a_matcher::{HunkError, HunkErrorKind, Note};

use super::difference::cause_of;
use super::text::{clipped, problem};
use crate::json::{Line, Problem};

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
            problem("header_not_found", message)
        }
        Kind::NotFound(lines) => {
            let line = found.map(|line| line.number).or(error.gap.map(|(first, _)| first));
            Problem { line, ..problem("not_found", not_found(error, lines)) }
        }
        Kind::AboveAnchor(line) => at(
            line,
            "above_anchor",
            format!(
                "its old lines are at line {line}, but not below its anchor{}: its header, or the \
                 context-only hunk before it",
                error.anchor.map(|anchor| format!(" at line {anchor}")).unwrap_or_default()
            ),
        ),
        Kind::NotAtEnd(line) => at(
            line,
            "not_at_end",
            format!(
                "its old lines are at line {line}, which is not the end of the file. Drop '*** End of File', or the remark about a missing newline"
            ),
        ),
        Kind::OutOfOrder(line) => at(
            line,
            "out_of_order",
            format!(
                "it fits at line {line}, which is not below the hunk before it. Write hunks from top to bottom"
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
                ..problem("ambiguous", message)
            };
        }
        Kind::AlreadyApplied(line) => at(
            line,
            "already_applied",
            format!(
                "already applied: its new lines are at line {line}. If that is the place you meant, leave it out; \
                 if not, or to add them again, quote more context"
            ),
        ),
        Kind::Overlap { other, line } => at(
            line,
            "overlap",
            format!("it overlaps hunk {} at line {line}. Merge the two into one hunk", other + 1),
        ),
        Kind::UnclearBlankLines(line) => at(
            line,
            "unclear_blank_lines",
            format!(
                "near line {line} the file's blank lines differ from the hunk's, so it is unclear on which side of \
             them the change goes. Quote the blank lines too"
            ),
        ),
        Kind::UnclearIndentation(line) => at(
            line,
            "unclear_indentation",
            format!(
                "it is indented otherwise than the file at line {line}, and it is unclear how to indent its \
             added lines. Use the file's own tabs and spaces"
            ),
        ),
        Kind::OnlyNumbers(line) => at(
            line,
            "no_context",
            format!(
                "it has no context, and the number {line} alone cannot be checked. Quote the lines around it"
            ),
        ),
        Kind::TooCostly(line) => at(
            line,
            "too_large",
            "the limit on searching was reached before its place was certain. Copy its lines exactly, \
             quote some that are rare in the file, or split the patch".into(),
        ),
        Kind::UnclearGap(line) => at(
            line,
            "unclear_gap",
            format!(
                "it skips {}, so it is unclear where its change goes or what it removes. Quote all that lies \
                 between its old lines",
                lines(error.gap.unwrap_or((*line, *line)))
            ),
        ),
        Kind::Placeholder(line) => at(
            line,
            "placeholder",
            format!(
                "it does not match the file exactly at line {line}, and it adds a placeholder, which would be written \
                 as it is. Copy the old lines exactly, and write the new ones in full"
            ),
        ),
        Kind::Rival { line, rival } => at(
            rival,
            "rival_place",
            format!(
                "ambiguous: it could be applied at line {line}, but line {rival} is as likely to be meant. \
                 Copy the lines of the place you mean exactly, under an '@@ header' that encloses it"
            ),
        ),
        Kind::HeaderOutside { header, line } => at(
            line,
            "header_not_found",
            format!("the header '@@ {header}' is at line {line}, which is not inside the header above it"),
        ),
        Kind::NoContext => problem(
            "no_context",
            "it has no context, so it is unclear where its lines go. Quote the lines around them, or \
             end it with '*** End of File' to append them",
        ),
        Kind::SplitsBlock(line) => at(
            line,
            "splits_block",
            format!(
                "its lines would go directly after its anchor at line {line}, and cut that block in two. Quote \
                 the lines above and below them in the same hunk, and check their indentation"
            ),
        ),
        Kind::Garbled(garbling) => Problem {
            line: found.map(|line| line.number),
            ..problem("garbled_text", format!("its text is {garbling}. Write each line as it is to stand in the file, the added ones too"))
        },
        _ => problem("not_found", "it has no place in the file"),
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

pub(super) fn hunk_code(note: &Note) -> &'static str {
    match note {
        Note::Loose(_) => "loose_match",
        Note::HeaderPrefix => "header_prefix",
        Note::OutOfOrder => "out_of_order",
        Note::SharedContext => "shared_context",
        Note::Reindented => "reindented",
        Note::IndentationKept => "indentation_kept",
        Note::BlankLines => "blank_lines",
        Note::Misquoted(_) => "misquoted_context",
        Note::TieBroken => "tie_broken",
        Note::Skipped(_) => "skipped_context",
        Note::MissingComment(_) => "missing_comment",
        Note::Spacing(_) => "inner_spacing",
        Note::BelowBlock => "below_block",
        Note::Ungarbled(_) => "garbling_undone",
        Note::EndsBlock => "end_of_block",
        Note::Placeholder => "placeholder",
        _ => "repaired",
    }
}
