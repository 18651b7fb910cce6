//! Narrows a plan to some of its changes, without looking at the files again.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use v4a_matcher::Placed;

use crate::change::{Effect, Node};
use crate::{ApplyError, Attempt, Cause, Change, Content, EditForm, Failure, Plan, paths};

/// How much of one change to keep.
#[derive(Clone, Debug)]
pub enum Part {
    /// None of it.
    Nothing,
    /// All of it.
    Whole,
    /// These edits of its old content, in place of its own. A move still moves.
    Edits(Placed),
}

impl Plan {
    /// The plan of one part for each change. Fails if a kept change builds on what is left out.
    pub fn only(&self, parts: impl IntoIterator<Item = Part>) -> Result<Self, ApplyError> {
        // What is at each path after the kept changes so far.
        let mut tree: HashMap<&Path, Option<Node>> = HashMap::default();
        // The new directories of dropped changes, which a kept one may need.
        let mut unclaimed: HashMap<&Path, &Effect> = HashMap::default();
        let mut changes = Vec::new();
        for (change, part) in self.changes.iter().zip(parts) {
            for effect in &change.effects {
                tree.entry(&effect.path).or_insert_with(|| effect.before.clone());
            }
            let mut kept = match part {
                Part::Nothing => {
                    let is_directory = |it: &&Effect| matches!(it.after, Some(Node::Directory));
                    let directories = change.effects.iter().filter(is_directory);
                    unclaimed.extend(directories.map(|effect| (&*effect.path, effect)));
                    continue;
                }
                Part::Whole => change.clone(),
                Part::Edits(placed) => change.with_edits(placed),
            };
            // Hunks that cancel out leave no write to narrow.
            if kept.effects.is_empty() && !kept.unchanged {
                return Err(self.left_out(change).into());
            }
            let above = change.paths().flat_map(Path::ancestors);
            let mut needed: Vec<_> = above.filter_map(|it| unclaimed.remove(it)).cloned().collect();
            needed.sort_by(|a, b| a.path.cmp(&b.path));
            kept.effects.splice(..0, needed);
            for effect in &kept.effects {
                let Some(node) = tree.get_mut(&*effect.path) else { continue };
                if !Node::same(node.as_ref(), effect.before.as_ref()) {
                    return Err(self.left_out(change).into());
                }
                node.clone_from(&effect.after);
            }
            changes.push(kept);
        }
        let is_left_aside =
            |effect: &Effect| paths::is_aside(&effect.path) && tree[&*effect.path].is_some();
        if let Some(change) = changes.iter().find(|it| it.effects.iter().any(is_left_aside)) {
            return Err(self.left_out(change).into());
        }
        Ok(Self { changes, directory: self.directory.clone() })
    }

    /// For each absolute path at which the plan leaves a file, the index of the last change that
    /// writes it.
    pub fn last_writes(&self) -> HashMap<PathBuf, usize> {
        let mut last_writes = HashMap::default();
        for (index, change) in self.changes.iter().enumerate() {
            for effect in change.effects.iter().chain(&change.idle_effects) {
                match effect.after {
                    Some(Node::File(_)) => last_writes.insert(effect.path.clone(), index),
                    _ => last_writes.remove(&effect.path),
                };
            }
        }
        last_writes
    }

    /// The plan in which the changes with these indexes write other bytes.
    #[must_use]
    pub fn amended(&self, amendments: impl IntoIterator<Item = (usize, Content)>) -> Self {
        let mut plan = self.clone();
        for (index, content) in amendments {
            let Some(change) = plan.changes.get_mut(index) else { continue };
            change.effects.append(&mut change.idle_effects);
            // The new text may now be at other lines.
            match &mut change.form {
                EditForm::Replacements(lines) => lines.clear(),
                EditForm::Insertion(lines) => lines.end = lines.start,
                EditForm::Patch | EditForm::PatchOverFile | EditForm::Write => {}
            }
            change.set_content(Some(content));
        }
        plan
    }

    fn left_out(&self, change: &Change) -> Failure {
        Failure {
            namesakes: Box::default(),
            op: change.op,
            path: change.path.clone(),
            absolute: paths::join(&self.directory, Path::new(&change.path)),
            attempt: Attempt::Write,
            cause: Cause::NeedsOtherPart,
        }
    }
}

impl Change {
    fn with_edits(&self, placed: Placed) -> Self {
        let mut change = self.clone();
        change.set_content(self.old.as_ref().map(|old| old.edited(&placed.edits)));
        change.hunks = placed.hunks;
        change
    }

    fn set_content(&mut self, content: Option<Content>) {
        self.unchanged = content == self.old && self.move_to.is_none();
        for effect in self.effects.iter_mut().filter(|it| !paths::is_aside(&it.path)) {
            if let Some(Node::File(file)) = &mut effect.after {
                file.content.clone_from(&content);
                file.stored = None;
            }
        }
        self.new = content;
    }
}
