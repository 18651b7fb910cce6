//! What undoing some commits comes to, on files that something else has edited since.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::change::{Effect, File, Node};
use crate::delta::compose;
use crate::{ApplyError, Attempt, Cause, Change, Content, Delta, Failure};

/// Takes a file's bytes as a commit left them, as they are now, and as they were before the commit.
/// Gives the present bytes with that commit undone, unless both have changed the same part.
pub type Merge = fn(&[u8], &[u8], &[u8]) -> Option<Vec<u8>>;

/// The present content of each of [`files`], if there is a file.
pub(crate) type Present = HashMap<PathBuf, Option<Content>>;

fn is_on_file(effect: &Effect) -> bool {
    [&effect.before, &effect.after].iter().all(|node| matches!(node, None | Some(Node::File(_))))
}

/// The paths at which the commits found and left nothing but files.
pub(crate) fn files(all: &Delta) -> Vec<PathBuf> {
    let effects = compose(all.changes()).into_iter().map(|(effect, _)| effect);
    effects
        .filter(|it| is_on_file(it) && !crate::paths::is_aside(&it.path))
        .map(|it| it.path)
        .collect()
}

/// A delta from what the files should become to what they are now. Reverting it undoes the commits,
/// which come oldest first, and keeps the other edits.
pub(crate) fn rebase(
    commits: &[&Delta],
    present: &Present,
    merge: Merge,
    root: &Path,
) -> Result<Delta, ApplyError> {
    let mut undone = present.clone();
    for commit in commits.iter().rev() {
        if !commit.is_exact() {
            return Err(Failure::at(root, root, Attempt::Read, Cause::Inexact).into());
        }
        let effects = compose(commit.changes()).into_iter().map(|(effect, _)| effect);
        let effects: Vec<_> = effects.filter(|it| present.contains_key(&it.path)).collect();
        undo(&effects, &mut undone, merge)
            .map_err(|path| Failure::at(path, root, Attempt::Merge, Cause::Changed))?;
    }
    let with_content = |node: Option<Node>, content: &Option<Content>| {
        let mode = if let Some(Node::File(file)) = node { file.mode } else { None };
        content.clone().map(|content| Node::File(File::new(content, mode)))
    };
    let rebased = compose(Delta::joined(commits).changes()).into_iter().map(|(done, _)| {
        match present.get(&done.path) {
            Some(now) => Effect {
                before: with_content(done.before, &undone[&done.path]),
                after: with_content(done.after, now),
                ..done
            },
            None => done,
        }
    });
    Ok(Delta { changes: Change::of_effects(rebased, root), ..Delta::default() })
}

/// Undoes one commit's effects in `files`. Fails with the path whose edits cannot be kept.
fn undo<'e>(effects: &'e [Effect], files: &mut Present, merge: Merge) -> Result<(), &'e Path> {
    let content = |node: &Option<Node>| node.as_ref().and_then(Node::content).cloned();
    let mut undone: HashMap<_, _> =
        effects.iter().map(|it| (&*it.path, content(&it.before))).collect();
    for effect in effects {
        let (left, now) = (content(&effect.after), &files[&effect.path]);
        if *now == left || *now == content(&effect.before) {
            continue;
        }
        // The edits of a moved file go back with it.
        let home = undone.get_mut(&**effect.source.as_ref().unwrap_or(&effect.path));
        let (Some(left), Some(now), Some(Some(before))) = (left, now, home) else {
            return Err(&effect.path);
        };
        *before = merge(&left.bytes(), &now.bytes(), &before.bytes()).ok_or(&*effect.path)?.into();
    }
    files.extend(undone.into_iter().map(|(path, content)| (path.to_owned(), content)));
    Ok(())
}
