//! Kills the real program, or fails one of its system calls, at every write there is.
#![cfg(target_os = "linux")]

use std::path::Path;

use tempfile::TempDir;

use crate::{Ran, V4A, patch, read, run, text, tree};

const CALLS: [&str; 10] = [
    "write",
    "ftruncate",
    "fchmod",
    "openat2",
    "linkat",
    "renameat",
    "renameat2",
    "unlinkat",
    "mkdirat",
    "fsync",
];
const MANY: &str = "*** Update File: a\n-a\n+A\n*** Update File: d/b\n*** Move to: n/e/b\n*** Delete File: c\n\
                    *** Add File: c/new\n+new\n*** Update File: linked\n-long line\n+short\n";
const ONE: &str = "*** Update File: d/b\n-b\n+B\n";

fn start() -> TempDir {
    let scratch = tree(&[("a", "a\n"), ("d/b", "b\n"), ("c", "c\n"), ("linked", "long line\n")]);
    std::fs::hard_link(scratch.path().join("linked"), scratch.path().join("alias")).unwrap();
    scratch
}

/// `None` if the program makes fewer such calls.
fn injected(
    argv: &[&str],
    root: &Path,
    input: &str,
    call: &str,
    fault: &str,
    nth: usize,
) -> Option<Ran> {
    let log = tempfile::NamedTempFile::new().unwrap();
    let (trace, inject) = (format!("trace={call}"), format!("inject={call}:{fault}:when={nth}"));
    let strace = ["strace", "-o", log.path().to_str().unwrap(), "-e", &trace, "-e", &inject];
    let ran = run(&[&strace, argv].concat(), root, input);
    let log = text(log.path());
    (["INJECTED", "SIGKILL", "SIGTERM"].iter().any(|mark| log.contains(mark))).then_some(ran)
}

fn each_fault(argv: &[&str], body: &str, fault: &str, check: impl Fn(&Path, Ran, &str)) {
    let mut count = 0;
    for call in CALLS {
        for nth in 1.. {
            let scratch = start();
            let Some(ran) = injected(argv, scratch.path(), &patch(body), call, fault, nth) else {
                break;
            };
            check(scratch.path(), ran, &format!("{fault} at {call} {nth}"));
            count += 1;
        }
    }
    assert!(count >= 6, "only {count} faults were injected");
}

fn old_and_new(body: &str) -> [v4a_conformance::Tree; 2] {
    let scratch = start();
    let old = read(&scratch);
    run(&[V4A, "apply"], &scratch, patch(body)).succeeded();
    [old, read(&scratch)]
}

#[test]
#[ignore = "needs strace"]
fn after_a_kill_and_a_killed_recovery_the_tree_is_old_or_new() {
    let whole = old_and_new(MANY);
    each_fault(&[V4A, "apply", "--sync"], MANY, "signal=KILL", |root, _, case| {
        // Each recovery gets one change of its kind further before it is killed too.
        for call in ["renameat2", "renameat", "write", "unlinkat"] {
            for nth in [1, 2, 2, 3] {
                injected(&[V4A, "recover"], root, "", call, "signal=KILL", nth);
            }
        }
        run(&[V4A, "recover"], root, "").succeeded();
        assert!(whole.contains(&read(root)), "{case}: {:?}", read(root));
    });
}

#[test]
#[ignore = "needs strace"]
fn after_a_kill_the_next_run_recovers_and_the_patch_ends_up_applied_once() {
    for (body, profile) in [(MANY, "safe"), (ONE, "safe"), (ONE, "codex")] {
        let ([old, new], argv) = (old_and_new(body), [V4A, "apply", "--profile", profile]);
        each_fault(&argv, body, "signal=KILL", |root, _, case| {
            if body == ONE {
                assert!(
                    [old.get("d/b"), new.get("d/b")].contains(&read(root).get("d/b")),
                    "{case}"
                );
                assert!(!root.join(".v4a-journal").exists(), "{case}");
            }
            run(&argv, root, patch(body));
            assert_eq!(read(root), new, "{case}");
        });
    }
}

#[test]
#[ignore = "needs strace"]
fn after_an_error_the_exit_status_tells_whether_the_tree_is_old_or_new() {
    for (body, profile) in [(MANY, "safe"), (ONE, "codex")] {
        let [old, new] = old_and_new(body);
        each_fault(
            &[V4A, "apply", "--profile", profile],
            body,
            "error=ENOSPC",
            |root, ran, case| {
                if ran.code == Some(0) {
                    run(&[V4A, "recover"], root, "").succeeded();
                    assert_eq!(read(root), new, "{case}");
                } else {
                    ran.failed(1, if profile == "safe" { "No space left" } else { "Failed to" });
                    assert_eq!(read(root), old, "{case}");
                }
            },
        );
    }
}

#[test]
#[ignore = "needs strace"]
fn a_run_that_is_told_to_stop_leaves_the_tree_whole_by_itself() {
    let [old, new] = old_and_new(MANY);
    each_fault(&[V4A, "apply"], MANY, "signal=TERM", |root, ran, case| match ran.code {
        Some(0) => assert_eq!(read(root), new, "{case}"),
        Some(_) => {
            ran.failed(1, "cancelled");
            assert_eq!(read(root), old, "{case}");
        }
        None => assert!([&old, &new].contains(&&read(root)), "{case}"),
    });
}
