//! What a scenario folder may and may not hold.

use std::path::Path;

use v4a_conformance::{Entry, Error, Observation, Outcome, Profile, Scenario, Tree, Verdict};

fn load(patch: &str, yaml: &str) -> Result<Scenario, Error> {
    let dir = tempfile::tempdir().unwrap();
    let files =
        [("patch.txt", patch), ("scenario.yaml", yaml), ("input/f", "a\n"), ("expected/f", "b\n")];
    Tree::from_iter(files.map(|(path, text)| (path, Entry::file(text, None)))).write(dir.path())?;
    Scenario::load(dir.path())
}

#[test]
fn a_faulty_manifest_is_explained() {
    for (yaml, problem) in [
        ("descripton: typo", "unknown field `descripton`"),
        ("format: 2\nnew_field: 1", "needs a newer"),
        ("safe: { tree: elsewhere }", "elsewhere/ is missing"),
        ("entries: { f: { mode: '999' } }", "octal"),
        ("entries: { f: { link: g } }", "give a new path"),
        ("entries: { ../../g: { text: x } }", "outside the sandbox"),
        ("entries: { l: { link: . }, l/g: { text: x } }", "not in a directory"),
        ("entries: { l: { link: ../.. } }", "leads out of the sandbox"),
    ] {
        let error = load("", yaml).unwrap_err().to_string();
        assert!(error.contains(problem), "{yaml}: {error}");
    }
}

#[test]
fn a_patch_that_could_leave_the_sandbox_does_not_load() {
    let yaml = "absolute_paths: true\nentries: { up: { link: .. }, a/b/top: { link: ../../.. } }";
    for patch in [
        "*** Add File: ../../g",
        "*** Add File: /g",
        "  *** Delete File: .\t./../g",
        "*** Update File: {{root}}/../../g",
        "*** Add File: up/../g",
        "*** Update File: a/b/top\n*** Move to: top\n*** Add File: top/g",
    ] {
        let error = load(patch, yaml).unwrap_err().to_string();
        assert!(error.contains("leads out of the sandbox"), "{patch}: {error}");
    }
    assert!(load("*** Add File: up/g", yaml).is_ok());
}

#[test]
fn a_tree_in_memory_is_judged_on_modes_and_on_what_lies_outside() {
    let scenario = load("", "codex: { entries: { f: { mode: '755' } } }").unwrap();
    let judge = |profile, paths: &[&str], mode| {
        let tree = paths.iter().map(|path| (path, Entry::file("b\n", Some(mode)))).collect();
        let stage = scenario.stage(Path::new("/sandbox"));
        stage.judge(profile, &Observation::new(tree, Outcome::Applied))
    };
    assert_eq!(judge(Profile::Codex, &["root/f"], 0o755), Verdict::Passed);
    assert!(matches!(judge(Profile::Codex, &["root/f"], 0o644), Verdict::Failed(_)));
    assert!(matches!(judge(Profile::Codex, &["root/f", "g"], 0o755), Verdict::Failed(_)));
    assert!(matches!(judge(Profile::Safe, &["root/f"], 0o755), Verdict::Skipped(_)));
}
