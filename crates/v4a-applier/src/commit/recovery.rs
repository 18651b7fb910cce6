//! Undoes steps by what is found on disk, and so recovers from a killed commit.
//!
//! Each step's undo is idempotent, so recovery can itself be killed at any point.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::journal::{Entry, Fingerprint, Journal, Side};
use super::step::{Action, absent_is_fine};
use crate::lock::{LockSet, Locks, remove_stale_swap};
use crate::{Applier, Attempt, Cause, Failure, FileKind, FileSystem, Rename, paths};

const LARGEST_JOURNAL: u64 = 256 << 20;

/// What was done about a commit that had been killed.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Recovery {
    /// Whether it was part done and has been undone. Otherwise it had changed either nothing or
    /// everything, and only its side files were removed.
    pub undone: bool,
    /// Files that were changed since the kill and so left as they are, each with the path at which
    /// its content from before the commit is kept, if it had any.
    pub left_alone: Vec<(PathBuf, Option<PathBuf>)>,
}

impl Recovery {
    pub(crate) fn join(earlier: Option<Self>, later: Option<Self>) -> Option<Self> {
        earlier.into_iter().chain(later).reduce(|mut all, more| {
            all.undone |= more.undone;
            all.left_alone.extend(more.left_alone);
            all
        })
    }
}

pub(super) enum Undone {
    Yes,
    /// The path has been changed since. Its old content, if any, is in this side file.
    Kept(Option<PathBuf>),
}

/// The root, or a directory between it and one of `directories`, that has a journal. A run that
/// started further down left its journal there.
pub(crate) fn find_journal<'p>(
    fs: &'p dyn FileSystem,
    directories: impl Iterator<Item = &'p Path>,
) -> Option<PathBuf> {
    let root = fs.root();
    let mut seen = HashSet::default();
    let below_root = directories
        .filter(|directory| directory.starts_with(root))
        .flat_map(|directory| directory.ancestors().take_while(|path| *path != root));
    std::iter::once(root)
        .chain(below_root.filter(|path| seen.insert(path.as_os_str())))
        .find(|directory| matches!(fs.stat(&directory.join(paths::JOURNAL)), Ok(Some(_))))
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
    let mut recovery =
        Recovery { undone: fs.stat(&mark).map_err(io_failure)?.is_some(), ..Recovery::default() };
    if recovery.undone {
        let journal =
            journal.as_ref().ok_or_else(|| failure(Cause::BadJournal("it is cut short")))?;
        for (index, entry) in journal.entries.iter().enumerate().rev() {
            let kept = undo_or_keep(applier, &locks, journal, index);
            let kept =
                kept.map_err(|cause| applier.failure(&entry.path, Attempt::Recover, cause))?;
            recovery.left_alone.extend(kept.map(|kept| (entry.path.clone(), kept)));
        }
        fs.remove_file(&mark).map_err(io_failure)?;
    }
    if let Some(journal) = &journal {
        remove_side_files(fs, journal).map_err(io_failure)?;
    }
    fs.remove_file(&path).map_err(io_failure)?;
    Ok(Some(recovery))
}

/// If the step cannot be undone, gives its old file a name that tidying spares.
fn undo_or_keep(
    applier: &Applier<'_>,
    locks: &Locks,
    journal: &Journal,
    index: usize,
) -> Result<Option<Option<PathBuf>>, Cause> {
    let (fs, entry) = (applier.fs, &journal.entries[index]);
    let is_reachable = is_plain_directory(fs, &entry.side_directory)?;
    let _lock =
        is_reachable.then(|| locks.hold_directory(applier, &entry.side_directory)).transpose()?;
    let side = match undo(fs, journal, index)? {
        Undone::Yes if is_reachable => {
            return Ok(absent_is_fine(fs.sync(&entry.side_directory)).map(|()| None)?);
        }
        Undone::Yes => return Ok(None),
        Undone::Kept(None) => return Ok(Some(None)),
        Undone::Kept(Some(side)) => side,
    };
    let name = entry.path.file_name().unwrap_or_default().to_string_lossy();
    let name = &name[..name.floor_char_boundary(200)];
    let kept = side.with_file_name(format!("{name}.{:08x}-{index}.orig", journal.id as u32));
    fs.rename(&side, &kept, Rename::Create)?;
    Ok(Some(Some(kept)))
}

