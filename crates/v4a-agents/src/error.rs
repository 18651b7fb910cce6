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
    /// v4a's own record of its installs cannot be read.
    #[error("{} is damaged: {reason}. Delete it, and run this again", path.display())]
    BadRecord {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// Installing again would drop an option that only the installed hook still knows.
    #[error(
        "the hook in {} has {option}, and v4a has no record of it. Give it again, or uninstall first",
        path.display()
    )]
    ForgottenOption {
        /// The file that holds the hook.
        path: PathBuf,
        /// The option's name.
        option: &'static str,
    },
    /// `--project` would mean the user's own settings.
    #[error(
        "the project would be your home directory. Run this in a repository, or omit --project"
    )]
    HomeIsProject,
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

impl From<v4a::BadPattern> for Error {
    fn from(error: v4a::BadPattern) -> Self {
        Self::BadRule(error.to_string())
    }
}

impl Error {
    pub(crate) fn bad_settings(path: &Path, reason: impl Into<String>) -> Self {
        Self::BadSettings { path: path.to_owned(), reason: reason.into() }
    }

    /// For `map_err`, to name the path that an operation failed on.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}
