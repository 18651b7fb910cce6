//! Files that only the caller can reach: in a container, over SSH, in an editor's buffers.
//!
//! A patch's files are read into [`Memory`] and planned there. Nothing here does I/O, starts a
//! thread or reads a clock, and the futures need no particular runtime.

mod commit;
mod read;

use std::io;
use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;
use v4a_parser::Patch;

use self::read::Files;
use crate::change::Effect;
use crate::delta::compose;
use crate::plan::naming;
use crate::{
    Applier, ApplyError, ApplyOptions, Attempt, Cancel, Cause, Change, Content, Delta, Failure,
    FileSystem, Memory, Merge, Metadata, Plan, RootPath, Sight, paths, rebase,
};

/// Reads and writes whole files. Paths are relative, with `/` between names and no `..`.
///
/// When a call ends, even with an error, its work must have ended too.
pub trait Host {
    /// A file's bytes, or `None` if there is none. For a directory, fail with
    /// [`io::ErrorKind::IsADirectory`] if the host can tell.
    fn read(&self, path: &str) -> impl Future<Output = io::Result<Option<Vec<u8>>>>;

    /// Creates or replaces a file, and creates the directories above it.
    fn write(&self, path: &str, data: &[u8]) -> impl Future<Output = io::Result<()>>;

    /// Removes a file.
    fn remove(&self, path: &str) -> impl Future<Output = io::Result<()>>;
}

/// As [`Applier`], for a [`Host`]. It is always confined, and always all or nothing.
pub struct HostApplier<'a, H> {
    host: &'a H,
    root: &'a Path,
    options: ApplyOptions,
    cancel: &'a Cancel,
    concurrency: usize,
}

/// What a host has at a path.
enum Found {
    File(Content),
    Directory,
    Nothing,
}

impl<'a, H: Host> HostApplier<'a, H> {
    /// `root` is the absolute path by which patches may name the host's directory.
    pub fn new(host: &'a H, root: &'a Path, options: &ApplyOptions, cancel: &'a Cancel) -> Self {
        // Rolling back needs the old content of every file.
        let mut options = ApplyOptions {
            confine: true,
            has_modes: false,
            max_recorded_bytes: u64::MAX,
            ..options.clone()
        };
        options.deny.always_folds = true;
        Self { host, root, options, cancel, concurrency: 1 }
    }

    /// Lets up to this many independent calls go to the host together. The default is 1.
    #[must_use]
    pub fn with_concurrency(self, calls: usize) -> Self {
        Self { concurrency: calls.max(1), ..self }
    }

    /// Reads the patch's files and works out what it would do in `directory`.
    pub async fn plan(&self, patch: &Patch<'_>, directory: &Path) -> Result<Plan, ApplyError> {
        self.in_memory(patch, directory, |applier| applier.plan(patch)).await
    }

    /// As [`Applier::look`]. A host cannot list a directory.
    pub async fn look(&self, path: &str, directory: &Path) -> Result<Sight, ApplyError> {
        self.in_memory(&naming(path), directory, |applier| applier.look(path)).await
    }

    /// As [`Applier::resolve`]. A host's links are not known.
    pub fn resolve(&self, path: &str, directory: &Path) -> Result<PathBuf, ApplyError> {
        let absolute = paths::join(&paths::join(self.root, directory), Path::new(path));
        self.check_path(&absolute)
            .map_err(|cause| self.failure(&absolute, Attempt::Read, cause))?;
        Ok(absolute)
    }

    /// As [`Applier::rebase`].
    pub async fn rebase(&self, commits: &[&Delta], merge: Merge) -> Result<Delta, ApplyError> {
        let files = rebase::files(&Delta::joined(commits));
        let (names, mut found) =
            (Vec::from_iter(files.iter().map(|it| self.name(it))), Files::new());
        self.read_each(&Vec::from_iter(names.iter().map(String::as_str).zip(files)), &mut found)
            .await?;
        let present = found.iter().map(|(path, entry)| (path.clone(), entry.content().cloned()));
        rebase::rebase(commits, &present.collect(), merge, self.root)
    }

