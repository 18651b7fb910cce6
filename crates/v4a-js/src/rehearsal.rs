//! The playground's run: an edit in a directory that exists only in memory.
//!
//! Unlike `apply_in_memory`, it has a world around its root, file modes and empty directories, as
//! the program has on disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;
use v4a::applier::{FileKind, FileSystem, Metadata};
use v4a::json::Outcome;
use v4a::{Error, ErrorKind, Memory, Occurrences, Options};

use crate::reply::{Fault, Reply};

/// Each file's text by its absolute path. An empty directory has no text.
type Leaves = BTreeMap<PathBuf, Option<String>>;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Edit {
    Patch { patch: String },
    Replace { path: String, old: String, new: String, all: bool },
}

/// Replies with the outcome, and with all that exists afterwards.
pub(crate) fn run(
    root: &Path,
    files: Vec<(PathBuf, String)>,
    mut options: Options,
    edit: &Edit,
) -> Result<Reply, Fault> {
    options.apply.has_modes = true;
    let memory = Memory::with_root(root);
    let failed = |cause| Error::new(ErrorKind::Input(cause), &options);
    for (path, text) in files {
        write(&memory, &root.join(path), text).map_err(failed)?;
    }
    let patch = match edit {
        Edit::Patch { patch } => v4a::parse(patch, &options),
        Edit::Replace { path, old, new, all } => {
            let occurrences = if *all { Occurrences::All } else { Occurrences::ONE };
            Ok(v4a::replace(path, old, new, occurrences))
        }
    };
    let outcome = Outcome::with_diff_of(&patch.and_then(|patch| options.apply_to(&memory, &patch)));
    let mut leaves = Leaves::new();
    collect(&memory, Path::new("/"), &mut leaves).map_err(failed)?;
    Reply::of(json!([outcome, leaves]))
}

fn write(memory: &Memory, path: &Path, text: String) -> io::Result<()> {
    for directory in Vec::from_iter(path.ancestors().skip(1)).into_iter().rev() {
        if memory.stat(directory)?.is_none() {
            memory.create_dir(directory)?;
        }
    }
    memory.create(path, &text.into_bytes().into(), Metadata::Default)
}

fn collect(memory: &Memory, path: &Path, leaves: &mut Leaves) -> io::Result<()> {
    if memory.stat(path)?.is_some_and(|stat| stat.kind == FileKind::File) {
        let (content, _) = memory.read(path, u64::MAX)?;
        leaves.insert(path.into(), Some(String::from_utf8_lossy(&content.bytes()).into()));
        return Ok(());
    }
    let names = memory.list(path)?;
    if names.is_empty() {
        leaves.insert(path.into(), None);
    }
    names.iter().try_for_each(|name| collect(memory, &path.join(name), leaves))
}
