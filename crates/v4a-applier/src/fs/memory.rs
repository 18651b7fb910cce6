//! A file system in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::platform::not_a_directory;
use crate::change::{Effect, Node};
use crate::{Content, FileKind, FileSystem, Lock, Metadata, Rename, RootPath, Stat, paths};

/// Files, directories and links in memory. Clones share them.
#[derive(Clone, Debug)]
pub struct Memory {
    root: PathBuf,
    tree: Arc<Mutex<Tree>>,
}

#[derive(Debug, Default)]
struct Tree {
    entries: BTreeMap<OsString, Entry>,
    locked: BTreeSet<OsString>,
    /// Counts writes, to serve as inode numbers and as time.
    clock: u64,
}

#[derive(Clone, Debug)]
struct Entry {
    data: Data,
    stat: Stat,
}

#[derive(Clone, Debug)]
enum Data {
    File(Content),
    Link(PathBuf),
    Directory,
}

impl Default for Memory {
    fn default() -> Self {
        Self::with_root("/")
    }
}

impl Memory {
    /// An empty tree whose root is this absolute path.
    pub fn with_root(root: impl AsRef<Path>) -> Self {
        let root = paths::absolute_root(root.as_ref());
        let mut tree = Tree::default();
        root.ancestors().for_each(|directory| tree.put(directory, Data::Directory, 0o755));
        Self { root, tree: Arc::new(Mutex::new(tree)) }
    }

    /// A tree of these files, by their paths from the root. Fails if two paths clash.
    pub fn from_files<P: AsRef<Path>, C: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, C)>,
    ) -> io::Result<Self> {
        let memory = Self::default();
        for (name, content) in files {
            let path = paths::join(&memory.root, name.as_ref());
            let mut tree = memory.tree();
            for directory in path.ancestors().skip(1) {
                if !tree.entries.contains_key(&*key(directory)) {
                    tree.put(directory, Data::Directory, 0o755);
                }
            }
            let clashes = tree.add(&path, Data::File(content.into().into()), 0o644).is_err()
                || path
                    .ancestors()
                    .skip(1)
                    .any(|directory| tree.check_directory(directory).is_err());
            if clashes {
                let message = format!("{} clashes with another path", name.as_ref().display());
                return Err(io::Error::new(ErrorKind::InvalidInput, message));
            }
        }
        Ok(memory)
    }

    /// The regular files under the root, by their paths from it, with `/` between names.
    pub fn files(&self) -> BTreeMap<String, Content> {
        let file = |(path, entry): (&OsString, &Entry)| {
            let Data::File(content) = &entry.data else { return None };
            Some((RootPath::of(Path::new(path), &self.root)?.into(), content.clone()))
        };
        self.tree().entries.iter().filter_map(file).collect()
    }

    /// Makes the effects true. Nothing in memory can fail or be killed half way, so this needs
    /// neither locks nor a journal.
    pub(crate) fn take_in(&self, effects: impl Iterator<Item = Effect>) {
        let mut tree = self.tree();
        for Effect { path, after, .. } in effects {
            match after {
                Some(Node::File(file)) => {
                    let content = file.content.unwrap_or_else(|| Vec::new().into());
                    tree.put(&path, Data::File(content), file.mode.unwrap_or(0o644));
                }
                Some(Node::Link(target)) => tree.put(&path, Data::Link(target), 0o777),
                Some(Node::Directory) => tree.put(&path, Data::Directory, 0o755),
                Some(Node::Special) | None => drop(tree.entries.remove(&*key(&path))),
            }
        }
    }

    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// On Windows either separator may be between names.
fn key(path: &Path) -> Cow<'_, OsStr> {
    if cfg!(windows) {
        path.components().collect::<PathBuf>().into_os_string().into()
    } else {
        path.as_os_str().into()
    }
}

