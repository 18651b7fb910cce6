//! Narrows a plan to some of its changes, without looking at the files again.

use std::path::Path;

use foldhash::HashMap;
use v4a_matcher::Placed;

use crate::change::{Effect, Node};
use crate::{ApplyError, Attempt, Cause, Change, Content, Failure, Plan, paths};

/// How much of one change to keep.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
        // What stands at each path after the kept changes so far.
        let mut tree: HashMap<&Path, Option<Node>> = HashMap::default();
        // The new directories of dropped changes, which a kept one may need.
        let mut unclaimed: Vec<&Effect> = Vec::new();
        let mut changes = Vec::new();
        for (change, part) in self.changes.iter().zip(parts) {
            for effect in &change.effects {
                tree.entry(&effect.path).or_insert_with(|| effect.before.clone());
            }
            let mut kept = match part {
                Part::Nothing => {
                    unclaimed.extend(
                        change
                            .effects
                            .iter()
                            .filter(|it| matches!(it.after, Some(Node::Directory))),
                    );
                    continue;
                }
                Part::Whole => change.clone(),
                Part::Edits(placed) => change.with_edits(placed),
            };
            // Hunks that cancel out leave no write to narrow.
            if kept.effects.is_empty() && !kept.unchanged {
                return Err(self.left_out(change).into());
            }
            let is_needed =
                |directory: &mut &Effect| change.paths().any(|it| it.starts_with(&directory.path));
            kept.effects.splice(..0, unclaimed.extract_if(.., is_needed).cloned());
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

    /// The index of the last change that leaves a file at this absolute path, with links resolved.
    /// `None` if the plan leaves none there.
    pub fn last_write(&self, path: &Path) -> Option<usize> {
        let mut effects = self.changes.iter().enumerate().flat_map(|(index, change)| {
            change.effects.iter().chain(&change.idle_effects).map(move |effect| (index, effect))
        });
        let (index, last) = effects.rfind(|(_, effect)| effect.path == path)?;
        matches!(last.after, Some(Node::File(_))).then_some(index)
    }

    /// The plan in which the change with this index writes other bytes.
    #[must_use]
    pub fn amended(&self, index: usize, content: Content) -> Self {
        let mut plan = self.clone();
        if let Some(change) = plan.changes.get_mut(index) {
            change.effects.append(&mut change.idle_effects);
            change.lines.iter_mut().for_each(Vec::clear);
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
                (file.content, file.stored) = (content.clone(), None);
            }
        }
        self.new = content;
    }
}
