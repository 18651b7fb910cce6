//! What a patch would do.

mod choice;
mod review;
mod text_edit;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use v4a_parser::Patch;

pub use self::choice::Choice;
pub use self::review::Rejection;
use self::review::Review;
pub use self::text_edit::{FileEdits, Position, TextEdit, TextRange};
use crate::root::Root;
use crate::words::{self, Success};
use crate::{Change, Options, json};

/// What a patch would do. Committing it does exactly this or fails.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) inner: v4a_applier::Plan,
    /// On the patch's text.
    notes: Vec<json::Note>,
    pub(crate) review: Review,
    call_id: Option<Arc<str>>,
    /// Shared by the plans that are made from one another.
    pub(crate) family: Arc<()>,
    pub(crate) root: Root,
    options: Options,
}

impl Plan {
    pub(crate) fn new(
        inner: v4a_applier::Plan,
        patch: &Patch<'_>,
        root: Root,
        options: &Options,
    ) -> Self {
        let (notes, (review, call_id, family)) = (words::notes_on(patch), Default::default());
        Self { inner, notes, review, call_id, family, root, options: options.clone() }
    }

    pub(crate) fn for_call(self, call_id: Option<&str>) -> Self {
        Self { call_id: call_id.map(Into::into), ..self }
    }

    /// One change for each operation, in order.
    pub fn changes(&self) -> &[Change] {
        self.inner.changes()
    }

    /// Every path that a commit would touch: absolute, with links resolved, both ends of each move
    /// and new directories included.
    pub fn paths(&self) -> Vec<&Path> {
        self.inner.paths()
    }

    /// The difference that a commit would make, in git's format.
    pub fn diff(&self) -> Vec<u8> {
        crate::git_diff::write(&self.inner.net(), &self.root)
    }

    /// The same as [`Self::diff`].
    pub fn git_diff(&self) -> Vec<u8> {
        self.diff()
    }

    /// What each operation does.
    pub fn files(&self) -> Vec<json::File> {
        json::File::each(self.changes(), &self.root.path)
    }

    /// The liberties taken.
    pub fn notes(&self) -> Vec<json::Note> {
        self.told().notes().collect()
    }

    /// The plan as JSON, in the form of a dry run.
    pub fn to_json(&self) -> json::Outcome {
        self.told().to_json()
    }

    pub(crate) fn told(&self) -> Success<'_> {
        let (changes, notes, wording) =
            (self.changes(), self.general_notes().into(), self.options.wording);
        Success { changes, notes, delta: None, root: &self.root.path, wording }
    }
}

/// The summary and notes of a dry run.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.told().fmt(f)
    }
}
