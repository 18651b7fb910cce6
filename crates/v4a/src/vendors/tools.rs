//! The definitions that offer the tools to a model.

use serde_json::{Value, json};

use super::Api;

const PATCH_TOOL: &str = "apply_patch";
const FILE_PATH: Parameter = text("file_path", "The file's path.");

/// A tool, in no API's form.
pub(crate) struct Tool {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    /// A model writes them in this order, so the old text must come before the new.
    parameters: Vec<Parameter>,
}

struct Parameter {
    name: &'static str,
    kind: &'static str,
    description: &'static str,
}

const fn text(name: &'static str, description: &'static str) -> Parameter {
    Parameter { name, kind: "string", description }
}

impl Tool {
    /// The JSON Schema of its arguments. All are required, as strict schemas ask.
    pub(super) fn schema(&self) -> Value {
        let property = |parameter: &Parameter| {
            (parameter.name, json!({"type": parameter.kind, "description": parameter.description}))
        };
        json!({
            "type": "object",
            "properties": Value::from_iter(self.parameters.iter().map(property)),
            "required": Value::from_iter(self.parameters.iter().map(|parameter| parameter.name)),
            "additionalProperties": false,
        })
    }
}

/// Instructions on the patch format for a system prompt, in Markdown.
pub fn instructions() -> &'static str {
    include_str!("instructions.md")
}

/// A patch tool for the Responses API, whose input the API holds to the format's Lark grammar.
pub fn freeform_tool() -> Value {
    json!({
        "type": "custom",
        "name": PATCH_TOOL,
        "description": "Adds, deletes, moves and edits files. The input is the patch itself, as plain \
            text and not as JSON. Give each hunk enough unchanged lines to fit in only one place.",
        "format": {"type": "grammar", "syntax": "lark", "definition": include_str!("grammar.lark")},
    })
}

/// A tool that applies a patch. Its description teaches the format, since no grammar does.
pub fn patch_tool(api: Api) -> Value {
    let input = text("input", "The whole patch, from '*** Begin Patch' to '*** End Patch'.");
    let tool = Tool { name: PATCH_TOOL, description: instructions(), parameters: vec![input] };
    api.vendor().define(&tool)
}

/// A tool that replaces a string in a file.
pub fn replace_tool(api: Api) -> Value {
    let description = "Replaces text in a file. Copy the old text exactly, with its indentation and \
        without line numbers. Include enough of the text around it for it to occur only once.";
    let replace_all = Parameter {
        name: "replace_all",
        kind: "boolean",
        description: "True to replace every occurrence. Usually false.",
    };
    let parameters = vec![
        FILE_PATH,
        text("old_string", "The text to replace."),
        text("new_string", "The text to put in its place."),
        replace_all,
    ];
    api.vendor().define(&Tool { name: "replace", description, parameters })
}

/// A tool that writes a whole file.
pub fn write_tool(api: Api) -> Value {
    let description =
        "Creates a file, or replaces all its text. To change a part of a file, replace just that.";
    let parameters = vec![FILE_PATH, text("content", "All the file's text.")];
    api.vendor().define(&Tool { name: "write_file", description, parameters })
}
