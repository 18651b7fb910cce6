//! The one boundary under the packages for other languages. It is not an interface for Rust
//! programs, and changes together with those packages.
//!
//! A binding opens a [`Core`], starts a [`Job`] for each request, and calls [`Job::step`] until it
//! finishes. In between it meets each [`Need`] in its own way: by awaiting the user's host or
//! approver. On disk a job needs nothing but approval. Structured values cross as JSON text, whose
//! types are in `binding/protocol.rs`. So a new request needs no change in a binding's Rust.
//!
//! On a host, only one job of a session may run at a time, except while it awaits approval.

mod protocol;
mod settings;
mod stream;

use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use v4a_applier::RootPath;
use v4a_matcher::Edit;

use self::protocol::{Finished, JobRequest, PlanRequest, Task, ToolRequest};
pub use self::settings::Settings;
pub use self::stream::Stream;
use crate::json::Parsed;
pub use crate::session::{Answer, Need, Step};
use crate::session::{Hosted, Relay, Run, State};
pub use crate::vendors::{parse_json, salvage};
use crate::{Cancel, Content, Error, ErrorKind, Options, Plan, Rejection, Response};

/// Why a call across the boundary failed.
#[derive(Debug)]
pub enum Fault {
    /// An edit was refused, or a session could not be opened.
    Refused(Error),
    /// The program has given a wrong argument, as this says.
    Usage(String),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        let words = error.to_string();
        // The position is in JSON that the user never saw.
        Self::Usage(words.rsplit_once(" at line ").map_or(&*words, |(start, _)| start).into())
    }
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T, Fault> {
    Ok(serde_json::from_str(json)?)
}

/// What a request has come to.
pub struct Output {
    /// The JSON of the response.
    pub json: String,
    /// The bytes that go with it, such as a diff.
    pub bytes: Vec<u8>,
    /// The plan that goes with it.
    pub plan: Option<Plan>,
}

impl Output {
    fn of(finished: &Finished) -> Result<Self, Fault> {
        Ok(Self { json: serde_json::to_string(finished)?, bytes: Vec::new(), plan: None })
    }

    fn with_bytes(finished: &Finished, bytes: Vec<u8>) -> Result<Self, Fault> {
        Ok(Self { bytes, ..Self::of(finished)? })
    }

    fn of_plan(plan: Plan) -> Result<Self, Fault> {
        Ok(Self { plan: Some(plan), ..Self::of(&Finished::Planned {})? })
    }
}

/// The JSON of a tool's definition, or of the instructions.
pub fn tool(request: &str) -> Result<Value, Fault> {
    Ok(match read(request)? {
        ToolRequest::Patch(api) => crate::patch_tool(api),
        ToolRequest::Replace(api) => crate::replace_tool(api),
        ToolRequest::Write(api) => crate::write_tool(api),
        ToolRequest::Freeform => crate::freeform_tool(),
        ToolRequest::Instructions => crate::instructions().into(),
    })
}

/// [`crate::parse`], with the patch as JSON.
pub fn parse(text: &str, options: &Options) -> Result<Value, Error> {
    crate::parse(text, options).map(|patch| json!(Parsed::of(&patch)))
}

/// What [`Options::apply_diff`] would replace in a UTF-8 text, for a language that can splice its
/// own strings more cheaply than it can copy one back.
pub fn diff_edits(text: &[u8], diff: &str, options: &Options) -> Result<Vec<Edit>, Error> {
    options.diff_edits(text, diff)
}

/// The answer of a host or an approver, from its name and its bytes: a file's, or the words of a
/// failure or a rejection.
pub fn answer(name: &str, data: Option<&[u8]>) -> Answer {
    let words = || data.map(|words| String::from_utf8_lossy(words).into_owned());
    let failure = |kind| Answer::Failed(io::Error::new(kind, words().unwrap_or_default()));
    match name {
        "done" => Answer::Done,
        "read" => Answer::Read(data.map(Into::into)),
        "approved" => Answer::Approved,
        "denied" => Answer::Verdict(Err(Rejection { reason: words() })),
        "missing" => failure(io::ErrorKind::NotFound),
        "directory" => failure(io::ErrorKind::IsADirectory),
        _ => failure(io::ErrorKind::Other),
    }
}

/// The state of a session.
#[derive(Clone)]
pub struct Core(State);

type Work = Pin<Box<dyn Future<Output = Result<Output, Fault>> + Send>>;

/// A request under way. Dropping it abandons it; to have it roll back, raise its [`Cancel`], or answer
/// with a failure, and step on.
pub struct Job {
    relay: Arc<Relay>,
    /// `None` once it has finished.
    work: Option<Work>,
}

impl Core {
    /// A session on disk. Relative paths start from the first root.
    #[cfg(feature = "disk")]
    pub fn on_disk(
        first_root: &Path,
        other_roots: &[PathBuf],
        environments: &std::collections::BTreeMap<String, PathBuf>,
        settings: &Settings,
    ) -> Result<Self, Fault> {
        let options = settings.options()?;
        let open = |root: &Path| crate::Workspace::open(root, options.clone());
        let mut state = State::blocking(open(first_root)?);
        for root in other_roots {
            state.other_roots.push(Arc::new(open(root)?));
        }
        for (id, root) in environments {
            state.environments.insert(id.clone(), Arc::new(open(root)?));
        }
        Ok(Self(settings.applied_to(state)))
    }

