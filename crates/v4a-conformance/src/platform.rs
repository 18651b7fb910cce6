//! Everything that differs between operating systems.

pub(crate) use imp::*;

#[cfg(unix)]
mod imp {
    use std::ffi::OsString;
    use std::fs::{self, Metadata, Permissions};
    use std::io;
    use std::os::unix::ffi::OsStringExt;
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;
    use std::path::{Path, PathBuf};
    use std::process::{Child, Command};

    use nix::sys::signal::{Signal, killpg};
    use nix::sys::stat::Mode;
    use nix::unistd::{Pid, mkfifo};

    pub(crate) fn mode(metadata: &Metadata) -> Option<u32> {
        Some(metadata.permissions().mode() & 0o7777)
    }

    pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
        fs::set_permissions(path, Permissions::from_mode(mode))
    }

    pub(crate) fn make_symlink(target: &Path, link: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(target, link)
    }

    pub(crate) fn make_fifo(path: &Path) -> io::Result<()> {
        Ok(mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)?)
    }

    /// The path as a program sees its working directory: macOS links its temporary directory.
    pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    pub(crate) fn argument(bytes: &[u8]) -> Option<OsString> {
        (!bytes.contains(&0)).then(|| OsString::from_vec(bytes.to_vec()))
    }

    pub(crate) fn comparable(printed: &[u8]) -> &[u8] {
        printed
    }

    /// Gives the command a process group, so that [`kill`] ends its children too.
    pub(crate) fn isolate(command: &mut Command) {
        command.process_group(0);
    }

    pub(crate) fn kill(child: &mut Child) -> io::Result<()> {
        killpg(Pid::from_raw(child.id().cast_signed()), Signal::SIGKILL).or_else(|_| child.kill())
    }
}

#[cfg(not(unix))]
mod imp {
    use std::ffi::OsString;
    use std::fs::Metadata;
    use std::io;
    use std::path::{Path, PathBuf};
    use std::process::{Child, Command};

    pub(crate) fn mode(_: &Metadata) -> Option<u32> {
        None
    }

    /// The read-only attribute is all the mode that there is.
    pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
        if !matches!(mode, 0o444 | 0o644) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(mode == 0o444);
        std::fs::set_permissions(path, permissions)
    }

    pub(crate) fn make_symlink(_: &Path, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn make_fifo(_: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Not `canonicalize`: few programs accept the `\\?\` paths that it gives on Windows.
    pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    pub(crate) fn argument(bytes: &[u8]) -> Option<OsString> {
        str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).map(OsString::from)
    }

    /// Scenarios state messages as Linux gives them. Here paths have backslashes, and the system's
    /// errors, as in `PATH: Path not found. (os error 3)`, have other words and numbers.
    pub(crate) fn comparable(printed: &[u8]) -> String {
        let text = String::from_utf8_lossy(printed).replace('\\', "/");
        let lines = text.split_inclusive('\n').map(|line| match line.rsplit_once(": ") {
            Some((start, cause)) if cause.contains("(os error ") => start,
            _ => line,
        });
        lines.collect()
    }

    pub(crate) fn isolate(_: &mut Command) {}

    pub(crate) fn kill(child: &mut Child) -> io::Result<()> {
        child.kill()
    }
}
