//! Undoing commits: the last one, all since a checkpoint, or a model's last edit of a file.

use std::path::Path;
use std::sync::Arc;

use v4a_applier::{ApplyError, Attempt, Cause};

use super::history::Checkpoint;
use super::run::Run;
use crate::diff::merge;
use crate::file_names::FileNames;
use crate::{Delta, Error, ErrorKind, Plan, Report, Workspace};

/// How far to undo, and what to do about later edits by something else.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Undo {
    /// Undoes all commits since this. Without it, just the last one.
    pub to: Option<Checkpoint>,
    /// Keeps later edits to other lines. Without it, any later edit refuses the undo.
    pub merge: bool,
}

impl Undo {
    /// Undoes all commits since the checkpoint.
    pub fn to(checkpoint: Checkpoint) -> Self {
        Self { to: Some(checkpoint), merge: false }
    }

    /// Keeps later edits to other lines.
    #[must_use]
    pub fn merging(self) -> Self {
        Self { merge: true, ..self }
    }
}

impl Run<'_> {
    pub(crate) async fn undo(&self, how: Undo) -> Result<Report, Error> {
        let _turn = self.engine.turn();
        let commits = self.engine.with_history(|history| history.to_undo(how.to))?;
        let Some((root, _)) = commits.first() else {
            return Ok(self.engine.workspace.report(Delta::default(), Vec::new()));
        };
        if commits.iter().any(|(other, _)| other != root) {
            let why = "the commits since the checkpoint are in several roots. Undo them one by one";
            return Err(self.engine.error(ErrorKind::BadCheckpoint(why)));
        }
        let workspace = self.engine.workspace_at(root)?.also_cancelled_by(&self.cancel);
        let deltas: Vec<_> = commits.iter().map(|(_, delta)| &**delta).collect();
        let result =
            self.revert_keeping(&workspace, &deltas, how.merge).await.map_err(Error::of_undo);
        self.engine.record_undo(root, commits.len(), &result);
        result
    }

    async fn revert_keeping(
        &self,
        workspace: &Workspace,
        deltas: &[&Delta],
        may_merge: bool,
    ) -> Result<Report, Error> {
        let refused = match self.revert(workspace, &Delta::joined(deltas)).await {
            Err(error) if is_for_other_edits(&error) => error,
            done => return done,
        };
        let rebased = match self.host(workspace) {
            Some(host) => host.rebase(deltas, merge).await.map_err(|error| workspace.error(error)),
            None => workspace.run(|applier| applier.rebase(deltas, merge)),
        }?;
        if may_merge {
            return self.revert(workspace, &rebased).await;
        }
        // The advice is to merge, now that this is known to work.
        Err(refused.with_failures(|failure| {
            // An edit between two of the commits is not traced to its file.
            if matches!(failure.cause, Cause::Inexact) {
                let paths: Vec<_> = rebased.changes().iter().take(8).map(|it| &*it.path).collect();
                failure.path = paths.join(" or ");
            }
            (failure.attempt, failure.cause) = (Attempt::Revert, Cause::Changed)
        }))
    }

    async fn revert(&self, workspace: &Workspace, delta: &Delta) -> Result<Report, Error> {
        let Some(host) = self.host(workspace) else { return workspace.revert(delta) };
        workspace.told(async { host.commit(host.plan_revert(delta)?).await }.await, Vec::new())
    }

    /// A model asks for this, so it is reviewed as any edit is.
    pub(super) async fn undo_edit(
        &self,
        path: &str,
        directory: &Path,
        call_id: Option<&str>,
    ) -> Result<Report, Error> {
        let commits = self.engine.with_history(|history| history.to_undo(None))?;
        let Some((root, delta)) = commits.first() else {
            return Err(self.engine.error(ErrorKind::NothingToUndo));
        };
        let workspace = self.engine.workspace_at(root)?;
        let names = FileNames::new(delta.changes(), &root.path);
        let name = workspace.directory().join(&self.engine.directory).join(directory).join(path);
        if names.changes(&name).is_none_or(|named| named.len() < delta.changes().len()) {
            let why = format!(
                "the last edit was not of {path} alone, and only that can be undone. Edit the file instead"
            );
            return Err(self.engine.error(ErrorKind::BadCall(why)));
        }
        let advised = |error: Error| match is_for_other_edits(&error) {
            true => error.with_failures(|failure| failure.attempt = Attempt::TakeBack),
            false => error,
        };
        let planned = match self.host(&workspace) {
            Some(host) => host.plan_revert(delta).map_err(|error| workspace.error(error)),
            None => workspace.run(|applier| applier.plan_revert(delta)),
        };
        let planned = planned.map_err(advised)?;
        let plan = Plan::new(planned, &Default::default(), root.clone(), workspace.options());
        let plan = self.reviewed(plan.for_call(call_id)).await?;
        let _turn = self.engine.turn();
        let last = self.engine.with_history(|history| history.to_undo(None))?;
        let is_plain_undo =
            !plan.review.changes_the_plan() && last.iter().all(|it| Arc::ptr_eq(&it.1, delta));
        let result = self.write(&workspace, plan, true).await;
        self.engine.record_undo(root, usize::from(is_plain_undo), &result);
        result.map_err(advised)
    }
}

/// Whether nothing was written, because something else has edited the files.
fn is_for_other_edits(error: &Error) -> bool {
    let ErrorKind::Apply(ApplyError { failures, delta, .. }) = error.kind() else { return false };
    delta.changes().is_empty()
        && delta.is_certain()
        && failures.iter().all(|it| matches!(it.cause, Cause::Changed | Cause::Inexact))
}
