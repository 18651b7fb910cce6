//! Undoes one step of a journal by what is found on disk.
//!
//! Each undo is idempotent, so recovery can itself be killed at any point.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::journal::{Entry, Fingerprint, Journal, Side, Version};
use super::step::{Action, absent_is_fine};
use crate::{FileKind, FileSystem, Rename, paths};

pub(super) enum Undone {
    Yes,
    /// The path has been changed since. Its old content, if any, is in this side file.
    Kept(Option<PathBuf>),
}

/// A [`FileSystem`] follows no link, so such a directory is really inside the root.
pub(super) fn is_directory(fs: &dyn FileSystem, path: &Path) -> io::Result<bool> {
    Ok(fs.stat(path)?.is_some_and(|stat| stat.kind == FileKind::Directory))
}

fn is_file_or_link(fs: &dyn FileSystem, path: &Path) -> io::Result<bool> {
    Ok(fs.stat(path)?.is_some_and(|stat| stat.kind != FileKind::Directory))
}

/// Whether the path is as the step leaves it.
pub(super) fn is_made(fs: &dyn FileSystem, entry: &Entry) -> io::Result<bool> {
    match entry.action {
        Action::Create | Action::Replace => entry.new.is_at(fs, &entry.path),
        Action::Remove => Ok(!is_file_or_link(fs, &entry.path)?),
        Action::MakeDirectory => is_directory(fs, &entry.path),
        Action::RemoveDirectory => Ok(!is_directory(fs, &entry.path)?),
    }
}

/// Whether the step's old file is neither at its path nor in a side file.
pub(super) fn is_lost(fs: &dyn FileSystem, journal: &Journal, index: usize) -> io::Result<bool> {
    let Entry { action, path, old, new, side_directory } = &journal.entries[index];
    let kept = journal.kept_name(index, Version::Old);
    if !matches!(action, Action::Remove | Action::Replace)
        || fs.stat(&journal.side(index, Side::Backup))?.is_some()
        || fs.stat(&side_directory.join(&kept))?.is_some()
        || fs.stat(&journal.root.join(&kept))?.is_some()
    {
        return Ok(false);
    }
    if *action == Action::Remove {
        return Ok(!is_file_or_link(fs, path)?);
    }
    let staged = journal.side(index, Side::Staged);
    for place in [path, &staged, &journal.side(index, Side::OldCopy)] {
        if old.is_at(fs, place)? {
            return Ok(false);
        }
    }
    // If the new file is still staged, it was someone else who changed the path.
    Ok(!new.is_at(fs, &staged)? || new.is_at(fs, path)?)
}

/// Undoes one step if it was done, and never at the cost of a later edit.
pub(super) fn undo(fs: &dyn FileSystem, journal: &Journal, index: usize) -> io::Result<Undone> {
    let Entry { action, path, old, new, side_directory } = &journal.entries[index];
    if !is_directory(fs, side_directory)? {
        return Ok(Undone::Yes);
    }
    let (staged, backup) = (journal.side(index, Side::Staged), journal.side(index, Side::Backup));
    let exists = |path: &Path| Ok::<_, io::Error>(fs.stat(path)?.is_some());
    let has_parent = is_directory(fs, paths::parent(path))?;
    let holds = |wanted: &Fingerprint| Ok::<_, io::Error>(has_parent && wanted.is_at(fs, path)?);
    match action {
        Action::MakeDirectory if has_parent => match fs.remove_dir(path) {
            Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => {}
            result => absent_is_fine(result)?,
        },
        Action::RemoveDirectory if has_parent && !exists(path)? => fs.create_dir(path)?,
        // With letter case ignored, the file at this path may be the one that was to make way.
        Action::Create if journal.waits_for_removal(fs, index)? => {}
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
    if !entry.old.is_at(fs, &old_copy)? {
        // Either the kill came while the copy was made, before the write, or the file is lost.
        return Ok(Undone::Yes);
    }
    let old_content = fs.read(&old_copy, u64::MAX)?.0;
    let new_content = if entry.new.is_at(fs, &new_copy)? {
        fs.read(&new_copy, u64::MAX)?.0
    } else if entry.new.is_at(fs, &entry.path)? {
        fs.read(&entry.path, u64::MAX)?.0
    } else {
        // Without the new bytes, a torn write cannot be told from an edit.
        old_content.clone()
    };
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
