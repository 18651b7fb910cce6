//! What the first release, a57e930, stored opens in every later one. Never change these files.
//!
//! Each is a tree, as JSON: a real journal among the sources would be found and recovered.

use std::collections::BTreeMap;

use tempfile::TempDir;
use v4a_conformance::{Corpus, Profile, Runner, Verdict};

use crate::{APPLY_PATCH, V4A, read, run, tree};

fn unpack(json: &str) -> TempDir {
    let files: BTreeMap<String, String> = serde_json::from_str(json).unwrap();
    tree(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>())
}

/// That release was killed in the last step of a commit, while it wrote a hard-linked file in place.
#[test]
fn its_journal_is_undone() {
    let scratch = unpack(include_str!("stored/killed.json"));
    let [linked, alias] = ["in place", "d/alias"].map(|path| scratch.path().join(path));
    std::fs::remove_file(&alias).and_then(|()| std::fs::hard_link(linked, alias)).unwrap();
    run(&[V4A, "recover"], &scratch, "").succeeded();
    let old = tree(&[
        ("a", "one\n"),
        ("c", "c\n"),
        ("d/alias", "long line\nend\n"),
        ("d/b", "b\n"),
        ("gone", "gone\n"),
        ("in place", "long line\nend\n"),
        ("zü", "z\n"),
    ]);
    assert_eq!(read(&scratch), read(old));
}

/// Between them, these scenarios use every kind of entry and of expectation.
#[test]
fn its_scenarios_load_and_pass() {
    let scratch = unpack(include_str!("stored/scenarios.json"));
    let corpus = Corpus::load(scratch.path()).unwrap();
    assert_eq!(corpus.scenarios().len(), 8);
    for &profile in Profile::ALL {
        let runner = Runner::new(APPLY_PATCH, [""; 0]).profile(profile).wording(true);
        for scenario in corpus.scenarios().iter().filter(|scenario| scenario.applies_to(profile)) {
            match runner.run(scenario).unwrap() {
                Verdict::Skipped(_) if cfg!(windows) => {}
                verdict => assert_eq!(verdict, Verdict::Passed, "{}", scenario.name()),
            }
        }
    }
}
