//! Claude Code. Its shell hooks run only after an edit has matched, too late to repair one, so v4a
//! is a plugin. Claude Code loads a plugin in its `skills` directory without any setting.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{About, Agent};
use crate::edit::{ReplaceTool, Replacement, Tools, WriteTool};
use crate::planning::FileChange;
use crate::setup::{HookCommand, Piece, SIGNATURE};
use crate::writer::{self, BOM, CRLF};
use crate::{Error, places};

const UTF16LE_BOM: [u8; 2] = [0xff, 0xfe];

pub(super) struct Claude;

impl Agent for Claude {
    fn about(&self) -> &'static About {
        &About {
            name: "claude",
            title: "Claude Code",
            tested_version: "2.1.358",
            project_directory: ".claude",
            next_step: None,
            tools: Tools {
                replace: Some(ReplaceTool {
                    name: "Edit",
                    path: "file_path",
                    old: "old_string",
                    new: "new_string",
                    all: Some("replace_all"),
                    list: None,
                }),
                write: Some(WriteTool {
                    name: "Write",
                    path: "file_path",
                    content: "content",
                    replaces_files: true,
                }),
                patch: None,
            },
        }
    }

    fn user_directory(&self) -> Result<PathBuf, Error> {
        places::named_or_in_home("CLAUDE_CONFIG_DIR", ".claude")
    }

    fn pieces(&self, directory: &Path, command: &HookCommand) -> Vec<Piece> {
        let file = |folder: &str, name: &str, content: String| {
            let path = directory.join("skills").join("v4a").join(folder).join(name);
            Piece::File { path, content }
        };
        // Of two plugins with one name, Claude Code loads only the user's.
        let is_for_user = self.user_directory().is_ok_and(|it| it == directory);
        let name = if is_for_user { "v4a" } else { "v4a-project" };
        let manifest = json!({"name": name, "description": SIGNATURE});
        let hooks = json!({"description": SIGNATURE, "modules": ["./register.js"]});
        vec![
            file("hooks", "register.js", command.in_script(&[include_str!("claude.js")])),
            file("hooks", "hooks.json", format!("{hooks:#}\n")),
            file(".claude-plugin", "plugin.json", format!("{manifest:#}\n")),
        ]
    }

    /// Except in Markdown, Claude Code trims the new text's lines before any plugin sees them. Within
    /// a line that joins two words: `return ` to `yield ` gives `yieldx`.
    fn doubt(&self, file: &FileChange, edit: &Replacement) -> Option<&'static str> {
        let is_markdown = file.path.extension().is_some_and(|it| it == "md" || it == "mdx");
        let last_line = edit.old.rsplit('\n').next()?;
        // To delete a word with the space after it is common, and loses nothing.
        let deletes_words = edit.new.is_empty() && !last_line.trim().is_empty();
        if is_markdown || deletes_words || !last_line.ends_with([' ', '\t']) {
            return None;
        }
        let text = writer::to_lf(&decode(file.before.as_ref()?)?);
        let mut following = text.split(&edit.old).skip(1);
        following.any(|rest| rest.starts_with(|next| next != '\n')).then_some(
            "the old text ends in whitespace inside a line, and Claude Code drops whitespace from \
             the end of the new text. Extend both texts to end in a visible character.",
        )
    }

    fn after_replace(&self, file: &[u8], edits: &[Replacement], all: bool) -> Option<Vec<u8>> {
        let text = decode(file)?;
        let is_altered = |edit: &Replacement| {
            edit.new.contains(CRLF) || writer::deletes_to_line_end(&text, edit)
        };
        if edits.iter().any(is_altered) {
            return None;
        }
        let matches = writer::find(&writer::to_lf(&text), edits, all)?;
        let ending = |offset| writer::ending_at(&text, offset);
        Some(encode_like(file, &writer::splice_keeping_endings(&text, &matches, ending)))
    }

    fn after_write(&self, file: Option<&[u8]>, content: &str) -> Option<Vec<u8>> {
        let file = file.unwrap_or_default();
        let needs_bom = decode(file)?.starts_with(BOM) && !content.starts_with(BOM);
        let bom = if needs_bom { BOM } else { "" };
        Some(encode_like(file, &format!("{bom}{content}")))
    }
}

/// Claude Code edits UTF-8, and UTF-16LE with a BOM. It refuses other files.
fn decode(file: &[u8]) -> Option<String> {
    if !file.starts_with(&UTF16LE_BOM) {
        return String::from_utf8(file.to_vec()).ok();
    }
    let (pairs, []) = file.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(u16::from_le_bytes)).collect::<Result<_, _>>().ok()
}

fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    if file.starts_with(&UTF16LE_BOM) {
        return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    text.into()
}
