//! Why a string was not replaced, or a text not inserted.

use v4a_matcher::{Difference, FileLine, HunkError, MatchError};

/// Why a string was not replaced, or a text not inserted. Lines count from 1.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum ReplaceError {
    /// The file cannot be edited as text.
    #[error(transparent)]
    Text(#[from] MatchError),
    /// The old text is not there. Its lines as a hunk tell why, if they could be tried.
    #[error("the old text was not found")]
    NotFound(Option<Box<HunkError>>),
    /// The old text is not there, but a part of this line of the file is much like it.
    #[error("the old text was not found")]
    NotFoundInLine(Box<Difference>),
    /// The old text is at this line, but indented otherwise, and so the new text's depth is unclear.
    #[error("the old text is indented otherwise than line {}", .0.number)]
    UnclearDepth(FileLine),
    /// The file has a blank line near this one that the old text lacks, and new lines could go on
    /// either side of it.
    #[error("near line {0} the file has a blank line that the old text lacks")]
    UnclearBlankLine(usize),
    /// The old text occurs more or less often than it should.
    #[error("the old text occurs {found} times, not {expected}")]
    Count {
        /// How often it should.
        expected: usize,
        /// How often it does. Counting stops at [`ReplaceError::MOST_COUNTED`].
        found: usize,
        /// The lines of the first few.
        lines: Vec<usize>,
    },
    /// The old text does not occur exactly, and several places are like it. These are the first few.
    #[error("the old text was not found exactly, and several places are like it")]
    SeveralAlike(Vec<usize>),
    /// The whole new text is already where it would go, at this line.
    #[error("the new text is already at line {0}")]
    AlreadyThere(usize),
    /// The old text does not occur exactly, and the new text does, at this line.
    #[error("the old text was not found, but the new text is at line {0}")]
    OnlyNewText(usize),
    /// At this line, the old text may start in the middle of a character.
    #[error(
        "the file is not UTF-8, and at line {0} the old text may match half of a character, as in Shift_JIS or GBK"
    )]
    InsideCharacter(usize),
    /// The replacements give one result in sequence, and another if each meets the original file.
    #[error("the edits give one result in sequence, and another if each is made to the original")]
    UnclearOrder,
    /// Two replacements change the same text of the original file.
    #[error("two of the edits change the same text")]
    Overlap,
    /// The old text is empty, and the file is not.
    #[error("the old text is empty, but the file has content")]
    EmptyOld,
    /// The file has only this many lines.
    #[error("the line is past the end of the file, which has {0}")]
    PastEnd(usize),
    /// The replacements in one file are past this limit.
    #[error("the edits of this file are past the limit of {0}")]
    TooLarge(&'static str),
}

impl ReplaceError {
    /// Where one occurrence is wanted, more than this many are not counted.
    pub const MOST_COUNTED: usize = 1000;
    /// An error lists the lines of at most this many places.
    pub(super) const MOST_LISTED: usize = 12;
}
