//! Recovery trusts neither the journal nor the tree.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;

use v4a_applier::{Applier, ApplyOptions, Cause, Durability};
use v4a_conformance::{Entry, Tree};

use crate::failing::Failing;
use crate::{apply, disk, read, recover, tree, tree_for_everything};

const OLD: &str = "bytes:4:21e62d6e4f1f39eeea112c60392ff825";
const NEW: &str = "bytes:4:7baf267a0c0ef53ec95a82711cc4758";

/// Stored journals of this version must open in every later release: never change this case.
#[test]
fn a_version_1_journal_is_undone() {
    let journal = format!(
        "v4a-journal 1\n00000000000000ab\n\
         replace\t1\t{OLD}\t{NEW}\texchanged\n\
         replace\t1\t{OLD}\t{NEW}\tin\\x20place\n\
         mkdir\t1\t-\t-\td\n\
         create\t2\t-\t{NEW}\td/created\n\
         remove\t1\t{OLD}\t-\tremoved\n\
         rmdir\t1\t-\t-\tempty\n\
         replace\t1\t{OLD}\t{NEW}\tnot_reached\n\
         end\n"
    );
    let scratch = tree(&[
        (".v4a-journal", &journal),
        (".v4a-journal-undo", ""),
        ("exchanged", "new\n"),
        (".v4a-swap-00000000000000ab-0-staged", "old\n"),
        ("in place", "nld\n"),
        (".v4a-swap-00000000000000ab-1-old", "old\n"),
        (".v4a-swap-00000000000000ab-1-writing", "new\n"),
        ("d/created", "new\n"),
        (".v4a-swap-00000000000000ab-4-backup", "old\n"),
        ("not_reached", "old\n"),
        (".v4a-swap-00000000000000ab-6-staged", "new\n"),
    ]);
    assert!(recover(&disk(&scratch)).unwrap().unwrap().undone);
    let mut old: Tree = ["exchanged", "in place", "removed", "not_reached"]
        .map(|path| (path, Entry::file("old\n", None)))
        .into_iter()
        .collect();
    old.insert("empty", Entry::Directory);
    assert_eq!(old.differences(&read(&scratch)), [""; 0]);
}

#[test]
#[cfg(unix)]
fn a_journal_cannot_reach_outside_the_root_or_into_git() {
    let scratch =
        tree(&[("outside/f", "new\n"), ("root/.git/f", "new\n"), ("root/.v4a-journal-undo", "")]);
    let root = scratch.path().join("root");
    symlink("../outside", root.join("out")).unwrap();
    symlink(".git", root.join("in")).unwrap();
    let absolute = scratch.path().join("outside/f").display().to_string();
    for path in ["../outside/f", &absolute, ".git/f", ".GIT/f", "out/f", "in/f"] {
        for depth in 0..4 {
            fs::write(
                root.join(".v4a-journal"),
                format!("v4a-journal 1\n1\ncreate\t{depth}\t-\t{NEW}\t{path}\nend\n"),
            )
            .unwrap();
            fs::write(root.join(".v4a-journal-undo"), "").unwrap();
            let _ = recover(&disk(&root));
            assert!(root.join("out/f").exists() && root.join(".git/f").exists(), "{path}");
        }
    }
}

#[test]
fn a_journal_that_cannot_be_read_stops_the_run_and_stays() {
    for journal in ["v4a-journal 2\nend\n", "my own notes\n", "v4a-journal 1\n1\nexplode\nend\n"] {
        let scratch = tree(&[(".v4a-journal", journal)]);
        let before = read(&scratch);
        let error =
            apply(&disk(&scratch), "*** Begin Patch\n*** Add File: f\n*** End Patch").unwrap_err();
        assert!(matches!(error.failures[0].cause, Cause::BadJournal(_)), "{error}");
        assert_eq!(read(&scratch), before);
    }
}

