//! An agent's editing call, in a form that is the same for all agents.
//!
//! The agents differ mostly in the names of their tools and arguments, so each describes those in a
//! [`Tools`] table, which reads a call into an [`Edit`] and writes one back.

use std::path::Path;

use serde_json::{Value, json};

/// A tool call that an agent is about to make.
pub(crate) struct Call<'a> {
    pub(crate) tool: &'a str,
    pub(crate) arguments: &'a Value,
    /// Where relative paths start.
    pub(crate) directory: &'a Path,
    /// Where the agent's session started, which the model's `cd` does not change.
    pub(crate) session_directory: &'a Path,
    /// Whether the tool can be handed the very bytes to write, for a file that is not UTF-8.
    pub(crate) accepts_bytes: bool,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Edit {
    Replace { path: String, replacements: Vec<Replacement>, all: bool },
    Write { path: String, content: String },
    Patch(String),
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Replacement {
    pub(crate) old: String,
    pub(crate) new: String,
}

impl Edit {
    /// The paths as the model wrote them.
    pub(crate) fn paths(&self) -> Vec<&str> {
        match self {
            Self::Replace { path, .. } | Self::Write { path, .. } => vec![path],
            Self::Patch(patch) => {
                let markers = patch.lines().filter(|line| line.trim_start().starts_with("*** "));
                markers.filter_map(|line| Some(line.split_once(": ")?.1.trim())).collect()
            }
        }
    }

    /// All the text that the model sent.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Replace { replacements, .. } => {
                replacements.iter().map(|it| format!("{}\n{}\n", it.old, it.new)).collect()
            }
            Self::Write { content, .. } => content.clone(),
            Self::Patch(patch) => patch.clone(),
        }
    }
}

/// The names of an agent's editing tools and of their arguments.
pub(crate) struct Tools {
    pub(crate) replace: Option<ReplaceTool>,
    pub(crate) write: Option<WriteTool>,
    pub(crate) patch: Option<PatchTool>,
}

pub(crate) struct ReplaceTool {
    pub(crate) name: &'static str,
    pub(crate) path: &'static str,
    pub(crate) old: &'static str,
    pub(crate) new: &'static str,
    /// The flag that replaces every occurrence, if the tool has one.
    pub(crate) all: Option<&'static str>,
    /// The list that holds the old and new texts, if the tool takes several.
    pub(crate) list: Option<&'static str>,
}

pub(crate) struct WriteTool {
    pub(crate) name: &'static str,
    pub(crate) path: &'static str,
    pub(crate) content: &'static str,
    /// If not, the tool only creates files.
    pub(crate) replaces_files: bool,
}

pub(crate) struct PatchTool {
    pub(crate) name: &'static str,
    /// The argument that holds the patch. `None` if the patch comes as bare text.
    pub(crate) text: Option<&'static str>,
    /// Whether `*** Add File:` is this agent's way to rewrite a file.
    pub(crate) add_replaces_files: bool,
}

impl Tools {
    /// `None` for any other tool, and for arguments that the agent itself will reject.
    pub(crate) fn read(&self, call: &Call<'_>) -> Option<Edit> {
        let arguments = call.arguments;
        if let Some(tool) = self.replace.as_ref().filter(|tool| tool.name == call.tool) {
            return tool.read(arguments);
        }
        if let Some(tool) = self.write.as_ref().filter(|tool| tool.name == call.tool) {
            let path = text(arguments, tool.path)?;
            let content = text(arguments, tool.content)?;
            return Some(Edit::Write { path, content });
        }
        let tool = self.patch.as_ref().filter(|tool| tool.name == call.tool)?;
        match tool.text {
            Some(name) => text(arguments, name).map(Edit::Patch),
            None => arguments.as_str().map(|patch| Edit::Patch(patch.to_owned())),
        }
    }

    /// The call's arguments with `edit` in place of the model's. Other arguments are kept.
    pub(crate) fn arguments(&self, call: &Call<'_>, edit: &Edit) -> Option<Value> {
        let mut arguments = call.arguments.as_object().cloned().unwrap_or_default();
        let mut set = |name: &str, value: Value| arguments.insert(name.to_owned(), value);
        match edit {
            Edit::Replace { path, replacements, all } => {
                let tool = self.replace.as_ref()?;
                set(tool.path, json!(path));
                if let Some(flag) = tool.all {
                    set(flag, json!(all));
                }
                if let Some(list) = tool.list {
                    let item = |it: &Replacement| json!({tool.old: it.old, tool.new: it.new});
                    set(list, replacements.iter().map(item).collect());
                } else {
                    let [replacement] = &replacements[..] else { return None };
                    set(tool.old, json!(replacement.old));
                    set(tool.new, json!(replacement.new));
                }
            }
            Edit::Write { path, content } => {
                let tool = self.write.as_ref()?;
                set(tool.path, json!(path));
                set(tool.content, json!(content));
            }
            Edit::Patch(patch) => match self.patch.as_ref()?.text {
                Some(name) => {
                    set(name, json!(patch));
                }
                None => return Some(json!(patch)),
            },
        }
        Some(Value::Object(arguments))
    }
}

impl ReplaceTool {
    fn read(&self, arguments: &Value) -> Option<Edit> {
        let replacement = |item: &Value| {
            Some(Replacement { old: text(item, self.old)?, new: text(item, self.new)? })
        };
        let replacements: Vec<_> = match self.list {
            Some(list) => {
                arguments[list].as_array()?.iter().map(replacement).collect::<Option<_>>()?
            }
            None => vec![replacement(arguments)?],
        };
        let all = match self.all.map(|flag| &arguments[flag]) {
            None | Some(Value::Null) => false,
            Some(flag) => flag.as_bool()?,
        };
        if replacements.is_empty() {
            return None;
        }
        Some(Edit::Replace { path: text(arguments, self.path)?, replacements, all })
    }
}

fn text(arguments: &Value, name: &str) -> Option<String> {
    arguments[name].as_str().map(str::to_owned)
}
