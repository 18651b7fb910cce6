//! Writes `docs/rules.md`: the scenarios that cite each rule of the specification.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use v4a_conformance::{Corpus, Profile};

use crate::tools;

pub(crate) fn run() -> Result<()> {
    Ok(fs::write(path(), index()?)?)
}

fn path() -> PathBuf {
    tools::workspace_root().join("docs/rules.md")
}

fn index() -> Result<String> {
    let corpus = Corpus::load(&tools::workspace_root().join("scenarios"))?;
    let mut cited: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for scenario in corpus.all_scenarios() {
        for rule in Profile::ALL.iter().flat_map(|profile| scenario.rules(*profile)) {
            cited.entry(rule).or_default().insert(scenario.name());
        }
    }
    let mut page = String::from(
        "# Scenarios by rule\n\n`cargo xtask rule-index` writes this page. The [specification](spec.md) states each rule.\n\n\
         | Rule | Scenarios |\n|---|---|\n",
    );
    for (rule, names) in cited {
        let link = |name: &str| {
            format!("[{}](../scenarios/{name})", name.split('_').next().unwrap_or(name))
        };
        writeln!(page, "| `{rule}` | {} |", Vec::from_iter(names.into_iter().map(link)).join(" "))?;
    }
    Ok(page)
}

#[test]
fn the_page_is_current() {
    assert!(
        fs::read_to_string(path()).unwrap() == index().unwrap(),
        "run `cargo xtask rule-index`"
    );
}
