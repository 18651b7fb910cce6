//! Review by file or by hunk.

use std::path::{Path, PathBuf};

use v4a_applier::Part;
use v4a_matcher::Placed;

use crate::file_names::FileNames;
use crate::{Change, Error, Plan};

/// A part of a plan. A file is named as the patch writes it, from the root, or as in
/// [`Plan::paths`]; either end of a move will do. In JSON it is `"a.py"` or `["a.py", 2]`.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Deserialize))]
#[cfg_attr(
    feature = "json",
    serde(untagged, expecting = "expected a path, or a path and the number of a hunk")
)]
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
        let refuse = |why| self.bad_choice(why);
        let chosen = self.resolve(choices.into_iter().map(Into::into)).map_err(refuse)?;
        let part = |(change, chosen): (&Change, Chosen)| {
            let kept = change.hunks.iter().zip(&chosen.hunks).filter(|(_, is_chosen)| **is_chosen);
            let kept: Vec<_> = kept.map(|(hunk, _)| hunk.clone()).collect();
            Ok(match &change.old {
                _ if chosen.is_whole => Part::Whole,
                _ if kept.is_empty() => Part::Nothing,
                _ if kept.len() < change.hunks.len() && self.is_amended(change) => {
                    return Err(refuse(format!(
                        "{} is amended; choose its hunks before that",
                        change.path
                    )));
                }
                Some(old) if kept.len() < change.hunks.len() => {
                    let placed = Placed::of(&old.bytes(), kept, &self.options.apply.matching);
                    Part::Edits(placed.map_err(|error| refuse(error.to_string()))?)
                }
                _ => Part::Whole,
            })
        };
        let parts: Vec<_> =
            self.changes().iter().zip(chosen).map(part).collect::<Result<_, Error>>()?;
        let inner = self.inner.only(parts).map_err(|error| refuse(error.to_string()))?;
        let mut plan = Self { inner, ..self.clone() };
        plan.review.asked.get_or_insert_with(|| self.changes().to_vec());
        Ok(plan)
    }

    fn resolve(&self, choices: impl Iterator<Item = Choice>) -> Result<Vec<Chosen>, String> {
        let changes = self.changes();
        let nothing = |it: &Change| Chosen { is_whole: false, hunks: vec![false; it.hunks.len()] };
        let mut chosen: Vec<_> = changes.iter().map(nothing).collect();
        let names = FileNames::new(changes, &self.root.path);
        for choice in choices {
            let (Choice::File(path) | Choice::Hunk(path, _)) = &choice;
            let shown = path.display();
            let named =
                names.changes(path).ok_or_else(|| format!("the plan does not touch {shown}"))?;
            let Choice::Hunk(_, number) = choice else {
                named.iter().for_each(|index| chosen[*index].is_whole = true);
                continue;
            };
            let all =
                || named.iter().flat_map(|&at| (0..changes[at].hunks.len()).map(move |n| (at, n)));
            let (change, hunk) =
                number.checked_sub(1).and_then(|n| all().nth(n)).ok_or_else(|| {
                    format!(
                        "{shown} has no hunk {number}: it has {}, counted from 1",
                        all().count()
                    )
                })?;
            chosen[change].hunks[hunk] = true;
        }
        Ok(chosen)
    }
}

/// What is chosen of one change.
struct Chosen {
    is_whole: bool,
    hunks: Vec<bool>,
}
