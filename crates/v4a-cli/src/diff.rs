//! `v4a diff`.

use std::path::Path;
use std::process::ExitCode;

use v4a::{Memory, Options, Workspace};

use crate::output::{fail, print, write_stderr};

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

/// The limits on a patch are checked before any file is looked at, so no files are needed, and a
/// run that is cancelled from the start gets no further.
fn passed_limit(patch: &str) -> Option<String> {
    let cancel = v4a::Cancel::new();
    cancel.cancel();
    let nowhere =
        Workspace::with_file_system(Memory::default(), Options::safe()).cancelled_by(cancel);
    let problems = nowhere.plan(patch).err()?.to_json().errors;
    problems.into_iter().find(|problem| problem.code == "too_large").map(|problem| problem.message)
}
