//! Turns a patch into a [`Plan`], and commits the plan to a [`FileSystem`], giving a [`Delta`].
//!
//! Planning reads and never writes, so one plan serves preview, approval and execution. A commit
//! locks, checks that nothing has changed since the plan, stages new files beside the old ones and
//! swaps them in. This crate prints nothing.
//!
//! ```
//! use v4a_applier::{Applier, ApplyOptions, Memory};
//! use v4a_parser::{ParseOptions, parse};
//!
//! let files = Memory::from_files([("old.txt", "text\n")])?;
//! let text = "*** Begin Patch\n*** Update File: old.txt\n*** Move to: new.txt\n*** End Patch";
//! let options = ApplyOptions::guarded();
//! Applier::new(&files, &options).apply(&parse(text, &ParseOptions::strict())?)?;
//! assert_eq!(files.files().keys().collect::<Vec<_>>(), ["new.txt"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cause;
mod change;
mod checks;
mod commit;
mod content;
mod delta;
mod deny;
mod draft;
mod encodings;
mod error;
mod fs;
mod gitignore;
mod host;
mod limits;
mod line_diff;
mod lock;
mod options;
mod parallel;
mod paths;
mod patterns;
mod plan;
mod rebase;
mod recovery;
mod replace;
mod root_path;
mod spelling;
mod text;
mod windows;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use v4a_parser::Patch;

pub use cause::{Attempt, Cause};
pub use change::{Change, ChangeKind, EditForm, FileNote};
pub use checks::{Damage, DamageKind};
pub use content::Content;
pub use delta::{Delta, NetChange, Version, changes_nothing};
pub use deny::Deny;
pub use draft::Draft;
pub use encodings::Encodings;
pub use error::{ApplyError, Failure};
#[cfg(feature = "disk")]
pub use fs::Disk;
pub use fs::{FileKind, FileSystem, Lock, Memory, Metadata, Rename, Stat};
pub use host::{Host, HostApplier};
pub use line_diff::{ChangedRun, changed_runs, line_ops};
pub use options::{ApplyOptions, Cancel, Durability};
pub use paths::absolute_root;
pub use patterns::BadPattern;
pub use plan::{Part, Plan, Sight};
pub use rebase::Merge;
pub use recovery::Recovery;
pub use replace::ReplaceError;
pub use root_path::RootPath;
pub use text::{place_in_text, replace_in_text};
pub use windows::WindowsPathError;

use crate::lock::{LockSet, Locks};
use crate::plan::Reading;

/// A file system, a working directory in it, and the rules to apply patches by.
#[derive(Clone)]
pub struct Applier<'a> {
    fs: &'a dyn FileSystem,
    options: &'a ApplyOptions,
    directory: PathBuf,
    cancel: Option<&'a Cancel>,
    /// Not so for a host, of which only the files that a patch names are known.
    sees_all_files: bool,
    /// The tree's symbolic links, once a denied path has made it necessary to look for them.
    links: Arc<OnceLock<Vec<deny::Link>>>,
}

impl<'a> Applier<'a> {
    /// An applier whose working directory is the file system's root.
    pub fn new(fs: &'a dyn FileSystem, options: &'a ApplyOptions) -> Self {
        Self {
            fs,
            options,
            directory: fs.root().to_owned(),
            cancel: None,
            sees_all_files: true,
            links: Arc::default(),
        }
    }

    /// Moves the working directory, as `cd` would. The root stays.
    pub fn in_directory(mut self, directory: impl AsRef<Path>) -> Result<Self, ApplyError> {
        let absolute = paths::join(&self.directory, directory.as_ref());
        let located = self.locate(directory.as_ref());
        // Once its links are resolved, the name by which it is denied is gone.
        let is_denied = |path: &Path| self.options.deny.has(path, self.fs.root(), true, || false);
        let resolved = located.and_then(|path| match is_denied(&path) {
            true => Err(Cause::Denied),
            false => plan::resolve_directory(&self, &path),
        });
        self.directory =
            resolved.map_err(|cause| self.failure(&absolute, Attempt::Enter, cause))?;
        Ok(self)
    }

