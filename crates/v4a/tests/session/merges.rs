//! An undo that keeps later edits, against git's three-way merge.

use std::fs;
use std::process::Command;

use fastrand::Rng;
use v4a::{Session, Undo};

/// The lines after one of them is removed, changed or added.
fn edited(lines: &[String], mark: &str, rng: &mut Rng) -> Vec<String> {
    let mut lines = lines.to_vec();
    let at = rng.usize(..lines.len());
    match rng.usize(..3) {
        0 => drop(lines.remove(at)),
        1 => lines[at] = format!("{mark} changed\n"),
        _ => lines.insert(at, format!("{mark} added\n")),
    }
    lines
}

#[test]
fn it_refuses_where_git_has_a_conflict_and_else_agrees() {
    let mut conflicts = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let first: Vec<_> = (0..6).map(|number| format!("line {number}\n")).collect();
        let of_model = edited(&first, "model", rng);
        let of_user = edited(&of_model, "user", rng);
        let scratch = tempfile::tempdir().unwrap();
        let save = |name, lines: &[String]| fs::write(scratch.path().join(name), lines.concat());
        save("f", &first).unwrap();
        let session = Session::open(&scratch).unwrap();
        session.apply_parsed(&v4a::write("f", &of_model.concat())).unwrap();
        for (name, lines) in [("f", &of_user), ("base", &of_model), ("first", &first)] {
            save(name, lines).unwrap();
        }

        let mut git = Command::new("git");
        git.current_dir(&scratch).args(["merge-file", "--stdout", "f", "base", "first"]);
        let by_git = git.output().unwrap();
        let is_undone = session.undo_with(Undo::default().merging()).is_ok();
        assert_eq!(is_undone, by_git.status.success(), "seed {seed}");
        let expected = if is_undone { by_git.stdout } else { of_user.concat().into() };
        assert_eq!(fs::read(scratch.path().join("f")).unwrap(), expected, "seed {seed}");
        conflicts += usize::from(!is_undone);
    }
    assert!((20..130).contains(&conflicts), "{conflicts}");
}
