//! Writes each API's reply to a call.

use serde_json::{Value, json};

use crate::{Delta, Error, Report};

/// The answer to one call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The item to send back to the model.
    pub message: Value,
    /// What happened.
    pub result: Result<Report, Error>,
}

impl Reply {
    /// What was committed, on success or failure.
    pub fn delta(&self) -> Option<&Delta> {
        self.result.as_ref().map_or_else(Error::delta, |report| Some(report.delta()))
    }

    /// What happened, as JSON, with the diff.
    pub fn details(&self) -> crate::json::Outcome {
        crate::json::Outcome::with_diff_of(&self.result)
    }
}

/// The kinds of calls, by their `type`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Shape {
    Custom,
    Function,
    ApplyPatch,
    LocalShell,
    Shell,
    ChatFunction,
    ChatCustom,
    ToolUse,
    Gemini,
    Bedrock,
    Checkpoint,
    MarkRead,
    Commit,
    Undo,
    Diff,
    Unknown,
}

impl Shape {
    fn of(call: &Value, has_history: bool) -> Self {
        match call["type"].as_str().unwrap_or_default() {
            "custom_tool_call" => Self::Custom,
            "function_call" => Self::Function,
            "apply_patch_call" => Self::ApplyPatch,
            "local_shell_call" => Self::LocalShell,
            "shell_call" => Self::Shell,
            "function" => Self::ChatFunction,
            "custom" => Self::ChatCustom,
            "tool_use" => Self::ToolUse,
            "v4a.commit" if has_history => Self::Commit,
            "v4a.undo" if has_history => Self::Undo,
            "v4a.diff" if has_history => Self::Diff,
            "v4a.checkpoint" if has_history => Self::Checkpoint,
            "v4a.mark_read" if has_history => Self::MarkRead,
            _ if Self::Gemini.body(call).is_object() => Self::Gemini,
            _ if Self::Bedrock.body(call).is_object() => Self::Bedrock,
            _ => Self::Unknown,
        }
    }

    /// The object that holds the call's ID.
    pub(super) fn body(self, call: &Value) -> &Value {
        match self {
            // The SDK for Python spells its fields so.
            Self::Gemini if call["functionCall"].is_null() => &call["function_call"],
            Self::Gemini => &call["functionCall"],
            Self::Bedrock => &call["toolUse"],
            _ => call,
        }
    }

    /// Gemini may match a reply to its call by order alone.
    pub(super) fn needs_id(self) -> bool {
        use Shape::*;
        !matches!(self, Gemini | Undo | Diff | Checkpoint | MarkRead | Unknown)
    }

    /// The field that holds the call's ID.
    pub(super) fn id_field(self) -> &'static str {
        match self {
            Self::ChatFunction | Self::ChatCustom | Self::ToolUse | Self::Gemini => "id",
            Self::Bedrock => "toolUseId",
            _ => "call_id",
        }
    }
}

/// All that a reply takes from its call.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub(crate) shape: Shape,
    pub(crate) call_id: Value,
    /// The fields that the reply repeats, of those that the call has.
    echoes: Vec<(&'static str, Value)>,
    /// A `shell_call` is answered with one output for each of its commands.
    commands: usize,
}

impl Address {
    pub(crate) fn new(shape: Shape, call_id: Value) -> Self {
        Self { shape, call_id, echoes: Vec::new(), commands: 1 }
    }

    pub(crate) fn of(call: &Value, has_history: bool) -> Self {
        let shape = Shape::of(call, has_history);
        let body = shape.body(call);
        let field = |key| (key, body[key].clone());
        let mut echoes = match shape {
            Shape::Custom | Shape::Function | Shape::ApplyPatch => vec![field("caller")],
            Shape::Shell => {
                vec![
                    field("caller"),
                    ("max_output_length", call["action"]["max_output_length"].clone()),
                ]
            }
            // A `tool_use` has a `caller` too, but its result may not.
            Shape::ToolUse => vec![field("toolset_name")],
            Shape::Gemini => vec![field("id"), field("name")],
            Shape::LocalShell | Shape::ChatFunction | Shape::ChatCustom | Shape::Bedrock => {
                Vec::new()
            }
            Shape::Commit
            | Shape::Undo
            | Shape::Diff
            | Shape::Checkpoint
            | Shape::MarkRead
            | Shape::Unknown => Vec::new(),
        };
        echoes.retain(|(_, value)| !value.is_null());
        Self {
            echoes,
            commands: call["action"]["commands"].as_array().map_or(1, Vec::len),
            ..Self::new(shape, body[shape.id_field()].clone())
        }
    }

    pub(crate) fn reply(&self, result: Result<Report, Error>) -> Reply {
        let (id, is_ok) = (&self.call_id, result.is_ok());
        let text = result.as_ref().map_or_else(Error::to_string, Report::to_string);
        let status = if is_ok { "completed" } else { "failed" };
        let item = |kind: &str, output: Value| {
            let fields = [("type", kind.into()), ("call_id", id.clone()), ("output", output)];
            Value::from_iter(fields)
        };
        let with = |mut item: Value, key: &str, value: Value| {
            item[key] = value;
            item
        };
        let with_status =
            |kind, text: String| with(item(kind, text.into()), "status", status.into());
        let mut message = match self.shape {
            Shape::Custom => item("custom_tool_call_output", text.into()),
            Shape::Function => item("function_call_output", text.into()),
            Shape::ApplyPatch => with_status("apply_patch_call_output", text),
            // The SDK's type has `id` for the call's ID, and the Agents SDK sends `call_id`.
            Shape::LocalShell => {
                with(item("local_shell_call_output", text.into()), "id", id.clone())
            }
            Shape::Shell => item("shell_call_output", self.shell_outputs(&text, is_ok)),
            Shape::ChatFunction | Shape::ChatCustom => {
                json!({"role": "tool", "tool_call_id": id, "content": text})
            }
            Shape::ToolUse => {
                json!({"type": "tool_result", "tool_use_id": id, "content": text, "is_error": !is_ok})
            }
            Shape::Gemini => {
                let response = if is_ok { json!({"output": text}) } else { json!({"error": text}) };
                json!({"response": response})
            }
            Shape::Bedrock => {
                let status = if is_ok { "success" } else { "error" };
                json!({"toolResult": {"toolUseId": id, "content": [{"text": text}], "status": status}})
            }
            Shape::Checkpoint => with_status("v4a.checkpoint_output", text),
            Shape::MarkRead => with_status("v4a.mark_read_output", text),
            Shape::Commit => with_status("v4a.commit_output", text),
            Shape::Undo => with_status("v4a.undo_output", text),
            Shape::Diff => with_status("v4a.diff_output", text),
            Shape::Unknown => item("error", text.into()),
        };
        self.echoes.iter().for_each(|(key, value)| message[*key] = value.clone());
        if self.shape == Shape::Gemini {
            message = json!({"functionResponse": message});
        }
        Reply { message, result }
    }

    /// The commands stand or fall together, so each has the exit code, and the first the text.
    fn shell_outputs(&self, text: &str, is_ok: bool) -> Value {
        let output = |index| {
            let text = if index == 0 { text } else { "" };
            let (stdout, stderr, code) = if is_ok { (text, "", 0) } else { ("", text, 1) };
            json!({"stdout": stdout, "stderr": stderr, "outcome": {"type": "exit", "exit_code": code}})
        };
        (0..self.commands.max(1)).map(output).collect()
    }
}