    /// Lets `cancel` stop planning, waiting and committing.
    #[must_use]
    pub fn cancelled_by(mut self, cancel: &'a Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Works out what the patch would do, and writes nothing.
    pub fn plan(&self, patch: &Patch<'_>) -> Result<Plan, ApplyError> {
        let (plan, failures) = plan::plan(self, &Reading::of(self, patch)?, false);
        if failures.is_empty() { Ok(plan) } else { Err(plan.refusal(patch, failures)) }
    }

    /// Commits exactly what was planned, or refuses if any of its files has changed since.
    pub fn commit(&self, plan: Plan) -> Result<Delta, ApplyError> {
        let (locks, recovery) = self.lock(commit::locks_for(self, &plan))?;
        commit::commit(self, plan, &locks, true, recovery)
    }

    /// Plans and commits under one lock, so that concurrent runs wait for each other.
    pub fn apply(&self, patch: &Patch<'_>) -> Result<Delta, ApplyError> {
        self.commit_draft(self.draft(patch, true)?)
    }

    /// Plans the undoing of a delta. Refuses if the delta is inexact or its files have changed.
    pub fn plan_revert(&self, delta: &Delta) -> Result<Plan, ApplyError> {
        plan::plan_revert(self, delta)
    }

    /// A delta whose reverting undoes these commits, which come oldest first, and keeps what else has
    /// been changed in their files. Refuses if `merge` cannot keep that.
    pub fn rebase(&self, commits: &[&Delta], merge: Merge) -> Result<Delta, ApplyError> {
        let present = plan::present_content(self, rebase::files(&Delta::joined(commits)))?;
        rebase::rebase(commits, &present, merge, self.fs.root())
    }

    /// Reads a file or lists a directory, under the rules for a patch's paths.
    pub fn look(&self, path: &str) -> Result<Sight, ApplyError> {
        plan::look(self, path)
    }

    /// The absolute path, with links resolved, that an edit of this path would write.
    pub fn resolve(&self, path: &str) -> Result<PathBuf, ApplyError> {
        plan::resolve(self, path)
    }

    /// Finishes or undoes a commit that was killed, if the root has its journal. Every commit does
    /// this first.
    pub fn recover(&self) -> Result<Option<Recovery>, ApplyError> {
        let root = commit::find_journal(self.fs, std::iter::empty());
        root.map_or(Ok(None), |root| Ok(commit::recover(self, &root)?))
    }

    /// As [`Self::recover`] for every directory of the tree. It also removes, or lists, side
    /// files that have no journal.
    pub fn sweep(&self) -> Result<Option<Recovery>, ApplyError> {
        Ok(commit::sweep(self)?)
    }

    /// Takes the locks, at a moment when no killed commit is waiting to be recovered.
    fn lock(&self, mut wanted: LockSet) -> Result<(Locks, Option<Recovery>), Failure> {
        let mut recovery = None;
        for _ in 0..8 {
            let locks = Locks::acquire(self, &wanted)?;
            let Some(root) = commit::find_journal(self.fs, wanted.directories()) else {
                return Ok((locks, recovery));
            };
            drop(locks);
            recovery = Recovery::join(recovery, commit::recover(self, &root)?);
            // A running commit has a journal too. It holds its root's lock, so wait for that.
            wanted.add_directory(&root);
        }
        Err(self.failure(self.fs.root(), Attempt::Write, Cause::Locked(self.options.lock_timeout)))
    }

    /// The absolute path that a written one names, before any link is followed.
    fn locate(&self, written: &Path) -> Result<PathBuf, Cause> {
        let root = self.fs.root();
        let leaves = !self.options.absolute_paths && written.has_root()
            || root.parent().is_none() && paths::climbs_out(&self.directory, written);
        if self.options.confine && leaves {
            return Err(Cause::OutsideRoot(root.to_owned()));
        }
        let texts = || Some((written.to_str()?, self.directory.to_str()?, root.to_str()?));
        let Some((written, directory, root_text)) =
            spelling::is_on_windows(root).then(texts).flatten()
        else {
            return Ok(paths::join(&self.directory, written));
        };
        let located = windows::locate(written, directory, root_text)?;
        if self.options.confine && windows::is_on_other_share(&located, root_text) {
            return Err(Cause::OutsideRoot(root.to_owned()));
        }
        let path = PathBuf::from(located);
        Ok(if path.starts_with(root) {
            path
        } else {
            windows::by_way_of_root(&path, root).unwrap_or(path)
        })
    }

    /// Whether the path is denied in any letter case, and so must not be named.
    fn hides(&self, path: &Path, is_directory: bool) -> bool {
        self.options.deny.has(path, self.fs.root(), is_directory, || true)
            || self.is_behind_denied_link(path, is_directory)
    }

    fn check_cancelled(&self) -> Result<(), Cause> {
        if self.cancel.is_some_and(Cancel::is_cancelled) { Err(Cause::Cancelled) } else { Ok(()) }
    }

    /// A failure that belongs to no operation of the patch.
    fn failure(&self, path: &Path, attempt: Attempt, cause: impl Into<Cause>) -> Failure {
        Failure::at(path, self.fs.root(), attempt, cause.into())
    }
}
