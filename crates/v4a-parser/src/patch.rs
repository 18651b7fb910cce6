//! A parsed patch, in the grammar's words.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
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
    /// What git's lines say beyond the operations, by the index of each.
    pub details: BTreeMap<usize, Detail<'a>>,
    /// The paths of the operations that git itself wrote. Their names and text get no repair.
    pub literal_paths: BTreeSet<String>,
    /// The first few lines around the files of a `diff -r` that were not understood.
    pub unread_lines: Vec<String>,
}

impl<'a> Patch<'a> {
    /// A patch of these operations.
    pub fn new(ops: Vec<FileOp<'a>>) -> Self {
        Self { ops, ..Self::default() }
    }

    /// Puts another patch's operations after this one's.
    pub fn append(&mut self, other: Self) {
        let first = self.ops.len();
        self.details.extend(other.details.into_iter().map(|(op, detail)| (first + op, detail)));
        self.ops.extend(other.ops);
        self.repairs.extend(other.repairs);
        self.literal_paths.extend(other.literal_paths);
        self.unread_lines.extend(other.unread_lines);
    }
}

impl FromIterator<Self> for Patch<'_> {
    fn from_iter<I: IntoIterator<Item = Self>>(patches: I) -> Self {
        let mut all = Self::default();
        for mut patch in patches {
            all.environment_id = all.environment_id.or(patch.environment_id.take());
            all.append(patch);
        }
        all
    }
}

/// What only a unified diff can say about an operation.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Detail<'a> {
    /// The added file is executable.
    Executable,
    /// The deleted file must have just the lines that this hunk removes.
    Quoted(Hunk<'a>),
}

/// What a patch does to one file. Paths are as written.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum FileOp<'a> {
    /// `*** Add File:`
    Add {
        /// The file to create.
        path: Cow<'a, str>,
        /// Its text. Each line ends in a line feed, unless git's remark says that the last does not.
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
    /// Replaces a string. No patch's text gives this operation or the next two, but a tool call does.
    Replace {
        /// The file to change.
        path: Cow<'a, str>,
        /// The text to find. If it is empty, the file must be empty or missing.
        old: Cow<'a, str>,
        /// The text to put in its place.
        new: Cow<'a, str>,
        /// How often the old text must stand in the file.
        occurrences: Occurrences,
    },
    /// Creates a file, or replaces all its text.
    Write {
        /// The file.
        path: Cow<'a, str>,
        /// Its text.
        content: Cow<'a, str>,
    },
    /// Inserts whole lines.
    Insert {
        /// The file to change.
        path: Cow<'a, str>,
        /// The number of the line above them, or 0 for the top.
        after: usize,
        /// The lines.
        text: Cow<'a, str>,
    },
}

/// How often the old text of a replacement must stand in its file. Each occurrence is replaced.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Occurrences {
    /// Once or more.
    All,
    /// Just this often.
    Exactly(usize),
}

impl Occurrences {
    /// Just once.
    pub const ONE: Self = Self::Exactly(1);
}

impl<'a> FileOp<'a> {
    /// The path after the operation's marker.
    pub fn path(&self) -> &str {
        match self {
            Self::Add { path, .. } | Self::Delete { path } | Self::Update { path, .. } => path,
            Self::Replace { path, .. } | Self::Write { path, .. } | Self::Insert { path, .. } => {
                path
            }
        }
    }

    /// Its path, and then where the file moves to.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut Cow<'a, str>> {
        let (path, move_to) = match self {
            Self::Update { path, move_to, .. } => (path, move_to.as_mut()),
            Self::Add { path, .. } | Self::Delete { path } => (path, None),
            Self::Replace { path, .. } | Self::Write { path, .. } | Self::Insert { path, .. } => {
                (path, None)
            }
        };
        std::iter::once(path).chain(move_to)
    }

    /// Whether a patch's text can say this.
    pub fn is_in_the_format(&self) -> bool {
        match self {
            Self::Add { .. } | Self::Delete { .. } | Self::Update { .. } => true,
            Self::Replace { .. } | Self::Write { .. } | Self::Insert { .. } => false,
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

/// One run of lines under its `@@` headers. Two are equal if they print the same.
#[derive(Clone, Debug, Default, Eq)]
#[non_exhaustive]
pub struct Hunk<'a> {
    /// The text after each `@@` that has any, outermost first.
    pub headers: Vec<Cow<'a, str>>,
    /// Context, removed and added lines, in order.
    pub lines: Vec<Line<'a>>,
    /// Whether `*** End of File` follows, or git's remark shows that the file ends here.
    pub end_of_file: bool,
    /// Whether `\ No newline at end of file` follows the last old line.
    pub old_lacks_newline: bool,
    /// Whether it follows the last new line.
    pub new_lacks_newline: bool,
    /// For a hunk that git itself wrote: whether each line has a CR before its line feed.
    pub ends_in_cr: Option<Vec<bool>>,
}

impl PartialEq for Hunk<'_> {
    fn eq(&self, other: &Self) -> bool {
        let ends = |it: &Self| (it.end_of_file, it.old_lacks_newline, it.new_lacks_newline);
        self.headers == other.headers && self.lines == other.lines && ends(self) == ends(other)
    }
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

    /// A copy that borrows nothing.
    pub fn to_static(&self) -> Hunk<'static> {
        let owned = |text: &Cow<'_, str>| Cow::Owned(text.to_string());
        let line = |line: &Line<'_>| Line { kind: line.kind, text: owned(&line.text) };
        Hunk {
            headers: self.headers.iter().map(owned).collect(),
            lines: self.lines.iter().map(line).collect(),
            end_of_file: self.end_of_file,
            old_lacks_newline: self.old_lacks_newline,
            new_lacks_newline: self.new_lacks_newline,
            ends_in_cr: self.ends_in_cr.clone(),
        }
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
    /// A unified diff was read as a patch.
    UnifiedDiff,
    /// git's lines inside an operation were understood.
    GitLines,
    /// A fence or a tag around the lines of an Add was dropped.
    Wrapper,
    /// `@@ ... @@` was read as `@@`, or `@@ text @@` as `@@ text`.
    ClosedHeader,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            RepairKind::Surroundings => "ignored text around the patch",
            RepairKind::StarredMarker => "ignored the stars after the marker",
            RepairKind::SeveralEnvelopes => "read several envelopes as one patch",
            RepairKind::MissingPlus => "took lines without '+' as content of the added file",
            RepairKind::IdleLine => "skipped a line that means nothing there",
            RepairKind::HeaderWithoutSpace => "read '@@text' as '@@ text'",
            RepairKind::UnifiedDiff => "read a unified diff",
            RepairKind::GitLines => "read git's lines as such, and not as text of the file",
            RepairKind::Wrapper => "left out a fence or a tag around the added file's lines",
            RepairKind::ClosedHeader => {
                "ignored the second '@@' of a header, and any dots before it"
            }
        };
        write!(f, "patch line {}: {what}", self.line)
    }
}
