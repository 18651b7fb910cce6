//! Works out what each operation does, without writing.

mod at_once;
mod fault;
mod format;
mod look;
mod namesakes;
mod part;
mod planner;
mod reading;
mod revert;
mod view;

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use v4a_matcher::MatchError;
use v4a_parser::{FileOp, Patch};

use self::fault::Fault;
pub use self::look::Sight;
pub(crate) use self::look::{look, naming, resolve};
use self::namesakes::Namesakes;
pub use self::part::Part;
use self::planner::Planner;
pub(crate) use self::reading::{Reading, alternatives};
pub(crate) use self::revert::{plan_revert, present_content};
use self::view::View;
use crate::change::Node;
use crate::lock::LockSet;
use crate::{Applier, ApplyError, Attempt, Cause, Change, Failure, NetChange, checks, paths};

/// What a patch would do. Committing it does exactly this or fails.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(crate) changes: Vec<Change>,
    /// The directory that the changes' written paths start from.
    pub(crate) directory: PathBuf,
}

impl Plan {
    /// One change for each operation, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Every path that a commit would touch, sorted: see [`Change::paths`].
    pub fn paths(&self) -> Vec<&Path> {
        let mut paths: Vec<_> = self.changes.iter().flat_map(Change::paths).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// The difference that a commit would make, sorted by path.
    pub fn net(&self) -> Vec<NetChange> {
        crate::delta::net_changes(&self.changes)
    }

    /// The error for the operations that this plan lacks.
    pub(crate) fn refusal(&self, patch: &Patch<'_>, failures: Vec<Failure>) -> ApplyError {
        let fitting = |failure: &Failure| match &failure.cause {
            Cause::Match(MatchError::Hunks(errors)) => errors.first()?.fitting_hunks,
            _ => None,
        };
        let planned = self.changes.iter().map(|change| Some(change.hunks.len()));
        let were_all_tried = self.changes.len() + failures.len() == patch.ops.len();
        let fitting_hunks = planned.chain(failures.iter().map(fitting)).sum::<Option<_>>();
        ApplyError {
            fitting_hunks: fitting_hunks.filter(|_| were_all_tried),
            ..ApplyError::new(failures)
        }
    }
}

/// The changes that can be made, and the failures. If operations run one by one, planning stops at
/// the first failure; otherwise it goes on, to report them all.
pub(crate) fn plan(
    applier: &Applier<'_>,
    reading: &Reading<'_, '_>,
    may_half_move: bool,
) -> (Plan, Vec<Failure>) {
    let patch = &*reading.patch;
    let mut plan =
        Plan { changes: Vec::with_capacity(patch.ops.len()), directory: applier.directory.clone() };
    let failure = |index: usize, fault: Fault<'_>| fault.of(applier, index);
    for (index, op) in patch.ops.iter().enumerate() {
        if let Some(path) = op.paths().find(|path| !may_be_a_path(op, path)) {
            return (
                plan,
                vec![failure(
                    index,
                    Fault { path, attempt: Attempt::Write, cause: Cause::BadPath },
                )],
            );
        }
    }
    let mut planner = Planner::new(applier, patch, may_half_move);
    let mut failures = Vec::new();
    let mut failed_paths = HashSet::default();
    for (index, op) in patch.ops.iter().enumerate() {
        let absolute = || op.paths().map(|path| paths::join(&applier.directory, Path::new(path)));
        // What follows a failure on the same file would fail only because of it.
        if !failures.is_empty() && absolute().any(|path| failed_paths.contains(&path)) {
            failed_paths.extend(absolute());
            continue;
        }
        match planner.change(index) {
            Ok(change) => plan.changes.push(change),
            Err(fault) => {
                let is_final =
                    !applier.options.all_or_nothing || matches!(fault.cause, Cause::Cancelled);
                failures.push(failure(index, fault));
                failed_paths.extend(absolute());
                if is_final {
                    break;
                }
            }
        }
    }
    for (index, damage) in checks::garbled_ops(patch, &plan.changes) {
        let path = patch.ops[index].path();
        failures
            .push(failure(index, Fault { path, attempt: Attempt::Write, cause: damage.into() }));
        plan.changes.retain(|change| change.op < Some(index));
    }
    failures.sort_by_key(|failure| failure.op);
    suggest_namesakes(applier, &mut failures);
    reading.annotate(&mut plan);
    (plan, failures)
}

/// git quotes a control character in a name, so there it is no slip.
fn may_be_a_path(op: &FileOp<'_>, path: &str) -> bool {
    paths::is_well_formed(path) || op.is_literal() && !path.contains('\0')
}

fn suggest_namesakes(applier: &Applier<'_>, failures: &mut [Failure]) {
    let mut namesakes = None;
    let missing = failures.iter_mut().filter(|it| matches!(it.cause, Cause::Missing { .. }));
    for failure in missing.filter(|_| applier.options.matching.unique).take(view::MOST_SUGGESTIONS)
    {
        failure.namesakes =
            namesakes.get_or_insert_with(|| Namesakes::walk(applier)).of(&failure.path);
    }
}

/// The locks that the patch will need, judged before anything is read.
pub(crate) fn likely_locks(applier: &Applier<'_>, patch: &Patch<'_>) -> LockSet {
    let mut view = View::for_patch(applier, patch);
    let mut locks = LockSet::default();
    let mut steps = 0;
    let mut replaced = Vec::new();
    for op in &patch.ops {
        for path in op.paths().filter(|path| may_be_a_path(op, path)) {
            let name = view.target(path, false).ok();
            let is_link =
                name.as_ref().is_some_and(|name| matches!(name.node, Some(Node::Link(_))));
            for target in
                name.into_iter().chain(is_link.then(|| view.target(path, true).ok()).flatten())
            {
                locks.add_directory(target.existing_directory());
                steps += 1 + target.missing_directories.len();
                if matches!(target.node, Some(Node::Directory)) && op.is_literal() {
                    replaced.push(target.path.clone());
                }
                if let Some(id) = target.linked_file() {
                    locks.add_linked_file(id, &target.path);
                    steps += 1;
                }
            }
        }
    }
    // On Windows a lock is a file in its directory, which then could not give way to a file.
    if cfg!(windows) {
        replaced.iter().for_each(|directory| locks.leave_out(directory));
    }
    if steps > 1 && applier.options.all_or_nothing {
        locks.add_directory(applier.fs.root());
    }
    locks
}

pub(crate) fn resolve_directory(applier: &Applier<'_>, absolute: &Path) -> Result<PathBuf, Cause> {
    let target = View::new(applier).resolve(absolute, true)?;
    match target.node {
        Some(Node::Directory) => Ok(target.path),
        _ => Err(std::io::Error::new(std::io::ErrorKind::NotFound, "no such directory").into()),
    }
}

/// Where a symbolic link leads in the end, even if nothing is there yet.
pub(crate) fn link_target(applier: &Applier<'_>, link: &Path) -> Option<PathBuf> {
    View::new(applier).resolve(link, true).ok().map(|target| target.path)
}
