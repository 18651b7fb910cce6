//! Searches a whole tree for what killed runs have left.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::recovery::{find_journal, recover};
use super::undo::is_directory;
use crate::lock::Locks;
use crate::{Applier, Attempt, Cause, Failure, FileKind, Recovery, paths};

/// A file of a commit that has no journal.
#[derive(Debug, Eq, PartialEq)]
enum Leftover {
    /// It holds nothing that the tree has lost.
    Disposable,
    /// It may be the only copy of a file.
    Stray,
}

pub(crate) fn sweep(applier: &Applier<'_>) -> Result<Option<Recovery>, Failure> {
    let fs = applier.fs;
    let (mut pending, mut recovery) = (vec![fs.root().to_owned()], None);
    while let Some(directory) = pending.pop() {
        let failure = |cause| applier.failure(&directory, Attempt::Recover, cause);
        applier.check_cancelled().map_err(failure)?;
        if matches!(fs.stat(&directory.join(paths::JOURNAL)), Ok(Some(_))) {
            recovery = Recovery::join(recovery, recover(applier, &directory)?);
        }
        // What cannot be listed cannot have been locked and staged in either.
        let mut names = fs.list(&directory).unwrap_or_default();
        names.sort();
        let leftovers: Vec<_> =
            names.iter().filter_map(|name| Some((directory.join(name), leftover(name)?))).collect();
        if !leftovers.is_empty() {
            // They may be those of a run that has begun since the sweep passed its root.
            if let Some(root) = find_journal(fs, std::iter::once(directory.as_path())) {
                recovery = Recovery::join(recovery, recover(applier, &root)?);
            }
            let tidied = tidy(applier, &directory, leftovers).map_err(failure)?;
            recovery = Recovery::join(recovery, tidied);
        }
        let inside = names.iter().rev().filter(|name| !paths::is_git(name));
        let inside = inside.map(|name| directory.join(name));
        pending.extend(inside.filter(|path| is_directory(fs, path).unwrap_or(false)));
    }
    Ok(recovery)
}

fn tidy(
    applier: &Applier<'_>,
    directory: &Path,
    leftovers: Vec<(PathBuf, Leftover)>,
) -> Result<Option<Recovery>, Cause> {
    let fs = applier.fs;
    let _lock = Locks::default().hold_directory(applier, directory)?;
    // Another run was killed while this one waited, and its files are for its recovery.
    if find_journal(fs, std::iter::once(directory)).is_some() {
        return Ok(None);
    }
    let mut recovery = None::<Recovery>;
    for (path, leftover) in leftovers {
        if fs.stat(&path)?.is_some_and(|stat| stat.kind != FileKind::Directory) {
            let recovery = recovery.get_or_insert_default();
            if leftover == Leftover::Stray || fs.remove_file(&path).is_err() {
                recovery.strays.push(path);
            }
        }
    }
    Ok(recovery)
}

fn leftover(name: &OsStr) -> Option<Leftover> {
    let name = name.to_str()?;
    if name == paths::SWAP || name == paths::UNDO_MARK {
        return Some(Leftover::Disposable);
    }
    let (id, rest) = name.strip_prefix(paths::SWAP)?.strip_prefix('-')?.split_at_checked(16)?;
    u64::from_str_radix(id, 16).ok()?;
    // Without a step's number, it was staged by a commit of one step.
    Some(if rest.is_empty() { Leftover::Disposable } else { Leftover::Stray })
}
