//! `v4a diff`.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use v4a::{ErrorCode, Memory, Options, Patch, Workspace};

use crate::output::{fail, print, usage_error, write_stderr};

pub(crate) fn run(old: &Path, new: &Path) -> ExitCode {
    let patch = match v4a::diff_paths(old, new) {
        Ok(patch) => patch,
        Err(error) => return fail(error),
    };
    if let Some(limit) = passed_limit(&patch) {
        write_stderr(&format!("Warning: 'v4a apply' will refuse this patch: {limit}.\n"));
    }
    print(patch.as_bytes())
}

/// `v4a diff --from-unified`.
pub(crate) fn convert(diff_file: Option<&Path>) -> ExitCode {
    if diff_file.is_none() && io::stdin().is_terminal() {
        return usage_error(
            "Usage: v4a diff --from-unified [FILE]\nGive the diff as a file or on stdin.",
        );
    }
    let options = Options::safe();
    let converted = crate::apply::read(diff_file, &options).and_then(|text| match text.trim() {
        "" => Ok(Some(String::new())),
        _ => Ok(printed_faithfully(&v4a::parse(&text, &options)?, &options)),
    });
    match converted {
        Ok(Some(patch)) => print(patch.as_bytes()),
        Ok(None) => fail(
            "A patch cannot say what this diff does: it changes lines that would read as a \
             '---' and '+++' header, or has a path that no marker can hold. Give the diff to \
             'v4a apply' as it is.",
        ),
        Err(error) => fail(error),
    }
}

/// The patch as text, unless that text would read as another edit.
fn printed_faithfully(patch: &Patch<'_>, options: &Options) -> Option<String> {
    let printed = patch.to_string();
    let again = v4a::parse(&printed, options).ok()?;
    again.has_same_ops(patch).then(|| printed.clone())
}

/// The limits on a patch are checked before any file is looked at, so no files are needed, and a
/// run that is cancelled from the start gets no further.
fn passed_limit(patch: &str) -> Option<String> {
    let cancel = v4a::Cancel::new();
    cancel.cancel();
    let nowhere =
        Workspace::with_file_system(Memory::default(), Options::safe()).cancelled_by(cancel);
    let problems = nowhere.plan(patch).err()?.to_json().errors;
    let problem = problems.into_iter().find(|problem| problem.code == ErrorCode::TooLarge)?;
    Some(problem.message)
}
