//! A parsed patch as data.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use v4a_parser::{Author, FileOp, Hunk, Line, LineKind, Occurrences, Order, Patch, Replacement};

/// A parsed patch.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Patch"))]
pub struct Parsed<'a> {
    /// The value of `*** Environment ID:`.
    environment_id: Option<Cow<'a, str>>,
    /// In the patch's order.
    operations: Vec<Operation<'a>>,
    /// As written, in order, each once. Both ends of a move are among them.
    #[serde(skip_deserializing)]
    paths: Vec<&'a str>,
    /// Those of the operations that are `literal`.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    literal_paths: Vec<&'a str>,
}

/// What a patch does to one file.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
enum Operation<'a> {
    Add {
        path: Cow<'a, str>,
        content: Cow<'a, str>,
        /// Whether a unified diff gives the new file that mode.
        #[serde(default, skip_serializing_if = "Not::not")]
        executable: bool,
        /// Whether git itself wrote the operation. Its names and text then get no repair.
        #[serde(default, skip_serializing_if = "Not::not")]
        literal: bool,
    },
    Delete {
        path: Cow<'a, str>,
        /// The lines that the file must have, if a unified diff quotes them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        quoted: Option<Vec<Cow<'a, str>>>,
        /// Whether git itself wrote the operation.
        #[serde(default, skip_serializing_if = "Not::not")]
        literal: bool,
    },
    Update {
        path: Cow<'a, str>,
        move_to: Option<Cow<'a, str>>,
        hunks: Vec<ParsedHunk<'a>>,
        /// Whether git itself wrote the operation.
        #[serde(default, skip_serializing_if = "Not::not")]
        literal: bool,
    },
}

/// An edit that is not written as a patch. A list of these is one commit.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Edit {
    /// Replaces a string.
    Replace {
        /// The file.
        path: String,
        /// The text to find.
        old: String,
        /// The text to put in its place.
        new: String,
        /// Whether every occurrence is replaced.
        #[serde(default)]
        all: bool,
        /// How often the old text must occur, if that is said.
        count: Option<NonZeroUsize>,
    },
    /// Creates a file, or replaces all its text.
    Write {
        /// The file.
        path: String,
        /// Its text.
        content: String,
    },
    /// Creates a file that must not exist yet.
    Create {
        /// The file.
        path: String,
        /// Its text.
        content: String,
    },
    /// Inserts whole lines.
    Insert {
        /// The file.
        path: String,
        /// The number of the line above them, or 0 for the top.
        after: usize,
        /// The lines.
        text: String,
    },
}

impl From<Edit> for Patch<'static> {
    fn from(edit: Edit) -> Self {
        let write = |path: String, content: String, may_replace| FileOp::Write {
            path: path.into(),
            content: content.into(),
            may_replace,
        };
        Self::new(vec![match edit {
            Edit::Replace { path, old, new, all, count } => {
                let occurrences = match count {
                    Some(count) => Occurrences::Exactly(count.get()),
                    None if all => Occurrences::All,
                    None => Occurrences::ONE,
                };
                let replacements =
                    vec![Replacement { old: old.into(), new: new.into(), occurrences }];
                FileOp::Replace { path: path.into(), replacements, order: Order::InSequence }
            }
            Edit::Write { path, content } => write(path, content, true),
            Edit::Create { path, content } => write(path, content, false),
            Edit::Insert { path, after, text } => {
                FileOp::Insert { path: path.into(), after, text: text.into() }
            }
        }])
    }
}

/// A run of lines under its `@@` headers.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ParsedHunk<'a> {
    headers: Vec<Cow<'a, str>>,
    /// The kind of each, and its text without the prefix.
    lines: Vec<(Kind, Cow<'a, str>)>,
    end_of_file: bool,
    /// Whether git's no-newline line follows the last old line.
    #[serde(default, skip_serializing_if = "Not::not")]
    old_lacks_newline: bool,
    /// Whether it follows the last new line.
    #[serde(default, skip_serializing_if = "Not::not")]
    new_lacks_newline: bool,
    /// For a hunk that git itself wrote: whether each line has a CR before its line feed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ends_in_cr: Option<Vec<bool>>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "LineKind"))]
#[serde(rename_all = "lowercase")]
enum Kind {
    Context,
    Removed,
    Added,
}

impl<'a> Parsed<'a> {
    /// The data of a patch. Operations that no patch's text can say are left out.
    pub fn of(patch: &'a Patch<'_>) -> Self {
        let environment_id = patch.environment_id.as_deref().map(Into::into);
        Self { environment_id, ..Self::of_operations(&patch.ops) }
    }

    /// The data of some operations, such as those that a stream has completed.
    pub fn of_operations(ops: &'a [FileOp<'_>]) -> Self {
        let mut seen = foldhash::HashSet::default();
        let literal_ops = ops.iter().filter(|op| op.is_literal());
        let literal_paths: BTreeSet<_> = literal_ops.flat_map(FileOp::paths).collect();
        Self {
            environment_id: None,
            operations: ops.iter().filter_map(Operation::of).collect(),
            paths: ops.iter().flat_map(FileOp::paths).filter(|path| seen.insert(*path)).collect(),
            literal_paths: literal_paths.into_iter().collect(),
        }
    }

    /// Fails, with the reason, for what the parser could never have given.
    pub(crate) fn into_patch(self) -> Result<Patch<'a>, &'static str> {
        let ops = self.operations.into_iter().map(Operation::into_op).collect::<Result<_, _>>()?;
        Ok(Patch { environment_id: self.environment_id, ..Patch::new(ops) })
    }
}

