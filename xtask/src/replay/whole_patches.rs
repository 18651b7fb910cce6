//! Replays each edit of a file as one patch, with a slip in as many hunks as can have it.

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;

use super::edit::{Edit, Hunk, joined, patch, places, stands_in_scope};
use super::slip;
use super::tally::{Attempt, Judge, Tally, percent};
use crate::tools;

/// `None` if the edit offers nothing to make the slip with.
type Write = fn(&Edit, &mut Rng) -> Option<Attempt>;

const MISQUOTED_REMOVAL: &str = "A removed line is misquoted";

const KINDS: &[(&str, Write)] = &[
    ("Three lines of context", |edit, _| slipped(edit, |_| true)),
    ("One line of context", |edit, _| attempt(edit, edit.hunks(1, 2), |_| true)),
    ("Scope headers, whole", |edit, _| {
        each_hunk(edit, |hunk| hunk.add_header(&edit.old, str::trim_end))
    }),
    ("Scope headers, shortened", |edit, _| {
        each_hunk(edit, |hunk| hunk.add_header(&edit.old, shortened))
    }),
    ("Scope headers, repeated", repeated_headers),
    ("Numbered headers", numbered_headers),
    ("Reordered hunks", |edit, rng| slipped(edit, |hunks| reorder(hunks, rng))),
    ("Overlapping hunks", overlapping),
    ("Shifted indentation", |edit, rng| each_hunk(edit, |hunk| slip::shift(hunk, rng))),
    ("Spaces for tabs", |edit, rng| {
        let width = slip::tab_width(rng);
        // Spaces in the added lines alone leave a hunk that stands exactly.
        let shows_tabs =
            |hunk: &Hunk| hunk.old_lines().any(|line| line.trim_end().starts_with('\t'));
        each_hunk(edit, |hunk| shows_tabs(hunk) && slip::spaces_for_tabs(hunk, width))
    }),
    ("Dropped blank lines", |edit, _| each_hunk(edit, |hunk| slip::drop_blank_lines(hunk, false))),
    ("Invented blank lines", |edit, rng| {
        each_hunk(edit, |hunk| slip::invent_blank_line(hunk, false, rng))
    }),
    ("A misquoted context line", |edit, rng| {
        slipped(edit, |hunks| misquote(hunks, ' ', rng).is_some())
    }),
    ("CRLF with BOM", crlf_with_bom),
    ("A code fence", fenced),
    ("A removed line has changed", removed_line_changed),
    (MISQUOTED_REMOVAL, removed_line_misquoted),
    ("Applied already", |edit, _| stale(edit, &edit.after())),
];

