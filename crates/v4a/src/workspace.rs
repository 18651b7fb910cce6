//! A place to apply patches to, and the plans made for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use v4a_applier::{Applier, ApplyError, Disk, FileSystem};
use v4a_parser::{Patch, Repair};

use crate::{
    Cancel, Change, Delta, Error, ErrorKind, Operation, Options, Recovery, Report, Wording,
};

/// A root directory, or any other file system, with the options to apply patches by.
///
/// ```
/// use v4a::{Memory, Options, Workspace};
///
/// let files = Memory::from_files([("f.txt", "old\n")])?;
/// let workspace = Workspace::with_file_system(files.clone(), Options::safe());
/// let plan = workspace.plan("*** Begin Patch\n*** Delete File: f.txt\n*** End Patch")?;
/// assert!(plan.paths()[0].ends_with("f.txt"));
/// let report = workspace.commit(plan)?;
/// assert!(files.files().is_empty());
/// workspace.revert(report.delta())?;
/// assert_eq!(files.files().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Workspace {
    root: Arc<Path>,
    /// `None` for the disk, which each call opens anew so that it holds no stale handle.
    fs: Option<Arc<dyn FileSystem>>,
    options: Options,
    directory: Option<PathBuf>,
    cancel: Option<Cancel>,
}

/// What a patch would do. Committing it does exactly this or fails.
#[derive(Clone, Debug)]
pub struct Plan {
    inner: v4a_applier::Plan,
    repairs: Vec<Repair>,
    root: Arc<Path>,
    wording: Wording,
}

impl Workspace {
    /// The directory `root` on disk.
    pub fn open(root: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        let root = open_disk(root.as_ref(), &options)?.root().into();
        Ok(Self { root, fs: None, options, directory: None, cancel: None })
    }

    /// Any file system, such as a [`crate::Memory`].
    pub fn with_file_system(fs: impl FileSystem + 'static, options: Options) -> Self {
        Self {
            root: fs.root().into(),
            fs: Some(Arc::new(fs)),
            options,
            directory: None,
            cancel: None,
        }
    }

    /// Moves the directory that relative paths start from, as `cd` would. The root stays.
    #[must_use]
    pub fn in_directory(mut self, directory: impl AsRef<Path>) -> Self {
        self.directory.get_or_insert_default().push(directory);
        self
    }

    /// Lets `cancel` stop this workspace's calls. Their error then tells what stands.
    #[must_use]
    pub fn cancelled_by(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// The root, with links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Applies a patch. Concurrent calls, from any process, wait for each other.
    pub fn apply(&self, patch: &str) -> Result<Report, Error> {
        self.apply_parsed(&crate::parse(patch, &self.options)?)
    }

    /// Applies one operation whose path is given apart from its diff.
    pub fn apply_operation(&self, operation: Operation<'_>) -> Result<Report, Error> {
        self.apply_parsed(&operation.parse(&self.options)?)
    }

    /// Works out what a patch would do, and writes nothing.
    pub fn plan(&self, patch: &str) -> Result<Plan, Error> {
        self.plan_parsed(&crate::parse(patch, &self.options)?)
    }

    /// Commits a plan, or refuses if any of its files has changed since it was made.
    pub fn commit(&self, plan: Plan) -> Result<Report, Error> {
        let delta = self.run(|applier| applier.commit(plan.inner))?;
        Ok(self.report(delta, plan.repairs))
    }

    /// Undoes a delta, or refuses if it is inexact or its files have changed since.
    pub fn revert(&self, delta: &Delta) -> Result<Report, Error> {
        let undone = self.run(|applier| applier.commit(applier.plan_revert(delta)?))?;
        Ok(self.report(undone, Vec::new()))
    }

    /// Brings the tree to all old or all new after a killed commit. Every commit does this first.
    pub fn recover(&self) -> Result<Option<Recovery>, Error> {
        self.run(|applier| applier.recover())
    }

    /// As [`Self::recover`] for every directory of the tree. It also removes stray staged files.
    pub fn sweep(&self) -> Result<Option<Recovery>, Error> {
        self.run(|applier| applier.sweep())
    }

    /// The net difference of a delta, which may span many patches, in git's format.
    pub fn git_diff(&self, delta: &Delta) -> Vec<u8> {
        crate::git_diff::write(&delta.net(), &self.root)
    }

    pub(crate) fn apply_parsed(&self, patch: &Patch<'_>) -> Result<Report, Error> {
        self.refuse_empty(patch)?;
        Ok(self.report(self.run(|applier| applier.apply(patch))?, patch.repairs.clone()))
    }

    pub(crate) fn plan_parsed(&self, patch: &Patch<'_>) -> Result<Plan, Error> {
        self.refuse_empty(patch)?;
        let inner = self.run(|applier| applier.plan(patch))?;
        let (repairs, root) = (patch.repairs.clone(), self.root.clone());
        Ok(Plan { inner, repairs, root, wording: self.options.wording })
    }

    fn refuse_empty(&self, patch: &Patch<'_>) -> Result<(), Error> {
        if patch.ops.is_empty() { Err(Error::new(ErrorKind::Empty, &self.options)) } else { Ok(()) }
    }

    fn report(&self, delta: Delta, repairs: Vec<Repair>) -> Report {
        Report { delta, repairs, root: self.root.clone(), wording: self.options.wording }
    }

    fn run<T>(&self, task: impl FnOnce(&Applier<'_>) -> Result<T, ApplyError>) -> Result<T, Error> {
        let disk;
        let fs = match &self.fs {
            Some(fs) => &**fs,
            None => {
                disk = open_disk(&self.root, &self.options)?;
                &disk
            }
        };
        let mut applier = Applier::new(fs, &self.options.apply);
        if let Some(cancel) = &self.cancel {
            applier = applier.cancelled_by(cancel);
        }
        let result = match &self.directory {
            Some(directory) => applier.in_directory(directory).and_then(|applier| task(&applier)),
            None => task(&applier),
        };
        result.map_err(|error| Error::new(error, &self.options))
    }
}

fn open_disk(root: &Path, options: &Options) -> Result<Disk, Error> {
    let disk = if options.apply.confine { Disk::confined(root) } else { Disk::unconfined(root) };
    disk.map_err(|source| Error::new(ErrorKind::Root { path: root.to_owned(), source }, options))
}

impl Plan {
    /// One change for each operation, in order.
    pub fn changes(&self) -> &[Change] {
        self.inner.changes()
    }

    /// Every path that a commit would touch: absolute, with links resolved, both ends of each move
    /// and new directories included.
    pub fn paths(&self) -> Vec<&Path> {
        self.inner.paths()
    }

    /// The difference that a commit would make, in git's format.
    pub fn git_diff(&self) -> Vec<u8> {
        crate::git_diff::write(&self.inner.net(), &self.root)
    }

    /// The plan as JSON, in the form of a dry run.
    pub fn to_json(&self) -> crate::json::Outcome {
        crate::json::Outcome::of_success(&self.told())
    }

    fn told(&self) -> crate::words::Success<'_> {
        let (changes, repairs, wording) = (self.changes(), &self.repairs[..], self.wording);
        crate::words::Success { changes, repairs, delta: None, root: &self.root, wording }
    }
}

/// The summary and notes of a dry run.
impl std::fmt::Display for Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.told().fmt(f)
    }
}
