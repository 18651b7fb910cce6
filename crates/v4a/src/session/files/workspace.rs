//! A session's files on disk, or on any other [`v4a_applier::FileSystem`].

use std::future::ready;
use std::path::{Path, PathBuf};

use v4a_applier::{Applier, ApplyError, Sight};
use v4a_parser::Patch;

use super::{Access, Draft, Files, Freshness, Pending};
use crate::root::Root;
use crate::{Delta, Error, Options, Workspace};

impl Workspace {
    fn run_at<T>(
        &self,
        at: &Access<'_>,
        task: impl FnOnce(&Applier<'_>) -> Result<T, ApplyError>,
    ) -> Result<T, Error> {
        self.run_in(&*self.file_system()?, &at.directory, Some(at.cancel), task)
    }

    fn lock_and_plan(
        &self,
        patch: &Patch<'_>,
        may_be_partial: bool,
        at: &Access<'_>,
    ) -> Result<Draft, Error> {
        let fs = self.file_system()?;
        let draft = |applier: &Applier<'_>| applier.draft(patch, may_be_partial);
        let mut locked = self.run_in(&*fs, &at.directory, Some(at.cancel), draft)?;
        Ok(Draft {
            plan: std::mem::take(&mut locked.plan),
            recovery: locked.recovery.take(),
            freshness: Freshness::Locked(fs, Box::new(locked)),
        })
    }

    fn write(&self, draft: Draft, at: &Access<'_>) -> Result<Delta, Error> {
        let Freshness::Locked(fs, mut locked) = draft.freshness else {
            return self.run_at(at, |applier| applier.commit(draft.plan));
        };
        locked.plan = draft.plan;
        self.run_in(&*fs, Path::new(""), Some(at.cancel), |applier| applier.commit_draft(*locked))
    }
}

/// A workspace does its own I/O, so each of these is ready at once.
impl Files for Workspace {
    fn root(&self) -> &Root {
        &self.root
    }

    fn options(&self) -> &Options {
        self.options()
    }

    fn start(&self) -> PathBuf {
        self.root.path.join(&self.directory)
    }

    fn plan<'a>(
        &'a self,
        patch: &'a Patch<'a>,
        at: &'a Access<'a>,
    ) -> Pending<'a, v4a_applier::Plan> {
        Box::pin(ready(self.run_at(at, |applier| applier.plan(patch))))
    }

    fn draft<'a>(
        &'a self,
        patch: &'a Patch<'a>,
        may_be_partial: bool,
        at: &'a Access<'a>,
    ) -> Pending<'a, Draft> {
        Box::pin(ready(self.lock_and_plan(patch, may_be_partial, at)))
    }

    fn commit<'a>(&'a self, draft: Draft, at: &'a Access<'a>) -> Pending<'a, Delta> {
        Box::pin(ready(self.write(draft, at)))
    }

    fn look<'a>(&'a self, path: &'a str, at: &'a Access<'a>) -> Pending<'a, Sight> {
        Box::pin(ready(self.run_at(at, |applier| applier.look(path))))
    }

    fn plan_undo(&self, delta: &Delta, at: &Access<'_>) -> Result<v4a_applier::Plan, Error> {
        self.run_at(at, |applier| applier.plan_revert(delta))
    }

    fn rebase<'a>(&'a self, commits: &'a [&'a Delta], at: &'a Access<'a>) -> Pending<'a, Delta> {
        Box::pin(ready(self.run_at(at, |applier| applier.rebase(commits, crate::diff::merge))))
    }

    fn resolve(&self, path: &str, at: &Access<'_>) -> Result<PathBuf, Error> {
        self.run_at(at, |applier| applier.resolve(path))
    }

    /// On disk a path may also lead there by way of a link.
    fn holds(&self, path: &Path) -> bool {
        let root = &self.root.path;
        let resolved = || path.ancestors().find_map(|existing| existing.canonicalize().ok());
        match self.root.is_on_disk.then(resolved).flatten() {
            // On Windows only this spelling of the root has the same prefix.
            Some(resolved) => root.canonicalize().is_ok_and(|root| resolved.starts_with(root)),
            None => path.starts_with(root),
        }
    }
}