    /// Runs a task on copies of the files that the patch names.
    async fn in_memory<T>(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
        task: impl FnOnce(Applier<'_>) -> Result<T, ApplyError>,
    ) -> Result<T, ApplyError> {
        let directory = paths::join(self.root, directory);
        self.check_path(&directory)
            .map_err(|cause| self.failure(&directory, Attempt::Enter, cause))?;
        crate::limits::check_paths(patch, &directory, &self.options)?;
        let found = self.read_files(patch, &directory).await?;
        self.refuse_aliases(&found)?;
        let memory = Memory::with_root(self.root);
        let directory_entry = (&directory, &Found::Directory);
        for (path, entry) in found.iter().chain([directory_entry]) {
            // A clash is the planner's to report, when it meets the file that is in the way.
            let _ = put(&memory, path, entry);
        }
        let applier = Applier::new(&memory, &self.options).cancelled_by(self.cancel);
        let applier = Applier { sees_all_files: false, ..applier };
        task(applier.in_directory(directory)?)
    }

    /// Plans the undoing of a delta. Its commit checks that the files are as the delta left them.
    pub fn plan_revert(&self, delta: &Delta) -> Result<Plan, ApplyError> {
        if !delta.is_exact() {
            return Err(self.failure(self.root, Attempt::Read, Cause::Inexact).into());
        }
        let net = compose(delta.changes());
        // A moved file goes back. A rollback must know that, or it could remove both copies.
        let moves =
            net.iter().filter_map(|(done, _)| Some((done.source.clone()?, done.path.clone())));
        let moved_to: HashMap<_, _> = moves.collect();
        let inverse = net.into_iter().map(|(done, _)| Effect {
            source: moved_to.get(&done.path).cloned(),
            before: done.after,
            after: done.before,
            ..done
        });
        let changes = Change::of_effects(inverse, self.root);
        Ok(Plan { changes, directory: self.root.to_owned() })
    }

    /// On a host that ignores letter case, removing `a` after writing `A` would lose the file.
    fn refuse_aliases(&self, found: &Files) -> Result<(), Failure> {
        let mut by_lowercase = HashMap::default();
        for (path, entry) in found {
            if let Found::File(content) = entry
                && by_lowercase.insert(self.name(path).to_lowercase(), content) == Some(content)
            {
                let message = "the host may take two of the patch's names for this one file; \
                    change them in separate patches, and move it by way of a third name";
                return Err(self.failure(path, Attempt::Write, io::Error::other(message)));
            }
        }
        Ok(())
    }

    /// The host may run on Windows, so a path must be allowed by that reading of it too.
    fn check_path(&self, path: &Path) -> Result<(), Cause> {
        paths::check_inside(path, self.root, &self.options)?;
        let name = self.name(path).replace('\\', "/");
        let has_drive = matches!(name.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', b'/', ..]);
        let leaves = |part| matches!(part, Component::ParentDir | Component::RootDir);
        if has_drive || Path::new(&name).components().any(leaves) {
            return Err(Cause::OutsideRoot(self.root.to_owned()));
        }
        paths::check_names(Path::new(&name), self.root, &self.options)
    }

    fn check_cancelled(&self) -> Result<(), Cause> {
        if self.cancel.is_cancelled() { Err(Cause::Cancelled) } else { Ok(()) }
    }

    /// The path as the host gets it.
    fn name(&self, path: &Path) -> String {
        RootPath::or_from_top(path, self.root).into()
    }

    fn failure(&self, path: &Path, attempt: Attempt, cause: impl Into<Cause>) -> Failure {
        Failure::at(path, self.root, attempt, cause.into())
    }
}

fn put(memory: &Memory, path: &Path, entry: &Found) -> io::Result<()> {
    let make_directories = |innermost: &Path| {
        let directories: Vec<_> = innermost.ancestors().collect();
        directories.into_iter().rev().try_for_each(|directory| match memory.stat(directory)? {
            Some(_) => Ok(()),
            None => memory.create_dir(directory),
        })
    };
    match entry {
        Found::Nothing => Ok(()),
        Found::Directory => make_directories(path),
        Found::File(content) => make_directories(paths::parent(path))
            .and_then(|()| memory.create(path, content, Metadata::Default)),
    }
}
