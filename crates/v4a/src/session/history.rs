//! What a session remembers, within a limit: commits to undo, their net effect, and dry runs.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use v4a_applier::{NetChange, Version};

use crate::root::Root;
use crate::tool::Address;
use crate::{Change, Content, Delta, Error, ErrorKind, Plan, Report};

/// What is counted for a change beside its content: paths, placements and bookkeeping.
const BYTES_PER_CHANGE: usize = 1024;
const MOST_DRY_RUNS: usize = 100;

/// How much a session remembers. Past either limit its oldest commits can no longer be undone; the
/// last one always can. They stay in its diff.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct HistoryLimit {
    /// The number of commits: 1,000 by default.
    pub commits: usize,
    /// The old and new bytes of their files: 64 MiB by default. As much again is allowed for dry
    /// runs, and for the first and last content of the files of older commits; past that, the
    /// largest of those files show in the diff only as binary differences.
    pub bytes: usize,
}

impl Default for HistoryLimit {
    fn default() -> Self {
        Self { commits: 1000, bytes: 64 << 20 }
    }
}

/// A moment in a session's history, to take a diff from or to undo to.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Checkpoint(pub(crate) u64);

impl Checkpoint {
    /// No two sessions share one.
    fn next() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

type Commit = (Root, Arc<Delta>);

pub(crate) struct History {
    limit: HistoryLimit,
    /// The moment before the oldest commit that can be undone.
    start: Checkpoint,
    /// Each with the moment after it.
    commits: Recent<(Commit, Checkpoint)>,
    /// What the commits that can no longer be undone come to.
    settled: Vec<(Root, Net)>,
    dry_runs: Recent<(Address, Plan)>,
}

impl History {
    pub(super) fn new(limit: HistoryLimit) -> Self {
        let (commits, settled, dry_runs) = Default::default();
        Self { limit, start: Checkpoint::next(), commits, settled, dry_runs }
    }

    /// A failure counts as a commit if some of it stands.
    pub(super) fn record(&mut self, root: &Root, result: &Result<Report, Error>) {
        let delta = match result.as_ref().map_err(Error::delta) {
            Ok(report) => report.delta.clone(),
            Err(Some(standing)) if !standing.changes().is_empty() => standing.clone().into(),
            Err(_) => return,
        };
        let size = size(delta.changes());
        self.commits.push(((root.clone(), delta), Checkpoint::next()), size);
        while let Some(((root, oldest), after)) = self.commits.pop_excess(self.limit) {
            self.start = after;
            let index = self.settled_index(&root).unwrap_or_else(|| {
                self.settled.push((root, Net::default()));
                self.settled.len() - 1
            });
            let settled = &mut self.settled[index].1;
            settled.append(oldest.net());
            settled.shrink_to(self.limit.bytes);
        }
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        self.commits.items.back().map_or(self.start, |((_, after), _)| *after)
    }

    /// The commits since the checkpoint, or else the last one.
    pub(super) fn to_undo(&self, checkpoint: Option<Checkpoint>) -> Result<Vec<Commit>, ErrorKind> {
        let why_not =
            if self.settled.is_empty() { ErrorKind::NothingToUndo } else { ErrorKind::PastHistory };
        let first = match checkpoint {
            Some(checkpoint) => self.index_after(checkpoint)?,
            None => self.commits.items.len().checked_sub(1).ok_or(why_not)?,
        };
        Ok(self.commits_from(first).cloned().collect())
    }

    fn commits_from(&self, first: usize) -> impl Iterator<Item = &Commit> {
        self.commits.items.range(first..).map(|((commit, _), _)| commit)
    }

    fn index_after(&self, checkpoint: Checkpoint) -> Result<usize, ErrorKind> {
        let afters = self.commits.items.iter().map(|((_, after), _)| *after);
        [self.start].into_iter().chain(afters).position(|it| it == checkpoint).ok_or(
            ErrorKind::BadCheckpoint(match !self.settled.is_empty() && checkpoint.0 < self.start.0 {
                true => "the checkpoint is past the limit of the history. Raise that limit, or use git for so long a turn",
                false => "the checkpoint is not in this session's history: it has been undone, or is another session's",
            }),
        )
    }

    pub(super) fn forget_last(&mut self, commits: usize) {
        (0..commits).for_each(|_| self.commits.remove(self.commits.items.len().saturating_sub(1)));
    }

    pub(super) fn net(
        &self,
        root: &Root,
        since: Option<Checkpoint>,
    ) -> Result<Vec<NetChange>, ErrorKind> {
        let settled = self.settled_index(root).filter(|_| since.is_none());
        let mut net = settled.map(|at| self.settled[at].1.clone()).unwrap_or_default();
        let commits = self.commits_from(since.map_or(Ok(0), |it| self.index_after(it))?);
        commits.filter(|(other, _)| other == root).for_each(|(_, delta)| net.append(delta.net()));
        Ok(net.changes.into_values().collect())
    }

