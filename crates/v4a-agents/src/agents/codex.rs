//! Codex. Its `PreToolUse` hook sees every patch: from the tool, from code mode and from a heredoc.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{About, Agent, Answer, records_with};
use crate::edit::{Call, PatchTool, Tools};
use crate::setup::{HookCommand, Piece, SIGNATURE};
use crate::writer::{self, Files};
use crate::{Error, places};

pub(super) struct Codex;

impl Agent for Codex {
    fn about(&self) -> &'static About {
        &About {
            name: "codex",
            title: "Codex",
            tested_version: "0.177.3",
            project_directory: ".codex",
            next_step: Some(
                "Trust the hook when Codex asks, or in /hooks. Until then Codex skips it.",
            ),
            tools: Tools {
                replace: None,
                write: None,
                patch: Some(PatchTool {
                    name: "apply_patch",
                    text: Some("command"),
                    add_replaces_files: true,
                }),
            },
        }
    }

    fn user_directory(&self) -> Result<PathBuf, Error> {
        places::named_or_in_home("CODEX_HOME", ".codex")
    }

    fn pieces(&self, directory: &Path, command: &HookCommand) -> Vec<Piece> {
        let hook = json!({
            "type": "command",
            "command": command.for_this_system(),
            "timeout": 10,
            "statusMessage": format!("Checking the edit. {SIGNATURE}"),
        });
        let group = json!({"matcher": "^apply_patch$", "hooks": [hook]});
        vec![Piece::Entry { path: directory.join("hooks.json"), event: "PreToolUse", group }]
    }

    fn call<'a>(&self, message: &'a Value) -> Option<Call<'a>> {
        if message["tool_target_is_remote"] == true {
            return None;
        }
        let directory = message["cwd"].as_str()?;
        Some(Call {
            tool: message["tool_name"].as_str()?,
            arguments: &message["tool_input"],
            directory: directory.as_ref(),
            session_directory: message["workspace_cwd"].as_str().unwrap_or(directory).as_ref(),
            accepts_bytes: false,
        })
    }

    fn reply(&self, answer: Answer) -> Value {
        let mut output = match answer {
            // Codex takes new input only with `allow`, which skips no prompt and lifts no sandbox.
            Answer::Rewrite { arguments, .. } => {
                json!({"permissionDecision": "allow", "updatedInput": arguments})
            }
            Answer::Refuse(reason) => {
                // Codex puts a full stop after it.
                let reason = reason.trim_end().trim_end_matches('.');
                json!({"permissionDecision": "deny", "permissionDecisionReason": reason})
            }
        };
        output["hookEventName"] = json!("PreToolUse");
        json!({"hookSpecificOutput": output})
    }

    /// Its model reads through a shell, so the sandbox decides. The transcript has the sandbox's
    /// rules, whichever file or flag they came from. If they hide anything, no file is quoted.
    fn lets_model_read(&self, message: &Value, _file: &Path) -> bool {
        let Some(transcript) = message["transcript_path"].as_str() else { return false };
        let records = records_with(transcript.as_ref(), "\"turn_context\"");
        let Some(turn) = records.iter().rfind(|it| it["type"] == "turn_context") else {
            return false;
        };
        let profile = &turn["payload"]["permission_profile"];
        if profile["type"] == "disabled" || profile["file_system"]["type"] == "unrestricted" {
            return true;
        }
        let Some(rules) = profile["file_system"]["entries"].as_array() else { return false };
        let covers_disk = rules.iter().any(|rule| rule["path"]["value"]["kind"] == "root");
        covers_disk
            && rules.iter().all(|rule| rule["access"] == "read" || rule["access"] == "write")
    }

    fn after_patch(&self, patch: &str, directory: &Path) -> Option<Files> {
        writer::codex::predict(patch, directory)
    }
}
