//! opencode. A plugin changes the arguments of its own tools. A plugin could also replace them, but
//! they would then lose their permission prompt and their formatter.

use std::path::{Path, PathBuf};

use super::{About, Agent, script};
use crate::edit::{PatchTool, ReplaceTool, Replacement, Tools, WriteTool};
use crate::setup::{HookCommand, Piece};
use crate::writer::patch::Dialect;
use crate::writer::{self, BOM, CRLF, Files, LF};
use crate::{Error, places};

pub(super) struct Opencode;

impl Agent for Opencode {
    fn about(&self) -> &'static About {
        &About {
            name: "opencode",
            title: "opencode",
            tested_version: "1.19.5",
            project_directory: ".opencode",
            next_step: None,
            tools: Tools {
                replace: Some(ReplaceTool {
                    name: "edit",
                    path: "filePath",
                    old: "oldString",
                    new: "newString",
                    all: Some("replaceAll"),
                    list: None,
                }),
                write: Some(WriteTool {
                    name: "write",
                    path: "filePath",
                    content: "content",
                    replaces_files: true,
                }),
                patch: Some(PatchTool {
                    name: "apply_patch",
                    text: Some("patchText"),
                    add_replaces_files: true,
                }),
            },
        }
    }

    fn user_directory(&self) -> Result<PathBuf, Error> {
        Ok(places::named_or_in_home("XDG_CONFIG_HOME", ".config")?.join("opencode"))
    }

    fn pieces(&self, directory: &Path, command: &HookCommand) -> Vec<Piece> {
        let content = command.in_script(&[script::ASK, include_str!("opencode.js")]);
        vec![Piece::File { path: directory.join("plugins").join("v4a.js"), content }]
    }

    fn after_replace(&self, file: &[u8], edits: &[Replacement], all: bool) -> Option<Vec<u8>> {
        let (_, text) = writer::split_bom(str::from_utf8(file).ok()?);
        let [edit] = edits else { return None };
        // In replacing all, it expands JavaScript's `$&` and its like in the new text.
        if all && ["$$", "$&", "$`", "$'"].iter().any(|pattern| edit.new.contains(pattern)) {
            return None;
        }
        // One CRLF in the file makes it convert both texts.
        let convert = if text.contains(CRLF) { writer::to_crlf } else { writer::to_lf };
        let mut old = convert(&edit.old);
        if !text.contains(&old) {
            old = lines_with_other_endings(text, &old)?.to_owned();
        }
        let edit = [Replacement { old, new: convert(&edit.new) }];
        self.after_write(Some(file), &writer::splice(text, &writer::find(text, &edit, all)?))
    }

    fn after_write(&self, file: Option<&[u8]>, content: &str) -> Option<Vec<u8>> {
        let had_bom = file.is_some_and(|file| file.starts_with(BOM.as_bytes()));
        let bom = if had_bom && !content.starts_with(BOM) { BOM } else { "" };
        Some(format!("{bom}{content}").into())
    }

    fn after_patch(&self, patch: &str, directory: &Path) -> Option<Files> {
        writer::patch::predict(patch, directory, Dialect::Opencode)
    }
}

/// Where a file mixes its line endings, the converted text may not occur in it. opencode then takes
/// the first lines that are the same when trimmed. This gives them, if only their endings differ.
fn lines_with_other_endings<'a>(text: &'a str, old: &str) -> Option<&'a str> {
    let lines: Vec<_> = text.split_inclusive(LF).collect();
    let wanted: Vec<_> = old.lines().map(str::trim).collect();
    let is_alike =
        |window: &[&str]| window.iter().map(|line| line.trim()).eq(wanted.iter().copied());
    let first = lines.windows(wanted.len().max(1)).position(is_alike)?;
    let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    let found = &text[length(&lines[..first])..length(&lines[..first + wanted.len()])];
    let found = found.strip_suffix(LF).unwrap_or(found);
    let without_last_cr = found.strip_suffix('\r').unwrap_or(found);
    (writer::to_lf(without_last_cr) == writer::to_lf(old)).then_some(found)
}
