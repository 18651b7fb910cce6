//! Parsing a patch while it arrives.

use std::borrow::Cow;

use crate::envelope::Envelope;
use crate::{FileOp, LineKind, ParseError, ParseOptions, Patch};

/// Parses a patch from pieces of any size, in time linear in the text.
///
/// Errors wait for [`Stream::finish`], since a later line can change which one applies. After a
/// faulty line no more operations are yielded.
///
/// ```
/// use v4a_parser::{ParseOptions, Stream};
///
/// let mut stream = Stream::new(ParseOptions::lenient());
/// assert!(stream.push("*** Begin Patch\n*** Add File: a\n+on").is_empty());
/// assert_eq!(stream.ops()[0].path(), "a");
/// assert_eq!(stream.push("e\n*** End Patch\n").len(), 1);
/// assert_eq!(stream.finish()?.ops.len(), 1);
/// # Ok::<(), v4a_parser::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Stream {
    envelope: Envelope<'static>,
    partial_line: String,
    bytes: usize,
    line_feeds: usize,
}

impl Stream {
    /// A stream that has seen no text yet.
    pub fn new(options: ParseOptions) -> Self {
        let mut envelope = Envelope::new(options);
        envelope.body.patch.is_unfinished = true;
        Self { envelope, partial_line: String::new(), bytes: 0, line_feeds: 0 }
    }

    /// Takes the next piece, and returns the operations that it completed.
    pub fn push(&mut self, piece: &str) -> &[FileOp<'static>] {
        self.bytes = self.bytes.saturating_add(piece.len());
        self.line_feeds =
            self.line_feeds.saturating_add(memchr::memchr_iter(b'\n', piece.as_bytes()).count());
        if self.check_limits().is_err() {
            return &[];
        }
        let completed_before = self.completed().len();
        for part in piece.split_inclusive('\n') {
            self.partial_line.push_str(part);
            if let Some(line) = self.partial_line.strip_suffix('\n') {
                self.envelope.feed(line, |part| Cow::Owned(part.to_owned()));
                self.partial_line.clear();
            }
        }
        &self.completed()[completed_before..]
    }

    /// The operations that can no longer grow.
    pub fn completed(&self) -> &[FileOp<'static>] {
        &self.ops()[..self.envelope.body.closed_ops()]
    }

    /// The operations so far. The last may still grow.
    pub fn ops(&self) -> &[FileOp<'static>] {
        &self.envelope.body.patch.ops
    }

    /// The operations so far as a patch, without a last hunk or operation that changes nothing yet.
    pub fn patch_so_far(&self) -> Cow<'_, Patch<'static>> {
        let mut patch = Cow::Borrowed(&self.envelope.body.patch);
        if !self.has_usable_last_op() {
            patch.to_mut().ops.pop();
        } else if self.has_idle_last_hunk()
            && let Some(FileOp::Update { hunks, .. }) = patch.to_mut().ops.last_mut()
        {
            hunks.pop();
        }
        patch
    }

    /// Whether [`Self::patch_so_far`] has any operation.
    pub fn has_ops_so_far(&self) -> bool {
        !self.completed().is_empty() || !self.ops().is_empty() && self.has_usable_last_op()
    }

    fn has_usable_last_op(&self) -> bool {
        match self.envelope.body.open_op() {
            Some(FileOp::Update { hunks, move_to, .. }) => {
                hunks.len() > usize::from(self.has_idle_last_hunk()) || move_to.is_some()
            }
            // What a Delete quotes must be all of the file.
            Some(FileOp::Delete { quoted, .. }) => quoted.is_none(),
            _ => true,
        }
    }

    fn has_idle_last_hunk(&self) -> bool {
        let Some(FileOp::Update { hunks, .. }) = self.envelope.body.open_op() else { return false };
        hunks.last().is_some_and(|hunk| hunk.lines.iter().all(|it| it.kind == LineKind::Context))
    }

    /// Ends the text. The result is that of [`crate::parse`] on all the pieces together.
    pub fn finish(mut self) -> Result<Patch<'static>, ParseError> {
        self.check_limits()?;
        if !self.partial_line.is_empty() {
            self.envelope.feed(&self.partial_line, |part| Cow::Owned(part.to_owned()));
        }
        self.envelope.body.patch.is_unfinished = false;
        self.envelope.finish()
    }

    fn check_limits(&self) -> Result<(), ParseError> {
        let options = &self.envelope.body.options;
        options.check_size(self.bytes).and(options.check_lines(self.line_feeds))
    }
}
