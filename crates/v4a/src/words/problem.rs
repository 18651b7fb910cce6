//! Names each problem, and says how to fix it.

use v4a_applier::{Attempt, Cause, Failure};
use v4a_matcher::MatchError;
use v4a_parser::ParseErrorKind;

use super::clipped;
use super::hunk::of_hunk;
use crate::ErrorKind;
use crate::json::Problem;

const MESSAGE_BYTES: usize = 480;

pub(super) fn problem(code: &'static str, message: impl AsRef<str>) -> Problem {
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
