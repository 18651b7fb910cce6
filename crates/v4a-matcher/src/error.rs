//! Why hunks could not be placed.

use crate::garbling::Garbling;

/// Why a file cannot be edited as asked.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum MatchError {
    /// These hunks have no place, in the patch's order.
    #[error("{} of the hunks could not be placed", .0.len())]
    Hunks(Vec<HunkError>),
    /// The hunks add or quote non-ASCII text, and the file's encoding is unknown.
    #[error("the file is not UTF-8, so non-ASCII text needs its encoding to be named")]
    NotUtf8,
    /// The file has NUL bytes, and is not UTF-8 for this reason.
    #[error(
        "the file is binary, or UTF-16 whose encoding must be named; text is never added to it"
    )]
    Binary(std::str::Utf8Error),
    /// The file is valid UTF-8, but does not look like text.
    #[error("the file holds NUL bytes: it is binary, or UTF-16 whose encoding must be named")]
    NulBytes,
    /// Some of the file's bytes would change if it were decoded and encoded again.
    #[error("the file has bytes that its encoding does not read back, and they would be lost")]
    Undecodable,
    /// The file's encoding has no way to write an added character.
    #[error("'{character}' cannot be written in {encoding}")]
    Unencodable {
        /// The character.
        character: char,
        /// The encoding's name.
        encoding: &'static str,
    },
    /// The file is UTF-32, or UTF-16 with half a code unit at its end.
    #[error("the file is UTF-32 or broken UTF-16, which cannot be edited; convert it to UTF-8")]
    UnsupportedEncoding,
}

/// Why one hunk has no place.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct HunkError {
    /// The hunk's index, from 0.
    pub hunk: usize,
    /// What is wrong.
    pub kind: HunkErrorKind,
    /// The text that the hunk was most likely meant for. Only the first few errors of a file get it.
    pub nearest: Vec<FileLine>,
    /// The first of the hunk's old lines that is wrong for that text.
    pub difference: Option<Difference>,
    /// The first and the last line that the hunk skips there.
    pub gap: Option<(usize, usize)>,
    /// The line of its header, or of the context-only hunk before it.
    pub anchor: Option<usize>,
    /// The limit that kept the search from its place.
    pub limit: Option<SearchLimit>,
    /// Whether the hunk's new lines are its old ones.
    pub changes_nothing: bool,
    /// Whether a search of the file found nothing like the hunk.
    pub is_unlike_the_file: bool,
    /// How many other hunks of the file fit, if all were tried.
    pub fitting_hunks: Option<usize>,
}

/// A limit on what the search for a hunk's place tries.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum SearchLimit {
    /// On the lines of dots in a hunk.
    #[error("the limit is {0} lines of dots in a hunk")]
    Dots(usize),
    /// On the lines that dots replace.
    #[error("the limit is {0} lines for one line of dots")]
    DottedGap(usize),
    /// On the lines that a hunk skips without dots.
    #[error("the limit is {0} lines for a gap without dots")]
    Gap(usize),
}

/// The ways in which a hunk can fail. Line numbers count from 1.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum HunkErrorKind {
    /// No line is like this header.
    HeaderNotFound(String),
    /// These old lines, joined by line feeds, are not in the file.
    NotFound(String),
    /// The old lines are at this line, but not below the hunk's anchor.
    AboveAnchor(usize),
    /// The old lines are at this line, but `*** End of File` asks for the end.
    NotAtEnd(usize),
    /// The hunk fits in several places, with different results.
    Ambiguous {
        /// The first few.
        candidates: Vec<Candidate>,
        /// How many there are.
        count: usize,
    },
    /// The hunk's new lines are already at this line.
    AlreadyApplied(usize),
    /// The hunk changes what another one changes.
    Overlap {
        /// The other hunk's index, from 0.
        other: usize,
        /// Where they meet.
        line: usize,
    },
    /// The file has other blank lines than the hunk at this line, so the side of them on which the
    /// added lines belong is unknown.
    UnclearBlankLines(usize),
    /// The hunk at this line is indented otherwise than the file, in a way that leaves the
    /// indentation of some added line open.
    UnclearIndentation(usize),
    /// The hunk only adds lines, and only its header's number says where.
    OnlyNumbers(usize),
    /// There is too much to search to be sure of the hunk's place. The search stopped at this line.
    TooCostly(usize),
    /// The hunk leaves out lines from this one on, and they may bear on its change.
    UnclearGap(usize),
    /// The hunk could be applied at one place, but another is as likely to be meant.
    Rival {
        /// Where it could be applied.
        line: usize,
        /// The other place.
        rival: usize,
    },
    /// A header is in the file, but not inside the header above it.
    HeaderOutside {
        /// The inner header.
        header: String,
        /// Where it is first.
        line: usize,
    },
    /// The hunk only adds lines, and beside other hunks nothing says that it means the file's end.
    NoContext,
    /// The lines that the hunk adds under its anchor, at this line, would cut a block in two.
    SplitsBlock(usize),
    /// The hunk's text is garbled in this way, and the file does not show how to undo all of it.
    Garbled(Garbling),
    /// The hunk only removes lines, and the file has them at this line, but at another depth.
    RemovesAtOtherDepth(usize),
}

impl HunkErrorKind {
    pub(crate) fn of(self, hunk: usize) -> HunkError {
        HunkError {
            hunk,
            kind: self,
            nearest: Vec::new(),
            difference: None,
            gap: None,
            anchor: None,
            limit: None,
            changes_nothing: false,
            is_unlike_the_file: false,
            fitting_hunks: None,
        }
    }

    pub(crate) fn not_found(hunk: &v4a_parser::Hunk<'_>) -> Self {
        Self::NotFound(hunk.old_lines().collect::<Vec<_>>().join("\n"))
    }

    pub(crate) fn is_not_found(&self) -> bool {
        matches!(self, Self::NotFound(_) | Self::HeaderNotFound(_))
    }
}

/// One of the places where an ambiguous hunk fits.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Candidate {
    /// Where the hunk would start.
    pub line: usize,
    /// A line above that, as the hunk's only header, chooses just this place.
    pub header: Option<FileLine>,
}

/// A line of the file, clipped if very long.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct FileLine {
    /// From 1.
    pub number: usize,
    /// Its text, without the ending.
    pub text: String,
}

/// A line of the hunk and the line that the file has in its place. Very long lines are clipped to
/// the part where they start to differ.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Difference {
    /// The hunk's line.
    pub expected: String,
    /// The file's line, unless the file ends first.
    pub found: Option<FileLine>,
}
