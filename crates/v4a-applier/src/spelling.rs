//! One spelling for each file, where the file system ignores letter case.
//!
//! A plan tells files apart by their paths. Were `a` and `A` two paths for one file, an edit of
//! the second would not see that of the first, and to delete one and add the other would lose both.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use foldhash::{HashMap, HashSet};

use crate::change::Effect;
use crate::windows::fold;
use crate::{FileSystem, paths};

pub(crate) fn folded(path: &Path) -> String {
    fold(&path.to_string_lossy())
}

/// Whether the path starts with a Windows drive or share.
pub(crate) fn is_on_windows(path: &Path) -> bool {
    matches!(path.components().next(), Some(Component::Prefix(_)))
}

/// What a plan knows about the spelling of names.
#[derive(Default)]
pub(crate) struct Spellings {
    /// `None` for a directory that cannot be listed.
    listings: HashMap<OsString, Option<HashSet<OsString>>>,
    /// What the plan has written, by folded path.
    planned: HashMap<String, PathBuf>,
}

impl Spellings {
    /// `None` where it is not worth listing directories: on a system that mostly heeds case, unless
    /// two of the written paths, or of their directories, differ only in case.
    pub(crate) fn if_needed<'p>(
        root: &Path,
        written: impl Iterator<Item = &'p str>,
    ) -> Option<Self> {
        let is_needed = cfg!(target_vendor = "apple") || is_on_windows(root) || has_twins(written);
        is_needed.then(Self::default)
    }

    pub(crate) fn record(&mut self, effect: &Effect) {
        let key = folded(&effect.path);
        if effect.after.is_some() {
            self.planned.insert(key, effect.path.clone());
        } else if self.planned.get(&key) == Some(&effect.path) {
            self.planned.remove(&key);
        }
    }

    /// The path by which the plan, or else the directory, knows this file, if that is another.
    pub(crate) fn other(&mut self, fs: &dyn FileSystem, path: &Path) -> Option<PathBuf> {
        let (directory, name) = (path.parent()?, path.file_name()?);
        match self.planned.get(&folded(path)).cloned() {
            Some(planned) if planned == path => return None,
            Some(planned) if self.ignores_case(fs, directory) => return Some(planned),
            _ => {}
        }
        let names = self.listing(fs, directory).filter(|names| !names.contains(name))?;
        let id = fs.stat(path).ok()??.id;
        let is_this_file =
            |path: &PathBuf| matches!(fs.stat(path), Ok(Some(found)) if found.id == id);
        // The others may be the long form of `PROGRA~1`, or have their accents composed otherwise.
        let wanted = folded(name.as_ref());
        let (alike, others): (Vec<_>, Vec<_>) =
            names.iter().partition(|name| folded(name.as_ref()) == wanted);
        alike.into_iter().chain(others).map(|name| directory.join(name)).find(is_this_file)
    }

    /// Tries a name in the other case: one in the directory, or else the nearest that has letters.
    pub(crate) fn ignores_case(&mut self, fs: &dyn FileSystem, directory: &Path) -> bool {
        let id = |path: &Path| Some(fs.stat(path).ok()??.id);
        let answer = directory.ancestors().find_map(|directory| {
            let inside = self.listing(fs, directory).and_then(|names| {
                let mut swapped = names.iter().filter_map(|name| in_other_case(name));
                swapped
                    .next()
                    .map(|name| !names.contains(&name) && id(&directory.join(name)).is_some())
            });
            inside.or_else(|| {
                let swapped = paths::parent(directory).join(in_other_case(directory.file_name()?)?);
                Some(Some(id(directory)?) == id(&swapped))
            })
        });
        answer.unwrap_or(false)
    }

    fn listing(&mut self, fs: &dyn FileSystem, directory: &Path) -> Option<&HashSet<OsString>> {
        let list = || Some(fs.list(directory).ok()?.into_iter().collect());
        self.listings.entry(directory.into()).or_insert_with(list).as_ref()
    }
}

fn in_other_case(name: &OsStr) -> Option<OsString> {
    [name.to_ascii_uppercase(), name.to_ascii_lowercase()].into_iter().find(|other| other != name)
}

fn has_twins<'p>(written: impl Iterator<Item = &'p str>) -> bool {
    // By names alone, since one path may be absolute and the other not.
    let mut seen: HashMap<String, &str> = HashMap::default();
    let mut names = written.flat_map(|path| path.split('/'));
    names.any(|name| *seen.entry(fold(name)).or_insert(name) != name)
}
