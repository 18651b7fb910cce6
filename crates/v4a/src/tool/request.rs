//! Reads what a call asks for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use v4a_parser::{FileOp, Patch};

use super::Shape;
use super::editors::{self, EditorCall};
use super::fields::{Fault, flag, optional_string, string};
use crate::arguments::PATCH_KEYS;
use crate::{Call, Choice, Error, ErrorKind, Operation, Options};

pub(crate) enum Request<'a> {
    Order(Order<'a>),
    /// Of the dry run that has the request's ID.
    Commit(Verdict<'a>),
    Undo {
        to: Option<u64>,
        merge: bool,
    },
    Diff {
        environment: Option<&'a str>,
        since: Option<u64>,
    },
    Checkpoint,
    /// A path, and the directory that it starts from.
    MarkRead(&'a str, PathBuf),
}

/// What a reviewer says of a dry run.
pub(crate) struct Verdict<'a> {
    pub(crate) only: Option<Vec<Choice>>,
    pub(crate) amend: BTreeMap<String, String>,
    pub(crate) note: Option<&'a str>,
    pub(crate) reject: Option<&'a str>,
}

/// What a model asks for, and where and whether to do it.
pub(crate) struct Order<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) directory: PathBuf,
    pub(crate) is_dry_run: bool,
}

pub(crate) enum Source<'a> {
    Text(Cow<'a, str>),
    Operation(Operation<'a>),
    /// The argv of each.
    Commands(Vec<Vec<String>>),
    Editor(EditorCall),
}

impl<'a> Request<'a> {
    pub(crate) fn of(call: &'a Value, shape: Shape) -> Result<Self, ErrorKind> {
        match call["status"].as_str() {
            Some(status @ ("in_progress" | "incomplete")) if shape != Shape::Unknown => {
                Err(ErrorKind::UnfinishedCall(status.into()))
            }
            _ => Self::read(call, shape).map_err(ErrorKind::BadCall),
        }
    }

    fn read(call: &'a Value, shape: Shape) -> Result<Self, Fault> {
        if shape.needs_id() {
            // A change whose reply cannot be matched to its call would go unnoticed.
            string(shape.body(call), shape.id_field())?;
        }
        let order = match shape {
            Shape::Custom => Order::new(Source::Text(string(call, "input")?.into())),
            Shape::ChatCustom => Order::new(Source::Text(string(&call["custom"], "input")?.into())),
            Shape::Function => arguments(&call["arguments"])?,
            Shape::ChatFunction => arguments(&call["function"]["arguments"])?,
            Shape::ToolUse | Shape::Bedrock => arguments(&shape.body(call)["input"])?,
            Shape::Gemini => arguments(&shape.body(call)["args"])?,
            Shape::ApplyPatch => Order::new(Source::Operation(operation(&call["operation"])?)),
            Shape::LocalShell => local_shell(&call["action"])?,
            Shape::Shell => shell(call)?,
            Shape::Commit | Shape::Undo if is_dry_run(call)? => {
                return Err("only a patch can have 'dry_run'".into());
            }
            Shape::Commit => return Verdict::of(call).map(Self::Commit),
            Shape::Undo => {
                return Ok(Self::Undo {
                    to: checkpoint(call, "to")?,
                    merge: flag(call, &["merge"])?,
                });
            }
            Shape::Diff => {
                let environment = optional_string(call, "environment_id")?;
                return Ok(Self::Diff { environment, since: checkpoint(call, "since")? });
            }
            Shape::Checkpoint => return Ok(Self::Checkpoint),
            Shape::MarkRead => {
                let directory = optional_string(call, "workdir")?.unwrap_or_default();
                return Ok(Self::MarkRead(string(call, "path")?, directory.into()));
            }
            Shape::Unknown => {
                return Err(
                    "'type' must be that of a tool call: custom_tool_call, function_call, \
                    apply_patch_call, local_shell_call, shell_call, function, custom or tool_use; \
                    or, in a session, v4a.commit, v4a.undo, v4a.diff, v4a.checkpoint or v4a.mark_read. \
                    Gemini's call has 'functionCall' instead, and Bedrock's 'toolUse'"
                        .into(),
                );
            }
        };
        order.under(call).map(Self::Order)
    }
}

impl<'a> Order<'a> {
    fn new(source: Source<'a>) -> Self {
        Self { source, directory: PathBuf::new(), is_dry_run: false }
    }

    /// Takes `workdir` and `dry_run` from an object around what was read so far.
    fn under(mut self, object: &Value) -> Result<Self, Fault> {
        if let Some(outer) = optional_string(object, "workdir")? {
            self.directory = Path::new(outer).join(self.directory);
        }
        self.is_dry_run |= is_dry_run(object)?;
        Ok(self)
    }
}

impl Source<'_> {
    /// The calls that the commands make. If any is some other command, none is applied.
    pub(crate) fn detect(&self, options: &Options) -> Result<Vec<Call>, Error> {
        let Self::Commands(commands) = self else { return Ok(Vec::new()) };
        let not_a_patch = || {
            Error::new(
                ErrorKind::BadCall("the command is not a call of apply_patch".into()),
                options,
            )
        };
        commands.iter().map(|argv| crate::detect(argv, options)?.ok_or_else(not_a_patch)).collect()
    }
}

