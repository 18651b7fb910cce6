//! The messages of v4a's own scripts, for the agents that load a JavaScript plugin.
//!
//! A script sends `{tool, arguments, directory, sessionDirectory, seen, acceptsBytes}`, where `seen`
//! lists the files that the model has read or written. It gets back nothing, `{refusal}`, or
//! `{arguments, bytes}`.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Answer, is_same_file};
use crate::edit::Call;

/// Defines `ask(message)`, for a plugin that can import Node's modules.
pub(super) const ASK: &str = include_str!("ask.js");

pub(super) fn call(message: &Value) -> Option<Call<'_>> {
    let directory = message["directory"].as_str()?;
    Some(Call {
        tool: message["tool"].as_str()?,
        arguments: &message["arguments"],
        directory: directory.as_ref(),
        session_directory: message["sessionDirectory"].as_str().unwrap_or(directory).as_ref(),
        accepts_bytes: message["acceptsBytes"] == true,
    })
}

pub(super) fn reply(answer: Answer) -> Value {
    match answer {
        Answer::Refuse(reason) => json!({"refusal": reason}),
        Answer::Rewrite { arguments, bytes: None } => json!({"arguments": arguments}),
        Answer::Rewrite { arguments, bytes: Some(bytes) } => json!({
            "arguments": arguments,
            "bytes": {
                "before": bytes.before.map(|before| BASE64_STANDARD.encode(before)),
                "text": bytes.text,
                "after": BASE64_STANDARD.encode(bytes.after),
            },
        }),
    }
}

pub(super) fn has_seen(message: &Value, file: &Path) -> bool {
    let mut seen = message["seen"].as_array().into_iter().flatten();
    seen.any(|name| is_same_file(&message["directory"], name, file))
}
