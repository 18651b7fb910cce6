//! Scenarios that hold `edits.json`: what their folders may hold, and how the runner treats them.

use std::path::Path;

use tempfile::TempDir;
use v4a_conformance::{Corpus, Entry, Error, Form, Profile, Scenario, Tree};

const REPLACEMENT: &str = r#"[{"op": "replace", "path": "f", "old": "old", "new": "new"}]"#;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    let tree: Tree = files.iter().map(|&(path, text)| (path, Entry::file(text, None))).collect();
    tree.write(dir.path()).unwrap();
    dir
}

fn load(edits: &str, yaml: &str) -> Result<Scenario, Error> {
    let dir = folder(&[("edits.json", edits), ("scenario.yaml", yaml), ("expected/f", "new\n")]);
    Scenario::load(dir.path())
}

fn write_to(path: &str) -> String {
    format!(r#"[{{"op": "write", "path": "{path}", "content": ""}}]"#)
}

#[test]
fn edits_without_a_manifest_are_a_corpus_of_one_under_safe() {
    let dir = folder(&[("edits.json", REPLACEMENT), ("expected/f", "new\n")]);
    let corpus = Corpus::load(dir.path()).unwrap();
    assert!(corpus.scenarios().is_empty());
    let scenario = &corpus.edit_scenarios()[0];
    assert_eq!(scenario.form(), Form::Edits);
    assert!(scenario.applies_to(Profile::Safe) && !scenario.applies_to(Profile::Codex));
}

#[test]
fn a_faulty_folder_is_explained() {
    for (edits, yaml, problem) in [
        ("{}", "{}", "edits.json: invalid type"),
        (r#"[{"op": "move"}]"#, "{}", "unknown variant `move`"),
        (&REPLACEMENT.replace('}', r#", "al": true}"#), "{}", "unknown field `al`"),
        (&REPLACEMENT.replace('}', r#", "count": 0}"#), "{}", "nonzero"),
        (REPLACEMENT, "codex: {}", "no result under `codex`"),
        (&write_to("../../g"), "{}", "leads out of the sandbox"),
        (&write_to("/g"), "{}", "leads out of the sandbox"),
        (&write_to("up/../g"), "entries: { up: { link: .. } }", "leads out of the sandbox"),
    ] {
        let error = load(edits, yaml).unwrap_err().to_string();
        assert!(error.contains(problem), "{edits}: {error}");
    }
    let both = folder(&[("edits.json", REPLACEMENT), ("patch.txt", "")]);
    assert!(Scenario::load(both.path()).unwrap_err().to_string().contains("keep one"));
}

#[test]
fn the_root_is_escaped_for_json() {
    let scenario = load(&write_to("{{root}}/f"), "absolute_paths: true").unwrap();
    let stage = scenario.stage(Path::new(r"/odd\name"));
    let edits: serde_json::Value = serde_json::from_slice(&stage.patch()).unwrap();
    assert_eq!(edits[0]["path"], format!("{}/f", stage.root().display()));
}

#[cfg(unix)]
mod runner {
    use super::{REPLACEMENT, folder};

    const TAKES_PATCHES: &str = r#"case "$1" in *Begin*) echo new > f;; *) exit 1;; esac"#;
    const TAKES_EDITS: &str =
        r#"[ "$# $V4A_PROFILE" = "0 safe" ] && grep -q '"op": "replace"' && echo new > f"#;

    #[track_caller]
    fn expect(args: &str, script: &str, status: i32, mention: &str) {
        let dir = folder(&[
            ("corpus/001_patch/patch.txt", "*** Begin Patch"),
            ("corpus/001_patch/input/f", "old\n"),
            ("corpus/001_patch/expected/f", "new\n"),
            ("corpus/002_edits/edits.json", REPLACEMENT),
            ("corpus/002_edits/input/f", "old\n"),
            ("corpus/002_edits/expected/f", "new\n"),
            ("known", "001_patch\n"),
        ]);
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_v4a-conformance"))
            .current_dir(dir.path())
            .args(args.split(' '))
            .args(["--", "sh", "-c", script, "sh"])
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        assert!(printed.contains(mention), "{printed}");
    }

    #[test]
    fn a_command_that_takes_only_patches_never_meets_edits() {
        let run = "run --profile safe --scenarios corpus";
        expect(run, TAKES_PATCHES, 0, "1 passed; 0 failed; 0 ignored");
        let with_known = format!("{run} --no-first-check --known-failures known");
        expect(&with_known, "true", 0, "0 passed; 0 failed; 1 ignored");
    }

    #[test]
    fn edits_reach_the_command_on_standard_input() {
        expect("run --edits --scenarios corpus", TAKES_EDITS, 0, "1 passed; 0 failed; 0 ignored");
    }

    #[test]
    fn a_failure_says_how_to_repeat_it() {
        expect("run --edits --no-first-check --scenarios corpus", "true", 1, "safe --edits");
    }

    #[test]
    fn a_run_that_could_test_nothing_says_why() {
        expect("run --edits --scenarios corpus", TAKES_PATCHES, 2, "trivial list of edits");
        expect("run --edits --profile codex", TAKES_EDITS, 2, "only the safe profile");
        expect("run --scenarios corpus/002_edits", TAKES_EDITS, 2, "run them with --edits");
    }
}
