//! The conformance suite against each program.

use v4a_conformance::{Corpus, Profile, Runner, Verdict};

use crate::{APPLY_PATCH, V4A};

fn assert_all_pass(verdicts: impl Iterator<Item = Verdict>) {
    let failures: Vec<_> =
        verdicts.filter_map(|verdict| Some(verdict.into_result().err()?.to_string())).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn runner(argv: &[&str]) -> Runner {
    Runner::new(argv[0], &argv[1..]).wording(true)
}

fn passes(runner: Runner) {
    let corpus = Corpus::embedded().unwrap();
    assert_all_pass(corpus.scenarios().iter().map(|scenario| runner.run(scenario).unwrap()));
}

#[test]
fn apply_patch_under_both_profiles() {
    passes(runner(&[APPLY_PATCH]));
    passes(runner(&[env!("CARGO_BIN_EXE_applypatch")]).stdin(true).profile(Profile::Safe));
}

#[test]
fn v4a_under_both_profiles() {
    passes(runner(&[V4A, "--codex-run-as-apply-patch"]));
    passes(runner(&[V4A, "apply"]).stdin(true).profile(Profile::Safe));
}

#[test]
fn v4a_with_edits() {
    let corpus = Corpus::embedded().unwrap();
    let runner = runner(&[V4A, "apply", "--edits"]).profile(Profile::Safe);
    assert!(!corpus.edit_scenarios().is_empty());
    assert_all_pass(corpus.edit_scenarios().iter().map(|scenario| runner.run(scenario).unwrap()));
}

#[test]
fn detect() {
    let (corpus, runner) = (Corpus::embedded().unwrap(), runner(&[V4A, "detect", "--"]));
    assert_all_pass(corpus.invocations().iter().map(|case| runner.detect(case).unwrap()));
}
