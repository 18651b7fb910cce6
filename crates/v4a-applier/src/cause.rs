//! What was tried on a path, and why it failed.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use v4a_matcher::MatchError;

use crate::{Damage, ReplaceError, WindowsPathError};

/// What was being done to a path when it failed.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Attempt {
    /// Reading it for an update, or placing hunks in it.
    Read,
    /// Writing it.
    Write,
    /// Creating the directories above it.
    CreateParents,
    /// Deleting it.
    Delete,
    /// Removing it after its move.
    RemoveOriginal,
    /// Making it the working directory.
    Enter,
    /// Recovering a killed commit.
    Recover,
    /// Putting it back after a failure.
    Undo,
    /// Undoing a commit, which would work if it merged.
    Revert,
    /// Undoing a commit, and keeping later edits.
    Merge,
    /// Undoing an edit because its model asks for that.
    TakeBack,
}

/// Why something failed.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The hunks do not fit the file.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// There is no such file.
    #[error("no such file")]
    Missing {
        /// The path as written, with a close name in place of the missing one.
        suggestion: Option<String>,
    },
    /// The path is a directory.
    #[error("is a directory or a link to one, not a file")]
    Directory,
    /// The path is a FIFO, a socket or a device.
    #[error("is a FIFO, socket or device, not a regular file")]
    Special,
    /// The file exists with other content.
    #[error("already exists with different content")]
    Exists,
    /// The file may not be written.
    #[error("is read-only")]
    ReadOnly,
    /// The file is larger than this limit, in bytes.
    #[error("is larger than the limit of {}", size(*.0))]
    TooLarge(u64),
    /// The path has more names than this limit.
    #[error("is deeper than the limit of {0} levels")]
    TooDeep(usize),
    /// With this path, the patch names more directories than this limit.
    #[error(
        "the patch is past the limit of {0} directories, where long paths count as several; split it"
    )]
    TooManyDirectories(usize),
    /// Windows would not take the path for the file that it seems to name.
    #[error(transparent)]
    WindowsPath(#[from] WindowsPathError),
    /// The path is empty or has a control character.
    #[error("a path cannot be empty or hold a control character")]
    BadPath,
    /// The path is unlikely to mean a file of that very name, for this reason.
    #[error("{0}")]
    UnclearPath(&'static str),
    /// The path starts at a place that only a shell or another system knows, as this says.
    #[error("{0}; write the path from the working directory")]
    ForeignPath(&'static str),
    /// The file has this line, which the Delete does not quote.
    #[error("has lines that its Delete does not quote, such as '{0}'")]
    NotAsQuoted(String),
    /// The file should be executable, and cannot be made so.
    #[error("cannot be given the mode 100755 here")]
    Mode,
    /// The result would be a damaged file.
    #[error(transparent)]
    Damage(#[from] Damage),
    /// The path leads outside this root.
    #[error("leads outside the root {}", .0.display())]
    OutsideRoot(PathBuf),
    /// The path is one of [`crate::ApplyOptions::deny`].
    #[error("access to this path is denied")]
    Denied,
    /// A string was not replaced, or a text not inserted.
    #[error("{error}")]
    Replace {
        /// How many edits of the same request come before the one that failed.
        earlier_edits: usize,
        /// Why it failed.
        error: Box<ReplaceError>,
    },
    /// A file that was only to be created exists.
    #[error("already exists")]
    NotNew,
    /// The path is under `.git`.
    #[error("paths under .git are protected")]
    GitDirectory,
    /// The path has a name that commits use for themselves.
    #[error("names that start with .v4a-journal or .v4a-swap are reserved")]
    Reserved,
    /// The file is not as it was when it was read.
    #[error("has been changed by something else in the meantime")]
    Changed,
    /// Another run held the lock for this long.
    #[error("is still locked by another process after {0:?}")]
    Locked(Duration),
    /// The cancel signal was raised.
    #[error("cancelled")]
    Cancelled,
    /// The journal cannot be trusted, for this reason.
    #[error("cannot be used to recover: {0}; check the tree, then delete this file")]
    BadJournal(&'static str),
    /// The delta does not hold everything that reverting needs.
    #[error("cannot be reverted, because the record of the changes is not exact")]
    Inexact,
    /// The operation builds on an earlier one that was not chosen, or not all of it.
    #[error("builds on another part of the patch that is left out")]
    NeedsOtherPart,
}

fn size(bytes: u64) -> String {
    match bytes >> 30 {
        gibibytes if gibibytes << 30 == bytes => format!("{gibibytes} GiB"),
        _ => format!("{bytes} bytes"),
    }
}
