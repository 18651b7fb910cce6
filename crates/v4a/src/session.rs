//! Plan, review, commit, undo.
//!
//! What a session does is written once, as async code on a [`Run`] that awaits only its [`relay`].
//! [`Session`] polls it on the spot, [`AsyncSession`] awaits a host for it, and [`crate::binding`]
//! hands its steps to another language. [`apply`] has the path that every edit takes.

mod apply;
mod asynchronous;
mod calls;
mod files;
mod history;
mod reads;
mod relay;
mod request;
mod state;
mod turns;
mod undo;
mod view;

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;

use serde_json::Value;
use v4a_parser::Patch;

pub(crate) use self::apply::Run;
pub use self::asynchronous::AsyncSession;
pub use self::calls::Reply;
use self::files::Files;
pub(crate) use self::files::Hosted;
pub use self::history::{Checkpoint, HistoryLimit};
pub(crate) use self::relay::Relay;
pub use self::relay::{Answer, Need, Step};
pub use self::request::Response;
pub(crate) use self::request::{EditInput, Request};
pub(crate) use self::state::State;
pub use self::undo::Undo;
pub use self::view::{LineRange, ViewOptions};
use crate::{Cancel, Error, Options, Plan, Rejection, Report, Workspace};

type Reviewer = dyn Fn(Plan) -> Result<Plan, Rejection> + Send + Sync;

/// A workspace that remembers its commits, to undo them and to tell their net difference.
///
/// Clones share the history, and any thread may use them. Commits take turns. So one call can have a
/// reviewer, a call ID or a directory of its own: `session.clone().with_review(ask).apply(patch)`.
///
/// ```
/// let dir = tempfile::tempdir()?;
/// let session = v4a::Session::open(&dir)?;
/// let plan = session.plan("*** Begin Patch\n*** Add File: a\n+1\n*** Add File: b\n+2\n*** End Patch")?;
/// session.commit(plan.only(["a"])?)?;
/// assert!(session.diff().starts_with(b"diff --git a/a b/a\n"));
/// session.undo()?;
/// assert!(session.diff().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Session {
    state: State,
    reviewer: Option<Arc<Reviewer>>,
    call_id: Option<String>,
}

impl Session {
    /// The directory `root` on disk, under the `safe` profile.
    #[cfg(feature = "disk")]
    pub fn open(root: impl AsRef<Path>) -> Result<Self, Error> {
        Workspace::open(root, Options::safe()).map(Self::new)
    }

    /// Any workspace, with its options.
    pub fn new(workspace: Workspace) -> Self {
        Self { state: State::blocking(workspace), reviewer: None, call_id: None }
    }

    /// Sends patches with this `*** Environment ID:` to `workspace`. Once any environment is
    /// named, a patch that names an unknown one is refused.
    #[must_use]
    pub fn with_environment(mut self, id: impl Into<String>, workspace: Workspace) -> Self {
        self.state.environments.insert(id.into(), Arc::new(workspace));
        self
    }

    /// Replaces the workspaces, and keeps the history. A patch goes to the innermost one that holds
    /// its directory and all its paths, and else to `first`, where relative paths start.
    #[must_use]
    pub fn with_workspaces(
        mut self,
        first: Workspace,
        others: impl IntoIterator<Item = Workspace>,
    ) -> Self {
        self.state.first_root = Arc::new(first);
        let shared = |workspace| Arc::new(workspace) as Arc<dyn Files>;
        self.state.other_roots = others.into_iter().map(shared).collect();
        self
    }

    /// Gives each plan the ID of the tool call that it is for, so that a reviewer knows it.
    #[must_use]
    pub fn with_call_id(mut self, call_id: impl Into<String>) -> Self {
        self.call_id = Some(call_id.into());
        self
    }

