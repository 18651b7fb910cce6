//! The files of a diff from git change at once, so one may take the place that another leaves.
//!
//! A file that is in the way, and that a later operation moves or deletes, is set aside under a name
//! that only the plan knows. That operation then takes it from there, so no commit sees the name.

use std::collections::BTreeSet;
use std::path::PathBuf;

use foldhash::HashMap;
use v4a_parser::{FileOp, Patch};

use super::view::View;
use crate::change::{Effect, Node};
use crate::{Attempt, Cause, paths};

#[derive(Default)]
pub(super) struct AtOnce<'a> {
    /// The paths that git's operations move or delete, each with the operation's index.
    leaving: BTreeSet<(&'a str, usize)>,
    /// Where the file of each such operation has been set aside.
    aside: HashMap<usize, PathBuf>,
}

impl<'a> AtOnce<'a> {
    pub(super) fn of(patch: &'a Patch<'_>) -> Self {
        let leaves = |op: &FileOp<'_>| {
            op.is_literal() && (matches!(op, FileOp::Delete { .. }) || op.move_to().is_some())
        };
        let ops = patch.ops.iter().enumerate().filter(|(_, op)| leaves(op));
        Self { leaving: ops.map(|(index, op)| (op.path(), index)).collect(), ..Self::default() }
    }

    pub(super) fn set_aside_for(&self, op: usize) -> Option<&PathBuf> {
        self.aside.get(&op)
    }

    /// The effects that free `path` for operation `index`. The view takes them in.
    pub(super) fn clear(
        &mut self,
        view: &mut View<'_>,
        index: usize,
        path: &str,
    ) -> Result<Vec<Effect>, Cause> {
        let path = path.trim_start_matches("./");
        let above = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        let above =
            above.filter_map(|name| self.leaving.range((name, index)..=(name, usize::MAX)).next());
        // `0` follows `/`.
        let (first, end) = (format!("{path}/"), format!("{path}0"));
        let leaving: &BTreeSet<(&str, usize)> = &self.leaving;
        let inside = leaving.range((&*first, 0)..(&*end, 0)).filter(|(_, op)| *op >= index);
        let mut effects = Vec::new();
        for &(name, op) in above.chain(inside) {
            let Ok(mut file) = view.target(name, false) else { continue };
            if !matches!(file.node, Some(Node::File(_))) || self.aside.contains_key(&op) {
                continue;
            }
            view.record_content(&mut file);
            view.check_writable(paths::parent(&file.path))?;
            let aside = view.root().join(format!("{}-aside-{op}", paths::SWAP));
            let (after, source, attempt) =
                (file.node.clone(), Some(file.path.clone()), Attempt::RemoveOriginal);
            let moved = [
                Effect { path: aside.clone(), before: None, after, source, attempt },
                file.becomes(None, None, attempt),
            ];
            view.record(&moved);
            effects.extend(moved);
            self.aside.insert(op, aside);
        }
        let removals =
            view.target(path, false).ok().and_then(|target| view.remove_if_emptied(target));
        Ok(effects.into_iter().chain(removals.into_iter().flatten()).collect())
    }
}
