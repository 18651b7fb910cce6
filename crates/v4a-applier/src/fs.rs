//! The file system that patches are applied to.

#[cfg(feature = "disk")]
mod disk;
#[cfg(feature = "disk")]
mod handles;
mod memory;
#[cfg_attr(not(feature = "disk"), path = "fs/no_disk.rs")]
pub(crate) mod platform;

use std::any::Any;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[cfg(feature = "disk")]
pub use self::disk::Disk;
pub use self::memory::Memory;
use crate::Content;

/// A small, synchronous file system.
///
/// Every path is absolute, and the applier has already resolved its links. No method follows a
/// link, in any component: one that appears meanwhile is an error.
pub trait FileSystem: Send + Sync {
    /// The directory that confinement keeps to, and that holds the journal.
    fn root(&self) -> &Path;

    /// What is at the path, if anything.
    fn stat(&self, path: &Path) -> io::Result<Option<Stat>>;

    /// A link's target.
    fn read_link(&self, path: &Path) -> io::Result<PathBuf>;

    /// A regular file's bytes, and its state before they were read. Fails with
    /// [`io::ErrorKind::FileTooLarge`] if it has more than `limit`.
    fn read(&self, path: &Path, limit: u64) -> io::Result<(Content, Stat)>;

    /// The names in a directory.
    fn list(&self, directory: &Path) -> io::Result<Vec<OsString>>;

    /// The names in a directory, each with the kind of thing that it names.
    fn list_with_kinds(&self, directory: &Path) -> io::Result<Vec<(OsString, FileKind)>> {
        let mut entries = Vec::new();
        for name in self.list(directory)? {
            let stat = self.stat(&directory.join(&name))?;
            entries.extend(stat.map(|stat| (name, stat.kind)));
        }
        Ok(entries)
    }

    /// Fails if the system would not let this process write the file or directory.
    fn check_writable(&self, path: &Path) -> io::Result<()>;

    /// Creates a file that must not exist yet. On failure it may remain, incomplete.
    fn create(&self, path: &Path, content: &Content, metadata: Metadata<'_>) -> io::Result<()>;

    /// Creates a symbolic link.
    fn create_link(&self, path: &Path, target: &Path) -> io::Result<()>;

    /// Gives a regular file a second name, or else copies it with its mode and modification time.
    fn duplicate(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Replaces a file's bytes in place. On failure it may hold any mixture of old and new.
    fn overwrite(&self, path: &Path, content: &Content) -> io::Result<()>;

    /// Renames atomically.
    fn rename(&self, from: &Path, to: &Path, how: Rename) -> io::Result<()>;

    /// Removes a file or a link.
    fn remove_file(&self, path: &Path) -> io::Result<()>;

    /// Creates one directory.
    fn create_dir(&self, path: &Path) -> io::Result<()>;

    /// Removes an empty directory.
    fn remove_dir(&self, path: &Path) -> io::Result<()>;

    /// Has the system begin to write a file to the device, so that many can be on their way before
    /// the first [`Self::sync`] waits. It is only a hint.
    fn start_sync(&self, _path: &Path) {}

    /// Flushes a file or a directory to the device.
    fn sync(&self, path: &Path) -> io::Result<()>;

    /// Tries once to lock a directory or a file against other runs.
    fn try_lock(&self, path: &Path) -> io::Result<Lock>;
}

/// What is at a path.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Stat {
    /// What kind of thing it is.
    pub kind: FileKind,
    /// Its size in bytes.
    pub len: u64,
    /// Its Unix permission bits.
    pub mode: u32,
    /// Its device and inode, or anything else that only its own names share.
    pub id: (u64, u64),
    /// How many names it has.
    pub links: u64,
    /// When its bytes last changed.
    pub modified: Option<SystemTime>,
}

impl Stat {
    /// Something with one name, mode 644 and no modification time.
    pub fn new(kind: FileKind, id: (u64, u64), len: u64) -> Self {
        Self { kind, len, mode: 0o644, id, links: 1, modified: None }
    }

    /// Whether this looks like the same bytes, possibly in a copy.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.len, self.modified) == (other.kind, other.len, other.modified)
    }

    /// Whether the bytes need no second look. Without a time they always do.
    pub(crate) fn is_untouched(&self, earlier: &Self) -> bool {
        self.modified.is_some() && self.id == earlier.id && self.is_like(earlier)
    }
}

/// The kinds of things that can be at a path.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum FileKind {
    /// A regular file.
    File,
    /// A directory.
    Directory,
    /// A symbolic link.
    Link,
    /// A FIFO, a socket or a device.
    Special,
}

/// The metadata to give a new file.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Metadata<'a> {
    /// Whatever the system gives new files.
    Default,
    /// These permission bits.
    Mode(u32),
    /// This file's mode, and its owner and extended attributes as far as permitted.
    Like(&'a Path),
    /// All of this file's, or fail with [`io::ErrorKind::PermissionDenied`].
    Exactly(&'a Path),
}

/// What a rename does about its destination.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Rename {
    /// Replaces it.
    Replace,
    /// Fails with [`io::ErrorKind::AlreadyExists`] if there is one.
    Create,
    /// Swaps the two, or fails with [`io::ErrorKind::Unsupported`].
    Exchange,
}

/// The outcome of trying to lock.
pub enum Lock {
    /// The lock is held until this guard is dropped.
    Held(Box<dyn Any + Send + Sync>),
    /// Another run holds it.
    Busy,
    /// This path cannot be locked at all.
    Unsupported,
}
