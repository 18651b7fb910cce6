//! Codex, whose models send a patch in one of three ways.

use serde_json::{Value, json};

use super::{About, Driver, Edit, HIDDEN_FILE, Launch, PROMPT, Policy, Setting, ToolCall};

#[derive(Eq, PartialEq)]
pub(super) enum Codex {
    Tool,
    /// The model writes JavaScript that calls the tools.
    CodeMode,
    /// The model runs `apply_patch` in a shell, and Codex intercepts that.
    Heredoc,
}

impl Codex {
    fn call(&self, name: &'static str, input: Value) -> ToolCall {
        if *self == Self::CodeMode {
            return ToolCall {
                name: "exec",
                input: json!(format!("text(await tools.{name}({input}))")),
            };
        }
        ToolCall { name, input }
    }

    fn apply(&self, patch: &str) -> ToolCall {
        if *self == Self::Heredoc {
            return self.call(
                "exec_command",
                json!({"cmd": format!("apply_patch <<'END'\n{patch}\nEND")}),
            );
        }
        self.call("apply_patch", json!(patch))
    }
}

impl Driver for Codex {
    fn about(&self) -> &'static About {
        &About {
            agent: "codex",
            title: "Codex",
            package: "@openai/codex",
            version: crate::tools::CODEX_VERSION,
            oldest_node: [20, 0],
            must_read_first: false,
        }
    }

    fn variant(&self) -> Option<&'static str> {
        match self {
            Self::Tool => None,
            Self::CodeMode => Some("code mode"),
            Self::Heredoc => Some("heredoc"),
        }
    }

    fn launch(&self, Setting { url, project, policy }: &Setting<'_>) -> Launch {
        let mut launch = Launch::default();
        // A user trusts the hook at a prompt, which a script cannot answer.
        launch.pass(&["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", PROMPT]);
        let model = if *self == Self::CodeMode { "gpt-6-sol" } else { "gpt-5.5" };
        let mut settings = vec![
            format!("model = '{model}'"),
            "model_provider = 'scripted'".to_owned(),
            format!("model_providers.scripted = {{ name = 'scripted', base_url = '{url}/v1' }}"),
            "analytics.enabled = false".to_owned(),
            "features = { apps = false, plugins = false }".to_owned(),
        ];
        match policy {
            Policy::AcceptEdits => launch.pass(&["--sandbox", "danger-full-access"]),
            Policy::AskFirst => launch.pass(&["--sandbox", "read-only"]),
            Policy::HideFile => {
                let rules = format!(
                    "':root' = 'read', '{project}' = 'write', '{project}/{HIDDEN_FILE}' = 'deny'"
                );
                settings.push("default_permissions = 'guarded'".to_owned());
                settings.push(format!("permissions.guarded.filesystem = {{ {rules} }}"));
            }
            Policy::TrustProject => {
                launch.pass(&["--sandbox", "danger-full-access"]);
                settings.push(format!("projects.'{project}'.trust_level = 'trusted'"));
            }
        }
        launch.write(".codex/config.toml", settings.join("\n"));
        launch
    }

    fn read(&self, path: &str) -> ToolCall {
        self.call("exec_command", json!({"cmd": format!("cat '{path}'"), "login": false}))
    }

    fn edit(&self, path: &str, edit: &Edit) -> ToolCall {
        self.apply(&edit.as_patch(path))
    }

    fn patch(&self, patch: &str) -> Option<ToolCall> {
        Some(self.apply(patch))
    }
}
