//! The real file system, reached through `cap-std` handles.
//!
//! A path's directory is opened from the root's handle one name at a time, following no link, and
//! the last name is used relative to that handle. A link that is swapped in at any moment therefore
//! gives an error, and can lead neither outside the root nor into `.git`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cap_fs_ext::{FollowSymlinks, MetadataExt, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};

use super::handles::{Handles, outside};
use super::platform::{self, Place};
use crate::{Content, FileKind, FileSystem, Lock, Metadata, Rename, Stat, parallel, paths};

/// From this size on, a file is read by two threads, which share its page faults.
const LARGE_FILE: usize = 4 << 20;
/// Larger writes make Linux take whole huge pages for its cache, which a virtual machine may first
/// have to get back from its host.
const WRITE_SIZE: usize = 256 << 10;

/// The real file system.
///
/// It keeps the directories that it has last used open. Open one for each run; that costs microseconds.
#[derive(Debug)]
pub struct Disk {
    root: PathBuf,
    handle: Arc<Dir>,
    confined: bool,
    opened: Mutex<Handles>,
}

impl Disk {
    /// A file system that can read and write only under `root`. Outside it, it can only look at
    /// metadata, to see whether an absolute path or a link leads back inside.
    pub fn confined(root: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { confined: true, ..Self::unconfined(root)? })
    }

    /// A file system that reaches everything, with `root` as its working directory.
    pub fn unconfined(root: impl AsRef<Path>) -> io::Result<Self> {
        let root = platform::canonicalize(root.as_ref())?;
        let handle = Arc::new(Dir::open_ambient_dir(&root, ambient_authority())?);
        Ok(Self { root, handle, confined: false, opened: Mutex::default() })
    }

    fn directory(&self, path: &Path) -> io::Result<Arc<Dir>> {
        if path.as_os_str() == self.root.as_os_str() {
            return Ok(self.handle.clone());
        }
        let mut opened = self.opened();
        if let Some(handle) = opened.get(path) {
            return Ok(handle);
        }
        if path.starts_with(&self.root) {
            return opened.walk((&self.root, &self.handle), path);
        }
        if self.confined {
            return Err(outside());
        }
        let handle = Arc::new(Dir::open_ambient_dir(path, ambient_authority())?);
        opened.keep(path.into(), handle.clone());
        Ok(handle)
    }

    fn locate<'p>(&self, path: &'p Path) -> io::Result<Place<'p>> {
        match path.file_name().filter(|_| path.as_os_str() != self.root.as_os_str()) {
            Some(name) => Ok(Place::new(self.directory(paths::parent(path))?, name.as_ref(), path)),
            None => Ok(Place::new(self.directory(path)?, ".".as_ref(), path)),
        }
    }

    /// As [`Self::locate`], for looking at metadata, which is allowed anywhere.
    fn locate_anywhere<'p>(&self, path: &'p Path) -> io::Result<Place<'p>> {
        if path.starts_with(&self.root) {
            return self.locate(path);
        }
        let directory = Dir::open_ambient_dir(paths::parent(path), ambient_authority())?;
        Ok(Place::new(Arc::new(directory), path.file_name().map_or(".".as_ref(), Path::new), path))
    }

    /// Opening does not block, even if a FIFO has taken the file's place.
    fn open(&self, path: &Path, options: &mut OpenOptions) -> io::Result<File> {
        self.locate(path)?.open(options.follow(FollowSymlinks::No).nonblock(true))
    }

    fn open_regular(&self, path: &Path, options: &mut OpenOptions) -> io::Result<(File, Stat)> {
        let file = self.open(path, options)?;
        let stat = stat_of(&cap_std::fs::Metadata::from_file(&file)?);
        if stat.kind != FileKind::File {
            return Err(io::Error::new(ErrorKind::InvalidInput, "not a regular file"));
        }
        Ok((file, stat))
    }

    /// A file that gets its mode later is private until then.
    fn create_new(&self, path: &Path, private: bool) -> io::Result<File> {
        let mut options = OpenOptions::new();
        if private {
            platform::make_private(&mut options);
        }
        self.open(path, options.write(true).create_new(true))
    }

    fn opened(&self) -> MutexGuard<'_, Handles> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn kind_of(file_type: cap_std::fs::FileType) -> FileKind {
    match file_type {
        kind if kind.is_file() => FileKind::File,
        kind if kind.is_dir() => FileKind::Directory,
        kind if kind.is_symlink() => FileKind::Link,
        _ => FileKind::Special,
    }
}

fn stat_of(metadata: &cap_std::fs::Metadata) -> Stat {
    Stat {
        kind: kind_of(metadata.file_type()),
        len: metadata.len(),
        mode: platform::mode(metadata),
        id: (metadata.dev(), metadata.ino()),
        links: metadata.nlink(),
        modified: metadata.modified().ok().map(|time| time.into_std()),
    }
}

fn write_all(file: &File, content: &Content) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(content.len().min(WRITE_SIZE), file);
    for chunk in content.pieces().flat_map(|piece| piece.chunks(WRITE_SIZE)) {
        writer.write_all(chunk)?;
    }
    writer.flush()
}

