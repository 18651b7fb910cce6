//! A parsed patch as data.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use v4a_parser::{Detail, FileOp, Hunk, Line, LineKind, Occurrences, Patch};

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
    /// Those of the operations that git itself wrote. Their names and text get no repair.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    literal_paths: Vec<String>,
}

/// What a patch does to one file.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "op", rename_all = "lowercase")]
enum Operation<'a> {
    Add {
        path: Cow<'a, str>,
        content: Cow<'a, str>,
        /// Whether a unified diff gives the new file that mode.
        #[serde(default, skip_serializing_if = "Not::not")]
        executable: bool,
    },
    Delete {
        path: Cow<'a, str>,
        /// The lines that the file must have, if a unified diff quotes them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        quoted: Option<Vec<Cow<'a, str>>>,
    },
    Update {
        path: Cow<'a, str>,
        move_to: Option<Cow<'a, str>>,
        hunks: Vec<ParsedHunk<'a>>,
    },
    // No patch's text gives the others, so they are not in its schema.
    #[cfg_attr(test, schemars(skip))]
    Replace {
        path: Cow<'a, str>,
        old: Cow<'a, str>,
        new: Cow<'a, str>,
        all: bool,
        /// How often the old text must stand, if that is said.
        count: Option<NonZeroUsize>,
    },
    #[cfg_attr(test, schemars(skip))]
    Write {
        path: Cow<'a, str>,
        content: Cow<'a, str>,
    },
    #[cfg_attr(test, schemars(skip))]
    Insert {
        path: Cow<'a, str>,
        after: usize,
        text: Cow<'a, str>,
    },
    /// One that a later parser has.
    #[cfg_attr(test, schemars(skip))]
    Unknown {
        path: Cow<'a, str>,
    },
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
    /// The data of a patch.
    pub fn of(patch: &'a Patch<'_>) -> Self {
        let mut parsed = Self::of_operations(&patch.ops);
        parsed.environment_id = patch.environment_id.as_deref().map(Into::into);
        parsed.literal_paths = patch.literal_paths.iter().cloned().collect();
        for (index, detail) in &patch.details {
            match (parsed.operations.get_mut(*index), detail) {
                (Some(Operation::Add { executable, .. }), Detail::Executable) => *executable = true,
                (Some(Operation::Delete { quoted, .. }), Detail::Quoted(hunk)) => {
                    *quoted = Some(hunk.old_lines().map(Into::into).collect());
                }
                _ => {}
            }
        }
        parsed
    }

    /// The data of some operations, such as those that a stream has completed.
    pub fn of_operations(ops: &'a [FileOp<'_>]) -> Self {
        let mut seen = foldhash::HashSet::default();
        let paths = ops.iter().flat_map(|op| std::iter::once(op.path()).chain(op.move_to()));
        Self {
            environment_id: None,
            literal_paths: Vec::new(),
            operations: ops.iter().map(Operation::of).collect(),
            paths: paths.filter(|path| seen.insert(*path)).collect(),
        }
    }

    /// Fails, with the reason, for what the parser could never have given.
    pub(crate) fn into_patch(self) -> Result<Patch<'a>, &'static str> {
        let mut patch = Patch::default();
        for operation in self.operations {
            let (op, detail) = operation.into_op()?;
            patch.details.extend(detail.map(|detail| (patch.ops.len(), detail)));
            patch.ops.push(op);
        }
        patch.environment_id = self.environment_id;
        patch.literal_paths = self.literal_paths.into_iter().collect();
        Ok(patch)
    }
}

impl<'a> Operation<'a> {
    fn of(op: &'a FileOp<'_>) -> Self {
        let path = op.path().into();
        match op {
            FileOp::Add { content, .. } => {
                Self::Add { path, content: content.into(), executable: false }
            }
            FileOp::Update { hunks, .. } => Self::Update {
                path,
                move_to: op.move_to().map(Into::into),
                hunks: hunks.iter().map(ParsedHunk::of).collect(),
            },
            FileOp::Delete { .. } => Self::Delete { path, quoted: None },
            FileOp::Replace { old, new, occurrences, .. } => {
                let count = if let Occurrences::Exactly(count) = occurrences {
                    NonZeroUsize::new(*count)
                } else {
                    None
                };
                Self::Replace {
                    path,
                    old: (**old).into(),
                    new: (**new).into(),
                    all: count.is_none(),
                    count,
                }
            }
            FileOp::Write { content, .. } => Self::Write { path, content: (**content).into() },
            FileOp::Insert { after, text, .. } => {
                Self::Insert { path, after: *after, text: (**text).into() }
            }
            _ => Self::Unknown { path },
        }
    }

    fn into_op(self) -> Result<(FileOp<'a>, Option<Detail<'a>>), &'static str> {
        Ok(match self {
            Self::Add { path, content, executable } => (
                FileOp::Add { path, content: content.into() },
                executable.then_some(Detail::Executable),
            ),
            Self::Delete { path, quoted } => {
                if quoted.iter().flatten().any(|text| text.contains('\n')) {
                    return Err("no quoted line may hold a line feed");
                }
                let removed = |text| Line { kind: LineKind::Removed, text };
                let hunk = quoted.map(|lines| Hunk::new(lines.into_iter().map(removed).collect()));
                (FileOp::Delete { path }, hunk.map(Detail::Quoted))
            }
            Self::Replace { path, old, new, all, count } => {
                let unsaid = if all { Occurrences::All } else { Occurrences::ONE };
                let occurrences = count.map_or(unsaid, |count| Occurrences::Exactly(count.get()));
                (FileOp::Replace { path, old, new, occurrences }, None)
            }
            Self::Write { path, content } => (FileOp::Write { path, content }, None),
            Self::Insert { path, after, text } => (FileOp::Insert { path, after, text }, None),
            Self::Unknown { .. } => return Err("an operation is of no known kind"),
            Self::Update { path, move_to, hunks } => {
                let hunks = hunks.into_iter().map(ParsedHunk::into_hunk);
                (FileOp::Update { path, move_to, hunks: hunks.collect::<Result<_, _>>()? }, None)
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
        let mut hunk = Hunk::new(lines.collect());
        (hunk.headers, hunk.end_of_file) = (self.headers, self.end_of_file);
        (hunk.old_lacks_newline, hunk.new_lacks_newline) =
            (self.old_lacks_newline, self.new_lacks_newline);
        hunk.ends_in_cr = self.ends_in_cr;
        Ok(hunk)
    }
}
