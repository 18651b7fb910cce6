//! The JSON that crosses the boundary. `docs/session.schema.json` is generated from these types, and
//! the types of Python and TypeScript from that.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::json::Outcome;
use crate::session::Request;
use crate::{Api, FileChange, FileEdits};

/// What a job does, and for whom.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct JobRequest {
    pub(super) task: Task,
    /// The ID that its plan gets.
    pub(super) call_id: Option<String>,
    /// Whether its plan needs approval.
    pub(super) review: bool,
}

/// The kinds of job.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    /// A request of the harness.
    Request(Request),
    /// A tool call. Its JSON comes beside the request, so that a fault in it gets a reply.
    Call,
    /// A shell command, which may be a call of `apply_patch`.
    Argv(Vec<String>),
}

/// What can be asked of a plan. None of it reads a file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum PlanRequest {
    Summary,
    /// A wrong choice is a refusal and no fault of the program, so they are read later.
    Only(Value),
    /// The bytes come beside the request.
    AmendBytes(PathBuf),
    AmendText {
        path: PathBuf,
        text: String,
    },
    WithNote(String),
    Content(PathBuf),
    TextEdits,
    FileChanges,
}

/// A tool's definition, or the instructions for a prompt.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(super) enum ToolRequest {
    Patch(Api),
    Replace(Api),
    Write(Api),
    Freeform,
    Instructions,
}

/// What a job, or a request to a plan, has come to.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Response"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Finished {
    /// Its diff comes beside it.
    Committed {
        outcome: Outcome,
    },
    /// The plan comes beside it.
    Planned {},
    /// A plan's data. Its diff comes beside it.
    Summary {
        paths: Vec<String>,
        outcome: Outcome,
        call_id: Option<String>,
        content_bytes: usize,
    },
    /// A diff or a file's content, which comes beside it.
    Bytes {
        exists: bool,
    },
    Checkpoint {
        checkpoint: u64,
    },
    Text {
        text: String,
    },
    TextEdits {
        files: Vec<FileEdits>,
    },
    FileChanges {
        files: Vec<FileChange>,
    },
    /// The reply to a tool call. It is null for a command that is no call of `apply_patch`.
    Reply {
        message: Value,
    },
}

#[cfg(test)]
mod tests {
    use schemars::generate::SchemaSettings;
    use serde_json::{Value, json};

    use super::{Finished, JobRequest, PlanRequest, ToolRequest};
    use crate::binding::Settings;

    /// Generators name a variant's type by its title.
    fn add_titles(name: &str, definition: &mut Value) {
        let variants = definition.get_mut("oneOf").and_then(Value::as_array_mut);
        for variant in variants.into_iter().flatten().filter(|it| it["type"] == "object") {
            let properties = &variant["properties"];
            let tag = properties["type"]["const"].as_str().or(properties["op"]["const"].as_str());
            let word = tag.or(variant["required"][0].as_str()).unwrap().trim_start_matches("v4a.");
            let capitalised = |part: &str| part[..1].to_uppercase() + &part[1..];
            variant["title"] = json!(word.split('_').map(capitalised).collect::<String>() + name);
        }
    }

    #[test]
    fn the_schema_of_a_session_is_current() {
        let settings = SchemaSettings::draft2020_12()
            .with_transform(schemars::transform::RestrictFormats::default());
        let mut sent = settings.clone().for_deserialize().into_generator();
        let mut received = settings.for_serialize().into_generator();
        let roots = [
            sent.subschema_for::<Settings>(),
            sent.subschema_for::<JobRequest>(),
            sent.subschema_for::<PlanRequest>(),
            sent.subschema_for::<ToolRequest>(),
            received.subschema_for::<Finished>(),
        ];
        let mut definitions = sent.take_definitions(true);
        definitions.extend(received.take_definitions(true));
        definitions.iter_mut().for_each(|(name, definition)| add_titles(name, definition));
        let schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "Message",
            "anyOf": roots,
            "$defs": definitions,
        });
        crate::json::tests::assert_is_committed("session.schema.json", &schema);
    }
}
