//! Recovery when someone has deleted side files or the journal, as `git clean` does.

use std::fs;
use std::path::{Path, PathBuf};

use v4a_applier::{Applier, ApplyOptions, FileSystem, Recovery};
use v4a_conformance::{Entry, Tree};

use crate::failing::Failing;
use crate::{EVERYTHING, apply, disk, read, recover, tree, tree_for_everything};

fn named(root: &Path, start: &str) -> Vec<PathBuf> {
    let is_named = |path: &&Path| path.file_name().unwrap().to_string_lossy().starts_with(start);
    read(root).iter().map(|(path, _)| path).filter(is_named).map(|path| root.join(path)).collect()
}

fn sweep(root: &Path) -> Option<Recovery> {
    Applier::new(&disk(root), &ApplyOptions::guarded()).sweep().unwrap()
}

/// Kills the commit at each call at which it has begun to swap and not ended.
fn each_kill(check: impl Fn(&Path, &str)) {
    let mut kills = 0;
    for can_exchange in [true, false] {
        for first in 0.. {
            let scratch = tree_for_everything();
            let mut fs = Failing::new(&scratch, |call| call >= first);
            fs.can_exchange = can_exchange;
            if apply(&fs, EVERYTHING).is_ok() {
                break;
            }
            let root = fs.root().to_owned();
            fs.end();
            if root.join(".v4a-journal-undo").exists() {
                check(&root, &format!("call {first}, exchange {can_exchange}"));
                kills += 1;
            }
        }
    }
    assert!(kills > 20, "{kills}");
}

/// Either the tree is whole, or each old file that is not back is named.
fn assert_honest(root: &Path, [old, new]: &[Tree; 2], case: &str) {
    let had_moved_file = |tree: &Tree| tree.iter().any(|(_, entry)| Some(entry) == old.get("d/b"));
    let before = read(root);
    let (recovery, found) = (recover(&disk(root)).unwrap().unwrap(), read(root));
    assert_eq!(had_moved_file(&before), had_moved_file(&found), "{case}");
    if recovery.is_complete() && recovery.left_alone.is_empty() {
        assert_eq!(found, *if recovery.undone { old } else { new }, "{case}");
        return;
    }
    let is_named = |path: &Path| {
        let path = root.join(
            path.to_string_lossy().replace("d/alias", "linked").replace(r"d\alias", "linked"),
        );
        recovery.unrestored.contains(&path)
            || recovery.left_alone.iter().any(|(edited, kept)| *edited == path && kept.is_some())
    };
    for (path, entry) in old.iter().filter(|(_, entry)| **entry != Entry::Directory) {
        assert_ne!(
            found.get(path) == Some(entry),
            is_named(path),
            "{case}: {path:?}, {recovery:?}"
        );
    }
}

fn old_and_new() -> [Tree; 2] {
    let scratch = tree_for_everything();
    let old = read(&scratch);
    apply(&disk(&scratch), EVERYTHING).unwrap();
    [old, read(&scratch)]
}

#[test]
fn with_all_side_files_gone_recovery_names_what_it_cannot_restore() {
    let whole = old_and_new();
    each_kill(|root, case| {
        named(root, ".v4a-swap").iter().for_each(|path| fs::remove_file(path).unwrap());
        assert_honest(root, &whole, case);
    });
}

#[test]
fn with_one_side_file_gone_it_restores_the_rest() {
    let (whole, turn) = (old_and_new(), std::cell::Cell::new(0));
    each_kill(|root, case| {
        let side_files = named(root, ".v4a-swap");
        let gone = &side_files[turn.replace(turn.get() + 1) % side_files.len()];
        fs::remove_file(gone).unwrap();
        assert_honest(root, &whole, &format!("{case}, without {gone:?}"));
    });
}

#[test]
fn with_the_journal_gone_a_sweep_lists_the_side_files_and_keeps_them() {
    each_kill(|root, case| {
        fs::remove_file(root.join(".v4a-journal")).unwrap();
        let (side_files, mut strays) = (named(root, ".v4a-swap"), sweep(root).unwrap().strays);
        strays.sort();
        assert_eq!([&strays, &named(root, ".v4a-")], [&side_files; 2], "{case}");
    });
}

#[test]
fn a_sweep_removes_what_a_commit_of_one_step_has_staged() {
    let own = [("d/f", ""), (".v4a-swap-notes", ""), (".v4a-swap-0123456789abcdef.d/g", "")];
    let staged = [("d/.v4a-swap", ""), ("d/.v4a-swap-0123456789abcdef", "")];
    let scratch = tree(&[&own[..], &staged].concat());
    assert_eq!(sweep(scratch.path()), Some(Recovery::default()));
    assert_eq!((read(&scratch), sweep(scratch.path())), (read(tree(&own)), None));
}
