//! What the library adds to the engine: diffs, turns, tool calls and messages.

mod codes;
mod forms;
#[cfg(unix)]
mod git;
#[cfg(unix)]
mod git_names;
mod messages;
mod specification;
mod tool_calls;
mod written_patches;

use std::collections::BTreeMap;

type Files = BTreeMap<String, Vec<u8>>;

fn patch(body: &str) -> String {
    format!("*** Begin Patch\n{body}*** End Patch\n")
}

fn files(texts: &[(&str, &str)]) -> Files {
    texts.iter().map(|(path, text)| (path.to_string(), text.as_bytes().into())).collect()
}
