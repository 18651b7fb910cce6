//! The ways in which an edit is written as a patch. All slips are synthetic.
//!
//! A slip is left out where it would destroy what the patch means, since then no result is right.
//! `docs/accuracy.md` lists those exceptions.

use fastrand::Rng;

use super::edit::{Edit, Hunk, joined, patch};

pub(super) struct Kind {
    pub(super) name: &'static str,
    /// `None` if the edit offers nothing to make this slip with.
    pub(super) write: fn(&Edit, &mut Rng) -> Option<Attempt>,
    pub(super) must_be_refused: bool,
}

pub(super) struct Attempt {
    pub(super) before: String,
    pub(super) patch: String,
    pub(super) goal: Goal,
    /// Whether each hunk had one place before the slip.
    pub(super) has_one_place: bool,
}

pub(super) enum Goal {
    Text(String),
    Refusal,
    /// A refusal that shows this line, by number and text.
    RefusalShowing(usize, String),
}

const fn kind(name: &'static str, write: fn(&Edit, &mut Rng) -> Option<Attempt>) -> Kind {
    Kind { name, write, must_be_refused: false }
}

pub(super) const KINDS: &[Kind] = &[
    kind("Three lines of context", |edit, _| slipped(edit, 3, |_| true)),
    kind("One line of context", |edit, _| slipped(edit, 1, |_| true)),
    kind("Scope headers, whole", |edit, _| with_headers(edit, 3, |line| line.trim_end())),
    kind("Scope headers, shortened", |edit, _| with_headers(edit, 3, shortened)),
    kind("Scope headers, repeated", repeated_headers),
    kind("Numbered headers", numbered_headers),
    kind("Reordered hunks", |edit, rng| slipped(edit, 3, |hunks| reorder(hunks, rng))),
    kind("Overlapping hunks", overlapping),
    kind("Shifted indentation", |edit, rng| {
        slipped(edit, 3, |hunks| any(hunks, |hunk| shift(hunk, rng)))
    }),
    kind("Spaces for tabs", |edit, rng| slipped(edit, 3, |hunks| spaces_for_tabs(hunks, rng))),
    kind("Dropped blank lines", |edit, _| slipped(edit, 3, |hunks| any(hunks, drop_blank_lines))),
    kind("Invented blank lines", |edit, rng| {
        slipped(edit, 3, |hunks| any(hunks, |hunk| invent_blank_line(hunk, rng)))
    }),
    kind("A misquoted context line", |edit, rng| {
        slipped(edit, 3, |hunks| misquote(hunks, ' ', rng).is_some())
    }),
    kind("CRLF with BOM", crlf_with_bom),
    kind("A code fence", fenced),
    Kind { must_be_refused: true, ..kind("A removed line has changed", removed_line_changed) },
    Kind { must_be_refused: true, ..kind("A removed line is misquoted", removed_line_misquoted) },
    Kind { must_be_refused: true, ..kind("Applied already", applied_already) },
];

fn attempt(
    edit: &Edit,
    mut hunks: Vec<Hunk>,
    slip: impl FnOnce(&mut [Hunk]) -> bool,
) -> Option<Attempt> {
    let has_one_place = edit.has_one_place(&hunks);
    let goal = Goal::Text(edit.after());
    (slip(&mut hunks) && !edit.is_another_edit(&hunks)).then(|| Attempt {
        before: edit.before(),
        patch: patch(&hunks),
        goal,
        has_one_place,
    })
}

fn slipped(edit: &Edit, context: usize, slip: impl FnOnce(&mut [Hunk]) -> bool) -> Option<Attempt> {
    attempt(edit, edit.hunks(context, 2 * context), slip)
}

