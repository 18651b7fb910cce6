//! The calls of Windows.
//!
//! Only opening takes a directory's handle. For the rest `cap-std` turns the handle back into a
//! path, wrongly on a network share, so they use the path that is known. That is as safe: while
//! the handle is open, neither the directory nor any above it can be renamed or removed.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::windows::fs::FileExt;
use std::path::{Path, PathBuf};
use std::thread::sleep;

use cap_fs_ext::{FollowSymlinks, OpenOptionsFollowExt};
use cap_std::fs::{Dir, Metadata, OpenOptions, OpenOptionsExt};

use super::Place;
use crate::windows::in_use::{ACCESS_DENIED, HELD_OPEN, SHARING_VIOLATION, retry};
use crate::{Lock, Rename, windows};

/// What Windows says when a file is where a path needs a directory.
const PATH_NOT_FOUND: i32 = 3;
/// The right to delete or rename.
const DELETE: u32 = 0x0001_0000;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
/// A directory cannot be locked, so this file in it is locked instead.
const LOCK_FILE: &str = ".v4a-swap-lock";

pub(crate) fn not_a_directory() -> io::Error {
    io::Error::from_raw_os_error(PATH_NOT_FOUND)
}

pub(crate) fn link_loop() -> io::Error {
    io::Error::other("too many levels of symbolic links")
}

/// Without the `\\?\` prefix, which the absolute paths in patches do not have.
pub(crate) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().map(plain)
}

fn plain(path: PathBuf) -> PathBuf {
    path.to_str().and_then(windows::without_verbatim_prefix).map_or(path, PathBuf::from)
}

pub(crate) fn mode(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o444 } else { 0o644 }
}

pub(crate) fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(mode & 0o200 == 0);
    file.set_permissions(permissions)
}

pub(crate) fn make_private(_: &mut OpenOptions) {}

pub(crate) fn read_exact_at(file: &File, mut buffer: &mut [u8], mut offset: u64) -> io::Result<()> {
    while !buffer.is_empty() {
        match file.seek_read(buffer, offset)? {
            0 => return Err(ErrorKind::UnexpectedEof.into()),
            read => (buffer, offset) = (&mut buffer[read..], offset + read as u64),
        }
    }
    Ok(())
}

pub(crate) fn copy_metadata(model: &File, file: &File, _: bool) -> io::Result<()> {
    file.set_permissions(model.metadata()?.permissions())
}

pub(crate) fn most_open_files() -> Option<usize> {
    None
}

pub(crate) fn list(_: &Dir, path: &Path) -> io::Result<Vec<OsString>> {
    let names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name()));
    names.filter(|name| !matches!(name, Ok(name) if name == LOCK_FILE)).collect()
}

/// Replacing or removing a file that is open may also be called a denial of access.
fn retry_change(call: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    retry(|code| code == ACCESS_DENIED || HELD_OPEN.contains(&code), sleep, call)
}

impl Place<'_> {
    pub(crate) fn open(&self, options: &OpenOptions) -> io::Result<File> {
        let open = || self.directory.open_with(self.name, options);
        Ok(retry(|code| HELD_OPEN.contains(&code), sleep, open)?.into_std())
    }

    /// Windows has no cheap way to ask; the write itself will tell.
    pub(crate) fn check_writable(&self) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn read_link(&self) -> io::Result<PathBuf> {
        fs::read_link(self.path).map(plain)
    }

    pub(crate) fn create_link(&self, target: &Path) -> io::Result<()> {
        std::os::windows::fs::symlink_file(target, self.path)
    }

    /// Fails if one of the two names could not be removed afterwards: all names of a file share its
    /// read-only attribute, and the handles of other programs.
    pub(crate) fn hard_link(&self, to: &Self) -> io::Result<()> {
        let file = self.directory.open_with(
            self.name,
            OpenOptions::new().access_mode(DELETE).follow(FollowSymlinks::No),
        )?;
        if file.metadata()?.permissions().readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        drop(file);
        fs::hard_link(self.path, to.path)
    }

    pub(crate) fn rename(&self, to: &Self) -> io::Result<()> {
        retry_change(|| fs::rename(self.path, to.path))
    }

    pub(crate) fn rename_specially(&self, _: &Self, _: Rename) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(crate) fn remove_file(&self) -> io::Result<()> {
        retry_change(|| match fs::remove_file(self.path) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                self.remove_read_only().unwrap_or(Err(error))
            }
            result => result,
        })
    }

    /// Outside NTFS the attribute must be cleared first. `None` if the file does not have it.
    fn remove_read_only(&self) -> Option<io::Result<()>> {
        let found = fs::symlink_metadata(self.path).ok().filter(fs::Metadata::is_file)?;
        let mut writable = Some(found.permissions()).filter(fs::Permissions::readonly)?;
        #[expect(clippy::permissions_set_readonly_false, reason = "this is not Unix")]
        writable.set_readonly(false);
        fs::set_permissions(self.path, writable).ok()?;
        Some(fs::remove_file(self.path).inspect_err(|_| {
            let _ = fs::set_permissions(self.path, found.permissions());
        }))
    }

    pub(crate) fn create_dir(&self) -> io::Result<()> {
        fs::create_dir(self.path)
    }

    pub(crate) fn remove_dir(&self) -> io::Result<()> {
        retry(|code| HELD_OPEN.contains(&code), sleep, || fs::remove_dir(self.path))
    }

    /// A directory cannot be flushed, nor can a read-only file be opened for it.
    pub(crate) fn sync(&self) -> io::Result<()> {
        let found = self.metadata()?;
        if !found.is_file() || found.permissions().readonly() {
            return Ok(());
        }
        self.open(OpenOptions::new().write(true).follow(FollowSymlinks::No))?.sync_all()
    }

    /// The lock file is shared with nobody, and vanishes with its handle. A file's own lock would
    /// block this process's writes too, so files are not locked.
    pub(crate) fn try_lock(&self) -> io::Result<Lock> {
        if !self.metadata()?.is_dir() {
            return Ok(Lock::Unsupported);
        }
        let mut options = OpenOptions::new();
        options.write(true).create(true).follow(FollowSymlinks::No);
        options.share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        let open = || self.directory.open_with(self.name.join(LOCK_FILE), &options);
        // While the last holder's file is vanishing, access is denied as if there were no right.
        match retry(|code| code == ACCESS_DENIED, sleep, open) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(Lock::Busy),
            file => Ok(Lock::Held(Box::new(file?))),
        }
    }
}
