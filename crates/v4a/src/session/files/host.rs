//! A session's files behind a [`crate::Host`], which is reached through the request's relay.

use std::path::{Path, PathBuf};

use v4a_applier::{ApplyError, HostApplier, Sight};
use v4a_parser::{FileOp, Patch};

use super::{Access, Draft, Files, Freshness, Pending};
use crate::root::Root;
use crate::session::relay::Relay;
use crate::{Delta, Error, Options};

/// The root of a host that has not named its directory. No absolute path of a patch lies under it.
const UNNAMED_ROOT: &str = "/(host)";

#[derive(Clone)]
pub(crate) struct Hosted {
    root: Root,
    options: Options,
    /// How many calls may go to the host together.
    pub(crate) concurrency: usize,
}

impl Hosted {
    pub(crate) fn new(root: Option<&Path>, options: Options) -> Self {
        let path = v4a_applier::absolute_root(root.unwrap_or(UNNAMED_ROOT.as_ref()));
        Self { root: Root { path: path.into(), is_on_disk: false }, options, concurrency: 1 }
    }

    /// Fails if a pattern of the options is an absolute path.
    pub(crate) fn check_patterns(&self) -> Result<(), Error> {
        let checked = self.options.apply.check_patterns(&self.root.path, |_| false);
        checked.map_err(|error| Error::new(error, &self.options))
    }

    fn applier<'a>(&'a self, at: &'a Access<'_>) -> Result<HostApplier<'a, Relay>, Error> {
        self.check_patterns()?;
        let applier = HostApplier::new(at.relay, &self.root.path, &self.options.apply, at.cancel);
        Ok(applier.with_concurrency(self.concurrency))
    }

    fn error(&self, error: ApplyError) -> Error {
        Error::new(error, &self.options).under(self.root.clone())
    }
}

impl Files for Hosted {
    fn root(&self) -> &Root {
        &self.root
    }

    fn options(&self) -> &Options {
        &self.options
    }

    fn plan<'a>(
        &'a self,
        patch: &'a Patch<'a>,
        at: &'a Access<'a>,
    ) -> Pending<'a, v4a_applier::Plan> {
        Box::pin(async move {
            self.applier(at)?.plan(patch, &at.directory).await.map_err(|error| self.error(error))
        })
    }

    /// A host has no journal to recover, and applies all of a patch or none.
    fn draft<'a>(
        &'a self,
        patch: &'a Patch<'a>,
        _: bool,
        at: &'a Access<'a>,
    ) -> Pending<'a, Draft> {
        Box::pin(async move {
            let mut draft = Draft::from(self.plan(patch, at).await?);
            let paths = patch.ops.iter().flat_map(FileOp::paths).count();
            if self.concurrency > 1 && paths <= self.concurrency {
                draft.freshness = Freshness::JustRead;
            }
            Ok(draft)
        })
    }

    fn commit<'a>(&'a self, draft: Draft, at: &'a Access<'a>) -> Pending<'a, Delta> {
        Box::pin(async move {
            let applier = self.applier(at)?;
            let committed = match draft.freshness {
                Freshness::JustRead => applier.commit_unchecked(draft.plan).await,
                Freshness::Unknown | Freshness::Locked(..) => applier.commit(draft.plan).await,
            };
            committed.map_err(|error| self.error(error))
        })
    }

    fn look<'a>(&'a self, path: &'a str, at: &'a Access<'a>) -> Pending<'a, Sight> {
        Box::pin(async move {
            self.applier(at)?.look(path, &at.directory).await.map_err(|error| self.error(error))
        })
    }

    fn plan_undo(&self, delta: &Delta, at: &Access<'_>) -> Result<v4a_applier::Plan, Error> {
        self.applier(at)?.plan_revert(delta).map_err(|error| self.error(error))
    }

    fn rebase<'a>(&'a self, commits: &'a [&'a Delta], at: &'a Access<'a>) -> Pending<'a, Delta> {
        Box::pin(async move {
            let rebased = self.applier(at)?.rebase(commits, crate::diff::merge).await;
            rebased.map_err(|error| self.error(error))
        })
    }

    fn resolve(&self, path: &str, at: &Access<'_>) -> Result<PathBuf, Error> {
        self.applier(at)?.resolve(path, &at.directory).map_err(|error| self.error(error))
    }
}
