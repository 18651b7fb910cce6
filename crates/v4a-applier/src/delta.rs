//! What was committed, and what a series of changes comes to.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::change::{Effect, Node};
use crate::{Change, Content, Recovery};

/// Committed changes, in order. Deltas of several patches can be appended to cover a whole turn.
#[derive(Clone, Debug, Default)]
pub struct Delta {
    pub(crate) changes: Vec<Change>,
    /// Whether something happened that the changes do not tell.
    pub(crate) uncertain: bool,
    pub(crate) recovery: Option<Recovery>,
}

/// What a series of changes comes to at one path.
#[derive(Clone, Debug)]
pub struct NetChange {
    /// The absolute path, with links resolved.
    pub path: PathBuf,
    /// What was there first.
    pub old: Option<Version>,
    /// What is there last.
    pub new: Option<Version>,
    /// Where that came from, if it was moved here.
    pub moved_from: Option<PathBuf>,
}

/// A file or symbolic link at one time.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Version {
    /// A file's bytes or a link's target, unless too large to record.
    pub content: Option<Content>,
    /// Whether it is a symbolic link.
    pub is_link: bool,
    /// Whether its owner may execute it.
    pub is_executable: bool,
}

impl Delta {
    pub(crate) fn after(recovery: Option<Recovery>) -> Self {
        Self { recovery, ..Self::default() }
    }

    /// Adds what was done about a killed commit before this run took its locks.
    pub fn add_earlier_recovery(&mut self, earlier: Option<Recovery>) {
        self.recovery = Recovery::join(earlier, self.recovery.take());
    }

    /// These deltas, one after the other.
    pub fn joined(deltas: &[&Self]) -> Self {
        let mut all = Self::default();
        deltas.iter().for_each(|delta| all.append(delta));
        all
    }

    /// The changes that touch the file at this absolute path, with links resolved.
    #[must_use]
    pub fn of_file(&self, file: &Path) -> Self {
        let touching = self.changes.iter().filter(|change| change.paths().any(|path| path == file));
        Self { changes: touching.cloned().collect(), uncertain: self.uncertain, recovery: None }
    }

    /// Whether every file is known to be as it was before.
    pub fn changes_nothing(&self) -> bool {
        !self.uncertain && changes_nothing(&self.changes)
    }

    /// The changes, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// What the run did about an earlier, killed one before it started.
    pub fn recovery(&self) -> Option<&Recovery> {
        self.recovery.as_ref()
    }

    /// Adds the changes of a later run.
    pub fn append(&mut self, later: &Self) {
        self.changes.extend_from_slice(&later.changes);
        self.uncertain |= later.uncertain;
    }

    /// Whether the changes tell all that happened to their files. They do not if a write or an undo
    /// failed in a way that leaves a file unknown, if a file was too large to record, or if
    /// something else changed a file between two of them.
    pub fn is_exact(&self) -> bool {
        let mut last: HashMap<&OsStr, Option<&Node>> = HashMap::default();
        let is_recorded =
            |node: &Option<Node>| !matches!(node, Some(Node::File(file)) if file.content.is_none());
        !self.uncertain
            && self.changes.iter().flat_map(|change| &change.effects).all(|effect| {
                let previous = last.insert(effect.path.as_os_str(), effect.after.as_ref());
                is_recorded(&effect.before)
                    && is_recorded(&effect.after)
                    && previous.is_none_or(|previous| Node::same(previous, effect.before.as_ref()))
            })
    }

    /// Whether the changes at least name every file that is not as it was. This is all of
    /// [`Self::is_exact`] that does not depend on recorded content.
    pub fn is_certain(&self) -> bool {
        !self.uncertain
    }

    /// The difference between the first state and the last, sorted by path.
    pub fn net(&self) -> Vec<NetChange> {
        net_changes(&self.changes)
    }
}

/// Whether the changes, taken together, leave every file as it was.
pub fn changes_nothing(changes: &[Change]) -> bool {
    match changes {
        [only] if only.op.is_some() => only.unchanged,
        _ => net_changes(changes).is_empty(),
    }
}

pub(crate) fn net_changes(changes: &[Change]) -> Vec<NetChange> {
    let version = |node: Option<Node>| match node? {
        Node::File(file) => Some(Version {
            is_executable: file.is_executable(),
            content: file.content,
            is_link: false,
        }),
        Node::Link(target) => Some(Version {
            content: Some(target.into_os_string().into_encoded_bytes().into()),
            is_link: true,
            is_executable: false,
        }),
        Node::Directory | Node::Special => None,
    };
    let describe = |(effect, _): (Effect, usize)| {
        let same = Node::same(effect.before.as_ref(), effect.after.as_ref());
        let moved_from = effect.source.filter(|source| *source != effect.path);
        let (old, new) = (version(effect.before), version(effect.after));
        (old != new || !same && old.is_some()).then_some(NetChange {
            path: effect.path,
            old,
            new,
            moved_from,
        })
    };
    compose(changes).into_iter().filter_map(describe).collect()
}

/// One effect for each path, from its first state to its last, with the index of the last change
/// that touched it. Sorted so that a directory comes before what is in it.
pub(crate) fn compose(changes: &[Change]) -> Vec<(Effect, usize)> {
    let mut net: Vec<(Effect, usize)> = Vec::with_capacity(changes.len());
    let mut positions: HashMap<&OsStr, usize> = HashMap::default();
    for (index, change) in changes.iter().enumerate() {
        for effect in &change.effects {
            let source =
                effect.source.as_ref().and_then(|source| match positions.get(source.as_os_str()) {
                    Some(position) => net[*position].0.source.clone(),
                    None => Some(source.clone()),
                });
            let position = *positions.entry(effect.path.as_os_str()).or_insert(net.len());
            let before =
                net.get(position).map_or(&effect.before, |(first, _)| &first.before).clone();
            let (path, after) = (effect.path.clone(), effect.after.clone());
            let composed = (Effect { path, before, after, source, attempt: effect.attempt }, index);
            match net.get_mut(position) {
                Some(entry) => *entry = composed,
                None => net.push(composed),
            }
        }
    }
    net.sort_by(|(a, _), (b, _)| a.path.as_os_str().cmp(b.path.as_os_str()));
    net
}
