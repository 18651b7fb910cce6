//! pi. An extension changes the arguments of its own tools. It can also give those tools other file
//! operations, so pi alone can edit a file in any encoding and still show its diff.

use std::path::{Path, PathBuf};

use super::{About, Agent, script};
use crate::edit::{ReplaceTool, Replacement, Tools, WriteTool};
use crate::setup::{HookCommand, Piece};
use crate::writer::{self, LF};
use crate::{Error, places};

pub(super) struct Pi;

impl Agent for Pi {
    fn about(&self) -> &'static About {
        &About {
            name: "pi",
            title: "pi",
            tested_version: "1.11.0",
            project_directory: ".pi",
            next_step: None,
            tools: Tools {
                replace: Some(ReplaceTool {
                    name: "edit",
                    path: "path",
                    old: "oldText",
                    new: "newText",
                    all: None,
                    list: Some("edits"),
                }),
                write: Some(WriteTool {
                    name: "write",
                    path: "path",
                    content: "content",
                    replaces_files: true,
                }),
                patch: None,
            },
        }
    }

    fn user_directory(&self) -> Result<PathBuf, Error> {
        places::named_or_in_home("PI_CODING_AGENT_DIR", ".pi/agent")
    }

    fn pieces(&self, directory: &Path, command: &HookCommand) -> Vec<Piece> {
        let content = command.in_script(&[script::ASK, include_str!("pi.js")]);
        vec![Piece::File { path: directory.join("extensions").join("v4a.js"), content }]
    }

    fn after_replace(&self, file: &[u8], edits: &[Replacement], all: bool) -> Option<Vec<u8>> {
        let (bom, text) = writer::split_bom(str::from_utf8(file).ok()?);
        let searched = with_line_feeds(text);
        let normalise = |edit: &Replacement| Replacement {
            old: with_line_feeds(&edit.old),
            new: with_line_feeds(&edit.new),
        };
        let edits: Vec<_> = edits.iter().map(normalise).collect();
        // It counts loose matches too, when it asks whether a text occurs once.
        let loose_text = loosened(&searched);
        if edits.iter().any(|edit| loose_text.matches(&loosened(&edit.old)).nth(1).is_some()) {
            return None;
        }
        let matches = writer::find(&searched, &edits, all)?;
        let has_only_cr = text.contains('\r') && !text.contains(LF);
        let ending = |offset| if has_only_cr { "\r" } else { writer::ending_at(text, offset) };
        Some(format!("{bom}{}", writer::splice_keeping_endings(text, &matches, ending)).into())
    }

    fn after_write(&self, _file: Option<&[u8]>, content: &str) -> Option<Vec<u8>> {
        Some(content.into())
    }
}

/// To pi, a carriage return by itself also ends a line.
fn with_line_feeds(text: &str) -> String {
    writer::to_lf(text).replace('\r', LF)
}

/// The text without trailing whitespace, and with plain quotes, dashes and spaces.
fn loosened(text: &str) -> String {
    let plain = |character| match character {
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{201c}'..='\u{201f}' => '"',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        other => other,
    };
    let lines: Vec<_> = text.split(LF).map(str::trim_end).collect();
    lines.join(LF).chars().map(plain).collect()
}
