//! Why a command of this crate failed.

use std::io;
use std::path::{Path, PathBuf};

/// Why a command failed. It displays as a message for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No agent was named, and none was found.
    #[error("found no agent on this machine. Name one: {0}")]
    NoAgent(String),
    /// The user has no home directory.
    #[error("cannot find the home directory. Set HOME")]
    NoHome,
    /// A file or a directory could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A file of settings is not what the agent's manual describes.
    #[error("{} was left alone, because {reason}. Correct it, and run this again", path.display())]
    BadSettings {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The name that the hook needs is taken by someone else's file.
    #[error("{} was left alone, because v4a did not write it. Move it, and run this again", .0.display())]
    ForeignFile(PathBuf),
    /// The path of this program, or an option, cannot be written into an agent's settings.
    #[error("{0:?} cannot be part of a hook's command")]
    BadCommand(String),
    /// `--deny` or `--encoding` has a value that v4a does not accept.
    #[error("{0}")]
    BadRule(String),
}

impl Error {
    /// For `map_err`, to name the path that an operation failed on.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}