#[test]
#[cfg(unix)]
fn a_patch_cannot_write_a_journal() {
    let scratch = tree(&[("f", "")]);
    symlink(".v4a-journal", scratch.path().join("link")).unwrap();
    for op in [
        "Add File: .v4a-journal",
        "Add File: d/.V4A-Journal-undo",
        "Add File: link",
        "Update File: f\n*** Move to: .v4a-swap",
    ] {
        let error = apply(&disk(&scratch), &format!("*** Begin Patch\n*** {op}\n*** End Patch"))
            .unwrap_err();
        assert!(matches!(error.failures[0].cause, Cause::Reserved), "{error}");
    }
}

#[test]
fn an_edit_made_since_the_kill_survives_and_so_does_the_old_content() {
    let text = "*** Begin Patch\n*** Update File: a\n-one\n+ONE\n*** Update File: linked\n-end\n+END\n\
                *** Delete File: c\n*** Add File: e\n+e\n*** End Patch";
    let edited = ["a", "linked", "c", "e"];
    let mut kept = 0;
    for first in 0..200 {
        let scratch = tree_for_everything();
        let result = apply(&Failing::new(&scratch, |call| call >= first), text);
        let was_replaced = fs::read(scratch.path().join("a")).unwrap() == b"ONE\n";
        edited.iter().for_each(|path| fs::write(scratch.path().join(path), "mine\n").unwrap());
        let recovery = recover(&disk(&scratch)).unwrap();
        assert!(
            edited.iter().all(|path| fs::read(scratch.path().join(path)).unwrap() == b"mine\n")
        );
        if was_replaced && result.is_err() {
            let (_, copy) = recovery
                .unwrap()
                .left_alone
                .into_iter()
                .find(|(path, _)| path.ends_with("a"))
                .unwrap();
            assert_eq!(fs::read(copy.unwrap()).unwrap(), b"one\n");
            kept += 1;
        }
    }
    assert!(kept > 0);
}

/// The edit mixes old and new bytes, as a torn write would.
#[test]
fn an_edit_of_a_file_written_in_place_is_not_taken_for_a_torn_write() {
    let text = "*** Begin Patch\n*** Update File: linked\n-long line\n-end\n+LONG line\n+END\n*** End Patch";
    // Only during the write and its mark, and their flushes, can nothing tell the two apart.
    for (durability, unclear_calls) in [(Durability::Scratch, 2), (Durability::Content, 4)] {
        let mut options = ApplyOptions::guarded();
        options.durability = durability;
        let mut overwritten = 0;
        for first in 0..60 {
            let scratch = tree_for_everything();
            let failing = Failing::new(&scratch, |call| call >= first);
            let _ = Applier::new(&failing, &options).apply(&crate::patch(text));
            let linked = scratch.path().join("linked");
            fs::write(&linked, "LONG line\nend\n").unwrap();
            recover(&disk(&scratch)).unwrap();
            overwritten += usize::from(fs::read(&linked).unwrap() != b"LONG line\nend\n");
        }
        assert!(overwritten <= unclear_calls, "{durability:?}: {overwritten}");
    }
}

#[test]
fn a_run_further_up_recovers_what_a_run_further_down_left() {
    let journal = format!("v4a-journal 1\n00000000000000ab\ncreate\t1\t-\t{NEW}\tcreated\nend\n");
    let killed = || {
        tree(&[
            ("sub/.v4a-journal", &journal),
            ("sub/.v4a-journal-undo", ""),
            ("sub/created", "new\n"),
            ("sub/d/f", ""),
        ])
    };
    let (patched, swept) = (killed(), killed());
    let delta =
        apply(&disk(&patched), "*** Begin Patch\n*** Add File: sub/d/f\n*** End Patch").unwrap();
    let recovery = Applier::new(&disk(&swept), &ApplyOptions::guarded()).sweep().unwrap();
    assert!(delta.recovery().unwrap().undone && recovery.unwrap().undone);
    let old = read(tree(&[("sub/d/f", "")]));
    assert_eq!([read(&patched), read(&swept)], [old.clone(), old]);
}
