//! A place to apply patches to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use v4a_applier::{Applier, ApplyError, FileSystem};
use v4a_parser::Patch;

use crate::report::Subject;
use crate::root::Root;
use crate::{
    Cancel, Delta, Error, ErrorKind, Operation, Options, Plan, Recovery, Report, json, words,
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
    pub(crate) root: Root,
    fs: Files,
    options: Options,
    directory: Option<PathBuf>,
    cancel: Option<Cancel>,
}

#[derive(Clone)]
enum Files {
    /// Each call opens it anew, so that it holds no stale handle.
    #[cfg(feature = "disk")]
    Disk,
    Other(Arc<dyn FileSystem>),
}

impl Workspace {
    /// The directory `root` on disk.
    #[cfg(feature = "disk")]
    pub fn open(root: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        let root =
            Root { path: open_disk(root.as_ref(), &options)?.root().into(), is_on_disk: true };
        Ok(Self { root, fs: Files::Disk, options, directory: None, cancel: None })
    }

    /// Any file system, such as a [`crate::Memory`].
    pub fn with_file_system(fs: impl FileSystem + 'static, options: Options) -> Self {
        Self {
            root: Root { path: fs.root().into(), is_on_disk: false },
            fs: Files::Other(Arc::new(fs)),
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
        &self.root.path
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
        let notes = plan.general_notes();
        Ok(self.report(self.run(|applier| applier.commit(plan.inner))?, notes))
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

    /// As [`Self::recover`] for every directory of the tree. It also removes, or lists, side
    /// files that have no journal.
    pub fn sweep(&self) -> Result<Option<Recovery>, Error> {
        self.run(|applier| applier.sweep())
    }

    /// The net difference of a delta, which may span many patches, in git's format.
    pub fn git_diff(&self, delta: &Delta) -> Vec<u8> {
        crate::git_diff::write(&delta.net(), &self.root)
    }

    /// As [`Self::apply`], for a patch that was parsed or built, as by [`crate::replace`].
    pub fn apply_parsed(&self, patch: &Patch<'_>) -> Result<Report, Error> {
        self.refuse_empty(patch)?;
        Ok(self.report(
            self.run(|applier| applier.apply(patch)).map_err(|it| it.about(patch))?,
            words::notes_on(patch),
        ))
    }

    pub(crate) fn plan_parsed(&self, patch: &Patch<'_>) -> Result<Plan, Error> {
        self.refuse_empty(patch)?;
        let inner = self.run(|applier| applier.plan(patch)).map_err(|it| it.about(patch))?;
        Ok(Plan::new(inner, patch, self.root.clone(), &self.options))
    }

    /// Where relative paths start, from the root.
    pub(crate) fn directory(&self) -> &Path {
        self.directory.as_deref().unwrap_or("".as_ref())
    }

    /// Whether an absolute path lies under the root, by its names or by way of a link.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        let resolved = || path.ancestors().find_map(|existing| existing.canonicalize().ok());
        match self.root.is_on_disk.then(resolved).flatten() {
            // On Windows only this spelling of the root has the same prefix.
            Some(resolved) => {
                self.root().canonicalize().is_ok_and(|root| resolved.starts_with(root))
            }
            None => path.starts_with(self.root()),
        }
    }

    pub(crate) fn also_cancelled_by(mut self, cancel: &Cancel) -> Self {
        self.cancel = Some(self.cancel.map_or_else(|| cancel.clone(), |own| own.or(cancel)));
        self
    }

    /// The report or the error for a commit.
    pub(crate) fn told(
        &self,
        committed: Result<Delta, ApplyError>,
        notes: Vec<json::Note>,
    ) -> Result<Report, Error> {
        committed.map(|delta| self.report(delta, notes)).map_err(|error| self.error(error))
    }

    pub(crate) fn error(&self, error: ApplyError) -> Error {
        Error::new(error, &self.options).under(self.root.clone())
    }

    pub(crate) fn refuse_empty(&self, patch: &Patch<'_>) -> Result<(), Error> {
        if patch.ops.is_empty() { Err(Error::new(ErrorKind::Empty, &self.options)) } else { Ok(()) }
    }

    pub(crate) fn report(&self, delta: Delta, notes: Vec<json::Note>) -> Report {
        let (root, wording) = (self.root.clone(), self.options.wording);
        Report { delta: delta.into(), notes, root, wording, subject: Subject::Commit }
    }

    pub(crate) fn run<T>(
        &self,
        task: impl FnOnce(&Applier<'_>) -> Result<T, ApplyError>,
    ) -> Result<T, Error> {
        let fs: &dyn FileSystem = match &self.fs {
            #[cfg(feature = "disk")]
            Files::Disk => &open_disk(self.root(), &self.options)?,
            Files::Other(fs) => &**fs,
        };
        let mut applier = Applier::new(fs, &self.options.apply);
        if let Some(cancel) = &self.cancel {
            applier = applier.cancelled_by(cancel);
        }
        let result = match &self.directory {
            Some(directory) => applier.in_directory(directory).and_then(|applier| task(&applier)),
            None => task(&applier),
        };
        result.map_err(|error| self.error(error))
    }
}

#[cfg(feature = "disk")]
fn open_disk(root: &Path, options: &Options) -> Result<v4a_applier::Disk, Error> {
    use v4a_applier::Disk;
    let disk = if options.apply.confine { Disk::confined(root) } else { Disk::unconfined(root) };
    disk.map_err(|source| Error::new(ErrorKind::Root { path: root.to_owned(), source }, options))
}
