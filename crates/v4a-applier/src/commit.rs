//! Carries a plan out.
//!
//! A plan's effects become [`step::Step`]s of one system call each. One step needs no more than an
//! atomic rename, and operations that run one by one need no undo: both go [`direct`]. Several
//! steps that must succeed or fail together go through a [`transaction`] with a [`journal`].

mod direct;
mod journal;
mod recovery;
mod step;
mod sweep;
mod transaction;
mod undo;

use std::path::Path;

use foldhash::HashSet;

pub(crate) use self::recovery::{find_journal, recover};
use self::step::{Action, Committer, Step};
pub(crate) use self::sweep::sweep;
use crate::change::{File, Node};
use crate::lock::{LockSet, Locks};
use crate::spelling::folded;
use crate::{Applier, ApplyError, Attempt, Cause, Change, Delta, Failure, Plan, Recovery, paths};

/// Where a commit stopped.
struct Stop {
    /// The index of the step that failed; `None` if the journal did.
    step: Option<usize>,
    cause: Cause,
    /// The indexes of the steps that remain made.
    remaining: Vec<usize>,
    /// Whether a file or directory is left in a state that those steps do not tell.
    uncertain: bool,
    undo_failure: Option<Box<Failure>>,
}

impl Stop {
    fn at(step: Option<usize>, cause: impl Into<Cause>) -> Self {
        Self {
            step,
            cause: cause.into(),
            remaining: Vec::new(),
            uncertain: false,
            undo_failure: None,
        }
    }
}

pub(crate) fn locks_for(applier: &Applier<'_>, plan: &Plan) -> LockSet {
    let (mut locks, steps) = (LockSet::default(), step::steps(&plan.changes));
    let mut is_journaled = steps.len() > 1;
    for step in &steps {
        locks.add_directory(&step.side_directory);
        if let Some(Node::File(File { inode: Some((id, 2..)), .. })) = step.effect.before {
            locks.add_linked_file(id, &step.effect.path);
            is_journaled = true;
        }
    }
    if is_journaled && applier.options.all_or_nothing {
        locks.add_directory(applier.fs.root());
    }
    locks
}

/// With `compare_bytes`, files are read again rather than judged by size and time: the plan was
/// made without the locks, perhaps long ago.
pub(crate) fn commit(
    applier: &Applier<'_>,
    plan: Plan,
    locks: &Locks,
    compare_bytes: bool,
    recovery: Option<Recovery>,
) -> Result<Delta, ApplyError> {
    let committer = Committer { applier, locks, compare_bytes };
    let Plan { mut changes, directory } = plan;
    // A lone change of directories has its files in other changes, so those cannot run one by one.
    let together = applier.options.all_or_nothing
        || changes.iter().any(|change| change.op.is_none() || !change.form.is_patch());
    if compare_bytes && !together && changes.len() > 1 {
        refuse_if_stale(&committer, &changes, &directory).map_err(|failure| {
            ApplyError::with_delta(vec![failure], Delta::after(recovery.clone()))
        })?;
    }
    let batch_size = if together { changes.len().max(1) } else { 1 };
    for start in (0..changes.len()).step_by(batch_size) {
        let batch = &changes[start..start + batch_size];
        let mut steps = step::steps(batch);
        let Err(stop) = run(&committer, &mut steps, together) else { continue };
        let failure = match stop.step {
            Some(index) => failure_of(&steps[index], batch, &directory, stop.cause),
            None => {
                applier.failure(&applier.fs.root().join(paths::JOURNAL), Attempt::Write, stop.cause)
            }
        };
        changes.truncate(start);
        let remaining = stop.remaining.iter().map(|index| steps[*index].effect.clone());
        changes.extend(Change::of_effects(remaining, applier.fs.root()));
        let delta = Delta { changes, uncertain: stop.uncertain, recovery };
        return Err(ApplyError {
            undo_failure: stop.undo_failure,
            ..ApplyError::with_delta(vec![failure], delta)
        });
    }
    Ok(Delta { changes, uncertain: false, recovery })
}

/// A stale plan is refused whole, even if its operations would run one by one.
fn refuse_if_stale(
    committer: &Committer<'_>,
    changes: &[Change],
    directory: &Path,
) -> Result<(), Failure> {
    let mut steps = step::steps(changes);
    let vacated: HashSet<_> = (steps.iter().filter(|step| step.effect.after.is_none()))
        .map(|step| folded(&step.effect.path))
        .collect();
    for step in &mut steps {
        let has_appeared = step.action == Action::Create
            && !vacated.contains(&folded(&step.effect.path))
            && matches!(committer.applier.fs.stat(&step.effect.path), Ok(Some(_)));
        if has_appeared || matches!(committer.inspect(step), Err(Cause::Changed)) {
            return Err(failure_of(step, changes, directory, Cause::Changed));
        }
    }
    Ok(())
}

fn run(committer: &Committer<'_>, steps: &mut Vec<Step>, together: bool) -> Result<(), Stop> {
    let (root, options) = (committer.applier.fs.root(), committer.applier.options);
    for (index, step) in steps.iter_mut().enumerate() {
        // The plan may have been made under other options.
        let allowed = if committer.compare_bytes {
            paths::check_inside(&step.effect.path, root, options)
        } else {
            Ok(())
        };
        allowed
            .and_then(|()| committer.inspect(step))
            .map_err(|cause| Stop::at(Some(index), cause))?;
    }
    step::order_writes_in_place(steps);
    // Without a journal, a kill between removing one spelling and creating the other loses the file.
    let respells = step::order_respellings(committer.applier.fs, steps);
    if (!together && !respells) || steps.len() <= 1 {
        match direct::run(committer, steps, !together) {
            direct::Outcome::Done(result) => return result,
            direct::Outcome::NeedsJournal => {}
        }
    }
    transaction::run(committer, steps)
}

fn failure_of(step: &Step, batch: &[Change], directory: &Path, cause: Cause) -> Failure {
    let (change, attempt) = (&batch[step.change], step.effect.attempt);
    let is_write = matches!(attempt, Attempt::Write | Attempt::CreateParents);
    let path = change.move_to.as_ref().filter(|_| is_write).unwrap_or(&change.path).clone();
    Failure {
        namesakes: Box::default(),
        op: change.op,
        absolute: paths::join(directory, Path::new(&path)),
        path,
        attempt,
        cause,
    }
}
