//! Carries out tool calls, and the requests that go with them.

use std::path::Path;

use serde_json::Value;
use v4a_parser::Patch;

use super::history::Checkpoint;
use super::run::Run;
use super::undo::Undo;
use crate::report::Subject;
use crate::tool::{
    self, Address, EditorCall, Order, Request, Shape, Source, Verdict, joined_patch, salvage,
};
use crate::{Delta, Error, ErrorKind, Plan, Rejection, Reply, Report};

impl Run<'_> {
    pub(crate) async fn handle(&self, call: &Value) -> Reply {
        let address = Address::of(call, self.engine.history.is_some());
        let result = match Request::of(call, address.shape) {
            Err(kind) => Err(self.engine.error(kind)),
            Ok(Request::Order(order)) => self.carry_out(order, &address).await,
            Ok(Request::Commit(verdict)) => return self.commit_dry_run(address, verdict).await,
            Ok(Request::Undo { to, merge }) => {
                self.undo(Undo { to: to.map(Checkpoint), merge }).await
            }
            Ok(Request::Diff { environment, since }) => self.tell_diff(environment, since),
            Ok(Request::Checkpoint) => {
                let Checkpoint(number) = self.engine.checkpoint();
                let mut reply = address.reply(Ok(self.report(Subject::Text(number.to_string()))));
                reply.message["checkpoint"] = number.into();
                return reply;
            }
            Ok(Request::MarkRead(path, directory)) => self
                .mark_read(path, &directory)
                .await
                .map(|()| self.report(Subject::Text(String::new()))),
        };
        address.reply(result)
    }

    pub(crate) async fn handle_json(&self, call: &[u8]) -> Reply {
        match serde_json::from_slice(call) {
            Ok(call) => self.handle(&call).await,
            Err(error) => self.refuse_json(call, format!("the call is not valid JSON: {error}")),
        }
    }

    pub(crate) fn refuse_json(&self, call: &[u8], why: String) -> Reply {
        let address = Address::of(&salvage(call), self.engine.history.is_some());
        address.reply(Err(self.engine.error(ErrorKind::BadCall(why))))
    }

    pub(crate) async fn handle_argv(
        &self,
        call_id: &str,
        argv: &[impl AsRef<str>],
    ) -> Option<Reply> {
        let options = self.engine.workspace.options();
        let call = crate::detect(argv, options).transpose()?;
        let result = async {
            let call = call?;
            let directory = Path::new(call.workdir.as_deref().unwrap_or_default());
            self.apply(&crate::parse(&call.patch, options)?, directory, Some(call_id)).await
        };
        Some(Address::new(Shape::Function, call_id.into()).reply(result.await))
    }

    async fn carry_out(&self, order: Order<'_>, address: &Address) -> Result<Report, Error> {
        let (options, call_id) = (self.engine.workspace.options(), address.call_id.as_str());
        // Whatever comes of this call, an earlier plan under its ID is no longer what the ID means.
        if let Some(mut history) = self.engine.history() {
            history.forget_dry_run(call_id.unwrap_or_default());
        }
        let (mut directory, calls) = (order.directory, order.source.detect(options)?);
        let patch = match (&order.source, &calls[..]) {
            (Source::Text(text), _) => crate::parse(text, options)?,
            (Source::Operation(operation), _) => operation.parse(options)?,
            (Source::Commands(_), [call]) => {
                directory.extend(&call.workdir);
                crate::parse(&call.patch, options)?
            }
            (Source::Commands(_), several) => joined_patch(several, options)?,
            (Source::Editor(EditorCall::Edits(ops)), _) => Patch::new(ops.clone()),
            (Source::Editor(EditorCall::View(path, range)), _) => {
                let show =
                    |sight: &_| tool::show(path, sight, *range, options.apply.matching.encoding);
                return Ok(self.report(Subject::Text(self.look(path, &directory, show).await?)));
            }
            (Source::Editor(EditorCall::UndoEdit(_)), _) if order.is_dry_run => {
                return Err(self
                    .engine
                    .error(ErrorKind::BadCall("an undo cannot have 'dry_run'".into())));
            }
            (Source::Editor(EditorCall::UndoEdit(path)), _) => {
                return self.undo_edit(path, &directory, call_id).await.map_err(Error::of_undo);
            }
        };
        if !order.is_dry_run {
            return self.apply(&patch, &directory, call_id).await;
        }
        let plan = self.plan(&patch, &directory).await?.for_call(call_id);
        if let Some(mut history) = self.engine.history() {
            history.keep_dry_run(address.clone(), plan.clone());
        }
        Ok(self.report(Subject::DryRun(Box::new(plan))))
    }

    /// The reply is to the call that was tried, so that it can go to the model.
    async fn commit_dry_run(&self, request: Address, verdict: Verdict<'_>) -> Reply {
        let call_id = request.call_id.as_str().unwrap_or_default();
        let kept = self.engine.history().and_then(|history| history.dry_run(call_id));
        let Some((address, plan)) = kept else {
            return request.reply(Err(self.engine.error(ErrorKind::UnknownPlan(call_id.into()))));
        };
        let (is_whole, is_rejected) = (verdict.only.is_none(), verdict.reject.is_some());
        let result = async { self.commit(self.judged(plan, verdict)?).await }.await;
        if let Some(mut history) =
            self.engine.history().filter(|_| is_rejected || is_whole && result.is_ok())
        {
            history.forget_dry_run(call_id);
        }
        address.reply(result)
    }

    fn judged(&self, mut plan: Plan, verdict: Verdict<'_>) -> Result<Plan, Error> {
        if let Some(reason) = verdict.reject {
            return Err(self.engine.error(Rejection::new(reason)));
        }
        if let Some(choices) = verdict.only {
            plan = plan.only(choices)?;
        }
        for (path, text) in verdict.amend {
            // JSON cannot carry bytes, so the text takes the format that the file would have had.
            let encoding = self.engine.workspace.options().apply.matching.encoding;
            let bytes = plan.content(&path)?.map(|planned| planned.with_text(&text, encoding));
            let bytes =
                bytes.transpose().map_err(|error| self.engine.error(ErrorKind::Match(error)))?;
            plan = plan.amend(path, bytes.unwrap_or(text.into()))?;
        }
        Ok(verdict.note.into_iter().fold(plan, |plan, note| plan.with_note(note)))
    }

    fn tell_diff(&self, environment: Option<&str>, since: Option<u64>) -> Result<Report, Error> {
        let workspace = self.engine.environment(environment)?.unwrap_or(&self.engine.workspace);
        Ok(self.report(Subject::SessionDiff(self.engine.diff(workspace, since.map(Checkpoint))?)))
    }

    fn report(&self, subject: Subject) -> Report {
        Report { subject, ..self.engine.workspace.report(Delta::default(), Vec::new()) }
    }
}
