//! Which changes a reviewer means by a file's name.

use std::path::Path;

use foldhash::HashMap;
use v4a_applier::Change;

pub(crate) struct FileNames<'a> {
    changes: &'a [Change],
    root: &'a Path,
    /// The indexes of the changes, by their paths as written and by those that they touch.
    as_written: HashMap<&'a Path, Vec<usize>>,
    by_path: HashMap<&'a Path, Vec<usize>>,
}

impl<'a> FileNames<'a> {
    pub(crate) fn new(changes: &'a [Change], root: &'a Path) -> Self {
        let (as_written, by_path) = Default::default();
        let mut names = Self { changes, root, as_written, by_path };
        for (index, change) in changes.iter().enumerate() {
            let written = std::iter::once(&change.path).chain(&change.move_to).map(Path::new);
            written.for_each(|path| names.as_written.entry(path).or_default().push(index));
            // An edit that changes nothing touches no path.
            if let Some(file) = change.file().filter(|_| change.paths().next().is_none()) {
                names.by_path.entry(file).or_default().push(index);
            }
            for path in change.paths() {
                // A new directory chooses nothing, or a filtered list of the plan's paths would
                // bring back a file that was left out.
                let is_directory =
                    change.paths().any(|other| other != path && other.starts_with(path));
                names.by_path.entry(path).or_default().extend((!is_directory).then_some(index));
            }
        }
        names.as_written.values_mut().chain(names.by_path.values_mut()).for_each(Vec::dedup);
        names
    }

    /// The indexes of the changes to this file, in order.
    pub(crate) fn changes(&self, name: &Path) -> Option<&[usize]> {
        let touching = self.by_path.get(&*self.root.join(name)).map(Vec::as_slice);
        let Some(written) = self.as_written.get(name) else { return touching };
        // A written name stands for its file, which other operations may spell differently.
        let has_all = |all: &&[usize]| written.iter().all(|it| all.binary_search(it).is_ok());
        touching.filter(has_all).or(Some(written))
    }

    /// For each change, how many hunks come before its first under its own path.
    pub(crate) fn earlier_hunks(&self) -> Vec<usize> {
        let mut earlier = vec![0; self.changes.len()];
        for name in self.as_written.keys() {
            let mut count = 0;
            for &index in self.changes(name).unwrap_or_default() {
                if Path::new(&self.changes[index].path) == *name {
                    earlier[index] = count;
                }
                count += self.changes[index].hunks.len();
            }
        }
        earlier
    }
}
