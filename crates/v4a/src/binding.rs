//! The one boundary under the packages for other languages. It is not an interface for Rust
//! programs, and changes together with those packages.
//!
//! A binding opens a [`Core`], starts a [`Job`] for each request, and calls [`Job::step`] until it
//! finishes. In between it meets each [`Need`] in its own way: by awaiting the user's host or
//! approver. On disk a job needs nothing but approval. Structured values cross as JSON text.
//!
//! On a host, only one job of a session may run at a time, except while it awaits approval.

mod syntax;

use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use serde_json::{Value, json};
use v4a_matcher::Edit;
use v4a_parser::Patch;

pub use self::syntax::{Stream, parse};
use crate::json::Parsed;
use crate::session::engine::Engine;
use crate::session::relay::Relay;
pub use crate::session::relay::{Answer, Need, Step};
use crate::session::run::Run;
pub use crate::tool::salvage;
use crate::{
    Api, Cancel, Checkpoint, Choice, Deny, Encoding, Error, ErrorKind, FileEdits, HistoryLimit,
    Options, Plan, Profile, Rejection, Reply, Report, Undo,
};

/// The options that bindings offer. On failure, what is wrong with the arguments.
pub fn options(
    profile: &str,
    overwrite: bool,
    encoding: Option<&str>,
    sync: bool,
    deny: &[String],
) -> Result<Options, String> {
    let mut options = Options::from(profile.parse::<Profile>().map_err(|error| error.to_string())?);
    let limit = if cfg!(feature = "encodings") {
        ""
    } else {
        "; this build has only utf-8, utf-16le and utf-16be"
    };
    let find = |label| {
        Encoding::for_label(label).ok_or_else(|| format!("unknown encoding {label:?}{limit}"))
    };
    options.apply.matching.encoding = encoding.map(find).transpose()?;
    options.apply.overwrite |= overwrite;
    options.apply.sync = sync;
    options.apply.deny = Deny::new(deny);
    Ok(options)
}

/// Every tool definition, by name.
pub fn tool_specs() -> Value {
    let by_api = |define: fn(Api) -> Value| {
        let names = ["responses", "chat", "anthropic", "gemini", "bedrock"];
        let apis = [Api::Responses, Api::Chat, Api::Anthropic, Api::Gemini, Api::Bedrock];
        Value::from_iter(names.into_iter().zip(apis.map(define)))
    };
    json!({
        "replace": by_api(crate::replace_tool),
        "write": by_api(crate::write_tool),
        "gemini": crate::gemini_tool(),
        "bedrock": crate::bedrock_tool(),
        "freeform": crate::freeform_tool(),
        "function": crate::function_tool(),
        "chat": crate::chat_tool(),
        "anthropic": crate::anthropic_tool(),
        "instructions": crate::instructions(),
    })
}

/// What [`Options::apply_diff`] would replace in a UTF-8 text, for a language that can splice its
/// own strings more cheaply than it can copy one back.
pub fn diff_edits(text: &[u8], diff: &str, options: &Options) -> Result<Vec<Edit>, Error> {
    options.diff_edits(text, diff)
}

/// The answer of a host or an approver, from its name and its bytes: a file's, or the words of a
/// failure or a rejection.
pub fn answer(name: &str, data: Option<&[u8]>) -> Answer {
    let failure = |kind| {
        Answer::Failed(io::Error::new(kind, String::from_utf8_lossy(data.unwrap_or_default())))
    };
    match name {
        "done" => Answer::Done,
        "read" => Answer::Read(data.map(Into::into)),
        "approved" => Answer::Approved,
        "denied" => Answer::Verdict(Err(Rejection {
            reason: data.map(|it| String::from_utf8_lossy(it).into()),
        })),
        "missing" => failure(io::ErrorKind::NotFound),
        "directory" => failure(io::ErrorKind::IsADirectory),
        _ => failure(io::ErrorKind::Other),
    }
}

/// The state of a session.
#[derive(Clone)]
pub struct Core(Engine);

/// A patch, as a binding has it.
pub enum PatchInput {
    /// Its text.
    Text(String),
    /// The JSON of a [`Parsed`].
    Parsed(String),
}

/// What a job does.
pub enum Task {
    /// Plans a patch in a directory.
    Plan(PatchInput, PathBuf),
    /// Applies a patch in a directory.
    Apply(PatchInput, PathBuf),
    /// Commits a plan.
    Commit(Box<Plan>),
    /// Refuses a plan that was not committed, for this reason.
    Reject(String),
    /// Undoes the last commit, or all since a checkpoint, and perhaps merges.
    Undo(Option<u64>, bool),
    /// Marks a file in a directory as read.
    MarkRead(String, PathBuf),
    /// Answers a call, given as JSON.
    Call(String),
    /// Answers the shell command that has this call ID and this argv.
    Command(String, Vec<String>),
}

/// What a job comes to.
pub enum Finished {
    /// Of [`Task::Plan`].
    Plan(Box<Plan>),
    /// Of [`Task::Apply`], [`Task::Commit`] and [`Task::Undo`].
    Report(Report),
    /// Of [`Task::Call`] and [`Task::Command`]. `None` for a command that is no patch, and of
    /// [`Task::MarkRead`].
    Reply(Option<Reply>),
}

type Work = Pin<Box<dyn Future<Output = Result<Finished, Error>> + Send>>;

