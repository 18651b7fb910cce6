//! Plans the undoing of a delta.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::view::View;
use crate::change::{Effect, File, Node};
use crate::delta::compose;
use crate::rebase::Present;
use crate::spelling::folded;
use crate::{Applier, ApplyError, Attempt, Cause, Change, Delta, Plan, paths};

pub(crate) fn plan_revert(applier: &Applier<'_>, delta: &Delta) -> Result<Plan, ApplyError> {
    let root = applier.fs.root();
    if !delta.is_exact() {
        return Err(applier.failure(root, Attempt::Read, Cause::Inexact).into());
    }
    let mut view = View::new(applier);
    let (mut effects, mut failures) = (Vec::new(), Vec::new());
    let mut removed = HashSet::default();
    let net = compose(delta.changes());
    view.record(&respelt_names(applier, &net));
    let was_directory = |done: &&Effect| {
        matches!(done.before, Some(Node::Directory)) && !matches!(done.after, Some(Node::Directory))
    };
    let gone: HashSet<_> =
        net.iter().map(|(done, _)| done).filter(was_directory).map(|it| it.path.clone()).collect();
    // Innermost first, so that a directory is judged after all that is in it.
    for (done, _) in net.into_iter().rev() {
        let path = done.path.clone();
        // A file may be in place of its directory, so there is nothing to look at.
        let inverse = match gone.contains(paths::parent(&path)) {
            true => Ok(Some(Effect {
                before: None,
                after: restored(done.before),
                source: None,
                ..done
            })),
            false => invert(applier, &mut view, done, &removed),
        };
        match inverse {
            Ok(Some(effect)) => {
                if effect.after.is_none() {
                    removed.insert(path);
                }
                effects.push(effect);
            }
            Ok(None) => {}
            Err(cause) => failures.push(applier.failure(&path, Attempt::Write, cause)),
        }
    }
    if !failures.is_empty() {
        return Err(ApplyError::new(failures));
    }
    Ok(Plan { changes: Change::of_effects(effects.into_iter(), root), directory: root.to_owned() })
}

/// The removals of names that still seem to be there, because the file system ignores case and the
/// delta has created the same name in another.
fn respelt_names(applier: &Applier<'_>, net: &[(Effect, usize)]) -> Vec<Effect> {
    let effects = || net.iter().map(|(effect, _)| effect);
    let created = effects().filter(|effect| effect.before.is_none() && effect.after.is_some());
    let created: HashMap<_, _> =
        created.map(|effect| (folded(&effect.path), &effect.path)).collect();
    let id = |path: &Path| Some(applier.fs.stat(path).ok()??.id);
    let is_respelt = |effect: &&Effect| {
        effect.after.is_none()
            && created.get(&folded(&effect.path)).is_some_and(|twin| id(twin) == id(&effect.path))
    };
    effects().filter(is_respelt).cloned().collect()
}

fn invert(
    applier: &Applier<'_>,
    view: &mut View<'_>,
    done: Effect,
    removed: &HashSet<PathBuf>,
) -> Result<Option<Effect>, Cause> {
    if done.before.is_none() && done.after.is_none() {
        return Ok(None);
    }
    paths::check_inside(&done.path, applier.fs.root(), applier.options)?;
    let mut target = view.resolve(&done.path, false)?;
    if matches!(target.node, Some(Node::File(_))) {
        view.content(&mut target)?;
    }
    if target.path != done.path || !Node::same(target.node.as_ref(), done.after.as_ref()) {
        return Err(Cause::Changed);
    }
    let is_emptied = |directory: &Path| {
        let names = applier.fs.list(directory)?;
        Ok::<_, Cause>(names.iter().all(|name| removed.contains(&directory.join(name))))
    };
    if matches!(target.node, Some(Node::Directory)) && !is_emptied(&done.path)? {
        // A new directory that others have put files in stays, unless a file must take its place.
        return if done.before.is_none() { Ok(None) } else { Err(Cause::Changed) };
    }
    let source = done.is_update().then(|| done.path.clone());
    Ok(Some(target.becomes(restored(done.before), source, Attempt::Write)))
}

/// What was at a path, to be written anew.
fn restored(node: Option<Node>) -> Option<Node> {
    node.map(|node| match node {
        Node::File(File { content: Some(content), mode, .. }) => {
            Node::File(File::new(content, mode))
        }
        other => other,
    })
}

pub(crate) fn present_content(
    applier: &Applier<'_>,
    files: Vec<PathBuf>,
) -> Result<Present, ApplyError> {
    let mut view = View::new(applier);
    let mut read = |path: &Path| {
        paths::check_inside(path, applier.fs.root(), applier.options)?;
        let file = view
            .resolve(path, false)
            .ok()
            .filter(|it| it.path == path && matches!(it.node, Some(Node::File(_))));
        file.map(|mut file| view.content(&mut file)).transpose()
    };
    let entry = |path: PathBuf| match read(&path) {
        Ok(content) => Ok((path, content)),
        Err(cause) => Err(applier.failure(&path, Attempt::Read, cause).into()),
    };
    files.into_iter().map(entry).collect()
}
