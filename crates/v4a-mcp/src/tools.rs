//! The two tools: their definitions, arguments and results.

use std::sync::Arc;

use rmcp::model::{CallToolResult, ContentBlock, Tool, ToolAnnotations, object};
use serde::Deserialize;
use serde_json::{Value, json};
use v4a::json::Outcome;
use v4a::{Error, ErrorKind, Options, Session};

const APPLY: &str = "apply_patch";
const UNDO: &str = "undo";

/// Clients cut a description at 2,048 characters.
const DESCRIPTION: &str = include_str!("description.md");
const _: () = assert!(DESCRIPTION.len() < 2048);

pub(crate) fn definitions() -> Vec<Tool> {
    let apply = json!({
        "type": "object",
        "properties": {
            "patch": {"type": "string", "description": "From '*** Begin Patch' to '*** End Patch'."},
            "dry_run": {"type": "boolean", "description": "Write nothing, and show the diff."},
            "workdir": {"type": "string", "description": "The directory that the patch's paths start from."},
        },
        "required": ["patch"],
        "additionalProperties": false,
    });
    let undo = json!({"type": "object", "properties": {}, "additionalProperties": false});
    let about_undo = "Undoes the last patch that apply_patch applied; call it again for the one \
        before. It changes nothing if any of that patch's files has been changed since.";
    let define = |(name, description, input)| {
        let mut tool = Tool::new(name, description, object(input))
            .with_annotations(ToolAnnotations::new().destructive(true).open_world(false));
        tool.output_schema =
            serde_json::from_str(include_str!("apply.schema.json")).ok().map(Arc::new);
        tool
    };
    [(APPLY, DESCRIPTION, apply), (UNDO, about_undo, undo)].map(define).into()
}

/// A misspelt `dry_run` must not turn a preview into a write.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ApplyArguments {
    #[serde(alias = "input", alias = "patchText")]
    patch: String,
    dry_run: Option<bool>,
    workdir: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoArguments {}

pub(crate) enum Call {
    Apply(ApplyArguments),
    Undo(NoArguments),
}

impl Call {
    /// `None` if there is no such tool.
    pub(crate) fn of(name: &str, arguments: Value) -> Option<serde_json::Result<Self>> {
        match name {
            APPLY => Some(serde_json::from_value(arguments).map(Self::Apply)),
            UNDO => Some(serde_json::from_value(arguments).map(Self::Undo)),
            _ => None,
        }
    }

    pub(crate) fn run(self, session: Session) -> CallToolResult {
        let Self::Apply(ApplyArguments { patch, dry_run, workdir }) = self else {
            return result(&Outcome::with_diff_of(&session.undo()));
        };
        let session = session.in_directory(workdir.unwrap_or_default());
        if dry_run != Some(true) {
            return result(&Outcome::with_diff_of(&session.apply(&patch)));
        }
        let outcome = match session.plan(&patch) {
            Ok(plan) => plan.to_json().with_diff(&plan.diff()),
            Err(error) => Outcome::with_diff_of(&Err(error)),
        };
        let mut result = result(&outcome);
        result.content.extend(outcome.diff.filter(|diff| !diff.is_empty()).map(ContentBlock::text));
        result
    }
}

/// A refusal is a result that the model reads, not an error of the protocol.
pub(crate) fn refusal(why: String) -> CallToolResult {
    result(&Error::new(ErrorKind::BadCall(why), &Options::safe()).to_json())
}

fn result(outcome: &Outcome) -> CallToolResult {
    let content = vec![ContentBlock::text(outcome.message.clone())];
    let mut result =
        if outcome.ok { CallToolResult::success(content) } else { CallToolResult::error(content) };
    result.structured_content = Some(json!(outcome));
    result
}
