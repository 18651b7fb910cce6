//! Chooses the scoreboard's cases from the changes between two releases of pinned packages.

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::kinds::{KINDS, Kind, Material, Trial};
use crate::agents::drivers::{new_text, old_text};
use crate::replay::edit::{Edit, Hunk};
use crate::replay::source;

pub(super) const PACKAGES: [&str; 8] =
    ["bootstrap", "clap_builder", "eslint", "flask", "jquery", "libgit2-sys", "rich", "svelte"];
const EDITS_FROM_A_PACKAGE: usize = 100;
/// Claude Code reads a longer file only in parts.
const LARGEST_FILE: usize = 24_000;
const LONGEST_HUNK: usize = 40;
const CONTEXT_LINES: usize = 3;

pub(super) struct Case {
    pub(super) name: String,
    pub(super) kind: &'static Kind,
    /// The package and the file in it.
    pub(super) source: String,
    pub(super) trial: Trial,
}

impl Case {
    /// Its path in the project. The extension is kept, since agents and v4a go by it.
    pub(super) fn file(&self) -> String {
        format!("{}.{}", self.name, self.source.rsplit('.').next().unwrap_or_default())
    }
}

/// No hunk is used twice. Only a kind's own rule decides whether it can use one.
pub(super) fn choose(seed: u64) -> Result<Vec<Case>> {
    let edits = source::edits(None, &PACKAGES.map(str::to_owned), EDITS_FROM_A_PACKAGE, seed)?;
    let mut rng = Rng::with_seed(seed);
    let mut unused: Vec<_> = edits.iter().flat_map(usable_hunks).collect();
    rng.shuffle(&mut unused);
    let mut cases = Vec::new();
    for kind in &KINDS {
        let mut count = 0;
        unused.retain(|(edit, hunk)| {
            if count == kind.count {
                return true;
            }
            let material = Material { file: edit.old.clone(), hunk: hunk.clone(), rng: rng.fork() };
            let Some(trial) = (kind.make)(material) else { return true };
            count += 1;
            cases.push(Case {
                name: format!("{}-{count}", kind.name),
                kind,
                source: edit.name.clone(),
                trial,
            });
            false
        });
        ensure!(count == kind.count, "the packages have only {count} edits for {}", kind.name);
    }
    Ok(cases)
}

/// The hunks that are right as they are, both as a patch and as a replacement.
fn usable_hunks(edit: &Edit) -> Vec<(&Edit, Hunk)> {
    let text = edit.old.join("\n");
    if text.len() > LARGEST_FILE {
        return Vec::new();
    }
    let is_usable = |hunk: &Hunk| {
        let old = old_text(&hunk.lines);
        let occurs_once = text.find(&old) == text.rfind(&old);
        hunk.lines.len() <= LONGEST_HUNK && occurs_once && !new_text(&hunk.lines).is_empty()
    };
    let hunks = edit.hunks(CONTEXT_LINES, 2 * CONTEXT_LINES);
    hunks.into_iter().filter(is_usable).map(|hunk| (edit, hunk)).collect()
}