/// Tries the slip on every hunk.
fn any(hunks: &mut [Hunk], slip: impl FnMut(&mut Hunk) -> bool) -> bool {
    hunks.iter_mut().map(slip).fold(false, |any, slipped| any | slipped)
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The index of the nearest line above the hunk's first change that opens a scope around it.
fn scope(edit: &Edit, hunk: &Hunk) -> Option<usize> {
    let change = hunk.lines.iter().position(|(prefix, _)| *prefix != ' ')?;
    let (_, first) = hunk.lines[change..].iter().find(|(_, text)| !text.trim().is_empty())?;
    let opens_scope = |line: &String| {
        indentation(line).len() < indentation(first).len()
            && line.trim_start().starts_with(char::is_alphabetic)
    };
    edit.old[..hunk.index_in_file(change)].iter().rposition(opens_scope)
}

fn shortened(line: &str) -> &str {
    let line = line.trim();
    line.split(['(', '{', ':']).next().unwrap_or(line).trim_end()
}

fn with_headers(edit: &Edit, context: usize, quote: fn(&str) -> &str) -> Option<Attempt> {
    slipped(edit, context, |hunks| add_headers(edit, hunks, quote))
}

fn add_headers(edit: &Edit, hunks: &mut [Hunk], quote: fn(&str) -> &str) -> bool {
    any(hunks, |hunk| {
        // A header asks for the nearest match below it, so it is written only where that is meant.
        let is_nearest = |scope: &usize| {
            !edit
                .places(hunk)
                .iter()
                .any(|start| (scope.saturating_sub(3)..hunk.start).contains(start))
        };
        hunk.header =
            scope(edit, hunk).filter(is_nearest).map(|scope| quote(&edit.old[scope]).to_owned());
        hunk.header.is_some()
    })
}

fn repeated_headers(edit: &Edit, _: &mut Rng) -> Option<Attempt> {
    attempt(edit, edit.hunks(2, 4), |hunks| {
        add_headers(edit, hunks, str::trim);
        hunks.windows(2).any(|pair| pair[0].header.is_some() && pair[0].header == pair[1].header)
    })
}

/// Half of the patches have the right numbers, and half of them git's hint.
fn numbered_headers(edit: &Edit, rng: &mut Rng) -> Option<Attempt> {
    let (error, hinted) = (if rng.bool() { 0 } else { rng.usize(1..20) }, rng.bool());
    slipped(edit, 3, |hunks| {
        any(hunks, |hunk| {
            let (line, old) = (hunk.start + 1 + error, hunk.old_lines().count());
            let new = hunk.lines.iter().filter(|(prefix, _)| *prefix != '-').count();
            let hint = edit.old[..hunk.start]
                .iter()
                .rfind(|line| hinted && line.starts_with(char::is_alphabetic));
            let hint = hint.map_or("", |hint| &hint[..hint.floor_char_boundary(80)]);
            // A wrong number that hits another place exactly asks for that place.
            let is_usable = error == 0 || !edit.places(hunk).contains(&(line - 1));
            hunk.header = is_usable.then(|| format!("-{line},{old} +{line},{new} @@ {hint}"));
            is_usable
        })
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

/// Takes away the indentation that all lines share, up to one level, or else adds a level.
fn shift(hunk: &mut Hunk, rng: &mut Rng) -> bool {
    let level =
        if hunk.lines.iter().any(|(_, text)| text.starts_with('\t')) { "\t" } else { "    " };
    let is_shared = |level: &&str| {
        hunk.lines
            .iter()
            .all(|(_, text)| text.is_empty() || text.starts_with(level) && text != level)
    };
    let removed = [level, "  "].into_iter().find(is_shared).filter(|_| rng.u8(..4) > 0);
    for (_, text) in hunk.lines.iter_mut().filter(|(_, text)| !text.is_empty()) {
        *text = removed
            .map_or_else(|| format!("{level}{text}"), |level| text[level.len()..].to_owned());
    }
    true
}

fn spaces_for_tabs(hunks: &mut [Hunk], rng: &mut Rng) -> bool {
    let spaces = " ".repeat([4, 4, 2, 8][rng.usize(..4)]);
    any(hunks, |hunk| {
        let is_reversible = |(prefix, text): &(char, String)| {
            let alignment = indentation(text).trim_start_matches('\t');
            *prefix != '+' || !alignment.contains('\t') && alignment.len() < spaces.len()
        };
        let shows_tabs =
            hunk.old_lines().any(|text| text.starts_with('\t') && !text.trim().is_empty());
        if !shows_tabs || !hunk.lines.iter().all(is_reversible) {
            return false;
        }
        for (_, text) in &mut hunk.lines {
            let depth = indentation(text).len();
            *text = text[..depth].replace('\t', &spaces) + &text[depth..];
        }
        true
    })
}

/// Whether the position is between context lines that have text, with only blank ones between.
fn is_amid_context(hunk: &Hunk, position: usize) -> bool {
    let is_blank_context =
        |(prefix, text): &&(char, String)| *prefix == ' ' && text.trim().is_empty();
    let above = hunk.lines[..position].iter().rev().find(|line| !is_blank_context(line));
    let below = hunk.lines[position..].iter().find(|line| !is_blank_context(line));
    [above, below].iter().all(|line| line.is_some_and(|(prefix, _)| *prefix != '+'))
        && [above, below].iter().any(|line| line.is_some_and(|(prefix, _)| *prefix == ' '))
}

fn drop_blank_lines(hunk: &mut Hunk) -> bool {
    let is_dropped = |position: usize| {
        hunk.lines[position] == (' ', String::new()) && is_amid_context(hunk, position)
    };
    let kept: Vec<_> = (0..hunk.lines.len())
        .filter(|position| !is_dropped(*position))
        .map(|position| hunk.lines[position].clone())
        .collect();
    let count = kept.len();
    std::mem::replace(&mut hunk.lines, kept).len() > count
}

fn invent_blank_line(hunk: &mut Hunk, rng: &mut Rng) -> bool {
    let positions: Vec<_> =
        (1..hunk.lines.len()).filter(|position| is_amid_context(hunk, *position)).collect();
    rng.choice(positions)
        .map(|position| hunk.lines.insert(position, (' ', String::new())))
        .is_some()
}

/// The line with a character dropped, doubled or changed, a word replaced, or a mark added.
fn garbled(line: &str, rng: &mut Rng) -> Option<String> {
    let letters: Vec<_> = line.char_indices().filter(|(_, c)| c.is_ascii_alphanumeric()).collect();
    let (at, letter) = rng.choice(&letters).filter(|_| line.trim().len() >= 8).copied()?;
    let (head, tail) = (&line[..at], &line[at + 1..]);
    Some(match rng.u8(..5) {
        0 if !head.trim().is_empty() => format!("{head}{tail}"),
        1 => format!("{head}{letter}{letter}{tail}"),
        2 if line.trim().len() >= 32 => {
            let is_letter = |c: char| c.is_ascii_alphanumeric();
            format!(
                "{}other{}",
                head.trim_end_matches(is_letter),
                tail.trim_start_matches(is_letter)
            )
        }
        3 => format!("{}.", line.trim_end()),
        _ => format!("{head}{}{tail}", if letter == 'x' { 'y' } else { 'x' }),
    })
    .filter(|garbled| garbled != line)
}

/// Garbles one line with this prefix, and returns its index in the file and its new text.
fn misquote(hunks: &mut [Hunk], prefix: char, rng: &mut Rng) -> Option<(usize, String)> {
    let hunk = &mut hunks[rng.usize(..hunks.len())];
    let lines = hunk.lines.iter().enumerate().filter(|(_, line)| line.0 == prefix);
    let choices: Vec<_> =
        lines.filter_map(|(position, (_, text))| Some((position, garbled(text, rng)?))).collect();
    let (position, text) = rng.choice(choices)?;
    hunk.lines[position].1.clone_from(&text);
    Some((hunk.index_in_file(position), text))
}

fn crlf_with_bom(edit: &Edit, _: &mut Rng) -> Option<Attempt> {
    let saved = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let attempt = slipped(edit, 3, |_| true)?;
    Some(Attempt { before: saved(edit.before()), goal: Goal::Text(saved(edit.after())), ..attempt })
}

fn fenced(edit: &Edit, _: &mut Rng) -> Option<Attempt> {
    let attempt = slipped(edit, 3, |_| true)?;
    Some(Attempt {
        patch: format!("Here is the change:\n\n```diff\n{}```\n", attempt.patch),
        ..attempt
    })
}

/// If a hunk has a second place, the patch fits there just as it would have been written for it.
fn with_one_place(edit: &Edit) -> Option<Attempt> {
    slipped(edit, 3, |_| true).filter(|attempt| attempt.has_one_place)
}

fn removed_line_changed(edit: &Edit, rng: &mut Rng) -> Option<Attempt> {
    let (index, text) = misquote(&mut edit.hunks(3, 6), '-', rng)?;
    let mut lines = edit.old.clone();
    lines[index] = text;
    Some(Attempt { before: joined(&lines), goal: Goal::Refusal, ..with_one_place(edit)? })
}

fn removed_line_misquoted(edit: &Edit, rng: &mut Rng) -> Option<Attempt> {
    let mut hunks = edit.hunks(3, 6);
    let (index, _) = misquote(&mut hunks, '-', rng)?;
    let goal = Goal::RefusalShowing(index + 1, edit.old[index].clone());
    Some(Attempt { patch: patch(&hunks), goal, ..slipped(edit, 3, |_| true)? })
}

fn applied_already(edit: &Edit, _: &mut Rng) -> Option<Attempt> {
    Some(Attempt { before: edit.after(), goal: Goal::Refusal, ..with_one_place(edit)? })
}