/// Whether the path is a directory that is reached from the root through no link.
fn is_plain_directory(fs: &dyn FileSystem, path: &Path) -> io::Result<bool> {
    let below_root: Vec<_> = path.ancestors().take_while(|path| *path != fs.root()).collect();
    for directory in below_root.into_iter().rev() {
        if fs.stat(directory)?.is_none_or(|stat| stat.kind != FileKind::Directory) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Undoes one step if it was done, and never at the cost of a later edit.
pub(super) fn undo(fs: &dyn FileSystem, journal: &Journal, index: usize) -> io::Result<Undone> {
    let Entry { action, path, old, new, side_directory } = &journal.entries[index];
    if !is_plain_directory(fs, side_directory)? {
        return Ok(Undone::Yes);
    }
    let (staged, backup) = (journal.side(index, Side::Staged), journal.side(index, Side::Backup));
    let exists = |path: &Path| Ok::<_, io::Error>(fs.stat(path)?.is_some());
    let has_parent = is_plain_directory(fs, paths::parent(path))?;
    let holds = |wanted: &Fingerprint| Ok::<_, io::Error>(has_parent && wanted.is_at(fs, path)?);
    match action {
        Action::MakeDirectory if has_parent => match fs.remove_dir(path) {
            Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => {}
            result => absent_is_fine(result)?,
        },
        Action::RemoveDirectory if has_parent && !exists(path)? => fs.create_dir(path)?,
        Action::Create if has_parent && !exists(&staged)? => match fs.stat(path)? {
            Some(_) if holds(new)? => fs.remove_file(path)?,
            Some(stat) if stat.kind != FileKind::Directory => return Ok(Undone::Kept(None)),
            _ => {}
        },
        Action::Remove if exists(&backup)? => {
            if has_parent && !exists(path)? {
                fs.rename(&backup, path, Rename::Create)?;
            } else if !holds(old)? {
                return Ok(Undone::Kept(Some(backup)));
            }
        }
        Action::Replace if exists(&journal.side(index, Side::OldCopy))? => {
            return undo_in_place(fs, journal, index, has_parent);
        }
        Action::Replace => {
            let set_aside = match (exists(&staged)?, exists(&backup)?) {
                (false, true) => backup,
                (true, false) if old != new && old.is_at(fs, &staged)? => staged,
                _ => return Ok(Undone::Yes),
            };
            if holds(new)? {
                fs.rename(&set_aside, path, Rename::Replace)?;
            } else if !holds(old)? {
                return Ok(Undone::Kept(Some(set_aside)));
            }
        }
        _ => {}
    }
    Ok(Undone::Yes)
}

/// An interrupted write, or its interrupted undo, leaves each byte either old or new. At any other
/// time such a mixture is somebody's edit.
fn undo_in_place(
    fs: &dyn FileSystem,
    journal: &Journal,
    index: usize,
    has_parent: bool,
) -> io::Result<Undone> {
    let entry = &journal.entries[index];
    let was_writing = fs.stat(&journal.side(index, Side::Writing))?.is_some();
    let old_copy = journal.side(index, Side::OldCopy);
    let new_copy = journal.side(index, if was_writing { Side::Writing } else { Side::NewCopy });
    if !entry.old.is_at(fs, &old_copy)? || !entry.new.is_at(fs, &new_copy)? {
        return Ok(Undone::Yes);
    }
    let (old_content, new_content) =
        (fs.read(&old_copy, u64::MAX)?.0, fs.read(&new_copy, u64::MAX)?.0);
    let (old, new) = (old_content.bytes(), new_content.bytes());
    let lengths = old.len().min(new.len()) as u64..=old.len().max(new.len()) as u64;
    let found = if has_parent { fs.stat(&entry.path)? } else { None };
    if found.is_some_and(|stat| stat.kind == FileKind::File && lengths.contains(&stat.len)) {
        let (now, _) = fs.read(&entry.path, *lengths.end())?;
        if now == old_content {
            return Ok(Undone::Yes);
        }
        let is_ours = |(at, byte)| old.get(at) == Some(byte) || new.get(at) == Some(byte);
        if now == new_content || was_writing && now.bytes().iter().enumerate().all(is_ours) {
            journal.mark_writing(fs, index, true)?;
            return fs.overwrite(&entry.path, &old_content).map(|()| Undone::Yes);
        }
    }
    Ok(Undone::Kept(Some(old_copy)))
}

fn remove_side_files(fs: &dyn FileSystem, journal: &Journal) -> io::Result<()> {
    for index in 0..journal.entries.len() {
        for side in [Side::Staged, Side::Backup, Side::OldCopy, Side::NewCopy, Side::Writing] {
            let path = journal.side(index, side);
            if is_plain_directory(fs, paths::parent(&path))? && fs.stat(&path)?.is_some() {
                fs.remove_file(&path)?;
            }
        }
    }
    Ok(())
}

pub(crate) fn sweep(applier: &Applier<'_>) -> Result<Option<Recovery>, Failure> {
    let (fs, locks) = (applier.fs, Locks::default());
    let (mut pending, mut recovery) = (vec![fs.root().to_owned()], None);
    while let Some(directory) = pending.pop() {
        let has = |name| matches!(fs.stat(&directory.join(name)), Ok(Some(_)));
        if has(paths::JOURNAL) {
            recovery = Recovery::join(recovery, recover(applier, &directory)?);
        }
        if has(paths::SWAP) {
            let lock = locks.hold_directory(applier, &directory);
            let _lock =
                lock.map_err(|cause| applier.failure(&directory, Attempt::Recover, cause))?;
            recovery = Recovery::join(
                recovery,
                remove_stale_swap(applier, &directory).then(Recovery::default),
            );
        }
        // What cannot be listed cannot have been locked and staged in either.
        let names = fs.list(&directory).unwrap_or_default().into_iter();
        let paths = names.filter(|name| !paths::is_git(name)).map(|name| directory.join(name));
        pending.extend(paths.filter(
            |path| matches!(fs.stat(path), Ok(Some(stat)) if stat.kind == FileKind::Directory),
        ));
    }
    Ok(recovery)
}
