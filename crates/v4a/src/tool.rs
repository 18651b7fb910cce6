//! A model's tool calls: their shapes, their replies and the tool's definitions.

mod handler;
mod reply;
mod request;
mod salvage;
mod spec;

pub use self::handler::Handler;
pub use self::reply::Reply;
pub(crate) use self::reply::{Address, Shape};
pub(crate) use self::request::{Order, Request, Source, joined_patch};
pub use self::salvage::salvage;
pub use self::spec::{anthropic_tool, chat_tool, freeform_tool, function_tool, instructions};
