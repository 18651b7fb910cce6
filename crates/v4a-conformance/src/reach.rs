//! Refuses a scenario that would lead an obedient implementation out of the sandbox.
//!
//! This guards against a careless scenario. It does not confine the command under test.

use std::path::{Component, Path, PathBuf};

use crate::edits::Edit;
use crate::terms::{ROOT, ROOT_PLACEHOLDER};
use crate::{Entry, Tree};

const PATH_MARKERS: [&str; 4] = ["Add File:", "Delete File:", "Update File:", MOVE_MARKER];
const MOVE_MARKER: &str = "Move to:";
/// More than any system follows before it reports a loop.
const MOST_LINKS: usize = 64;

/// Checks every link of the input and every path that the patch names.
pub(crate) fn check_patch(input: &Tree, patch: &[u8], absolute_paths: bool) -> Result<(), String> {
    check_links(input)?;
    let mut tree = input.clone();
    let mut last_named = None;
    for (marker, written) in String::from_utf8_lossy(patch).lines().filter_map(named_path) {
        let lexical = check_path(&tree, Path::new(&written), absolute_paths)?;
        // A relative link points somewhere else once it has moved.
        let place = without_following_last(&tree, &lexical);
        let source = std::mem::replace(&mut last_named, tree.get(&place).cloned());
        if let (MOVE_MARKER, Some(link @ Entry::Symlink(_))) = (marker, source) {
            tree.insert(place, link);
        }
    }
    Ok(())
}

/// Checks every link of the input and the path of every edit.
pub(crate) fn check_edits(
    input: &Tree,
    edits: &[Edit],
    absolute_paths: bool,
) -> Result<(), String> {
    check_links(input)?;
    for edit in edits {
        check_path(input, Path::new(edit.path()), absolute_paths)?;
    }
    Ok(())
}

fn check_links(input: &Tree) -> Result<(), String> {
    for (path, _) in input.iter() {
        resolve(input, path).ok_or_else(|| escape(path))?;
    }
    Ok(())
}

/// Returns the path from the sandbox, with `.` and `..` resolved as text.
fn check_path(tree: &Tree, written: &Path, absolute_paths: bool) -> Result<PathBuf, String> {
    let path = match written.strip_prefix(ROOT_PLACEHOLDER) {
        Ok(rest) if absolute_paths => Path::new(ROOT).join(rest),
        _ => Path::new(ROOT).join(written),
    };
    // Implementations differ on whether `..` is resolved before or after links.
    let lexical = normalise(&path).ok_or_else(|| escape(written))?;
    for path in [&path, &lexical] {
        resolve(tree, path).ok_or_else(|| escape(written))?;
    }
    Ok(lexical)
}

fn escape(path: &Path) -> String {
    format!("{} leads out of the sandbox", path.display())
}

/// Resolves `.` and `..` as text. `None` if the path is absolute or climbs above its start.
pub(crate) fn normalise(path: &Path) -> Option<PathBuf> {
    resolve(&Tree::default(), path)
}

/// The marker and path of a line that an implementation, however lenient, may take for one.
fn named_path(line: &str) -> Option<(&'static str, String)> {
    let rest = line.trim_start().strip_prefix("***")?.trim_start();
    PATH_MARKERS.into_iter().find_map(|marker| {
        // Codex drops tabs from a path.
        Some((marker, rest.strip_prefix(marker)?.trim().replace(char::is_control, "")))
    })
}

fn without_following_last(tree: &Tree, path: &Path) -> PathBuf {
    let parent = path.parent().and_then(|parent| resolve(tree, parent));
    parent.unwrap_or_default().join(path.file_name().unwrap_or_default())
}

/// Where a path leads when the tree's links are followed. `None` if it ever leaves the tree.
fn resolve(tree: &Tree, path: &Path) -> Option<PathBuf> {
    let mut place = PathBuf::new();
    let mut pending: Vec<_> = path.components().rev().collect();
    let mut links = 0;
    while let Some(part) = pending.pop() {
        match part {
            Component::Prefix(_) | Component::RootDir => return None,
            Component::CurDir => {}
            Component::ParentDir => place.pop().then_some(())?,
            Component::Normal(name) => place.push(name),
        }
        if let Some(Entry::Symlink(target)) = tree.get(&place)
            && links < MOST_LINKS
        {
            links += 1;
            place.pop();
            let from_root = target.strip_prefix(ROOT_PLACEHOLDER);
            if from_root.is_ok() {
                place = ROOT.into();
            }
            pending.extend(from_root.unwrap_or(target).components().rev());
        }
    }
    Some(place)
}
