//! Which changes a reviewer means by a file's name.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use v4a_applier::Change;

#[derive(Debug)]
pub(crate) struct FileNames {
    root: PathBuf,
    /// The indexes of the changes, by their paths as written and by those that they touch.
    as_written: HashMap<PathBuf, Vec<usize>>,
    by_path: HashMap<PathBuf, Vec<usize>>,
}

impl FileNames {
    pub(crate) fn new(changes: &[Change], root: &Path) -> Self {
        let mut names =
            Self { root: root.into(), as_written: HashMap::default(), by_path: HashMap::default() };
        for (index, change) in changes.iter().enumerate() {
            for path in std::iter::once(&change.path).chain(&change.move_to) {
                names.as_written.entry(path.into()).or_default().push(index);
            }
            // An edit that changes nothing touches no path.
            if let Some(file) = change.file().filter(|_| change.paths().next().is_none()) {
                names.by_path.entry(file.into()).or_default().push(index);
            }
            for path in change.paths() {
                // A new directory chooses nothing, or a filtered list of the plan's paths would
                // bring back a file that was left out.
                let is_directory =
                    change.paths().any(|other| other != path && other.starts_with(path));
                names
                    .by_path
                    .entry(path.into())
                    .or_default()
                    .extend((!is_directory).then_some(index));
            }
        }
        names.as_written.values_mut().chain(names.by_path.values_mut()).for_each(Vec::dedup);
        names
    }

    /// The indexes of the changes to this file, in order.
    pub(crate) fn changes(&self, name: &Path) -> Option<&[usize]> {
        let touching = self.by_path.get(&*self.root.join(name)).map(Vec::as_slice);
        let Some(written) = self.as_written.get(name) else { return touching };
        // A written name means its file, which other operations may spell differently.
        let has_all = |all: &&[usize]| written.iter().all(|it| all.binary_search(it).is_ok());
        touching.filter(has_all).or(Some(written))
    }

    /// For each change, how many hunks come before its first under its own path.
    pub(crate) fn earlier_hunks(&self, changes: &[Change]) -> Vec<usize> {
        let mut earlier = vec![0; changes.len()];
        for name in self.as_written.keys() {
            let mut count = 0;
            for &index in self.changes(name).unwrap_or_default() {
                if Path::new(&changes[index].path) == *name {
                    earlier[index] = count;
                }
                count += changes[index].hunks.len();
            }
        }
        earlier
    }
}
