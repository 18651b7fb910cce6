//! Git's diffs and reverts, against real `git apply`.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use v4a::{Options, Session, Undo, Workspace};
use v4a_conformance::{Corpus, Entry, Scratch, Tree};

use crate::patch;

/// What git tracks: no directories, and of a mode only whether it is executable.
fn tracked(tree: &Tree) -> Tree {
    let entry = |(path, entry): (&Path, &Entry)| match entry {
        Entry::File { content, mode, .. } => {
            Some((path.to_owned(), Entry::file(&**content, mode.map(|mode| mode & 0o100))))
        }
        Entry::Directory => None,
        other => Some((path.to_owned(), other.clone())),
    };
    tree.iter().filter_map(entry).collect()
}

fn assert_git_agrees(old: &Tree, new: &Tree, diff: &[u8], case: &str) {
    let scratch = tempfile::tempdir().unwrap();
    let root = scratch.path().join("root");
    old.write(&root).unwrap();
    fs::write(scratch.path().join("diff"), diff).unwrap();
    for (flags, expected) in [(&[][..], new), (&["--reverse"], old)] {
        let mut git = Command::new("git");
        git.env("GIT_CONFIG_GLOBAL", "/dev/null")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CEILING_DIRECTORIES", scratch.path())
            .current_dir(&root);
        let output = git.args(["apply", "--allow-empty", "../diff"]).args(flags).output().unwrap();
        let context = format!(
            "{case} {flags:?}:\n{}{}",
            String::from_utf8_lossy(diff),
            String::from_utf8_lossy(&output.stderr)
        );
        assert!(output.status.success(), "{context}");
        assert_eq!(
            tracked(expected).differences(&tracked(&Tree::read(&root).unwrap())),
            [""; 0],
            "{context}"
        );
    }
}

#[test]
fn git_applies_and_reverses_the_diff_of_every_scenario() {
    let mut compared = 0;
    for scenario in Corpus::embedded().unwrap().scenarios() {
        let mut overwriting = Options::codex();
        // Git writes neither outside its tree nor into `.git`.
        (overwriting.apply.confine, overwriting.apply.protect_git) = (true, true);
        for options in [Options::safe(), overwriting] {
            let scratch = Scratch::new(scenario).unwrap();
            let (root, text) = (scratch.stage().root(), scratch.stage().patch());
            let old = Tree::read(root).unwrap();
            if let Ok(report) =
                Workspace::open(root, options).unwrap().apply(&String::from_utf8_lossy(&text))
            {
                assert_git_agrees(
                    &old,
                    &Tree::read(root).unwrap(),
                    &report.git_diff(),
                    scenario.name(),
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 350, "{compared}");
}

fn random_patch(rng: &mut Rng) -> String {
    let path =
        |rng: &mut Rng| rng.choice(["a", "b c", "d/é", "d/\"q\"", "a/below", "link"]).unwrap();
    let line = |rng: &mut Rng| rng.choice(["one", "two", "three", ""]).unwrap();
    let op = |rng: &mut Rng| match rng.u8(..7) {
        0 => format!("*** Add File: {}\n", path(rng)),
        1 => format!("*** Add File: {}\n+{}\n+{}\n", path(rng), line(rng), line(rng)),
        2 => format!("*** Delete File: {}\n", path(rng)),
        3 => format!("*** Update File: {}\n*** Move to: {}\n", path(rng), path(rng)),
        4 => {
            format!("*** Update File: {}\n*** Move to: {}\n+{}\n", path(rng), path(rng), line(rng))
        }
        _ => format!("*** Update File: {}\n-{}\n+{}\n", path(rng), line(rng), line(rng)),
    };
    patch(&(0..rng.u8(1..4)).map(|_| op(rng)).collect::<String>())
}

#[test]
fn a_turns_diff_takes_the_first_tree_to_the_last_and_reverting_restores_it() {
    let first: Tree = [
        ("a", Entry::file("one\ntwo", Some(0o644))),
        ("b c", Entry::file("one\r\nthree\r\n", Some(0o644))),
        ("d/é", Entry::file("two\n", Some(0o600))),
        ("link", Entry::Symlink("b c".into())),
    ]
    .into_iter()
    .collect();
    let mut changed = 0;
    for seed in 0..300 {
        let (mut rng, scratch) = (Rng::with_seed(seed), tempfile::tempdir().unwrap());
        first.write(scratch.path()).unwrap();
        let mut options = if rng.bool() { Options::safe() } else { Options::codex() };
        options.apply.overwrite = true;
        let session = Session::new(Workspace::open(&scratch, options).unwrap());
        let start = session.checkpoint();
        for _ in 0..8 {
            // A refusal may have committed a part, which is in the history too.
            let _ = session.apply(&random_patch(&mut rng));
        }
        let last = Tree::read(scratch.path()).unwrap();
        changed += usize::from(last != first);
        assert_git_agrees(&first, &last, &session.diff(), &format!("seed {seed}"));
        if session.checkpoint() != start {
            let undone = session.undo_with(Undo::to(start));
            undone.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
        assert_eq!(first.differences(&Tree::read(scratch.path()).unwrap()), [""; 0], "seed {seed}");
    }
    assert!(changed > 250);
}

#[test]
fn an_outside_edit_blocks_the_undo_of_a_turn() {
    let scratch = tempfile::tempdir().unwrap();
    let session = Session::open(&scratch).unwrap();
    let whole_turn = Undo::to(session.checkpoint());
    let refusal = || session.undo_with(whole_turn).unwrap_err().to_json().errors[0].code;
    session.apply(&patch("*** Add File: f\n+one\n")).unwrap();
    fs::write(scratch.path().join("f"), "one\nmine\n").unwrap();
    assert_eq!(refusal(), "file_changed");
    session.apply(&patch("*** Update File: f\n-one\n+two\n")).unwrap();
    assert_eq!(refusal(), "file_changed");
    assert_eq!(fs::read(scratch.path().join("f")).unwrap(), b"two\nmine\n");
}
