//! A patch that is still arriving.
//!
//! A harness may ask for the patch so far after every line. Giving it the operations each time would
//! take quadratic time, so it gets only the length of the text so far, and asks for more if it needs to.

use serde_json::{Value, json};

use super::Fault;
use crate::json::Parsed;
use crate::session::EditInput;
use crate::{FileProgress, Options, Progress};

/// Parses a patch from pieces of any size.
pub struct Stream {
    /// `None` once it is finished.
    progress: Option<Progress>,
    options: Options,
    text: String,
}

impl Stream {
    /// One of which nothing has arrived.
    pub fn new(options: Options) -> Self {
        Self { progress: Some(Progress::new(&options)), options, text: String::new() }
    }

    /// The operations that the piece completed, as a patch of their own, if there are any. With
    /// `is_json`, it is a piece of a call's arguments.
    pub fn push(&mut self, piece: &str, is_json: bool) -> Result<Option<Value>, Fault> {
        let progress = self.progress.as_mut().ok_or_else(finished)?;
        let piece = if is_json { progress.patch_text_in(piece) } else { piece.into() };
        let completed_before = progress.stream().completed().len();
        progress.push(&piece);
        if self.text.len() + piece.len() <= self.options.parse.max_bytes {
            self.text.push_str(&piece);
        }
        let completed = &progress.stream().completed()[completed_before..];
        Ok((!completed.is_empty()).then(|| json!(Parsed::of_operations(completed))))
    }

    /// The length of the text so far, once that has an operation.
    pub fn mark(&self) -> Result<Option<usize>, Fault> {
        let progress = self.progress.as_ref().ok_or_else(finished)?;
        Ok(progress.stream().has_ops_so_far().then_some(self.text.len()))
    }

    /// The text up to an earlier [`Self::mark`].
    pub fn text_at(&self, mark: usize) -> &str {
        self.text.get(..mark).unwrap_or(&self.text)
    }

    /// [`Progress::patch`] as it was at an earlier [`Self::mark`].
    pub fn patch_at(&self, mark: usize) -> Result<Value, Fault> {
        let mut start = EditInput::Unfinished(self.text_at(mark).into());
        Ok(json!(Parsed::of(&start.take_patch(&self.options)?)))
    }

    /// The operations so far.
    pub fn files(&self) -> Result<&[FileProgress], Fault> {
        Ok(self.progress.as_ref().ok_or_else(finished)?.files())
    }

    /// What [`super::parse`] gives for all the pieces together.
    pub fn finish(&mut self) -> Result<Value, Fault> {
        let patch = self.progress.take().ok_or_else(finished)?.finish()?;
        Ok(json!(Parsed::of(&patch)))
    }
}

fn finished() -> Fault {
    Fault::Usage("the stream is finished".into())
}
