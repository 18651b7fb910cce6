//! OpenAI's Responses API.

use serde_json::{Value, json};
use v4a_parser::FileOp;

use super::fields::{Fault, argv, echoing, optional_string, string};
use super::{Action, Order, Tool, Vendor, arguments};

pub(super) struct Responses;

/// The kinds of call, by their `type`.
#[derive(Clone, Copy)]
enum Kind {
    Custom,
    Function,
    ApplyPatch,
    LocalShell,
    Shell,
}

fn kind_of(call: &Value) -> Option<Kind> {
    match call["type"].as_str()? {
        "custom_tool_call" => Some(Kind::Custom),
        "function_call" => Some(Kind::Function),
        "apply_patch_call" => Some(Kind::ApplyPatch),
        "local_shell_call" => Some(Kind::LocalShell),
        "shell_call" => Some(Kind::Shell),
        _ => None,
    }
}

impl Vendor for Responses {
    fn recognises(&self, call: &Value) -> bool {
        kind_of(call).is_some()
    }

    fn id<'a>(&self, call: &'a Value) -> Option<&'a str> {
        call["call_id"].as_str()
    }

    fn read(&self, call: &Value) -> Result<Order, Fault> {
        // A change whose reply cannot be matched to its call would go unnoticed.
        string(call, "call_id")?;
        match kind_of(call).unwrap_or(Kind::Function) {
            Kind::Custom => string(call, "input").map(Order::of_patch),
            Kind::Function => arguments::read(&call["name"], &call["arguments"]),
            Kind::ApplyPatch => operation(&call["operation"]).map(Order::from),
            Kind::LocalShell => local_shell(&call["action"]),
            Kind::Shell => shell(call),
        }
    }

    fn reply(&self, call: &Value, text: String, is_ok: bool) -> Value {
        let id = &call["call_id"];
        let item =
            |kind: &str, output: Value| json!({"type": kind, "call_id": id, "output": output});
        let reply = match kind_of(call).unwrap_or(Kind::Function) {
            Kind::Custom => item("custom_tool_call_output", text.into()),
            Kind::Function => item("function_call_output", text.into()),
            Kind::ApplyPatch => {
                let mut reply = item("apply_patch_call_output", text.into());
                reply["status"] = if is_ok { "completed" } else { "failed" }.into();
                reply
            }
            Kind::LocalShell => {
                // The SDK's type has `id` for the call's ID, and the Agents SDK sends `call_id`.
                let mut reply = item("local_shell_call_output", text.into());
                reply["id"] = id.clone();
                return reply;
            }
            Kind::Shell => {
                let reply = item("shell_call_output", shell_outputs(call, &text, is_ok));
                echoing(reply, &call["action"], &["max_output_length"])
            }
        };
        echoing(reply, call, &["caller"])
    }

    fn salvaged_fields(&self) -> &'static [&'static str] {
        &["type", "call_id", "caller", "action.max_output_length"]
    }

    fn define(&self, tool: &Tool) -> Value {
        json!({
            "type": "function",
            "name": tool.name,
            "description": tool.description,
            "strict": true,
            "parameters": tool.schema(),
        })
    }
}

/// One operation of the built-in tool. Neither its path nor its diff can bring in a second.
fn operation(operation: &Value) -> Result<Action, Fault> {
    let path = || string(operation, "path").map(str::to_owned);
    let (op, diff) = match operation["type"].as_str() {
        Some("create_file") => (FileOp::add(path()?), string(operation, "diff")?),
        Some("delete_file") => (FileOp::delete(path()?), ""),
        Some("update_file") => {
            let move_to = destination(operation)?;
            let is_plain_move = move_to.is_some() && operation["diff"].is_null();
            let op = FileOp::update(path()?, move_to.map(|it| it.to_owned().into()));
            (op, if is_plain_move { "" } else { string(operation, "diff")? })
        }
        _ => {
            return Err(
                "'operation' needs a 'type' of create_file, update_file or delete_file".into()
            );
        }
    };
    Ok(Action::Operation { op, diff: diff.into() })
}

fn destination(operation: &Value) -> Result<Option<&str>, Fault> {
    match (optional_string(operation, "move_to")?, optional_string(operation, "moveTo")?) {
        (Some(one), Some(other)) if one != other => Err("'move_to' and 'moveTo' differ".into()),
        (one, other) => Ok(one.or(other)),
    }
}

fn local_shell(action: &Value) -> Result<Order, Fault> {
    let argv = argv(&action["command"]).ok_or("'action' needs 'command', as a list of strings")?;
    let directory = optional_string(action, "working_directory")?.unwrap_or_default();
    Ok(Order { directory: directory.into(), ..Action::Commands(vec![argv]).into() })
}

fn shell(call: &Value) -> Result<Order, Fault> {
    if call["environment"]["type"].as_str().is_some_and(|kind| kind != "local") {
        return Err("the call is for a hosted container, not for these files".into());
    }
    let commands = call["action"]["commands"].as_array().filter(|commands| !commands.is_empty());
    let commands = commands.and_then(|commands| commands.iter().map(argv).collect());
    let commands = commands.ok_or("'action' needs 'commands', as a list of strings")?;
    Ok(Action::Commands(commands).into())
}

/// The commands succeed or fail together, so each has the exit code, and the first the text.
fn shell_outputs(call: &Value, text: &str, is_ok: bool) -> Value {
    let output = |index| {
        let text = if index == 0 { text } else { "" };
        let (stdout, stderr, code) = if is_ok { (text, "", 0) } else { ("", text, 1) };
        json!({"stdout": stdout, "stderr": stderr, "outcome": {"type": "exit", "exit_code": code}})
    };
    let commands = call["action"]["commands"].as_array().map_or(1, Vec::len);
    (0..commands.max(1)).map(output).collect()
}
