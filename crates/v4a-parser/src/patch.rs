//! A parsed patch, in the grammar's words.

use std::borrow::Cow;
use std::fmt;

use crate::{Author, FileOp};

/// A whole patch. `to_string` prints it back as text.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Patch<'a> {
    /// The value of `*** Environment ID:`.
    pub environment_id: Option<Cow<'a, str>>,
    /// The operations, in order.
    pub ops: Vec<FileOp<'a>>,
    /// Each repair that the parser made to the text.
    pub repairs: Vec<Repair>,
    /// The first few lines around the files of a `diff -r` that were not underwas.
    pub unread_lines: Vec<String>,
    /// Whether this is only the start of a patch that is still arriving.
    pub is_unfinished: bool,
}

impl<'a> Patch<'a> {
    /// A patch of these operations.
    pub fn new(ops: Vec<FileOp<'a>>) -> Self {
        Self { ops, ..Self::default() }
    }

    /// Puts another patch's operations after this one's.
    ///
    /// Replacements in one file that follow each other become one operation, so that the file is
    /// decoded and kept for undo only once.
    pub fn append(&mut self, other: Self) {
        for op in other.ops {
            let unjoined = match self.ops.last_mut() {
                Some(last) => last.join(op),
                None => Some(op),
            };
            self.ops.extend(unjoined);
        }
        self.repairs.extend(other.repairs);
        self.unread_lines.extend(other.unread_lines);
        self.is_unfinished |= other.is_unfinished;
    }

    /// Whether both have the same operations, whoever wrote them. Printing forgets the author.
    pub fn has_same_ops(&self, other: &Self) -> bool {
        let anonymous = |op: &FileOp<'a>| {
            let mut op = op.clone();
            op.set_author(Author::Model);
            op
        };
        self.ops.iter().map(anonymous).eq(other.ops.iter().map(anonymous))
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

/// One run of lines under its `@@` headers. Two are equal if they print the same.
#[derive(Clone, Debug, Default, Eq)]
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
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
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

/// A repair that the parser made. Each kind is reported once an operation at most.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Repair {
    /// What was done.
    pub kind: RepairKind,
    /// The first line of the text that needed it, from 1.
    pub line: usize,
}

/// The repairs that the parser can make.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum RepairKind {
    /// Text around the envelope was skipped.
    Surroundings,
    /// A marker with closing stars was accepted.
    StarredMarker,
    /// Several envelopes were read as one patch.
    SeveralEnvelopes,
    /// A line without `+` in an Add was taken as content.
    MissingPlus,
    /// A line that says nothing where it is, such as a blank one between operations, was skipped.
    IdleLine,
    /// `@@text` was read as `@@ text`.
    HeaderWithoutSpace,
    /// A unified diff was read as a patch.
    UnifiedDiff,
    /// git's lines inside an operation were underwas.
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
