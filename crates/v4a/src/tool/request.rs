//! Reads what a call asks for.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use v4a_parser::{FileOp, Patch};

use super::Shape;
use crate::{Call, Choice, Error, ErrorKind, Operation, Options};

pub(crate) enum Request<'a> {
    Patch(Order<'a>),
    /// Of the dry run that has the request's ID: these parts, or all of it.
    Commit(Option<Vec<Choice>>),
    Undo,
    /// Of this environment.
    Diff(Option<&'a str>),
}

/// A patch, and where and whether to apply it.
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
}

/// What is wrong with a call.
type Fault = String;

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
        if !matches!(shape, Shape::Undo | Shape::Diff | Shape::Unknown) {
            // A change whose reply cannot be matched to its call would go unnoticed.
            string(call, shape.id_field())?;
        }
        let order = match shape {
            Shape::Custom => Order::new(Source::Text(string(call, "input")?.into())),
            Shape::ChatCustom => Order::new(Source::Text(string(&call["custom"], "input")?.into())),
            Shape::Function => arguments(&call["arguments"])?,
            Shape::ChatFunction => arguments(&call["function"]["arguments"])?,
            Shape::ToolUse => arguments(&call["input"])?,
            Shape::ApplyPatch => Order::new(Source::Operation(operation(&call["operation"])?)),
            Shape::LocalShell => local_shell(&call["action"])?,
            Shape::Shell => shell(call)?,
            Shape::Commit | Shape::Undo if is_dry_run(call)? => {
                return Err("only a patch can have 'dry_run'".into());
            }
            Shape::Commit => return choices(&call["only"]).map(Self::Commit),
            Shape::Undo => return Ok(Self::Undo),
            Shape::Diff => return optional_string(call, "environment_id").map(Self::Diff),
            Shape::Unknown => {
                return Err(
                    "'type' must be that of a tool call: custom_tool_call, function_call, \
                    apply_patch_call, local_shell_call, shell_call, function, custom or tool_use; \
                    or, in a session, v4a.commit, v4a.undo or v4a.diff"
                        .into(),
                );
            }
        };
        order.under(call).map(Self::Patch)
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
            patch.ops.iter_mut().for_each(|op| move_under(directory.as_ref(), op));
            let under = |path| Path::new(directory).join(path).to_string_lossy().into_owned();
            patch.literal_paths = patch.literal_paths.iter().map(under).collect();
        }
        joined.environment_id = patch.environment_id.take();
        joined.append(patch);
    }
    Ok(joined)
}

fn move_under(directory: &Path, op: &mut FileOp<'_>) {
    let (path, move_to) = match op {
        FileOp::Add { path, .. } | FileOp::Delete { path } => (path, None),
        FileOp::Update { path, move_to, .. } => (path, move_to.as_mut()),
        _ => return,
    };
    for path in std::iter::once(path).chain(move_to) {
        *path = directory.join(&**path).to_string_lossy().into_owned().into();
    }
}

fn string<'a>(object: &'a Value, key: &str) -> Result<&'a str, Fault> {
    object[key].as_str().ok_or_else(|| format!("the call needs '{key}', as a string"))
}

fn optional_string<'a>(object: &'a Value, key: &str) -> Result<Option<&'a str>, Fault> {
    match &object[key] {
        Value::Null => Ok(None),
        value => value.as_str().map(Some).ok_or_else(|| format!("'{key}' must be a string")),
    }
}

/// A `"true"` in quotes must not turn a preview into a write.
fn is_dry_run(object: &Value) -> Result<bool, Fault> {
    ["dry_run", "dryRun"].into_iter().try_fold(false, |is_asked, key| match object[key] {
        Value::Null => Ok(is_asked),
        Value::Bool(value) => Ok(is_asked || value),
        _ => Err(format!("'{key}' must be true or false")),
    })
}

fn choices(only: &Value) -> Result<Option<Vec<Choice>>, Fault> {
    Option::deserialize(only).map_err(|error| format!("'only' must be a list of choices: {error}"))
}

fn arguments(arguments: &Value) -> Result<Order<'static>, Fault> {
    let arguments = match arguments.as_str() {
        Some(text) => Cow::Owned(
            serde_json::from_str(text)
                .map_err(|error| format!("'arguments' is not valid JSON: {error}"))?,
        ),
        None => Cow::Borrowed(arguments),
    };
    let mut patches = ["input", "patch", "patchText"]
        .iter()
        .filter_map(|key| arguments[key].as_str())
        .filter(|text| !text.is_empty());
    let source = match patches.next() {
        Some(patch) if patches.all(|other| other == patch) => Source::Text(patch.to_owned().into()),
        Some(_) => return Err("'arguments' holds two different patches".into()),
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
