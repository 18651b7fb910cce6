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
            _ => Self::Unknown,
        }
    }

    /// The field that holds the call's ID.
    pub(super) fn id_field(self) -> &'static str {
        let is_id = matches!(self, Self::ChatFunction | Self::ChatCustom | Self::ToolUse);
        if is_id { "id" } else { "call_id" }
    }
}

/// All that a reply takes from its call.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub(crate) shape: Shape,
    pub(crate) call_id: Value,
    /// The field that the reply repeats, if the call has it.
    echo: Option<(&'static str, Value)>,
    /// A `shell_call` is answered with one output for each of its commands.
    commands: usize,
}

impl Address {
    pub(crate) fn new(shape: Shape, call_id: Value) -> Self {
        Self { shape, call_id, echo: None, commands: 1 }
    }

    pub(crate) fn of(call: &Value, has_history: bool) -> Self {
        let shape = Shape::of(call, has_history);
        let echoed = match shape {
            Shape::Custom | Shape::Function | Shape::ApplyPatch | Shape::Shell => Some("caller"),
            // A `tool_use` has a `caller` too, but its result may not.
            Shape::ToolUse => Some("toolset_name"),
            Shape::LocalShell | Shape::ChatFunction | Shape::ChatCustom => None,
            Shape::Commit | Shape::Undo | Shape::Diff | Shape::Unknown => None,
        };
        Self {
            echo: echoed.map(|key| (key, call[key].clone())).filter(|(_, value)| !value.is_null()),
            commands: call["action"]["commands"].as_array().map_or(1, Vec::len),
            ..Self::new(shape, call[shape.id_field()].clone())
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
            Shape::Commit => with_status("v4a.commit_output", text),
            Shape::Undo => with_status("v4a.undo_output", text),
            Shape::Diff => with_status("v4a.diff_output", text),
            Shape::Unknown => item("error", text.into()),
        };
        if let Some((key, value)) = &self.echo {
            message[*key] = value.clone();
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
