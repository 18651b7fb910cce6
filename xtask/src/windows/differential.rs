//! Compares our `apply_patch.exe` with Codex's Windows program, both under Wine.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Result, ensure};
use v4a_conformance::{Entry, Tree};

use super::wine::{Wine, windows_path};
use crate::differential::generate::Case;
use crate::differential::observe;
use crate::tools;

type Seen = (Output, Tree);

pub(super) fn run(wine: &Wine, ours: &Path, first_seed: u64, cases: usize) -> Result<()> {
    let codex = codex()?;
    let results = tools::in_parallel(cases, |index| {
        let seed = first_seed + index as u64;
        let (case, scratch) = (for_windows(Case::generate(seed), seed), tempfile::tempdir()?);
        let under_wine =
            |program| observe(wine.command(program), &case, scratch.path(), windows_path);
        let (expected, actual) = (under_wine(codex.as_path())?, under_wine(ours)?);
        let verdict =
            if expected == actual { Some("no difference") } else { listed(&expected, &actual) };
        if verdict.is_none() {
            let trees = expected.1.differences(&actual.1).join("\n");
            println!(
                "seed {seed}: {case:?}\n  Codex: {:?}\n  ours:  {:?}\n{trees}\n",
                expected.0, actual.0
            );
        }
        Ok((expected.0.status.success(), verdict))
    })?;
    let applied = results.iter().filter(|(applied, _)| *applied).count();
    println!(
        "{cases} cases, {applied} of them applied by Codex {} for Windows",
        tools::CODEX_VERSION
    );
    let mut counts = BTreeMap::new();
    results.iter().for_each(|(_, verdict)| *counts.entry(*verdict).or_insert(0) += 1);
    for (verdict, count) in &counts {
        println!("  {count}: {}", verdict.unwrap_or("a difference that is not listed"));
    }
    ensure!(!counts.contains_key(&None), "rerun one with: differential --seed N --cases 1");
    Ok(())
}

/// The difference's name, if `docs/platforms.md` lists it.
fn listed((expected, expected_tree): &Seen, (actual, tree): &Seen) -> Option<&'static str> {
    if (expected.status, &expected.stdout, expected_tree) != (actual.status, &actual.stdout, tree) {
        return None;
    }
    let [theirs, ours] = [expected, actual].map(|it| String::from_utf8_lossy(&it.stderr));
    let ours_after = |start: Option<&str>| ours.strip_prefix(start?);
    let unwritten = theirs.strip_prefix("Failed to create parent directories for ");
    if ours_after(Some(&theirs))
        .is_some_and(|rest| rest.starts_with("\nHint: the patch is UTF-16 or starts with a byte"))
    {
        Some("a hint after Codex's words")
    } else if ours_after(theirs.strip_suffix("Access denied. (os error 5)\n"))
        .is_some_and(|rest| rest.ends_with("` is not a file\n"))
    {
        Some("the words for updating a directory")
    } else if unwritten.is_some() && unwritten == ours_after(Some("Failed to write file ")) {
        Some("the words for writing below a file")
    } else {
        None
    }
}

/// Wine shows a symbolic link as the file that it points to, so the link becomes such a file. Every
/// other case gets backslashes in its paths.
fn for_windows(case: Case, seed: u64) -> Case {
    let unlinked = |entry: &Entry| match entry {
        Entry::Symlink(target) => case.tree.get(target).cloned(),
        other => Some(other.clone()),
    };
    let tree =
        case.tree.iter().filter_map(|(path, entry)| Some((path, unlinked(entry)?))).collect();
    // Nothing but a path has a slash.
    let patch = if seed.is_multiple_of(2) { case.patch.replace('/', r"\") } else { case.patch };
    Case { tree, patch, ..case }
}

/// Codex acts on the name that it is called by, which must have no `.exe`.
fn codex() -> Result<PathBuf> {
    const IN_PACKAGE: &str = "package/vendor/x86_64-pc-windows-msvc/bin/codex.exe";
    let version = format!("{}-win32-x64", tools::CODEX_VERSION);
    let dir = tools::cache_dir(&format!("codex-{version}"))?;
    let (program, archive) = (dir.join("apply_patch"), format!("openai-codex-{version}.tgz"));
    if !program.exists() {
        let package = format!("@openai/codex@{version}");
        tools::run(Command::new("npm").args(["pack", "--silent", &package]).current_dir(&dir))?;
        tools::run(Command::new("tar").args(["-xf", &archive, IN_PACKAGE]).current_dir(&dir))?;
        fs::rename(dir.join(IN_PACKAGE), &program)?;
        fs::remove_file(dir.join(archive))?;
    }
    Ok(program)
}
