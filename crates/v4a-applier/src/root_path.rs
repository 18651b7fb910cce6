//! A path as seen from a directory: its names, with `/` between them on every system.

use std::fmt;
use std::path::{Component, Path};

/// A path within a root, such as `src/main.rs`. It has no `.`, no `..` and no leading slash. The root
/// itself is the empty path.
///
/// ```
/// use std::path::Path;
/// use v4a_applier::RootPath;
///
/// let path = RootPath::of(Path::new("/work/src/main.rs"), Path::new("/work"));
/// assert_eq!(path.unwrap().as_str(), "src/main.rs");
/// assert_eq!(RootPath::of(Path::new("/etc/hosts"), Path::new("/work")), None);
/// ```
#[derive(Clone, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct RootPath(String);

impl RootPath {
    /// An absolute path as seen from `root`, or `None` if it lies elsewhere.
    pub fn of(path: &Path, root: &Path) -> Option<Self> {
        path.strip_prefix(root).ok().map(Self::of_names)
    }

    /// As [`Self::of`], but a path that lies elsewhere is seen from the top of its file system.
    pub fn or_from_top(path: &Path, root: &Path) -> Self {
        Self::of_names(path.strip_prefix(root).unwrap_or(path))
    }

    /// The names of any path, with each `..` undoing the name before it.
    pub fn of_names(path: &Path) -> Self {
        let mut names = Vec::new();
        for component in path.components() {
            match component {
                Component::Normal(name) => names.push(name.to_string_lossy()),
                Component::ParentDir => drop(names.pop()),
                Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
            }
        }
        Self(names.join("/"))
    }

    /// The path for a message: from the root if it lies below it, and else absolute.
    pub fn shown(path: &Path, root: &Path) -> String {
        match Self::of(path, root) {
            Some(Self(inside)) if !inside.is_empty() => inside,
            _ => path.display().to_string(),
        }
    }

    /// The path as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<RootPath> for String {
    fn from(path: RootPath) -> Self {
        path.0
    }
}

impl fmt::Display for RootPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
