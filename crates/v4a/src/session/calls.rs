//! Answers tool calls, and the requests that come in among them as JSON.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use v4a_parser::{FileOp, Patch};

use super::apply::Run;
use super::history::DryRun;
use super::request::{Request, Response};
use crate::vendors::{self, Action, Fault, Order, Vendor};
use crate::words::Subject;
use crate::{Call, Delta, Error, ErrorKind, Options, json};

const REQUEST_PREFIX: &str = "v4a.";
const UNKNOWN_SHAPE: &str = "'type' must be that of a tool call: custom_tool_call, function_call, \
    apply_patch_call, local_shell_call, shell_call, function, custom or tool_use; or that of a \
    request, which starts with 'v4a.'. Gemini's call has 'functionCall' instead, and Bedrock's 'toolUse'";

/// The answer to one call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The item to send back to the model.
    pub message: Value,
    /// What happened.
    pub result: Result<Response, Error>,
}

impl Reply {
    /// What was committed, on success or failure.
    pub fn delta(&self) -> Option<&Delta> {
        match &self.result {
            Ok(Response::Committed(report)) => Some(report.delta()),
            Ok(_) => None,
            Err(error) => error.delta(),
        }
    }

    /// What happened, as JSON, with the diff.
    pub fn details(&self) -> json::Outcome {
        match &self.result {
            Ok(response) => response.to_json(),
            Err(error) => error.to_json().with_diff(&error.git_diff()),
        }
    }
}

/// The reply that a call's API expects, or else that of a request.
fn reply_to(call: &Value, result: Result<Response, Error>) -> Reply {
    let text = result.as_ref().map_or_else(Error::to_string, Response::to_string);
    let mut message = match (request_type(call), vendors::of_call(call)) {
        (Some(kind), _) => reply_to_request(kind, &call["call_id"], text, &result),
        (None, Some(vendor)) => vendor.reply(call, text, result.is_ok()),
        (None, None) => json!({"type": "error", "call_id": call["call_id"], "output": text}),
    };
    message.sort_all_objects();
    Reply { message, result }
}

fn reply_to_request(
    kind: &str,
    call_id: &Value,
    text: String,
    result: &Result<Response, Error>,
) -> Value {
    let mut reply = json!({
        "type": format!("{kind}_output"),
        "call_id": call_id,
        "output": text,
        "status": if result.is_ok() { "completed" } else { "failed" },
    });
    match result {
        Ok(Response::Checkpoint(checkpoint)) => reply["checkpoint"] = checkpoint.0.into(),
        Ok(Response::FileChanges(files)) => {
            reply["files"] = serde_json::to_value(files).unwrap_or_default();
        }
        _ => {}
    }
    reply
}

fn request_type(call: &Value) -> Option<&str> {
    call["type"].as_str().filter(|kind| kind.starts_with(REQUEST_PREFIX))
}

