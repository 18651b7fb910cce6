//! Reads a file or lists a directory, under the same rules for paths as an edit.

use std::path::{Path, PathBuf};

use v4a_parser::{FileOp, Patch};

use super::fault::Fault;
use super::namesakes::Ignored;
use super::view::View;
use super::{Reading, suggest_namesakes};
use crate::change::Node;
use crate::{Applier, ApplyError, Attempt, Cause, Content, FileKind, RootPath, paths};

const LISTED_LEVELS: usize = 2;

/// What is at a path.
#[derive(Clone, Debug)]
pub enum Sight {
    /// A file: its absolute path with links resolved, and its bytes.
    File(PathBuf, Content),
    /// A directory: the first paths in it, two levels deep and without hidden ones. That of a
    /// directory ends in `/`. There is one more than [`Sight::MOST_LISTED`] if any are left out.
    Directory(Vec<String>),
}

impl Sight {
    /// The most paths of a directory that are meant to be shown.
    pub const MOST_LISTED: usize = 500;
}

/// A patch that names just this path, for what reads paths.
pub(crate) fn naming(path: &str) -> Patch<'_> {
    Patch::new(vec![FileOp::delete(path)])
}

pub(crate) fn look(applier: &Applier<'_>, written: &str) -> Result<Sight, ApplyError> {
    let patch = naming(written);
    let reading = Reading::of(applier, &patch)?;
    let path = reading.patch.ops[0].path();
    sight(applier, View::for_patch(applier, &reading.patch), path).map_err(|cause| {
        let mut failures = vec![Fault { path, attempt: Attempt::Read, cause }.of(applier, 0)];
        suggest_namesakes(applier, &mut failures);
        ApplyError::new(failures)
    })
}

pub(crate) fn resolve(applier: &Applier<'_>, written: &str) -> Result<PathBuf, ApplyError> {
    let patch = naming(written);
    let reading = Reading::of(applier, &patch)?;
    let path = reading.patch.ops[0].path();
    let target = View::for_patch(applier, &reading.patch).target(path, true);
    let fault = |cause| Fault { path, attempt: Attempt::Read, cause }.of(applier, 0);
    Ok(target.map_err(fault)?.path)
}

fn sight(applier: &Applier<'_>, mut view: View<'_>, path: &str) -> Result<Sight, Cause> {
    if !paths::is_well_formed(path) {
        return Err(Cause::BadPath);
    }
    let mut target = view.target(path, true)?;
    match target.node {
        Some(Node::File(_)) => view.content(&mut target).map(|it| Sight::File(target.path, it)),
        Some(Node::Directory) if applier.sees_all_files => listing(applier, &target.path),
        Some(Node::Directory) => Err(Cause::Directory),
        Some(Node::Link(_) | Node::Special) => Err(Cause::Special),
        None => Err(Cause::Missing { suggestion: view.close_name(path, &target) }),
    }
}

/// Level by level, so that a large directory does not crowd out its siblings.
fn listing(applier: &Applier<'_>, top: &Path) -> Result<Sight, Cause> {
    let mut listed = Vec::new();
    let mut directories = vec![top.to_owned()];
    let mut ignored = Ignored::default();
    ignored.read(applier, top);
    for _ in 0..LISTED_LEVELS {
        for directory in std::mem::take(&mut directories) {
            let names = applier.fs.list(&directory);
            let mut names = if directory == top { names? } else { names.unwrap_or_default() };
            names.sort_unstable();
            for name in names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b".")) {
                let path = directory.join(name);
                if listed.len() > Sight::MOST_LISTED {
                    break;
                }
                let is_directory = matches!(applier.fs.stat(&path), Ok(Some(it)) if it.kind == FileKind::Directory);
                if !applier.hides(&path, is_directory) {
                    listed.push(RootPath::shown(&path, top) + if is_directory { "/" } else { "" });
                    // What a project ignores or vendors would use up the listing.
                    if is_directory && !paths::is_vendored(name) && !ignored.has(&path, true) {
                        directories.push(path);
                    }
                }
            }
        }
    }
    listed.sort_unstable();
    Ok(Sight::Directory(listed))
}
