//! pi. It has no permissions of its own, so a policy is an extension that blocks calls.

use serde_json::json;

use super::{
    About, DUMMY_KEY, Driver, Edit, HIDDEN_FILE, Launch, PROMPT, Policy, Setting, ToolCall,
    new_text, old_text,
};

pub(super) struct Pi;

impl Driver for Pi {
    fn about(&self) -> &'static About {
        &About {
            agent: "pi",
            title: "pi",
            package: "@earendil-works/pi-coding-agent",
            version: "1.11.0",
            oldest_node: [22, 19],
            must_read_first: false,
        }
    }

    fn launch(&self, setting: &Setting<'_>) -> Launch {
        let mut launch = Launch::default();
        launch.pass(&["--provider", "local", "--model", "scripted", "--print", PROMPT]);
        launch.set("PI_OFFLINE", "1");
        launch.set("PI_TELEMETRY", "0");
        let provider = json!({
            "api": "openai-completions",
            "apiKey": DUMMY_KEY,
            "baseUrl": format!("{}/v1", setting.url),
            "models": [{"id": "scripted"}],
        });
        launch.write(".pi/agent/models.json", json!({"providers": {"local": provider}}));
        let mut block = |tool: &str, path_end: &str| {
            let test = format!("toolName === '{tool}' && input.path.endsWith('{path_end}')");
            let handler =
                format!("({{ toolName, input }}) => ({{ block: {test}, reason: 'Not allowed' }})");
            // Extensions load in the order of their names, and this one is to follow v4a's.
            let extension = format!("export default (pi) => {{ pi.on('tool_call', {handler}); }};");
            launch.write(".pi/agent/extensions/warden.js", extension);
        };
        match setting.policy {
            Policy::AskFirst => block("edit", ""),
            Policy::HideFile => block("read", HIDDEN_FILE),
            Policy::TrustProject => launch.pass(&["--approve"]),
            Policy::AcceptEdits => {}
        }
        launch
    }

    fn read(&self, path: &str) -> ToolCall {
        ToolCall { name: "read", input: json!({"path": path}) }
    }

    fn edit(&self, path: &str, edit: &Edit) -> ToolCall {
        match edit {
            Edit::Hunk(hunk) => {
                let edits = json!([{"oldText": old_text(hunk), "newText": new_text(hunk)}]);
                ToolCall { name: "edit", input: json!({"path": path, "edits": edits}) }
            }
            Edit::Write(content) => {
                ToolCall { name: "write", input: json!({"path": path, "content": content}) }
            }
        }
    }
}