impl Tree {
    fn get(&self, path: &Path) -> io::Result<&Entry> {
        self.entries.get(&*key(path)).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn file(&self, path: &Path) -> io::Result<(&Content, Stat)> {
        match self.get(path)? {
            Entry { data: Data::File(content), stat } => Ok((content, *stat)),
            _ => Err(ErrorKind::InvalidInput.into()),
        }
    }

    fn check_directory(&self, path: &Path) -> io::Result<()> {
        matches!(self.get(path)?.data, Data::Directory).then_some(()).ok_or_else(not_a_directory)
    }

    fn check_vacant(&self, path: &Path) -> io::Result<()> {
        self.check_directory(paths::parent(path))?;
        if self.get(path).is_ok() { Err(ErrorKind::AlreadyExists.into()) } else { Ok(()) }
    }

    fn add(&mut self, path: &Path, data: Data, mode: u32) -> io::Result<()> {
        self.check_vacant(path).map(|()| self.put(path, data, mode))
    }

    fn put(&mut self, path: &Path, data: Data, mode: u32) {
        self.clock += 1;
        let (kind, len) = match &data {
            Data::File(content) => (FileKind::File, content.len() as u64),
            Data::Link(_) => (FileKind::Link, 0),
            Data::Directory => (FileKind::Directory, 0),
        };
        let modified = Some(SystemTime::UNIX_EPOCH + Duration::from_secs(self.clock));
        let stat = Stat { mode, modified, ..Stat::new(kind, (0, self.clock), len) };
        self.entries.insert(key(path).into_owned(), Entry { data, stat });
    }

    fn take_file(&mut self, path: &Path) -> io::Result<Entry> {
        if matches!(self.get(path)?.data, Data::Directory) {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.entries.remove(&*key(path)).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn names(&self, directory: &Path) -> impl Iterator<Item = OsString> {
        let prefix = Path::new(&key(directory)).join("").into_os_string();
        let inside = self.entries.range(prefix.clone()..).map(|(path, _)| path);
        inside
            .take_while(move |path| path.as_encoded_bytes().starts_with(prefix.as_encoded_bytes()))
            .filter(move |path| Path::new(path).parent() == Some(directory))
            .filter_map(|path| Some(Path::new(path).file_name()?.to_owned()))
    }
}

struct Guard(Arc<Mutex<Tree>>, OsString);

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).locked.remove(&self.1);
    }
}

impl FileSystem for Memory {
    fn root(&self) -> &Path {
        &self.root
    }

    fn stat(&self, path: &Path) -> io::Result<Option<Stat>> {
        Ok(self.tree().get(path).ok().map(|entry| entry.stat))
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        match &self.tree().get(path)?.data {
            Data::Link(target) => Ok(target.clone()),
            _ => Err(ErrorKind::InvalidInput.into()),
        }
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<(Content, Stat)> {
        let tree = self.tree();
        let (content, stat) = tree.file(path)?;
        if stat.len > limit {
            Err(ErrorKind::FileTooLarge.into())
        } else {
            Ok((content.clone(), stat))
        }
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<OsString>> {
        let tree = self.tree();
        tree.check_directory(directory).map(|()| tree.names(directory).collect())
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        let is_writable = self.tree().get(path)?.stat.mode & 0o200 != 0;
        if is_writable { Ok(()) } else { Err(ErrorKind::PermissionDenied.into()) }
    }

    fn create(&self, path: &Path, content: &Content, metadata: Metadata<'_>) -> io::Result<()> {
        let mut tree = self.tree();
        let mode = match metadata {
            Metadata::Default => 0o644,
            Metadata::Mode(mode) => mode,
            Metadata::Like(model) | Metadata::Exactly(model) => tree.get(model)?.stat.mode,
        };
        tree.add(path, Data::File(content.clone()), mode)
    }

    fn create_link(&self, path: &Path, target: &Path) -> io::Result<()> {
        self.tree().add(path, Data::Link(target.to_owned()), 0o777)
    }

    fn duplicate(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut tree = self.tree();
        tree.check_vacant(to)?;
        let mut copy = tree.get(from)?.clone();
        tree.clock += 1;
        copy.stat.id = (0, tree.clock);
        tree.entries.insert(key(to).into_owned(), copy);
        Ok(())
    }

    fn overwrite(&self, path: &Path, content: &Content) -> io::Result<()> {
        let mut tree = self.tree();
        let mode = tree.file(path)?.1.mode;
        tree.put(path, Data::File(content.clone()), mode);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path, how: Rename) -> io::Result<()> {
        let mut tree = self.tree();
        tree.get(from)?;
        let displaced = match how {
            Rename::Exchange => Some(tree.take_file(to)?),
            Rename::Replace if tree.get(to).is_ok() => tree.take_file(to).map(|_| None)?,
            _ => tree.check_vacant(to).map(|()| None)?,
        };
        let entry = tree.take_file(from)?;
        tree.entries.insert(key(to).into_owned(), entry);
        tree.entries.extend(displaced.map(|entry| (key(from).into_owned(), entry)));
        Ok(())
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.tree().take_file(path).map(drop)
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        self.tree().add(path, Data::Directory, 0o755)
    }

    fn remove_dir(&self, path: &Path) -> io::Result<()> {
        let mut tree = self.tree();
        tree.check_directory(path)?;
        if tree.names(path).next().is_some() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        tree.entries.remove(&*key(path));
        Ok(())
    }

    fn sync(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        let is_free = self.tree().locked.insert(path.into());
        Ok(if is_free {
            Lock::Held(Box::new(Guard(self.tree.clone(), path.into())))
        } else {
            Lock::Busy
        })
    }
}
