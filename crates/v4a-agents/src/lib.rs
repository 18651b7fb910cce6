//! Puts v4a inside coding agents. This crate is the inside of `v4a install`, `uninstall`, `status`,
//! `log` and `hook`, and is no interface of its own.
//!
//! An agent runs `v4a hook` before each edit. The hook never writes to the project: it works out
//! what v4a would write, and then lets the call pass, rewrites it so that the agent's own tool
//! writes those bytes, or refuses it. The agent's prompts, sandbox and formatter therefore work as
//! they did.
//!
//! | Module | Job |
//! |---|---|
//! | `agents` | One file for each agent: its messages, what its tools write, and where its hook goes |
//! | `edit` | An agent's editing call, in a form that is the same for all |
//! | `planning` | What v4a would write |
//! | `rules` | The options `--deny` and `--encoding` |
//! | `writer` | The parts from which each agent's file predicts what its tools write |
//! | `hook` | Pass, rewrite or refuse |
//! | `install`, `status`, `log` | The commands of those names |

mod agents;
mod command;
mod edit;
mod error;
mod hook;
mod install;
mod log;
mod places;
mod planning;
mod rules;
mod setup;
mod status;
mod writer;

pub use self::command::{Command, HookArgs, InstallArgs, Report, Selection};
pub use self::error::Error;
pub use self::hook::{TIME_LIMIT, answer};
