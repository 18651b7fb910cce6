//! Commits the steps of one operation without a journal. At most one of them writes a file.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::Stop;
use super::step::{Action, Committer, Step};
use crate::change::Node;
use crate::lock::{Hold, MovingHold, remove_stale_swap};
use crate::{Cause, Rename, paths};

/// When a rename replaces a file, ext4 first starts writing the new one out. Where nothing is to be
/// flushed, that would double the time for a larger file than this.
const LARGEST_FLUSHED: usize = 1 << 20;

pub(super) enum Outcome {
    Done(Result<(), Stop>),
    /// Nothing was changed: the file must be written in place, which a kill could leave half done.
    NeedsJournal,
}

enum Fault {
    Failed(Cause),
    /// A write in place failed, and so did restoring the old bytes.
    Torn(Cause),
    NeedsJournal,
}

impl<C: Into<Cause>> From<C> for Fault {
    fn from(cause: C) -> Self {
        Self::Failed(cause.into())
    }
}

pub(super) fn run(
    committer: &Committer<'_>,
    steps: &mut [Step],
    may_write_in_place: bool,
) -> Outcome {
    let (fs, mut hold) = (committer.applier.fs, committer.hold());
    for index in 0..steps.len() {
        let performed = perform(committer, &mut hold, &mut steps[index], may_write_in_place);
        let (cause, torn) = match performed {
            Ok(()) => continue,
            Err(Fault::NeedsJournal) => return Outcome::NeedsJournal,
            Err(Fault::Failed(cause)) => (cause, false),
            Err(Fault::Torn(cause)) => (cause, true),
        };
        let mut stop = Stop { uncertain: torn, ..Stop::at(Some(index), cause) };
        if steps[..index].iter().all(|step| step.action == Action::MakeDirectory) {
            for step in steps[..index].iter().rev() {
                stop.uncertain |= fs.remove_dir(&step.effect.path).is_err();
            }
        } else {
            stop.remaining.extend(0..index);
        }
        return Outcome::Done(Err(stop));
    }
    let unsynced =
        |error| Stop { remaining: (0..steps.len()).collect(), ..Stop::at(Some(0), error) };
    Outcome::Done(committer.sync_directories(steps).map_err(unsynced))
}

fn perform(
    committer: &Committer<'_>,
    hold: &mut MovingHold<'_>,
    step: &mut Step,
    may_write_in_place: bool,
) -> Result<(), Fault> {
    let fs = committer.applier.fs;
    let directory = hold.move_to(&step.side_directory)?;
    if step.is_staged() {
        let (staged, result) = stage(committer, step, directory);
        let result = result.map_err(Cause::from).and_then(|()| {
            committer.flush_staged(step, &staged)?;
            committer.claim(step, directory)?;
            swap(committer, step, &staged)
        });
        if !matches!(result, Ok(Staged::Gone)) {
            // If this fails too, the next run in this directory removes the file.
            let _ = fs.remove_file(&staged);
        }
        match result {
            Err(Cause::Io(error)) if step.can_work_around(&error) => step.in_place = true,
            result => return Ok(result.map(drop)?),
        }
    }
    if step.in_place && !may_write_in_place {
        return Err(Fault::NeedsJournal);
    }
    let _file = committer.claim(step, directory)?;
    let path = &step.effect.path;
    match (step.action, step.rewrite()) {
        (Action::MakeDirectory, _) => Ok(committer.make_directory(path)?),
        (Action::RemoveDirectory, _) => Ok(fs.remove_dir(path)?),
        (_, Some((old, new))) => committer.overwrite(path, new).map_err(|error| {
            if committer.restore(path, old).is_ok() {
                error.into()
            } else {
                Fault::Torn(error.into())
            }
        }),
        (_, None) => Ok(fs.remove_file(path)?),
    }
}

/// Under the lock one name serves every run, so that the next can tidy up after a kill.
fn stage(committer: &Committer<'_>, step: &Step, directory: &Hold) -> (PathBuf, io::Result<()>) {
    if directory.is_exclusive {
        if directory.is_late {
            remove_stale_swap(committer.applier, &step.side_directory);
        }
        let staged = step.side_directory.join(paths::SWAP);
        match committer.stage(step, &staged) {
            // It could not be removed: it may be another user's.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return (staged, result),
        }
    }
    let staged = step.side_directory.join(format!("{}-{:016x}", paths::SWAP, fastrand::u64(..)));
    let result = committer.stage(step, &staged);
    (staged, result)
}

enum Staged {
    Gone,
    Remains,
}

fn swap(committer: &Committer<'_>, step: &Step, staged: &Path) -> Result<Staged, Cause> {
    let (fs, path) = (committer.applier.fs, &step.effect.path);
    if step.action == Action::Create {
        return committer.create(step, staged).map(|()| Staged::Gone);
    }
    let new = step.effect.after.as_ref().and_then(Node::content);
    if new.is_some_and(|new| new.len() > LARGEST_FLUSHED) {
        match fs.rename(staged, path, Rename::Exchange) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {}
            result => return Ok(result.map(|()| Staged::Remains)?),
        }
    }
    fs.rename(staged, path, Rename::Replace)?;
    // Renaming one hard link onto another of the same file does nothing.
    Ok(if step.effect.is_update() { Staged::Gone } else { Staged::Remains })
}
