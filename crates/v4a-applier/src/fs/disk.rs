//! The real file system, reached through `cap-std` handles.
//!
//! A path's directory is opened from the root's handle one name at a time, following no link, and
//! the last name is used relative to that handle. A link that is swapped in at any moment therefore
//! gives an error, and can lead neither outside the root nor into `.git`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cap_fs_ext::{DirExt, FollowSymlinks, MetadataExt, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};
use foldhash::HashMap;

use super::platform;
use crate::{Content, FileKind, FileSystem, Lock, Metadata, Rename, Stat, parallel, paths};

/// From this size on, a file is read by two threads, which share its page faults.
const LARGE_FILE: usize = 4 << 20;
/// Larger writes make Linux take whole huge pages for its cache, which a virtual machine may first
/// have to get back from its host.
const WRITE_SIZE: usize = 256 << 10;
const MOST_OPEN_DIRECTORIES: usize = 64;

/// The real file system.
///
/// It keeps the directories that it has used open. Open one for each run; that costs microseconds.
#[derive(Debug)]
pub struct Disk {
    root: PathBuf,
    handle: Arc<Dir>,
    confined: bool,
    opened: Mutex<HashMap<OsString, Arc<Dir>>>,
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
        if let Some(handle) = self.opened().get(path.as_os_str()) {
            return Ok(handle.clone());
        }
        let handle = match path.strip_prefix(&self.root) {
            Ok(names) => {
                names.components().try_fold(self.handle.clone(), |parent, name| match name {
                    Component::Normal(name) => parent.open_dir_nofollow(name).map(Arc::new),
                    _ => Err(outside()),
                })?
            }
            Err(_) if self.confined => return Err(outside()),
            Err(_) => Arc::new(Dir::open_ambient_dir(path, ambient_authority())?),
        };
        let mut opened = self.opened();
        if opened.len() >= MOST_OPEN_DIRECTORIES {
            opened.clear();
        }
        opened.insert(path.into(), handle.clone());
        Ok(handle)
    }

    /// The handle of the path's directory, and its name there.
    fn locate<'p>(&self, path: &'p Path) -> io::Result<(Arc<Dir>, &'p Path)> {
        match path.file_name().filter(|_| path.as_os_str() != self.root.as_os_str()) {
            Some(name) => Ok((self.directory(paths::parent(path))?, Path::new(name))),
            None => Ok((self.directory(path)?, Path::new("."))),
        }
    }

    /// As [`Self::locate`], for looking at metadata, which is allowed anywhere.
    fn locate_anywhere<'p>(&self, path: &'p Path) -> io::Result<(Arc<Dir>, &'p Path)> {
        if path.starts_with(&self.root) {
            return self.locate(path);
        }
        let directory = Dir::open_ambient_dir(paths::parent(path), ambient_authority())?;
        Ok((Arc::new(directory), Path::new(path.file_name().unwrap_or(".".as_ref()))))
    }

    /// Opening does not block, even if a FIFO has taken the file's place.
    fn open(&self, path: &Path, options: &mut OpenOptions) -> io::Result<File> {
        let (directory, name) = self.locate(path)?;
        Ok(directory.open_with(name, options.follow(FollowSymlinks::No).nonblock(true))?.into_std())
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

    fn opened(&self) -> MutexGuard<'_, HashMap<OsString, Arc<Dir>>> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn outside() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "the path leads outside the root")
}

fn stat_of(metadata: &cap_std::fs::Metadata) -> Stat {
    let kind = match metadata.file_type() {
        kind if kind.is_file() => FileKind::File,
        kind if kind.is_dir() => FileKind::Directory,
        kind if kind.is_symlink() => FileKind::Link,
        _ => FileKind::Special,
    };
    Stat {
        kind,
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
        match self
            .locate_anywhere(path)
            .and_then(|(directory, name)| directory.symlink_metadata(name))
        {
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
        let (directory, name) = self.locate_anywhere(path)?;
        directory.read_link_contents(name)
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
        self.directory(directory)?.entries()?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        let (directory, name) = self.locate(path)?;
        platform::check_writable(&directory, name)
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
        let (directory, name) = self.locate(path)?;
        platform::create_link(&directory, name, target)
    }

    fn duplicate(&self, from: &Path, to: &Path) -> io::Result<()> {
        let ((source, source_name), (directory, name)) = (self.locate(from)?, self.locate(to)?);
        if source.hard_link(source_name, &directory, name).is_ok() {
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
        let ((source, source_name), (directory, name)) = (self.locate(from)?, self.locate(to)?);
        if how != Rename::Replace {
            match platform::rename_specially(&source, source_name, &directory, name, how) {
                Err(error) if error.kind() == ErrorKind::Unsupported && how == Rename::Create => {}
                result => return result,
            }
            if self.stat(to)?.is_some() {
                return Err(ErrorKind::AlreadyExists.into());
            }
        }
        source.rename(source_name, &directory, name)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        let (directory, name) = self.locate(path)?;
        directory.remove_file(name)
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        let (directory, name) = self.locate(path)?;
        directory.create_dir(name)
    }

    fn remove_dir(&self, path: &Path) -> io::Result<()> {
        self.opened().clear();
        let (directory, name) = self.locate(path)?;
        directory.remove_dir(name)
    }

    fn sync(&self, path: &Path) -> io::Result<()> {
        let (directory, name) = self.locate(path)?;
        platform::sync(&directory, name)
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        // A commit starts by locking, and must not trust a handle from the time of its plan.
        self.opened().clear();
        let lock =
            self.locate(path).and_then(|(directory, name)| platform::try_lock(&directory, name));
        lock.or_else(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                Ok(Lock::Unsupported)
            }
            _ => Err(error),
        })
    }
}
