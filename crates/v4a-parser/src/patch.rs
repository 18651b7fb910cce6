//! A parsed patch, in the grammar's words.

use std::borrow::Cow;
use std::fmt;

/// A whole patch. `to_string` prints it back as text.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Patch<'a> {
    /// The value of `*** Environment ID:`.
    pub environment_id: Option<Cow<'a, str>>,
    /// The operations, in order.
    pub ops: Vec<FileOp<'a>>,
    /// The liberties that the parser took with the text.
    pub repairs: Vec<Repair>,
}

impl<'a> Patch<'a> {
    /// A patch of these operations.
    pub fn new(ops: Vec<FileOp<'a>>) -> Self {
        Self { ops, ..Self::default() }
    }
}

/// What a patch does to one file. Paths are as written.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum FileOp<'a> {
    /// `*** Add File:`
    Add {
        /// The file to create.
        path: Cow<'a, str>,
        /// Its text, each line ended by a line feed.
        content: String,
    },
    /// `*** Delete File:`
    Delete {
        /// The file to delete.
        path: Cow<'a, str>,
    },
    /// `*** Update File:`
    Update {
        /// The file to change.
        path: Cow<'a, str>,
        /// The value of `*** Move to:`.
        move_to: Option<Cow<'a, str>>,
        /// The changes. Empty only in a plain move.
        hunks: Vec<Hunk<'a>>,
    },
}

impl FileOp<'_> {
    /// The path after the operation's marker.
    pub fn path(&self) -> &str {
        match self {
            Self::Add { path, .. } | Self::Delete { path } | Self::Update { path, .. } => path,
        }
    }

    /// Where the file moves to, if it does.
    pub fn move_to(&self) -> Option<&str> {
        match self {
            Self::Update { move_to, .. } => move_to.as_deref(),
            _ => None,
        }
    }
}

/// One run of lines under its `@@` headers.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Hunk<'a> {
    /// The text after each `@@` that has any, outermost first.
    pub headers: Vec<Cow<'a, str>>,
    /// Context, removed and added lines, in order.
    pub lines: Vec<Line<'a>>,
    /// Whether `*** End of File` follows.
    pub end_of_file: bool,
}

impl<'a> Hunk<'a> {
    /// A hunk of these lines, with no header.
    pub fn new(lines: Vec<Line<'a>>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// The lines that the file has before the change: context and removed.
    pub fn old_lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines_except(LineKind::Added)
    }

    /// The lines that the file has after the change: context and added.
    pub fn new_lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines_except(LineKind::Removed)
    }

    fn lines_except(&self, kind: LineKind) -> impl DoubleEndedIterator<Item = &str> {
        self.lines.iter().filter(move |line| line.kind != kind).map(|line| &*line.text)
    }
}

/// One line of a hunk.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Line<'a> {
    /// What its prefix says.
    pub kind: LineKind,
    /// Its text, without prefix or line ending.
    pub text: Cow<'a, str>,
}

/// The three prefixes of a hunk's lines.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum LineKind {
    /// A space: the line stays.
    Context,
    /// `-`
    Removed,
    /// `+`
    Added,
}

/// A liberty that the parser took. Each kind is reported once an operation at most.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// What was done.
    pub kind: RepairKind,
    /// The first line of the text that needed it, from 1.
    pub line: usize,
}

/// The liberties that the parser can take.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum RepairKind {
    /// Text around the envelope was skipped.
    Surroundings,
    /// A marker with closing stars was accepted.
    StarredMarker,
    /// Several envelopes were read as one patch.
    SeveralEnvelopes,
    /// A line without `+` in an Add was taken as content.
    MissingPlus,
    /// A line that says nothing where it stands, such as a blank one between operations, was skipped.
    IdleLine,
    /// `@@text` was read as `@@ text`.
    HeaderWithoutSpace,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            RepairKind::Surroundings => "ignored text outside the Begin and End markers",
            RepairKind::StarredMarker => "ignored the stars after the marker",
            RepairKind::SeveralEnvelopes => "read several envelopes as one patch",
            RepairKind::MissingPlus => "took lines without '+' as content of the added file",
            RepairKind::IdleLine => "skipped a line that means nothing there",
            RepairKind::HeaderWithoutSpace => "read '@@text' as '@@ text'",
        };
        write!(f, "patch line {}: {what}", self.line)
    }
}
