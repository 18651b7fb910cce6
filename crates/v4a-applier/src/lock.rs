//! Keeps concurrent runs apart.
//!
//! A run locks the directory of each file that it touches, because a rename replaces the file's
//! own inode. Hard links in different directories share no directory, so such a file is locked
//! too. Every run takes its locks in the same order.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::fs::platform;
use crate::{Applier, Attempt, Cause, Failure, Lock, paths};

/// Each lock is an open file. Further directories are locked only while their files are swapped.
const MOST_HELD: usize = 128;
/// So many are held whatever the process's limit on open files, which then need not be asked for.
const ALWAYS_HELD: usize = 4;
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

type Guard = Box<dyn Any + Send + Sync>;

/// What a run wants to lock.
#[derive(Debug, Default)]
pub(crate) struct LockSet {
    directories: BTreeSet<OsString>,
    linked_files: BTreeMap<(u64, u64), OsString>,
}

impl LockSet {
    pub(crate) fn add_directory(&mut self, path: &Path) {
        if !self.directories.contains(path.as_os_str()) {
            self.directories.insert(path.into());
        }
    }

    /// Drops a directory and all below it.
    pub(crate) fn leave_out(&mut self, directory: &Path) {
        self.directories.retain(|path| !Path::new(path).starts_with(directory));
    }

    pub(crate) fn directories(&self) -> impl Iterator<Item = &Path> {
        self.directories.iter().map(Path::new)
    }

    /// How many of the locks to take at the start: at most a quarter of the files that the process
    /// may open.
    fn affordable(&self) -> usize {
        if self.directories.len() + self.linked_files.len() <= ALWAYS_HELD {
            return ALWAYS_HELD;
        }
        platform::most_open_files()
            .map_or(MOST_HELD, |most| (most / 4).clamp(ALWAYS_HELD, MOST_HELD))
    }

    pub(crate) fn add_linked_file(&mut self, id: (u64, u64), path: &Path) {
        self.linked_files.insert(id, path.into());
    }
}

/// The locks of one run. `None` marks a path that cannot be locked.
#[derive(Default)]
pub(crate) struct Locks {
    directories: BTreeMap<OsString, Option<Guard>>,
    linked_files: BTreeMap<(u64, u64), Option<Guard>>,
}

/// A lock for one step.
pub(crate) struct Hold {
    /// Whether other runs are in fact kept out.
    pub(crate) is_exclusive: bool,
    /// Whether the lock was taken only now, so that another run may have written since the plan.
    pub(crate) is_late: bool,
    _guard: Option<Guard>,
}

/// The lock of each step's directory in turn. It is kept while the steps stay in one directory.
pub(crate) struct MovingHold<'a> {
    applier: &'a Applier<'a>,
    locks: &'a Locks,
    current: Option<(OsString, Hold)>,
}

impl<'a> MovingHold<'a> {
    pub(crate) fn new(applier: &'a Applier<'a>, locks: &'a Locks) -> Self {
        Self { applier, locks, current: None }
    }

    pub(crate) fn move_to(&mut self, directory: &Path) -> Result<&Hold, Cause> {
        // The old lock goes first: waiting while holding it could deadlock.
        let current = match self.current.take().filter(|(held, _)| held == directory.as_os_str()) {
            Some(current) => current,
            None => (directory.into(), self.locks.hold_directory(self.applier, directory)?),
        };
        Ok(&self.current.insert(current).1)
    }
}

impl Locks {
    pub(crate) fn acquire(applier: &Applier<'_>, wanted: &LockSet) -> Result<Self, Failure> {
        let mut locks = Self::default();
        let (mut started, most) = (None, wanted.affordable());
        let mut take = |path: &OsString| {
            let path = Path::new(path);
            wait_for(applier, path, &mut started)
                .map_err(|cause| applier.failure(path, Attempt::Write, cause))
        };
        for directory in wanted.directories.iter().take(most) {
            let guard = take(directory)?;
            if guard.is_some() {
                remove_stale_swap(applier, Path::new(directory));
            }
            locks.directories.insert(directory.clone(), guard);
        }
        let room = most - locks.directories.len();
        for (id, file) in wanted.linked_files.iter().take(room) {
            locks.linked_files.insert(*id, take(file)?);
        }
        Ok(locks)
    }

    pub(crate) fn hold_directory(&self, applier: &Applier<'_>, path: &Path) -> Result<Hold, Cause> {
        hold(applier, self.directories.get(path.as_os_str()), path)
    }

    pub(crate) fn hold_file(
        &self,
        applier: &Applier<'_>,
        id: (u64, u64),
        path: &Path,
    ) -> Result<Hold, Cause> {
        hold(applier, self.linked_files.get(&id), path)
    }
}

fn hold(applier: &Applier<'_>, held: Option<&Option<Guard>>, path: &Path) -> Result<Hold, Cause> {
    if let Some(guard) = held {
        return Ok(Hold { is_exclusive: guard.is_some(), is_late: false, _guard: None });
    }
    let guard = wait_for(applier, path, &mut None)?;
    Ok(Hold { is_exclusive: guard.is_some(), is_late: true, _guard: guard })
}

/// Polls, since a blocking lock could be neither timed out nor cancelled.
fn wait_for(
    applier: &Applier<'_>,
    path: &Path,
    started: &mut Option<Instant>,
) -> Result<Option<Guard>, Cause> {
    let mut pause = Duration::from_micros(100);
    loop {
        match applier.fs.try_lock(path)? {
            Lock::Held(guard) => return Ok(Some(guard)),
            Lock::Unsupported => return Ok(None),
            Lock::Busy => applier.check_cancelled()?,
        }
        let timeout = applier.options.lock_timeout;
        if started.get_or_insert_with(Instant::now).elapsed() >= timeout {
            return Err(Cause::Locked(timeout));
        }
        std::thread::sleep(pause);
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
}

/// With the directory locked, a staged file in it can only be that of a killed run.
pub(crate) fn remove_stale_swap(applier: &Applier<'_>, directory: &Path) {
    let swap = directory.join(paths::SWAP);
    if matches!(applier.fs.stat(&swap), Ok(Some(_))) {
        // It may be another user's. Staging then uses another name.
        let _ = applier.fs.remove_file(&swap);
    }
}
