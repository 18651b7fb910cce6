//! What a reviewer can do with a plan beside choosing from it, and how the model is told.

use std::path::Path;
use std::sync::Arc;

use v4a_applier::Cause;

use crate::words::review;
use crate::{Change, Content, Error, ErrorKind, Plan, json};

/// A reviewer's refusal of a plan. The model is told its reason.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Rejection {
    /// In words for the model.
    pub reason: Option<String>,
}

impl Rejection {
    /// A refusal for this reason.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()) }
    }
}

impl From<Rejection> for ErrorKind {
    fn from(rejection: Rejection) -> Self {
        rejection.reason.map_or(Self::NotApproved, Self::Rejected)
    }
}

/// So that `?` in a reviewer refuses the plan.
impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self { reason: error.to_json().errors.into_iter().next().map(|problem| problem.message) }
    }
}

impl Plan {
    /// The bytes that a commit would leave in a file, which is named as for [`Self::only`]. `None` if
    /// it would leave no file there, or only moves one that is too large to record.
    pub fn content(&self, path: impl AsRef<Path>) -> Result<Option<&Content>, Error> {
        Ok(self.last_write(path.as_ref())?.and_then(|index| self.new_content(index)))
    }

    /// The plan that writes these bytes to one of its files instead. The model is shown how they
    /// differ from what it asked for.
    pub fn amend(
        &self,
        path: impl AsRef<Path>,
        content: impl Into<Vec<u8>>,
    ) -> Result<Self, Error> {
        let index = self.amended_index(path.as_ref())?;
        Ok(self.with_content(index, content.into().into()))
    }

    /// As [`Self::amend`], for a text. It takes the encoding, BOM and line endings that the file
    /// would have had.
    pub fn amend_text(&self, path: impl AsRef<Path>, text: &str) -> Result<Self, Error> {
        let index = self.amended_index(path.as_ref())?;
        let encoding = self.unamended(index).file().and_then(|file| self.encoding_of(file));
        let bytes = match self.new_content(index) {
            Some(planned) => planned.with_text(text, encoding),
            None => Ok(text.into()),
        };
        let refuse = |error| Error::new(ErrorKind::Text(Cause::Match(error)), &self.origin.options);
        Ok(self.with_content(index, bytes.map_err(refuse)?.into()))
    }

    /// The same plan, with a note for the model.
    #[must_use]
    pub fn with_note(&self, note: impl Into<String>) -> Self {
        Self { remarks: self.remarks.push_back(note.into()), ..self.clone() }
    }

    /// This plan with the notes that a reviewer has given another.
    pub(crate) fn with_notes_of(self, other: &Self) -> Self {
        Self { remarks: other.remarks.clone(), ..self }
    }

    pub(super) fn is_amended(&self, index: usize) -> bool {
        self.amendments.contains_key(&self.op_at(index))
    }

    pub(super) fn bad_choice(&self, why: String) -> Error {
        Error::new(ErrorKind::BadChoice(why), &self.origin.options)
    }

    fn unamended(&self, index: usize) -> &Change {
        &self.chosen.plan.changes()[index]
    }

    fn op_at(&self, index: usize) -> usize {
        self.unamended(index).op().unwrap_or(index)
    }

    fn new_content(&self, index: usize) -> Option<&Content> {
        self.amendments.get(&self.op_at(index)).or(self.unamended(index).new.as_ref())
    }

    fn with_content(&self, index: usize, content: Content) -> Self {
        let op = self.op_at(index);
        let amendments = match self.unamended(index).new.as_ref() == Some(&content) {
            true => self.amendments.remove(&op),
            false => self.amendments.insert(op, content),
        };
        Self { amendments, amended: Arc::default(), ..self.clone() }
    }

    fn amended_index(&self, path: &Path) -> Result<usize, Error> {
        let no_file = || self.bad_choice(format!("the plan leaves no file at {}", path.display()));
        self.last_write(path)?.ok_or_else(no_file)
    }

    /// The index of the last change that writes the file of this name.
    fn last_write(&self, name: &Path) -> Result<Option<usize>, Error> {
        let untouched = || self.bad_choice(format!("the plan does not touch {}", name.display()));
        let named = self.names().changes(name).filter(|it| !it.is_empty()).ok_or_else(untouched)?;
        let named = || named.iter().rev().map(|index| self.unamended(*index));
        let last_writes = self.chosen.last_writes.get_or_init(|| self.chosen.plan.last_writes());
        let last_write = |change: &Change| last_writes.get(change.file()?).copied();
        // In a chain of renames, a name means the file that ends up there.
        let ends_here = |change: &&Change| {
            change.move_to.as_ref().is_some_and(|to| Path::new(to) == name)
                || change.file() == Some(&self.root().path.join(name))
        };
        Ok(named().find(ends_here).and_then(last_write).or_else(|| last_write(named().next()?)))
    }

    /// The reviewer's notes, and then those on the patch's text.
    pub(crate) fn general_notes(&self) -> Vec<json::Note> {
        let mut notes: Vec<_> = self.remarks.iter().map(|it| review::remark(it)).collect();
        for asked in self.chosen.asked.iter().flat_map(|changes| changes.iter()) {
            let kept = asked.op().and_then(|op| self.index_of(op));
            notes.extend(review::left_out(asked, kept.map(|index| self.unamended(index))));
        }
        for index in self.amendments.keys().filter_map(|op| self.index_of(*op)) {
            let change = &self.changes()[index];
            let encoding = change.file().and_then(|file| self.encoding_of(file));
            notes.extend(review::amended(change, self.unamended(index).new.as_ref(), encoding));
        }
        notes.extend_from_slice(&self.origin.notes);
        notes
    }
}
