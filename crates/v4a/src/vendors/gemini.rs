//! The Gemini API: `generateContent`, and the Interactions API.

use serde_json::{Value, json};

use super::fields::{Fault, echoing};
use super::{Order, Tool, Vendor, arguments};

pub(super) struct Gemini;

/// A step of the Interactions API. A call of OpenAI's has the same type, but a `call_id`, an `id` that
/// starts with `fc_`, and its arguments as a string.
fn is_interaction(call: &Value) -> bool {
    call["type"] == "function_call"
        && call["call_id"].is_null()
        && call["id"].as_str().is_some_and(|id| !id.starts_with("fc_"))
        && !call["arguments"].is_string()
}

/// The `FunctionCall` of a part, or the call itself if it comes bare.
fn function_call(call: &Value) -> Option<&Value> {
    // The SDK for Python spells the field in its own way.
    let of_part =
        [&call["functionCall"], &call["function_call"]].into_iter().find(|it| it.is_object());
    let is_bare = call["type"].is_null() && call["name"].is_string();
    of_part.or(is_bare.then_some(call))
}

impl Vendor for Gemini {
    fn recognises(&self, call: &Value) -> bool {
        is_interaction(call) || function_call(call).is_some()
    }

    /// Without one, Gemini matches a reply to its call by their order.
    fn id<'a>(&self, call: &'a Value) -> Option<&'a str> {
        function_call(call).unwrap_or(call)["id"].as_str()
    }

    fn read(&self, call: &Value) -> Result<Order, Fault> {
        let Some(function) = function_call(call) else {
            return arguments::read(&call["name"], &call["arguments"]);
        };
        if function["willContinue"] == true || function["will_continue"] == true {
            return Err(
                "more of the call's arguments are to come; send it when it is complete".into()
            );
        }
        arguments::read(&function["name"], &function["args"])
    }

    fn reply(&self, call: &Value, text: String, is_ok: bool) -> Value {
        let Some(function) = function_call(call) else {
            let reply = json!({
                "type": "function_result",
                "call_id": call["id"],
                "result": text,
                "is_error": !is_ok,
            });
            return echoing(reply, call, &["name"]);
        };
        let response = if is_ok { json!({"output": text}) } else { json!({"error": text}) };
        json!({"functionResponse": echoing(json!({"response": response}), function, &["id", "name"])})
    }

    fn salvaged_fields(&self) -> &'static [&'static str] {
        &[
            "type",
            "id",
            "name",
            "functionCall.id",
            "functionCall.name",
            "function_call.id",
            "function_call.name",
        ]
    }

    fn define(&self, tool: &Tool) -> Value {
        json!({
            "name": tool.name,
            "description": tool.description,
            "parametersJsonSchema": tool.schema(),
        })
    }
}
