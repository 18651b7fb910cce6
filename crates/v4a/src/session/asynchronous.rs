//! A session whose files a [`Host`] reads and writes.

use std::path::Path;
use std::pin::{Pin, pin};

use futures_util::future::join_all;
use serde_json::Value;
use v4a_parser::Patch;

use super::engine::Engine;
use super::relay::{Answer, Need, Relay, Step};
use super::run::Run;
use crate::{
    Cancel, Checkpoint, Error, HistoryLimit, Host, Options, Plan, Rejection, Reply, Report, Undo,
};

type Verdict = Pin<Box<dyn Future<Output = Result<Plan, Rejection>> + Send>>;
type Approval = dyn Fn(Plan) -> Verdict + Send + Sync;

/// As [`crate::Session`], for files in a container, over SSH or in an editor. It needs no
/// particular runtime.
///
/// Files are checked by content before the first write, and a failed write is rolled back. There
/// are no locks and no journal, so to stop a commit use [`Self::cancelled_by`] and await it:
/// dropping its future leaves the writes so far.
pub struct AsyncSession<H> {
    host: H,
    engine: Engine,
    approval: Option<Box<Approval>>,
}

impl<H: Host> AsyncSession<H> {
    /// A session under the `safe` profile, which refuses absolute paths.
    pub fn new(host: H) -> Self {
        Self::with_options(host, None, Options::safe())
    }

    /// `root` is the absolute path by which patches may name the host's directory. Under any
    /// options, paths are confined and a patch is applied wholly or not at all.
    pub fn with_options(host: H, root: Option<&Path>, options: Options) -> Self {
        Self { host, engine: Engine::hosted(root, options), approval: None }
    }