    /// Commits each plan as `review` returns it: as it is, or after [`Plan::only`], [`Plan::amend`]
    /// and [`Plan::with_note`]. No lock is held while it runs.
    ///
    /// ```
    /// let dir = tempfile::tempdir()?;
    /// let session = v4a::Session::open(&dir)?.with_review(|plan| match plan.content("Cargo.lock") {
    ///     Ok(_) => Err(v4a::Rejection::new("cargo writes that file")),
    ///     Err(_) => Ok(plan.with_note("remember to run the tests")),
    /// });
    /// let refusal = session.apply_parsed(&v4a::write("Cargo.lock", "")).unwrap_err();
    /// assert!(refusal.to_string().contains("cargo writes that file"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_review(
        mut self,
        review: impl Fn(Plan) -> Result<Plan, Rejection> + Send + Sync + 'static,
    ) -> Self {
        self.reviewer = Some(Arc::new(review));
        self
    }

    /// Refuses an edit that quotes nothing of a file, unless the model has seen the file: by
    /// [`Self::mark_read`], by a view, or by writing it.
    #[must_use]
    pub fn guarding_reads(mut self) -> Self {
        self.state.guards_reads = true;
        self
    }

    /// Starts a new history, with this limit.
    #[must_use]
    pub fn with_history_limit(mut self, limit: HistoryLimit) -> Self {
        self.state.start_history(limit);
        self
    }

    /// Moves the directory that relative paths start from, as `cd` would. The root stays.
    #[must_use]
    pub fn in_directory(mut self, directory: impl AsRef<Path>) -> Self {
        self.state.directory.push(directory);
        self
    }

    /// Lets `cancel` stop this session's calls, as well as any signal that its workspace has.
    #[must_use]
    pub fn cancelled_by(mut self, cancel: Cancel) -> Self {
        self.state.cancel = Some(cancel);
        self
    }

    /// The options.
    pub fn options(&self) -> &Options {
        self.state.options()
    }

    /// Works out what a patch would do, and writes nothing.
    pub fn plan(&self, patch: &str) -> Result<Plan, Error> {
        self.plan_parsed(&crate::parse(patch, self.options())?)
    }

    /// As [`Self::plan`], for a patch that was parsed, streamed or built.
    pub fn plan_parsed(&self, patch: &Patch<'_>) -> Result<Plan, Error> {
        self.drive(async |run| run.plan(patch, "".as_ref()).await)
    }

    /// Commits a plan, or refuses it whole if any of its files has changed since it was made.
    pub fn commit(&self, plan: Plan) -> Result<Report, Error> {
        self.drive(async |run| run.commit(plan).await)
    }

    /// Plans and commits a patch.
    pub fn apply(&self, patch: &str) -> Result<Report, Error> {
        self.apply_parsed(&crate::parse(patch, self.options())?)
    }

    /// As [`Self::apply`], for a patch that was parsed or built, as by [`crate::replace`].
    pub fn apply_parsed(&self, patch: &Patch<'_>) -> Result<Report, Error> {
        self.drive(async |run| run.apply(patch, "".as_ref()).await)
    }

    /// Inserts whole lines below the line with this number, or for 0 at the top.
    pub fn insert(&self, path: &str, after: usize, text: &str) -> Result<Report, Error> {
        self.apply_parsed(&crate::insert(path, after, text))
    }

    /// A file's numbered lines, or a directory's listing, as text for the model. The lines that it
    /// shows count as seen.
    pub fn view(&self, path: &str, options: ViewOptions) -> Result<String, Error> {
        self.drive(async |run| run.view(path, "".as_ref(), options).await)
    }

    /// Takes note that the model has seen this file as it is now.
    pub fn mark_read(&self, path: &str) -> Result<(), Error> {
        self.drive(async |run| run.mark_read(path, "".as_ref(), None).await)
    }

    /// As [`Self::mark_read`], for only some of its lines, such as `1..=20`.
    pub fn mark_lines_read(&self, path: &str, lines: impl Into<LineRange>) -> Result<(), Error> {
        self.drive(async |run| run.mark_read(path, "".as_ref(), Some(lines.into())).await)
    }

    /// This moment in the history, such as the start of a turn.
    pub fn checkpoint(&self) -> Checkpoint {
        self.state.checkpoint()
    }

    /// Undoes the last commit that is not undone yet, or refuses it whole if any of its files has
    /// changed since.
    pub fn undo(&self) -> Result<Report, Error> {
        self.undo_with(Undo::default())
    }

    /// As [`Self::undo`], back to a checkpoint or keeping later edits. It undoes all or nothing.
    pub fn undo_with(&self, how: Undo) -> Result<Report, Error> {
        self.drive(async |run| run.undo(how).await)
    }

    /// The net difference of all commits in the first workspace, in git's format.
    pub fn diff(&self) -> Vec<u8> {
        self.state.diff(None, None).unwrap_or_default()
    }

    /// As [`Self::diff`], of the commits since a checkpoint.
    pub fn diff_since(&self, checkpoint: Checkpoint) -> Result<Vec<u8>, Error> {
        self.state.diff(None, Some(checkpoint))
    }

    /// Answers a tool call, or a request whose type starts with `v4a.`. Anything
    /// else gets a reply of type `error`.
    pub fn handle(&self, call: &Value) -> Reply {
        self.drive(async |run| run.handle(call).await)
    }

    /// As [`Self::handle`], for a call that is still JSON text.
    pub fn handle_json(&self, call: &[u8]) -> Reply {
        self.drive(async |run| run.handle_json(call).await)
    }

    /// The reply to a call that is too long to read, of which `start` is the first part.
    pub fn refuse_long_call(&self, start: &[u8], limit: u64) -> Reply {
        let why = format!("the call is longer than the limit of {} MiB; split it", limit >> 20);
        self.drive(async |run| run.refuse_json(start, why))
    }

    /// Answers a shell command with a `function_call_output` if it is a call of `apply_patch`.
    /// `None` means that it is some other command, for the host to run.
    pub fn handle_argv(&self, call_id: &str, argv: &[impl AsRef<str>]) -> Option<Reply> {
        self.drive(async |run| run.for_call(Some(call_id)).handle_argv(argv).await)
    }

    /// Runs a task to its end. A workspace does its own I/O, so only approval is ever awaited.
    fn drive<T>(&self, task: impl AsyncFnOnce(Run<'_>) -> T) -> T {
        let relay = Relay::default();
        let run = Run::new(&self.state, &relay, self.reviewer.is_some());
        let mut task = pin!(task(run.for_call(self.call_id.as_deref())));
        let mut answers = Vec::new();
        loop {
            let meet = |need| match (need, &self.reviewer) {
                (Need::Approve(plan), Some(review)) => Answer::Verdict(review(*plan).map(Box::new)),
                _ => Answer::Failed(std::io::ErrorKind::Unsupported.into()),
            };
            answers = match relay.step(task.as_mut(), answers) {
                Step::Finished(result) => return result,
                Step::Needs(needs) => needs.into_iter().map(meet).collect(),
            };
        }
    }
}
