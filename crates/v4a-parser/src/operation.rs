//! What a patch, or a call of an editing tool, does to one file.

use std::borrow::Cow;

use crate::Hunk;

/// What is done to one file. Paths are as written.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum FileOp<'a> {
    /// `*** Add File:`
    Add {
        /// The file to create.
        path: Cow<'a, str>,
        /// Its text. Each line ends in a line feed, unless git's remark says that the last does not.
        content: String,
        /// Whether a unified diff gives the file the mode 100755.
        is_executable: bool,
        /// Who wrote the operation.
        author: Author,
    },
    /// `*** Delete File:`
    Delete {
        /// The file to delete.
        path: Cow<'a, str>,
        /// In a unified diff, the hunk that removes all the file's lines. The file must have just those.
        quoted: Option<Hunk<'a>>,
        /// Who wrote the operation.
        author: Author,
    },
    /// `*** Update File:`
    Update {
        /// The file to change.
        path: Cow<'a, str>,
        /// The value of `*** Move to:`.
        move_to: Option<Cow<'a, str>>,
        /// The changes. Empty only in a plain move.
        hunks: Vec<Hunk<'a>>,
        /// Who wrote the operation.
        author: Author,
    },
    /// Replaces strings. No patch's text gives this operation or the next two, but a tool call does.
    Replace {
        /// The file to change.
        path: Cow<'a, str>,
        /// One or more.
        replacements: Vec<Replacement<'a>>,
        /// Which text each of them is looked for in.
        order: Order,
    },
    /// Creates a file, or replaces all its text.
    Write {
        /// The file.
        path: Cow<'a, str>,
        /// Its text.
        content: Cow<'a, str>,
        /// Whether a file that exists may be replaced.
        may_replace: bool,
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

/// Who wrote an operation.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Author {
    /// A model or a person, whose slips may be repaired.
    #[default]
    Model,
    /// git: the operation is a section just as git prints it. Its names and text get no repair.
    Git,
}

/// One string and the string that takes its place.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Replacement<'a> {
    /// The text to find. If it is empty, the file must be empty or missing.
    pub old: Cow<'a, str>,
    /// The text to put in its place.
    pub new: Cow<'a, str>,
    /// How often the old text must occur in the file.
    pub occurrences: Occurrences,
}

/// How often the old text of a replacement must occur in its file. Each occurrence is replaced.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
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

/// Which text each replacement of an operation is looked for in.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Order {
    /// In the result of the replacements before it.
    InSequence,
    /// In the original file.
    InOriginal,
    /// In either. Tools of both kinds use the same argument names, so the reading that works is
    /// taken.
    Unknown,
}

impl<'a> FileOp<'a> {
    /// An Add without lines.
    pub fn add(path: impl Into<Cow<'a, str>>) -> Self {
        let content = String::new();
        Self::Add { path: path.into(), content, is_executable: false, author: Author::Model }
    }

    /// A Delete that quotes nothing.
    pub fn delete(path: impl Into<Cow<'a, str>>) -> Self {
        Self::Delete { path: path.into(), quoted: None, author: Author::Model }
    }

    /// An Update without hunks.
    pub fn update(path: impl Into<Cow<'a, str>>, move_to: Option<Cow<'a, str>>) -> Self {
        Self::Update { path: path.into(), move_to, hunks: Vec::new(), author: Author::Model }
    }

    /// The path after the operation's marker.
    pub fn path(&self) -> &str {
        match self {
            Self::Add { path, .. }
            | Self::Delete { path, .. }
            | Self::Update { path, .. }
            | Self::Replace { path, .. }
            | Self::Write { path, .. }
            | Self::Insert { path, .. } => path,
        }
    }

    /// Where the file moves to, if it does.
    pub fn move_to(&self) -> Option<&str> {
        let Self::Update { move_to, .. } = self else { return None };
        move_to.as_deref()
    }

    /// Its path, and then where the file moves to.
    pub fn paths(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::once(self.path()).chain(self.move_to())
    }

    /// The same paths, to change them.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut Cow<'a, str>> {
        let (path, move_to) = match self {
            Self::Update { path, move_to, .. } => (path, move_to.as_mut()),
            Self::Add { path, .. }
            | Self::Delete { path, .. }
            | Self::Replace { path, .. }
            | Self::Write { path, .. }
            | Self::Insert { path, .. } => (path, None),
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

    /// Whether git wrote the operation.
    pub fn is_literal(&self) -> bool {
        match self {
            Self::Add { author, .. }
            | Self::Delete { author, .. }
            | Self::Update { author, .. } => *author == Author::Git,
            Self::Replace { .. } | Self::Write { .. } | Self::Insert { .. } => false,
        }
    }

    pub(crate) fn set_author(&mut self, writer: Author) {
        match self {
            Self::Add { author, .. }
            | Self::Delete { author, .. }
            | Self::Update { author, .. } => {
                *author = writer;
            }
            Self::Replace { .. } | Self::Write { .. } | Self::Insert { .. } => {}
        }
    }

    /// Takes in the next operation if both are replacements in one file. Otherwise gives it back.
    pub(crate) fn join(&mut self, next: Self) -> Option<Self> {
        match (self, next) {
            (
                Self::Replace { path, replacements, order: Order::InSequence },
                Self::Replace { path: next_path, replacements: more, order: Order::InSequence },
            ) if *path == next_path => {
                replacements.extend(more);
                None
            }
            (_, next) => Some(next),
        }
    }
}
