//! What JavaScript can ask for. `js/native.ts` writes these.

#[cfg(not(target_family = "wasm"))]
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use v4a::binding::Settings;

use crate::files::FileList;
use crate::objects::Id;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    /// A patch, files, settings, and whether the diff is wanted.
    ApplyInMemory(String, FileList, Settings, bool),
    /// For the playground: a root, the texts in it, a profile and an edit.
    #[cfg(target_family = "wasm")]
    Rehearse(PathBuf, Vec<(PathBuf, String)>, String, crate::rehearsal::Edit),
    /// A text, the old and the new string, and whether to replace all.
    Replace(String, String, String, bool),
    /// A diff and a profile.
    Create(String, String),
    /// A patch and a profile.
    Parse(String, String),
    /// The old files and the new.
    Diff(FileList, FileList),
    /// An argv and a profile.
    Detect(Vec<String>, String),
    /// The JSON of a request for a tool's definition.
    Tool(String),
    /// The refusal of input that could not be sent, for this reason.
    Refuse(String),
    /// A profile.
    NewStream(String),
    NewSession(Place, Settings),
    Use(Id, Method),
    Dispose(Id),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Place {
    /// The first root, further roots, and those of environments.
    #[cfg(not(target_family = "wasm"))]
    Disk(PathBuf, Vec<PathBuf>, BTreeMap<String, PathBuf>),
    Host(Option<PathBuf>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Method {
    /// Starts a job of a session: the JSON of its request, and the plan that it is about. The
    /// JSON of a tool call comes as its bytes.
    Start(String, Option<Id>),
    Step(Vec<GivenAnswer>),
    Cancel,
    /// The JSON of a request to a plan. Any bytes come with it.
    Ask(String),
    /// A piece of a stream, and whether it is of JSON.
    Push(String, bool),
    Mark,
    TextAt(usize),
    PatchAt(usize),
    Progress,
    Finish,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum GivenAnswer {
    /// Its name, and how many of the bytes that come with the request are its own.
    Named(String, Option<usize>),
    Plan(Id),
}
