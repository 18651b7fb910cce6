//! What a reviewer can do with a plan beside choosing from it, and how the model is told.

use std::path::Path;

use crate::file_names::FileNames;
use crate::{Change, Content, Error, ErrorKind, Plan, json, words};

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

/// How a plan differs from what the model asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Review {
    /// The changes as they were planned, once any has been left out.
    pub(super) asked: Option<Vec<Change>>,
    /// What each amended change would have written, by the index of its operation.
    pub(super) unamended: Vec<(Option<usize>, Option<Content>)>,
    remarks: Vec<String>,
}

impl Review {
    pub(crate) fn changes_the_plan(&self) -> bool {
        self.asked.is_some() || !self.unamended.is_empty()
    }
}

impl Plan {
    /// The ID of the tool call that asked for this plan, if one did.
    pub fn call_id(&self) -> Option<&str> {
        self.call_id.as_deref()
    }

    /// The bytes that a commit would leave in a file, which is named as for [`Self::only`]. `None` if
    /// it would leave no file there, or only moves one that is too large to record.
    pub fn content(&self, path: impl AsRef<Path>) -> Result<Option<&Content>, Error> {
        Ok(self.last_write(path.as_ref())?.and_then(|index| self.changes()[index].new.as_ref()))
    }

    /// The plan that writes these bytes to one of its files instead. The model is shown how they
    /// differ from what it asked for.
    pub fn amend(
        &self,
        path: impl AsRef<Path>,
        content: impl Into<Vec<u8>>,
    ) -> Result<Self, Error> {
        let (path, content) = (path.as_ref(), Content::from(content.into()));
        let index = self.last_write(path)?.ok_or_else(|| {
            self.bad_choice(format!("the plan leaves no file at {}", path.display()))
        })?;
        let (change, mut plan) = (&self.changes()[index], self.clone());
        if change.new.as_ref() != Some(&content) {
            if !self.is_amended(change) {
                plan.review.unamended.push((change.op(), change.new.clone()));
            }
            plan.inner = self.inner.amended(index, content);
        }
        Ok(plan)
    }

    /// The same plan, with a note for the model.
    #[must_use]
    pub fn with_note(&self, note: impl Into<String>) -> Self {
        let mut plan = self.clone();
        plan.review.remarks.push(note.into());
        plan
    }

    pub(super) fn is_amended(&self, change: &Change) -> bool {
        self.review.unamended.iter().any(|(op, _)| *op == change.op())
    }

    pub(super) fn bad_choice(&self, why: String) -> Error {
        Error::new(ErrorKind::BadChoice(why), &self.options)
    }

    fn last_write(&self, name: &Path) -> Result<Option<usize>, Error> {
        let names = FileNames::new(self.changes(), &self.root.path);
        let named = names.changes(name).filter(|it| !it.is_empty()).ok_or_else(|| {
            self.bad_choice(format!("the plan does not touch {}", name.display()))
        })?;
        let named = || named.iter().rev().map(|index| &self.changes()[*index]);
        let last_write = |change: &Change| self.inner.last_write(change.file()?);
        // In a chain of renames, a name means the file that ends up there.
        let ends_here = |change: &&Change| {
            change.move_to.as_ref().is_some_and(|to| Path::new(to) == name)
                || change.file() == Some(&self.root.path.join(name))
        };
        Ok(named().find(ends_here).and_then(last_write).or_else(|| last_write(named().next()?)))
    }

    /// The reviewer's notes, and then those on the patch's text.
    pub(crate) fn general_notes(&self) -> Vec<json::Note> {
        let Review { asked, unamended, remarks } = &self.review;
        let kept = |op| {
            let index = self.changes().binary_search_by_key(&op, Change::op).ok()?;
            Some(&self.changes()[index])
        };
        let left_out = asked.iter().flatten().filter_map(|it| words::left_out(it, kept(it.op())));
        let amended =
            unamended.iter().filter_map(|(op, asked)| words::amended(kept(*op)?, asked.as_ref()));
        let remarks = remarks.iter().map(|it| words::remark(it));
        remarks.chain(left_out).chain(amended).chain(self.notes.iter().cloned()).collect()
    }
}
