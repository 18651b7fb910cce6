//! GitHub Copilot CLI, which chooses its editing tools by the model's name.

use serde_json::json;

use super::{
    About, Driver, Edit, HIDDEN_FILE, Launch, PROMPT, Policy, Setting, ToolCall, new_text, old_text,
};

#[derive(Eq, PartialEq)]
pub(super) enum Copilot {
    Replacements,
    Patches,
}

impl Driver for Copilot {
    fn about(&self) -> &'static About {
        &About {
            agent: "copilot",
            title: "Copilot CLI",
            package: "@github/copilot",
            version: "1.0.102",
            oldest_node: [20, 0],
            must_read_first: false,
        }
    }

    fn variant(&self) -> Option<&'static str> {
        (*self == Self::Patches).then_some("patches")
    }

    fn launch(&self, setting: &Setting<'_>) -> Launch {
        let mut launch = Launch::default();
        launch.pass(&["--prompt", PROMPT]);
        launch.set("COPILOT_OFFLINE", "true");
        launch.set("COPILOT_AUTO_UPDATE", "false");
        launch.set("COPILOT_PROVIDER_BASE_URL", &format!("{}/v1", setting.url));
        launch.set("COPILOT_MODEL", if *self == Self::Patches { "gpt-5.5" } else { "scripted" });
        if setting.policy != Policy::AskFirst {
            launch.pass(&["--allow-all-tools"]);
        }
        match setting.policy {
            Policy::HideFile => launch.pass(&[&format!("--deny-tool=read({HIDDEN_FILE})")]),
            Policy::TrustProject => launch.set("GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS", "true"),
            Policy::AcceptEdits | Policy::AskFirst => {}
        }
        launch
    }

    fn read(&self, path: &str) -> ToolCall {
        ToolCall { name: "view", input: json!({"path": path}) }
    }

    fn edit(&self, path: &str, edit: &Edit) -> ToolCall {
        self.patch(&edit.as_patch(path)).unwrap_or_else(|| match edit {
            Edit::Hunk(hunk) => ToolCall {
                name: "edit",
                input: json!({"path": path, "old_str": old_text(hunk), "new_str": new_text(hunk)}),
            },
            Edit::Write(content) => {
                ToolCall { name: "create", input: json!({"path": path, "file_text": content}) }
            }
        })
    }

    fn patch(&self, patch: &str) -> Option<ToolCall> {
        (*self == Self::Patches)
            .then(|| ToolCall { name: "apply_patch", input: json!({"input": patch}) })
    }
}
