//! The steps of a commit, and what every way of committing does with one.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use crate::change::{Effect, File, Node};
use crate::delta::compose;
use crate::lock::{Hold, Locks, MovingHold};
use crate::spelling::folded;
use crate::{
    Applier, Cause, Change, Content, Durability, FileKind, FileSystem, Metadata, Rename, Stat,
    paths,
};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Action {
    Remove,
    RemoveDirectory,
    MakeDirectory,
    Create,
    Replace,
}

pub(super) struct Step {
    pub(super) action: Action,
    pub(super) effect: Effect,
    /// The index of the change to blame.
    pub(super) change: usize,
    /// Where its staged and set-aside files go: the nearest directory that the commit leaves alone.
    pub(super) side_directory: PathBuf,
    /// The file as the commit found it.
    pub(super) found: Option<Stat>,
    /// Whether its bytes are overwritten, because a rename would lose something or is not allowed.
    pub(super) in_place: bool,
}

/// The steps that take every path from its first state to its last, in an order that works.
pub(super) fn steps(changes: &[Change]) -> Vec<Step> {
    let net = compose(changes);
    let is_directory = |node: &Option<Node>| matches!(node, Some(Node::Directory));
    let changed_directories: HashSet<_> = (net.iter().map(|(effect, _)| effect))
        .filter(|effect| is_directory(&effect.before) != is_directory(&effect.after))
        .map(|effect| effect.path.clone().into_os_string())
        .collect();
    let is_changed = |path: &OsStr| changed_directories.contains(path);
    let (mut clearing, mut building, mut removing) = (Vec::new(), Vec::new(), Vec::new());
    let mut side_directories = HashMap::default();
    for (effect, change) in net {
        // A directory comes before what is in it, so its own answer is known by now.
        let parent = paths::parent(&effect.path);
        let side_directory: PathBuf =
            side_directories.get(parent.as_os_str()).map_or(parent, PathBuf::as_path).into();
        if let Some(directory) = changed_directories.get(effect.path.as_os_str()) {
            side_directories.insert(directory.as_os_str(), side_directory.clone());
        }
        let step = |action, effect| Step {
            action,
            effect,
            change,
            side_directory: side_directory.clone(),
            found: None,
            in_place: false,
        };
        let is_in_the_way = is_changed(effect.path.as_os_str())
            || is_changed(paths::parent(&effect.path).as_os_str());
        match (&effect.before, &effect.after) {
            (None, None) | (Some(Node::Directory), Some(Node::Directory)) => {}
            // The file was moved away and back.
            (Some(Node::File(old)), Some(Node::File(new)))
                if old.stored.is_some() && old.stored == new.stored => {}
            (Some(_), Some(_)) if !is_changed(effect.path.as_os_str()) => {
                building.push(step(Action::Replace, effect))
            }
            (before, after) => {
                if let Some(before) = before {
                    let action = if matches!(before, Node::Directory) {
                        Action::RemoveDirectory
                    } else {
                        Action::Remove
                    };
                    // Otherwise a moved file's source goes last, so that it is never nowhere.
                    let list = if is_in_the_way { &mut clearing } else { &mut removing };
                    list.push(step(action, Effect { after: None, source: None, ..effect.clone() }));
                }
                if let Some(after) = after {
                    let action = if matches!(after, Node::Directory) {
                        Action::MakeDirectory
                    } else {
                        Action::Create
                    };
                    building.push(step(action, Effect { before: None, ..effect }));
                }
            }
        }
    }
    clearing.into_iter().rev().chain(building).chain(removing).collect()
}

/// Writes each hard-linked file once, and last: the write shows under all its names, which other
/// steps must find, and their undo leave, as they were.
pub(super) fn order_writes_in_place(steps: &mut Vec<Step>) {
    if steps.iter().any(|step| step.in_place) {
        steps.sort_by_key(|step| step.in_place);
        let mut written = HashMap::default();
        steps.retain(|step| match (step.found, step.rewrite()) {
            (Some(found), Some((_, new))) if step.in_place => {
                written.insert(found.id, new.clone()).is_none_or(|earlier| earlier != *new)
            }
            _ => true,
        });
    }
}

