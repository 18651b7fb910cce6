//! The tools: their definitions, arguments and results.

use std::sync::Arc;

use rmcp::model::{CallToolResult, ContentBlock, Tool, ToolAnnotations, object};
use serde::Deserialize;
use serde_json::{Value, json};
use v4a::json::Outcome;
use v4a::{Api, Error, ErrorKind, Occurrences, Options, Patch, Report, Session};

pub(crate) const UNKNOWN_TOOL: &str = "the tools are apply_patch, replace, write and undo";

/// Clients cut a description at 2,048 characters.
const ABOUT_PATCHES: &str = include_str!("description.md");
const _: () = assert!(ABOUT_PATCHES.len() < 2048);
const ABOUT_UNDO: &str = "Undoes the last edit of apply_patch, replace or write; call it again for \
    the one before. It changes nothing if any of that edit's files has been changed since.";

pub(crate) fn definitions() -> Vec<Tool> {
    let patch =
        json!({"type": "string", "description": "From '*** Begin Patch' to '*** End Patch'."});
    let diff = json!({"type": "boolean", "description": "Add the diff to the structured result."});
    let replace = v4a::replace_tool(Api::Anthropic);
    let write = v4a::write_tool(Api::Anthropic);
    let define_edit = |name, about: &str, mut properties: Value, required: &[&str]| {
        properties["dry_run"] =
            json!({"type": "boolean", "description": "Write nothing, and show the diff."});
        properties["workdir"] =
            json!({"type": "string", "description": "The directory that paths start from."});
        properties["diff"] = diff.clone();
        define(name, about, &properties, required)
    };
    let define_like = |name, tool: &Value, required| {
        let about = tool["description"].as_str().unwrap_or_default();
        define_edit(name, about, tool["input_schema"]["properties"].clone(), required)
    };
    vec![
        define_edit("apply_patch", ABOUT_PATCHES, json!({"patch": patch}), &["patch"]),
        define_like("replace", &replace, &["file_path", "old_string", "new_string"]),
        define_like("write", &write, &["file_path", "content"]),
        define("undo", ABOUT_UNDO, &json!({"diff": diff}), &[]),
    ]
}

fn define(name: &'static str, about: &str, properties: &Value, required: &[&str]) -> Tool {
    let input = json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    });
    let mut tool = Tool::new(name, about.to_owned(), object(input))
        .with_annotations(ToolAnnotations::new().destructive(true).open_world(false));
    tool.output_schema = serde_json::from_str(include_str!("apply.schema.json")).ok().map(Arc::new);
    tool
}

/// The arguments that are a tool's own. A misspelt `dry_run` must not turn a preview into a write, so
/// an unknown one is an error.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Action {
    ApplyPatch {
        #[serde(alias = "input", alias = "patchText")]
        patch: String,
    },
    Replace {
        #[serde(alias = "path")]
        file_path: String,
        old_string: String,
        new_string: String,
        replace_all: Option<bool>,
    },
    Write {
        #[serde(alias = "path")]
        file_path: String,
        content: String,
    },
    Undo {},
}

pub(crate) struct Call {
    action: Action,
    is_dry_run: bool,
    workdir: String,
    /// Clients hand the structured result to the model, and a diff can be very long.
    wants_diff: bool,
}

impl Call {
    /// `None` if there is no such tool.
    pub(crate) fn of(name: &str, arguments: Value) -> Option<serde_json::Result<Self>> {
        let is_known = matches!(name, "apply_patch" | "replace" | "write" | "undo");
        is_known.then(|| Self::read(name, arguments))
    }

    fn read(name: &str, mut arguments: Value) -> serde_json::Result<Self> {
        let wants_diff = take(&mut arguments, "diff")?;
        let is_edit = name != "undo";
        let is_dry_run = is_edit && take(&mut arguments, "dry_run")?;
        let workdir = if is_edit { take(&mut arguments, "workdir")? } else { String::new() };
        let action = serde_json::from_value(Value::from_iter([(name, arguments)]))?;
        Ok(Self { action, is_dry_run, workdir, wants_diff })
    }

    pub(crate) fn run(self, session: Session) -> CallToolResult {
        let session = session.in_directory(&self.workdir);
        let patch = match &self.action {
            Action::ApplyPatch { patch } => v4a::parse(patch, session.options()),
            Action::Replace { file_path, old_string, new_string, replace_all } => {
                let occurrences =
                    if *replace_all == Some(true) { Occurrences::All } else { Occurrences::ONE };
                Ok(v4a::replace(file_path, old_string, new_string, occurrences))
            }
            Action::Write { file_path, content } => Ok(v4a::write(file_path, content)),
            Action::Undo {} => return self.result_of(session.undo()),
        };
        match patch {
            Ok(patch) if self.is_dry_run => self.preview(&session, &patch),
            Ok(patch) => self.result_of(session.apply_parsed(&patch)),
            Err(error) => self.result_of(Err(error)),
        }
    }

    fn preview(&self, session: &Session, patch: &Patch<'_>) -> CallToolResult {
        let outcome = match session.plan_parsed(patch) {
            Ok(plan) => plan.to_json().with_diff(&plan.diff()),
            Err(error) => return self.result_of(Err(error)),
        };
        let mut result = result(&outcome);
        result.content.extend(outcome.diff.filter(|diff| !diff.is_empty()).map(ContentBlock::text));
        result
    }

    fn result_of(&self, committed: Result<Report, Error>) -> CallToolResult {
        result(&match &committed {
            _ if self.wants_diff => Outcome::with_diff_of(&committed),
            Ok(report) => report.to_json(),
            Err(error) => error.to_json(),
        })
    }
}

/// Removes an argument that several tools share. If it is absent or null, it has its default.
fn take<T>(arguments: &mut Value, name: &str) -> serde_json::Result<T>
where
    T: serde::de::DeserializeOwned + Default,
{
    let given = arguments.as_object_mut().and_then(|arguments| arguments.remove(name));
    let value: Option<T> = serde_json::from_value(given.unwrap_or_default())?;
    Ok(value.unwrap_or_default())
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
