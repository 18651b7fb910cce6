//! Gemini CLI.

use serde_json::json;

use super::{
    About, DUMMY_KEY, Driver, Edit, HIDDEN_FILE, Launch, PROMPT, Policy, Setting, ToolCall,
    new_text, old_text,
};

pub(super) struct Gemini;

impl Driver for Gemini {
    fn about(&self) -> &'static About {
        &About {
            agent: "gemini",
            title: "Gemini CLI",
            package: "@google/gemini-cli",
            version: "0.72.0",
            oldest_node: [20, 0],
            must_read_first: false,
        }
    }

    fn launch(&self, setting: &Setting<'_>) -> Launch {
        let mut launch = Launch::default();
        launch.pass(&[
            "--model",
            "gemini-2.5-pro",
            "--approval-mode",
            "auto_edit",
            "--prompt",
            PROMPT,
        ]);
        launch.set("GOOGLE_GEMINI_BASE_URL", setting.url);
        launch.set("GEMINI_API_KEY", DUMMY_KEY);
        launch.set("GEMINI_CLI_TRUST_WORKSPACE", "true");
        let settings = json!({
            "general": {"enableAutoUpdate": false},
            "privacy": {"usageStatisticsEnabled": false},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
        });
        launch.write(".gemini/settings.json", settings);
        // With no approval mode it would drop its editing tools, and no hook would be asked. A rule
        // for certain arguments leaves the tools in place.
        let rule = match setting.policy {
            Policy::AskFirst => Some(("replace", "file_path", "ask_user")),
            Policy::HideFile => Some(("read_file", HIDDEN_FILE, "deny")),
            Policy::AcceptEdits | Policy::TrustProject => None,
        };
        if let Some((tool, pattern, decision)) = rule {
            let rule = format!(
                "[[rule]]\ntoolName = '{tool}'\nargsPattern = '{pattern}'\n\
                 decision = '{decision}'\npriority = 900\n"
            );
            launch.write(".gemini/policies/user.toml", rule);
        }
        launch
    }

    fn read(&self, path: &str) -> ToolCall {
        ToolCall { name: "read_file", input: json!({"file_path": path}) }
    }

    fn edit(&self, path: &str, edit: &Edit) -> ToolCall {
        match edit {
            Edit::Hunk(hunk) => ToolCall {
                name: "replace",
                input: json!({
                    "file_path": path,
                    "instruction": "Make this change.",
                    "old_string": old_text(hunk),
                    "new_string": new_text(hunk),
                }),
            },
            Edit::Write(content) => ToolCall {
                name: "write_file",
                input: json!({"file_path": path, "content": content}),
            },
        }
    }
}
