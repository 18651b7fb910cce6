//! The model vendors' APIs: how each writes a tool call, its reply and a tool's definition.
//!
//! Each API is one file that implements [`Vendor`]. What a call's arguments mean is the same for all
//! of them, and is in [`arguments`].

mod anthropic;
mod arguments;
mod bedrock;
mod chat;
mod fields;
mod gemini;
mod responses;
mod salvage;
mod search_blocks;
mod tools;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde_json::Value;
use v4a_parser::{FileOp, Patch};

pub(crate) use self::arguments::is_patch_argument;
pub(crate) use self::fields::Fault;
pub use self::fields::parse_json;
pub use self::salvage::salvage;
use self::tools::Tool;
pub use self::tools::{freeform_tool, instructions, patch_tool, replace_tool, write_tool};
use crate::session::ViewOptions;

/// A model vendor's API.
#[derive(Clone, Copy, Debug, Eq, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Api {
    /// OpenAI's Responses API.
    Responses,
    /// OpenAI's Chat Completions API.
    Chat,
    /// Anthropic's Messages API.
    Anthropic,
    /// The Gemini API.
    Gemini,
    /// Bedrock's Converse API.
    Bedrock,
}

impl Api {
    /// Gemini comes first, since it shares the type `function_call` with the Responses API.
    const ALL: [Self; 5] =
        [Self::Gemini, Self::Responses, Self::Chat, Self::Anthropic, Self::Bedrock];

    fn vendor(self) -> &'static dyn Vendor {
        match self {
            Self::Responses => &responses::Responses,
            Self::Chat => &chat::Chat,
            Self::Anthropic => &anthropic::Anthropic,
            Self::Gemini => &gemini::Gemini,
            Self::Bedrock => &bedrock::Bedrock,
        }
    }
}

/// Reads the name that an API has in the other languages, such as `anthropic`.
impl FromStr for Api {
    type Err = serde_json::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(name.into())
    }
}

/// One API's shapes.
pub(crate) trait Vendor: Sync {
    /// Whether the call has one of this API's shapes.
    fn recognises(&self, call: &Value) -> bool;

    /// The ID by which the reply is matched to the call.
    fn id<'a>(&self, call: &'a Value) -> Option<&'a str>;

    /// What the call asks for.
    fn read(&self, call: &Value) -> Result<Order, Fault>;

    /// The item that goes back to the model.
    fn reply(&self, call: &Value, text: String, is_ok: bool) -> Value;

    /// The fields that [`Self::recognises`] and [`Self::reply`] look at, with a dot between levels.
    /// Only these are salvaged from a call whose JSON is broken.
    fn salvaged_fields(&self) -> &'static [&'static str];

    /// A tool's definition.
    fn define(&self, tool: &Tool) -> Value;
}

/// The vendor whose call this is.
pub(crate) fn of_call(call: &Value) -> Option<&'static dyn Vendor> {
    Api::ALL.into_iter().map(Api::vendor).find(|vendor| vendor.recognises(call))
}

/// What a call asks for, with the fields that a harness may add to the call of any API.
pub(crate) fn read(vendor: &dyn Vendor, call: &Value) -> Result<Order, Fault> {
    let mut order = vendor.read(call)?;
    if let Some(outer) = fields::optional_string(call, "workdir")? {
        order.directory = Path::new(outer).join(order.directory);
    }
    for key in ["dry_run", "dryRun"] {
        order.is_dry_run |= fields::flag(key, &call[key])?;
    }
    if let Action::View { options, .. } = &mut order.action {
        let of_harness = fields::optional_count("max_characters", &call["max_characters"])?;
        options.max_characters = options.max_characters.into_iter().chain(of_harness).min();
    }
    Ok(order)
}

/// What a model asks for, and where and whether to do it.
pub(crate) struct Order {
    pub(crate) action: Action,
    pub(crate) directory: PathBuf,
    pub(crate) is_dry_run: bool,
}

pub(crate) enum Action {
    /// A patch's text, and the file that the call says it is for, if it names one.
    Patch {
        text: String,
        file: Option<String>,
    },
    /// An operation without lines, and its lines as text.
    Operation {
        op: FileOp<'static>,
        diff: String,
    },
    /// The argv of each command.
    Commands(Vec<Vec<String>>),
    /// Replacements, an insertion or a write.
    Edits(Patch<'static>),
    View {
        path: String,
        options: ViewOptions,
    },
    UndoEdit {
        path: String,
    },
}

impl From<Action> for Order {
    fn from(action: Action) -> Self {
        Self { action, directory: PathBuf::new(), is_dry_run: false }
    }
}

impl Order {
    fn of_patch(text: &str) -> Self {
        Action::Patch { text: text.into(), file: None }.into()
    }
}
