//! A session whose files a [`Host`] reads and writes.

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;

use futures_util::future::{BoxFuture, join_all};
use serde_json::Value;
use v4a_parser::Patch;

use super::{Answer, Hosted, LineRange, Need, Relay, Run, State, Step, ViewOptions};
use crate::{
    Cancel, Checkpoint, Error, HistoryLimit, Host, Options, Plan, Rejection, Reply, Report, Undo,
};

type Reviewer = dyn Fn(Plan) -> BoxFuture<'static, Result<Plan, Rejection>> + Send + Sync;

/// As [`crate::Session`], for files in a container, over SSH or in an editor. It needs no
/// particular runtime.
///
/// Files are checked by content before the first write, and a failed write is rolled back. There
/// are no locks and no journal, so to stop a commit use [`Self::cancelled_by`] and await it:
/// dropping its future leaves the writes so far.
pub struct AsyncSession<H> {
    host: H,
    files: Hosted,
    state: State,
    reviewer: Option<Box<Reviewer>>,
}

impl<H: Host> AsyncSession<H> {
    /// A session under the `safe` profile, which refuses absolute paths.
    pub fn new(host: H) -> Self {
        Self::with_options(host, None, Options::safe())
    }

    /// `root` is the absolute path by which patches may name the host's directory. Under any
    /// options, paths are confined and a patch is applied wholly or not at all. If a pattern of the
    /// options is an absolute path, every call fails.
    pub fn with_options(host: H, root: Option<&Path>, options: Options) -> Self {
        let files = Hosted::new(root, options);
        Self { host, state: State::new(files.clone()), files, reviewer: None }
    }

