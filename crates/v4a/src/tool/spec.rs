//! The definitions that offer the tools to a model.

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

/// An API's form of a tool definition.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Api {
    /// A function of OpenAI's Responses API.
    Responses,
    /// A function of the Chat Completions API.
    Chat,
    /// A tool of Anthropic's Messages API.
    Anthropic,
    /// A function declaration of the Gemini API.
    Gemini,
    /// A tool of Bedrock's Converse API.
    Bedrock,
}

impl Api {
    /// Each parameter has a name, a type and a description. All are required, as strict schemas ask.
    fn define(self, name: &str, description: &str, parameters: &[[&str; 3]]) -> Value {
        let properties = parameters
            .iter()
            .map(|[name, kind, about]| (*name, json!({"type": kind, "description": about})));
        let schema = json!({
            "type": "object",
            "properties": Value::from_iter(properties),
            "required": Value::from_iter(parameters.iter().map(|[name, ..]| *name)),
            "additionalProperties": false,
        });
        match self {
            Self::Responses => {
                json!({"type": "function", "name": name, "description": description, "strict": true, "parameters": schema})
            }
            Self::Chat => {
                json!({"type": "function", "function": {"name": name, "description": description, "strict": true, "parameters": schema}})
            }
            Self::Anthropic => {
                json!({"name": name, "description": description, "input_schema": schema})
            }
            Self::Gemini => {
                json!({"name": name, "description": description, "parametersJsonSchema": schema})
            }
            Self::Bedrock => {
                json!({"toolSpec": {"name": name, "description": description, "inputSchema": {"json": schema}}})
            }
        }
    }
}

fn patch_tool(api: Api) -> Value {
    let input = ["input", "string", "The whole patch, from '*** Begin Patch' to '*** End Patch'."];
    api.define(NAME, instructions(), &[input])
}

/// A JSON function. Its description teaches the format, since no grammar does.
pub fn function_tool() -> Value {
    patch_tool(Api::Responses)
}

/// Instructions for a system prompt, in Markdown.
pub fn instructions() -> &'static str {
    include_str!("instructions.md")
}

/// [`function_tool`] for the Chat Completions API.
pub fn chat_tool() -> Value {
    patch_tool(Api::Chat)
}

/// [`function_tool`] for Anthropic's Messages API.
pub fn anthropic_tool() -> Value {
    patch_tool(Api::Anthropic)
}

/// [`function_tool`] for the Gemini API.
pub fn gemini_tool() -> Value {
    patch_tool(Api::Gemini)
}

/// [`function_tool`] for Bedrock's Converse API.
pub fn bedrock_tool() -> Value {
    patch_tool(Api::Bedrock)
}

const FILE_PATH: [&str; 3] = ["file_path", "string", "The file's path."];

/// A tool that replaces a string in a file.
pub fn replace_tool(api: Api) -> Value {
    let description = "Replaces text in a file. Copy the old text exactly, with its indentation and \
        without line numbers. Include enough of the text around it for it to stand only once.";
    api.define(
        "replace",
        description,
        &[
            FILE_PATH,
            ["old_string", "string", "The text to replace."],
            ["new_string", "string", "The text to put in its place."],
            ["replace_all", "boolean", "True to replace every occurrence. Usually false."],
        ],
    )
}

/// A tool that writes a whole file.
pub fn write_tool(api: Api) -> Value {
    let description =
        "Creates a file, or replaces all its text. To change a part of a file, replace just that.";
    api.define(
        "write_file",
        description,
        &[FILE_PATH, ["content", "string", "All the file's text."]],
    )
}
