//! The calls of Unix, each relative to a directory's handle.

use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use cap_std::fs::{Dir, Metadata, OpenOptions};
use rustix::fs::{Access, AtFlags, Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};
use xattr::FileExt as _;

use super::Place;
use crate::{Lock, Rename};

pub(crate) fn not_a_directory() -> io::Error {
    Errno::NOTDIR.into()
}

pub(crate) fn link_loop() -> io::Error {
    Errno::LOOP.into()
}

pub(crate) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

pub(crate) fn mode(metadata: &Metadata) -> u32 {
    cap_std::fs::MetadataExt::mode(metadata) & 0o7777
}

pub(crate) fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    file.set_permissions(PermissionsExt::from_mode(mode))
}

pub(crate) fn make_private(options: &mut OpenOptions) {
    cap_std::fs::OpenOptionsExt::mode(options, 0o600);
}

pub(crate) fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(buffer, offset)
}

pub(crate) fn most_open_files() -> Option<usize> {
    getrlimit(Resource::Nofile).current?.try_into().ok()
}

pub(crate) fn list(directory: &Dir, _: &Path) -> io::Result<Vec<OsString>> {
    directory.entries()?.map(|entry| Ok(entry?.file_name())).collect()
}

/// The mode comes last, because a change of owner clears its set-ID bits.
pub(crate) fn copy_metadata(model: &File, file: &File, exactly: bool) -> io::Result<()> {
    let (wanted, own) = (model.metadata()?, file.metadata()?);
    let is_owned_alike = (wanted.uid(), wanted.gid()) == (own.uid(), own.gid());
    let owner = if is_owned_alike {
        Ok(())
    } else {
        // A member of the file's group may keep that, though not the owner.
        fchown(file, None, Some(wanted.gid())).and(fchown(file, Some(wanted.uid()), None))
    };
    // Set-ID bits must not pass to a file of another owner.
    let mode = wanted.mode() & if owner.is_ok() { 0o7777 } else { 0o777 };
    let attributes = copy_attributes(model, file);
    let refused = |error: io::Error| match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::InvalidInput | ErrorKind::Unsupported => {
            if exactly { Err(ErrorKind::PermissionDenied.into()) } else { Ok(()) }
        }
        _ => Err(error),
    };
    let same_mode = own.mode() & 0o7777 == mode;
    let mode = if same_mode { Ok(()) } else { set_mode(file, mode) };
    [owner, attributes, mode].into_iter().try_for_each(|result| result.or_else(refused))
}

fn copy_attributes(model: &File, file: &File) -> io::Result<()> {
    let names = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(Vec::new()),
        names => names.map(Iterator::collect),
    };
    // The new file may have inherited attributes, such as an ACL, that the model lacks.
    for name in names(model)?.iter().chain(&names(file)?) {
        match (model.get_xattr(name)?, file.get_xattr(name)?) {
            (wanted, own) if wanted == own => {}
            (Some(value), _) => file.set_xattr(name, &value)?,
            (None, _) => file.remove_xattr(name)?,
        }
    }
    Ok(())
}

impl Place<'_> {
    pub(crate) fn open(&self, options: &OpenOptions) -> io::Result<File> {
        Ok(self.directory.open_with(self.name, options)?.into_std())
    }

    pub(crate) fn check_writable(&self) -> io::Result<()> {
        Ok(rustix::fs::accessat(&self.directory, self.name, Access::WRITE_OK, AtFlags::EACCESS)?)
    }

    pub(crate) fn read_link(&self) -> io::Result<PathBuf> {
        self.directory.read_link_contents(self.name)
    }

    pub(crate) fn create_link(&self, target: &Path) -> io::Result<()> {
        self.directory.symlink_contents(target, self.name)
    }

    pub(crate) fn hard_link(&self, to: &Self) -> io::Result<()> {
        self.directory.hard_link(self.name, &to.directory, to.name)
    }

    pub(crate) fn rename(&self, to: &Self) -> io::Result<()> {
        self.directory.rename(self.name, &to.directory, to.name)
    }

    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    pub(crate) fn rename_specially(&self, to: &Self, how: Rename) -> io::Result<()> {
        use rustix::fs::{RenameFlags, renameat_with};
        let flags =
            if how == Rename::Exchange { RenameFlags::EXCHANGE } else { RenameFlags::NOREPLACE };
        renameat_with(&self.directory, self.name, &to.directory, to.name, flags).map_err(|error| {
            match error {
                Errno::INVAL | Errno::NOSYS | Errno::NOTSUP => ErrorKind::Unsupported.into(),
                error => error.into(),
            }
        })
    }

    #[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
    pub(crate) fn rename_specially(&self, _: &Self, _: Rename) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(crate) fn remove_file(&self) -> io::Result<()> {
        self.directory.remove_file(self.name)
    }

    pub(crate) fn create_dir(&self) -> io::Result<()> {
        self.directory.create_dir(self.name)
    }

    pub(crate) fn remove_dir(&self) -> io::Result<()> {
        self.directory.remove_dir(self.name)
    }

    pub(crate) fn sync(&self) -> io::Result<()> {
        self.open_for_reading()?.sync_all()
    }

    pub(crate) fn try_lock(&self) -> io::Result<Lock> {
        self.open_for_reading().map(lock_file)
    }

    /// A `cap-std` directory handle can be neither locked nor flushed, so this opens a real one.
    fn open_for_reading(&self) -> io::Result<File> {
        let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::NONBLOCK;
        Ok(rustix::fs::openat(&self.directory, self.name, flags, Mode::empty())?.into())
    }
}

fn lock_file(file: File) -> Lock {
    match file.try_lock() {
        Ok(()) => Lock::Held(Box::new(LockedFile(file))),
        Err(TryLockError::WouldBlock) => Lock::Busy,
        Err(TryLockError::Error(_)) => Lock::Unsupported,
    }
}

/// Unlocks explicitly: a child process that the host forks meanwhile shares the open file.
struct LockedFile(File);

impl Drop for LockedFile {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
