//! Names each problem, and says how to fix it.

use v4a_applier::{Attempt, Cause, Failure};
use v4a_matcher::MatchError;
use v4a_parser::ParseErrorKind;

use super::hunk::of_hunk;
use super::replace::of_replacement;
use super::text::{clipped, problem};
use crate::ErrorKind;
use crate::json::Problem;

pub(crate) fn problems(kind: &ErrorKind) -> Vec<Problem> {
    vec![match kind {
        ErrorKind::Apply(error) => {
            let undo = error.undo_failure.iter().map(|failure| not_put_back(failure));
            return error.failures.iter().flat_map(of_failure).chain(undo).collect();
        }
        ErrorKind::Match(error) => return of_match(error),
        ErrorKind::Parse(error) => match &error.kind {
            ParseErrorKind::TooLarge { .. }
            | ParseErrorKind::TooManyOperations { .. }
            | ParseErrorKind::TooManyLines { .. } => {
                problem("too_large", format!("{}; split it", error.kind))
            }
            kind => {
                let code = match kind {
                    ParseErrorKind::MissingEnd | ParseErrorKind::CutOffDiff => "cut_off",
                    ParseErrorKind::Unsupported { .. } => "unsupported_diff",
                    _ => "syntax",
                };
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
        ErrorKind::Rejected(reason) => Problem {
            message: format!("it was rejected in review: {}", clipped(reason, 4000)),
            ..problem("not_approved", "")
        },
        ErrorKind::NotRead { path, was_read } => Problem {
            path: Some(path.clone()),
            ..match was_read {
                true => problem(
                    "file_changed",
                    "has changed since it was last read, and this edit would not notice. Read it again, then retry",
                ),
                false => problem(
                    "not_read",
                    "has not been read, and this edit quotes none of it. Read it first",
                ),
            }
        },
        ErrorKind::Replace(error) => of_replacement(error),
        ErrorKind::BadCheckpoint(why) => problem("bad_checkpoint", why),
        ErrorKind::UnfinishedCall(status) => problem(
            "unfinished_call",
            format!(
                "the call's status is {status}, so it may be cut off; send it when it is complete"
            ),
        ),
        ErrorKind::BadChoice(why) => problem("bad_choice", why),
        ErrorKind::UnknownPlan(id) => problem(
            "unknown_plan",
            format!(
                "there is no dry run '{id}': it failed, is committed or is too old; run it again"
            ),
        ),
        ErrorKind::NothingToUndo => problem("nothing_to_undo", "there is nothing to undo"),
        ErrorKind::PastHistory => problem(
            "nothing_to_undo",
            "there is nothing more to undo: the earlier commits are past the limit of the history",
        ),
    }]
}

fn not_put_back(failure: &Failure) -> Problem {
    Problem {
        path: Some(failure.path.clone()),
        ..problem("undo_failed", format!("could not be put back: {}", failure.cause))
    }
}

fn of_failure(failure: &Failure) -> Vec<Problem> {
    let cause = &failure.cause;
    let plain = |code| vec![problem(code, cause.to_string())];
    let advised = |code, advice: &str| vec![problem(code, format!("{cause}. {advice}"))];
    let mut problems = match cause {
        _ if failure.attempt == Attempt::Undo => vec![not_put_back(failure)],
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
        Cause::Missing { suggestion } => {
            let others = failure.namesakes.iter().filter(|path| Some(*path) != suggestion.as_ref());
            match &suggestion.iter().chain(others).map(String::as_str).collect::<Vec<_>>()[..] {
                [] => plain("missing_file"),
                paths => advised("missing_file", &format!("Did you mean {}?", paths.join(" or "))),
            }
        }
        Cause::NotAsQuoted(_) => advised(
            "not_as_quoted",
            "Read it again. To delete it whatever it holds, write '*** Delete File:' without lines",
        ),
        Cause::Mode => advised("unsupported_diff", "Leave out the mode line, and use chmod"),
        Cause::Garbled(_) => advised("garbled_text", "Write all of the patch as plain text"),
        Cause::Listing => advised("garbled_text", "Write the text without the numbers"),
        Cause::Truncated(_) => advised("garbled_text", "Replace only the part that should change"),
        Cause::Directory | Cause::Special => plain("not_a_file"),
        Cause::Exists => advised(
            "file_exists",
            "To replace it, put '*** Delete File:' for it first (Delete then Add)",
        ),
        Cause::ReadOnly => plain("read_only"),
        Cause::TooLarge(_) | Cause::TooDeep(_) | Cause::TooManyDirectories(_) => plain("too_large"),
        Cause::BadPath | Cause::UnclearPath(_) | Cause::WindowsPath(_) => plain("bad_path"),
        Cause::OutsideRoot(_) | Cause::ForeignPath(_) => plain("outside_root"),
        Cause::GitDirectory | Cause::Reserved => plain("protected_path"),
        Cause::Denied => advised("denied", "Leave it alone"),
        Cause::Replace(error) => {
            let mut problem = of_replacement(error);
            if let Some(earlier @ 1..) = failure.op {
                problem.message.insert_str(0, &format!("edit {}: ", earlier + 1));
            }
            vec![problem]
        }
        Cause::Changed if failure.attempt == Attempt::Revert => {
            advised("file_changed", "Undo with merge, which keeps those edits")
        }
        Cause::Changed if failure.attempt == Attempt::Merge => advised(
            "file_changed",
            "An undo would lose that, even with merge. Take that change back first, or edit the file instead",
        ),
        Cause::Changed if failure.attempt == Attempt::TakeBack => {
            advised("file_changed", "An undo would lose that. Edit the file instead")
        }
        Cause::Changed => advised("file_changed", "Read it again, then retry"),
        Cause::Locked(_) => advised("locked", "Retry later"),
        Cause::Cancelled => plain("cancelled"),
        Cause::BadJournal(_) => plain("bad_journal"),
        Cause::Inexact => plain("inexact"),
        Cause::NeedsOtherPart => plain("bad_choice"),
        _ => plain("io"),
    };
    problems.iter_mut().for_each(|problem| problem.path = Some(failure.path.clone()));
    problems
}

fn of_match(error: &MatchError) -> Vec<Problem> {
    match error {
        MatchError::Hunks(errors) => errors.iter().map(of_hunk).collect(),
        _ => vec![problem("encoding", error.to_string())],
    }
}
