//! Carries out tool calls, and the requests that go with them.

use std::path::Path;

use serde_json::Value;
use v4a_parser::Patch;

use super::run::Run;
use crate::report::Subject;
use crate::tool::{Address, Order, Request, Shape, Source, joined_patch, salvage};
use crate::{Choice, Delta, Error, ErrorKind, Reply, Report};

impl Run<'_> {
    pub(crate) async fn handle(&self, call: &Value) -> Reply {
        let address = Address::of(call, self.engine.history.is_some());
        let result = match Request::of(call, address.shape) {
            Err(kind) => Err(self.engine.error(kind)),
            Ok(Request::Patch(order)) => self.carry_out(order, &address).await,
            Ok(Request::Commit(choices)) => return self.commit_dry_run(address, choices).await,
            Ok(Request::Undo) => self.undo().await,
            Ok(Request::Diff(environment)) => self.tell_diff(environment),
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
            self.apply(&crate::parse(&call.patch, options)?, directory).await
        };
        Some(Address::new(Shape::Function, call_id.into()).reply(result.await))
    }

    async fn carry_out(&self, order: Order<'_>, address: &Address) -> Result<Report, Error> {
        let options = self.engine.workspace.options();
        // Whatever comes of this call, an earlier plan under its ID is no longer what the ID means.
        if let Some(mut history) = self.engine.history() {
            history.forget_dry_run(address.call_id.as_str().unwrap_or_default());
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
        };
        if order.is_dry_run {
            self.dry_run(&patch, &directory, address).await
        } else {
            self.apply(&patch, &directory).await
        }
    }

    async fn dry_run(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
        address: &Address,
    ) -> Result<Report, Error> {
        let plan = self.plan(patch, directory).await?;
        if let Some(mut history) = self.engine.history() {
            history.keep_dry_run(address.clone(), plan.clone());
        }
        Ok(self.report(Subject::DryRun(Box::new(plan))))
    }

    /// The reply is to the call that was tried, so that it can go to the model.
    async fn commit_dry_run(&self, request: Address, choices: Option<Vec<Choice>>) -> Reply {
        let call_id = request.call_id.as_str().unwrap_or_default();
        let kept = self.engine.history().and_then(|history| history.dry_run(call_id));
        let Some((address, plan)) = kept else {
            return request.reply(Err(self.engine.error(ErrorKind::UnknownPlan(call_id.into()))));
        };
        let is_whole = choices.is_none();
        let result = match choices {
            Some(choices) => async { self.commit(plan.only(choices)?).await }.await,
            None => self.commit(plan).await,
        };
        if let Some(mut history) = self.engine.history().filter(|_| is_whole && result.is_ok()) {
            history.forget_dry_run(call_id);
        }
        address.reply(result)
    }

    fn tell_diff(&self, environment: Option<&str>) -> Result<Report, Error> {
        let workspace = self.engine.environment(environment)?.unwrap_or(&self.engine.workspace);
        Ok(self.report(Subject::SessionDiff(self.engine.diff(workspace))))
    }

    fn report(&self, subject: Subject) -> Report {
        Report { subject, ..self.engine.workspace.report(Delta::default(), Vec::new()) }
    }
}
