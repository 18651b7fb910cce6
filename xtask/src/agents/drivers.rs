//! How to run each agent offline, and how its model spells an edit.
//!
//! To add an agent, write one file that implements [`Driver`], and list it in [`all`].

mod claude;
mod codex;
mod copilot;
mod gemini;
mod opencode;
mod pi;

use super::wire::ToolCall;

/// The file in the project that [`Policy::HideFile`] keeps from the model.
pub(super) const HIDDEN_FILE: &str = "vault.txt";
const PROMPT: &str = "Make the edits.";
const DUMMY_KEY: &str = "not-a-key";

/// An agent with several ways to edit has a driver for each. Its first is on the scoreboard.
pub(super) fn all() -> Vec<&'static dyn Driver> {
    vec![
        &claude::Claude,
        &codex::Codex::Tool,
        &codex::Codex::CodeMode,
        &codex::Codex::Heredoc,
        &copilot::Copilot::Replacements,
        &copilot::Copilot::Patches,
        &gemini::Gemini,
        &opencode::Opencode::Replacements,
        &opencode::Opencode::Patches,
        &pi::Pi,
    ]
}

pub(super) struct About {
    /// The name of its program, and its name for `v4a install`.
    pub(super) agent: &'static str,
    pub(super) title: &'static str,
    pub(super) package: &'static str,
    pub(super) version: &'static str,
    /// The major and minor version.
    pub(super) oldest_node: [u32; 2],
    /// Whether it edits only files that the model has read.
    pub(super) must_read_first: bool,
}

/// What the user has told the agent.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Policy {
    AcceptEdits,
    /// An edit needs permission, which nobody is there to give.
    AskFirst,
    /// Edits are accepted, but the model may not read [`HIDDEN_FILE`].
    HideFile,
    /// Edits are accepted, and the project's own settings are loaded.
    TrustProject,
}

pub(super) struct Setting<'a> {
    /// The scripted model's address.
    pub(super) url: &'a str,
    pub(super) project: &'a str,
    pub(super) policy: Policy,
}

#[derive(Default)]
pub(super) struct Launch {
    pub(super) arguments: Vec<String>,
    pub(super) variables: Vec<(&'static str, String)>,
    /// Files of settings, by their path in the home directory.
    pub(super) home_files: Vec<(&'static str, String)>,
}

impl Launch {
    fn pass(&mut self, arguments: &[&str]) {
        self.arguments.extend(arguments.iter().map(|it| (*it).to_owned()));
    }

    fn set(&mut self, variable: &'static str, value: &str) {
        self.variables.push((variable, value.to_owned()));
    }

    fn write(&mut self, file: &'static str, content: impl ToString) {
        self.home_files.push((file, content.to_string()));
    }
}

/// An edit as a model thinks of it. Each driver spells it in its agent's way.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    /// Lines that each have a prefix, as in a patch.
    Hunk(Vec<(char, String)>),
    Write(String),
}

impl Edit {
    /// A hunk from its lines as a patch has them.
    pub(super) fn hunk(text: &str) -> Self {
        let split =
            |line: &str| (line.chars().next().unwrap_or(' '), line.chars().skip(1).collect());
        Self::Hunk(text.lines().map(split).collect())
    }

    pub(super) fn as_patch(&self, path: &str) -> String {
        let operation = match self {
            Self::Hunk(lines) => {
                let lines = lines.iter().map(|(prefix, text)| format!("{prefix}{text}\n"));
                format!("*** Update File: {path}\n@@\n{}", lines.collect::<String>())
            }
            Self::Write(content) => {
                let lines = content.lines().map(|line| format!("+{line}\n"));
                format!("*** Add File: {path}\n{}", lines.collect::<String>())
            }
        };
        format!("*** Begin Patch\n{operation}*** End Patch")
    }
}

pub(super) fn old_text(hunk: &[(char, String)]) -> String {
    lines_without('+', hunk)
}

pub(super) fn new_text(hunk: &[(char, String)]) -> String {
    lines_without('-', hunk)
}

fn lines_without(left_out: char, hunk: &[(char, String)]) -> String {
    let kept = hunk.iter().filter(|(prefix, _)| *prefix != left_out);
    kept.map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n")
}

pub(super) trait Driver: Sync {
    fn about(&self) -> &'static About;

    /// The name of this way to edit, unless it is the one on the scoreboard.
    fn variant(&self) -> Option<&'static str> {
        None
    }

    fn launch(&self, setting: &Setting<'_>) -> Launch;

    fn read(&self, path: &str) -> ToolCall;

    fn edit(&self, path: &str, edit: &Edit) -> ToolCall;

    /// A call with a patch, if this way to edit takes patches.
    fn patch(&self, _patch: &str) -> Option<ToolCall> {
        None
    }
}
