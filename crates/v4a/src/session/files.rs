//! Where a session's files are: in a [`Workspace`](crate::Workspace), or behind a host.
//!
//! The two promise different things, so each has its own commit. The rest of a session does not know
//! which it has.

mod host;
mod workspace;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::future::BoxFuture;
use v4a_applier::{FileSystem, Sight};
use v4a_parser::Patch;

pub(crate) use self::host::Hosted;
use super::relay::Relay;
use crate::root::Root;
use crate::{Cancel, Delta, Error, Options, Recovery};

pub(super) type Pending<'a, T> = BoxFuture<'a, Result<T, Error>>;

/// What one request brings to the files.
pub(crate) struct Access<'a> {
    /// Where its relative paths start, from [`Files::start`].
    pub(super) directory: PathBuf,
    pub(super) cancel: &'a Cancel,
    pub(super) relay: &'a Relay,
}

/// A plan on its way to a commit.
pub(crate) struct Draft {
    pub(super) plan: v4a_applier::Plan,
    /// What was first done about an earlier commit that had been killed.
    pub(super) recovery: Option<Recovery>,
    pub(super) freshness: Freshness,
}

/// Why a draft's files need not be read again before they are written, if that is so.
pub(super) enum Freshness {
    /// Time has passed, so they must be.
    Unknown,
    /// They are locked.
    Locked(Arc<dyn FileSystem>, Box<v4a_applier::Draft>),
    /// The host has read them all in its very last round of calls.
    JustRead,
}

impl From<v4a_applier::Plan> for Draft {
    fn from(plan: v4a_applier::Plan) -> Self {
        Self { plan, recovery: None, freshness: Freshness::Unknown }
    }
}

/// One root's files.
pub(crate) trait Files: Send + Sync {
    fn root(&self) -> &Root;

    fn options(&self) -> &Options;

    /// The absolute directory that relative paths start from.
    fn start(&self) -> PathBuf {
        self.root().path.to_path_buf()
    }

    /// Plans an edit, and writes nothing at all.
    fn plan<'a>(
        &'a self,
        patch: &'a Patch<'a>,
        at: &'a Access<'a>,
    ) -> Pending<'a, v4a_applier::Plan>;

    /// Recovers a killed commit and plans an edit. With `may_be_partial`, the options decide whether
    /// the operations before a failure are planned all the same.
    fn draft<'a>(
        &'a self,
        patch: &'a Patch<'a>,
        may_be_partial: bool,
        at: &'a Access<'a>,
    ) -> Pending<'a, Draft>;

    fn commit<'a>(&'a self, draft: Draft, at: &'a Access<'a>) -> Pending<'a, Delta>;

    /// Reads a file or lists a directory.
    fn look<'a>(&'a self, path: &'a str, at: &'a Access<'a>) -> Pending<'a, Sight>;

    /// Plans the undoing of a delta.
    fn plan_undo(&self, delta: &Delta, at: &Access<'_>) -> Result<v4a_applier::Plan, Error>;

    /// A delta whose undoing takes these commits back, and keeps what else has been changed since.
    fn rebase<'a>(&'a self, commits: &'a [&'a Delta], at: &'a Access<'a>) -> Pending<'a, Delta>;

    /// The path that [`v4a_applier::Change::paths`] has for a written one, whether or not it exists.
    fn resolve(&self, path: &str, at: &Access<'_>) -> Result<PathBuf, Error>;

    /// Whether an absolute path lies under the root.
    fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.root().path)
    }
}
