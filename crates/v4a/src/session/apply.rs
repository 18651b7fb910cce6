//! The one path of every edit, on disk or on a host, with or without a reviewer:
//!
//! 1. **Recover** a commit that was killed, and **plan** the edit. The applier judges its result.
//! 2. **Check** it against what the session knows: what the model has seen, and has sent before.
//! 3. **Review** it, if anyone does. Only then are the locks let go.
//! 4. **Commit** it.
//! 5. **Record** it in the history and the reads.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use v4a_applier::Cause;
use v4a_parser::Patch;

use super::files::{Access, Draft, Files, Freshness};
use super::history::Checkpoint;
use super::relay::Relay;
use super::state::State;
use crate::words::notes;
use crate::{Cancel, Error, ErrorKind, Plan, Report, json};

/// One request of a session, while it is carried out.
#[derive(Clone)]
pub(crate) struct Run<'a> {
    pub(super) state: &'a State,
    relay: &'a Relay,
    cancel: Cancel,
    /// Whether the relay is asked for a verdict on each plan.
    asks_review: bool,
    /// The ID of the tool call that the request is for.
    pub(super) call_id: Option<&'a str>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(state: &'a State, relay: &'a Relay, asks_review: bool) -> Self {
        let cancel = state.cancel.clone().unwrap_or_default();
        Self { state, relay, cancel, asks_review, call_id: None }
    }

    pub(crate) fn also_cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: self.cancel.or(cancel), ..self }
    }

    /// An ID that the harness has given wins over that of a call.
    pub(crate) fn for_call<'b>(&self, call_id: Option<&'b str>) -> Run<'b>
    where
        'a: 'b,
    {
        Run { call_id: self.call_id.or(call_id), ..self.clone() }
    }

    pub(super) fn access(&self, directory: PathBuf) -> Access<'_> {
        Access { directory, cancel: &self.cancel, relay: self.relay }
    }

    /// Plans and checks an edit. It recovers nothing, since a dry run writes nothing.
    pub(super) async fn plan(&self, patch: &Patch<'_>, directory: &Path) -> Result<Plan, Error> {
        let planned = async {
            let (files, at) = self.locate(patch, directory)?;
            let plan = files.plan(patch, &at).await?;
            self.check(&plan, patch, files)?;
            Ok(self.reviewable(plan, notes::of_patch(patch), files))
        };
        planned.await.map_err(|error: Error| error.about(patch))
    }

    pub(super) async fn apply(&self, patch: &Patch<'_>, directory: &Path) -> Result<Report, Error> {
        self.take_all_steps(patch, directory).await.map_err(|error| error.about(patch))
    }

    /// The last three steps, for a plan that was made earlier.
    pub(super) async fn commit(&self, plan: Plan) -> Result<Report, Error> {
        let files = self.state.files_at(plan.root())?;
        let subject = plan.subject();
        let plan = self.review(plan).await.map_err(|error| error.of(subject))?;
        let _turn = self.state.turn();
        let committed = self.write(files, plan.inner().clone().into(), plan.general_notes()).await;
        self.record(files, &committed, None);
        committed.map_err(|error| error.of(subject))
    }

    async fn take_all_steps(&self, patch: &Patch<'_>, directory: &Path) -> Result<Report, Error> {
        let (files, at) = self.locate(patch, directory)?;
        // The plan that the reviewer has approved, if the edit must be planned a second time.
        let mut approved: Option<Plan> = None;
        loop {
            let mut turn = self.state.turn();
            let planned_at = self.state.checkpoint();
            let mut draft = files.draft(patch, !self.asks_review, &at).await?;
            let recovery = draft.recovery.clone();
            let after_recovery =
                |error: Error| error.under(files.root().clone()).after(recovery.clone());
            self.check(&draft.plan, patch, files).map_err(after_recovery)?;
            let mut notes = notes::of_patch(patch);
            if self.asks_review {
                draft.freshness = Freshness::Unknown;
                drop(turn);
                let plan = self.reviewable(draft.plan, notes, files);
                let plan = self.review_again(plan, approved).await.map_err(after_recovery)?;
                draft.plan = plan.inner().clone();
                notes = plan.general_notes();
                approved = Some(plan);
                turn = self.state.turn();
            }
            let committed = self.write(files, draft, notes).await;
            // While the reviewer thought, another call of this session may have edited the same file.
            let was_overtaken = self.state.checkpoint() != planned_at;
            if !(was_overtaken && committed.as_ref().is_err_and(is_for_other_edits)) {
                self.record(files, &committed, None);
                drop(turn);
                return committed;
            }
        }
    }

    fn locate(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
    ) -> Result<(&'a dyn Files, Access<'_>), Error> {
        self.state.options().refuse_empty(patch)?;
        let (files, directory) = self.state.root_for(patch, directory)?;
        Ok((files, self.access(directory)))
    }

    fn check(
        &self,
        plan: &v4a_applier::Plan,
        patch: &Patch<'_>,
        files: &dyn Files,
    ) -> Result<(), Error> {
        if let Some(change) = self.state.history().first_repeat(plan.changes()) {
            return Err(self.state.error(ErrorKind::Repeated(change.path.clone())));
        }
        let mut reads = self.state.reads();
        let Err(unseen) = reads.check(plan, files, self.state.guards_reads) else { return Ok(()) };
        // The refusal of a preview never reaches the model.
        if !patch.is_unfinished {
            reads.learn_from(&unseen);
        }
        Err(self.state.error(ErrorKind::Unseen(Box::new(unseen))))
    }

    pub(super) fn reviewable(
        &self,
        plan: v4a_applier::Plan,
        notes: Vec<json::Note>,
        files: &dyn Files,
    ) -> Plan {
        Plan::new(plan, notes, files.root().clone(), files.options(), self.call_id)
    }

    /// The plan as the reviewer wants it, if there is one.
    pub(super) async fn review(&self, plan: Plan) -> Result<Plan, Error> {
        if !self.asks_review {
            return Ok(plan);
        }
        let reviewed = self.relay.review(&plan).await.map_err(|it| self.state.error(it))?;
        if !reviewed.is_made_from(&plan) {
            let why =
                "the reviewer answered with a plan that is not made from the one it was given";
            return Err(self.state.error(ErrorKind::BadChoice(why.into())));
        }
        Ok(reviewed)
    }

    /// The reviewer is not asked twice about the very same changes.
    async fn review_again(&self, plan: Plan, approved: Option<Plan>) -> Result<Plan, Error> {
        match approved {
            Some(approved) if approved.is_as_asked() && approved.has_same_changes(&plan) => {
                Ok(plan.with_notes_of(&approved))
            }
            _ => self.review(plan).await,
        }
    }

    pub(super) async fn write(
        &self,
        files: &dyn Files,
        mut draft: Draft,
        notes: Vec<json::Note>,
    ) -> Result<Report, Error> {
        let recovery = draft.recovery.take();
        match files.commit(draft, &self.access(PathBuf::new())).await {
            Ok(mut delta) => {
                delta.add_earlier_recovery(recovery);
                Ok(Report::new(delta, notes, files.root().clone(), files.options()))
            }
            Err(error) => Err(error.after(recovery)),
        }
    }

    /// A failure counts as a commit if some of it remains, or may remain. If it undoes a part of an
    /// earlier commit, `undone` is the checkpoint after that one.
    pub(super) fn record(
        &self,
        files: &dyn Files,
        committed: &Result<Report, Error>,
        undone: Option<Checkpoint>,
    ) {
        let delta = match committed.as_ref().map_err(Error::delta) {
            Ok(report) => report.delta.clone(),
            Err(Some(remaining)) => Arc::new(remaining.clone()),
            Err(None) => return,
        };
        if delta.changes_nothing() {
            return;
        }
        self.state.reads().follow(&delta, files);
        self.state.history().record(files.root(), delta, undone.filter(|_| committed.is_ok()));
    }
}

/// Whether nothing was written, because something else has edited the files.
pub(super) fn is_for_other_edits(error: &Error) -> bool {
    let ErrorKind::Apply(error) = error.kind() else { return false };
    error.delta.changes().is_empty()
        && error.delta.is_certain()
        && error.failures.iter().all(|it| matches!(it.cause, Cause::Changed | Cause::Inexact))
}
