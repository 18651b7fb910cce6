//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::fields::{Fault, echoing, string};
use super::{Order, Tool, Vendor, arguments};

pub(super) struct Anthropic;

impl Vendor for Anthropic {
    fn recognises(&self, call: &Value) -> bool {
        call["type"] == "tool_use"
    }

    fn id<'a>(&self, call: &'a Value) -> Option<&'a str> {
        call["id"].as_str()
    }

    fn read(&self, call: &Value) -> Result<Order, Fault> {
        string(call, "id")?;
        arguments::read(&call["name"], &call["input"])
    }

    fn reply(&self, call: &Value, text: String, is_ok: bool) -> Value {
        let reply = json!({
            "type": "tool_result",
            "tool_use_id": call["id"],
            "content": text,
            "is_error": !is_ok,
        });
        // A `tool_use` has a `caller` too, but its result may not.
        echoing(reply, call, &["toolset_name"])
    }

    fn salvaged_fields(&self) -> &'static [&'static str] {
        &["type", "id", "toolset_name"]
    }

    fn define(&self, tool: &Tool) -> Value {
        json!({"name": tool.name, "description": tool.description, "input_schema": tool.schema()})
    }
}
