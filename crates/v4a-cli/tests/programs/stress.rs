//! Input at the limits, few descriptors, and a recovery that lacks its files.

use std::fs;

use crate::{V4A, patch, read, run, text, tree};

const OLD: &str = "bytes:4:21e62d6e4f1f39eeea112c60392ff825";
const NEW: &str = "bytes:4:7baf267a0c0ef53ec95a82711cc4758";

/// Killed after it had swapped `a` and before `b`.
fn killed_without_side_files() -> tempfile::TempDir {
    let steps = ["a", "b"].map(|path| format!("replace\t1\t{OLD}\t{NEW}\t{path}\n")).concat();
    let journal = format!("v4a-journal 1\n00000000000000ab\n{steps}end\n");
    tree(&[(".v4a-journal", &journal), (".v4a-journal-undo", ""), ("a", "new\n"), ("b", "old\n")])
}

#[test]
fn recover_fails_and_names_the_file_that_it_cannot_restore() {
    let scratch = killed_without_side_files();
    let ran = run(&[V4A, "recover"], &scratch, "");
    assert!(!format!("{}{}", ran.stdout, ran.stderr).contains("Undid"));
    let named: Vec<_> = ran.stderr.lines().filter(|line| line.starts_with("  ")).collect();
    assert!(matches!(named[..], [path] if path.ends_with('a')), "{}", ran.stderr);
    ran.failed(1, "could not be restored");
    assert_eq!(read(&scratch), read(tree(&[("a", "new\n"), ("b", "old\n")])));
}

#[test]
fn the_next_run_names_it_too_under_either_profile() {
    let add = patch("*** Add File: c\n");
    let told = run(&[V4A, "apply", "--profile", "codex"], killed_without_side_files().path(), &add);
    assert!(told.succeeded().stdout.contains("Note: a could not be restored"));
    let told = run(&[V4A, "apply", "--json"], killed_without_side_files().path(), &add).succeeded();
    let notes = &serde_json::from_str::<serde_json::Value>(&told.stdout).unwrap()["notes"];
    assert_eq!(
        [&notes[0]["code"], &notes[1]["code"], &notes[1]["path"]],
        ["recovered", "unrestored", "a"]
    );
    assert!(notes[0]["message"].as_str().unwrap().contains("in part"));
}

#[test]
fn recover_lists_side_files_whose_journal_is_gone() {
    let stray = ".v4a-swap-00000000000000ab-0-backup";
    let scratch = tree(&[(&format!("d/{stray}"), "the only copy\n")]);
    run(&[V4A, "recover"], &scratch, "").failed(1, stray);
    assert_eq!(text(scratch.path().join("d").join(stray)), "the only copy\n");
}

#[test]
#[cfg(unix)]
fn a_patch_over_many_directories_needs_only_64_descriptors() {
    let names: Vec<_> = (0..600).map(|number| format!("{number}/d/f")).collect();
    let scratch = tree(&names.iter().map(|name| (name.as_str(), "old\n")).collect::<Vec<_>>());
    let limited = |arguments: &str, input: &str| {
        run(
            &["sh", "-c", &format!("ulimit -n 64 && exec \"$0\" {arguments}"), V4A],
            &scratch,
            input,
        )
    };
    for (profile, old, new) in [("safe", "old", "new"), ("codex", "new", "newer")] {
        let edit = |name| {
            format!("*** Update File: {name}\n-{old}\n+{new}\n*** Add File: {name}-{new}/g\n")
        };
        let body: String = names.iter().map(edit).collect();
        limited(&format!("apply --profile {profile}"), &patch(&body)).succeeded();
    }
    limited("recover", "").succeeded();
    assert!(names.iter().all(|name| text(scratch.path().join(name)) == "newer\n"));
    assert_eq!(read(&scratch).iter().count(), 600 * 7);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs strace"]
fn a_deep_path_is_applied_and_recovered_with_few_system_calls_a_level() {
    let (scratch, logs) = (tree(&[]), tree(&[]));
    let log = logs.path().join("calls").display().to_string();
    let calls = |injected: &[&str], task: &str, input: &str| {
        run(&[&["strace", "-o", &log], injected, &[V4A, task]].concat(), &scratch, input);
        text(&log).lines().count()
    };
    let add = patch(&format!("*** Add File: {}f\n", "d/".repeat(1000)));
    // The only rename puts the file in place, after all the directories are made.
    let applying = calls(&["-e", "inject=renameat2:signal=KILL"], "apply", &add);
    assert!(scratch.path().join("d/".repeat(1000)).is_dir());
    let recovering = calls(&[], "recover", "");
    assert_eq!(read(&scratch).iter().count(), 0);
    assert!(applying < 10_000 && recovering < 40_000, "{applying} and {recovering} calls");
}

#[test]
#[cfg(target_os = "linux")]
fn paths_past_a_limit_are_refused_under_a_memory_cap() {
    let scratch = tree(&[]);
    let capped = |body: String| {
        run(
            &["sh", "-c", "ulimit -v 300000; exec \"$0\" apply --json", V4A],
            &scratch,
            patch(&body),
        )
        .stdout
    };
    let add = |start: usize, depth| format!("*** Add File: {start}/{}f\n", "d/".repeat(depth));
    for (told, limit) in [
        (capped(add(0, 1_000_000)), "2048 levels"),
        (capped((0..1000).map(|start| add(start, 2000)).collect()), "200000 directories"),
    ] {
        assert!(told.contains(limit) && told.contains(r#""code":"too_large""#), "{told:.300}");
    }
}

#[test]
fn diff_warns_of_a_patch_that_is_past_a_limit() {
    let scratch = tree(&[("old/f", ""), ("new/f", "short\n")]);
    let diff = || run(&[V4A, "diff", "old", "new"], &scratch, "").succeeded();
    assert_eq!(diff().stderr, "");
    fs::write(scratch.path().join("new/g"), "long".repeat(16 << 20) + "\n").unwrap();
    let ran = diff();
    assert!(ran.stderr.starts_with("Warning:") && ran.stderr.contains("64 MiB"), "{}", ran.stderr);
    assert!(ran.stdout.ends_with("long\n*** End Patch\n"));
}
