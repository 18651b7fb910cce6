//! What a series of commits comes to: the first and last version of each file that differs.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use v4a_applier::{NetChange, Version};

use crate::Content;

#[derive(Clone, Default)]
pub(super) struct Net {
    /// By their paths as bytes, which compare much faster than as names.
    changes: BTreeMap<OsString, NetChange>,
    bytes: usize,
}

impl Net {
    pub(super) fn into_changes(self) -> Vec<NetChange> {
        self.changes.into_values().collect()
    }

    pub(super) fn append(&mut self, mut later: Vec<NetChange>) {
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
    pub(super) fn shrink_to(&mut self, limit: usize) {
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
