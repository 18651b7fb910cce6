//! Replays each edit as the diff that git itself writes for it, beside `git apply` and GNU patch.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::edit::{Edit, FILE, joined};
use super::tally::{Attempt, Judge, Tally};
use crate::tools;

const PEERS: [(&str, &[&str]); 2] =
    [("git", &["apply", "--whitespace=nowarn"]), ("patch", &["-p1", "--force", "--silent"])];

/// A hunk's first old line, its first new line, and the counts of both.
type Numbers = [usize; 4];

struct Kind {
    name: &'static str,
    /// Given the numbers and an offset that the whole diff shares.
    renumber: fn(&mut Numbers, usize, &mut Rng),
    /// Whether the diff has git's hints after its numbers.
    has_hints: bool,
}

const TRUE_NUMBERS: &str = "True numbers";

const KINDS: [Kind; 5] = [
    Kind { name: TRUE_NUMBERS, renumber: |_, _, _| {}, has_hints: true },
    Kind {
        name: "Numbers shifted alike",
        renumber: |numbers, offset, _| shift(numbers, offset),
        has_hints: true,
    },
    Kind {
        name: "Each number wrong, no hints",
        renumber: |numbers, _, rng| shift(numbers, rng.usize(1..40)),
        has_hints: false,
    },
    Kind {
        name: "Counts wrong",
        renumber: |numbers, _, rng| miscount(numbers, rng),
        has_hints: true,
    },
    Kind {
        name: "Numbers and counts wrong",
        renumber: |numbers, offset, rng| {
            shift(numbers, offset);
            miscount(numbers, rng);
        },
        has_hints: true,
    },
];

fn shift(numbers: &mut Numbers, offset: usize) {
    numbers[..2].iter_mut().for_each(|line| *line += offset);
}

fn miscount(numbers: &mut Numbers, rng: &mut Rng) {
    let count = &mut numbers[rng.usize(2..4)];
    *count =
        if rng.bool() { *count + rng.usize(1..4) } else { count.abs_diff(rng.usize(1..4) * 2 - 1) };
}

/// Prints the table, and returns the kinds that fall short.
pub(super) fn run(edits: &[Edit], judge: &Judge, with_peers: bool) -> Result<Vec<String>> {
    let kinds: Vec<_> = KINDS.iter().filter(|kind| kind.name.contains(&judge.only)).collect();
    if kinds.is_empty() {
        return Ok(Vec::new());
    }
    let diffs = tools::in_parallel(edits.len(), |index| git_diff(&edits[index]))?;
    let mut table = String::from(
        "| Unified diff | Right | Refused | Wrong | `git apply`: right | refused | wrong | GNU patch: right | refused | wrong |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    let mut faults = Vec::new();
    for kind in kinds {
        let trials = tools::in_parallel(edits.len(), |index| {
            let (edit, patch) =
                (&edits[index], renumbered(&diffs[index], kind, &mut judge.rng(index)));
            let attempt = Attempt {
                before: joined(&edit.old),
                patch,
                goal: Some(joined(&edit.after())),
                is_lone: true,
            };
            let peers = PEERS.iter().filter(|_| with_peers);
            let peers = peers.map(|(program, args)| attempt.by_peer(Path::new(program), args));
            std::iter::once(Ok(judge.ours(kind.name, &edit.name, &attempt).0))
                .chain(peers)
                .collect::<Result<Vec<_>>>()
        })?;
        let [ours, git, patch] =
            [0, 1, 2].map(|at| Tally::of(trials.iter().filter_map(|it| it.get(at).copied())));
        table += &format!(
            "| {} | {} | {} | {} |\n",
            kind.name,
            ours.cells(),
            git.cells(),
            patch.cells()
        );
        if ours.wrong > 0 || kind.name == TRUE_NUMBERS && ours.refused > 0 {
            faults.push(format!(
                "{}, in unified diffs: {} wrong, {} refused",
                kind.name, ours.wrong, ours.refused
            ));
        }
    }
    println!("{table}");
    Ok(faults)
}

fn git_diff(edit: &Edit) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    for (side, lines) in [("a", &edit.old), ("b", &edit.after())] {
        fs::create_dir(scratch.path().join(side))?;
        fs::write(scratch.path().join(side).join(FILE), joined(lines))?;
    }
    let mut git = Command::new("git");
    git.env("GIT_CONFIG_GLOBAL", "/dev/null").args([
        "diff",
        "--no-index",
        "--no-prefix",
        "--text",
        "a",
        "b",
    ]);
    let diff = tools::feed(&mut git, scratch.path(), b"")?.stdout;
    ensure!(!diff.is_empty(), "git wrote no diff for {}", edit.name);
    // git cuts its hints by bytes.
    Ok(String::from_utf8_lossy(&diff).into_owned())
}

fn renumbered(diff: &str, kind: &Kind, rng: &mut Rng) -> String {
    let offset = rng.usize(1..40);
    let line = |line: &str| {
        let Some((mut numbers, hint)) = header(line).filter(|_| kind.name != TRUE_NUMBERS) else {
            return line.to_owned();
        };
        (kind.renumber)(&mut numbers, offset, rng);
        let [old, new, old_count, new_count] = numbers;
        format!(
            "@@ -{old},{old_count} +{new},{new_count} @@{}",
            if kind.has_hints { hint } else { "\n" }
        )
    };
    diff.split_inclusive('\n').map(line).collect()
}

fn header(line: &str) -> Option<(Numbers, &str)> {
    let (ranges, hint) = line.strip_prefix("@@ -")?.split_once(" @@")?;
    let (old, new) = ranges.split_once(" +")?;
    let [(old, old_count), (new, new_count)] =
        [old, new].map(|range| range.split_once(',').unwrap_or((range, "1")));
    Some((
        [old.parse().ok()?, new.parse().ok()?, old_count.parse().ok()?, new_count.parse().ok()?],
        hint,
    ))
}
