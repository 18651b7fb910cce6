//! The corpus as one JSON file. `docs/conformance.md` describes it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::rules::RULES;
use crate::scenario::Expectation;
use crate::terms::ROOT;
use crate::{Corpus, Entry, Form, Outcome, Scenario, Tree, edits};

type Files<'a> = BTreeMap<String, &'a [u8]>;

/// The cases of one form. Edits have lists of their own, since a reader of the others expects a
/// `patch` in each case.
#[derive(Default)]
struct Lists {
    cases: Vec<Value>,
    byte_cases: Vec<Value>,
    diff_cases: Vec<Value>,
    skipped: Vec<Value>,
}

impl Corpus {
    /// The corpus as one JSON text, for testing a function without a process or a disk. What only
    /// a disk can hold is listed as skipped.
    pub fn to_json(&self) -> String {
        json(self)
    }
}

fn json(corpus: &Corpus) -> String {
    let patches = Lists::of(corpus.scenarios());
    let edits = Lists::of(corpus.edit_scenarios());
    let all = json!({
        "format": 1,
        "rules": BTreeMap::from_iter(RULES.iter().copied()),
        "cases": patches.cases,
        "byte_cases": patches.byte_cases,
        "diff_cases": patches.diff_cases,
        "skipped": patches.skipped,
        "edit_cases": edits.cases,
        "edit_byte_cases": edits.byte_cases,
        "edit_skipped": edits.skipped,
        "invocations": corpus.invocations(),
    });
    format!("{all:#}\n")
}

impl Lists {
    fn of(scenarios: &[Scenario]) -> Self {
        let mut lists = Self::default();
        for scenario in scenarios {
            for (profile, expected) in &scenario.expectations {
                let head = json!({
                    "name": scenario.name(),
                    "profile": profile.name(),
                    "description": scenario.description(),
                    "rules": expected.rules,
                });
                if let Err(reason) = lists.add(&head, scenario, expected) {
                    lists.skipped.push(joined(&head, json!({"reason": reason})));
                }
            }
        }
        lists
    }

    /// Fails with the reason why a map of files cannot hold the scenario.
    fn add(
        &mut self,
        head: &Value,
        scenario: &Scenario,
        expected: &Expectation,
    ) -> Result<(), &'static str> {
        if scenario.absolute_paths {
            return Err("it needs the absolute path of its directory");
        }
        if !scenario.suits_this_system() {
            return Err("its paths or modes mean something else on Windows");
        }
        let patch = str::from_utf8(&scenario.patch).map_err(|_| "its patch is not UTF-8")?;
        if scenario.input.leaves().any(|(path, entry)| *entry == Entry::Directory && path != ROOT) {
            return Err("it needs an empty directory");
        }
        let (before, after) = (files(&scenario.input)?, files(&expected.tree)?);
        let change = match scenario.form() {
            Form::Patch => json!({"patch": patch}),
            Form::Edits => {
                let edits = edits::parse(&scenario.patch).map_err(|_| "its edits are malformed")?;
                json!({"edits": edits})
            }
        };
        let start = joined(head, change);
        let case = |before, after| {
            joined(&start, json!({"files": before, "outcome": expected.outcome, "expected": after}))
        };
        let (Some(before), Some(after)) = (as_text(&before), as_text(&after)) else {
            self.byte_cases.push(case(as_hex(&before), as_hex(&after)));
            return Ok(());
        };
        if let Some((path, diff)) = single_update(patch)
            // Without the envelope, nothing shows that a diff was not cut off after its last `@@`.
            && !diff.trim_end().ends_with("\n@@")
            && expected.rules.iter().all(|rule| is_about_text(rule))
            && let (Some(text), Some(outcome)) = (before.get(path), expected.outcome)
        {
            let result = after.get(path).filter(|_| outcome == Outcome::Applied);
            let fields = json!({"text": text, "diff": diff, "expected": result});
            self.diff_cases.push(joined(head, fields));
        }
        self.cases.push(case(before, after));
        Ok(())
    }
}

fn joined(head: &Value, rest: Value) -> Value {
    let fields = [head, &rest].into_iter().filter_map(Value::as_object).flatten();
    fields.map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn files(tree: &Tree) -> Result<Files<'_>, &'static str> {
    let mut files = Files::new();
    for (path, entry) in tree.leaves() {
        let path = path.strip_prefix(ROOT).map_err(|_| "it needs files outside its directory")?;
        match entry {
            Entry::File { content, mode: None } => {
                let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
                files.insert(names.join("/"), content);
            }
            Entry::File { .. } => return Err("it needs file modes"),
            Entry::Symlink(_) => return Err("it needs a symbolic link"),
            Entry::Special => return Err("it needs a FIFO"),
            Entry::Directory => {}
        }
    }
    Ok(files)
}

fn as_text(files: &Files<'_>) -> Option<BTreeMap<String, String>> {
    files
        .iter()
        .map(|(path, bytes)| Some((path.clone(), str::from_utf8(bytes).ok()?.into())))
        .collect()
}

fn as_hex(files: &Files<'_>) -> BTreeMap<String, String> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    files.iter().map(|(path, bytes)| (path.clone(), hex(bytes))).collect()
}

/// The path and the hunks of a patch that is one plain Update.
fn single_update(patch: &str) -> Option<(&str, &str)> {
    let (path, rest) =
        patch.strip_prefix("*** Begin Patch\n*** Update File: ")?.split_once('\n')?;
    let diff = rest.strip_suffix('\n').unwrap_or(rest).strip_suffix("*** End Patch")?;
    let is_marker = |line: &str| line.trim_start().starts_with("***") && line != "*** End of File";
    (diff.ends_with('\n') && !diff.lines().any(is_marker)).then_some((path, diff))
}

/// Whether the rule still holds when the file has no path.
fn is_about_text(rule: &str) -> bool {
    let families = ["files.", "safe.path-", "difference.control-in-path"];
    !families.iter().any(|family| rule.starts_with(family))
        && !["safe.git", "safe.confined", "safe.language"].contains(&rule)
}
