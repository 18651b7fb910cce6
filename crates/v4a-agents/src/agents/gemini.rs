//! Gemini CLI. Its `BeforeTool` hook runs before its policies and its prompt, which both see the
//! rewritten call.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{About, Agent, Answer, is_same_file, records_with};
use crate::edit::{Call, ReplaceTool, Replacement, Tools, WriteTool};
use crate::setup::{HookCommand, Piece, SIGNATURE};
use crate::writer::{self, CRLF, LF};
use crate::{Error, places};

pub(super) struct Gemini;

impl Agent for Gemini {
    fn about(&self) -> &'static About {
        &About {
            name: "gemini",
            title: "Gemini CLI",
            tested_version: "0.72.0",
            project_directory: ".gemini",
            next_step: None,
            tools: Tools {
                replace: Some(ReplaceTool {
                    name: "replace",
                    path: "file_path",
                    old: "old_string",
                    new: "new_string",
                    all: Some("allow_multiple"),
                    list: None,
                }),
                write: Some(WriteTool {
                    name: "write_file",
                    path: "file_path",
                    content: "content",
                    replaces_files: true,
                }),
                patch: None,
            },
        }
    }

    fn user_directory(&self) -> Result<PathBuf, Error> {
        Ok(places::named_or_in_home("GEMINI_CLI_HOME", "")?.join(".gemini"))
    }

    fn pieces(&self, directory: &Path, command: &HookCommand) -> Vec<Piece> {
        let hook = json!({
            "name": "v4a",
            "description": SIGNATURE,
            "type": "command",
            "command": command.for_this_system(),
            "timeout": 10_000,
        });
        let group = json!({"matcher": "^(replace|write_file)$", "hooks": [hook]});
        vec![Piece::Entry { path: directory.join("settings.json"), event: "BeforeTool", group }]
    }

    fn call<'a>(&self, message: &'a Value) -> Option<Call<'a>> {
        let directory = Path::new(message["cwd"].as_str()?);
        Some(Call {
            tool: message["tool_name"].as_str()?,
            arguments: &message["tool_input"],
            directory,
            session_directory: directory,
            accepts_bytes: false,
        })
    }

    fn reply(&self, answer: Answer) -> Value {
        match answer {
            Answer::Rewrite { arguments, .. } => json!({
                "hookSpecificOutput": {"hookEventName": "BeforeTool", "tool_input": arguments},
            }),
            Answer::Refuse(reason) => json!({"decision": "deny", "reason": reason}),
        }
    }

    /// Policies and flags can hide a file, so only a read or a write in the transcript counts.
    fn lets_model_read(&self, message: &Value, file: &Path) -> bool {
        let Some(transcript) = message["transcript_path"].as_str() else { return false };
        records_with(transcript.as_ref(), "\"toolCalls\"")
            .iter()
            .flat_map(|record| record["toolCalls"].as_array().into_iter().flatten())
            .filter(|call| call["name"] == "read_file" || call["name"] == "write_file")
            .filter(|call| call["status"] == "success")
            .any(|call| is_same_file(&message["cwd"], &call["args"]["file_path"], file))
    }

    /// It drops the `@` with which a user mentions a file, unless a name really starts so.
    fn path_meant(&self, name: &str, directory: &Path) -> Option<PathBuf> {
        let Some(mentioned) = name.strip_prefix('@') else {
            return places::in_home(name.as_ref());
        };
        let first_name = Path::new(name).iter().next()?;
        let is_literal = directory.join(first_name).exists();
        (!is_literal).then(|| mentioned.trim_start_matches(['/', '\\']).into())
    }

    fn after_replace(&self, file: &[u8], edits: &[Replacement], all: bool) -> Option<Vec<u8>> {
        let before = str::from_utf8(file).ok()?;
        let text = writer::to_lf(before);
        let mut after = writer::splice(&text, &writer::find(&text, &writer::with_lf(edits), all)?);
        // A replacement can neither add nor remove the final newline.
        if text.ends_with(LF) && !after.ends_with(LF) {
            after.push('\n');
        } else if !text.ends_with(LF) && after.ends_with(LF) {
            after.pop();
        }
        self.after_write(Some(file), &after)
    }

    /// One CRLF in the old file makes every line end so.
    fn after_write(&self, file: Option<&[u8]>, content: &str) -> Option<Vec<u8>> {
        let uses_crlf = match file {
            None | Some([]) => cfg!(windows),
            Some(file) => String::from_utf8_lossy(file).contains(CRLF),
        };
        Some(if uses_crlf { writer::to_crlf(content).into() } else { content.into() })
    }
}