/// Where letter case is ignored, `a` must be removed before `A` can be created. Returns whether
/// there is such a pair.
pub(super) fn order_respellings(fs: &dyn FileSystem, steps: &mut [Step]) -> bool {
    let removals = steps.iter().filter(|step| step.action == Action::Remove);
    let removed: HashSet<_> = removals.map(|step| folded(&step.effect.path)).collect();
    if removed.is_empty() {
        return false;
    }
    let in_the_way: HashSet<_> = (steps.iter().filter(|step| step.effect.before.is_none()))
        .map(|step| (folded(&step.effect.path), &step.effect.path))
        .filter(|(name, path)| removed.contains(name) && matches!(fs.stat(path), Ok(Some(_))))
        .map(|(name, _)| name)
        .collect();
    steps.sort_by_cached_key(|step| {
        !(step.action == Action::Remove && in_the_way.contains(&folded(&step.effect.path)))
    });
    !in_the_way.is_empty()
}

impl Step {
    pub(super) fn is_staged(&self) -> bool {
        matches!(self.action, Action::Create | Action::Replace) && !self.in_place
    }

    /// The old and new bytes, if the step keeps the file and could be done in place.
    pub(super) fn rewrite(&self) -> Option<(&Content, &Content)> {
        let (before, after) = (self.effect.before.as_ref()?, self.effect.after.as_ref()?);
        Some((before.content()?, after.content()?)).filter(|_| self.effect.is_update())
    }

    /// Whether a write in place could succeed where staging or renaming gave this error.
    pub(super) fn can_work_around(&self, error: &io::Error) -> bool {
        use ErrorKind::{CrossesDevices, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
        self.rewrite().is_some()
            && matches!(
                error.kind(),
                PermissionDenied | ReadOnlyFilesystem | ResourceBusy | CrossesDevices
            )
    }
}

pub(super) struct Committer<'a> {
    pub(super) applier: &'a Applier<'a>,
    pub(super) locks: &'a Locks,
    pub(super) compare_bytes: bool,
}

