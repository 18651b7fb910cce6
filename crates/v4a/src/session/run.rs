//! What every kind of session does: plan, ask, commit and remember.

use std::path::Path;
use std::sync::Arc;

use v4a_applier::{HostApplier, Sight};
use v4a_parser::{FileOp, Patch};

use super::engine::Engine;
use super::relay::Relay;
use crate::{Cancel, Error, ErrorKind, Plan, Report, Workspace};

/// One task of an engine.
pub(crate) struct Run<'a> {
    pub(super) engine: &'a Engine,
    relay: &'a Relay,
    pub(super) cancel: Cancel,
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
        let workspace = self.workspace_for(patch, directory)?;
        let plan = match self.host(&workspace) {
            None => workspace.plan_parsed(patch)?,
            Some(host) => {
                workspace.refuse_empty(patch)?;
                let planned = host.plan(patch, workspace.directory()).await;
                let planned = planned.map_err(|error| workspace.error(error).about(patch))?;
                Plan::new(planned, patch, workspace.root.clone(), workspace.options())
            }
        };
        let checked = self.engine.reads().map_or(Ok(()), |reads| reads.check(&plan));
        checked.map(|()| plan).map_err(|kind| self.engine.error(kind).about(patch))
    }

    pub(crate) async fn commit(&self, plan: Plan) -> Result<Report, Error> {
        self.commit_checking(plan, true).await
    }

    async fn commit_checking(&self, plan: Plan, may_be_stale: bool) -> Result<Report, Error> {
        let workspace = self.engine.workspace_at(&plan.root)?;
        let is_edit = plan.changes().iter().any(|change| change.lines.is_some());
        let worded = |error: Error| if is_edit { error.of_edit() } else { error };
        let plan = self.reviewed(plan).await.map_err(worded)?;
        let _turn = self.engine.turn();
        let result = self.write(&workspace, plan, may_be_stale).await.map_err(worded);
        self.engine.record(&workspace.root, &result);
        result
    }

    pub(crate) async fn apply(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
        call_id: Option<&str>,
    ) -> Result<Report, Error> {
        let Engine { is_hosted, asks_approval, concurrency, .. } = *self.engine;
        if !is_hosted {
            let workspace = self.workspace_for(patch, directory)?;
            if !asks_approval && self.engine.reads.is_none() {
                let _turn = self.engine.turn();
                let result = workspace.apply_parsed(patch);
                self.engine.record(&workspace.root, &result);
                return result;
            }
            // Otherwise the plan could be made on a half-patched tree, and be stale by its commit.
            workspace.recover()?;
        }
        let plan = self.plan(patch, directory).await?.for_call(call_id);
        // If all its files were read in the last round of calls, a second reading would add nothing.
        let paths =
            patch.ops.iter().map(|op| 1 + usize::from(op.move_to().is_some())).sum::<usize>();
        self.commit_checking(plan, asks_approval || concurrency == 1 || paths > concurrency).await
    }

    /// The plan as the reviewer wants it, if there is one.
    pub(super) async fn reviewed(&self, plan: Plan) -> Result<Plan, Error> {
        if !self.engine.asks_approval {
            return Ok(plan);
        }
        match self.relay.review(&plan).await {
            Ok(reviewed) if Arc::ptr_eq(&reviewed.family, &plan.family) => Ok(reviewed),
            Ok(_) => {
                let why =
                    "the reviewer answered with a plan that is not made from the one it was given";
                Err(self.engine.error(ErrorKind::BadChoice(why.into())))
            }
            Err(rejection) => Err(self.engine.error(rejection)),
        }
    }

    pub(super) async fn write(
        &self,
        workspace: &Workspace,
        plan: Plan,
        may_be_stale: bool,
    ) -> Result<Report, Error> {
        let Some(host) = self.host(workspace) else {
            return workspace.clone().also_cancelled_by(&self.cancel).commit(plan);
        };
        let notes = plan.general_notes();
        let committed = match may_be_stale {
            true => host.commit(plan.inner).await,
            false => host.commit_unchecked(plan.inner).await,
        };
        workspace.told(committed, notes)
    }

    /// Reads a file or lists a directory. `show` gets it before it counts as read.
    pub(crate) async fn look<T>(
        &self,
        path: &str,
        directory: &Path,
        show: impl FnOnce(&Sight) -> Result<T, ErrorKind>,
    ) -> Result<T, Error> {
        let workspace =
            self.workspace_for(&Patch::new(vec![FileOp::Delete { path: path.into() }]), directory)?;
        let sight = match self.host(&workspace) {
            Some(host) => {
                host.look(path, workspace.directory()).await.map_err(|it| workspace.error(it))
            }
            None => workspace.run(|applier| applier.look(path)),
        };
        let sight = sight.map_err(Error::of_read)?;
        let shown = show(&sight).map_err(|kind| self.engine.error(kind).of_read())?;
        if let (Sight::File(path, content), Some(mut reads)) = (sight, self.engine.reads()) {
            reads.mark(path, &content);
        }
        Ok(shown)
    }

    pub(crate) async fn mark_read(&self, path: &str, directory: &Path) -> Result<(), Error> {
        self.look(path, directory, |_| Ok(())).await
    }

    fn workspace_for(&self, patch: &Patch<'_>, directory: &Path) -> Result<Workspace, Error> {
        Ok(self.engine.workspace_for(patch, directory)?.also_cancelled_by(&self.cancel))
    }

    pub(super) fn host<'w>(&'w self, workspace: &'w Workspace) -> Option<HostApplier<'w, Relay>> {
        let (root, options) = (workspace.root(), &workspace.options().apply);
        let host = || HostApplier::new(self.relay, root, options, &self.cancel);
        self.engine.is_hosted.then(|| host().with_concurrency(self.engine.concurrency))
    }
}
