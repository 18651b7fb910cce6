//! The native half of the npm package, built as a Node addon and as WebAssembly.
//!
//! Both have the same few calls, and only convert arguments for [`v4a::binding`]. Requests and
//! replies are JSON with bytes beside it. `applyDiff` has a short path of its own.

#[cfg(not(target_family = "wasm"))]
mod addon;
mod files;
mod objects;
#[cfg(target_family = "wasm")]
mod rehearsal;
mod reply;
mod request;
mod serve;
mod splice;
#[cfg(target_family = "wasm")]
mod wasm;
