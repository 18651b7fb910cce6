//! Commits several steps so that they succeed or fail together.
//!
//! 1. Write the journal, and stage and flush every new file.
//! 2. Create the undo mark, and swap each file in, setting the old one aside.
//! 3. Remove the mark. This is the moment of commit.
//! 4. Remove the side files and the journal.
//!
//! While the mark exists a failure, or after a kill the next run, undoes the steps in reverse.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::Stop;
use super::journal::{Journal, Side};
use super::step::{Action, Committer, Step, absent_is_fine};
use super::undo::{Undone, is_lost, undo};
use crate::change::Node;
use crate::lock::{Hold, MovingHold};
use crate::{Applier, Attempt, Cause, Content, Metadata, Rename, parallel, paths};

/// From this many files on, staging and tidying are worth a second thread.
const SHARED_FROM: usize = 64;

struct Transaction<'a> {
    committer: &'a Committer<'a>,
    journal: Journal,
    /// Whether the journal is on disk. Without it a failure is still undone, but a kill is not.
    is_written: bool,
    /// The side files that may exist.
    litter: Vec<PathBuf>,
    /// How many steps have been swapped, or in the case of a write in place, begun.
    swapped: usize,
}

pub(super) fn run(committer: &Committer<'_>, steps: &mut [Step]) -> Result<(), Stop> {
    let root = committer.applier.fs.root();
    let root_lock = committer
        .locks
        .hold_directory(committer.applier, root)
        .map_err(|cause| Stop::at(None, cause))?;
    let journal = Journal::of(steps, root);
    let mut transaction =
        Transaction { committer, journal, is_written: false, litter: Vec::new(), swapped: 0 };
    // Only the root's lock tells a killed commit from a running one.
    let mut result = if root_lock.is_exclusive { transaction.write_journal() } else { Ok(()) };
    result = result.and_then(|()| transaction.stage(steps)).and_then(|()| transaction.swap(steps));
    if let Err(stop) = &mut result {
        transaction.undo(steps, stop);
        if stop.undo_failure.is_some() {
            return result;
        }
    }
    // The tree is whole now. If tidying fails, the journal stays and the next run tidies.
    let _ = transaction.tidy(result.is_err());
    result
}

