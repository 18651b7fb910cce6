//! Codex's messages. They are protocol: harnesses and trained models match on them.

use std::io;
use std::path::{Component, Path};

use v4a_applier::{Attempt, Cause, Failure, WindowsPathError};
use v4a_matcher::{HunkErrorKind, MatchError};
use v4a_parser::{ParseError, ParseErrorKind};

use super::text::printable;
use crate::ErrorKind;

const WINDOWS_FILE_NOT_FOUND: i32 = 2;
const WINDOWS_PATH_NOT_FOUND: i32 = 3;
const WINDOWS_INVALID_NAME: i32 = 123;

/// `None` for what cannot happen in Codex.
pub(super) fn failure(kind: &ErrorKind) -> Option<String> {
    match kind {
        ErrorKind::Input(error) => {
            Some(format!("Error: Failed to read PATCH from stdin.\n{}", system(error)))
        }
        ErrorKind::Parse(error) => parse_error(error),
        ErrorKind::Empty => Some("No files were modified.".into()),
        // Codex's words cannot tell what remains.
        ErrorKind::Apply(error) if error.undo_failure.is_some() => None,
        ErrorKind::Apply(error) => error.failures.first().and_then(operation),
        _ => None,
    }
}

fn parse_error(error: &ParseError) -> Option<String> {
    use ParseErrorKind as Kind;
    let of_patch = |message: &str| Some(format!("Invalid patch: {message}"));
    let message = match &error.kind {
        Kind::MissingBegin => {
            return of_patch("The first line of the patch must be '*** Begin Patch'");
        }
        Kind::MissingEnd => return of_patch("The last line of the patch must be '*** End Patch'"),
        Kind::EmptyEnvironmentId => return of_patch("apply_patch environment_id cannot be empty"),
        Kind::RepeatedEnvironmentId => {
            return of_patch("apply_patch environment_id cannot be specified more than once");
        }
        Kind::ExpectedOperation(line) => format!(
            "'{line}' is not a valid hunk header. Valid hunk headers: '*** Add File: {{path}}', \
             '*** Delete File: {{path}}', '*** Update File: {{path}}'"
        ),
        Kind::EmptyUpdate(path) => format!("Update file hunk for path '{path}' is empty"),
        Kind::EmptyHunk(None) => "Update hunk does not contain any lines".into(),
        Kind::EmptyHunk(Some(line)) | Kind::MissingPrefix { line, first: true } => format!(
            "Unexpected line found in update hunk: '{line}'. Every line should start with ' ' \
             (context line), '+' (added line), or '-' (removed line)"
        ),
        Kind::MissingPrefix { line, .. } | Kind::AfterEndOfFile(line) => {
            format!("Expected update hunk to start with a @@ context marker, got: '{line}'")
        }
        _ => return None,
    };
    Some(format!("Invalid patch hunk on line {}: {message}", error.line))
}

fn operation(failure: &Failure) -> Option<String> {
    let path = failure.absolute.display().to_string();
    let path =
        if matches!(failure.cause, Cause::BadPath) { printable(&path) } else { (&path).into() };
    let (is_known_to_codex, reason) = match &failure.cause {
        Cause::Match(MatchError::Hunks(errors)) => {
            return match &errors.first()?.kind {
                HunkErrorKind::HeaderNotFound(header) => {
                    Some(format!("Failed to find context '{header}' in {path}"))
                }
                HunkErrorKind::NotFound(lines) => {
                    Some(format!("Failed to find expected lines in {path}:\n{lines}"))
                }
                _ => None,
            };
        }
        Cause::Match(MatchError::Binary(error)) => (true, error.to_string()),
        Cause::Missing { .. } => (true, missing(&failure.absolute)),
        Cause::Directory => (true, format!("path `{path}` is not a file")),
        Cause::Io(error) => (true, system(error)),
        Cause::WindowsPath(WindowsPathError::Character(_)) => {
            (true, io::Error::from_raw_os_error(WINDOWS_INVALID_NAME).to_string())
        }
        Cause::ReadOnly => (true, failure.cause.to_string()),
        cause => (false, cause.to_string()),
    };
    let message = match failure.attempt {
        Attempt::Read => return Some(format!("Failed to read file to update {path}: {reason}")),
        Attempt::Write => format!("Failed to write file {path}"),
        Attempt::CreateParents => format!("Failed to create parent directories for {path}"),
        Attempt::Delete => format!("Failed to delete file {path}"),
        Attempt::RemoveOriginal => format!("Failed to remove original {path}"),
        _ => return None,
    };
    Some(if is_known_to_codex { message } else { format!("{message}: {reason}") })
}

/// Windows tells a missing file from a missing directory, and in the user's language.
fn missing(path: &Path) -> String {
    if !matches!(path.components().next(), Some(Component::Prefix(_))) {
        return "No such file or directory (os error 2)".into();
    }
    let code = if path.parent().is_some_and(Path::is_dir) {
        WINDOWS_FILE_NOT_FOUND
    } else {
        WINDOWS_PATH_NOT_FOUND
    };
    io::Error::from_raw_os_error(code).to_string()
}

/// Codex for Linux is built on musl, which words a few errors in its own way.
fn system(error: &io::Error) -> String {
    let text = error.to_string();
    if !cfg!(target_os = "linux") {
        return text;
    }
    text.replace("Too many levels of symbolic links", "Symbolic link loop")
        .replace("File name too long", "Filename too long")
        .replace("Input/output error", "I/O error")
}
