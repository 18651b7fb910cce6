//! What a patch has said so far, while it is still arriving.

#[cfg(feature = "json")]
mod arguments;

use std::borrow::Cow;

use v4a_parser::{FileOp, LineKind, Patch, Stream};

use crate::{ChangeKind, Error, Options};

/// Follows a streaming patch, in time linear in its text.
///
/// ```
/// let mut progress = v4a::Progress::new(&v4a::Options::safe());
/// progress.push("*** Begin Patch\n*** Add File: a.txt\n+one\n+tw");
/// assert_eq!((progress.files()[0].path.as_str(), progress.files()[0].added), ("a.txt", 1));
/// ```
#[derive(Debug)]
pub struct Progress {
    stream: Stream,
    options: Options,
    files: Vec<FileProgress>,
    /// How many of the files can no longer change.
    settled: usize,
    /// How far the last operation has been counted: a hunk, and a line in it or a byte of an Add.
    counted: (usize, usize),
    #[cfg(feature = "json")]
    arguments: arguments::Arguments,
}

/// One operation so far.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct FileProgress {
    /// Which operation it is.
    pub kind: ChangeKind,
    /// The path as written.
    pub path: String,
    /// The destination of a move, as written.
    pub move_to: Option<String>,
    /// The added lines so far.
    pub added: usize,
    /// The removed lines so far.
    pub removed: usize,
}

impl Progress {
    /// A patch of which nothing has arrived.
    pub fn new(options: &Options) -> Self {
        Self {
            stream: Stream::new(options.parse.clone()),
            options: options.clone(),
            files: Vec::new(),
            settled: 0,
            counted: (0, 0),
            #[cfg(feature = "json")]
            arguments: Default::default(),
        }
    }

    /// Takes the next piece, and returns whether [`Self::files`] has changed.
    pub fn push(&mut self, piece: &str) -> bool {
        let state = |files: &[FileProgress]| {
            (
                files.len(),
                files.last().map(|file| (file.added, file.removed, file.move_to.is_some())),
            )
        };
        let before = state(&self.files);
        self.stream.push(piece);
        let (ops, completed) = (self.stream.ops(), self.stream.completed().len());
        for (index, op) in ops.iter().enumerate().skip(self.settled) {
            // Its end can change what an operation is, so a complete one is counted afresh.
            if index == self.files.len() || index < completed {
                let kind = match op {
                    FileOp::Add { .. } => ChangeKind::Add,
                    FileOp::Delete { .. } => ChangeKind::Delete,
                    FileOp::Update { .. } => ChangeKind::Update,
                    // No text gives any other.
                    FileOp::Replace { .. } | FileOp::Write { .. } | FileOp::Insert { .. } => {
                        continue;
                    }
                };
                self.files.truncate(index);
                self.files.push(FileProgress {
                    kind,
                    path: op.path().into(),
                    move_to: None,
                    added: 0,
                    removed: 0,
                });
                self.counted = (0, 0);
            }
            self.counted = count(op, self.counted, &mut self.files[index]);
        }
        self.settled = completed;
        state(&self.files) != before
    }

    /// As [`Self::push`], for the next piece of a call's JSON arguments, such as `{"input": "*** Be`.
    #[cfg(feature = "json")]
    pub fn push_json(&mut self, delta: &str) -> bool {
        let piece = self.patch_text_in(delta);
        self.push(&piece)
    }

    /// The next piece of the patch, from the next piece of a call's JSON arguments.
    #[cfg(feature = "json")]
    pub(crate) fn patch_text_in(&mut self, delta: &str) -> String {
        self.arguments.push(delta)
    }

    /// The operations so far as a patch, to plan for a preview. It has no operation until one says
    /// enough. A hunk that is still arriving is in it from its first changed line on.
    pub fn patch(&self) -> Cow<'_, Patch<'static>> {
        self.stream.patch_so_far()
    }

    /// The operations so far. The last may still grow.
    pub fn files(&self) -> &[FileProgress] {
        &self.files
    }

    /// The parser's stream, with the operations themselves.
    pub(crate) fn stream(&self) -> &Stream {
        &self.stream
    }

    /// Ends the text. The result is that of [`crate::parse`] on all the pieces together.
    pub fn finish(self) -> Result<Patch<'static>, Error> {
        self.stream.finish().map_err(|error| Error::new(error, &self.options))
    }
}

fn count(
    op: &FileOp<'_>,
    (mut hunk, mut at): (usize, usize),
    file: &mut FileProgress,
) -> (usize, usize) {
    match op {
        FileOp::Add { content, .. } => {
            file.added += content.get(at..).map_or(0, |new| new.lines().count());
            at = content.len();
        }
        FileOp::Update { move_to, hunks, .. } => {
            if file.move_to.is_none() {
                file.move_to = move_to.as_deref().map(Into::into);
            }
            for (index, each) in hunks.iter().enumerate().skip(hunk) {
                for line in each.lines.get(if index == hunk { at } else { 0 }..).unwrap_or_default()
                {
                    file.added += usize::from(line.kind == LineKind::Added);
                    file.removed += usize::from(line.kind == LineKind::Removed);
                }
                (hunk, at) = (index, each.lines.len());
            }
        }
        _ => {}
    }
    (hunk, at)
}