impl<'a> Operation<'a> {
    fn of(op: &'a FileOp<'_>) -> Option<Self> {
        let path = op.path().into();
        let literal = op.is_literal();
        Some(match op {
            FileOp::Add { content, is_executable, .. } => {
                Self::Add { path, content: content.into(), executable: *is_executable, literal }
            }
            FileOp::Delete { quoted, .. } => {
                let quoted = quoted.as_ref().map(|hunk| hunk.old_lines().map(Into::into).collect());
                Self::Delete { path, quoted, literal }
            }
            FileOp::Update { hunks, .. } => Self::Update {
                path,
                move_to: op.move_to().map(Into::into),
                hunks: hunks.iter().map(ParsedHunk::of).collect(),
                literal,
            },
            FileOp::Replace { .. } | FileOp::Write { .. } | FileOp::Insert { .. } => return None,
        })
    }

    fn into_op(self) -> Result<FileOp<'a>, &'static str> {
        let author = |literal| if literal { Author::Git } else { Author::Model };
        Ok(match self {
            Self::Add { path, content, executable, literal } => FileOp::Add {
                path,
                content: content.into(),
                is_executable: executable,
                author: author(literal),
            },
            Self::Delete { path, quoted, literal } => {
                if quoted.iter().flatten().any(|text| text.contains('\n')) {
                    return Err("no quoted line may hold a line feed");
                }
                let removed = |text| Line { kind: LineKind::Removed, text };
                let quoted =
                    quoted.map(|lines| Hunk::new(lines.into_iter().map(removed).collect()));
                FileOp::Delete { path, quoted, author: author(literal) }
            }
            Self::Update { path, move_to, hunks, literal } => {
                let hunks =
                    hunks.into_iter().map(ParsedHunk::into_hunk).collect::<Result<_, _>>()?;
                FileOp::Update { path, move_to, hunks, author: author(literal) }
            }
        })
    }
}

impl<'a> ParsedHunk<'a> {
    fn of(hunk: &'a Hunk<'_>) -> Self {
        let kind = |kind| match kind {
            LineKind::Context => Kind::Context,
            LineKind::Removed => Kind::Removed,
            LineKind::Added => Kind::Added,
        };
        Self {
            headers: hunk.headers.iter().map(|header| Cow::from(&**header)).collect(),
            lines: hunk
                .lines
                .iter()
                .map(|line| (kind(line.kind), Cow::from(&*line.text)))
                .collect(),
            end_of_file: hunk.end_of_file,
            old_lacks_newline: hunk.old_lacks_newline,
            new_lacks_newline: hunk.new_lacks_newline,
            ends_in_cr: hunk.ends_in_cr.clone(),
        }
    }

    fn into_hunk(self) -> Result<Hunk<'a>, &'static str> {
        let mut texts = self.headers.iter().chain(self.lines.iter().map(|(_, text)| text));
        if self.lines.is_empty() || texts.any(|text| text.contains('\n')) {
            return Err("a hunk needs lines, and no line or header may hold a line feed");
        }
        let kind = |kind| match kind {
            Kind::Context => LineKind::Context,
            Kind::Removed => LineKind::Removed,
            Kind::Added => LineKind::Added,
        };
        let lines = self.lines.into_iter().map(|(of, text)| Line { kind: kind(of), text });
        Ok(Hunk {
            headers: self.headers,
            lines: lines.collect(),
            end_of_file: self.end_of_file,
            old_lacks_newline: self.old_lacks_newline,
            new_lacks_newline: self.new_lacks_newline,
            ends_in_cr: self.ends_in_cr,
        })
    }
}
