//! Answers a model's tool calls.

mod request;
mod spec;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

pub use self::request::Operation;
use self::request::{Request, Shape};
pub use self::spec::{freeform_tool, function_tool, instructions};
use crate::{Cancel, Delta, Error, ErrorKind, Plan, Report, Workspace};

type Approval = dyn Fn(&Plan) -> bool + Send + Sync;

/// Turns tool calls into replies. Every call gets exactly one, with its `call_id`.
///
/// ```
/// use v4a::{Cancel, Handler, Memory, Options, Workspace};
///
/// let handler = Handler::new(Workspace::with_file_system(Memory::default(), Options::safe()))
///     .with_approval(|plan| plan.paths().len() < 10);
/// let call = serde_json::json!({
///     "type": "apply_patch_call",
///     "call_id": "call_1",
///     "operation": {"type": "create_file", "path": "a.txt", "diff": "+one\n"},
/// });
/// assert_eq!(handler.handle(&call, &Cancel::new()).message["status"], "completed");
/// ```
#[derive(Clone)]
pub struct Handler {
    workspace: Workspace,
    environments: BTreeMap<String, Workspace>,
    approval: Option<Arc<Approval>>,
}

/// The answer to one call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The item to send back to the model.
    pub message: Value,
    /// What happened.
    pub result: Result<Report, Error>,
}

impl Handler {
    /// A handler that applies every patch to `workspace`, whatever environment it names.
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, environments: BTreeMap::new(), approval: None }
    }

    /// Sends patches with this `*** Environment ID:` to `workspace`. Once any environment is
    /// named, a patch that names an unknown one is refused.
    #[must_use]
    pub fn with_environment(mut self, id: impl Into<String>, workspace: Workspace) -> Self {
        self.environments.insert(id.into(), workspace);
        self
    }

    /// Commits only the plans that `approve` returns true for. No lock is held while it runs.
    #[must_use]
    pub fn with_approval(
        mut self,
        approve: impl Fn(&Plan) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.approval = Some(Arc::new(approve));
        self
    }

    /// Answers a `custom_tool_call`, a `function_call` or an `apply_patch_call`. Anything else gets
    /// a reply of type `error`.
    pub fn handle(&self, call: &Value, cancel: &Cancel) -> Reply {
        let shape = Shape::of(call);
        let request = shape.request(call).map_err(|why| self.error(ErrorKind::BadCall(why)));
        Reply::new(shape, &call["call_id"], request.and_then(|request| self.run(request, cancel)))
    }

    /// As [`Self::handle`], for a call that is still JSON text.
    pub fn handle_json(&self, call: &[u8], cancel: &Cancel) -> Reply {
        match serde_json::from_slice(call) {
            Ok(call) => self.handle(&call, cancel),
            Err(error) => {
                let error =
                    self.error(ErrorKind::BadCall(format!("the call is not valid JSON: {error}")));
                let call = request::salvage(call);
                Reply::new(Shape::of(&call), &call["call_id"], Err(error))
            }
        }
    }

    /// Answers a shell command with a `function_call_output` if it is a call of `apply_patch`.
    /// `None` means that it is some other command, for the host to run.
    pub fn handle_argv(
        &self,
        call_id: &str,
        argv: &[impl AsRef<str>],
        cancel: &Cancel,
    ) -> Option<Reply> {
        let call = crate::detect(argv, self.workspace.options()).transpose()?;
        let result =
            call.and_then(|call| self.run_text(&call.patch, call.workdir.as_slice(), cancel));
        Some(Reply::new(Shape::Function, &call_id.into(), result))
    }

    fn error(&self, kind: ErrorKind) -> Error {
        Error::new(kind, self.workspace.options())
    }

    fn run(&self, request: Request<'_>, cancel: &Cancel) -> Result<Report, Error> {
        let options = self.workspace.options();
        match request {
            Request::Patch { text, workdir } => self.run_text(&text, workdir.as_slice(), cancel),
            Request::Operation(operation) => {
                self.run_patch(&operation.parse(options)?, &[], cancel)
            }
            Request::Command { argv, workdir } => {
                let not_a_patch = || {
                    self.error(ErrorKind::BadCall(
                        "the command is not a call of apply_patch".into(),
                    ))
                };
                let call = crate::detect(&argv, options)?.ok_or_else(not_a_patch)?;
                self.run_text(
                    &call.patch,
                    &workdir.into_iter().chain(call.workdir).collect::<Vec<_>>(),
                    cancel,
                )
            }
        }
    }

    fn run_text(
        &self,
        text: &str,
        directories: &[String],
        cancel: &Cancel,
    ) -> Result<Report, Error> {
        self.run_patch(&crate::parse(text, self.workspace.options())?, directories, cancel)
    }

    fn run_patch(
        &self,
        patch: &v4a_parser::Patch<'_>,
        directories: &[String],
        cancel: &Cancel,
    ) -> Result<Report, Error> {
        let workspace =
            match patch.environment_id.as_deref().filter(|_| !self.environments.is_empty()) {
                Some(id) => self
                    .environments
                    .get(id)
                    .ok_or_else(|| self.error(ErrorKind::UnknownEnvironment(id.into())))?,
                None => &self.workspace,
            };
        let workspace = directories
            .iter()
            .fold(workspace.clone().cancelled_by(cancel.clone()), Workspace::in_directory);
        let Some(approve) = &self.approval else { return workspace.apply_parsed(patch) };
        // Otherwise the plan could be made on a half-patched tree, and be stale by its commit.
        workspace.recover()?;
        let plan = workspace.plan_parsed(patch)?;
        if approve(&plan) {
            workspace.commit(plan)
        } else {
            Err(self.error(ErrorKind::NotApproved))
        }
    }
}

impl Reply {
    fn new(shape: Shape, call_id: &Value, result: Result<Report, Error>) -> Self {
        let output = result.as_ref().map_or_else(Error::to_string, Report::to_string);
        let mut message = json!({"type": shape.reply_type(), "call_id": call_id, "output": output});
        if shape == Shape::ApplyPatch {
            message["status"] = if result.is_ok() { "completed" } else { "failed" }.into();
        }
        Self { message, result }
    }

    /// What was committed, on success or failure.
    pub fn delta(&self) -> Option<&Delta> {
        self.result.as_ref().map_or_else(Error::delta, |report| Some(report.delta()))
    }
}
