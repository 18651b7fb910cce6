//! Why a text is not a patch.

/// A fault in the patch's text.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("line {line}: {kind}")]
#[non_exhaustive]
pub struct ParseError {
    /// What is wrong.
    pub kind: ParseErrorKind,
    /// Where, from 1.
    pub line: usize,
}

/// The faults that a patch's text can have. A `String` is the offending line unless noted.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The envelope is not opened.
    #[error("the patch must start with the line '*** Begin Patch'")]
    MissingBegin,
    /// The envelope is not closed, or text follows it.
    #[error("the patch must end with the line '*** End Patch'; it may have been cut off")]
    MissingEnd,
    /// Part of a patch stands outside any envelope.
    #[error("'{0}' is not between '*** Begin Patch' and '*** End Patch'")]
    OutsideEnvelope(String),
    /// The text around the envelope changes directory, so its paths would mean other files.
    #[error("'{0}' is not run; leave it out and write each path from the working directory")]
    ChangesDirectory(String),
    /// `*** Environment ID:` has no value.
    #[error("'*** Environment ID:' needs a value")]
    EmptyEnvironmentId,
    /// `*** Environment ID:` stands twice.
    #[error("a patch can name only one environment")]
    RepeatedEnvironmentId,
    /// A line stands where an operation must start.
    #[error(
        "expected '*** Add File: PATH', '*** Delete File: PATH' or '*** Update File: PATH', found '{0}'"
    )]
    ExpectedOperation(String),
    /// An Update, of this path, has neither a hunk nor a move.
    #[error("the update of '{0}' has no hunk and no '*** Move to:'")]
    EmptyUpdate(String),
    /// `@@` is followed by no line, but by this operation or else by the end.
    #[error("the '@@' above has no lines after it")]
    EmptyHunk(Option<String>),
    /// A line of a hunk has no prefix.
    #[error("'{line}' has no prefix; start it with ' ' (context), '-' (removed) or '+' (added)")]
    MissingPrefix {
        /// The line.
        line: String,
        /// Whether it is the first line of its hunk.
        first: bool,
    },
    /// An Add holds a line that only a unified diff has.
    #[error("'{0}' belongs to a unified diff. An Add has only the file's lines, each after '+'")]
    UnifiedDiff(String),
    /// A line follows `*** End of File` without `@@`.
    #[error("'{0}' follows '*** End of File'; start a new hunk with '@@'")]
    AfterEndOfFile(String),
    /// The body of a single operation holds a marker.
    #[error("'{0}' cannot stand in the diff of one file")]
    MarkerInBody(String),
    /// The text is past [`crate::ParseOptions::max_bytes`].
    #[error("the patch is larger than the limit of {}", size(*.limit))]
    TooLarge {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The patch is past [`crate::ParseOptions::max_operations`].
    #[error("the patch has more than the limit of {limit} operations")]
    TooManyOperations {
        /// The limit.
        limit: usize,
    },
}

fn size(bytes: usize) -> String {
    match bytes >> 20 {
        mebibytes if mebibytes << 20 == bytes => format!("{mebibytes} MiB"),
        _ => format!("{bytes} bytes"),
    }
}

impl ParseErrorKind {
    pub(crate) fn at(self, line: usize) -> ParseError {
        ParseError { kind: self, line }
    }
}
