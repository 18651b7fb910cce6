//! Review by file or by hunk.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use v4a_applier::Part;
use v4a_matcher::{MatchOptions, Placed};
use v4a_parser::{Hunk, LineKind};

use crate::{Change, Error, ErrorKind, Plan};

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
    /// One hunk of this file, counted from 1 in the patch's order.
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

/// What is chosen of one change.
#[derive(Clone)]
struct Chosen {
    is_whole: bool,
    hunks: Vec<bool>,
}

impl Plan {
    /// The plan of the chosen files and hunks alone. It reads no file, and each hunk stays where
    /// this plan has it. A file that moves does so if any of its hunks is chosen.
    pub fn only(
        &self,
        choices: impl IntoIterator<Item = impl Into<Choice>>,
    ) -> Result<Self, Error> {
        let refuse = |why| Error::new(ErrorKind::BadChoice(why), &self.options);
        let chosen = self.resolve(choices.into_iter().map(Into::into)).map_err(refuse)?;
        let (mut parts, mut kept_hunks) = (Vec::new(), Vec::new());
        for ((change, hunks), chosen) in self.changes().iter().zip(&*self.hunks).zip(chosen) {
            let kept = hunks.iter().zip(&chosen.hunks).filter(|(_, is)| chosen.is_whole || **is);
            let kept: Vec<_> = kept.map(|(hunk, _)| hunk.clone()).collect();
            if !chosen.is_whole && kept.is_empty() {
                parts.push(Part::Nothing);
                continue;
            }
            parts.push(if kept.len() == hunks.len() {
                Part::Whole
            } else {
                let placed = place_some(change, hunks, &chosen.hunks, &self.options.apply.matching);
                let why = || format!("the chosen hunks of {} need the others", change.path);
                Part::Edits(placed.ok_or_else(|| refuse(why()))?)
            });
            kept_hunks.push(kept);
        }
        let inner = self.inner.only(parts).map_err(|error| refuse(error.to_string()))?;
        Ok(Self { inner, hunks: kept_hunks.into(), ..self.clone() })
    }

    fn resolve(&self, choices: impl Iterator<Item = Choice>) -> Result<Vec<Chosen>, String> {
        let nothing = |hunks: &Vec<_>| Chosen { is_whole: false, hunks: vec![false; hunks.len()] };
        let mut chosen: Vec<_> = self.hunks.iter().map(nothing).collect();
        let (as_written, by_path) = self.changes_by_name();
        for choice in choices {
            let (Choice::File(path) | Choice::Hunk(path, _)) = &choice;
            let absolute = self.root.path.join(path);
            let changes = by_path.get(&*absolute);
            // A written name stands for its file, which other operations may spell differently.
            let changes = match as_written.get(&**path) {
                Some(written) => changes
                    .filter(|all| written.iter().all(|it| all.contains(it)))
                    .or(Some(written)),
                None => changes,
            };
            let shown = path.display();
            let changes = changes.ok_or_else(|| format!("the plan does not touch {shown}"))?;
            let Choice::Hunk(_, number) = choice else {
                changes.iter().for_each(|index| chosen[*index].is_whole = true);
                continue;
            };
            let all =
                || changes.iter().flat_map(|&at| (0..self.hunks[at].len()).map(move |n| (at, n)));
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

    /// The indexes of the changes, by their paths as written and by those that they touch.
    fn changes_by_name(&self) -> (ChangesByName<'_>, ChangesByName<'_>) {
        let (mut as_written, mut by_path) = (ChangesByName::default(), ChangesByName::default());
        for (index, change) in self.changes().iter().enumerate() {
            let written = std::iter::once(&change.path).chain(&change.move_to).map(Path::new);
            written.for_each(|path| as_written.entry(path).or_default().push(index));
            for path in change.paths() {
                // A new directory chooses nothing, or a filtered list of the plan's paths would
                // bring back a file that was left out.
                let is_directory =
                    change.paths().any(|other| other != path && other.starts_with(path));
                by_path.entry(path).or_default().extend((!is_directory).then_some(index));
            }
        }
        as_written.values_mut().chain(by_path.values_mut()).for_each(Vec::dedup);
        (as_written, by_path)
    }
}

type ChangesByName<'a> = HashMap<&'a Path, Vec<usize>>;

/// Ways to leave a hunk out. A hunk's place can depend on its neighbours, so each is tried in turn.
#[derive(Clone, Copy)]
enum Omission {
    /// It stays as context, and so still guides the hunks after it.
    AsContext,
    Dropped,
    /// It goes, and the chosen hunks get their line numbers as headers.
    DroppedAndNumbered,
}

/// The edits of the chosen hunks, if they can be had at the very lines where the plan has them.
fn place_some(
    change: &Change,
    hunks: &[Hunk<'static>],
    chosen: &[bool],
    options: &MatchOptions,
) -> Option<Placed> {
    let old = change.old.as_ref()?.bytes();
    let planned = || change.hunks.iter().zip(chosen).filter(|(_, is)| **is).map(|(it, _)| it);
    let attempt = |omission| {
        let rewritten = hunks
            .iter()
            .zip(&change.hunks)
            .zip(chosen)
            .filter_map(|((hunk, at), is)| Some((rewrite(hunk, at.line, *is, omission)?, *is)));
        let (hunks, chosen): (Vec<_>, Vec<_>) = rewritten.unzip();
        let mut placed = v4a_matcher::place(&old, &hunks, options).ok()?;
        let lines = placed.hunks.iter().zip(chosen).filter(|(_, is)| *is).map(|(it, _)| it.line);
        let is_in_place = lines.eq(planned().map(|it| it.line));
        placed.hunks = planned().cloned().collect();
        is_in_place.then_some(placed)
    };
    [Omission::AsContext, Omission::Dropped, Omission::DroppedAndNumbered]
        .into_iter()
        .find_map(attempt)
}

fn rewrite<'a>(
    hunk: &Hunk<'a>,
    line: usize,
    is_chosen: bool,
    omission: Omission,
) -> Option<Hunk<'a>> {
    let mut hunk = hunk.clone();
    match (is_chosen, omission) {
        (true, Omission::AsContext | Omission::Dropped) => {}
        (true, Omission::DroppedAndNumbered) => {
            let (old, new) = (hunk.old_lines().count(), hunk.new_lines().count());
            hunk.headers = vec![format!("-{line},{old} +{line},{new} @@").into()];
        }
        (false, Omission::AsContext) => {
            hunk.new_lacks_newline = hunk.old_lacks_newline;
            hunk.lines.retain(|line| line.kind != LineKind::Added);
            hunk.lines.iter_mut().for_each(|line| line.kind = LineKind::Context);
        }
        (false, Omission::Dropped | Omission::DroppedAndNumbered) => return None,
    }
    (!hunk.lines.is_empty()).then_some(hunk)
}
