//! Refuses paths that would cost too much, before anything is looked up.
//!
//! Each directory on a path is planned and journaled under its own full path, so a path's cost in
//! memory grows with the square of its depth.

use std::path::Path;

use foldhash::HashSet;
use v4a_parser::Patch;

use crate::{ApplyOptions, Attempt, Cause, Failure, paths};

const SEPARATORS: [char; 2] = ['/', '\\'];
const BYTES_OF_ONE_DIRECTORY: usize = 256;

pub(crate) fn check_paths(
    patch: &Patch<'_>,
    directory: &Path,
    options: &ApplyOptions,
) -> Result<(), Failure> {
    let (mut directories, mut count) = (HashSet::default(), 0);
    for (index, op) in patch.ops.iter().enumerate() {
        for written in op.paths() {
            let failure = |cause| Failure {
                namesakes: Box::default(),
                op: Some(index),
                path: written.to_owned(),
                absolute: paths::join(directory, Path::new(written)),
                attempt: Attempt::Write,
                cause,
            };
            if written.split(SEPARATORS).nth(options.max_path_depth).is_some() {
                return Err(failure(Cause::TooDeep(options.max_path_depth)));
            }
            let above = written.rmatch_indices(SEPARATORS).map(|(end, _)| &written[..end]);
            for new in above.take_while(|path| directories.insert(*path)) {
                count += new.len().div_ceil(BYTES_OF_ONE_DIRECTORY);
                if count > options.max_directories {
                    return Err(failure(Cause::TooManyDirectories(options.max_directories)));
                }
            }
        }
    }
    Ok(())
}
