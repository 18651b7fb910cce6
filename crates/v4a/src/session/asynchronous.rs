//! A session whose files a [`Host`] reads and writes.

use std::path::Path;
use std::pin::{Pin, pin};

use serde_json::Value;
use v4a_parser::Patch;

use super::engine::Engine;
use super::relay::{Answer, Need, Relay, Step};
use super::run::Run;
use crate::{Cancel, Error, HistoryLimit, Host, Options, Plan, Reply, Report};

type Verdict = Pin<Box<dyn Future<Output = bool> + Send>>;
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
        mut self,
        approve: impl Fn(Plan) -> F + Send + Sync + 'static,
    ) -> Self {
        self.approval = Some(Box::new(move |plan| Box::pin(approve(plan))));
        self.engine.asks_approval = true;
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
        let plan = self.plan(patch).await?;
        self.commit(plan).await
    }

    /// As [`crate::Session::undo`].
    pub async fn undo(&mut self) -> Result<Report, Error> {
        let relay = Relay::default();
        self.drive(&relay, self.run(&relay).undo()).await
    }

    /// The net difference of all commits, in git's format.
    pub fn diff(&self) -> Vec<u8> {
        self.engine.diff(&self.engine.workspace)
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
        let (mut task, mut answer) = (pin!(task), Answer::Done);
        loop {
            let need = match relay.step(task.as_mut(), answer) {
                Step::Needs(need) => need,
                Step::Finished(result) => return result,
            };
            answer = self.meet(need).await.unwrap_or_else(Answer::Failed);
        }
    }

    async fn meet(&self, need: Need) -> std::io::Result<Answer> {
        match (need, &self.approval) {
            (Need::Read(path), _) => self.host.read(&path).await.map(Answer::Read),
            (Need::Write(path, data), _) => {
                self.host.write(&path, &data).await.map(|()| Answer::Done)
            }
            (Need::Remove(path), _) => self.host.remove(&path).await.map(|()| Answer::Done),
            (Need::Approve(plan), Some(approve)) => Ok(Answer::Approved(approve(*plan).await)),
            (Need::Approve(_), None) => Ok(Answer::Approved(false)),
        }
    }
}
