//! Undoing commits: the last one, all since a checkpoint, or a model's last edit of a file.

use std::path::{Path, PathBuf};

use v4a_applier::{Attempt, Cause};

use super::apply::{Run, is_for_other_edits};
use super::files::Files;
use super::history::Checkpoint;
use crate::words::Subject;
use crate::{Delta, Error, ErrorKind, Report};

const MOST_NAMED_FILES: usize = 8;

/// How far to undo, and what to do about later edits by something else.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Undo {
    /// Undoes all commits since this. Without it, just the last one.
    pub to: Option<Checkpoint>,
    /// Keeps later edits to other lines. Without it, any later edit refuses the undo.
    pub merge: bool,
}

impl Undo {
    /// Undoes all commits since the checkpoint.
    pub fn to(checkpoint: Checkpoint) -> Self {
        Self { to: Some(checkpoint), merge: false }
    }

    /// Keeps later edits to other lines.
    #[must_use]
    pub fn merging(self) -> Self {
        Self { merge: true, ..self }
    }
}

impl Run<'_> {
    /// If the session has edited other files, the call is likely to have the wrong path.
    fn no_edit_of(&self, path: &str) -> Error {
        let why = format!("this session has no edit of {path} to undo. Edit the file instead");
        let is_empty = self.state.history().to_undo(None).is_err();
        self.state.error(if is_empty { ErrorKind::NothingToUndo } else { ErrorKind::BadCall(why) })
    }

    /// The harness asks for this, so nobody reviews it.
    pub(super) async fn undo(&self, how: Undo) -> Result<Report, Error> {
        let _turn = self.state.turn();
        let commits =
            self.state.history().to_undo(how.to).map_err(|kind| self.state.error(kind))?;
        let root = commits.first().map_or(self.state.first_root.root(), |commit| &commit.root);
        if commits.iter().any(|commit| commit.root != *root) {
            let why = "the commits since the checkpoint are in several roots. Undo them one by one";
            return Err(self.state.error(ErrorKind::BadCheckpoint(why)));
        }
        let files = self.state.files_at(root)?;
        let deltas: Vec<_> = commits.iter().map(|commit| &*commit.delta).collect();
        let undone = self.take_back(files, &deltas, how.merge).await;
        self.record_undo(files, &undone, commits.len());
        undone.map_err(|error| error.of(Subject::Undo))
    }

    async fn take_back(
        &self,
        files: &dyn Files,
        deltas: &[&Delta],
        may_merge: bool,
    ) -> Result<Report, Error> {
        let refused = match self.revert(files, &Delta::joined(deltas)).await {
            Err(error) if is_for_other_edits(&error) => error,
            done => return done,
        };
        let rebased = files.rebase(deltas, &self.access(PathBuf::new())).await?;
        if may_merge {
            return self.revert(files, &rebased).await;
        }
        // The advice is to merge, now that this is known to work.
        Err(refused.with_failures(|failure| {
            // An edit between two of the commits is not traced to its file.
            if matches!(failure.cause, Cause::Inexact) {
                let changes = rebased.changes().iter().take(MOST_NAMED_FILES);
                failure.path = Vec::from_iter(changes.map(|change| &*change.path)).join(" or ");
            }
            failure.attempt = Attempt::Revert;
            failure.cause = Cause::Changed;
        }))
    }

    async fn revert(&self, files: &dyn Files, delta: &Delta) -> Result<Report, Error> {
        let plan = files.plan_undo(delta, &self.access(PathBuf::new()))?;
        self.write(files, plan.into(), Vec::new()).await
    }

    /// The undone commits leave the history. What remains of a failed undo is one more commit, so
    /// that the diff stays true.
    fn record_undo(&self, files: &dyn Files, undone: &Result<Report, Error>, commits: usize) {
        let Ok(report) = undone else { return self.record(files, undone, None) };
        self.state.reads().follow(report.delta(), files);
        self.state.history().forget_last(commits);
    }

    /// Undoes the last edit of one file. A model asks for this, so it is reviewed as any edit is.
    pub(super) async fn undo_edit(&self, path: &str, directory: &Path) -> Result<Report, Error> {
        let (files, at) = self.locate_path(path, directory)?;
        let file = files.resolve(path, &at)?;
        let last_edit = self.state.history().last_edit_of(&file);
        let commit = last_edit.ok_or_else(|| self.no_edit_of(path))?;
        let delta = commit.delta.of_file(&file);
        let advised = |error: Error| match is_for_other_edits(&error) {
            true => error.with_failures(|failure| failure.attempt = Attempt::TakeBack),
            false => error,
        };
        let planned = files.plan_undo(&delta, &at).map_err(advised)?;
        let plan = self.review(self.reviewable(planned, Vec::new(), files)).await?;
        let _turn = self.state.turn();
        let undone = self.write(files, plan.inner().clone().into(), plan.general_notes()).await;
        let is_whole = plan.is_as_asked() && delta.changes().len() == commit.delta.changes().len();
        if is_whole && self.state.checkpoint() == commit.after {
            self.record_undo(files, &undone, 1);
        } else {
            // Later commits stay, and so do their checkpoints. So the undo is a commit of its own.
            self.record(files, &undone, Some(commit.after));
        }
        undone.map_err(advised)
    }
}
