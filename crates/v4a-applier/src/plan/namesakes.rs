//! Finds files that have a missing file's name, elsewhere under the working directory.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::gitignore::Rules;
use crate::{Applier, FileKind, RootPath, paths};

/// The walk goes level by level, and stops after this many names or this many uses of a pattern.
const MOST_NAMES: usize = 20_000;
const MOST_MATCHES: usize = 1_000_000;
const LARGEST_IGNORE_FILE: u64 = 64 << 10;
const MOST_LISTED: usize = 3;

/// The files that one walk has seen, by name.
pub(super) struct Namesakes(HashMap<OsString, Vec<PathBuf>>);

impl Namesakes {
    pub(super) fn walk(applier: &Applier<'_>) -> Self {
        let (fs, start) = (applier.fs, &applier.directory);
        let mut ignored = Ignored::default();
        let above: Vec<_> =
            start.ancestors().skip(1).take_while(|it| it.starts_with(fs.root())).collect();
        above.into_iter().for_each(|directory| ignored.read(applier, directory));
        let (mut files, mut names_left) = (HashMap::<_, Vec<_>>::default(), MOST_NAMES);
        let mut pending = VecDeque::from([start.clone()]);
        while let Some(directory) = pending.pop_front().filter(|_| names_left > 0) {
            let mut names = fs.list(&directory).unwrap_or_default();
            if names.iter().any(|name| name == ".gitignore") {
                ignored.read(applier, &directory);
            }
            names.sort_unstable();
            names.truncate(names_left);
            names_left -= names.len();
            for name in names.into_iter().filter(|name| !paths::is_git(name)) {
                let path = directory.join(&name);
                let Ok(Some(stat)) = fs.stat(&path) else { continue };
                match stat.kind {
                    _ if ignored.has(&path, stat.kind == FileKind::Directory) => {}
                    _ if applier.hides(&path, stat.kind == FileKind::Directory) => {}
                    FileKind::Directory => pending.push_back(path),
                    FileKind::File | FileKind::Link => {
                        files
                            .entry(name)
                            .or_default()
                            .extend(path.strip_prefix(start).map(Path::to_owned));
                    }
                    FileKind::Special => {}
                }
            }
        }
        Self(files)
    }

    /// Those whose paths end most like the written one, which is not among them.
    pub(super) fn of(&self, written: &str) -> Box<[String]> {
        let written = Path::new(written);
        let all = written.file_name().and_then(|name| self.0.get(name)).into_iter().flatten();
        let mut found: Vec<_> = all.filter(|path| *path != written).collect();
        found.sort_by_cached_key(|path| {
            Reverse(path.iter().rev().zip(written.iter().rev()).take_while(|(a, b)| a == b).count())
        });
        found.into_iter().take(MOST_LISTED).map(|path| RootPath::of_names(path).into()).collect()
    }
}

/// The rules of each `.gitignore` so far, by its directory.
#[derive(Default)]
pub(super) struct Ignored {
    rules: HashMap<PathBuf, Rules>,
    matches: usize,
}

impl Ignored {
    pub(super) fn read(&mut self, applier: &Applier<'_>, directory: &Path) {
        let path = directory.join(".gitignore");
        let is_file =
            applier.fs.stat(&path).ok().flatten().is_some_and(|it| it.kind == FileKind::File);
        if is_file && let Ok((content, _)) = applier.fs.read(&path, LARGEST_IGNORE_FILE) {
            self.rules.insert(directory.to_owned(), Rules::parse(&content.bytes()));
        }
    }

    /// The last rule that matches decides, and the nearest file comes first.
    pub(super) fn has(&mut self, path: &Path, is_directory: bool) -> bool {
        for directory in path.ancestors().skip(1) {
            let Some(rules) = self.rules.get(directory) else { continue };
            self.matches += rules.len();
            if self.matches > MOST_MATCHES {
                return true;
            }
            let relative = RootPath::or_from_top(path, directory);
            if let Some(is_ignored) = rules.ignore(relative.as_str(), is_directory) {
                return is_ignored;
            }
        }
        false
    }
}
