//! Recovers from a killed commit, by its journal.

use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::journal::{Fingerprint, Journal, Side, Version};
use super::step::absent_is_fine;
use super::undo::{Undone, is_directory, is_lost, is_made, undo};
use crate::lock::{LockSet, Locks, MovingHold};
use crate::{Applier, Attempt, Cause, Failure, FileKind, FileSystem, Recovery, Rename, paths};

const LARGEST_JOURNAL: u64 = 256 << 20;

/// The root, or a directory between it and one of `directories`, that has a journal. A run that
/// started further down left its journal there.
pub(crate) fn find_journal<'p>(
    fs: &'p dyn FileSystem,
    directories: impl Iterator<Item = &'p Path>,
) -> Option<PathBuf> {
    let root = fs.root();
    let has_journal =
        |directory: &&Path| matches!(fs.stat(&directory.join(paths::JOURNAL)), Ok(Some(_)));
    let mut seen = HashSet::default();
    let mut look_above = |directory: &'p Path| {
        let is_new = |path: &&'p Path| *path != root && seen.insert(path.as_os_str());
        directory.ancestors().take_while(is_new).find(has_journal)
    };
    let mut below_root = directories.filter(|directory| directory.starts_with(root));
    Some(root)
        .filter(has_journal)
        .or_else(|| below_root.find_map(&mut look_above))
        .map(Path::to_owned)
}

/// `None` if the journal was that of a running commit, which has ended by now.
pub(crate) fn recover(applier: &Applier<'_>, root: &Path) -> Result<Option<Recovery>, Failure> {
    let fs = applier.fs;
    let mut wanted = LockSet::default();
    wanted.add_directory(root);
    let locks = Locks::acquire(applier, &wanted)?;
    let (path, mark) = (root.join(paths::JOURNAL), root.join(paths::UNDO_MARK));
    let failure = |cause: Cause| applier.failure(&path, Attempt::Recover, cause);
    let io_failure = |error: io::Error| failure(error.into());
    match fs.stat(&path).map_err(io_failure)? {
        None => return Ok(None),
        Some(stat) if stat.kind == FileKind::File && stat.len <= LARGEST_JOURNAL => {}
        Some(_) => return Err(failure(Cause::BadJournal("it is not a journal"))),
    }
    let (text, _) = fs.read(&path, LARGEST_JOURNAL).map_err(io_failure)?;
    let journal = Journal::parse(&text.bytes(), root).map_err(failure)?;
    let mut recovery = Recovery::default();
    if fs.stat(&mark).map_err(io_failure)?.is_some() {
        let journal =
            journal.as_ref().ok_or_else(|| failure(Cause::BadJournal("it is cut short")))?;
        let lost = lost_files(fs, journal).map_err(io_failure)?;
        // If the old tree cannot be had, a new one that is whole is better than a mixture.
        if lost.is_empty() || !is_all_new(fs, journal).map_err(io_failure)? {
            recovery = Recovery { undone: true, unrestored: lost, ..recovery };
            undo_all(applier, &locks, journal, &mut recovery)?;
        }
        fs.remove_file(&mark).map_err(io_failure)?;
    }
    if let Some(journal) = &journal {
        remove_side_files(fs, journal).map_err(io_failure)?;
    }
    fs.remove_file(&path).map_err(io_failure)?;
    Ok(Some(recovery))
}

fn lost_files(fs: &dyn FileSystem, journal: &Journal) -> io::Result<Vec<PathBuf>> {
    let mut lost = Vec::new();
    for (index, entry) in journal.entries.iter().enumerate() {
        if is_lost(fs, journal, index)? {
            lost.push(entry.path.clone());
        }
    }
    Ok(lost)
}

fn is_all_new(fs: &dyn FileSystem, journal: &Journal) -> io::Result<bool> {
    journal.entries.iter().try_fold(true, |so_far, entry| Ok(so_far && is_made(fs, entry)?))
}

fn undo_all(
    applier: &Applier<'_>,
    locks: &Locks,
    journal: &Journal,
    recovery: &mut Recovery,
) -> Result<(), Failure> {
    let (fs, mut hold) = (applier.fs, MovingHold::new(applier, locks));
    let mut undo_step = |index: usize| -> Result<(), Cause> {
        let entry = &journal.entries[index];
        if !is_directory(fs, &entry.side_directory)? {
            return Ok(());
        }
        hold.move_to(&entry.side_directory)?;
        if !recovery.unrestored.is_empty() {
            recovery.new_copies.extend(copy_new_file(fs, journal, index)?);
        }
        match undo(fs, journal, index)? {
            Undone::Yes => {}
            Undone::Kept(None) => recovery.left_alone.push((entry.path.clone(), None)),
            Undone::Kept(Some(side)) => {
                let kept = side.with_file_name(journal.kept_name(index, Version::Old));
                fs.rename(&side, &kept, Rename::Create)?;
                recovery.left_alone.push((entry.path.clone(), Some(kept)));
            }
        }
        // The steps of one directory are neighbours, and one flush serves them all.
        let next =
            index.checked_sub(1).map(|next| journal.entries[next].side_directory.as_os_str());
        if next != Some(entry.side_directory.as_os_str()) {
            absent_is_fine(fs.sync(&entry.side_directory))?;
        }
        Ok(())
    };
    (0..journal.entries.len()).rev().try_for_each(|index| {
        let path = &journal.entries[index].path;
        undo_step(index).map_err(|cause| applier.failure(path, Attempt::Recover, cause))
    })
}

/// Copies the file that undoing the step would discard. A write in place is never a move.
fn copy_new_file(
    fs: &dyn FileSystem,
    journal: &Journal,
    index: usize,
) -> io::Result<Option<PathBuf>> {
    let entry = &journal.entries[index];
    let copy = entry.side_directory.join(journal.kept_name(index, Version::New));
    let is_discarded = matches!(entry.new, Fingerprint::Bytes(..) | Fingerprint::Unread(..))
        && entry.new != entry.old
        && entry.new.is_at(fs, &entry.path)?
        && fs.stat(&journal.side(index, Side::OldCopy))?.is_none()
        && !is_lost(fs, journal, index)?;
    if is_discarded {
        // A recovery that was killed may have left half a copy.
        absent_is_fine(fs.remove_file(&copy))?;
        fs.duplicate(&entry.path, &copy)?;
    }
    Ok(fs.stat(&copy)?.map(|_| copy))
}

fn remove_side_files(fs: &dyn FileSystem, journal: &Journal) -> io::Result<()> {
    for index in 0..journal.entries.len() {
        for side in [Side::Staged, Side::Backup, Side::OldCopy, Side::NewCopy, Side::Writing] {
            let path = journal.side(index, side);
            if fs.stat(&path)?.is_some() {
                fs.remove_file(&path)?;
            }
        }
    }
    Ok(())
}
