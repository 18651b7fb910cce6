//! Reads the wire shapes of tool calls.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value};
use v4a_parser::{FileOp, Patch};

use crate::{Error, Options};

/// One operation whose path is given apart from its diff, as in an `apply_patch_call`. Neither can
/// bring in a second operation.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Operation<'a> {
    /// Creates a file.
    Create {
        /// The file.
        path: &'a str,
        /// Its lines, each after a `+`.
        diff: &'a str,
    },
    /// Changes a file.
    Update {
        /// The file.
        path: &'a str,
        /// Hunks, with no envelope.
        diff: &'a str,
        /// Where the file moves to, if it does.
        move_to: Option<&'a str>,
    },
    /// Deletes a file.
    Delete {
        /// The file.
        path: &'a str,
    },
}

impl<'a> Operation<'a> {
    pub(crate) fn parse(self, options: &Options) -> Result<Patch<'a>, Error> {
        let (op, diff) = match self {
            Self::Create { path, diff } => {
                (FileOp::Add { path: path.into(), content: String::new() }, diff)
            }
            Self::Update { path, diff, move_to } => (
                FileOp::Update {
                    path: path.into(),
                    move_to: move_to.map(Into::into),
                    hunks: Vec::new(),
                },
                diff,
            ),
            Self::Delete { path } => (FileOp::Delete { path: path.into() }, ""),
        };
        v4a_parser::parse_body(op, diff, &options.parse).map_err(|error| Error::new(error, options))
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Shape {
    Custom,
    Function,
    ApplyPatch,
    Unknown,
}

pub(super) enum Request<'a> {
    Patch { text: Cow<'a, str>, workdir: Option<String> },
    Operation(Operation<'a>),
    Command { argv: Vec<String>, workdir: Option<String> },
}

impl Shape {
    pub(super) fn of(call: &Value) -> Self {
        match call["type"].as_str() {
            Some("custom_tool_call") => Self::Custom,
            Some("function_call") => Self::Function,
            Some("apply_patch_call") => Self::ApplyPatch,
            _ => Self::Unknown,
        }
    }

    pub(super) fn reply_type(self) -> &'static str {
        match self {
            Self::Custom => "custom_tool_call_output",
            Self::Function => "function_call_output",
            Self::ApplyPatch => "apply_patch_call_output",
            Self::Unknown => "error",
        }
    }

    /// On failure, what is wrong with the call.
    pub(super) fn request(self, call: &Value) -> Result<Request<'_>, String> {
        if self != Self::Unknown {
            // A change whose reply cannot be matched to its call would go unnoticed.
            string(call, "call_id")?;
        }
        match self {
            Self::Custom => {
                Ok(Request::Patch { text: string(call, "input")?.into(), workdir: None })
            }
            Self::Function => arguments(&call["arguments"]),
            Self::ApplyPatch => operation(&call["operation"]).map(Request::Operation),
            Self::Unknown => {
                Err("'type' must be custom_tool_call, function_call or apply_patch_call".into())
            }
        }
    }
}

fn string<'a>(object: &'a Value, key: &str) -> Result<&'a str, String> {
    object[key].as_str().ok_or_else(|| format!("the call needs '{key}', as a string"))
}

fn arguments(arguments: &Value) -> Result<Request<'static>, String> {
    let arguments = match arguments.as_str() {
        Some(text) => serde_json::from_str(text)
            .map_err(|error| format!("'arguments' is not valid JSON: {error}"))?,
        None => arguments.clone(),
    };
    let workdir = arguments["workdir"].as_str().map(Into::into);
    let mut patches = ["input", "patch", "patchText"]
        .iter()
        .filter_map(|key| arguments[key].as_str())
        .filter(|text| !text.is_empty());
    if let Some(patch) = patches.next() {
        let agree = patches.all(|other| other == patch);
        return agree
            .then(|| Request::Patch { text: patch.to_owned().into(), workdir })
            .ok_or("'arguments' holds two different patches".into());
    }
    let argv = serde_json::from_value(arguments["command"].clone());
    let argv = argv.map_err(|_| "'arguments' needs the patch, as a string in 'input'")?;
    Ok(Request::Command { argv, workdir })
}

fn operation(operation: &Value) -> Result<Operation<'_>, String> {
    let (path, diff) = (string(operation, "path"), string(operation, "diff"));
    match operation["type"].as_str() {
        Some("create_file") => Ok(Operation::Create { path: path?, diff: diff? }),
        Some("update_file") => Ok(Operation::Update {
            path: path?,
            diff: diff?,
            move_to: operation["move_to"].as_str(),
        }),
        Some("delete_file") => Ok(Operation::Delete { path: path? }),
        _ => Err("'operation' needs a 'type' of create_file, update_file or delete_file".into()),
    }
}

/// The `type` and `call_id` that stand before the fault in broken JSON, so that it gets its reply.
pub(super) fn salvage(text: &[u8]) -> Value {
    struct Salvage<'a>(&'a mut Map<String, Value>);

    impl<'de> Visitor<'de> for Salvage<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a tool call")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            while let Some(key) = map.next_key::<String>()? {
                if key == "type" || key == "call_id" {
                    self.0.insert(key, map.next_value()?);
                } else {
                    map.next_value::<IgnoredAny>()?;
                }
            }
            Ok(())
        }
    }

    let mut found = Map::new();
    let _ = serde_json::Deserializer::from_slice(text).deserialize_map(Salvage(&mut found));
    found.into()
}
