//! Names each problem, and says how to fix it.

use v4a_applier::{Attempt, Cause, DamageKind, Failure};
use v4a_matcher::MatchError;
use v4a_parser::ParseErrorKind;

use super::edited_lines::listed;
use super::hunk::of_hunk;
use super::replace::{of_encoding, of_replacement};
use super::review::difference;
use super::text::{clipped, problem};
use crate::error_kind::{Unseen, UnseenKind};
use crate::json::Problem;
use crate::{ErrorCode, ErrorKind};

pub(crate) fn problems(kind: &ErrorKind) -> Vec<Problem> {
    vec![match kind {
        ErrorKind::Apply(error) => {
            let undo = error.undo_failure.iter().map(|failure| not_put_back(failure));
            return error.failures.iter().flat_map(of_failure).chain(undo).collect();
        }
        ErrorKind::Text(cause) => return of_cause(cause, Attempt::Read, &[]),
        ErrorKind::Parse(error) => match &error.kind {
            ParseErrorKind::TooLarge { .. }
            | ParseErrorKind::TooManyOperations { .. }
            | ParseErrorKind::TooManyLines { .. } => {
                problem(ErrorCode::TooLarge, format!("{}; split it", error.kind))
            }
            kind => {
                let code = match kind {
                    ParseErrorKind::MissingEnd | ParseErrorKind::CutOffDiff => ErrorCode::CutOff,
                    ParseErrorKind::Unsupported { .. }
                    | ParseErrorKind::DiffInMessage
                    | ParseErrorKind::Attachment => ErrorCode::UnsupportedDiff,
                    _ => ErrorCode::Syntax,
                };
                Problem { line: Some(error.line), ..problem(code, format!("patch {error}")) }
            }
        },
        ErrorKind::Input(error) => {
            problem(ErrorCode::BadInput, format!("cannot read the input: {error}"))
        }
        ErrorKind::Empty => {
            problem(ErrorCode::EmptyPatch, "the patch has no Add, Delete or Update operation")
        }
        ErrorKind::Root { path, source } => problem(
            ErrorCode::BadDirectory,
            format!("cannot open the directory {}: {source}", path.display()),
        ),
        ErrorKind::BarePatch => {
            problem(ErrorCode::BarePatch, v4a_invocation::CallError::BarePatch.to_string())
        }
        ErrorKind::BadCall(why) => problem(ErrorCode::BadCall, why),
        ErrorKind::UnknownEnvironment(id) => {
            problem(ErrorCode::UnknownEnvironment, format!("there is no environment '{id}'"))
        }
        ErrorKind::NotApproved => problem(ErrorCode::NotApproved, "it was not approved"),
        ErrorKind::Rejected(reason) => Problem {
            message: format!("it was rejected in review: {}", clipped(reason, 4000)),
            ..problem(ErrorCode::NotApproved, "")
        },
        ErrorKind::Unseen(unseen) => {
            Problem { path: Some(unseen.path.clone()), ..of_unseen(unseen) }
        }
        ErrorKind::Repeated(path) => Problem {
            path: Some(path.clone()),
            ..problem(
                ErrorCode::AlreadyApplied,
                "this very edit is already applied. Its old text is gone, and what is left is only \
                 like it. If you mean that too, copy it exactly from the file",
            )
        },
        ErrorKind::BadPattern(error) => problem(ErrorCode::BadPattern, error.to_string()),
        ErrorKind::BadCheckpoint(why) => problem(ErrorCode::BadCheckpoint, why),
        ErrorKind::UnfinishedCall(status) => problem(
            ErrorCode::UnfinishedCall,
            format!(
                "the call's status is {status}, so it may be cut off; send it when it is complete"
            ),
        ),
        ErrorKind::BadChoice(why) => problem(ErrorCode::BadChoice, why),
        ErrorKind::UnknownPlan(id) => problem(
            ErrorCode::UnknownPlan,
            format!(
                "there is no dry run '{id}': it failed, is committed or is too old; run it again"
            ),
        ),
        ErrorKind::NothingToUndo => problem(ErrorCode::NothingToUndo, "there is nothing to undo"),
        ErrorKind::PastHistory => problem(
            ErrorCode::NothingToUndo,
            "there is nothing more to undo: the earlier commits are past the limit of the history",
        ),
    }]
}

fn of_unseen(unseen: &Unseen) -> Problem {
    match &unseen.kind {
        UnseenKind::File => problem(
            ErrorCode::NotRead,
            "has not been read, and this edit quotes none of it. Read it first",
        ),
        UnseenKind::Change { earlier, present } => {
            let how = match earlier {
                Some(earlier) => difference(Some(earlier), Some(present), unseen.encoding),
                None => ". Read it again".into(),
            };
            let message = format!(
                "has changed since it was last read, and this edit would not notice. Send the edit \
                 again so that it keeps that change, unless you mean to drop it. The file differs from \
                 what you saw{how}"
            );
            // The difference has its own limit on length.
            Problem { message, ..problem(ErrorCode::FileChanged, "") }
        }
        UnseenKind::Lines(lines) => problem(
            ErrorCode::NotRead,
            format!(
                "this edit would drop {}, which you have not seen. View that part first, or replace only \
                 the text that should change",
                listed(lines).unwrap_or_default()
            ),
        ),
        UnseenKind::Place(line) => problem(
            ErrorCode::NotRead,
            format!("you have not seen the text around line {line}. View it first"),
        ),
    }
}

