//! Applies the edits that coding models write: patches (`*** Begin Patch`, Codex's `apply_patch`),
//! string replacements and whole files.
//!
//! Start with a [`Session`]. It plans, commits and undoes edits in a directory, and answers a model's
//! tool calls. An [`AsyncSession`] does the same for files that only your [`Host`] can reach. For
//! one text, there are [`apply_diff`] and [`apply_replace`].
//!
//! A [`Report`] and an [`Error`] both display as the text to send back to the model. Nothing prints,
//! and everything can be used from many threads.
//!
//! ```
//! let dir = tempfile::tempdir()?;
//! let patch = "*** Begin Patch\n*** Add File: hello.txt\n+Hello\n*** End Patch\n";
//! let report = v4a::Session::open(&dir)?.apply(patch)?;
//! assert_eq!(report.to_string(), "Success. Updated the following files:\nA hello.txt\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The features `disk`, `encodings` and `json` are on by default. Without them, the functions on
//! texts and on files in memory remain, for UTF-8.

// Sessions are the only users of some helpers.
#![cfg_attr(not(feature = "json"), allow(dead_code))]

#[cfg(feature = "json")]
#[doc(hidden)]
pub mod binding;
mod codes;
mod diff;
mod edits;
mod error;
mod error_kind;
mod file_names;
mod git_diff;
mod in_memory;
pub mod json;
mod options;
mod plan;
mod progress;
mod report;
mod root;
#[cfg(feature = "json")]
mod session;
#[cfg(feature = "json")]
mod vendors;
mod words;
mod workspace;

use std::collections::BTreeMap;

pub use v4a_applier::{
    BadPattern, Cancel, Change, ChangeKind, Content, Delta, Deny, Durability, Encodings, Host,
    Memory, Recovery,
};
pub use v4a_invocation::Call;
pub use v4a_matcher::Encoding;
pub use v4a_parser::{Occurrences, Patch};

pub use self::codes::{ErrorCode, NoteCode};
#[cfg(feature = "disk")]
pub use self::diff::diff_paths;
pub use self::diff::{DiffError, diff};
pub use self::edits::{apply_replace, create, insert, replace, write};
pub use self::error::Error;
pub use self::error_kind::{ErrorKind, Unseen};
pub use self::options::{Options, Profile, UnknownProfile, Wording};
pub use self::plan::{
    Choice, FileChange, FileEdits, LineChange, Plan, Position, Rejection, TextEdit, TextRange,
};
pub use self::progress::{FileProgress, Progress};
pub use self::report::Report;
#[cfg(feature = "json")]
pub use self::session::{
    AsyncSession, Checkpoint, HistoryLimit, LineRange, Reply, Response, Session, Undo, ViewOptions,
};
#[cfg(feature = "json")]
pub use self::vendors::{Api, freeform_tool, instructions, patch_tool, replace_tool, write_tool};
pub use self::words::printable;
pub use self::workspace::Workspace;

/// What it takes to give a [`Workspace`] a file system of your own.
pub mod applier {
    pub use v4a_applier::{FileKind, FileSystem, Lock, Metadata, Rename, Stat};
}

/// Applies a patch to files held by their relative paths, wholly or not at all.
///
/// ```
/// let mut files = [("f.txt".to_owned(), b"old\n".to_vec())].into();
/// v4a::apply_in_memory("*** Begin Patch\n*** Update File: f.txt\n-old\n+new\n*** End Patch", &mut files)?;
/// assert_eq!(files["f.txt"], b"new\n");
/// # Ok::<(), v4a::Error>(())
/// ```
pub fn apply_in_memory(
    patch: &str,
    files: &mut BTreeMap<String, Vec<u8>>,
) -> Result<Report, Error> {
    Options::safe().apply_in_memory(patch, files)
}

/// Applies hunks that have no envelope and no file marker to one text. An empty diff leaves it.
///
/// ```
/// assert_eq!(v4a::apply_diff("a\nb\n", "@@\n a\n-b\n+c\n")?, "a\nc\n");
/// # Ok::<(), v4a::Error>(())
/// ```
pub fn apply_diff(text: &str, diff: &str) -> Result<String, Error> {
    Options::safe().apply_diff(text, diff)
}

/// The `apply_patch` call that a command line makes, or `None` if it is some other command.
pub fn detect(argv: &[impl AsRef<str>], options: &Options) -> Result<Option<Call>, Error> {
    v4a_invocation::detect(argv, &options.parse).map_err(|error| Error::of_call(error, options))
}

/// Parses a patch, with an error worded as the options say.
pub fn parse<'a>(patch: &'a str, options: &Options) -> Result<Patch<'a>, Error> {
    v4a_parser::parse(patch, &options.parse).map_err(|error| Error::new(error, options))
}

/// Reads a patch as people save it: UTF-8, or UTF-16 with a BOM. Stops at the size limit.
#[cfg(feature = "encodings")]
pub fn read_patch(source: impl std::io::Read, options: &Options) -> Result<String, Error> {
    let mut bytes = Vec::with_capacity(8192);
    let mut source = source.take((options.parse.max_bytes as u64).saturating_add(1));
    let read = std::io::Read::read_to_end(&mut source, &mut bytes);
    read.map_err(|error| Error::new(ErrorKind::Input(error), options))?;
    options.parse.check_size(bytes.len()).map_err(|error| Error::new(error, options))?;
    let invalid = |message: String| {
        let error = std::io::Error::new(std::io::ErrorKind::InvalidData, message);
        Err(Error::new(ErrorKind::Input(error), options))
    };
    if matches!(bytes[..], [1..128, 0, 1..128, 0, ..] | [0, 1..128, 0, 1..128, ..]) {
        return invalid("it is UTF-16 without a byte order mark; save the patch as UTF-8".into());
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line =
                text.lines().position(|line| line.contains('\u{fffd}')).map_or(1, |at| at + 1);
            invalid(format!("line {line} is not valid UTF-8; save the patch as UTF-8"))
        }
    }
}

/// Runs the manual's Rust examples as documentation tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/integrating.md")]
struct Manual;
