//! A place to apply patches to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use v4a_applier::{Applier, ApplyError, FileSystem};
use v4a_parser::Patch;

use crate::root::Root;
use crate::{Cancel, Error, Options, Plan, Recovery, Report, words};

/// A root directory, or any other file system, with the options to apply edits by.
///
/// A [`crate::Session`] is made from one. Alone it applies an edit and remembers nothing, which suits
/// a program that makes one edit and ends. It also recovers a tree after a killed run.
///
/// ```
/// use v4a::{Memory, Options, Workspace};
///
/// let files = Memory::from_files([("f.txt", "old\n")])?;
/// let workspace = Workspace::with_file_system(files.clone(), Options::safe());
/// let plan = workspace.plan("*** Begin Patch\n*** Delete File: f.txt\n*** End Patch")?;
/// assert!(plan.paths()[0].ends_with("f.txt"));
/// workspace.commit(plan)?;
/// assert!(files.files().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Workspace {
    pub(crate) root: Root,
    storage: Storage,
    options: Options,
    /// Where relative paths start, from the root.
    pub(crate) directory: PathBuf,
    cancel: Option<Cancel>,
}

#[derive(Clone)]
enum Storage {
    /// Each call opens it anew, so that it holds no stale handle.
    #[cfg(feature = "disk")]
    Disk,
    Other(Arc<dyn FileSystem>),
}

impl Workspace {
    /// The directory `root` on disk.
    #[cfg(feature = "disk")]
    pub fn open(root: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        let disk = open_disk(root.as_ref(), &options)?;
        let root = Root { path: disk.root().into(), is_on_disk: true };
        let checked = options.apply.check_patterns(&root.path, Path::exists);
        checked.map_err(|error| Error::new(error, &options))?;
        Ok(Self { root, storage: Storage::Disk, options, directory: PathBuf::new(), cancel: None })
    }

    /// Any file system, such as a [`crate::Memory`]. If a pattern of the options is an absolute path,
    /// every call fails.
    pub fn with_file_system(fs: impl FileSystem + 'static, options: Options) -> Self {
        Self {
            root: Root { path: fs.root().into(), is_on_disk: false },
            storage: Storage::Other(Arc::new(fs)),
            options,
            directory: PathBuf::new(),
            cancel: None,
        }
    }

    /// Moves the directory that relative paths start from, as `cd` would. The root stays.
    #[must_use]
    pub fn in_directory(mut self, directory: impl AsRef<Path>) -> Self {
        self.directory.push(directory);
        self
    }

    /// Lets `cancel` stop this workspace's calls. Their error then tells what was changed.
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

    /// As [`Self::apply`], for a patch that was parsed or built, as by [`crate::replace`].
    pub fn apply_parsed(&self, patch: &Patch<'_>) -> Result<Report, Error> {
        self.options.refuse_empty(patch)?;
        let delta = self.run(|applier| applier.apply(patch)).map_err(|error| error.about(patch))?;
        Ok(Report::new(delta, words::notes::of_patch(patch), self.root.clone(), &self.options))
    }

    /// Works out what a patch would do, and writes nothing.
    pub fn plan(&self, patch: &str) -> Result<Plan, Error> {
        self.plan_parsed(&crate::parse(patch, &self.options)?)
    }

    /// As [`Self::plan`], for a patch that was parsed, streamed or built.
    pub fn plan_parsed(&self, patch: &Patch<'_>) -> Result<Plan, Error> {
        self.options.refuse_empty(patch)?;
        let plan = self.run(|applier| applier.plan(patch)).map_err(|error| error.about(patch))?;
        Ok(Plan::new(plan, words::notes::of_patch(patch), self.root.clone(), &self.options, None))
    }

    /// Commits a plan, or refuses if any of its files has changed since it was made.
    pub fn commit(&self, plan: Plan) -> Result<Report, Error> {
        let committed = self.run(|applier| applier.commit(plan.inner().clone()));
        let delta = committed.map_err(|error| error.of(plan.subject()))?;
        Ok(Report::new(delta, plan.general_notes(), self.root.clone(), &self.options))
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

    fn run<T>(&self, task: impl FnOnce(&Applier<'_>) -> Result<T, ApplyError>) -> Result<T, Error> {
        self.run_in(&*self.file_system()?, Path::new(""), None, task)
    }

    /// Runs a task in a directory below the workspace's own. Both `cancel` and the workspace's own
    /// signal can stop it.
    pub(crate) fn run_in<T>(
        &self,
        fs: &dyn FileSystem,
        directory: &Path,
        cancel: Option<&Cancel>,
        task: impl FnOnce(&Applier<'_>) -> Result<T, ApplyError>,
    ) -> Result<T, Error> {
        let cancel = Cancel::any([self.cancel.as_ref(), cancel]);
        let applier = Applier::new(fs, &self.options.apply).cancelled_by(&cancel);
        let directory = self.directory.join(directory);
        let result = match directory.as_os_str().is_empty() {
            true => task(&applier),
            false => applier.in_directory(directory).and_then(|applier| task(&applier)),
        };
        result.map_err(|error| Error::new(error, &self.options).under(self.root.clone()))
    }

    pub(crate) fn file_system(&self) -> Result<Arc<dyn FileSystem>, Error> {
        match &self.storage {
            #[cfg(feature = "disk")]
            Storage::Disk => Ok(Arc::new(open_disk(self.root(), &self.options)?)),
            Storage::Other(fs) => {
                let exists = |path: &Path| matches!(fs.stat(path), Ok(Some(_)));
                let checked = self.options.apply.check_patterns(self.root(), exists);
                checked.map_err(|error| Error::new(error, &self.options))?;
                Ok(fs.clone())
            }
        }
    }
}

#[cfg(feature = "disk")]
fn open_disk(root: &Path, options: &Options) -> Result<v4a_applier::Disk, Error> {
    use v4a_applier::Disk;
    let disk = if options.apply.confine { Disk::confined(root) } else { Disk::unconfined(root) };
    disk.map_err(|source| {
        Error::new(crate::ErrorKind::Root { path: root.to_owned(), source }, options)
    })
}