    fn settled_index(&self, root: &Root) -> Option<usize> {
        self.settled.iter().position(|(other, _)| other == root)
    }

    pub(super) fn keep_dry_run(&mut self, address: Address, plan: Plan) {
        let size = size(plan.changes());
        self.dry_runs.push((address, plan), size);
        let limit = HistoryLimit { commits: MOST_DRY_RUNS, ..self.limit };
        while self.dry_runs.pop_excess(limit).is_some() {}
    }

    pub(super) fn dry_run(&self, call_id: &str) -> Option<(Address, Plan)> {
        self.dry_run_index(call_id).map(|index| self.dry_runs.items[index].0.clone())
    }

    pub(super) fn forget_dry_run(&mut self, call_id: &str) {
        if let Some(index) = self.dry_run_index(call_id) {
            self.dry_runs.remove(index);
        }
    }

    fn dry_run_index(&self, call_id: &str) -> Option<usize> {
        self.dry_runs.items.iter().position(|((address, _), _)| address.call_id == call_id)
    }
}

fn size(changes: &[Change]) -> usize {
    let contents =
        changes.iter().flat_map(|change| [&change.old, &change.new, &change.overwritten]);
    changes.len() * BYTES_PER_CHANGE + contents.flatten().map(Content::len).sum::<usize>()
}

/// Items with their sizes, oldest first.
struct Recent<T> {
    items: VecDeque<(T, usize)>,
    bytes: usize,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { items: VecDeque::new(), bytes: 0 }
    }
}

impl<T> Recent<T> {
    fn push(&mut self, item: T, size: usize) {
        self.items.push_back((item, size));
        self.bytes += size;
    }

    fn remove(&mut self, index: usize) {
        self.bytes -= self.items.remove(index).map_or(0, |(_, size)| size);
    }

    /// The oldest item, if the limit is exceeded and it is not the only one.
    fn pop_excess(&mut self, limit: HistoryLimit) -> Option<T> {
        let count = self.items.len();
        let is_excess = count > 1 && (count > limit.commits || self.bytes > limit.bytes);
        let (item, size) = self.items.pop_front_if(|_| is_excess)?;
        self.bytes -= size;
        Some(item)
    }
}

/// The first and last version of each file that differs.
#[derive(Clone, Default)]
struct Net {
    /// By their paths as bytes, which compare much faster than as names.
    changes: BTreeMap<OsString, NetChange>,
    bytes: usize,
}

impl Net {
    fn append(&mut self, mut later: Vec<NetChange>) {
        // Origins are looked up first, since the same commit changes the sources of its moves.
        for change in &mut later {
            let is_edit = change.old.is_some() && change.new.is_some();
            change.moved_from = match &change.moved_from {
                Some(source) => self.origin(source),
                None if is_edit => self.origin(&change.path),
                None => None,
            };
            change.moved_from.take_if(|origin| *origin == change.path);
        }
        for mut change in later {
            if let Some(earlier) = self.changes.remove(change.path.as_os_str()) {
                self.bytes -= content_bytes(&earlier);
                change.old = earlier.old;
            }
            let is_known = change.old.as_ref().is_none_or(|old| old.content.is_some());
            if change.old != change.new || !is_known {
                self.bytes += content_bytes(&change);
                self.changes.insert(change.path.clone().into(), change);
            }
        }
    }

    /// Where the file that is now at `path` was at first.
    fn origin(&self, path: &Path) -> Option<PathBuf> {
        let Some(change) = self.changes.get(path.as_os_str()) else { return Some(path.into()) };
        change.moved_from.clone().or_else(|| change.old.as_ref().map(|_| path.into()))
    }

    /// Forgets the content of the largest files. It makes some room to spare, so that it runs rarely.
    fn shrink_to(&mut self, limit: usize) {
        if self.bytes <= limit {
            return;
        }
        let mut by_size: Vec<_> = self.changes.values_mut().collect();
        by_size.sort_by_cached_key(|change| content_bytes(change));
        while let Some(largest) = by_size.pop_if(|_| self.bytes > limit - limit / 8) {
            self.bytes -= content_bytes(largest);
            let versions = largest.old.iter_mut().chain(&mut largest.new);
            versions.for_each(|version| version.content = None);
        }
    }
}

fn content_bytes(change: &NetChange) -> usize {
    let length = |version: &Version| version.content.as_ref().map_or(0, Content::len);
    change.old.iter().chain(&change.new).map(length).sum()
}
