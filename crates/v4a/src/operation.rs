//! One operation, apart from any envelope.

use v4a_parser::{FileOp, Patch};

use crate::{Error, Options};

/// One operation whose path is given apart from its diff, as in an `apply_patch_call`. Neither can
/// bring in a second operation.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Operation<'a> {
    /// Creates a file.
    Create {
        /// The file.
        path: &'a str,
        /// Its lines, each after a `+`.
        diff: &'a str,
    },
    /// Changes a file.
    Update {
        /// The file.
        path: &'a str,
        /// Hunks, with no envelope.
        diff: &'a str,
        /// Where the file moves to, if it does.
        move_to: Option<&'a str>,
    },
    /// Deletes a file.
    Delete {
        /// The file.
        path: &'a str,
    },
}

impl<'a> Operation<'a> {
    pub(crate) fn parse(self, options: &Options) -> Result<Patch<'a>, Error> {
        let (op, diff) = match self {
            Self::Create { path, diff } => {
                (FileOp::Add { path: path.into(), content: String::new() }, diff)
            }
            Self::Update { path, diff, move_to } => (
                FileOp::Update {
                    path: path.into(),
                    move_to: move_to.map(Into::into),
                    hunks: Vec::new(),
                },
                diff,
            ),
            Self::Delete { path } => (FileOp::Delete { path: path.into() }, ""),
        };
        v4a_parser::parse_body(op, diff, &options.parse).map_err(|error| Error::new(error, options))
    }
}
