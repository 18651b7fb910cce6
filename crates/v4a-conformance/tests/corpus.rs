//! Lints the corpus against itself and against the specification.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use v4a_conformance::{Corpus, Entry, Observation, Outcome, Profile, Scenario, Tree, Verdict};

fn workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn corpus() -> Corpus {
    Corpus::load(&workspace("scenarios")).unwrap()
}

fn assert_unique<T: Ord>(what: &str, key: impl Fn(&Scenario) -> T) {
    let mut seen = BTreeSet::new();
    for scenario in corpus().all_scenarios() {
        assert!(seen.insert(key(scenario)), "{} repeats another's {what}", scenario.name());
    }
}

#[test]
fn numbers_and_names_are_unique() {
    let parts = |scenario: &Scenario| {
        let (number, name) = scenario.name().split_once('_').expect("a folder is NNN_name");
        (number.parse::<u32>().expect("a folder is NNN_name"), name.to_owned())
    };
    assert_unique("number", |scenario| parts(scenario).0);
    assert_unique("name", |scenario| parts(scenario).1);

    let corpus = corpus();
    let names: BTreeSet<_> = corpus.invocations().iter().map(|case| case.name()).collect();
    assert_eq!(names.len(), corpus.invocations().len(), "two invocation cases share a name");
}

#[test]
fn no_scenario_is_a_copy() {
    assert_unique("description", |scenario| scenario.description().to_owned());
    assert_unique("input and patch", |scenario| {
        let stage = scenario.stage(Path::new("/sandbox"));
        (stage.patch(), format!("{:?}", stage.input()))
    });
}

#[test]
fn every_scenario_has_a_description_rules_and_an_outcome() {
    for scenario in corpus().all_scenarios() {
        let (name, stage) = (scenario.name(), scenario.stage(Path::new("/sandbox")));
        assert!(!scenario.description().is_empty(), "{name} has no description");
        for &profile in Profile::ALL.iter().filter(|&&profile| scenario.applies_to(profile)) {
            assert!(!scenario.rules(profile).is_empty(), "{name} cites no rule for {profile}");
            let [applied, refused] = [Outcome::Applied, Outcome::Refused]
                .map(|outcome| stage.judge(profile, &Observation::new(stage.input(), outcome)));
            assert_ne!(applied, refused, "{name} states no outcome for {profile}");
            if profile == Profile::Safe && applied != Verdict::Passed {
                let is_refusal = format!("{applied:?}").contains("should be refused");
                assert!(!is_refusal || refused == Verdict::Passed, "{name} refuses, yet writes");
            }
        }
    }
}

#[test]
fn the_cited_rules_are_those_of_the_specification() {
    let spec = fs::read_to_string(workspace("docs/spec.md")).unwrap();
    let specified: BTreeSet<_> = spec
        .lines()
        .filter_map(|line| Some(line.strip_prefix("- **`")?.split_once("`**")?.0))
        .filter(|rule| rule.contains('.') && !rule.starts_with("runtime."))
        .collect();

    let corpus = corpus();
    let by_scenarios = Profile::ALL.iter().flat_map(|&profile| {
        corpus.all_scenarios().flat_map(move |scenario| scenario.rules(profile))
    });
    let by_invocations = corpus.invocations().iter().flat_map(|case| case.rules());
    let cited: BTreeSet<_> = by_scenarios.chain(by_invocations).map(String::as_str).collect();

    assert_eq!(Vec::from_iter(&specified - &cited), [""; 0], "no case covers these rules");
    assert_eq!(Vec::from_iter(&cited - &specified), [""; 0], "the specification lacks these");
}

/// The embedded corpus has files only, so this also finds directories that git would drop.
#[test]
fn the_export_is_the_corpus() {
    let without_modes = |dir: &Path| -> Tree {
        let plain = |entry: &Entry| match entry {
            Entry::File { content, .. } => Entry::file(content.as_slice(), None),
            other => other.clone(),
        };
        Tree::read(dir).unwrap().iter().map(|(path, entry)| (path, plain(entry))).collect()
    };
    let dir = tempfile::tempdir().unwrap();
    Corpus::export_embedded(dir.path()).unwrap();
    let differences =
        without_modes(&workspace("scenarios")).differences(&without_modes(dir.path()));
    assert_eq!(differences, [""; 0]);
    assert!(Corpus::export_embedded(dir.path()).is_err(), "an export overwrote files");
}

fn exported_json() -> Value {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("corpus.json");
    let mut export = std::process::Command::new(env!("CARGO_BIN_EXE_v4a-conformance"));
    assert!(export.args(["export", "--json"]).arg(&file).status().unwrap().success());
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn assert_lists_hold(json: &Value, lists: [&str; 3], scenarios: &[Scenario]) {
    let mut listed = Vec::new();
    for case in lists.into_iter().flat_map(|list| json[list].as_array().unwrap()) {
        listed.push((case["name"].as_str().unwrap(), case["profile"].as_str().unwrap()));
        let rules = case["rules"].as_array().unwrap();
        assert!(rules.iter().all(|rule| json["rules"][rule.as_str().unwrap()].is_string()));
    }
    listed.sort_unstable();
    let mut stated = Vec::new();
    for scenario in scenarios {
        let profiles = Profile::ALL.iter().filter(|profile| scenario.applies_to(**profile));
        stated.extend(profiles.map(|profile| (scenario.name(), profile.name())));
    }
    assert_eq!(listed, stated);
}

#[test]
fn the_json_holds_or_names_every_case_once() {
    let json = exported_json();
    let corpus = corpus();
    assert_lists_hold(&json, ["cases", "byte_cases", "skipped"], corpus.scenarios());
    let edit_lists = ["edit_cases", "edit_byte_cases", "edit_skipped"];
    assert_lists_hold(&json, edit_lists, corpus.edit_scenarios());
    let skipped = json["skipped"].as_array().unwrap();
    assert!(skipped.iter().any(|case| case["reason"] == "it needs a FIFO"));
}

#[test]
fn an_exported_case_has_the_edits_of_its_folder() {
    let json = exported_json();
    for list in ["edit_cases", "edit_byte_cases"] {
        let cases = json[list].as_array().unwrap();
        assert!(!cases.is_empty(), "{list} is empty");
        for case in cases {
            let folder = workspace("scenarios").join(case["name"].as_str().unwrap());
            let stored = fs::read(folder.join("edits.json")).unwrap();
            assert_eq!(case["edits"], serde_json::from_slice::<Value>(&stored).unwrap());
            assert_eq!(case.get("patch"), None);
        }
    }
}

#[test]
fn a_rules_text_goes_on_below_its_example() {
    let text = v4a_conformance::rule_text("safe.placeholder").unwrap();
    assert!(text.contains("Why:") && !text.contains('│'), "{text}");
}
