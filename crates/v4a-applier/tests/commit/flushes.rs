//! New content is on the device before old content gives way to it.

use v4a_applier::{Applier, ApplyOptions, Durability};

use crate::failing::{Event, Failing};
use crate::{patch, tree};

const EDIT_A: &str = "*** Update File: a\n-one\n+ONE\n";
const EDIT_B: &str = "*** Update File: b\n-two\n+TWO\n";
const MOVE_A: &str = "*** Update File: a\n*** Move to: c\n-one\n+ONE\n";

/// Whether an old file was displaced while some new content had not been flushed.
fn risks_a_file(operations: &str, options: &ApplyOptions) -> bool {
    let scratch = tree(&[("a", "one\n"), ("b", "two\n")]);
    let fs = Failing::new(&scratch, |_| false);
    let text = format!("*** Begin Patch\n{operations}*** End Patch");
    Applier::new(&fs, options).apply(&patch(&text)).unwrap();
    let mut unflushed = Vec::new();
    for event in fs.log.lock().unwrap().drain(..) {
        match event {
            Event::Created(path) => unflushed.push(path),
            Event::Flushed(path) => unflushed.retain(|other| *other != path),
            Event::Displaced(path) => {
                let is_old_file = path.ends_with("a") || path.ends_with("b");
                if is_old_file && !unflushed.is_empty() {
                    return true;
                }
            }
        }
    }
    false
}

#[test]
fn only_a_scratch_tree_risks_an_empty_file() {
    for mut options in [ApplyOptions::guarded(), ApplyOptions::sequential()] {
        let default = options.durability;
        for operations in [EDIT_A, MOVE_A, &format!("{EDIT_A}{EDIT_B}")] {
            for durability in [default, Durability::Commit, Durability::Scratch] {
                options.durability = durability;
                let is_scratch = durability == Durability::Scratch;
                assert_eq!(risks_a_file(operations, &options), is_scratch, "{operations}");
            }
        }
    }
}
