//! What a session remembers, within a limit: commits to undo, their net effect, and dry runs.

mod net;
mod recent;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashSet;
use v4a_applier::NetChange;

use self::net::Net;
use self::recent::Recent;
use crate::root::Root;
use crate::{Change, Content, Delta, ErrorKind, Plan};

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

#[derive(Clone)]
pub(super) struct Commit {
    pub(super) root: Root,
    pub(super) delta: Arc<Delta>,
    /// The moment after it.
    pub(super) after: Checkpoint,
    /// If it is a model's undo: the moment after the commit whose edit it takes back.
    undoes: Option<Checkpoint>,
}

/// A plan that waits for `v4a.commit`.
#[derive(Clone)]
pub(super) struct DryRun {
    /// Gemini's calls may have none.
    pub(super) call_id: Option<String>,
    /// The call that its commit replies to.
    pub(super) call: Arc<serde_json::Value>,
    pub(super) plan: Plan,
}

pub(crate) struct History {
    limit: HistoryLimit,
    /// The moment before the oldest commit that can be undone.
    start: Checkpoint,
    commits: Recent<Commit>,
    /// What the commits that can no longer be undone come to.
    settled: Vec<(Root, Net)>,
    dry_runs: Recent<DryRun>,
}

impl History {
    pub(super) fn new(limit: HistoryLimit) -> Self {
        Self {
            limit,
            start: Checkpoint::next(),
            commits: Recent::default(),
            settled: Vec::new(),
            dry_runs: Recent::default(),
        }
    }

    pub(super) fn record(&mut self, root: &Root, delta: Arc<Delta>, undoes: Option<Checkpoint>) {
        let size = size(delta.changes());
        self.commits
            .push(Commit { root: root.clone(), delta, after: Checkpoint::next(), undoes }, size);
        while let Some(oldest) = self.commits.pop_excess(self.limit) {
            self.start = oldest.after;
            let index = self.settled_index(&oldest.root).unwrap_or_else(|| {
                self.settled.push((oldest.root.clone(), Net::default()));
                self.settled.len() - 1
            });
            let (_, settled) = &mut self.settled[index];
            settled.append(oldest.delta.net());
            settled.shrink_to(self.limit.bytes);
        }
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        self.commits.iter().next_back().map_or(self.start, |commit| commit.after)
    }

    /// The commits since the checkpoint, or else the last one.
    pub(super) fn to_undo(&self, checkpoint: Option<Checkpoint>) -> Result<Vec<Commit>, ErrorKind> {
        let first = match (checkpoint, self.commits.iter().len()) {
            (Some(checkpoint), _) => self.index_after(checkpoint)?,
            (None, 0) if self.settled.is_empty() => return Err(ErrorKind::NothingToUndo),
            (None, 0) => return Err(ErrorKind::PastHistory),
            (None, count) => count - 1,
        };
        Ok(self.commits.iter().skip(first).cloned().collect())
    }

    /// The last commit that edited this file and whose edit of it is not undone.
    pub(super) fn last_edit_of(&self, file: &Path) -> Option<Commit> {
        let touches_file = |commit: &&Commit| {
            commit.delta.changes().iter().flat_map(Change::paths).any(|it| it == file)
        };
        let mut undone = HashSet::default();
        for commit in self.commits.iter().rev().filter(touches_file) {
            match commit.undoes {
                Some(earlier) => drop(undone.insert(earlier)),
                None if undone.contains(&commit.after) => {}
                None => return Some(commit.clone()),
            }
        }
        None
    }

    /// A change that needs a repair only because the session has just made it. Its old text is gone,
    /// so the repair has found some other text that is like it.
    pub(super) fn first_repeat<'c>(&self, changes: &'c [Change]) -> Option<&'c Change> {
        let mut repaired = changes.iter().filter(|change| change.was_repaired()).peekable();
        repaired.peek()?;
        let earlier = self.commits.iter().flat_map(|commit| commit.delta.changes());
        let earlier: foldhash::HashMap<_, _> =
            earlier.map(|change| ((change.fingerprint, change.file()), &change.new)).collect();
        repaired
            .find(|change| earlier.get(&(change.fingerprint, change.file())) == Some(&&change.old))
    }

    fn index_after(&self, checkpoint: Checkpoint) -> Result<usize, ErrorKind> {
        let afters = self.commits.iter().map(|commit| commit.after);
        if let Some(index) = [self.start].into_iter().chain(afters).position(|it| it == checkpoint)
        {
            return Ok(index);
        }
        let is_too_old = !self.settled.is_empty() && checkpoint.0 < self.start.0;
        Err(ErrorKind::BadCheckpoint(if is_too_old {
            "the checkpoint is past the limit of the history. Raise that limit, or use git for so \
             long a turn"
        } else {
            "the checkpoint is not in this session's history: it has been undone, or is another \
             session's"
        }))
    }

    pub(super) fn forget_last(&mut self, count: usize) {
        for _ in 0..count {
            let last = self.commits.iter().len().saturating_sub(1);
            self.commits.remove(last);
        }
    }

    pub(super) fn net(
        &self,
        root: &Root,
        since: Option<Checkpoint>,
    ) -> Result<Vec<NetChange>, ErrorKind> {
        let (mut net, first) = match (since, self.settled_index(root)) {
            (Some(checkpoint), _) => (Net::default(), self.index_after(checkpoint)?),
            (None, Some(index)) => (self.settled[index].1.clone(), 0),
            (None, None) => (Net::default(), 0),
        };
        for commit in self.commits.iter().skip(first).filter(|commit| commit.root == *root) {
            net.append(commit.delta.net());
        }
        Ok(net.into_changes())
    }

    fn settled_index(&self, root: &Root) -> Option<usize> {
        self.settled.iter().position(|(other, _)| other == root)
    }

    pub(super) fn keep_dry_run(&mut self, dry_run: DryRun) {
        let size = size(dry_run.plan.changes());
        self.dry_runs.push(dry_run, size);
        let limit = HistoryLimit { commits: MOST_DRY_RUNS, ..self.limit };
        while self.dry_runs.pop_excess(limit).is_some() {}
    }

    pub(super) fn dry_run(&self, call_id: Option<&str>) -> Option<DryRun> {
        self.dry_runs.iter().find(|dry_run| dry_run.call_id.as_deref() == call_id).cloned()
    }

    pub(super) fn forget_dry_run(&mut self, call_id: Option<&str>) {
        let index = self.dry_runs.iter().position(|dry_run| dry_run.call_id.as_deref() == call_id);
        if let Some(index) = index {
            self.dry_runs.remove(index);
        }
    }
}

fn size(changes: &[Change]) -> usize {
    let contents =
        changes.iter().flat_map(|change| [&change.old, &change.new, &change.overwritten]);
    changes.len() * BYTES_PER_CHANGE + contents.flatten().map(Content::len).sum::<usize>()
}
