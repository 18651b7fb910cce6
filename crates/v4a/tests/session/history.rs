//! The limit of the history, and the net diff.

use fastrand::Rng;
use v4a::{HistoryLimit, Options, Session};

use crate::{
    Files, applied_by_git, code, files, git, in_memory, patch, read_files, text, write_files,
};

fn limit(commits: usize, bytes: usize) -> HistoryLimit {
    let mut limit = HistoryLimit::default();
    (limit.commits, limit.bytes) = (commits, bytes);
    limit
}

#[test]
fn past_the_limit_commits_stay_in_the_diff_but_cannot_be_undone() {
    for (limit, undoable) in [(limit(3, usize::MAX), 3), (limit(100, 2500), 2), (limit(0, 100), 1)]
    {
        let (memory, session) = in_memory(&[("f", "0\n")], Options::safe());
        let session = session.with_history_limit(limit);
        for n in 0..9 {
            session.apply(&patch(&format!("*** Update File: f\n-{n}\n+{}\n", n + 1))).unwrap();
        }
        (0..undoable).for_each(|_| drop(session.undo().unwrap()));
        assert!(session.undo().unwrap_err().to_string().contains("past the limit"));
        assert_eq!(text(&memory, "f"), format!("{}\n", 9 - undoable));
        assert!(session.diff().ends_with(format!("-0\n+{}\n", 9 - undoable).as_bytes()));
    }
}

#[test]
fn a_file_too_large_to_remember_is_still_named_in_the_diff() {
    let large = format!("first\n{}", "x\n".repeat(4000));
    let session = in_memory(&[("f", &large)], Options::safe()).1.with_history_limit(limit(1, 4000));
    session.apply(&patch("*** Update File: f\n-first\n")).unwrap();
    session.apply(&patch("*** Add File: g\n+x\n")).unwrap();
    assert!(String::from_utf8(session.diff()).unwrap().contains("Binary files a/f and b/f differ"));
}

#[test]
fn the_diff_of_random_commits_and_undos_takes_the_first_tree_to_the_last() {
    let first = files(&[("a", "one\n"), ("b", "two\n"), ("d/c", "three\n")]);
    for seed in 0..100 {
        let (mut rng, (memory, session)) = (Rng::with_seed(seed), {
            in_memory(&[("a", "one\n"), ("b", "two\n"), ("d/c", "three\n")], Options::codex())
        });
        let session = session.with_history_limit(limit(rng.usize(1..5), usize::MAX));
        for step in 0..25 {
            let [from, to] = [(); 2].map(|()| rng.choice(["a", "b", "d/c", "e"]).unwrap());
            let _ = match rng.u8(..6) {
                0 => session.undo(),
                1 => session.apply(&patch(&format!("*** Add File: {from}\n+{step}\n"))),
                2 => session.apply(&patch(&format!(
                    "*** Update File: {from}\n+{step}\n*** Delete File: {to}\n"
                ))),
                _ => {
                    session.apply(&patch(&format!("*** Update File: {from}\n*** Move to: {to}\n")))
                }
            };
        }
        let last: Files =
            memory.files().into_iter().map(|(path, it)| (path, it.bytes().into())).collect();
        assert_eq!(applied_by_git(&first, &session.diff()), last, "seed {seed}");
    }
}

#[test]
fn git_reverses_a_diff_made_in_a_subdirectory_of_a_repository() {
    let scratch = tempfile::tempdir().unwrap();
    let (top, root) = (scratch.path(), scratch.path().join("sub"));
    write_files(&root, &files(&[("f", "a\n")]));
    git(top, &["init", "--quiet"], b"");
    let session = Session::open(&root).unwrap();
    session.apply(&patch("*** Update File: f\n-a\n+b\n")).unwrap();
    git(&root, &["apply", "-R"], &session.diff());
    assert_eq!(read_files(&root), files(&[("f", "a\n")]));
    git(top, &["apply"], &session.diff());
    assert_eq!(read_files(&root), files(&[("f", "b\n")]));
}

#[test]
fn commits_from_many_threads_are_undone_in_their_order() {
    let (memory, session) = in_memory(&[("f", "first\n")], Options::safe());
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let add = move |n| patch(&format!("*** Update File: f\n+{thread} {n}\n"));
            let session = &session;
            scope.spawn(move || (0..25).for_each(|n| drop(session.apply(&add(n)).unwrap())));
        }
    });
    (0..100).for_each(|_| drop(session.undo().unwrap()));
    assert_eq!(text(&memory, "f"), "first\n");
}

#[test]
fn a_plan_belongs_to_its_root() {
    let (one, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let plan = Session::open(&one).unwrap().plan(&patch("*** Add File: f\n")).unwrap();
    assert_eq!(code(Session::open(&other).unwrap().commit(plan).unwrap_err()), "bad_directory");
}
