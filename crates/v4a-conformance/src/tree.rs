//! A directory tree as a value, which can be read from disk, written to it and compared.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::{Error, platform, visible};

/// What is at one path of a [`Tree`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A regular file. [`Entry::file`] makes one.
    #[non_exhaustive]
    File {
        /// Its bytes.
        content: Vec<u8>,
        /// Its permission bits, such as `0o755`. `None` where they are unknown or do not matter.
        mode: Option<u32>,
    },
    /// A directory. What it holds has entries of its own.
    Directory,
    /// A symbolic link, with its target as written.
    Symlink(PathBuf),
    /// Neither file, directory nor link. It is written as a FIFO.
    Special,
}

impl Entry {
    /// A regular file.
    pub fn file(content: impl Into<Vec<u8>>, mode: Option<u32>) -> Self {
        Self::File { content: content.into(), mode }
    }

    fn read(path: &Path) -> io::Result<Self> {
        let metadata = fs::symlink_metadata(path)?;
        Ok(match metadata.file_type() {
            kind if kind.is_file() => Self::file(fs::read(path)?, platform::mode(&metadata)),
            kind if kind.is_dir() => Self::Directory,
            kind if kind.is_symlink() => Self::Symlink(fs::read_link(path)?),
            _ => Self::Special,
        })
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        match self {
            Self::File { content, mode } => {
                io::Write::write_all(&mut fs::File::create_new(path)?, content)?;
                mode.map_or(Ok(()), |mode| platform::set_mode(path, mode))
            }
            Self::Directory => fs::create_dir(path),
            Self::Symlink(target) => platform::make_symlink(target, path),
            Self::Special => platform::make_fifo(path),
        }
    }

    pub(crate) fn describe(&self) -> String {
        match self {
            Self::File { content, .. } => format!("a file \"{}\"", visible::text(content)),
            Self::Directory => "a directory".into(),
            Self::Symlink(target) => format!("a link to {}", visible::path(target)),
            Self::Special => "a special file".into(),
        }
    }
}

/// Entries by relative path. Every entry's parents are entries too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    entries: BTreeMap<PathBuf, Entry>,
}

impl Tree {
    /// Reads all that lies below `dir`, dotfiles too, without following links.
    pub fn read(dir: &Path) -> Result<Self, Error> {
        let mut tree = Self::default();
        for found in WalkDir::new(dir).min_depth(1) {
            let found = found.map_err(|error| Error::Io {
                path: error.path().unwrap_or(dir).to_owned(),
                cause: error.into_io_error().unwrap_or_else(|| io::Error::other("a link loop")),
            })?;
            let path = found.path();
            let entry = Entry::read(path).map_err(Error::io(path))?;
            tree.insert(path.strip_prefix(dir).unwrap_or(path), entry);
        }
        Ok(tree)
    }

    /// Creates the tree below `dir`, and `dir` if it is missing. Nothing is overwritten.
    pub fn write(&self, dir: &Path) -> Result<(), Error> {
        self.check_shape().map_err(Error::malformed(dir))?;
        fs::create_dir_all(dir).map_err(Error::io(dir))?;
        self.iter().try_for_each(|(path, entry)| {
            let path = dir.join(path);
            entry.write(&path).map_err(Error::io(&path))
        })
    }

    /// Sets the entry at a relative path, and adds the directories above it that are missing.
    pub fn insert(&mut self, path: impl Into<PathBuf>, entry: Entry) {
        let path = path.into();
        for parent in path.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty()) {
            self.entries.entry(parent.to_owned()).or_insert(Entry::Directory);
        }
        self.entries.insert(path, entry);
    }

    /// The entry at a relative path.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&Entry> {
        self.entries.get(path.as_ref())
    }

    /// Every entry, each directory before what it holds.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Entry)> {
        self.entries.iter().map(|(path, entry)| (path.as_path(), entry))
    }

    /// The entries that have none below them.
    pub(crate) fn leaves(&self) -> impl Iterator<Item = (&Path, &Entry)> {
        let mut entries = self.iter().peekable();
        std::iter::from_fn(move || {
            loop {
                let (path, entry) = entries.next()?;
                if entries.peek().is_none_or(|(next, _)| !next.starts_with(path)) {
                    return Some((path, entry));
                }
            }
        })
    }

    /// What lies below the directory `dir`, with paths relative to it.
    pub fn subtree(&self, dir: impl AsRef<Path>) -> Self {
        let dir = dir.as_ref();
        let after = self.entries.range(dir.to_owned()..).filter(|(path, _)| *path != dir);
        after
            .map_while(|(path, entry)| Some((path.strip_prefix(dir).ok()?, entry.clone())))
            .collect()
    }

    /// A readable paragraph for each path at which `actual` is not this tree. Modes count only
    /// where both trees state one.
    pub fn differences(&self, actual: &Self) -> Vec<String> {
        let paths: BTreeSet<_> = self.entries.keys().chain(actual.entries.keys()).collect();
        let describe = |path: &PathBuf| {
            let difference = difference(self.get(path), actual.get(path))?;
            Some(format!("{}: {difference}", visible::path(path)))
        };
        paths.into_iter().filter_map(describe).collect()
    }

    /// Makes sure that writing the tree cannot pass through a link or leave its directory.
    pub(crate) fn check_shape(&self) -> Result<(), String> {
        for path in self.entries.keys() {
            if !path.components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(format!("{} is not a plain relative path", path.display()));
            }
            let parent = path.parent().and_then(|parent| self.get(parent));
            if parent.is_some_and(|parent| *parent != Entry::Directory) {
                return Err(format!("{} is not in a directory", path.display()));
            }
        }
        Ok(())
    }
}

impl<P: Into<PathBuf>> FromIterator<(P, Entry)> for Tree {
    fn from_iter<I: IntoIterator<Item = (P, Entry)>>(entries: I) -> Self {
        let mut tree = Self::default();
        for (path, entry) in entries {
            tree.insert(path, entry);
        }
        tree
    }
}

fn difference(expected: Option<&Entry>, actual: Option<&Entry>) -> Option<String> {
    match (expected, actual) {
        (
            Some(Entry::File { content: wanted, mode: wanted_mode }),
            Some(Entry::File { content, mode }),
        ) => {
            if wanted != content {
                return Some(visible::diff(wanted, content));
            }
            let (wanted, mode) = wanted_mode.zip(*mode)?;
            (wanted != mode).then(|| format!("expected mode {wanted:o}, found {mode:o}"))
        }
        _ if expected == actual => None,
        _ => {
            let describe = |entry: Option<&Entry>| entry.map_or("nothing".into(), Entry::describe);
            Some(format!("expected {}, found {}", describe(expected), describe(actual)))
        }
    }
}
