//! Everything that differs between operating systems.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use cap_std::fs::{Dir, Metadata, OpenOptions};

pub(crate) use self::system::*;
use crate::{Lock, Rename};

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

#[cfg(unix)]
mod system {
    use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt, fchown};

    use rustix::fs::{Access, AtFlags, Mode, OFlags};
    use rustix::io::Errno;
    use xattr::FileExt as _;

    use super::*;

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

    pub(crate) fn check_writable(directory: &Dir, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::accessat(directory, name, Access::WRITE_OK, AtFlags::EACCESS)?)
    }

    pub(crate) fn create_link(directory: &Dir, name: &Path, target: &Path) -> io::Result<()> {
        directory.symlink_contents(target, name)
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
                if exactly {
                    Err(ErrorKind::PermissionDenied.into())
                } else {
                    Ok(())
                }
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

    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    pub(crate) fn rename_specially(
        from: &Dir,
        old: &Path,
        to: &Dir,
        new: &Path,
        how: Rename,
    ) -> io::Result<()> {
        use rustix::fs::RenameFlags;
        let flags =
            if how == Rename::Exchange { RenameFlags::EXCHANGE } else { RenameFlags::NOREPLACE };
        rustix::fs::renameat_with(from, old, to, new, flags).map_err(|error| match error {
            Errno::INVAL | Errno::NOSYS | Errno::NOTSUP => ErrorKind::Unsupported.into(),
            error => error.into(),
        })
    }

    #[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
    pub(crate) fn rename_specially(
        _: &Dir,
        _: &Path,
        _: &Dir,
        _: &Path,
        _: Rename,
    ) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// A `cap-std` directory handle can be neither locked nor flushed, so this opens a real one.
    fn open(directory: &Dir, name: &Path) -> io::Result<File> {
        let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::NONBLOCK;
        Ok(rustix::fs::openat(directory, name, flags, Mode::empty())?.into())
    }

    pub(crate) fn sync(directory: &Dir, name: &Path) -> io::Result<()> {
        open(directory, name)?.sync_all()
    }

    pub(crate) fn try_lock(directory: &Dir, name: &Path) -> io::Result<Lock> {
        open(directory, name).map(lock_file)
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::fs::FileExt;

    use cap_std::fs::OpenOptionsExt;

    use super::*;

    const ERROR_SHARING_VIOLATION: i32 = 32;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

    pub(crate) fn not_a_directory() -> io::Error {
        ErrorKind::NotADirectory.into()
    }

    pub(crate) fn link_loop() -> io::Error {
        io::Error::other("too many levels of symbolic links")
    }

    /// Without the `\\?\` prefix, which the absolute paths in patches do not have.
    pub(crate) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path)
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

    pub(crate) fn read_exact_at(
        file: &File,
        mut buffer: &mut [u8],
        mut offset: u64,
    ) -> io::Result<()> {
        while !buffer.is_empty() {
            match file.seek_read(buffer, offset)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                read => (buffer, offset) = (&mut buffer[read..], offset + read as u64),
            }
        }
        Ok(())
    }

    /// Windows has no cheap way to ask; the write itself will tell.
    pub(crate) fn check_writable(_: &Dir, _: &Path) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn create_link(directory: &Dir, name: &Path, target: &Path) -> io::Result<()> {
        directory.symlink_file(target, name)
    }

    pub(crate) fn copy_metadata(model: &File, file: &File, _: bool) -> io::Result<()> {
        file.set_permissions(model.metadata()?.permissions())
    }

    pub(crate) fn rename_specially(
        _: &Dir,
        _: &Path,
        _: &Dir,
        _: &Path,
        _: Rename,
    ) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub(crate) fn sync(directory: &Dir, name: &Path) -> io::Result<()> {
        if directory.is_dir(name) {
            return Ok(());
        }
        directory.open_with(name, OpenOptions::new().write(true))?.sync_all()
    }

    /// A directory cannot be locked, so a file in it stands in and vanishes with its last handle.
    /// A file's own lock would block this process's writes too, so files are not locked.
    pub(crate) fn try_lock(directory: &Dir, name: &Path) -> io::Result<Lock> {
        if !directory.is_dir(name) {
            return Ok(Lock::Unsupported);
        }
        let mut options = OpenOptions::new();
        options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        match directory.open_with(name.join(".v4a-swap-lock"), &options) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(Lock::Busy),
            file => Ok(lock_file(file?.into_std())),
        }
    }
}
