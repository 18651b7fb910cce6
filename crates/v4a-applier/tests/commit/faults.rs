//! Fails call N, for every N.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use v4a_applier::{Applier, ApplyError, ApplyOptions, Delta, FileSystem};
use v4a_conformance::{Entry, Tree};

use crate::failing::Failing;
use crate::{EVERYTHING, apply, disk, patch, read, recover, tree_for_everything};

fn old_and_new(text: &str) -> (Tree, Tree) {
    let scratch = tree_for_everything();
    let old = read(&scratch);
    apply(&disk(&scratch), text).unwrap();
    (old, read(&scratch))
}

/// The bytes of files and links, without side files and without the second name of `linked`.
fn contents(tree: &Tree) -> BTreeMap<PathBuf, Vec<u8>> {
    let content = |(path, entry): (&Path, &Entry)| match entry {
        _ if path.ends_with("alias") || path.to_string_lossy().contains(".v4a-") => None,
        Entry::File { content, .. } => Some((path.to_owned(), content.clone())),
        Entry::Symlink(target) => {
            Some((path.to_owned(), target.as_os_str().as_encoded_bytes().into()))
        }
        _ => None,
    };
    tree.iter().filter_map(content).collect()
}

/// Checks that the old tree and the delta give what is there, or that the delta admits they may not.
fn assert_truthful(old: &Tree, root: &Path, result: &Result<Delta, ApplyError>, case: &str) {
    let delta = result.as_ref().unwrap_or_else(|error| &error.delta);
    let (root, mut told) = (disk(root).root().to_owned(), contents(old));
    let mut found = contents(&read(&root));
    for change in delta.net() {
        let path = change.path.strip_prefix(&root).unwrap();
        match change.new.map(|new| new.content) {
            Some(Some(content)) => drop(told.insert(path.to_owned(), content.bytes().into())),
            Some(None) => assert!(found.remove(path).is_some() && !delta.is_exact(), "{case}"),
            None => drop(told.remove(path)),
        }
    }
    if !delta.is_certain() {
        assert!(!delta.is_exact(), "{case}");
        told.remove(Path::new("linked"));
        found.remove(Path::new("linked"));
    }
    assert_eq!(told, found, "{case}");
}

/// Runs with the failures that `fails(first, call)` asks for, for each `first` up to the last call.
fn each_call(
    options: &ApplyOptions,
    text: &str,
    fails: impl Fn(usize, usize) -> bool + Sync,
    check: impl Fn(&Path, Result<Delta, ApplyError>, &str),
) {
    for can_exchange in [true, false] {
        for first in 0.. {
            let scratch = tree_for_everything();
            let mut fs = Failing::new(&scratch, |call| fails(first, call));
            fs.can_exchange = can_exchange;
            let result = Applier::new(&fs, options).apply(&patch(text));
            let calls = fs.end();
            check(scratch.path(), result, &format!("call {first}, exchange {can_exchange}"));
            if calls <= first {
                assert!(first > 8, "only {first} calls were made");
                break;
            }
        }
    }
}

#[test]
fn one_failure_leaves_all_old_or_all_new() {
    let one_file = "*** Begin Patch\n*** Update File: a\n-one\n+ONE\n*** End Patch";
    let in_place = "*** Begin Patch\n*** Update File: linked\n-long line\n+short\n*** End Patch";
    let mut syncing = ApplyOptions::guarded();
    syncing.durability = v4a_applier::Durability::Commit;
    let guarded = ApplyOptions::guarded();
    for (text, options) in [(EVERYTHING, &syncing), (one_file, &guarded), (in_place, &guarded)] {
        let (old, new) = old_and_new(text);
        each_call(
            options,
            text,
            |first, call| call == first,
            |root, result, case| {
                assert_truthful(&old, root, &result, case);
                if result.is_ok() {
                    recover(&disk(root)).unwrap();
                }
                assert_eq!(read(root), *if result.is_ok() { &new } else { &old }, "{case}");
            },
        );
    }
}

#[test]
fn a_second_failure_during_the_undo_is_told_and_recovered() {
    let (old, new) = old_and_new(EVERYTHING);
    let calls = {
        let scratch = tree_for_everything();
        let fs = Failing::new(&scratch, |_| false);
        apply(&fs, EVERYTHING).unwrap();
        fs.calls()
    };
    // The latest failure that is undone has the longest undo.
    let is_undone = |first: &usize| {
        let tree = tree_for_everything();
        apply(&Failing::new(&tree, |call| call == *first), EVERYTHING).is_err()
    };
    let first = (0..calls).rev().find(is_undone).unwrap();
    let undo_failures = std::cell::Cell::new(0);
    let fails = |second, call| call == first || second > first && call == second;
    each_call(&ApplyOptions::guarded(), EVERYTHING, fails, |root, result, case| {
        assert_truthful(&old, root, &result, case);
        undo_failures.set(
            undo_failures.get()
                + usize::from(result.as_ref().is_err_and(|error| error.undo_failure.is_some())),
        );
        recover(&disk(root)).unwrap();
        assert_eq!(read(root), *if result.is_ok() { &new } else { &old }, "{case}");
    });
    assert!(undo_failures.get() > 10);
}

#[test]
fn when_everything_fails_from_any_call_on_recovery_ends_old_or_new() {
    let (old, new) = old_and_new(EVERYTHING);
    each_call(
        &ApplyOptions::guarded(),
        EVERYTHING,
        |first, call| call >= first,
        |root, result, case| {
            assert_truthful(&old, root, &result, case);
            // Recovery is cut short too, a little later each time.
            let finishes =
                |calls: &usize| recover(&Failing::new(root, |call| call >= *calls)).is_ok();
            (1..).step_by(13).find(finishes);
            assert_eq!(read(root), *if result.is_ok() { &new } else { &old }, "{case}");
        },
    );
}

#[test]
fn operations_that_run_one_by_one_report_what_remains() {
    let (old, _) = old_and_new(EVERYTHING);
    for lasts in [1, usize::MAX] {
        let fails = |first, call: usize| call >= first && call - first < lasts;
        each_call(&ApplyOptions::sequential(), EVERYTHING, fails, |root, result, case| {
            assert_truthful(&old, root, &result, case);
        });
    }
}