/// One patch that does what the calls would do in turn, so that they stand or fall together.
pub(crate) fn joined_patch<'a>(calls: &'a [Call], options: &Options) -> Result<Patch<'a>, Error> {
    if calls.windows(2).any(|pair| pair[0].environment_id != pair[1].environment_id) {
        let why = "the commands name different environments; send them one by one";
        return Err(Error::new(ErrorKind::BadCall(why.into()), options));
    }
    let mut joined = Patch::default();
    for call in calls {
        let mut patch = crate::parse(&call.patch, options)?;
        if let Some(directory) = &call.workdir {
            let under = |path: &str| Path::new(directory).join(path).to_string_lossy().into_owned();
            patch
                .ops
                .iter_mut()
                .flat_map(FileOp::paths_mut)
                .for_each(|path| *path = under(path).into());
            patch.literal_paths = patch.literal_paths.iter().map(|path| under(path)).collect();
        }
        joined.environment_id = patch.environment_id.take();
        joined.append(patch);
    }
    Ok(joined)
}

fn is_dry_run(object: &Value) -> Result<bool, Fault> {
    flag(object, &["dry_run", "dryRun"])
}

fn checkpoint(request: &Value, key: &str) -> Result<Option<u64>, Fault> {
    Option::deserialize(&request[key])
        .map_err(|_| format!("'{key}' must be the number of a checkpoint"))
}

impl<'a> Verdict<'a> {
    fn of(request: &'a Value) -> Result<Self, Fault> {
        let only = Option::deserialize(&request["only"])
            .map_err(|error| format!("'only' must be a list of choices: {error}"))?;
        let amend = Option::deserialize(&request["amend"])
            .map_err(|_| "'amend' must give the text of each file, by its path")?;
        let (note, reject) =
            (optional_string(request, "note")?, optional_string(request, "reject")?);
        Ok(Self { only, amend: amend.unwrap_or_default(), note, reject })
    }
}

fn arguments(arguments: &Value) -> Result<Order<'static>, Fault> {
    let arguments = match arguments.as_str() {
        Some(text) => Cow::Owned(
            serde_json::from_str(text)
                .map_err(|error| format!("'arguments' is not valid JSON: {error}"))?,
        ),
        None => Cow::Borrowed(arguments),
    };
    let mut patches =
        PATCH_KEYS.iter().filter_map(|key| arguments[key].as_str()).filter(|text| !text.is_empty());
    let source = match patches.next() {
        Some(patch) if patches.all(|other| other == patch) => Source::Text(patch.to_owned().into()),
        Some(_) => return Err("'arguments' holds two different patches".into()),
        None if let Some(call) = editors::read(&arguments) => Source::Editor(call?),
        None => {
            let found = ["command", "cmd"].iter().find_map(|key| argv(&arguments[key]));
            Source::Commands(vec![
                found.ok_or("'arguments' needs the patch, as a string in 'input'")?,
            ])
        }
    };
    Order::new(source).under(&arguments)
}

/// A command is an argv, or a script for a shell.
fn argv(command: &Value) -> Option<Vec<String>> {
    match command.as_str() {
        Some(script) => Some(["bash", "-lc", script].map(Into::into).into()),
        None => Vec::deserialize(command).ok(),
    }
}

fn local_shell(action: &Value) -> Result<Order<'static>, Fault> {
    let argv = argv(&action["command"]).ok_or("'action' needs 'command', as a list of strings")?;
    let directory = optional_string(action, "working_directory")?.unwrap_or_default().into();
    Ok(Order { directory, ..Order::new(Source::Commands(vec![argv])) })
}

fn shell(call: &Value) -> Result<Order<'static>, Fault> {
    if call["environment"]["type"].as_str().is_some_and(|kind| kind != "local") {
        return Err("the call is for a hosted container, not for these files".into());
    }
    let commands = call["action"]["commands"].as_array().filter(|commands| !commands.is_empty());
    let commands = commands.and_then(|commands| commands.iter().map(argv).collect());
    Ok(Order::new(Source::Commands(
        commands.ok_or("'action' needs 'commands', as a list of strings")?,
    )))
}

fn operation(operation: &Value) -> Result<Operation<'_>, Fault> {
    let (path, diff) = (string(operation, "path"), string(operation, "diff"));
    match operation["type"].as_str() {
        Some("create_file") => Ok(Operation::Create { path: path?, diff: diff? }),
        Some("update_file") => {
            let move_to = destination(operation)?;
            // A plain move needs no diff.
            let is_plain_move = move_to.is_some() && operation["diff"].is_null();
            Ok(Operation::Update {
                path: path?,
                diff: if is_plain_move { "" } else { diff? },
                move_to,
            })
        }
        Some("delete_file") => Ok(Operation::Delete { path: path? }),
        _ => Err("'operation' needs a 'type' of create_file, update_file or delete_file".into()),
    }
}

fn destination(operation: &Value) -> Result<Option<&str>, Fault> {
    match (optional_string(operation, "move_to")?, optional_string(operation, "moveTo")?) {
        (Some(one), Some(other)) if one != other => Err("'move_to' and 'moveTo' differ".into()),
        (one, other) => Ok(one.or(other)),
    }
}