/// Prints the table, and returns the kinds that have wrong edits.
pub(super) fn run(edits: &[Edit], judge: &Judge, codex: Option<&Path>) -> Result<Vec<String>> {
    let mut table = String::from(
        "| Kind | Patches | Right | Refused | Wrong | Right, of those with one place | Codex: right | refused | wrong |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    let (mut faults, mut remark) = (Vec::new(), String::new());
    for (name, write) in KINDS.iter().filter(|(name, _)| name.contains(&judge.only)) {
        let trials = tools::in_parallel(edits.len(), |index| {
            let edit = &edits[index];
            let Some(attempt) = write(edit, &mut judge.rng(index)) else { return Ok(None) };
            let (ours, message) = judge.ours(name, &edit.name, &attempt);
            let shows_true_line = *name == MISQUOTED_REMOVAL
                && shows_true_line(edit, &mut judge.rng(index), &message);
            let codex = codex.map(|codex| attempt.by_peer(codex, &[])).transpose()?;
            Ok(Some((ours, codex, attempt.is_lone && attempt.goal.is_some(), shows_true_line)))
        })?;
        let trials = || trials.iter().flatten();
        let ours = Tally::of(trials().map(|(ours, ..)| *ours));
        let codex = Tally::of(trials().filter_map(|(_, codex, ..)| *codex));
        let lone = Tally::of(trials().filter_map(|(ours, _, is_lone, _)| is_lone.then_some(*ours)));
        table += &format!(
            "| {name} | {} | {} | {} | {} |\n",
            ours.total(),
            ours.cells(),
            percent(lone.right, lone.total()),
            codex.cells()
        );
        if *name == MISQUOTED_REMOVAL {
            let share = percent(trials().filter(|(.., shown)| *shown).count(), ours.total());
            remark =
                format!("\n{name}: the error shows the true line and its number in {share}.\n");
        }
        if ours.wrong > 0 {
            faults.push(format!("{name}, in whole patches: {} wrong edits", ours.wrong));
        }
    }
    println!("{table}{remark}");
    Ok(faults)
}

fn attempt(
    edit: &Edit,
    mut hunks: Vec<Hunk>,
    slip: impl FnOnce(&mut [Hunk]) -> bool,
) -> Option<Attempt> {
    let is_lone = hunks.iter().all(|hunk| places(&edit.old, hunk).count() == 1);
    (slip(&mut hunks) && !edit.is_another_edit(&hunks)).then(|| Attempt {
        before: joined(&edit.old),
        patch: patch(&hunks),
        goal: Some(joined(&edit.after())),
        is_lone,
    })
}

fn slipped(edit: &Edit, slip: impl FnOnce(&mut [Hunk]) -> bool) -> Option<Attempt> {
    attempt(edit, edit.hunks(3, 6), slip)
}

fn each_hunk(edit: &Edit, slip: impl FnMut(&mut Hunk) -> bool) -> Option<Attempt> {
    slipped(edit, |hunks| hunks.iter_mut().map(slip).fold(false, |any, slipped| any | slipped))
}

fn shortened(line: &str) -> &str {
    let line = line.trim();
    line.split(['(', '{', ':']).next().unwrap_or(line).trim_end()
}

fn repeated_headers(edit: &Edit, _: &mut Rng) -> Option<Attempt> {
    attempt(edit, edit.hunks(2, 4), |hunks| {
        for hunk in hunks.iter_mut() {
            hunk.add_header(&edit.old, str::trim);
        }
        hunks.windows(2).any(|pair| pair[0].header.is_some() && pair[0].header == pair[1].header)
    })
}

/// Half of the patches have the right numbers, and half of them git's hint.
fn numbered_headers(edit: &Edit, rng: &mut Rng) -> Option<Attempt> {
    let (error, hinted) = (if rng.bool() { 0 } else { rng.usize(1..20) }, rng.bool());
    each_hunk(edit, |hunk| {
        let (line, old) = (hunk.start + 1 + error, hunk.old_lines().count());
        let new = hunk.lines.iter().filter(|(prefix, _)| *prefix != '-').count();
        let hint = edit.old[..hunk.start]
            .iter()
            .rfind(|line| hinted && line.starts_with(char::is_alphabetic));
        let hint = hint.map_or("", |hint| &hint[..hint.floor_char_boundary(80)]);
        // With a wrong number at which the hunk stands exactly, it is faultless for that place.
        let is_usable = error == 0 || !places(&edit.old, hunk).any(|start| start + 1 == line);
        hunk.header = is_usable.then(|| format!("-{line},{old} +{line},{new} @@ {hint}"));
        is_usable
    })
}

fn reorder(hunks: &mut [Hunk], rng: &mut Rng) -> bool {
    rng.shuffle(hunks);
    if hunks.is_sorted_by_key(|hunk| hunk.start) {
        hunks.reverse();
    }
    hunks.len() > 1
}

fn overlapping(edit: &Edit, _: &mut Rng) -> Option<Attempt> {
    let overlap = |pair: &[Hunk]| pair[0].start + pair[0].old_lines().count() > pair[1].start;
    attempt(edit, edit.hunks(3, 2), |hunks| hunks.windows(2).any(overlap))
}

fn misquote(hunks: &mut [Hunk], prefix: char, rng: &mut Rng) -> Option<(usize, String)> {
    slip::misquote(&mut hunks[rng.usize(..hunks.len())], prefix, rng)
}

fn crlf_with_bom(edit: &Edit, _: &mut Rng) -> Option<Attempt> {
    let saved = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let attempt = slipped(edit, |_| true)?;
    Some(Attempt { before: saved(attempt.before), goal: attempt.goal.map(saved), ..attempt })
}

fn fenced(edit: &Edit, _: &mut Rng) -> Option<Attempt> {
    let attempt = slipped(edit, |_| true)?;
    let patch = format!("Here is the change:\n\n```diff\n{}```\n", attempt.patch);
    Some(Attempt { patch, ..attempt })
}

/// The edit's patch, for a file in which some hunk no longer stands.
fn stale(edit: &Edit, file: &[String]) -> Option<Attempt> {
    let is_faultless = edit.hunks(3, 6).iter().all(|hunk| stands_in_scope(file, hunk));
    let attempt = slipped(edit, |_| !is_faultless)?;
    Some(Attempt { before: joined(file), goal: None, ..attempt })
}

fn removed_line_changed(edit: &Edit, rng: &mut Rng) -> Option<Attempt> {
    let (index, text) = misquote(&mut edit.hunks(3, 6), '-', rng)?;
    let mut file = edit.old.clone();
    file[index] = text;
    stale(edit, &file)
}

fn removed_line_misquoted(edit: &Edit, rng: &mut Rng) -> Option<Attempt> {
    let attempt = slipped(edit, |hunks| misquote(hunks, '-', rng).is_some())?;
    Some(Attempt { goal: None, ..attempt })
}

/// Whether the message has the line that the same `rng` misquoted, and its number.
fn shows_true_line(edit: &Edit, rng: &mut Rng, message: &str) -> bool {
    misquote(&mut edit.hunks(3, 6), '-', rng).is_some_and(|(index, _)| {
        let (line, number) = (&edit.old[index], format!(" {} ", index + 1));
        let head = &line[..line.floor_char_boundary(150)];
        message.lines().any(|shown| shown.contains(&number) && shown.contains(head))
    })
}
