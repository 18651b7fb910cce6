//! Names each problem, and says how to fix it.

use v4a_applier::{Attempt, Cause, Failure};
use v4a_matcher::{HunkError, HunkErrorKind, MatchError};
use v4a_parser::ParseErrorKind;

use super::clipped;
use crate::ErrorKind;
use crate::json::{Line, Problem};

const MESSAGE_BYTES: usize = 480;

fn problem(code: &'static str, message: impl AsRef<str>) -> Problem {
    Problem { code, message: clipped(message.as_ref(), MESSAGE_BYTES).into(), ..Problem::default() }
}

pub(crate) fn problems(kind: &ErrorKind) -> Vec<Problem> {
    vec![match kind {
        ErrorKind::Apply(error) => {
            let undo = error.undo_failure.iter().map(|failure| Problem {
                path: Some(failure.path.clone()),
                ..problem("undo_failed", format!("could not be put back: {}", failure.cause))
            });
            return error.failures.iter().flat_map(of_failure).chain(undo).collect();
        }
        ErrorKind::Match(error) => return of_match(error),
        ErrorKind::Parse(error) => match &error.kind {
            ParseErrorKind::TooLarge { .. } | ParseErrorKind::TooManyOperations { .. } => {
                problem("too_large", format!("{}; split it", error.kind))
            }
            ParseErrorKind::OutsideEnvelope(line) if line.contains('\r') => Problem {
                line: Some(error.line),
                ..problem("syntax", "the patch's lines end in a lone CR; save it with LF or CRLF")
            },
            kind => {
                let code = if *kind == ParseErrorKind::MissingEnd { "cut_off" } else { "syntax" };
                Problem { line: Some(error.line), ..problem(code, format!("patch {error}")) }
            }
        },
        ErrorKind::Input(error) => problem("bad_input", format!("cannot read the input: {error}")),
        ErrorKind::Empty => {
            problem("empty_patch", "the patch has no Add, Delete or Update operation")
        }
        ErrorKind::Root { path, source } => problem(
            "bad_directory",
            format!("cannot open the directory {}: {source}", path.display()),
        ),
        ErrorKind::BarePatch => {
            problem("bare_patch", v4a_invocation::CallError::BarePatch.to_string())
        }
        ErrorKind::BadCall(why) => problem("bad_call", why),
        ErrorKind::UnknownEnvironment(id) => {
            problem("unknown_environment", format!("there is no environment '{id}'"))
        }
        ErrorKind::NotApproved => problem("not_approved", "the patch was not approved"),
    }]
}

fn of_failure(failure: &Failure) -> Vec<Problem> {
    let cause = &failure.cause;
    let plain = |code| vec![problem(code, cause.to_string())];
    let advised = |code, advice: &str| vec![problem(code, format!("{cause}. {advice}"))];
    let mut problems = match cause {
        Cause::Match(error) => of_match(error),
        Cause::Io(_) if failure.attempt == Attempt::Enter => plain("bad_directory"),
        Cause::Io(error) => {
            let doing = match failure.attempt {
                Attempt::Read => "read it",
                Attempt::CreateParents => "create its directory",
                Attempt::Delete | Attempt::RemoveOriginal => "remove it",
                Attempt::Recover => "recover an interrupted patch",
                _ => "write it",
            };
            vec![problem("io", format!("cannot {doing}: {error}"))]
        }
        Cause::Missing { suggestion: Some(close) } => {
            advised("missing_file", &format!("Did you mean {close}?"))
        }
        Cause::Missing { .. } => plain("missing_file"),
        Cause::Directory | Cause::Special => plain("not_a_file"),
        Cause::Exists => advised(
            "file_exists",
            "To replace it, put '*** Delete File:' for it first (Delete then Add), or use --overwrite",
        ),
        Cause::ReadOnly => plain("read_only"),
        Cause::TooLarge(_) => plain("too_large"),
        Cause::BadPath => plain("bad_path"),
        Cause::OutsideRoot(_) => plain("outside_root"),
        Cause::GitDirectory | Cause::Reserved => plain("protected_path"),
        Cause::Changed => advised("file_changed", "Read it again, then retry"),
        Cause::Locked(_) => advised("locked", "Retry later"),
        Cause::Cancelled => plain("cancelled"),
        Cause::BadJournal(_) => plain("bad_journal"),
        Cause::Inexact => plain("inexact"),
        _ => plain("io"),
    };
    problems.iter_mut().for_each(|problem| problem.path = Some(failure.path.clone()));
    problems
}

fn of_match(error: &MatchError) -> Vec<Problem> {
    match error {
        MatchError::Hunks(errors) => errors.iter().map(of_hunk).collect(),
        MatchError::NotUtf8 | MatchError::NulBytes => {
            vec![problem("encoding", format!("{error} (--encoding LABEL)"))]
        }
        _ => vec![problem("encoding", error.to_string())],
    }
}

fn of_hunk(error: &HunkError) -> Problem {
    use HunkErrorKind as Kind;
    let at = |line: &usize, code, message: String| Problem {
        line: Some(*line),
        ..problem(code, message)
    };
    let found = error.difference.as_ref().and_then(|difference| difference.found.as_ref());
    let mut problem = match &error.kind {
        Kind::HeaderNotFound(header) => problem(
            "header_not_found",
            format!(
                "no line matches the header '@@ {header}'. Quote a line above the change, or use a bare '@@'"
            ),
        ),
        Kind::NotFound(lines) => {
            let message = match lines.lines().find(|line| !line.trim().is_empty()) {
                Some(first) if error.difference.is_none() => {
                    format!("its old lines, from '{}' on, were not found", clipped(first, 160))
                }
                _ => "its old lines were not found".into(),
            };
            Problem { line: found.map(|line| line.number), ..problem("not_found", message) }
        }
        Kind::AboveAnchor(line) => at(
            line,
            "above_anchor",
            format!(
                "its old lines are at line {line}, but not below its header or the context-only hunk before it"
            ),
        ),
        Kind::NotAtEnd(line) => at(
            line,
            "not_at_end",
            format!(
                "its old lines are at line {line}, which is not the end of the file. Drop '*** End of File'"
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
             them the added lines go. Quote the blank lines too"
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
            format!(
                "it fits at line {line}, but there is too much to search to rule out another place. Write hunks \
             from top to bottom, with the file's indentation and headers that enclose them, or split the patch"
            ),
        ),
        _ => problem("not_found", "it has no place in the file"),
    };
    problem.hunk = Some(error.hunk + 1);
    problem.expected = error.difference.as_ref().map(|difference| difference.expected.clone());
    problem.found = found.map(Line::of);
    problem.nearest = error.nearest.iter().map(Line::of).collect();
    problem
}
