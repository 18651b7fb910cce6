//! A plan that was made under the locks, and can be committed without reading its files again.

use v4a_parser::{FileOp, Patch};

use crate::delta::compose;
use crate::lock::Locks;
use crate::plan::{self, Reading};
use crate::{Applier, ApplyError, ApplyOptions, Delta, Failure, Memory, Plan, Recovery, commit};

/// A plan whose files stay locked until it is committed or dropped.
pub struct Draft {
    /// What would be done.
    pub plan: Plan,
    /// What was first done about an earlier commit that had been killed.
    pub recovery: Option<Recovery>,
    /// The failure of the operation after the planned ones, if those may stay all the same.
    failures: Vec<Failure>,
    locks: Locks,
}

impl Applier<'_> {
    /// Recovers a killed commit, locks the patch's files and plans it. With `may_be_partial`, and
    /// unless the options say all or nothing, the plan holds the operations before the first failure.
    pub fn draft(&self, patch: &Patch<'_>, may_be_partial: bool) -> Result<Draft, ApplyError> {
        let reading = Reading::of(self, patch)?;
        let (locks, recovery) = self.lock(plan::likely_locks(self, &reading.patch))?;
        let may_be_partial = may_be_partial && self.may_apply_in_part(patch);
        let (plan, failures) = plan::plan(self, &reading, may_be_partial);
        if !may_be_partial && !failures.is_empty() {
            let delta = Box::new(Delta::after(recovery));
            return Err(ApplyError { delta, ..plan.refusal(patch, failures) });
        }
        Ok(Draft { plan, recovery, failures, locks })
    }

    /// Commits a draft. If it is partial, this fails with what it has committed.
    pub fn commit_draft(&self, draft: Draft) -> Result<Delta, ApplyError> {
        let Draft { plan, recovery, failures, locks } = draft;
        let delta = commit::commit(self, plan, &locks, false, recovery)?;
        if failures.is_empty() { Ok(delta) } else { Err(ApplyError::with_delta(failures, delta)) }
    }

    fn may_apply_in_part(&self, patch: &Patch<'_>) -> bool {
        !self.options.all_or_nothing && patch.ops.iter().all(FileOp::is_in_the_format)
    }
}

impl Memory {
    /// Applies a patch to a tree that nobody else uses meanwhile. It takes no lock and writes no
    /// journal, so a program that needs only this links neither.
    pub fn apply(&self, patch: &Patch<'_>, options: &ApplyOptions) -> Result<Delta, ApplyError> {
        let mut options = options.clone();
        // A moved file is put in place by its content.
        options.max_recorded_bytes = u64::MAX;
        let applier = Applier::new(self, &options);
        let may_be_partial = applier.may_apply_in_part(patch);
        let (plan, failures) = plan::plan(&applier, &Reading::of(&applier, patch)?, false);
        if !may_be_partial && !failures.is_empty() {
            return Err(plan.refusal(patch, failures));
        }
        self.take_in(compose(&plan.changes).into_iter().map(|(effect, _)| effect));
        let delta = Delta { changes: plan.changes, ..Delta::default() };
        if failures.is_empty() { Ok(delta) } else { Err(ApplyError::with_delta(failures, delta)) }
    }
}