/// A task under way. Dropping it abandons it; to have it roll back, raise its [`Cancel`], or answer
/// with a failure, and step on.
pub struct Job {
    relay: Arc<Relay>,
    /// `None` once it has finished.
    work: Option<Work>,
}

impl Core {
    /// A session on disk.
    #[cfg(feature = "disk")]
    pub fn on_disk(
        root: &Path,
        environments: &std::collections::BTreeMap<String, PathBuf>,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut engine = Engine::new(crate::Workspace::open(root, options.clone())?);
        for (id, root) in environments {
            engine.environments.insert(id.clone(), crate::Workspace::open(root, options.clone())?);
        }
        Ok(Self(engine))
    }

    /// A session on a host, which patches may name by the absolute path `root`.
    pub fn on_host(root: Option<&Path>, options: Options) -> Self {
        Self(Engine::hosted(root, options))
    }

    /// Sets whether commits need approval, and how many bytes the history holds. With `None` there
    /// is no history, as in a [`crate::Handler`].
    #[must_use]
    pub fn configured(mut self, asks_approval: bool, history_bytes: Option<usize>) -> Self {
        (self.0.asks_approval, self.0.history) = (asks_approval, None);
        if let Some(bytes) = history_bytes {
            self.0.start_history(HistoryLimit { bytes, ..HistoryLimit::default() });
        }
        self
    }

    /// Sets whether reads are guarded, and how many calls may go to a host together.
    #[must_use]
    pub fn guarded(mut self, guards_reads: bool, concurrency: usize) -> Self {
        (self.0.reads, self.0.concurrency) = (guards_reads.then(Arc::default), concurrency.max(1));
        self
    }

    /// The number of this moment in the history.
    pub fn checkpoint(&self) -> u64 {
        self.0.checkpoint().0
    }

    /// The net difference of all commits, or of those since a checkpoint.
    pub fn diff(&self, since: Option<u64>) -> Result<Vec<u8>, Error> {
        self.0.diff(&self.0.workspace, since.map(Checkpoint))
    }

    /// [`Plan::paths`], as users see them.
    pub fn paths<'a>(&self, plan: &'a Plan) -> Vec<&'a Path> {
        plan.paths().into_iter().map(|path| self.shown(path)).collect()
    }

    /// [`Plan::text_edits`], with paths as users see them.
    pub fn text_edits(&self, plan: &Plan) -> Vec<FileEdits> {
        let mut files = plan.text_edits();
        for path in
            files.iter_mut().flat_map(|file| [&mut file.old_path, &mut file.new_path]).flatten()
        {
            *path = self.shown(path).to_owned();
        }
        files
    }

    /// Absolute on disk, and as the host gets it on a host.
    fn shown<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.0.workspace.root()).ok().filter(|_| self.0.is_hosted).unwrap_or(path)
    }

    /// [`Plan::only`], with the choices as JSON.
    pub fn only(&self, plan: &Plan, choices: &str) -> Result<Plan, Error> {
        let choices = serde_json::from_str::<Vec<Choice>>(choices);
        plan.only(choices.map_err(|error| self.0.error(ErrorKind::BadChoice(error.to_string())))?)
    }

    /// Starts a task. Nothing happens before its first step.
    pub fn start(&self, task: Task, cancel: Option<Cancel>) -> Job {
        let (engine, relay) = (self.0.clone(), Arc::<Relay>::default());
        let shared = relay.clone();
        let work = async move {
            perform(&engine, Run::new(&engine, &shared, cancel.as_ref()), task).await
        };
        Job { relay, work: Some(Box::pin(work)) }
    }
}

impl Job {
    /// Runs on, with the answers to the last needs; at first, with none. `None` if the job had
    /// already finished.
    pub fn step(&mut self, answers: Vec<Answer>) -> Option<Step<Result<Finished, Error>>> {
        let step = self.relay.step(self.work.as_mut()?.as_mut(), answers);
        self.work.take_if(|_| matches!(step, Step::Finished(_)));
        Some(step)
    }
}

async fn perform(engine: &Engine, run: Run<'_>, task: Task) -> Result<Finished, Error> {
    Ok(match task {
        Task::Plan(input, directory) => {
            Finished::Plan(run.plan(&input.read(engine)?, &directory).await?.into())
        }
        Task::Apply(input, directory) => {
            Finished::Report(run.apply(&input.read(engine)?, &directory, None).await?)
        }
        Task::Commit(plan) => Finished::Report(run.commit(*plan).await?),
        Task::Reject(reason) => return Err(engine.error(Rejection::new(reason))),
        Task::Undo(to, merge) => {
            Finished::Report(run.undo(Undo { to: to.map(Checkpoint), merge }).await?)
        }
        Task::MarkRead(path, directory) => {
            run.mark_read(&path, &directory).await.map(|()| Finished::Reply(None))?
        }
        Task::Call(call) => Finished::Reply(Some(run.handle_json(call.as_bytes()).await)),
        Task::Command(call_id, argv) => Finished::Reply(run.handle_argv(&call_id, &argv).await),
    })
}

impl PatchInput {
    fn read(&self, engine: &Engine) -> Result<Patch<'_>, Error> {
        let parsed = match self {
            Self::Text(text) => return crate::parse(text, engine.workspace.options()),
            Self::Parsed(json) => serde_json::from_str::<Parsed<'_>>(json),
        };
        let patch = parsed.map_err(io::Error::other);
        let patch = patch.and_then(|parsed| parsed.into_patch().map_err(io::Error::other));
        patch.map_err(|error| engine.error(ErrorKind::Input(error)))
    }
}
