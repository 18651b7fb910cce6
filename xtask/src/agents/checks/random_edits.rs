//! Random edits of files in each format give what v4a itself gives, but for the differences that
//! the manual lists. This tests what the hook predicts about each agent's tools.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fastrand::Rng;
use v4a::Occurrences;

use crate::agents::drivers::{Driver, Edit, Policy, new_text, old_text};
use crate::agents::programs::Programs;
use crate::agents::session::Session;

const SEED: u64 = 1;
const EDITS: usize = 100;
const CALLS_IN_A_TURN: usize = 20;
const TEXT: &str = "top\n\n\n// A\n//\n// 1. one\n// 2. two\n\
                    \n  rule {\n    cost: $1;\n  }\n\n  other {\n  }\nend\n";

struct Trial {
    name: String,
    before: String,
    hunk: Vec<(char, String)>,
    has_mixed_endings: bool,
}

pub(super) fn check(driver: &'static dyn Driver, programs: &Programs) -> Result<()> {
    let session = Session::new(driver, programs, Policy::AcceptEdits)?;
    session.install()?;
    let takes_patches = driver.patch("").is_some();
    let mut rng = Rng::with_seed(SEED);
    let trials: Vec<_> = (0..EDITS).map(|number| trial(number, takes_patches, &mut rng)).collect();
    let mut script = Vec::new();
    for turn in trials.chunks(CALLS_IN_A_TURN) {
        turn.iter().try_for_each(|trial| session.put(&trial.name, &trial.before))?;
        let path = |trial: &Trial| session.path(&trial.name);
        script.push(turn.iter().map(|trial| driver.read(&path(trial))).collect());
        let edit = |trial: &Trial| driver.edit(&path(trial), &Edit::Hunk(trial.hunk.clone()));
        script.push(turn.iter().map(edit).collect());
    }
    session.run(script)?;

    let mut failures = Vec::new();
    let mut applied = 0;
    for trial in &trials {
        let expected = by_v4a(trial, takes_patches);
        let found = String::from_utf8(session.get(&trial.name).unwrap_or_default())?;
        applied += usize::from(expected != trial.before);
        // Claude Code alters such a call before the hook sees it, so the hook refuses it.
        let may_refuse = driver.about().agent == "claude" && old_text(&trial.hunk).ends_with(' ');
        let is_rightly_refused = may_refuse && found == trial.before;
        if !is_rightly_refused && essence(&found, trial) != essence(&expected, trial) {
            failures.push(format!(
                "\n  {:?} in {:?}\n    gave {found:?}\n    not  {expected:?}",
                trial.hunk, trial.before
            ));
        }
    }
    ensure!(applied > EDITS / 2, "v4a itself applies only {applied} of the edits");
    ensure!(failures.is_empty(), "{} edits differ:{}", failures.len(), failures.concat());
    Ok(())
}

/// A patch quotes whole lines, and a replacement may start and end anywhere.
fn trial(number: usize, takes_patches: bool, rng: &mut Rng) -> Trial {
    let mut start = rng.usize(..TEXT.len() - 1);
    let mut end = rng.usize(start + 1..TEXT.len().min(start + 40));
    if takes_patches || rng.bool() {
        start = TEXT[..start].rfind('\n').map_or(0, |line_feed| line_feed + 1);
        end += TEXT[end..].find('\n').unwrap_or_default();
    }
    let mut hunk: Vec<_> =
        TEXT[start..end].split('\n').map(|line| (' ', line.to_owned())).collect();
    let at = rng.usize(..hunk.len());
    let new_line = ('+', ["new", "  $& new", ""][rng.usize(..3)].to_owned());
    match rng.u8(..3) {
        0 => hunk[at].0 = '-',
        1 => hunk.insert(at, new_line),
        _ => {
            hunk[at].0 = '-';
            hunk.insert(at + 1, new_line);
        }
    }
    let format = rng.u8(..6);
    let before = match format {
        0 => TEXT.to_owned(),
        1 => TEXT.trim_end().to_owned(),
        2 => format!("\u{feff}{TEXT}"),
        3 | 4 => TEXT.replace('\n', "\r\n"),
        _ => TEXT.lines().flat_map(|line| [line, if rng.bool() { "\n" } else { "\r\n" }]).collect(),
    };
    Trial { name: format!("{number}.css"), before, hunk, has_mixed_endings: format == 5 }
}

/// The file as it was, if v4a refuses.
fn by_v4a(trial: &Trial, takes_patches: bool) -> String {
    if !takes_patches {
        let [old, new] = [old_text(&trial.hunk), new_text(&trial.hunk)];
        let replaced = v4a::apply_replace(&trial.before, &old, &new, Occurrences::ONE);
        return replaced.unwrap_or_else(|_| trial.before.clone());
    }
    let mut files = BTreeMap::from([(trial.name.clone(), trial.before.clone().into_bytes())]);
    let _ = v4a::apply_in_memory(&Edit::Hunk(trial.hunk.clone()).as_patch(&trial.name), &mut files);
    String::from_utf8_lossy(&files[&trial.name]).into_owned()
}

/// The text without what may differ: its last newlines, and line endings that were mixed.
fn essence(text: &str, trial: &Trial) -> String {
    let text = text.trim_end_matches(['\r', '\n']);
    if trial.has_mixed_endings { text.replace("\r\n", "\n") } else { text.to_owned() }
}
