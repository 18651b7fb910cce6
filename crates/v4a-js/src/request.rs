//! What JavaScript can ask for. `js/native.ts` writes these.

#[cfg(not(target_family = "wasm"))]
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Deserialize;
use v4a::{Options, binding};

use crate::files::FileList;
use crate::objects::Id;
use crate::reply::Fault;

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
    Tools,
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
    /// A root, and those of environments.
    #[cfg(not(target_family = "wasm"))]
    Disk(PathBuf, BTreeMap<String, PathBuf>),
    Host(Option<PathBuf>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Method {
    /// A patch, whether it is parsed, and a directory. This and the next seven start a job.
    Plan(String, bool, PathBuf),
    Apply(String, bool, PathBuf),
    Commit(Id),
    Reject(String),
    /// A checkpoint, and whether to merge.
    Undo(Option<u64>, bool),
    /// A path, and a directory.
    MarkRead(String, PathBuf),
    Call(String),
    Command(String, Vec<String>),
    Checkpoint,
    /// Since this checkpoint.
    Diff(Option<u64>),
    Step(Vec<GivenAnswer>),
    Cancel,
    /// Choices, as JSON.
    Only(String),
    TextEdits,
    /// Of this file. For the next, its bytes come with it.
    Content(PathBuf),
    Amend(PathBuf),
    WithNote(String),
    /// A piece, and whether it is of JSON.
    Push(String, bool),
    Patch,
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Settings {
    profile: String,
    overwrite: bool,
    encoding: Option<String>,
    sync: bool,
    deny: Vec<String>,
    pub(crate) guard_reads: bool,
    pub(crate) concurrency: NonZeroUsize,
    pub(crate) asks_approval: bool,
    pub(crate) history_bytes: Option<u64>,
}

impl Settings {
    pub(crate) fn options(&self) -> Result<Options, Fault> {
        binding::options(
            &self.profile,
            self.overwrite,
            self.encoding.as_deref(),
            self.sync,
            &self.deny,
        )
        .map_err(Fault::Usage)
    }
}

pub(crate) fn profile_options(profile: &str) -> Result<Options, Fault> {
    binding::options(profile, false, None, false, &[]).map_err(Fault::Usage)
}
