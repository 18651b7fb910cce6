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
        Self {
            envelope: Envelope::new(options),
            partial_line: String::new(),
            bytes: 0,
            line_feeds: 0,
        }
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
    pub fn patch_so_far(&self) -> Patch<'static> {
        let mut patch = self.envelope.body.patch.clone();
        let is_open = self.completed().len() < patch.ops.len();
        let says_nothing = match patch.ops.last_mut().filter(|_| is_open) {
            Some(FileOp::Update { hunks, move_to, .. }) => {
                hunks.pop_if(|hunk| hunk.lines.iter().all(|line| line.kind == LineKind::Context));
                hunks.is_empty() && move_to.is_none()
            }
            // What a Delete quotes must be all of the file.
            Some(FileOp::Delete { .. }) => patch.details.remove(&(patch.ops.len() - 1)).is_some(),
            _ => false,
        };
        patch.ops.pop_if(|_| says_nothing);
        patch
    }

    /// Ends the text. The result is that of [`crate::parse`] on all the pieces together.
    pub fn finish(mut self) -> Result<Patch<'static>, ParseError> {
        self.check_limits()?;
        if !self.partial_line.is_empty() {
            self.envelope.feed(&self.partial_line, |part| Cow::Owned(part.to_owned()));
        }
        self.envelope.finish()
    }

    fn check_limits(&self) -> Result<(), ParseError> {
        let options = &self.envelope.body.options;
        options.check_size(self.bytes).and(options.check_lines(self.line_feeds))
    }
}
