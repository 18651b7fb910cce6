//! Parsing and streaming, with a patch as the JSON of a [`Parsed`].

use serde_json::{Value, json};

use crate::json::Parsed;
use crate::{Error, FileProgress, Options, Progress};

/// [`crate::parse`].
pub fn parse(text: &str, options: &Options) -> Result<Value, Error> {
    crate::parse(text, options).map(|patch| json!(Parsed::of(&patch)))
}

/// A patch that is still arriving.
pub struct Stream {
    progress: Progress,
    options: Options,
}

impl Stream {
    /// One of which nothing has arrived.
    pub fn new(options: Options) -> Self {
        Self { progress: Progress::new(&options), options }
    }

    /// The operations that the piece completed, as a patch of their own, if there are any. With
    /// `is_json`, it is a piece of a call's arguments.
    pub fn push(&mut self, piece: &str, is_json: bool) -> Option<Value> {
        let before = self.progress.stream().completed().len();
        let push = if is_json { Progress::push_json } else { Progress::push };
        push(&mut self.progress, piece);
        let completed = &self.progress.stream().completed()[before..];
        (!completed.is_empty()).then(|| json!(Parsed::of_operations(completed)))
    }

    /// [`Progress::patch`], if it has any operation.
    pub fn patch(&self) -> Option<Value> {
        Some(self.progress.patch()).filter(|it| !it.ops.is_empty()).map(|it| json!(Parsed::of(&it)))
    }

    /// The operations so far.
    pub fn files(&self) -> &[FileProgress] {
        self.progress.files()
    }

    /// What [`parse`] gives for all the pieces together.
    pub fn finish(self) -> Result<Value, Error> {
        match self.progress.into_stream().finish() {
            Ok(patch) => Ok(json!(Parsed::of(&patch))),
            Err(error) => Err(Error::new(error, &self.options)),
        }
    }
}