fn not_put_back(failure: &Failure) -> Problem {
    Problem {
        path: Some(failure.path.clone()),
        ..problem(ErrorCode::UndoFailed, format!("could not be put back: {}", failure.cause))
    }
}

fn of_failure(failure: &Failure) -> Vec<Problem> {
    if failure.attempt == Attempt::Undo {
        return vec![not_put_back(failure)];
    }
    let mut problems = of_cause(&failure.cause, failure.attempt, &failure.namesakes);
    for problem in &mut problems {
        problem.path = Some(failure.path.clone());
    }
    problems
}

fn of_cause(cause: &Cause, attempt: Attempt, namesakes: &[String]) -> Vec<Problem> {
    let plain = |code| vec![problem(code, cause.to_string())];
    let advised = |code, advice: &str| vec![problem(code, format!("{cause}. {advice}"))];
    match cause {
        Cause::Match(error) => of_match(error),
        Cause::Io(_) if attempt == Attempt::Enter => plain(ErrorCode::BadDirectory),
        Cause::Io(error) => {
            let doing = match attempt {
                Attempt::Read => "read it",
                Attempt::CreateParents => "create its directory",
                Attempt::Delete | Attempt::RemoveOriginal => "remove it",
                Attempt::Recover => "recover an interrupted patch",
                Attempt::Write
                | Attempt::Enter
                | Attempt::Undo
                | Attempt::Revert
                | Attempt::Merge
                | Attempt::TakeBack => "write it",
            };
            vec![problem(ErrorCode::Io, format!("cannot {doing}: {error}"))]
        }
        Cause::Missing { suggestion } => {
            let others = namesakes.iter().filter(|path| Some(*path) != suggestion.as_ref());
            match &suggestion.iter().chain(others).map(String::as_str).collect::<Vec<_>>()[..] {
                [] => plain(ErrorCode::MissingFile),
                paths => advised(
                    ErrorCode::MissingFile,
                    &format!("Did you mean {}?", paths.join(" or ")),
                ),
            }
        }
        Cause::NotAsQuoted(_) => advised(
            ErrorCode::NotAsQuoted,
            "Read it again. To delete it whatever it holds, write '*** Delete File:' without lines",
        ),
        Cause::Mode => {
            advised(ErrorCode::UnsupportedDiff, "Leave out the mode line, and use chmod")
        }
        Cause::Damage(damage) => plain(match damage.kind {
            DamageKind::Placeholder => ErrorCode::Placeholder,
            DamageKind::Garbled => ErrorCode::GarbledText,
            DamageKind::Binary => ErrorCode::BinaryFile,
            DamageKind::Undecoded => ErrorCode::Encoding,
        }),
        Cause::NotNew => advised(ErrorCode::FileExists, "Edit it, or choose another name"),
        Cause::Directory | Cause::Special => plain(ErrorCode::NotAFile),
        Cause::Exists => advised(
            ErrorCode::FileExists,
            "To replace it, put '*** Delete File:' for it first (Delete then Add)",
        ),
        Cause::ReadOnly => plain(ErrorCode::ReadOnly),
        Cause::TooLarge(_) | Cause::TooDeep(_) | Cause::TooManyDirectories(_) => {
            plain(ErrorCode::TooLarge)
        }
        Cause::BadPath | Cause::UnclearPath(_) | Cause::WindowsPath(_) => plain(ErrorCode::BadPath),
        Cause::OutsideRoot(_) | Cause::ForeignPath(_) => plain(ErrorCode::OutsideRoot),
        Cause::GitDirectory | Cause::Reserved => plain(ErrorCode::ProtectedPath),
        Cause::Denied => advised(ErrorCode::Denied, "Leave it alone"),
        Cause::Replace { earlier_edits, error } => {
            let mut problem = of_replacement(error);
            if let earlier @ 1.. = earlier_edits {
                problem.message.insert_str(0, &format!("edit {}: ", earlier + 1));
            }
            vec![problem]
        }
        Cause::Changed if attempt == Attempt::Revert => {
            advised(ErrorCode::FileChanged, "Undo with merge, which keeps those edits")
        }
        Cause::Changed if attempt == Attempt::Merge => advised(
            ErrorCode::FileChanged,
            "An undo would lose that, even with merge. Take that change back first, or edit the file instead",
        ),
        Cause::Changed if attempt == Attempt::TakeBack => {
            advised(ErrorCode::FileChanged, "An undo would lose that. Edit the file instead")
        }
        Cause::Changed => advised(ErrorCode::FileChanged, "Read it again, then retry"),
        Cause::Locked(_) => advised(ErrorCode::Locked, "Retry later"),
        Cause::Cancelled => plain(ErrorCode::Cancelled),
        Cause::BadJournal(_) => plain(ErrorCode::BadJournal),
        Cause::Inexact => plain(ErrorCode::Inexact),
        Cause::NeedsOtherPart => plain(ErrorCode::BadChoice),
    }
}

fn of_match(error: &MatchError) -> Vec<Problem> {
    let MatchError::Hunks(errors) = error else { return vec![of_encoding(error)] };
    errors.iter().map(of_hunk).collect()
}