impl Committer<'_> {
    /// Checks that the path is as the plan found it, and decides whether to write in place.
    pub(super) fn inspect(&self, step: &mut Step) -> Result<(), Cause> {
        if step.effect.before.is_none() {
            // Creating fails by itself if something has appeared.
            return Ok(());
        }
        let planned = match &step.effect.before {
            Some(Node::File(file)) => file.stored.as_ref().map(|(_, stat)| *stat),
            _ => None,
        };
        let found = self.verify(step, planned.filter(|_| !self.compare_bytes))?;
        if step.effect.is_update() && found.mode & 0o222 == 0 {
            return Err(Cause::ReadOnly);
        }
        step.in_place = found.links > 1 && step.rewrite().is_some();
        step.found = Some(found);
        Ok(())
    }

    /// A file that is still `trusted` by identity, size and time is not read.
    fn verify(&self, step: &Step, trusted: Option<Stat>) -> Result<Stat, Cause> {
        let (fs, path) = (self.applier.fs, &step.effect.path);
        let found = fs.stat(path)?.ok_or(Cause::Changed)?;
        let is_same = match &step.effect.before {
            Some(Node::File(file)) if found.kind == FileKind::File => match file {
                _ if trusted.is_some_and(|trusted| found.is_untouched(&trusted)) => true,
                File { content: Some(content), .. } => {
                    found.len == content.len() as u64 && fs.read(path, u64::MAX)?.0 == *content
                }
                File { stored, .. } => stored.as_ref().is_some_and(|(_, stat)| found.is_like(stat)),
            },
            Some(Node::Link(target)) => {
                found.kind == FileKind::Link && fs.read_link(path)? == *target
            }
            Some(Node::Directory) => found.kind == FileKind::Directory,
            _ => false,
        };
        if is_same { Ok(found) } else { Err(Cause::Changed) }
    }

    /// Locks the step's path and checks it a last time. Staging may have taken a while.
    pub(super) fn claim(&self, step: &Step, directory: &Hold) -> Result<Option<Hold>, Cause> {
        self.applier.check_cancelled()?;
        let Some(found) = step.found else { return Ok(None) };
        let is_shared = step.in_place && found.links > 1;
        let file = is_shared
            .then(|| self.locks.hold_file(self.applier, found.id, &step.effect.path))
            .transpose()?;
        let is_late = directory.is_late || file.as_ref().is_some_and(|file| file.is_late);
        self.verify(step, Some(found).filter(|_| !is_late))?;
        Ok(file)
    }

    pub(super) fn hold(&self) -> MovingHold<'_> {
        MovingHold::new(self.applier, self.locks)
    }

    /// Writes what the step puts in place to `staged`.
    pub(super) fn stage(&self, step: &Step, staged: &Path) -> io::Result<()> {
        let (fs, source) = (self.applier.fs, step.effect.source.as_deref());
        let file = match &step.effect.after {
            Some(Node::Link(target)) => return fs.create_link(staged, target),
            Some(Node::File(file)) => file,
            _ => return Ok(()),
        };
        match (file, source) {
            (File { stored: Some(_), .. }, Some(source)) => fs.duplicate(source, staged)?,
            (File { content: Some(content), mode, .. }, _) => {
                let metadata = match source {
                    Some(source) if step.effect.is_update() => Metadata::Exactly(source),
                    Some(source) => Metadata::Like(source),
                    None if step.found.is_some_and(|found| {
                        found.kind == FileKind::File && Some(found.mode) == *mode
                    }) =>
                    {
                        Metadata::Like(&step.effect.path)
                    }
                    None => mode.map_or(Metadata::Default, Metadata::Mode),
                };
                fs.create(staged, content, metadata)?;
            }
            _ => return Err(ErrorKind::InvalidInput.into()),
        }
        if self.must_flush(step) {
            fs.start_sync(staged);
        }
        Ok(())
    }

    /// Flushes the step's staged file, if a power failure could otherwise lose old content: a rename
    /// may reach the device before the bytes of the file that it puts in place.
    pub(super) fn flush_staged(&self, step: &Step, staged: &Path) -> io::Result<()> {
        if self.must_flush(step) { self.applier.fs.sync(staged) } else { Ok(()) }
    }

    fn must_flush(&self, step: &Step) -> bool {
        let holds_old_content = step.action == Action::Replace || step.effect.source.is_some();
        let needed = if holds_old_content { Durability::Content } else { Durability::Commit };
        matches!(step.effect.after, Some(Node::File(_)))
            && self.applier.options.durability >= needed
    }

    pub(super) fn create(&self, step: &Step, staged: &Path) -> Result<(), Cause> {
        let result = self.applier.fs.rename(staged, &step.effect.path, Rename::Create);
        result.map_err(|error| {
            if error.kind() == ErrorKind::AlreadyExists { Cause::Changed } else { error.into() }
        })
    }

    /// Another run may have made the same directory since the plan.
    pub(super) fn make_directory(&self, path: &Path) -> io::Result<()> {
        let fs = self.applier.fs;
        fs.create_dir(path).or_else(|error| match error.kind() {
            ErrorKind::AlreadyExists
                if fs.stat(path)?.is_some_and(|stat| stat.kind == FileKind::Directory) =>
            {
                Ok(())
            }
            _ => Err(error),
        })
    }

    pub(super) fn overwrite(&self, path: &Path, content: &Content) -> io::Result<()> {
        self.applier.fs.overwrite(path, content).and_then(|()| self.flush(path))
    }

    /// Puts the old bytes back after a write in place, which may have failed before it began.
    pub(super) fn restore(&self, path: &Path, old: &Content) -> io::Result<()> {
        let is_intact = || self.applier.fs.read(path, u64::MAX).is_ok_and(|(now, _)| now == *old);
        self.overwrite(path, old).or_else(|error| if is_intact() { Ok(()) } else { Err(error) })
    }

    /// Flushes a file whose bytes are needed to keep some file whole.
    pub(super) fn flush(&self, path: &Path) -> io::Result<()> {
        self.sync_at(Durability::Content, path)
    }

    /// Flushes what is needed only for the commit itself to survive.
    pub(super) fn sync(&self, path: &Path) -> io::Result<()> {
        self.sync_at(Durability::Commit, path)
    }

    fn sync_at(&self, needed: Durability, path: &Path) -> io::Result<()> {
        if self.applier.options.durability >= needed { self.applier.fs.sync(path) } else { Ok(()) }
    }

    /// Flushes the directories whose entries the steps have changed.
    pub(super) fn sync_directories(&self, steps: &[Step]) -> io::Result<()> {
        if self.applier.options.durability < Durability::Commit {
            return Ok(());
        }
        let changed =
            steps.iter().flat_map(|step| [paths::parent(&step.effect.path), &step.side_directory]);
        // In order, each directory is opened from the one before.
        let changed: BTreeSet<_> = changed.map(Path::as_os_str).collect();
        changed.into_iter().try_for_each(|directory| absent_is_fine(self.sync(directory.as_ref())))
    }
}

/// For removing what may never have been made.
pub(super) fn absent_is_fine(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(()),
        _ => Err(error),
    })
}
