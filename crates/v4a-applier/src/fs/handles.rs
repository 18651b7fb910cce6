//! The directories that a [`super::Disk`] keeps open.
//!
//! A directory is opened from its nearest open ancestor, so going down a deep path costs one call a
//! level. Such a walk keeps the handles half way, three quarters of the way and so on, so going back
//! up costs only a few calls a level.

use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use cap_fs_ext::DirExt;
use cap_std::fs::Dir;

use super::platform;

/// Few enough that a patch over any number of directories works with 64 descriptors.
const ALWAYS_OPEN: usize = 16;
/// More are kept up to here, within a quarter of the files that the process may open.
const MOST_OPEN: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Handles {
    /// The most recently used is last.
    open: Vec<(PathBuf, Arc<Dir>)>,
    room: Option<usize>,
}

impl Handles {
    pub(super) fn get(&mut self, path: &Path) -> Option<Arc<Dir>> {
        let index = self.open.iter().rposition(|(open, _)| open.as_os_str() == path.as_os_str())?;
        self.open[index..].rotate_left(1);
        self.open.last().map(|(_, handle)| handle.clone())
    }

    /// Opens a directory below the root, following no link.
    pub(super) fn walk(&mut self, root: (&Path, &Arc<Dir>), path: &Path) -> io::Result<Arc<Dir>> {
        let open = self.open.iter().map(|(open, handle)| (open.as_path(), handle));
        let (start, handle) = (open.filter(|(open, _)| is_above(open, path)).chain([root]))
            .max_by_key(|(open, _)| open.as_os_str().len())
            .unwrap_or(root);
        let names = below(start, path).ok_or_else(outside)?;
        let (mut reached, mut handle) = (start.to_owned(), handle.clone());
        let (mut keep_at, mut is_kept) = (names.as_os_str().len() / 2, true);
        for name in names.components() {
            let Component::Normal(name) = name else { return Err(outside()) };
            handle = match open_child(&handle, name.as_ref()) {
                Ok(child) => Arc::new(child),
                Err(error) => {
                    // The next path may well end at the same missing directory.
                    if !is_kept {
                        self.keep(reached, handle);
                    }
                    return Err(error);
                }
            };
            reached.push(name);
            let bytes_left = path.as_os_str().len().saturating_sub(reached.as_os_str().len());
            is_kept = bytes_left <= keep_at;
            if is_kept {
                self.keep(reached.clone(), handle.clone());
                keep_at = bytes_left / 2;
            }
        }
        Ok(handle)
    }

    pub(super) fn keep(&mut self, path: PathBuf, handle: Arc<Dir>) {
        let room = || platform::most_open_files().map_or(MOST_OPEN, |most| MOST_OPEN.min(most / 4));
        if self.open.len() >= ALWAYS_OPEN && self.open.len() >= *self.room.get_or_insert_with(room)
        {
            let aside = self.open.iter().position(|(open, _)| !is_above(open, &path));
            self.open.remove(aside.unwrap_or(0));
        }
        self.open.push((path, handle));
    }

    /// Closes a directory and all below it.
    pub(super) fn close(&mut self, path: &Path) {
        self.open.retain(|(open, _)| open != path && !is_above(path, open));
    }

    pub(super) fn close_all(&mut self) {
        self.open.clear();
    }
}

pub(super) fn outside() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "the path leads outside the root")
}

/// Systems differ in what they say of a link here; this says what Linux does.
fn open_child(parent: &Dir, name: &Path) -> io::Result<Dir> {
    parent.open_dir_nofollow(name).map_err(|error| {
        let is_something_else = error.kind() != ErrorKind::NotFound
            && parent.symlink_metadata(name).is_ok_and(|found| !found.is_dir());
        if is_something_else { platform::not_a_directory() } else { error }
    })
}

/// The bytes of the path below the directory. `Path::strip_prefix` would parse every name of both.
fn bytes_below<'p>(directory: &Path, path: &'p Path) -> Option<&'p [u8]> {
    let directory = directory.as_os_str().as_encoded_bytes();
    let (separator, rest) =
        path.as_os_str().as_encoded_bytes().strip_prefix(directory)?.split_first()?;
    path::is_separator(char::from(*separator)).then_some(rest)
}

fn is_above(directory: &Path, path: &Path) -> bool {
    bytes_below(directory, path).is_some()
}

fn below<'p>(directory: &Path, path: &'p Path) -> Option<&'p Path> {
    let quickly = bytes_below(directory, path).and_then(|rest| rest.to_path().ok());
    quickly
        .filter(|rest| !rest.has_root() && !rest.starts_with("."))
        .or_else(|| path.strip_prefix(directory).ok())
}
