//! Commits under failure, on the real disk.

mod failing;
mod faults;
mod flushes;
mod hosts;
mod journal;
mod letter_case;
mod limits;
mod side_files;

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use v4a_applier::{Applier, ApplyError, ApplyOptions, Delta, Disk, FileSystem};
use v4a_conformance::{Entry, Tree};
use v4a_parser::{ParseOptions, Patch, parse};

/// Every kind of step: replace, write in place, move, remove, and a file that becomes a directory.
const EVERYTHING: &str = "*** Begin Patch
*** Update File: a\n-one\n+ONE
*** Update File: linked\n-long line\n+short
*** Update File: d/b\n*** Move to: new/deep/b
*** Delete File: c\n*** Add File: c/inside\n+in
*** Delete File: link
*** Delete File: same\n*** Add File: same\n+same
*** End Patch";

fn patch(text: &str) -> Patch<'_> {
    parse(text, &ParseOptions::strict()).unwrap()
}

fn tree_for_everything() -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    let files = [
        ("a", "one\n"),
        ("linked", "long line\nend\n"),
        ("d/b", "b\n"),
        ("c", "c\n"),
        ("same", "same\n"),
    ];
    let file = |text| Entry::file(text, cfg!(unix).then_some(0o751));
    let mut tree: Tree = files.into_iter().map(|(path, text)| (path, file(text))).collect();
    // On Windows a symbolic link takes a privilege.
    tree.insert("link", if cfg!(unix) { Entry::Symlink("a".into()) } else { file("a") });
    tree.write(scratch.path()).unwrap();
    fs::hard_link(scratch.path().join("linked"), scratch.path().join("d/alias")).unwrap();
    scratch
}

fn tree(files: &[(&str, &str)]) -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    files
        .iter()
        .map(|(path, text)| (path, Entry::file(*text, None)))
        .collect::<Tree>()
        .write(scratch.path())
        .unwrap();
    scratch
}

fn read(root: impl AsRef<Path>) -> Tree {
    Tree::read(root.as_ref()).unwrap()
}

fn disk(root: impl AsRef<Path>) -> Disk {
    Disk::confined(root).unwrap()
}

fn apply(fs: &dyn FileSystem, text: &str) -> Result<Delta, ApplyError> {
    Applier::new(fs, &ApplyOptions::guarded()).apply(&patch(text))
}

fn recover(fs: &dyn FileSystem) -> Result<Option<v4a_applier::Recovery>, ApplyError> {
    Applier::new(fs, &ApplyOptions::guarded()).recover()
}
