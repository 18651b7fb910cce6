//! Which content of each file the model has seen, so that it cannot overwrite what it has not.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use v4a_applier::{NetChange, Version};

use crate::{Content, ErrorKind, Plan};

type Fingerprint = [u8; 20];

/// By absolute path, with links resolved.
#[derive(Default)]
pub(crate) struct Reads(HashMap<PathBuf, Fingerprint>);

fn fingerprint(content: &Content) -> Fingerprint {
    let mut hash = sha1_smol::Sha1::new();
    content.pieces().for_each(|piece| hash.update(piece));
    hash.digest().bytes()
}

impl Reads {
    pub(super) fn mark(&mut self, path: PathBuf, content: &Content) {
        self.0.insert(path, fingerprint(content));
    }

    /// An empty file holds nothing to lose.
    fn is_current(&self, path: &Path, file: &Version) -> bool {
        let is_seen = |it: &Content| it.is_empty() || self.0.get(path) == Some(&fingerprint(it));
        file.is_link || file.content.as_ref().is_some_and(is_seen)
    }

    /// Refuses a plan that changes a file without quoting it, unless that file is as it was seen.
    pub(super) fn check(&self, plan: &Plan) -> Result<(), ErrorKind> {
        let blind = || plan.changes().iter().filter(|change| change.is_blind);
        if blind().next().is_none() {
            return Ok(());
        }
        let net = plan.inner.net();
        // What is moved away is not lost.
        let moved: HashSet<_> = net.iter().filter_map(|it| it.moved_from.as_deref()).collect();
        let old: HashMap<_, _> =
            net.iter().filter_map(|it| Some((&*it.path, it.old.as_ref()?))).collect();
        for (change, path) in blind().filter_map(|it| Some((it, it.file()?))) {
            if !moved.contains(path) && old.get(path).is_some_and(|old| !self.is_current(path, old))
            {
                let path_as_written = change.move_to.as_ref().unwrap_or(&change.path).clone();
                return Err(ErrorKind::NotRead {
                    path: path_as_written,
                    was_read: self.0.contains_key(path),
                });
            }
        }
        Ok(())
    }

    /// Renews the marks that were current before these changes. With `knows_new_files`, the model
    /// has written each new file itself.
    pub(super) fn follow(&mut self, net: &[NetChange], knows_new_files: bool) {
        let old: HashMap<_, _> =
            net.iter().filter_map(|it| Some((&*it.path, it.old.as_ref()?))).collect();
        let is_known = |change: &&NetChange| {
            let origin = change.moved_from.as_deref().unwrap_or(&change.path);
            old.get(origin).map_or(knows_new_files, |old| self.is_current(origin, old))
        };
        for change in net.iter().filter(is_known).collect::<Vec<_>>() {
            match change.new.as_ref().and_then(|new| new.content.as_ref()) {
                Some(content) => self.mark(change.path.clone(), content),
                None => drop(self.0.remove(&change.path)),
            }
        }
    }
}
