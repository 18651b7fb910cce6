//! GitHub Copilot CLI. It gives some models `edit` and `create`, and others `apply_patch`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{About, Agent, Answer, is_same_file, records_with};
use crate::edit::{Call, PatchTool, ReplaceTool, Replacement, Tools, WriteTool};
use crate::setup::{HookCommand, Piece, SIGNATURE};
use crate::writer::patch::Dialect;
use crate::writer::{self, Files, LF};
use crate::{Error, places};

pub(super) struct Copilot;

impl Agent for Copilot {
    fn about(&self) -> &'static About {
        &About {
            name: "copilot",
            title: "Copilot CLI",
            tested_version: "1.0.102",
            project_directory: ".github",
            next_step: None,
            tools: Tools {
                replace: Some(ReplaceTool {
                    name: "edit",
                    path: "path",
                    old: "old_str",
                    new: "new_str",
                    all: None,
                    list: None,
                }),
                write: Some(WriteTool {
                    name: "create",
                    path: "path",
                    content: "file_text",
                    replaces_files: false,
                }),
                patch: Some(PatchTool {
                    name: "apply_patch",
                    text: None,
                    add_replaces_files: false,
                }),
            },
        }
    }

    fn user_directory(&self) -> Result<PathBuf, Error> {
        places::named_or_in_home("COPILOT_HOME", ".copilot")
    }

    fn pieces(&self, directory: &Path, command: &HookCommand) -> Vec<Piece> {
        let shell = if cfg!(windows) { "powershell" } else { "bash" };
        let hook = json!({
            "type": "command",
            "comment": SIGNATURE,
            "matcher": "edit|create|apply_patch",
            shell: command.for_this_system(),
            "timeoutSec": 10,
        });
        let settings = json!({"version": 1, "hooks": {"preToolUse": [hook]}});
        let path = directory.join("hooks").join("v4a.json");
        vec![Piece::File { path, content: format!("{settings:#}\n") }]
    }

    fn call<'a>(&self, message: &'a Value) -> Option<Call<'a>> {
        let directory = Path::new(message["cwd"].as_str()?);
        Some(Call {
            tool: message["toolName"].as_str()?,
            arguments: &message["toolArgs"],
            directory,
            session_directory: directory,
            accepts_bytes: false,
        })
    }

    fn reply(&self, answer: Answer) -> Value {
        match answer {
            // A decision of `allow` would skip the user's prompt, so none is given.
            Answer::Rewrite { arguments, .. } => json!({"modifiedArgs": arguments}),
            Answer::Refuse(reason) => {
                json!({"permissionDecision": "deny", "permissionDecisionReason": reason})
            }
        }
    }

    /// Flags and an organisation's rules can hide a file, so only a view or a creation counts.
    /// The transcript lags by a fraction of a second, which is less than a model takes to answer.
    fn lets_model_read(&self, message: &Value, file: &Path) -> bool {
        let Some(session) = message["sessionId"].as_str() else { return false };
        let Ok(directory) = self.user_directory() else { return false };
        let transcript = directory.join("session-state").join(session).join("events.jsonl");
        let records = records_with(&transcript, "\"tool.execution_");
        let events = || records.iter().map(|record| &record["data"]);
        let has_succeeded = |id| events().any(|it| it["toolCallId"] == id && it["success"] == true);
        events()
            .filter(|event| event["toolName"] == "view" || event["toolName"] == "create")
            .filter(|event| is_same_file(&message["cwd"], &event["arguments"]["path"], file))
            .filter_map(|event| event["toolCallId"].as_str())
            .any(has_succeeded)
    }

    /// Only the file's very bytes match exactly. With line feeds for CRLF it guesses, and can put
    /// lines in the wrong place.
    fn after_replace(&self, file: &[u8], edits: &[Replacement], all: bool) -> Option<Vec<u8>> {
        let text = str::from_utf8(file).ok()?;
        let [edit] = edits else { return None };
        if writer::deletes_to_line_end(text, edit) {
            return None;
        }
        let new = writer::to_lf(&edit.new).replace(LF, writer::usual_ending(text));
        let edit = [Replacement { old: edit.old.clone(), new }];
        Some(writer::splice(text, &writer::find(text, &edit, all)?).into())
    }

    fn after_write(&self, _file: Option<&[u8]>, content: &str) -> Option<Vec<u8>> {
        Some(content.into())
    }

    fn after_patch(&self, patch: &str, directory: &Path) -> Option<Files> {
        writer::patch::predict(patch, directory, Dialect::Copilot)
    }
}
