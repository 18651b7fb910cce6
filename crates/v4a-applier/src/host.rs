//! Files that only the caller can reach: in a container, over SSH, in an editor's buffers.
//!
//! A patch's files are read into [`Memory`] and planned there. Nothing here does I/O, starts a
//! thread or reads a clock, and the futures need no particular runtime.

mod commit;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;
use v4a_parser::Patch;

use crate::change::Effect;
use crate::delta::compose;
use crate::paths::written_paths;
use crate::plan::alternatives;
use crate::{
    Applier, ApplyError, ApplyOptions, Attempt, Cancel, Cause, Change, Content, Delta, Failure,
    FileSystem, Memory, Metadata, Plan, paths,
};

/// Reads and writes whole files. Paths are relative, with `/` between names and no `..`.
///
/// When a call ends, even with an error, its work must have ended too.
pub trait Host {
    /// A file's bytes, or `None` if there is none. For a directory, fail with
    /// [`ErrorKind::IsADirectory`] if the host can tell.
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
        let options = ApplyOptions {
            confine: true,
            has_modes: false,
            max_recorded_bytes: u64::MAX,
            ..options.clone()
        };
        Self { host, root, options, cancel }
    }

    /// Reads the patch's files and works out what it would do in `directory`.
    pub async fn plan(&self, patch: &Patch<'_>, directory: &Path) -> Result<Plan, ApplyError> {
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
        applier.in_directory(directory)?.plan(patch)
    }

    /// Plans the undoing of a delta. Its commit checks that the files are as the delta left them.
    pub fn plan_revert(&self, delta: &Delta) -> Result<Plan, ApplyError> {
        if !delta.is_exact() {
            return Err(self.failure(self.root, Attempt::Read, Cause::Inexact).into());
        }
        let inverse = compose(delta.changes()).into_iter().map(|(done, _)| Effect {
            before: done.after,
            after: done.before,
            source: None,
            ..done
        });
        let changes = Change::of_effects(inverse, self.root);
        Ok(Plan { changes, directory: self.root.to_owned() })
    }

    async fn read_files(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
    ) -> Result<BTreeMap<PathBuf, Found>, Failure> {
        let mut found = BTreeMap::new();
        for written in patch.ops.iter().flat_map(written_paths) {
            let path = paths::join(directory, Path::new(written));
            let failure = |cause| Failure {
                path: written.to_owned(),
                ..self.failure(&path, Attempt::Read, cause)
            };
            if found.contains_key(&path) || path == self.root {
                continue;
            }
            if !paths::is_well_formed(written) {
                return Err(failure(Cause::BadPath));
            }
            self.check_path(&path).map_err(failure)?;
            self.check_cancelled().map_err(failure)?;
            let entry = self.read(&path).await.map_err(|error| failure(error.into()))?;
            let others = matches!(entry, Found::Nothing).then(|| alternatives(written));
            found.insert(path.clone(), entry);
            for other in others.into_iter().flatten() {
                let other = paths::join(directory, Path::new(&other));
                // The planner refuses such a path too, if it is the one that is meant.
                if !found.contains_key(&other)
                    && other != self.root
                    && self.check_path(&other).is_ok()
                {
                    let entry = self.read(&other).await.map_err(|error| failure(error.into()))?;
                    found.insert(other, entry);
                }
            }
        }
        let missing = found.iter().filter(|(_, entry)| matches!(entry, Found::Nothing));
        let missing: Vec<_> = missing.map(|(path, _)| path.clone()).collect();
        for path in missing {
            self.read_parents(&path, &mut found).await;
        }
        Ok(found)
    }

    /// Looks for a file where a missing path needs a directory.
    async fn read_parents(&self, path: &Path, found: &mut BTreeMap<PathBuf, Found>) {
        let mut parent = paths::parent(path);
        while parent != self.root && !found.contains_key(parent) && !self.cancel.is_cancelled() {
            // Hosts fail in many ways to read a directory, but unlike a glitch they do so every time.
            let entry = match self.read(parent).await {
                Ok(entry) => entry,
                Err(_) => self.read(parent).await.unwrap_or(Found::Directory),
            };
            let exists = !matches!(entry, Found::Nothing);
            found.insert(parent.to_owned(), entry);
            if exists {
                return;
            }
            parent = paths::parent(parent);
        }
    }

    async fn read(&self, path: &Path) -> io::Result<Found> {
        match self.host.read(&self.name(path)).await {
            Ok(bytes) => Ok(bytes.map_or(Found::Nothing, |bytes| Found::File(bytes.into()))),
            Err(error) => match error.kind() {
                ErrorKind::IsADirectory => Ok(Found::Directory),
                ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(Found::Nothing),
                _ => Err(error),
            },
        }
    }

    /// On a host that ignores letter case, removing `a` after writing `A` would lose the file.
    fn refuse_aliases(&self, found: &BTreeMap<PathBuf, Found>) -> Result<(), Failure> {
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
        let names = path.strip_prefix(self.root).unwrap_or(path).iter();
        names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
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