    /// Commits only the plans that `approve` resolves to true for.
    #[must_use]
    pub fn with_approval<F: Future<Output = bool> + Send + 'static>(
        self,
        approve: impl Fn(Plan) -> F + Send + Sync + 'static,
    ) -> Self {
        self.with_review(move |plan| {
            let is_approved = approve(plan.clone());
            async { if is_approved.await { Ok(plan) } else { Err(Rejection::default()) } }
        })
    }

    /// As [`crate::Session::with_review`].
    #[must_use]
    pub fn with_review<F: Future<Output = Result<Plan, Rejection>> + Send + 'static>(
        mut self,
        review: impl Fn(Plan) -> F + Send + Sync + 'static,
    ) -> Self {
        self.approval = Some(Box::new(move |plan| Box::pin(review(plan))));
        self.engine.asks_approval = true;
        self
    }

    /// As [`crate::Session::guarding_reads`].
    #[must_use]
    pub fn guarding_reads(mut self) -> Self {
        self.engine.reads.get_or_insert_default();
        self
    }

    /// Lets up to this many independent calls go to the host together. The default is 1.
    #[must_use]
    pub fn with_concurrency(mut self, calls: usize) -> Self {
        self.engine.concurrency = calls.max(1);
        self
    }

    /// Starts a new history, with this limit.
    #[must_use]
    pub fn with_history_limit(mut self, limit: HistoryLimit) -> Self {
        self.engine.start_history(limit);
        self
    }

    /// Lets `cancel` stop this session's calls. A commit then rolls back.
    #[must_use]
    pub fn cancelled_by(mut self, cancel: Cancel) -> Self {
        self.engine.cancel = Some(cancel);
        self
    }

    /// The host.
    pub fn host(&self) -> &H {
        &self.host
    }

    /// Works out what a patch would do, and writes nothing.
    pub async fn plan(&self, patch: &str) -> Result<Plan, Error> {
        self.plan_parsed(&crate::parse(patch, self.engine.workspace.options())?).await
    }

    /// As [`Self::plan`], for a patch that was parsed, streamed or built.
    pub async fn plan_parsed(&self, patch: &Patch<'_>) -> Result<Plan, Error> {
        let relay = Relay::default();
        self.drive(&relay, self.run(&relay).plan(patch, "".as_ref())).await
    }

    /// Commits a plan, or refuses it whole if any of its files has changed since it was made.
    pub async fn commit(&mut self, plan: Plan) -> Result<Report, Error> {
        let relay = Relay::default();
        self.drive(&relay, self.run(&relay).commit(plan)).await
    }

    /// Plans and commits a patch.
    pub async fn apply(&mut self, patch: &str) -> Result<Report, Error> {
        self.apply_parsed(&crate::parse(patch, self.engine.workspace.options())?).await
    }

    /// As [`Self::apply`], for a patch that was parsed or built, as by [`crate::replace`].
    pub async fn apply_parsed(&mut self, patch: &Patch<'_>) -> Result<Report, Error> {
        let relay = Relay::default();
        self.drive(&relay, self.run(&relay).apply(patch, "".as_ref(), None)).await
    }

    /// As [`crate::Session::mark_read`].
    pub async fn mark_read(&self, path: &str) -> Result<(), Error> {
        let relay = Relay::default();
        self.drive(&relay, self.run(&relay).mark_read(path, "".as_ref())).await
    }

    /// As [`crate::Session::checkpoint`].
    pub fn checkpoint(&self) -> Checkpoint {
        self.engine.checkpoint()
    }

    /// As [`crate::Session::undo`].
    pub async fn undo(&mut self) -> Result<Report, Error> {
        self.undo_with(Undo::default()).await
    }

    /// As [`crate::Session::undo_with`].
    pub async fn undo_with(&mut self, how: Undo) -> Result<Report, Error> {
        let relay = Relay::default();
        self.drive(&relay, self.run(&relay).undo(how)).await
    }

    /// The net difference of all commits, in git's format.
    pub fn diff(&self) -> Vec<u8> {
        self.engine.diff(&self.engine.workspace, None).unwrap_or_default()
    }

    /// As [`crate::Session::diff_since`].
    pub fn diff_since(&self, checkpoint: Checkpoint) -> Result<Vec<u8>, Error> {
        self.engine.diff(&self.engine.workspace, Some(checkpoint))
    }

    /// As [`crate::Session::handle`].
    pub async fn handle(&mut self, call: &Value) -> Reply {
        let relay = Relay::default();
        self.drive(&relay, self.run(&relay).handle(call)).await
    }

    /// As [`crate::Session::handle_argv`].
    pub async fn handle_argv(&mut self, call_id: &str, argv: &[impl AsRef<str>]) -> Option<Reply> {
        let relay = Relay::default();
        self.drive(&relay, self.run(&relay).handle_argv(call_id, argv)).await
    }

    fn run<'a>(&'a self, relay: &'a Relay) -> Run<'a> {
        Run::new(&self.engine, relay, None)
    }

    async fn drive<T>(&self, relay: &Relay, task: impl Future<Output = T>) -> T {
        let (mut task, mut answers) = (pin!(task), Vec::new());
        loop {
            let needs = match relay.step(task.as_mut(), answers) {
                Step::Needs(needs) => needs,
                Step::Finished(result) => return result,
            };
            let met = join_all(needs.into_iter().map(|need| self.meet(need))).await;
            answers = met.into_iter().map(|it| it.unwrap_or_else(Answer::Failed)).collect();
        }
    }

    async fn meet(&self, need: Need) -> std::io::Result<Answer> {
        match (need, &self.approval) {
            (Need::Read(path), _) => self.host.read(&path).await.map(Answer::Read),
            (Need::Write(path, data), _) => {
                self.host.write(&path, &data).await.map(|()| Answer::Done)
            }
            (Need::Remove(path), _) => self.host.remove(&path).await.map(|()| Answer::Done),
            (Need::Approve(plan), Some(approve)) => {
                Ok(Answer::Verdict(approve(*plan).await.map(Box::new)))
            }
            (Need::Approve(_), None) => Ok(Answer::Verdict(Err(Rejection::default()))),
        }
    }
}