    /// A session on a host, which patches may name by the absolute path `root`.
    pub fn on_host(root: Option<&Path>, settings: &Settings) -> Result<Self, Fault> {
        if let Some(root) = root.filter(|root| !root.has_root()) {
            return Err(Fault::Usage(format!("root must be an absolute path, not {root:?}")));
        }
        let mut files = Hosted::new(root, settings.options()?);
        files.concurrency = settings.concurrency()?;
        files.check_patterns()?;
        Ok(Self(settings.applied_to(State::new(files))))
    }

    /// Starts a request, which may be about a plan or the JSON of a tool call. Nothing happens
    /// before its first step.
    pub fn start(
        &self,
        request: &str,
        call: Vec<u8>,
        plan: Option<Plan>,
        cancel: Cancel,
    ) -> Result<Job, Fault> {
        let JobRequest { task, call_id, review } = read(request)?;
        let relay = Arc::<Relay>::default();
        let shared_relay = relay.clone();
        let state = self.0.clone();
        let work = async move {
            let run = Run::new(&state, &shared_relay, review).also_cancelled_by(&cancel);
            perform(run.for_call(call_id.as_deref()), task, &call, plan).await
        };
        Ok(Job { relay, work: Some(Box::pin(work)) })
    }
}

impl Job {
    /// Runs on, with the answers to the last needs; at first, with none. `None` if the job had
    /// already finished.
    pub fn step(&mut self, answers: Vec<Answer>) -> Option<Step<Result<Output, Fault>>> {
        let step = self.relay.step(self.work.as_mut()?.as_mut(), answers);
        if matches!(step, Step::Finished(_)) {
            self.work = None;
        }
        Some(step)
    }
}

async fn perform(
    run: Run<'_>,
    task: Task,
    call: &[u8],
    plan: Option<Plan>,
) -> Result<Output, Fault> {
    let reply = match task {
        Task::Request(request) => return output_of(run.perform(request, plan).await?),
        Task::Call => Some(run.handle_json(call).await),
        Task::Argv(argv) => run.handle_argv(&argv).await,
    };
    Output::of(&Finished::Reply { message: reply.map(|reply| reply.message).into() })
}

fn output_of(response: Response) -> Result<Output, Fault> {
    match response {
        Response::Committed(report) => Output::with_bytes(
            &Finished::Committed { outcome: report.to_json() },
            report.git_diff(),
        ),
        Response::Planned(plan) => Output::of_plan(plan),
        Response::FileChanges(files) => Output::of(&Finished::FileChanges { files }),
        Response::Diff(diff) => Output::with_bytes(&Finished::Bytes { exists: true }, diff),
        Response::Checkpoint(checkpoint) => {
            Output::of(&Finished::Checkpoint { checkpoint: checkpoint.0 })
        }
        Response::Text(text) => Output::of(&Finished::Text { text }),
    }
}

/// Asks something of a plan. `bytes` are those of an amendment.
pub fn ask_plan(plan: &Plan, request: &str, bytes: &[u8]) -> Result<Output, Fault> {
    let show = |path: &mut Option<PathBuf>| {
        // A name need not be Unicode, and JSON's must.
        *path = path.as_ref().map(|path| shown(plan, path).to_string_lossy().into_owned().into());
    };
    match read(request)? {
        PlanRequest::Summary => summary(plan),
        PlanRequest::Only(choices) => {
            let bad = |error: serde_json::Error| ErrorKind::BadChoice(error.to_string());
            let choices: Vec<crate::Choice> = serde_json::from_value(choices)
                .map_err(|error| Error::new(bad(error), &Options::safe()))?;
            Output::of_plan(plan.only(choices)?)
        }
        PlanRequest::AmendBytes(path) => Output::of_plan(plan.amend(path, bytes)?),
        PlanRequest::AmendText { path, text } => Output::of_plan(plan.amend_text(path, &text)?),
        PlanRequest::WithNote(note) => Output::of_plan(plan.with_note(note)),
        PlanRequest::Content(path) => {
            let content = plan.content(path)?.map(|content| content.bytes().into_owned());
            let exists = content.is_some();
            Output::with_bytes(&Finished::Bytes { exists }, content.unwrap_or_default())
        }
        PlanRequest::TextEdits => {
            let mut files = plan.text_edits();
            files.iter_mut().flat_map(|it| [&mut it.old_path, &mut it.new_path]).for_each(show);
            Output::of(&Finished::TextEdits { files })
        }
        PlanRequest::FileChanges => {
            let mut files = plan.file_changes();
            files.iter_mut().flat_map(|it| [&mut it.old_path, &mut it.new_path]).for_each(show);
            Output::of(&Finished::FileChanges { files })
        }
    }
}

/// [`Plan::paths`], as users see them.
pub fn paths(plan: &Plan) -> Vec<PathBuf> {
    plan.paths().into_iter().map(|path| shown(plan, path)).collect()
}

/// Absolute on disk, and as the host gets it on a host.
fn shown(plan: &Plan, path: &Path) -> PathBuf {
    match RootPath::of(path, &plan.root().path) {
        Some(inside) if !plan.root().is_on_disk => inside.as_str().into(),
        _ => path.into(),
    }
}

fn summary(plan: &Plan) -> Result<Output, Fault> {
    let contents = plan.changes().iter().flat_map(|change| [&change.old, &change.new]);
    let summary = Finished::Summary {
        paths: paths(plan).iter().map(|path| path.to_string_lossy().into()).collect(),
        outcome: plan.to_json(),
        call_id: plan.call_id().map(Into::into),
        content_bytes: contents.flatten().map(Content::len).sum(),
    };
    Output::with_bytes(&summary, plan.diff())
}
