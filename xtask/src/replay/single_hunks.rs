//! Replays one hunk at a time, with each slip and each pair of slips.
//!
//! A hunk alone has no neighbours to settle its place, so this is the harder test. Each is tried
//! with one to three lines of context, with a header and without.

use anyhow::Result;
use fastrand::Rng;

use super::edit::{Edit, Hunk, joined, patch, stands_in_scope};
use super::slip::{self, Gap, Skip};
use super::tally::{Attempt, Judge, Tally, Verdict, percent};
use crate::tools;

/// With fewer trials than this, a share says too little to be held to its floor.
const TRIALS_FOR_A_FLOOR: usize = 500;

struct Slip {
    name: &'static str,
    make: Make,
    /// The least percentage of lone hunks that must come out right.
    floor: usize,
    /// Whether the slip can turn a hunk into one that has a repairable slip and means another edit.
    is_deceptive: bool,
    is_amid_changes: bool,
}

#[derive(Clone, Copy)]
enum Make {
    InHunk(fn(&mut Hunk, &mut Rng) -> bool),
    /// The file has changed since the hunk was written, so that it must be refused.
    InFile(fn(&Hunk, &mut Vec<String>, &mut Rng) -> bool),
}

const fn slip(name: &'static str, floor: usize, make: fn(&mut Hunk, &mut Rng) -> bool) -> Slip {
    Slip { name, make: Make::InHunk(make), floor, is_deceptive: false, is_amid_changes: false }
}

const fn stale(name: &'static str, make: fn(&Hunk, &mut Vec<String>, &mut Rng) -> bool) -> Slip {
    Slip { name, make: Make::InFile(make), floor: 0, is_deceptive: false, is_amid_changes: false }
}

const fn amid_changes(name: &'static str, make: fn(&mut Hunk, &mut Rng) -> bool) -> Slip {
    Slip { is_amid_changes: true, ..slip(name, 0, make) }
}

/// Without the line between a removal and an insertion, the two read as one replacement.
const fn deceptive(name: &'static str, make: fn(&mut Hunk, &mut Rng) -> bool) -> Slip {
    Slip { is_deceptive: true, ..amid_changes(name, make) }
}

const ONE_LINE: Skip = Skip { count: 1, dots: false, positions: &[Gap::AmidContext] };

/// Of a pair, the earlier slip is made first.
const SLIPS: &[Slip] = &[
    stale("A removed line has changed", change_removed_line),
    stale("Applied already", apply_already),
    slip("A misquoted context line", 0, |hunk, rng| slip::misquote(hunk, ' ', rng).is_some()),
    // These two also cut what only looks like a comment, and respace strings. That is misquoted
    // code, which is refused.
    slip("A missing comment", 85, slip::drop_comments),
    slip("Other inner spacing", 93, slip::respace),
    slip("Dropped blank lines", 97, |hunk, _| slip::drop_blank_lines(hunk, false)),
    deceptive("Dropped amid changes", |hunk, _| slip::drop_blank_lines(hunk, true)),
    slip("An invented blank line", 97, |hunk, rng| slip::invent_blank_line(hunk, false, rng)),
    amid_changes("Invented amid changes", |hunk, rng| slip::invent_blank_line(hunk, true, rng)),
    slip("A skipped line", 90, |hunk, rng| slip::skip(hunk, ONE_LINE, rng)),
    slip("Two skipped lines", 90, |hunk, rng| slip::skip(hunk, Skip { count: 2, ..ONE_LINE }, rng)),
    slip("Dots for skipped lines", 90, |hunk, rng| {
        let positions = &[Gap::AmidContext, Gap::BesideChange];
        slip::skip(hunk, Skip { count: rng.usize(1..=2), dots: true, positions }, rng)
    }),
    slip("Skipped beside a change", 0, |hunk, rng| {
        slip::skip(
            hunk,
            Skip { count: rng.usize(1..=2), dots: false, positions: &[Gap::BesideChange] },
            rng,
        )
    }),
    amid_changes("Skipped amid changes or at an insertion", |hunk, rng| {
        slip::skip(hunk, Skip { positions: &[Gap::AmidChanges], ..ONE_LINE }, rng)
    }),
    slip("Two spaces for four", 97, slip::halve_indentation),
    slip("Spaces for tabs", 97, |hunk, rng| slip::spaces_for_tabs(hunk, slip::tab_width(rng))),
    slip("Shifted indentation", 97, slip::shift),
    slip("An unindented first line", 97, slip::unindent_first_line),
];

fn change_removed_line(hunk: &Hunk, file: &mut Vec<String>, rng: &mut Rng) -> bool {
    let changed = slip::misquote(&mut hunk.clone(), '-', rng);
    changed.map(|(index, text)| file.splice(index..=index, [text])).is_some()
}

fn apply_already(hunk: &Hunk, file: &mut Vec<String>, _: &mut Rng) -> bool {
    *file = hunk.applied_to(file);
    true
}

struct Trial {
    verdict: Verdict,
    is_lone: bool,
    has_header: bool,
}

