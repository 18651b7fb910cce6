//! What every kind of session does: plan, ask, commit, remember and undo.

use std::path::Path;

use v4a_applier::HostApplier;
use v4a_parser::Patch;

use super::engine::Engine;
use super::relay::Relay;
use crate::{Cancel, Error, ErrorKind, Plan, Report, Workspace};

/// One task of an engine.
pub(crate) struct Run<'a> {
    pub(super) engine: &'a Engine,
    relay: &'a Relay,
    cancel: Cancel,
}

impl<'a> Run<'a> {
    pub(crate) fn new(engine: &'a Engine, relay: &'a Relay, cancel: Option<&Cancel>) -> Self {
        let cancel = match (cancel, &engine.cancel) {
            (Some(of_call), Some(of_session)) => of_call.or(of_session),
            (of_call, of_session) => of_call.or(of_session.as_ref()).cloned().unwrap_or_default(),
        };
        Self { engine, relay, cancel }
    }

    pub(crate) async fn plan(&self, patch: &Patch<'_>, directory: &Path) -> Result<Plan, Error> {
        let workspace =
            self.engine.workspace_for(patch, directory)?.also_cancelled_by(&self.cancel);
        let Some(host) = self.host(&workspace) else { return workspace.plan_parsed(patch) };
        workspace.refuse_empty(patch)?;
        let planned = host.plan(patch, workspace.directory()).await;
        let planned = planned.map_err(|error| workspace.error(error))?;
        Ok(Plan::new(planned, patch, workspace.root.clone(), workspace.options()))
    }

    pub(crate) async fn commit(&self, plan: Plan) -> Result<Report, Error> {
        let workspace = self.engine.workspace_at(&plan.root)?.also_cancelled_by(&self.cancel);
        if self.engine.asks_approval && !self.relay.approves(&plan).await {
            return Err(self.engine.error(ErrorKind::NotApproved));
        }
        let Some(host) = self.host(&workspace) else {
            return self.recorded(&workspace, || workspace.commit(plan));
        };
        let result = workspace.told(host.commit(plan.inner).await, plan.notes);
        self.recorded(&workspace, || result)
    }

    pub(crate) async fn apply(&self, patch: &Patch<'_>, directory: &Path) -> Result<Report, Error> {
        if !self.engine.is_hosted {
            let workspace = self.engine.workspace_for(patch, directory)?;
            let workspace = workspace.also_cancelled_by(&self.cancel);
            if !self.engine.asks_approval {
                return self.recorded(&workspace, || workspace.apply_parsed(patch));
            }
            // Otherwise the plan could be made on a half-patched tree, and be stale by its commit.
            workspace.recover()?;
        }
        self.commit(self.plan(patch, directory).await?).await
    }

    pub(crate) async fn undo(&self) -> Result<Report, Error> {
        let Some(host) = self.host(&self.engine.workspace) else { return self.undo_in_place() };
        let last = self.engine.history().ok_or_else(|| self.nothing_to_undo())?.last();
        let (_, delta) = last.map_err(|kind| self.engine.error(kind))?;
        let undone = async { host.commit(host.plan_revert(&delta)?).await }.await;
        let result = self.engine.workspace.told(undone, Vec::new());
        if let Some(mut history) = self.engine.history() {
            history.record_undo(&self.engine.workspace.root, &result);
        }
        result
    }

    fn undo_in_place(&self) -> Result<Report, Error> {
        let mut history = self.engine.history().ok_or_else(|| self.nothing_to_undo())?;
        let (root, delta) = history.last().map_err(|kind| self.engine.error(kind))?;
        let workspace = self.engine.workspace_at(&root)?.also_cancelled_by(&self.cancel);
        let result = workspace.revert(&delta);
        history.record_undo(&root, &result);
        result
    }

    fn nothing_to_undo(&self) -> Error {
        self.engine.error(ErrorKind::NothingToUndo)
    }

    /// The history stays locked meanwhile, so that it has the commits in the order of the files.
    fn recorded(
        &self,
        workspace: &Workspace,
        commit: impl FnOnce() -> Result<Report, Error>,
    ) -> Result<Report, Error> {
        let history = self.engine.history();
        let result = commit();
        if let Some(mut history) = history {
            history.record(&workspace.root, &result);
        }
        result
    }

    fn host<'w>(&'w self, workspace: &'w Workspace) -> Option<HostApplier<'w, Relay>> {
        let (root, options) = (workspace.root(), &workspace.options().apply);
        self.engine.is_hosted.then(|| HostApplier::new(self.relay, root, options, &self.cancel))
    }
}