impl Run<'_> {
    pub(crate) async fn handle(&self, call: &Value) -> Reply {
        if request_type(call).is_some() {
            return self.for_call(call["call_id"].as_str()).answer_request(call).await;
        }
        let Some(vendor) = vendors::of_call(call) else {
            return reply_to(call, Err(self.bad_call(UNKNOWN_SHAPE.into())));
        };
        reply_to(call, self.for_call(vendor.id(call)).answer_call(vendor, call).await)
    }

    pub(crate) async fn handle_json(&self, call: &[u8]) -> Reply {
        match vendors::parse_json(call) {
            Ok(call) => self.handle(&call).await,
            Err(why) => self.refuse_json(call, format!("the call {why}")),
        }
    }

    pub(super) fn refuse_json(&self, call: &[u8], why: String) -> Reply {
        reply_to(&vendors::salvage(call, &[]), Err(self.bad_call(why.into())))
    }

    /// `None` if the command is not a call of `apply_patch`.
    pub(crate) async fn handle_argv(&self, argv: &[impl AsRef<str>]) -> Option<Reply> {
        let options = self.state.options();
        let detected = crate::detect(argv, options).transpose()?;
        let result = async {
            let call = detected?;
            let directory = Path::new(call.workdir.as_deref().unwrap_or_default());
            self.apply(&crate::parse(&call.patch, options)?, directory).await
        };
        let call = json!({"type": "function_call", "call_id": self.call_id});
        Some(reply_to(&call, result.await.map(Response::Committed)))
    }

    fn bad_call(&self, fault: Fault) -> Error {
        self.state.error(ErrorKind::BadCall(fault.why)).of(fault.subject)
    }

    async fn answer_call(&self, vendor: &dyn Vendor, call: &Value) -> Result<Response, Error> {
        // Whatever comes of this call, an earlier plan under its ID is no longer what the ID means.
        self.state.history().forget_dry_run(self.call_id);
        if let Some(status @ ("in_progress" | "incomplete")) = call["status"].as_str() {
            return Err(self
                .state
                .error(ErrorKind::UnfinishedCall(status.into()))
                .of(Subject::Call));
        }
        let order = vendors::read(vendor, call).map_err(|fault| self.bad_call(fault))?;
        let response = self.carry_out(order).await?;
        self.keep_if_planned(&response, call);
        Ok(response)
    }

    async fn carry_out(&self, order: Order) -> Result<Response, Error> {
        let Order { action, mut directory, is_dry_run } = order;
        let options = self.state.options();
        let commands;
        let patch = match &action {
            Action::View { path, options } => {
                return self.view(path, &directory, *options).await.map(Response::Text);
            }
            Action::UndoEdit { path } => {
                let undone = match is_dry_run {
                    true => Err(self.bad_call("an undo cannot have 'dry_run'".into())),
                    false => self.undo_edit(path, &directory).await,
                };
                return undone.map(Response::Committed).map_err(|error| error.of(Subject::Undo));
            }
            Action::Edits(patch) => return self.edit(patch, &directory, is_dry_run).await,
            Action::Patch { text, file } => patch_for(text, file.as_deref(), options)?,
            Action::Operation { op, diff } => options.parse_body(op.clone(), diff)?,
            Action::Commands(argvs) => {
                commands = detect_all(argvs, options)?;
                if let [only] = &commands[..] {
                    directory.extend(&only.workdir);
                    crate::parse(&only.patch, options)?
                } else {
                    joined_patch(&commands, options)?
                }
            }
        };
        self.edit(&patch, &directory, is_dry_run).await
    }

    async fn edit(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
        is_dry_run: bool,
    ) -> Result<Response, Error> {
        match is_dry_run {
            true => self.plan(patch, directory).await.map(Response::Planned),
            false => self.apply(patch, directory).await.map(Response::Committed),
        }
    }

    fn keep_if_planned(&self, response: &Response, call: &Value) {
        if let Response::Planned(plan) = response {
            let call_id = self.call_id.map(Into::into);
            let call = Arc::new(call.clone());
            let mut history = self.state.history();
            history.forget_dry_run(self.call_id);
            history.keep_dry_run(DryRun { call_id, call, plan: plan.clone() });
        }
    }

    async fn answer_request(&self, call: &Value) -> Reply {
        let request = match read_request(call) {
            Ok(request) => request,
            Err(error) => return reply_to(call, Err(self.bad_call(error.to_string().into()))),
        };
        let dry_run = self.state.history().dry_run(self.call_id);
        if let Request::Commit { .. } = request {
            return self.commit_dry_run(call, request, dry_run).await;
        }
        let result = self.perform(request, dry_run.map(|dry_run| dry_run.plan)).await;
        if let Ok(response) = &result {
            self.keep_if_planned(response, call);
        }
        reply_to(call, result)
    }

    /// The reply is to the call that was tried, so that it can go to the model.
    async fn commit_dry_run(
        &self,
        call: &Value,
        request: Request,
        dry_run: Option<DryRun>,
    ) -> Reply {
        let Some(DryRun { call: tried, plan, .. }) = dry_run else {
            let unknown = ErrorKind::UnknownPlan(self.call_id.unwrap_or_default().into());
            return reply_to(call, Err(self.state.error(unknown)));
        };
        let is_rejected = matches!(request, Request::Commit { reject: Some(_), .. });
        let is_whole = matches!(request, Request::Commit { only: None, .. });
        let result = self.perform(request, Some(plan)).await;
        if is_rejected || is_whole && result.is_ok() {
            self.state.history().forget_dry_run(self.call_id);
        }
        reply_to(&tried, result)
    }
}

/// Any request may have a `call_id`, and a field that is null is as good as absent.
fn read_request(call: &Value) -> serde_json::Result<Request> {
    let fields = call.as_object().into_iter().flatten();
    let fields = fields.filter(|(key, value)| *key != "call_id" && !value.is_null());
    serde_json::from_value(fields.map(|(key, value)| (key.clone(), value.clone())).collect())
}

/// The patch of a call that may also name its file. The patch must then name that file too.
fn patch_for<'a>(text: &'a str, file: Option<&str>, options: &Options) -> Result<Patch<'a>, Error> {
    let patch = crate::parse(text, options)?;
    let Some(file) = file else { return Ok(patch) };
    let is_the_file =
        |path: &str| Path::new(file).ends_with(path) || Path::new(path).ends_with(file);
    if patch.ops.iter().flat_map(FileOp::paths).any(is_the_file) {
        return Ok(patch);
    }
    let why =
        format!("the call is for {file}, but its patch names other files. Leave out the path");
    Err(Error::new(ErrorKind::BadCall(why), options))
}

/// The calls that the commands make. If any is some other command, none is applied.
fn detect_all(argvs: &[Vec<String>], options: &Options) -> Result<Vec<Call>, Error> {
    let not_a_patch = || {
        Error::new(ErrorKind::BadCall("the command is not a call of apply_patch".into()), options)
    };
    argvs.iter().map(|argv| crate::detect(argv, options)?.ok_or_else(not_a_patch)).collect()
}

/// One patch that does what the calls would do in turn, so that they succeed or fail together.
fn joined_patch<'a>(calls: &'a [Call], options: &Options) -> Result<Patch<'a>, Error> {
    if calls.array_windows().any(|[one, next]| one.environment_id != next.environment_id) {
        let why = "the commands name different environments; send them one by one";
        return Err(Error::new(ErrorKind::BadCall(why.into()), options));
    }
    let patch_of = |call: &'a Call| {
        let mut patch = crate::parse(&call.patch, options)?;
        if let Some(directory) = &call.workdir {
            for path in patch.ops.iter_mut().flat_map(FileOp::paths_mut) {
                *path = Path::new(directory).join(&**path).to_string_lossy().into_owned().into();
            }
        }
        Ok(patch)
    };
    calls.iter().map(patch_of).collect()
}