    /// As [`crate::Session::with_review`].
    #[must_use]
    pub fn with_review<F: Future<Output = Result<Plan, Rejection>> + Send + 'static>(
        mut self,
        review: impl Fn(Plan) -> F + Send + Sync + 'static,
    ) -> Self {
        self.reviewer = Some(Box::new(move |plan| Box::pin(review(plan))));
        self
    }

    /// As [`crate::Session::guarding_reads`].
    #[must_use]
    pub fn guarding_reads(mut self) -> Self {
        self.state.guards_reads = true;
        self
    }

    /// Lets up to this many independent calls go to the host together. The default is 1.
    #[must_use]
    pub fn with_concurrency(mut self, calls: usize) -> Self {
        self.files.concurrency = calls.max(1);
        self.state.first_root = Arc::new(self.files.clone());
        self
    }

    /// Starts a new history, with this limit.
    #[must_use]
    pub fn with_history_limit(mut self, limit: HistoryLimit) -> Self {
        self.state.start_history(limit);
        self
    }

    /// Lets `cancel` stop this session's calls. A commit then rolls back.
    #[must_use]
    pub fn cancelled_by(mut self, cancel: Cancel) -> Self {
        self.state.cancel = Some(cancel);
        self
    }

    /// The host.
    pub fn host(&self) -> &H {
        &self.host
    }

    /// Works out what a patch would do, and writes nothing.
    pub async fn plan(&self, patch: &str) -> Result<Plan, Error> {
        self.plan_parsed(&crate::parse(patch, self.state.options())?).await
    }

    /// As [`Self::plan`], for a patch that was parsed, streamed or built.
    pub async fn plan_parsed(&self, patch: &Patch<'_>) -> Result<Plan, Error> {
        let driver = self.driver();
        driver.drive(driver.run().plan(patch, "".as_ref())).await
    }

    /// Commits a plan, or refuses it whole if any of its files has changed since it was made.
    pub async fn commit(&mut self, plan: Plan) -> Result<Report, Error> {
        let driver = self.driver();
        driver.drive(driver.run().commit(plan)).await
    }

    /// Plans and commits a patch.
    pub async fn apply(&mut self, patch: &str) -> Result<Report, Error> {
        self.apply_parsed(&crate::parse(patch, self.state.options())?).await
    }

    /// As [`Self::apply`], for a patch that was parsed or built, as by [`crate::replace`].
    pub async fn apply_parsed(&mut self, patch: &Patch<'_>) -> Result<Report, Error> {
        let driver = self.driver();
        driver.drive(driver.run().apply(patch, "".as_ref())).await
    }

    /// As [`Self::apply_parsed`], with a call ID and a reviewer in place of the session's.
    pub async fn apply_reviewed<F: Future<Output = Result<Plan, Rejection>> + Send + 'static>(
        &mut self,
        patch: &Patch<'_>,
        call_id: Option<&str>,
        review: impl Fn(Plan) -> F + Send + Sync + 'static,
    ) -> Result<Report, Error> {
        let reviewer: &Reviewer = &move |plan| Box::pin(review(plan));
        let driver = Driver { reviewer: Some(reviewer), ..self.driver() };
        driver.drive(driver.run().for_call(call_id).apply(patch, "".as_ref())).await
    }

    /// As [`crate::Session::insert`].
    pub async fn insert(&mut self, path: &str, after: usize, text: &str) -> Result<Report, Error> {
        self.apply_parsed(&crate::insert(path, after, text)).await
    }

    /// As [`crate::Session::view`].
    pub async fn view(&self, path: &str, options: ViewOptions) -> Result<String, Error> {
        let driver = self.driver();
        driver.drive(driver.run().view(path, "".as_ref(), options)).await
    }

    /// As [`crate::Session::mark_read`].
    pub async fn mark_read(&self, path: &str) -> Result<(), Error> {
        let driver = self.driver();
        driver.drive(driver.run().mark_read(path, "".as_ref(), None)).await
    }

    /// As [`crate::Session::mark_lines_read`].
    pub async fn mark_lines_read(
        &self,
        path: &str,
        lines: impl Into<LineRange>,
    ) -> Result<(), Error> {
        let driver = self.driver();
        driver.drive(driver.run().mark_read(path, "".as_ref(), Some(lines.into()))).await
    }

    /// As [`crate::Session::checkpoint`].
    pub fn checkpoint(&self) -> Checkpoint {
        self.state.checkpoint()
    }

    /// As [`crate::Session::undo`].
    pub async fn undo(&mut self) -> Result<Report, Error> {
        self.undo_with(Undo::default()).await
    }

    /// As [`crate::Session::undo_with`].
    pub async fn undo_with(&mut self, how: Undo) -> Result<Report, Error> {
        let driver = self.driver();
        driver.drive(driver.run().undo(how)).await
    }

    /// The net difference of all commits, in git's format.
    pub fn diff(&self) -> Vec<u8> {
        self.state.diff(None, None).unwrap_or_default()
    }

    /// As [`crate::Session::diff_since`].
    pub fn diff_since(&self, checkpoint: Checkpoint) -> Result<Vec<u8>, Error> {
        self.state.diff(None, Some(checkpoint))
    }

    /// As [`crate::Session::handle`].
    pub async fn handle(&mut self, call: &Value) -> Reply {
        let driver = self.driver();
        driver.drive(driver.run().handle(call)).await
    }

    /// As [`Self::handle`], with a reviewer in place of the session's. `call_id` is given to the plan
    /// in place of the call's own.
    pub async fn handle_reviewed<F: Future<Output = Result<Plan, Rejection>> + Send + 'static>(
        &mut self,
        call: &Value,
        call_id: Option<&str>,
        review: impl Fn(Plan) -> F + Send + Sync + 'static,
    ) -> Reply {
        let reviewer: &Reviewer = &move |plan| Box::pin(review(plan));
        let driver = Driver { reviewer: Some(reviewer), ..self.driver() };
        driver.drive(driver.run().for_call(call_id).handle(call)).await
    }

    /// As [`crate::Session::handle_argv`].
    pub async fn handle_argv(&mut self, call_id: &str, argv: &[impl AsRef<str>]) -> Option<Reply> {
        let driver = self.driver();
        driver.drive(driver.run().for_call(Some(call_id)).handle_argv(argv)).await
    }

    fn driver(&self) -> Driver<'_, H> {
        Driver { session: self, reviewer: self.reviewer.as_deref(), relay: Relay::default() }
    }
}

/// Meets the needs of one request.
struct Driver<'a, H> {
    session: &'a AsyncSession<H>,
    reviewer: Option<&'a Reviewer>,
    relay: Relay,
}

impl<H: Host> Driver<'_, H> {
    fn run(&self) -> Run<'_> {
        Run::new(&self.session.state, &self.relay, self.reviewer.is_some())
    }

    async fn drive<T>(&self, task: impl Future<Output = T>) -> T {
        let mut task = pin!(task);
        let mut answers = Vec::new();
        loop {
            let needs = match self.relay.step(task.as_mut(), answers) {
                Step::Needs(needs) => needs,
                Step::Finished(result) => return result,
            };
            let met = join_all(needs.into_iter().map(|need| self.meet(need))).await;
            answers = met.into_iter().map(|it| it.unwrap_or_else(Answer::Failed)).collect();
        }
    }

    async fn meet(&self, need: Need) -> std::io::Result<Answer> {
        let host = &self.session.host;
        match (need, self.reviewer) {
            (Need::Read(path), _) => host.read(&path).await.map(Answer::Read),
            (Need::Write(path, data), _) => host.write(&path, &data).await.map(|()| Answer::Done),
            (Need::Remove(path), _) => host.remove(&path).await.map(|()| Answer::Done),
            (Need::Approve(plan), Some(review)) => {
                Ok(Answer::Verdict(review(*plan).await.map(Box::new)))
            }
            (Need::Approve(_), None) => Ok(Answer::Verdict(Err(Rejection::default()))),
        }
    }
}