/// Copies rather than maps: a mapped file that shrinks would kill the process.
fn read_large(file: &File, length: usize) -> io::Result<Content> {
    let mut buffer: Vec<u8> =
        bytemuck::try_zeroed_vec(length).map_err(|()| ErrorKind::OutOfMemory)?;
    let mut halves: Vec<_> = buffer.chunks_mut(length.div_ceil(2)).collect();
    let read = |index: usize, half: &mut &mut [u8]| {
        platform::read_exact_at(file, half, (index * length.div_ceil(2)) as u64)
    };
    parallel::map(&mut halves, 2, read).into_iter().collect::<io::Result<()>>()?;
    Ok(buffer.into())
}

impl FileSystem for Disk {
    fn root(&self) -> &Path {
        &self.root
    }

    fn stat(&self, path: &Path) -> io::Result<Option<Stat>> {
        match self.locate_anywhere(path).and_then(|place| place.metadata()) {
            Ok(metadata) => Ok(Some(stat_of(&metadata))),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.locate_anywhere(path)?.read_link()
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<(Content, Stat)> {
        let (file, stat) = self.open_regular(path, OpenOptions::new().read(true))?;
        let length = usize::try_from(stat.len).ok().filter(|_| stat.len <= limit);
        let length = length.ok_or(ErrorKind::FileTooLarge)?;
        if length >= LARGE_FILE {
            return Ok((read_large(&file, length)?, stat));
        }
        // A file may hold more than its size says, as those under /proc do.
        let mut bytes = Vec::with_capacity(length + 1);
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            Err(ErrorKind::FileTooLarge.into())
        } else {
            Ok((bytes.into(), stat))
        }
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<OsString>> {
        platform::list(&*self.directory(directory)?, directory)
    }

    #[cfg(unix)]
    fn list_with_kinds(&self, directory: &Path) -> io::Result<Vec<(OsString, FileKind)>> {
        let mut entries = Vec::new();
        for entry in self.directory(directory)?.entries()? {
            let entry = entry?;
            entries.push((entry.file_name(), kind_of(entry.file_type()?)));
        }
        Ok(entries)
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        self.locate(path)?.check_writable()
    }

    fn create(&self, path: &Path, content: &Content, metadata: Metadata<'_>) -> io::Result<()> {
        let file = self.create_new(path, metadata != Metadata::Default)?;
        write_all(&file, content)?;
        match metadata {
            Metadata::Default => Ok(()),
            Metadata::Mode(mode) => platform::set_mode(&file, mode),
            Metadata::Like(model) | Metadata::Exactly(model) => {
                let exactly = matches!(metadata, Metadata::Exactly(_));
                match self.open(model, OpenOptions::new().read(true)) {
                    // The file stays private, like the one that this user could not read.
                    Err(error) if error.kind() == ErrorKind::PermissionDenied && !exactly => Ok(()),
                    model => platform::copy_metadata(&model?, &file, exactly),
                }
            }
        }
    }

    fn create_link(&self, path: &Path, target: &Path) -> io::Result<()> {
        self.locate(path)?.create_link(target)
    }

    fn duplicate(&self, from: &Path, to: &Path) -> io::Result<()> {
        if self.locate(from)?.hard_link(&self.locate(to)?).is_ok() {
            return Ok(());
        }
        let (mut original, stat) = self.open_regular(from, OpenOptions::new().read(true))?;
        let mut copy = self.create_new(to, true)?;
        io::copy(&mut original, &mut copy)?;
        stat.modified.map_or(Ok(()), |time| copy.set_modified(time))?;
        platform::copy_metadata(&original, &copy, false)
    }

    fn overwrite(&self, path: &Path, content: &Content) -> io::Result<()> {
        // Truncating last keeps the old blocks, so restoring the old bytes needs no free space.
        let (file, stat) = self.open_regular(path, OpenOptions::new().write(true))?;
        write_all(&file, content)?;
        let length = content.len() as u64;
        if length < stat.len { file.set_len(length) } else { Ok(()) }
    }

    fn rename(&self, from: &Path, to: &Path, how: Rename) -> io::Result<()> {
        let (source, destination) = (self.locate(from)?, self.locate(to)?);
        if how != Rename::Replace {
            match source.rename_specially(&destination, how) {
                Err(error) if error.kind() == ErrorKind::Unsupported && how == Rename::Create => {}
                result => return result,
            }
            if self.stat(to)?.is_some() {
                return Err(ErrorKind::AlreadyExists.into());
            }
        }
        source.rename(&destination)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.locate(path)?.remove_file()
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        self.locate(path)?.create_dir()
    }

    fn remove_dir(&self, path: &Path) -> io::Result<()> {
        self.opened().close(path);
        self.locate(path)?.remove_dir()
    }

    #[cfg(target_os = "linux")]
    fn start_sync(&self, path: &Path) {
        // Linux answers this advice by starting to write the file's dirty pages.
        if let Ok(file) = self.open(path, OpenOptions::new().read(true)) {
            let _ = rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed);
        }
    }

    fn sync(&self, path: &Path) -> io::Result<()> {
        self.locate(path)?.sync()
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        // A commit starts by locking, and must not trust a handle from the time of its plan.
        self.opened().close_all();
        let lock = self.locate(path).and_then(|place| place.try_lock());
        lock.or_else(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                Ok(Lock::Unsupported)
            }
            _ => Err(error),
        })
    }
}
