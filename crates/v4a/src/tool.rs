//! A model's tool calls: their shapes, their replies and the tools' definitions.

mod editors;
mod fields;
mod reply;
mod request;
mod salvage;
mod spec;
mod view;

pub(crate) use self::editors::EditorCall;
pub use self::reply::Reply;
pub(crate) use self::reply::{Address, Shape};
pub(crate) use self::request::{Order, Request, Source, Verdict, joined_patch};
pub use self::salvage::salvage;
pub use self::spec::{
    Api, anthropic_tool, bedrock_tool, chat_tool, freeform_tool, function_tool, gemini_tool,
    instructions, replace_tool, write_tool,
};
pub(crate) use self::view::show;
