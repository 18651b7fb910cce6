//! Claude Code.

use serde_json::json;

use super::{
    About, DUMMY_KEY, Driver, Edit, HIDDEN_FILE, Launch, PROMPT, Policy, Setting, ToolCall,
    new_text, old_text,
};

pub(super) struct Claude;

impl Driver for Claude {
    fn about(&self) -> &'static About {
        &About {
            agent: "claude",
            title: "Claude Code",
            package: "@anthropic-ai/claude-code",
            version: "2.1.358",
            oldest_node: [20, 0],
            must_read_first: true,
        }
    }

    fn launch(&self, setting: &Setting<'_>) -> Launch {
        let mut launch = Launch::default();
        let mode = if setting.policy == Policy::AskFirst { "default" } else { "acceptEdits" };
        launch.pass(&["--print", PROMPT, "--permission-mode", mode]);
        launch.set("ANTHROPIC_BASE_URL", setting.url);
        launch.set("ANTHROPIC_API_KEY", DUMMY_KEY);
        launch.set("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
        match setting.policy {
            Policy::HideFile => {
                launch.pass(&["--disallowedTools", &format!("Read(./{HIDDEN_FILE})")])
            }
            Policy::TrustProject => {
                let projects = json!({setting.project: {"hasTrustDialogAccepted": true}});
                launch.write(".claude.json", json!({"projects": projects}));
            }
            Policy::AcceptEdits | Policy::AskFirst => {}
        }
        launch
    }

    fn read(&self, path: &str) -> ToolCall {
        ToolCall { name: "Read", input: json!({"file_path": path}) }
    }

    fn edit(&self, path: &str, edit: &Edit) -> ToolCall {
        match edit {
            Edit::Hunk(hunk) => ToolCall {
                name: "Edit",
                input: json!({"file_path": path, "old_string": old_text(hunk), "new_string": new_text(hunk)}),
            },
            Edit::Write(content) => {
                ToolCall { name: "Write", input: json!({"file_path": path, "content": content}) }
            }
        }
    }
}
