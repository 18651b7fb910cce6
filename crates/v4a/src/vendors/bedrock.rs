//! Bedrock's Converse API.

use serde_json::{Value, json};

use super::fields::{Fault, string};
use super::{Order, Tool, Vendor, arguments};

pub(super) struct Bedrock;

impl Vendor for Bedrock {
    fn recognises(&self, call: &Value) -> bool {
        call["toolUse"].is_object()
    }

    fn id<'a>(&self, call: &'a Value) -> Option<&'a str> {
        call["toolUse"]["toolUseId"].as_str()
    }

    fn read(&self, call: &Value) -> Result<Order, Fault> {
        let tool_use = &call["toolUse"];
        string(tool_use, "toolUseId")?;
        arguments::read(&tool_use["name"], &tool_use["input"])
    }

    fn reply(&self, call: &Value, text: String, is_ok: bool) -> Value {
        let id = &call["toolUse"]["toolUseId"];
        let mut result = json!({"toolUseId": id, "content": [{"text": text}]});
        // Not all of Bedrock's models take a status, and success needs none.
        if !is_ok {
            result["status"] = "error".into();
        }
        json!({"toolResult": result})
    }

    fn salvaged_fields(&self) -> &'static [&'static str] {
        &["toolUse.toolUseId"]
    }

    fn define(&self, tool: &Tool) -> Value {
        let spec = json!({
            "name": tool.name,
            "description": tool.description,
            "inputSchema": {"json": tool.schema()},
        });
        json!({"toolSpec": spec})
    }
}
