//! The definitions that offer the tool to a model.

use serde_json::{Value, json};

const NAME: &str = "apply_patch";

/// A freeform tool, whose input the API holds to the format's Lark grammar.
pub fn freeform_tool() -> Value {
    json!({
        "type": "custom",
        "name": NAME,
        "description": "Adds, deletes, moves and edits files. The input is the patch itself, as plain \
            text and not as JSON. Give each hunk enough unchanged lines to fit in only one place.",
        "format": {"type": "grammar", "syntax": "lark", "definition": include_str!("grammar.lark")},
    })
}

/// A JSON function. Its description teaches the format, since no grammar does.
pub fn function_tool() -> Value {
    json!({
        "type": "function",
        "name": NAME,
        "description": instructions(),
        "strict": true,
        "parameters": {
            "type": "object",
            "properties": {
                "input": {
                    "type": "string",
                    "description": "The whole patch, from '*** Begin Patch' to '*** End Patch'.",
                },
            },
            "required": ["input"],
            "additionalProperties": false,
        },
    })
}

/// Instructions for a system prompt, in Markdown.
pub fn instructions() -> &'static str {
    include_str!("instructions.md")
}

/// [`function_tool`] for the Chat Completions API.
pub fn chat_tool() -> Value {
    let mut function = function_tool();
    function.as_object_mut().and_then(|fields| fields.remove("type"));
    json!({"type": "function", "function": function})
}

/// [`function_tool`] for Anthropic's Messages API.
pub fn anthropic_tool() -> Value {
    json!({"name": NAME, "description": instructions(), "input_schema": function_tool()["parameters"]})
}
