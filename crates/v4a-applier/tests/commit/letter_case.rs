//! A file system that takes `a` and `A` for one name, as those of Windows and macOS do.

use std::path::Path;

use v4a_applier::{Applier, ApplyOptions, Cause};

use crate::failing::Failing;
use crate::{apply, patch, read, recover, tree};

const BEFORE: [(&str, &str); 2] = [("Readme", "1\n2\n"), ("Src/x", "x\n")];

/// Each patch's body, and the files that it leaves.
const CASES: [(&str, &[(&str, &str)]); 9] = [
    ("*** Update File: Readme\n*** Move to: README", &[("README", "1\n2\n"), ("Src/x", "x\n")]),
    (
        "*** Update File: Readme\n*** Move to: readme\n-1\n+one",
        &[("readme", "one\n2\n"), ("Src/x", "x\n")],
    ),
    (
        "*** Delete File: Readme\n*** Add File: README\n+1\n+2",
        &[("README", "1\n2\n"), ("Src/x", "x\n")],
    ),
    (
        "*** Delete File: Readme\n*** Add File: README/f\n+f",
        &[("README/f", "f\n"), ("Src/x", "x\n")],
    ),
    (
        "*** Update File: README\n-1\n+one\n*** Update File: readme\n-2\n+two",
        &[("Readme", "one\ntwo\n"), ("Src/x", "x\n")],
    ),
    (
        "*** Update File: Readme\n*** Move to: README\n*** Update File: Readme\n-2\n+two",
        &[("README", "1\ntwo\n"), ("Src/x", "x\n")],
    ),
    (
        "*** Add File: src/y\n+y\n*** Delete File: SRC/X\n*** Update File: Src/Y\n-y\n+z",
        &[("Readme", "1\n2\n"), ("Src/y", "z\n")],
    ),
    (
        "*** Add File: new/a\n+a\n*** Add File: NEW/b\n+b",
        &[("Readme", "1\n2\n"), ("Src/x", "x\n"), ("new/a", "a\n"), ("new/b", "b\n")],
    ),
    (
        "*** Update File: Src/x\n*** Move to: src/x\n-x\n+y",
        &[("Readme", "1\n2\n"), ("Src/x", "y\n")],
    ),
];

fn ignoring_case<F: Fn(usize) -> bool>(root: impl AsRef<Path>, fails: F) -> Failing<F> {
    let mut fs = Failing::new(root, fails);
    // Windows needs no imitation.
    fs.ignores_case = !cfg!(windows);
    fs
}

fn envelope(body: &str) -> String {
    format!("*** Begin Patch\n{body}\n*** End Patch")
}

#[test]
fn every_spelling_names_the_one_file_and_can_be_reverted() {
    for (body, after) in CASES {
        for options in [ApplyOptions::guarded(), ApplyOptions::sequential()] {
            let (scratch, text) = (tree(&BEFORE), envelope(body));
            let fs = ignoring_case(&scratch, |_| false);
            let applier = Applier::new(&fs, &options);
            let delta = applier.plan(&patch(&text)).and_then(|plan| applier.commit(plan));
            let delta = delta.unwrap_or_else(|error| panic!("{body}: {error}"));
            assert_eq!(read(&scratch), read(tree(after)), "{body}");
            let reverted = applier.plan_revert(&delta).and_then(|plan| applier.commit(plan));
            reverted.unwrap_or_else(|error| panic!("{body}: {error}"));
            assert_eq!(read(&scratch), read(tree(&BEFORE)), "{body}");
        }
    }
}

#[test]
fn another_spelling_does_not_get_round_the_refusal_to_overwrite() {
    for body in
        ["*** Add File: a\n+1\n*** Add File: A\n+2", "*** Update File: Readme\n*** Move to: SRC/X"]
    {
        let scratch = tree(&BEFORE);
        let error = apply(&ignoring_case(&scratch, |_| false), &envelope(body)).unwrap_err();
        assert!(matches!(error.failures[0].cause, Cause::Exists), "{body}: {error}");
    }
}

#[test]
fn a_change_of_case_that_is_killed_never_loses_the_file() {
    for (body, after) in &CASES[..2] {
        for options in [ApplyOptions::guarded(), ApplyOptions::sequential()] {
            let (whole, text) = ([read(tree(&BEFORE)), read(tree(after))], envelope(body));
            for first in 0.. {
                let scratch = tree(&BEFORE);
                let fs = ignoring_case(&scratch, |call| call >= first);
                let _ = Applier::new(&fs, &options).apply(&patch(&text));
                let finishes = |calls: &usize| {
                    recover(&ignoring_case(&scratch, |call| call >= *calls)).is_ok()
                };
                (1..).step_by(3).find(finishes);
                assert!(
                    whole.contains(&read(&scratch)),
                    "{body}, call {first}: {:?}",
                    read(&scratch)
                );
                if fs.calls() <= first {
                    break;
                }
            }
        }
    }
}

#[test]
fn where_case_counts_two_spellings_stay_two_files() {
    let files = v4a_applier::Memory::from_files([("a", "1\n")]).unwrap();
    apply(&files, &envelope("*** Add File: A\n+2\n*** Add File: d/b\n*** Add File: D/b")).unwrap();
    assert_eq!(files.files().keys().collect::<Vec<_>>(), ["A", "D/b", "a", "d/b"]);
}