/// Prints the tables, and returns the figures that are past their limits.
pub(super) fn run(edits: &[Edit], judge: &Judge, pairs: bool) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    let mut table = String::from(
        "| Slip | Lone | right | Crowded | right | Wrong: no header | header |\n|---|--:|--:|--:|--:|--:|--:|\n",
    );
    let alone = std::iter::once(vec![]).chain(SLIPS.iter().map(|slip| vec![slip]));
    for slips in alone.filter(|slips| name(slips).contains(&judge.only)) {
        let (name, trials) = (name(&slips), trials(edits, &slips, 1, judge)?);
        let (lone, wrong) = (tally(&trials, |trial| trial.is_lone), tally(&trials, |_| true).wrong);
        let floor = slips.first().map_or(97, |slip| slip.floor);
        if lone.total() >= TRIALS_FOR_A_FLOOR && 100 * lone.right < floor * lone.total() {
            faults.push(format!("{name}: fewer than {floor}% of the lone hunks are right"));
        }
        let percent = usize::from(slips.iter().any(|slip| slip.is_deceptive));
        // Without a header, a stale hunk may fit a twin as if it were written for that.
        let is_stale = slips.iter().any(|slip| matches!(slip.make, Make::InFile(_)));
        let bare = tally(&trials, |trial| is_stale && !trial.has_header);
        if 100 * (wrong - bare.wrong) > percent * trials.len() || 100 * bare.wrong > bare.total() {
            faults.push(format!("{name}: {wrong} wrong edits"));
        }
        table += &row(&name, &trials);
    }
    let (mut all_pairs, mut worst) = (Vec::new(), (0.0, String::new()));
    for (index, first) in SLIPS.iter().enumerate() {
        for second in SLIPS[index + 1..].iter().filter(|slip| matches!(slip.make, Make::InHunk(_)))
        {
            let name = name(&[first, second]);
            if !pairs || !name.contains(&judge.only) {
                continue;
            }
            let trials = trials(edits, &[first, second], 4, judge)?;
            let all = tally(&trials, |_| true);
            let share = all.wrong as f64 / all.total() as f64;
            // A slip amid changes often leaves a hunk that is faultless but for the second, which no
            // program can tell from one that has only that. Such pairs count in the total alone.
            let is_decidable = !first.is_amid_changes && !second.is_amid_changes;
            if all.total() >= TRIALS_FOR_A_FLOOR && is_decidable && 100 * all.wrong > all.total() {
                faults.push(format!("{name}: {} of {} are wrong", all.wrong, all.total()));
            }
            if all.total() >= TRIALS_FOR_A_FLOOR && share > worst.0 {
                worst = (share, row(&format!("The worst pair: {}", name.to_lowercase()), &trials));
            }
            all_pairs.extend(trials);
        }
    }
    if 100 * tally(&all_pairs, |_| true).wrong > all_pairs.len() {
        faults.push("more than 1% of the hunks with two slips are wrong".into());
    }
    println!("{table}{}{}", row("Any two of these", &all_pairs), worst.1);
    Ok(faults)
}

fn name(slips: &[&Slip]) -> String {
    let names: Vec<_> = slips.iter().map(|slip| slip.name).collect();
    if names.is_empty() { "None".into() } else { names.join(" + ") }
}

/// Tries one hunk of every `step`th edit, at each width of context, with and without a header.
fn trials(edits: &[Edit], slips: &[&Slip], step: usize, judge: &Judge) -> Result<Vec<Trial>> {
    let name = name(slips);
    let each = tools::in_parallel(edits.len() / step, |index| {
        let index = index * step + name.len() % step;
        let (edit, rng) = (&edits[index], &mut judge.rng(index));
        let mut trials = Vec::new();
        for (context, has_header) in (1..=3).flat_map(|lines| [(lines, false), (lines, true)]) {
            let mut hunks = edit.hunks(context, 2 * context);
            rng.shuffle(&mut hunks);
            let mut attempts =
                hunks.into_iter().map(|hunk| attempt(edit, hunk, has_header, slips, rng));
            if let Some(attempt) = attempts.find_map(|attempt| attempt) {
                let (verdict, _) = judge.ours(&name, &edit.name, &attempt);
                trials.push(Trial { verdict, is_lone: attempt.is_lone, has_header });
            }
        }
        Ok(trials)
    })?;
    Ok(each.into_iter().flatten().collect())
}

fn attempt(
    edit: &Edit,
    mut hunk: Hunk,
    has_header: bool,
    slips: &[&Slip],
    rng: &mut Rng,
) -> Option<Attempt> {
    if has_header {
        hunk.add_header(&edit.old, if rng.bool() { str::trim } else { str::trim_end })
            .then_some(())?;
    }
    let (written, mut changed_file) = (hunk.clone(), None);
    let mut make = |slip: &&Slip| match slip.make {
        Make::InHunk(make) => make(&mut hunk, rng),
        Make::InFile(make) => make(&hunk, changed_file.insert(edit.old.clone()), rng),
    };
    slips.iter().all(&mut make).then_some(())?;
    let file = changed_file.as_ref().unwrap_or(&edit.old);
    // The one exclusion: this is a faultless hunk for the place where it stands.
    if !slips.is_empty() && stands_in_scope(file, &hunk) {
        return None;
    }
    Some(Attempt {
        before: joined(file),
        patch: patch(&[hunk]),
        goal: changed_file.is_none().then(|| joined(&written.applied_to(&edit.old))),
        is_lone: edit.is_lone(&written),
    })
}

fn tally(trials: &[Trial], is_counted: impl Fn(&Trial) -> bool) -> Tally {
    Tally::of(trials.iter().filter(|trial| is_counted(trial)).map(|trial| trial.verdict))
}

fn row(name: &str, trials: &[Trial]) -> String {
    let share = |is_lone| {
        let tally = tally(trials, |trial| trial.is_lone == is_lone);
        let whole = if tally.right == 0 { 0 } else { tally.total() };
        format!("{} | {}", tally.total(), percent(tally.right, whole))
    };
    let wrong = |has_header| tally(trials, |trial| trial.has_header == has_header).wrong;
    format!(
        "| {name} | {} | {} | {} | {} |\n",
        share(true),
        share(false),
        wrong(false),
        wrong(true)
    )
}
