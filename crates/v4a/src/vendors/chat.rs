//! OpenAI's Chat Completions API.

use serde_json::{Value, json};

use super::fields::{Fault, string};
use super::{Order, Tool, Vendor, arguments};

pub(super) struct Chat;

impl Vendor for Chat {
    fn recognises(&self, call: &Value) -> bool {
        call["type"] == "function" || call["type"] == "custom"
    }

    fn id<'a>(&self, call: &'a Value) -> Option<&'a str> {
        call["id"].as_str()
    }

    fn read(&self, call: &Value) -> Result<Order, Fault> {
        string(call, "id")?;
        if call["type"] == "custom" {
            return string(&call["custom"], "input").map(Order::of_patch);
        }
        arguments::read(&call["function"]["name"], &call["function"]["arguments"])
    }

    fn reply(&self, call: &Value, text: String, _is_ok: bool) -> Value {
        json!({"role": "tool", "tool_call_id": call["id"], "content": text})
    }

    fn salvaged_fields(&self) -> &'static [&'static str] {
        &["type", "id"]
    }

    fn define(&self, tool: &Tool) -> Value {
        let function = json!({
            "name": tool.name,
            "description": tool.description,
            "strict": true,
            "parameters": tool.schema(),
        });
        json!({"type": "function", "function": function})
    }
}
