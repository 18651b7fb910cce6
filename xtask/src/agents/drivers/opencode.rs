//! opencode, which chooses its editing tools by the model's name.

use serde_json::json;

use super::{
    About, DUMMY_KEY, Driver, Edit, HIDDEN_FILE, Launch, PROMPT, Policy, Setting, ToolCall,
    new_text, old_text,
};

#[derive(Eq, PartialEq)]
pub(super) enum Opencode {
    Replacements,
    Patches,
}

impl Driver for Opencode {
    fn about(&self) -> &'static About {
        &About {
            agent: "opencode",
            title: "opencode",
            package: "opencode-ai",
            version: "1.19.5",
            oldest_node: [20, 0],
            must_read_first: false,
        }
    }

    fn variant(&self) -> Option<&'static str> {
        (*self == Self::Patches).then_some("patches")
    }

    fn launch(&self, setting: &Setting<'_>) -> Launch {
        let mut launch = Launch::default();
        let model = if *self == Self::Patches { "gpt-5.5" } else { "scripted" };
        launch.pass(&["run", "--title", "Edits", "--model", &format!("local/{model}"), PROMPT]);
        launch.set("OPENCODE_DISABLE_AUTOUPDATE", "1");
        launch.set("OPENCODE_DISABLE_DEFAULT_PLUGINS", "1");
        launch.set("OPENCODE_DISABLE_LSP_DOWNLOAD", "1");
        launch.set("OPENCODE_DISABLE_MODELS_FETCH", "1");
        // It installs a package when it starts, and without this it would wait for the network.
        launch.set("npm_config_offline", "true");
        launch.set("npm_config_registry", setting.url);
        let permission = match setting.policy {
            Policy::AskFirst => json!({"edit": "ask"}),
            Policy::HideFile => json!({"read": {format!("*{HIDDEN_FILE}"): "deny"}}),
            Policy::AcceptEdits | Policy::TrustProject => json!({}),
        };
        let provider = json!({
            "npm": "@ai-sdk/openai-compatible",
            "models": {model: {}},
            "options": {"apiKey": DUMMY_KEY, "baseURL": format!("{}/v1", setting.url)},
        });
        let settings =
            json!({"permission": permission, "provider": {"local": provider}, "share": "disabled"});
        launch.write(".config/opencode/opencode.json", settings);
        launch
    }

    fn read(&self, path: &str) -> ToolCall {
        ToolCall { name: "read", input: json!({"filePath": path}) }
    }

    fn edit(&self, path: &str, edit: &Edit) -> ToolCall {
        self.patch(&edit.as_patch(path)).unwrap_or_else(|| match edit {
            Edit::Hunk(hunk) => ToolCall {
                name: "edit",
                input: json!({"filePath": path, "oldString": old_text(hunk), "newString": new_text(hunk)}),
            },
            Edit::Write(content) => {
                ToolCall { name: "write", input: json!({"filePath": path, "content": content}) }
            }
        })
    }

    fn patch(&self, patch: &str) -> Option<ToolCall> {
        (*self == Self::Patches)
            .then(|| ToolCall { name: "apply_patch", input: json!({"patchText": patch}) })
    }
}
