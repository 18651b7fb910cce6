//! What a host relies on between plan and commit.

use std::fs::{self, File};
use std::time::Duration;

use v4a_applier::{Applier, ApplyOptions, Cancel, Cause, FileSystem};

use crate::failing::Failing;
use crate::{EVERYTHING, disk, patch, read, tree_for_everything};

#[test]
fn a_plan_writes_nothing_and_lists_every_path() {
    let (scratch, options) = (tree_for_everything(), ApplyOptions::guarded());
    let (before, disk) = (read(&scratch), disk(&scratch));
    let plan = Applier::new(&disk, &options).plan(&patch(EVERYTHING)).unwrap();
    let paths =
        ["a", "c", "c/inside", "d/b", "link", "linked", "new", "new/deep", "new/deep/b", "same"];
    assert_eq!(plan.paths(), paths.map(|path| disk.root().join(path)));
    assert_eq!(read(&scratch), before);
}

#[test]
fn the_delta_has_old_new_and_overwritten_content_up_to_a_failure() {
    let (scratch, options) = (tree_for_everything(), ApplyOptions::sequential());
    let text = "*** Begin Patch\n*** Update File: a\n*** Move to: c\n-one\n+two\n*** Delete File: missing\n*** End Patch";
    let delta = Applier::new(&disk(&scratch), &options).apply(&patch(text)).unwrap_err().delta;
    let [change] = delta.changes() else { panic!("{delta:?}") };
    let contents = [&change.old, &change.new, &change.overwritten]
        .map(|content| content.as_ref().unwrap().bytes());
    assert_eq!(contents, [&b"one\n"[..], b"two\n", b"c\n"]);
    assert!(delta.is_exact());
}

#[test]
fn a_file_changed_since_the_plan_is_never_overwritten() {
    for options in [ApplyOptions::guarded(), ApplyOptions::sequential()] {
        for path in ["a", "linked", "d/b", "c", "new/deep/b"] {
            let scratch = tree_for_everything();
            let (disk, path) = (disk(&scratch), scratch.path().join(path));
            let applier = Applier::new(&disk, &options);
            let plan = applier.plan(&patch(EVERYTHING)).unwrap();
            // The same size and time, so that only the bytes tell.
            let stat = fs::metadata(&path).ok();
            let mine = vec![b'!'; stat.as_ref().map_or(1, |stat| stat.len() as usize)];
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, &mine).unwrap();
            if let Some(stat) = stat {
                File::open(&path).unwrap().set_modified(stat.modified().unwrap()).unwrap();
            }
            let before = read(&scratch);
            assert!(matches!(applier.commit(plan).unwrap_err().failures[0].cause, Cause::Changed));
            assert_eq!(fs::read(&path).unwrap(), mine);
            assert!(!options.all_or_nothing || read(&scratch) == before);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_directory_swapped_for_a_link_at_any_moment_leads_nowhere() {
    let text = "*** Begin Patch\n*** Update File: d/b\n-b\n+B\n*** Add File: d/e/f\n*** Delete File: d/alias\n*** End Patch";
    for (moment, into_git) in (0..90).flat_map(|moment| [(moment, false), (moment, true)]) {
        let (scratch, outside) = (tree_for_everything(), tempfile::tempdir().unwrap());
        let target = if into_git { ".git".as_ref() } else { outside.path() };
        let forbidden = scratch.path().join(target);
        read(scratch.path().join("d")).write(&forbidden).unwrap();
        let before = read(&forbidden);
        let fs = Failing::new(&scratch, |call| {
            if call == moment {
                fs::rename(scratch.path().join("d"), scratch.path().join("aside")).unwrap();
                std::os::unix::fs::symlink(target, scratch.path().join("d")).unwrap();
            }
            false
        });
        let _ = crate::apply(&fs, text);
        assert!(fs.calls() < 90, "later moments are untested");
        assert_eq!(read(&forbidden), before, "at call {moment}");
    }
}

#[test]
fn a_commit_cancelled_at_any_moment_is_undone_or_whole() {
    let (options, mut cancelled) = (ApplyOptions::guarded(), 0);
    for moment in 0..120 {
        let (scratch, cancel) = (tree_for_everything(), Cancel::new());
        let before = read(&scratch);
        let fs = Failing::new(&scratch, |call| {
            if call == moment {
                cancel.cancel();
            }
            false
        });
        match Applier::new(&fs, &options).cancelled_by(&cancel).apply(&patch(EVERYTHING)) {
            Ok(delta) => assert_eq!(delta.changes().len(), 8),
            Err(error) => {
                assert!(
                    matches!(error.failures[0].cause, Cause::Cancelled)
                        && error.delta.changes().is_empty()
                );
                assert_eq!(read(&scratch), before);
                cancelled += 1;
            }
        }
    }
    assert!(cancelled > 50);
}

#[test]
fn waiting_for_a_lock_ends_in_an_error() {
    let (scratch, mut options) = (tree_for_everything(), ApplyOptions::guarded());
    options.lock_timeout = Duration::from_millis(20);
    #[cfg(unix)]
    let _held = File::open(scratch.path().join("d")).inspect(|held| held.lock().unwrap()).unwrap();
    #[cfg(windows)]
    let _held =
        v4a_applier::FileSystem::try_lock(&disk(&scratch), &scratch.path().join("d")).unwrap();
    let error = Applier::new(&disk(&scratch), &options).apply(&patch(EVERYTHING)).unwrap_err();
    assert_eq!(error.to_string(), "d: is still locked by another process after 20ms");
}

#[test]
fn the_file_limit_spares_deletes_and_plain_moves() {
    let (scratch, mut options) = (tree_for_everything(), ApplyOptions::guarded());
    (options.max_file_bytes, options.max_recorded_bytes) = (1, 1);
    let disk = disk(&scratch);
    let apply = |body: &str| {
        Applier::new(&disk, &options)
            .apply(&patch(&format!("*** Begin Patch\n{body}*** End Patch")))
    };
    assert!(matches!(
        apply("*** Update File: a\n+x\n").unwrap_err().failures[0].cause,
        Cause::TooLarge(1)
    ));
    assert!(!apply("*** Delete File: c\n*** Update File: a\n*** Move to: c\n").unwrap().is_exact());
    assert_eq!(fs::read(scratch.path().join("c")).unwrap(), b"one\n");
}

#[test]
fn without_times_a_change_of_the_same_length_is_still_seen() {
    for body in ["*** Update File: a\n-one\n+ONE", "*** Delete File: a"] {
        let mut options = ApplyOptions::guarded();
        options.max_recorded_bytes = 0;
        let text = format!("*** Begin Patch\n{body}\n*** End Patch");
        let mut refused = 0;
        for moment in 0..30 {
            let scratch = tree_for_everything();
            let mut files = Failing::new(&scratch, |call| {
                call == moment && fs::write(scratch.path().join("a"), "mine").is_err()
            });
            files.has_times = false;
            let result = Applier::new(&files, &options).apply(&patch(&text));
            refused +=
                usize::from(result.is_err_and(|it| matches!(it.failures[0].cause, Cause::Changed)));
        }
        assert!(refused >= 3, "{body}: {refused}");
    }
}