impl Transaction<'_> {
    fn write_journal(&mut self) -> Result<(), Stop> {
        let Some(text) = self.journal.print() else { return Ok(()) };
        let (fs, path) = (self.committer.applier.fs, self.journal.root.join(paths::JOURNAL));
        let result = self.remove_mark().and_then(|()| fs.create(&path, &text, Metadata::Default));
        match result.as_ref().map_err(io::Error::kind) {
            Err(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => return Ok(()),
            Err(ErrorKind::AlreadyExists) => {}
            _ => self.is_written = true,
        }
        let sync =
            |()| self.committer.flush(&path).and_then(|()| self.committer.sync(&self.journal.root));
        result.and_then(sync).map_err(|error| Stop::at(None, error))
    }

    fn remove_mark(&self) -> io::Result<()> {
        let (fs, mark) = (self.committer.applier.fs, self.journal.root.join(paths::UNDO_MARK));
        if fs.stat(&mark)?.is_some() {
            fs.remove_file(&mark)?;
        }
        Ok(())
    }

    fn side(&mut self, index: usize, side: Side) -> PathBuf {
        let path = self.journal.side(index, side);
        self.litter.push(path.clone());
        path
    }

    fn stage(&mut self, steps: &mut [Step]) -> Result<(), Stop> {
        let staged = (0..steps.len()).filter(|index| steps[*index].is_staged());
        self.litter.extend(staged.map(|index| self.journal.side(index, Side::Staged)));
        let results = parallel::map(steps, SHARED_FROM, |index, step| self.stage_step(index, step));
        for (index, (step, result)) in steps.iter().zip(results).enumerate() {
            let copied =
                |()| if step.in_place { Ok(self.keep_copies(index, step)?) } else { Ok(()) };
            result.and_then(copied).map_err(|cause| Stop::at(Some(index), cause))?;
        }
        // The device has been writing since each file was staged, so most flushes now end at once.
        let flush = |index, step: &mut Step| match step.is_staged() {
            true => self.committer.flush_staged(step, &self.journal.side(index, Side::Staged)),
            false => Ok(()),
        };
        for (index, result) in parallel::map(steps, SHARED_FROM, flush).into_iter().enumerate() {
            result.map_err(|error| Stop::at(Some(index), error))?;
        }
        self.committer.sync_directories(steps).map_err(|error| Stop::at(None, error))
    }

    fn stage_step(&self, index: usize, step: &mut Step) -> Result<(), Cause> {
        self.committer.applier.check_cancelled()?;
        if step.is_staged() {
            match self.committer.stage(step, &self.journal.side(index, Side::Staged)) {
                Err(error) if step.can_work_around(&error) => step.in_place = true,
                result => return Ok(result?),
            }
        }
        Ok(())
    }

    /// A write in place has no old file to set aside, so recovery needs copies.
    fn keep_copies(&mut self, index: usize, step: &Step) -> io::Result<()> {
        let Some((old, new)) = step.rewrite().filter(|_| self.is_written) else { return Ok(()) };
        for (side, content) in [(Side::NewCopy, new), (Side::OldCopy, old)] {
            let path = self.side(index, side);
            self.committer.applier.fs.create(&path, content, Metadata::Mode(0o600))?;
            self.committer.flush(&path)?;
        }
        self.side(index, Side::Writing);
        Ok(())
    }

    fn mark_writing(&self, index: usize, is_writing: bool) -> io::Result<()> {
        if !self.is_written {
            return Ok(());
        }
        self.journal.mark_writing(self.committer.applier.fs, index, is_writing)?;
        // Without the copies and this name for them, a write that a power failure tears stays torn.
        self.committer.flush(&self.journal.root)
    }

    fn swap(&mut self, steps: &mut [Step]) -> Result<(), Stop> {
        let (committer, root) = (self.committer, self.journal.root.clone());
        let (fs, mark) = (committer.applier.fs, root.join(paths::UNDO_MARK));
        let of_journal = |error| Stop::at(None, error);
        if self.is_written {
            fs.create(&mark, &Content::from(Vec::new()), Metadata::Default).map_err(of_journal)?;
            committer.sync(&root).map_err(of_journal)?;
        }
        let mut hold = committer.hold();
        for (index, step) in steps.iter_mut().enumerate() {
            hold.move_to(&step.side_directory)
                .and_then(|directory| self.swap_step(index, step, directory))
                .map_err(|cause| Stop::at(Some(index), cause))?;
            self.swapped = index + 1;
        }
        committer.sync_directories(steps).map_err(of_journal)?;
        if self.is_written {
            fs.remove_file(&mark).map_err(of_journal)?;
            committer.sync(&root).map_err(|error| {
                // The undo that follows must be able to resume after a kill.
                let _ = fs.create(&mark, &Content::from(Vec::new()), Metadata::Default);
                of_journal(error)
            })?;
        }
        Ok(())
    }

    fn swap_step(&mut self, index: usize, step: &mut Step, directory: &Hold) -> Result<(), Cause> {
        let committer = self.committer;
        let _file = committer.claim(step, directory)?;
        let (fs, path) = (committer.applier.fs, &step.effect.path);
        match step.action {
            Action::MakeDirectory => return Ok(committer.make_directory(path)?),
            Action::RemoveDirectory => return Ok(fs.remove_dir(path)?),
            Action::Remove => {
                return Ok(fs.rename(path, &self.side(index, Side::Backup), Rename::Create)?);
            }
            Action::Create => {
                return committer.create(step, &self.journal.side(index, Side::Staged));
            }
            Action::Replace if step.in_place => {}
            Action::Replace => match self.replace(index, step) {
                Err(error) if step.can_work_around(&error) => self.keep_copies(index, step)?,
                result => return Ok(result?),
            },
        }
        self.mark_writing(index, true)?;
        (step.in_place, self.swapped) = (true, index + 1);
        step.rewrite().map_or(Ok(()), |(_, new)| committer.overwrite(path, new))?;
        Ok(self.mark_writing(index, false)?)
    }

    fn replace(&mut self, index: usize, step: &Step) -> io::Result<()> {
        let (fs, path) = (self.committer.applier.fs, &step.effect.path);
        let (entry, staged) =
            (&self.journal.entries[index], self.journal.side(index, Side::Staged));
        // After an exchange only its content tells that the staged name holds the old file.
        if entry.old != entry.new {
            match fs.rename(&staged, path, Rename::Exchange) {
                Err(error) if error.kind() == ErrorKind::Unsupported => {}
                result => return result,
            }
        }
        let backup = self.side(index, Side::Backup);
        match &step.effect.before {
            Some(Node::Link(target)) => fs.create_link(&backup, target)?,
            _ => fs.duplicate(path, &backup)?,
        }
        fs.rename(&staged, path, Rename::Replace)
    }

    fn undo(&self, steps: &[Step], stop: &mut Stop) {
        // The undo itself must not be cancelled.
        let applier = &Applier { cancel: None, ..self.committer.applier.clone() };
        let mut hold = MovingHold::new(applier, self.committer.locks);
        for (index, step) in steps[..self.swapped].iter().enumerate().rev() {
            let path = &step.effect.path;
            let undone =
                hold.move_to(&step.side_directory).and_then(|_| self.undo_step(index, step));
            if let Err(cause) = undone {
                stop.uncertain |= step.in_place
                    || step.effect.is_on_directory()
                    || matches!(cause, Cause::Changed);
                stop.remaining.push(index);
                stop.undo_failure
                    .get_or_insert_with(|| applier.failure(path, Attempt::Recover, cause).into());
            }
        }
        stop.remaining.reverse();
        if stop.undo_failure.is_none() {
            // A failure here leaves the tree as it was, only not yet on the device.
            let _ = self.committer.sync_directories(&steps[..self.swapped]);
        }
    }

    fn undo_step(&self, index: usize, step: &Step) -> Result<(), Cause> {
        if let Some((old, _)) = step.rewrite().filter(|_| step.in_place) {
            self.mark_writing(index, true)?;
            return Ok(self.committer.restore(&step.effect.path, old)?);
        }
        let fs = self.committer.applier.fs;
        if is_lost(fs, &self.journal, index)? {
            return Err(Cause::Changed);
        }
        match undo(fs, &self.journal, index)? {
            Undone::Yes => Ok(()),
            Undone::Kept(_) => Err(Cause::Changed),
        }
    }

    fn tidy(&mut self, is_marked: bool) -> io::Result<()> {
        let fs = self.committer.applier.fs;
        if is_marked && self.is_written {
            self.remove_mark()?;
        }
        let remove = |path: &PathBuf| match fs.remove_file(path) {
            Err(_) if matches!(fs.stat(path), Ok(None)) => Ok(()),
            result => absent_is_fine(result),
        };
        // Every file is tried, even after one has failed.
        parallel::map(&mut self.litter, SHARED_FROM, |_, path| remove(path))
            .into_iter()
            .collect::<io::Result<()>>()?;
        if self.is_written { remove(&self.journal.root.join(paths::JOURNAL)) } else { Ok(()) }
    }
}
