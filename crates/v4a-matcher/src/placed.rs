//! What a successful match yields.

use std::fmt;

use crate::garbling::Garbling;
use crate::text::{Edit, Tier, splice};

/// The edits for one file, and where each hunk went.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Placed {
    /// Sorted, and never overlapping.
    pub edits: Vec<Edit>,
    /// One for each hunk, in the patch's order.
    pub hunks: Vec<Placement>,
}

impl Placed {
    /// The edited file, given the bytes that were matched.
    pub fn apply(&self, file: &[u8]) -> Vec<u8> {
        splice(file, 0..file.len(), &self.edits)
    }
}

/// Where one hunk went.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Placement {
    /// The line of the old file where the hunk starts, from 1.
    pub line: usize,
    /// How loosely its old lines matched.
    pub tier: Tier,
    /// Each repair that was made to place it.
    pub notes: Vec<Note>,
    /// Whether no one rule explains how its old lines are indented, so that each run of added lines
    /// has followed its neighbour.
    pub is_uneven: bool,
    /// Its own edits, of the decoded text.
    pub(crate) edits: Vec<Edit>,
    pub(crate) last_line: LastLine,
}

/// What a hunk says about the ending of the file's last line.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum LastLine {
    /// Nothing. Its edits are written as if every line had an ending.
    Unsaid,
    Terminated,
    Unterminated,
    /// Its edits are right to the byte, there too.
    AsEdited,
}

impl Placement {
    pub(crate) fn of_bytes(line: usize, edits: Vec<Edit>) -> Self {
        let last_line = LastLine::AsEdited;
        Self { line, tier: Tier::Exact, notes: Vec::new(), is_uneven: false, edits, last_line }
    }
}

/// A repair that was made to a hunk.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Note {
    /// Its old lines matched only at this tier.
    Loose(Tier),
    /// The file has a character that looks like the one which was written.
    Lookalike {
        /// The character of the old text.
        written: char,
        /// The file's own, which was kept.
        found: char,
    },
    /// Its header is only the start of a line.
    HeaderPrefix,
    /// It is above the hunk before it.
    OutOfOrder,
    /// It shares context lines with the hunk before it.
    SharedContext,
    /// Its added lines were indented to suit the file.
    Reindented,
    /// Its indentation differs from the file's in no consistent way; added lines are as written.
    IndentationKept,
    /// Blank context lines were dropped or invented.
    BlankLines,
    /// It misquotes this line of the file.
    Misquoted(usize),
    /// Its numbered header chose between several places.
    TieBroken,
    /// It leaves out context lines, from this line of the file on.
    Skipped(usize),
    /// Its context lacks the comment at the end of this line of the file.
    MissingComment(usize),
    /// Its context is spaced otherwise than this line of the file.
    Spacing(usize),
    /// It adds a sibling of its anchor, which went below the anchor's block.
    BelowBlock,
    /// Its text was garbled in this way, which was undone in all its lines.
    Ungarbled(Garbling),
    /// Of its several places, this one ends the block that the hunk before it changes.
    EndsBlock,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Loose(Tier::Exact) => "matched exactly",
            Self::Loose(Tier::TrailingWhitespace) => "matched ignoring trailing whitespace",
            Self::Loose(Tier::Whitespace) => "matched ignoring whitespace around lines",
            Self::Loose(Tier::Typographic) => "matched ignoring typographic punctuation",
            Self::Loose(Tier::Nfc) => "matched after Unicode normalisation",
            Self::Lookalike { written, found } => {
                let [written, found] = [written, found].map(|c| u32::from(*c));
                return write!(f, "has U+{written:04X} where the file has U+{found:04X}");
            }
            Self::HeaderPrefix => "its header matched the start of a line",
            Self::OutOfOrder => "was out of order",
            Self::SharedContext => "shares context lines with the hunk before it",
            Self::Reindented => "added lines were re-indented to suit the file",
            Self::IndentationKept => {
                "its indentation differs from the file's; added lines are as written, so check them"
            }
            Self::BlankLines => "its blank context lines differ from the file's, which were kept",
            Self::Misquoted(line) => {
                return write!(f, "its context misquotes line {line}, which was kept");
            }
            Self::Skipped(line) => {
                return write!(
                    f,
                    "its context skips the file's lines from {line} on, which were kept"
                );
            }
            Self::MissingComment(line) => {
                return write!(f, "its context lacks the comment on line {line}, which was kept");
            }
            Self::Spacing(line) => {
                return write!(
                    f,
                    "its context is spaced otherwise than line {line}, which was kept"
                );
            }
            Self::BelowBlock => "was added below its anchor's block, which it would have split",
            Self::Ungarbled(garbling) => {
                return write!(f, "its text was {garbling}, which was undone in all its lines");
            }
            Self::EndsBlock => {
                "fits several places; it went to the end of the block that the hunk before it changes"
            }
            Self::TieBroken => "fits several places; its numbered header chose this one",
        })
    }
}
