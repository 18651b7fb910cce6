//! The agents that v4a can be installed in. Each has one file, which implements [`Agent`].
//!
//! What a file says about its agent's tools comes from runs of the version that it names, and
//! `cargo xtask agents test` checks it against that version.

mod claude;
mod codex;
mod copilot;
mod gemini;
mod opencode;
mod pi;
mod script;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::edit::{Call, Replacement, Tools};
use crate::planning::FileChange;
use crate::setup::{HookCommand, Piece};
use crate::writer::Files;
use crate::{Error, places};

pub(crate) const ALL: [&dyn Agent; 6] = [
    &claude::Claude,
    &codex::Codex,
    &copilot::Copilot,
    &gemini::Gemini,
    &opencode::Opencode,
    &pi::Pi,
];

pub(crate) fn named(name: &str) -> Option<&'static dyn Agent> {
    ALL.into_iter().find(|agent| agent.about().name == name)
}

pub(crate) fn names() -> [&'static str; ALL.len()] {
    ALL.map(|agent| agent.about().name)
}

/// The fixed facts about an agent.
pub(crate) struct About {
    /// Its name on v4a's command line, which is also the name of its program.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) tested_version: &'static str,
    /// The directory in a repository that holds its settings.
    pub(crate) project_directory: &'static str,
    /// What the user must do after an install, beyond restarting the agent.
    pub(crate) next_step: Option<&'static str>,
    pub(crate) tools: Tools,
}

/// An answer other than letting the call pass.
pub(crate) enum Answer {
    Rewrite { arguments: Value, bytes: Option<FileBytes> },
    Refuse(String),
}

/// A file that is not UTF-8, for a tool that [accepts bytes](Call::accepts_bytes).
pub(crate) struct FileBytes {
    /// What the file must still hold when the tool runs.
    pub(crate) before: Option<Vec<u8>>,
    /// Those bytes as text, which the tool edits and shows its diff of.
    pub(crate) text: String,
    pub(crate) after: Vec<u8>,
}

/// One agent. A `message` is the JSON that it sends to the hook.
pub(crate) trait Agent: Sync {
    fn about(&self) -> &'static About;

    /// The directory that holds the user's settings.
    fn user_directory(&self) -> Result<PathBuf, Error>;

    /// What makes the agent run `command`, for its user's or a project's settings in `directory`.
    fn pieces(&self, directory: &Path, command: &HookCommand) -> Vec<Piece>;

    /// The call in a message. This and the next two methods default to the messages of v4a's own
    /// [scripts](script).
    fn call<'a>(&self, message: &'a Value) -> Option<Call<'a>> {
        script::call(message)
    }

    fn reply(&self, answer: Answer) -> Value {
        script::reply(answer)
    }

    /// Whether the agent is known to let its model read this file, whose path has no links.
    fn lets_model_read(&self, message: &Value, file: &Path) -> bool {
        script::has_seen(message, file)
    }

    /// The path that its replacing and writing tools take a name for, if that is another.
    fn path_meant(&self, name: &str, _directory: &Path) -> Option<PathBuf> {
        places::in_home(name.as_ref())
    }

    /// Why this replacement in `file` may not be what the model sent, if the agent may have altered
    /// it before asking the hook.
    fn doubt(&self, _file: &FileChange, _edit: &Replacement) -> Option<&'static str> {
        None
    }

    /// What its replacing tool makes of a file that is not empty. See [`crate::writer`].
    fn after_replace(&self, _file: &[u8], _edits: &[Replacement], _all: bool) -> Option<Vec<u8>> {
        None
    }

    /// What its writing tool leaves in a file.
    fn after_write(&self, _file: Option<&[u8]>, _content: &str) -> Option<Vec<u8>> {
        None
    }

    /// What its patch tool leaves of the files in a patch.
    fn after_patch(&self, _patch: &str, _directory: &Path) -> Option<Files> {
        None
    }
}

/// Whether `name`, as a call in `directory` spelled it, is `file`.
fn is_same_file(directory: &Value, name: &Value, file: &Path) -> bool {
    let (Some(directory), Some(name)) = (directory.as_str(), name.as_str()) else { return false };
    Path::new(directory).join(name).canonicalize().is_ok_and(|path| path == file)
}

/// The records of a session's transcript, in JSON Lines, that contain `word`.
fn records_with(transcript: &Path, word: &str) -> Vec<Value> {
    let bytes = std::fs::read(transcript).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.lines().filter(|line| line.contains(word));
    lines.filter_map(|line| serde_json::from_str(line).ok()).collect()
}
