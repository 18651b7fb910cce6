//! Writes the patch that turns one file or tree into another.

mod hunks;
#[cfg(feature = "json")]
mod merge;
#[cfg(feature = "disk")]
mod tree;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use v4a_parser::{Author, FileOp, Patch};

#[cfg(feature = "json")]
pub(crate) use self::merge::merge;
pub(crate) use v4a_applier::line_ops;

/// Why there is no patch between two files or trees.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DiffError {
    /// A file or directory could not be read.
    #[error("{}: {source}", path.display())]
    Io {
        /// Which one.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The format has no way to say how a path differs.
    #[error("{path}: a patch cannot express {what}")]
    Inexpressible {
        /// Which one.
        path: String,
        /// What it cannot say.
        what: &'static str,
    },
}

fn inexpressible(path: &str, what: &'static str) -> DiffError {
    DiffError::Inexpressible { path: path.to_owned(), what }
}

/// The patch between two sets of files, held by their relative paths. It is empty text if they are
/// the same. Every hunk has enough context to have one place.
pub fn diff(
    old: &BTreeMap<String, Vec<u8>>,
    new: &BTreeMap<String, Vec<u8>>,
) -> Result<String, DiffError> {
    // Deletions come first, so that a directory can take a file's place.
    let deleted = old.keys().filter(|path| !new.contains_key(*path));
    let mut ops: Vec<_> = deleted.map(FileOp::delete).collect();
    for (path, after) in new {
        match old.get(path) {
            Some(before) if before == after => {}
            Some(before) => {
                let hunks = hunks::between(text(path, before)?, text(path, after)?);
                let hunks = hunks.map_err(|what| inexpressible(path, what))?;
                ops.push(FileOp::Update {
                    path: path.into(),
                    move_to: None,
                    hunks,
                    author: Author::Model,
                });
            }
            None => ops.push(add(path, text(path, after)?, old)?),
        }
    }
    let is_unwritable = |path: &&str| {
        path.is_empty() || path.ends_with(char::is_whitespace) || path.contains(char::is_control)
    };
    if let Some(path) = ops.iter().map(FileOp::path).find(is_unwritable) {
        return Err(inexpressible(
            path,
            "a name with a control character or with space at its end",
        ));
    }
    Ok(if ops.is_empty() { String::new() } else { Patch::new(ops).to_string() })
}

/// The patch between two directories, or between two files. It names a file by `old` as given.
/// Anything named `.git` is skipped.
#[cfg(feature = "disk")]
pub fn diff_paths(
    old: impl AsRef<std::path::Path>,
    new: impl AsRef<std::path::Path>,
) -> Result<String, DiffError> {
    let (old, new) = tree::differing_files(old.as_ref(), new.as_ref())?;
    diff(&old, &new)
}

fn text<'a>(path: &str, bytes: &'a [u8]) -> Result<&'a str, DiffError> {
    let text = std::str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| inexpressible(path, "binary content, or text that is not UTF-8"))
}

fn add<'a>(
    path: &'a str,
    content: &str,
    old: &BTreeMap<String, Vec<u8>>,
) -> Result<FileOp<'a>, DiffError> {
    let directory = format!("{path}/");
    if old
        .range(directory.clone()..)
        .next()
        .is_some_and(|(inside, _)| inside.starts_with(&directory))
    {
        return Err(inexpressible(path, "a directory that becomes a file"));
    }
    if content.contains("\r\n") {
        return Err(inexpressible(path, "CRLF line endings in a new file"));
    }
    if !content.is_empty() && !content.ends_with('\n') {
        return Err(inexpressible(path, "a new file without a final newline"));
    }
    Ok(FileOp::Add {
        path: path.into(),
        content: content.into(),
        is_executable: false,
        author: Author::Model,
    })
}
