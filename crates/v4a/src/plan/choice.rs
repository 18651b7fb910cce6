//! Review by file or by hunk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use v4a_applier::Part;
use v4a_matcher::Placed;

use super::Chosen;
use crate::{Change, Error, Plan};

/// A part of a plan. A file is named as the patch writes it, from the root, or as in
/// [`Plan::paths`]; either end of a move will do. In JSON it is `"a.py"` or `["a.py", 2]`.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Deserialize))]
#[cfg_attr(
    feature = "json",
    serde(untagged, expecting = "expected a path, or a path and the number of a hunk")
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Choice {
    /// Every operation on this file.
    File(PathBuf),
    /// One hunk of this file, counted from 1 across all its operations. [`Plan::files`] gives this
    /// name for each hunk.
    Hunk(PathBuf, usize),
}

impl From<&str> for Choice {
    fn from(path: &str) -> Self {
        Self::File(path.into())
    }
}

impl From<&Path> for Choice {
    fn from(path: &Path) -> Self {
        Self::File(path.into())
    }
}

impl From<(&str, usize)> for Choice {
    fn from((path, number): (&str, usize)) -> Self {
        Self::Hunk(path.into(), number)
    }
}

impl Plan {
    /// The plan of the chosen files and hunks alone. It reads no file, and each hunk writes just
    /// what it writes in this plan. A file that moves does so if any of its hunks is chosen. The model
    /// is told what was left out.
    pub fn only(
        &self,
        choices: impl IntoIterator<Item = impl Into<Choice>>,
    ) -> Result<Self, Error> {
        let selections = self.select(choices.into_iter().map(Into::into));
        let selections = selections.map_err(|why| self.bad_choice(why))?;
        let mut parts = Vec::with_capacity(selections.len());
        for (index, selection) in selections.into_iter().enumerate() {
            parts.push(self.part(index, selection).map_err(|why| self.bad_choice(why))?);
        }
        let whole = &self.chosen.plan;
        let plan = whole.only(parts).map_err(|error| self.bad_choice(error.to_string()))?;
        let asked = self.chosen.asked.clone().unwrap_or_else(|| whole.changes().into());
        Ok(Self { chosen: Chosen::new(plan, Some(asked)), amended: Arc::default(), ..self.clone() })
    }

    fn part(&self, index: usize, selection: Selection) -> Result<Part, String> {
        let change = &self.chosen.plan.changes()[index];
        let hunks = change.hunks.iter().zip(selection.hunks);
        let kept: Vec<_> =
            hunks.filter(|(_, is_chosen)| *is_chosen).map(|it| it.0.clone()).collect();
        if !selection.is_whole && kept.is_empty() {
            return Ok(Part::Nothing);
        }
        let is_narrowed = !selection.is_whole && kept.len() < change.hunks.len();
        let Some(old) = change.old.as_ref().filter(|_| is_narrowed) else { return Ok(Part::Whole) };
        if self.is_amended(index) {
            return Err(format!("{} is amended; choose its hunks before that", change.path));
        }
        let mut matching = self.origin.options.apply.matching.clone();
        matching.encoding = change.source().and_then(|file| self.encoding_of(file));
        Placed::of(&old.bytes(), kept, &matching).map(Part::Edits).map_err(|it| it.to_string())
    }

    /// What the choices keep of each change.
    fn select(&self, choices: impl Iterator<Item = Choice>) -> Result<Vec<Selection>, String> {
        let changes = self.chosen.plan.changes();
        let nothing =
            |it: &Change| Selection { is_whole: false, hunks: vec![false; it.hunks.len()] };
        let mut selections: Vec<_> = changes.iter().map(nothing).collect();
        for choice in choices {
            let (Choice::File(path) | Choice::Hunk(path, _)) = &choice;
            let shown = path.display();
            let named = self.names().changes(path);
            let named = named.ok_or_else(|| format!("the plan does not touch {shown}"))?;
            let Choice::Hunk(_, number) = choice else {
                named.iter().for_each(|index| selections[*index].is_whole = true);
                continue;
            };
            let Some((change, hunk)) = find_hunk(changes, named, number) else {
                let count: usize = named.iter().map(|index| changes[*index].hunks.len()).sum();
                return Err(format!(
                    "{shown} has no hunk {number}: it has {count}, counted from 1"
                ));
            };
            selections[change].hunks[hunk] = true;
        }
        Ok(selections)
    }
}

/// The index of the change, and of the hunk in it, that has this number among the named changes.
fn find_hunk(changes: &[Change], named: &[usize], number: usize) -> Option<(usize, usize)> {
    let mut hunk = number.checked_sub(1)?;
    for index in named {
        match hunk.checked_sub(changes[*index].hunks.len()) {
            Some(in_later_changes) => hunk = in_later_changes,
            None => return Some((*index, hunk)),
        }
    }
    None
}

/// What is chosen of one change.
struct Selection {
    is_whole: bool,
    hunks: Vec<bool>,
}
