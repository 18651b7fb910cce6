//! Paths that may be neither read nor written.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::patterns::Patterns;
use crate::{Applier, ApplyOptions, BadPattern, FileKind, RootPath, paths, plan};

/// The search for denied links goes level by level, and stops after this many names.
const MOST_NAMES: usize = 50_000;

/// Paths that no edit may read, write, list or suggest. The patterns have the syntax of a
/// `.gitignore` in the root, and may list alternatives in braces.
///
/// ```
/// let mut options = v4a_applier::ApplyOptions::guarded();
/// options.deny = v4a_applier::Deny::new([".env*", "!.env.example", "conf/*.{yml,json}"])?;
/// # Ok::<(), v4a_applier::BadPattern>(())
/// ```
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Deny {
    /// `None` if nothing is denied.
    patterns: Option<Arc<Patterns>>,
    /// Whether names are taken to ignore letter case, since nothing can tell.
    pub(crate) always_folds: bool,
}

impl Deny {
    /// Denies what these patterns match. Fails for one that could match nothing.
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, BadPattern> {
        let given: Vec<_> = patterns.into_iter().map(|it| it.as_ref().to_owned()).collect();
        let patterns = if given.is_empty() { None } else { Some(Patterns::new(given)?.into()) };
        Ok(Self { patterns, always_folds: cfg!(any(windows, target_vendor = "apple")) })
    }

    /// Whether the path, or a directory above it, is denied by its name. `ignores_case` is asked only
    /// if that decides it.
    pub(crate) fn has(
        &self,
        path: &Path,
        root: &Path,
        is_directory: bool,
        ignores_case: impl FnOnce() -> bool,
    ) -> bool {
        let Some(patterns) = &self.patterns else { return false };
        let path = RootPath::or_from_top(path, root);
        patterns.matches(&path, is_directory)
            || patterns.matches_in_any_case(&path, is_directory)
                && (self.always_folds || ignores_case())
    }
}

impl ApplyOptions {
    /// Fails if a pattern of `deny` or `encodings` is an absolute path, and so would match nothing
    /// under this root. `exists` tells whether there is anything at an absolute path.
    pub fn check_patterns(
        &self,
        root: &Path,
        exists: impl Fn(&Path) -> bool,
    ) -> Result<(), BadPattern> {
        let mut all = self.deny.patterns.as_deref().into_iter().chain(self.encodings.patterns());
        all.try_for_each(|patterns| patterns.check_root(root, &exists))
    }
}

/// A symbolic link in the tree, and where it leads.
pub(crate) struct Link {
    path: PathBuf,
    target: PathBuf,
}

impl Applier<'_> {
    /// Whether the path is denied under the name that a link gives it. If `.env` is denied and links
    /// to `conf/real`, the secrets are in `conf/real`.
    pub(crate) fn is_behind_denied_link(&self, path: &Path, is_directory: bool) -> bool {
        let deny = &self.options.deny;
        if deny.patterns.is_none() {
            return false;
        }
        self.links.get_or_init(|| self.find_links()).iter().any(|link| {
            let Ok(below) = path.strip_prefix(&link.target) else { return false };
            deny.has(&link.path.join(below), self.fs.root(), is_directory, || false)
        })
    }

    fn find_links(&self) -> Vec<Link> {
        let mut links = Vec::new();
        let mut names = 0;
        let mut pending = VecDeque::from([self.fs.root().to_owned()]);
        while let Some(directory) = pending.pop_front().filter(|_| names < MOST_NAMES) {
            for (name, kind) in self.fs.list_with_kinds(&directory).unwrap_or_default() {
                names += 1;
                match kind {
                    FileKind::Directory if paths::is_git(&name) || paths::is_vendored(&name) => {}
                    FileKind::Directory => pending.push_back(directory.join(name)),
                    FileKind::Link => {
                        let path = directory.join(name);
                        let target = plan::link_target(self, &path);
                        // A link to a directory above itself would deny everything.
                        let target = target.filter(|target| !path.starts_with(target));
                        links.extend(target.map(|target| Link { path, target }));
                    }
                    FileKind::File | FileKind::Special => {}
                }
            }
        }
        links
    }
}
