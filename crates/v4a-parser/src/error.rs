//! Why a text is not a patch.

/// A fault in the patch's text.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct ParseError {
    /// What is wrong.
    pub kind: ParseErrorKind,
    /// Where, from 1.
    pub line: usize,
}

/// The faults that a patch's text can have. A `String` is the offending line unless noted.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum ParseErrorKind {
    /// The envelope is not opened.
    #[error("the patch must start with the line '*** Begin Patch'")]
    MissingBegin,
    /// The envelope is not closed, or text follows it.
    #[error("the patch must end with the line '*** End Patch'; it may have been cut off")]
    MissingEnd,
    /// Part of a patch is outside any envelope.
    #[error("'{0}' is not between '*** Begin Patch' and '*** End Patch'")]
    OutsideEnvelope(String),
    /// The text around the envelope changes directory, so its paths would mean other files.
    #[error("'{0}' is not run; leave it out and write each path from the working directory")]
    ChangesDirectory(String),
    /// `*** Environment ID:` has no value.
    #[error("'*** Environment ID:' needs a value")]
    EmptyEnvironmentId,
    /// `*** Environment ID:` occurs twice.
    #[error("a patch can name only one environment")]
    RepeatedEnvironmentId,
    /// A line is where an operation must start.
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
    /// An operation holds a line of a unified diff that does not suit it.
    #[error(
        "'{0}' belongs to a unified diff that says something else than the operation above it. Leave it out, or if it is text of the file, put '+' before it"
    )]
    UnifiedDiff(String),
    /// A line follows `*** End of File` without `@@`.
    #[error("'{0}' follows '*** End of File'; start a new hunk with '@@'")]
    AfterEndOfFile(String),
    /// The body of a single operation holds a marker.
    #[error("'{0}' cannot be in the diff of one file")]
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
    /// The patch is past [`crate::ParseOptions::max_lines`].
    #[error("the patch has more than the limit of {limit} lines")]
    TooManyLines {
        /// The limit.
        limit: usize,
    },
    /// A unified diff ends in the middle of a change, and nothing closes it.
    #[error(
        "the diff's last hunk has fewer lines than its header counts, so it may have been cut off. Send all of it; if this is all, correct the counts or put it in a code fence"
    )]
    CutOffDiff,
    /// A unified diff asks for what a patch cannot do.
    #[error("'{line}' {what}")]
    Unsupported {
        /// What it asks for.
        what: Unsupported,
        /// The first line of that file's header.
        line: String,
    },
    /// The header of a unified diff, from this line on, does not name one file.
    #[error(
        "the header at '{0}' does not name one file. Give '---' and '+++' the same path, or to move a file, write 'diff --git', 'rename from' and 'rename to' above them"
    )]
    UnclearNames(String),
    /// An Add has context or removed lines.
    #[error(
        "'{0}' is a line of a hunk, but the file is being added. To change a file use '*** Update File:'; to create one, put '+' before each of its lines"
    )]
    HunkInAdd(String),
    /// A line at the edge of an Add lacks its `+`, and reads as a remark.
    #[error(
        "'{0}' reads as a remark. Leave it out, or if it is text of the file, put '+' before it"
    )]
    RemarkInAdd(String),
    /// A fence in an Add lacks its `+`, and so does text beyond it that is no remark.
    #[error(
        "a code fence and the text beyond it have no '+'. Put '+' before each line of the file, and leave out the rest"
    )]
    FenceInAdd,
    /// A mail's message seems to quote a diff, and nothing shows where the mail's own starts.
    #[error(
        "the mail's message seems to quote a diff above this line, and without a diffstat it is unclear which diff to apply. Send only the diff, or make the mail with --stat"
    )]
    DiffInMessage,
    /// A mail has its diff as a MIME part.
    #[error("the mail has its diff as an attachment. Make it without --attach or --inline")]
    Attachment,
    /// The text has a terminal's colour codes.
    #[error(
        "it has a terminal's colour codes. Send it without them, as 'git diff --no-color' does"
    )]
    ColourCodes,
    /// A unified diff is indented as a whole.
    #[error("the diff is indented. Send it with its headers at the start of their lines")]
    IndentedDiff,
    /// The patch's line breaks are written as a backslash and an `n`.
    #[error("its newlines are escaped, as a backslash and 'n'. Send it with real line breaks")]
    EscapedNewlines,
    /// The patch's lines end in a CR without an LF.
    #[error("its lines end in a lone CR. Save it with LF or CRLF")]
    LoneCarriageReturns,
    /// A SEARCH/REPLACE block is beside the patch, or in an Add.
    #[error(
        "'{0}' starts a SEARCH/REPLACE block, which is not applied. Write that change as '*** Update File:', or if it is text of a new file, put '+' before each line"
    )]
    SearchReplace(String),
    /// An Add has a tool's truncation mark, without a `+`.
    #[error(
        "'{0}' is the mark of a tool that cut its output, so text is missing there. Write all of the file"
    )]
    TruncationMark(String),
    /// A marker has lost or gained characters, as when it is rendered as Markdown.
    #[error("'{found}' is no marker; Markdown may have changed it. Write '{meant}'")]
    MangledMarker {
        /// The line.
        found: String,
        /// The marker that it represents.
        meant: String,
    },
}

/// What a unified diff can say, and a patch cannot.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum Unsupported {
    /// A change to a binary file.
    #[error(
        "is a binary diff, which cannot be applied. Leave that file out, and write it another way"
    )]
    Binary,
    /// A copy.
    #[error("is a copy, which cannot be applied. Add the new file with all its lines")]
    Copy,
    /// A symbolic link.
    #[error("changes a symbolic link, which cannot be applied. Leave it out, and use ln or rm")]
    Link,
    /// A submodule.
    #[error("changes a submodule, which cannot be applied. Leave it out, and use git")]
    Submodule,
    /// Another mode for a file.
    #[error("sets a file mode, which cannot be applied. Leave out the mode lines, and use chmod")]
    Mode,
    /// The combined diff of a merge.
    #[error("is the combined diff of a merge, which cannot be applied. Compare with one parent")]
    Merge,
    /// Other endings for the same lines.
    #[error(
        "converts line endings, which cannot be applied. Delete the file in one call, and create it in the next"
    )]
    LineEndings,
    /// A file that `diff -r` names but does not show.
    #[error("tells of a file that the diff leaves out. Make the diff with -N, or remove this line")]
    Omitted,
    /// A path that is not UTF-8.
    #[error("has a path that is not UTF-8, which a patch cannot name")]
    Path,
    /// A hunk of plain `diff`, or of `diff -c`.
    #[error("starts a hunk of a diff that is not unified. Make the diff with -u")]
    OlderFormat,
    /// A file that svn or hg names, without hunks.
    #[error(
        "announces a change, but the diff does not show it. Make the diff with --git and full content, or leave this file out and change it another way"
    )]
    NoHunks,
    /// svn's properties.
    #[error("changes svn properties, which cannot be applied. Leave that part out, and use svn")]
    Properties,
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
