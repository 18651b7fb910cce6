//! The slips that a hunk can have. All are synthetic.
//!
//! Each returns whether the hunk offered anything to make the slip with.

use fastrand::Rng;

use super::edit::{Hunk, indentation};

fn is_solid_context((prefix, text): &(char, String)) -> bool {
    *prefix == ' ' && !text.trim().is_empty()
}

/// Whether the slip changed the hunk.
fn changing(hunk: &mut Hunk, slip: impl FnOnce(&mut Vec<(char, String)>)) -> bool {
    let before = hunk.lines.clone();
    slip(&mut hunk.lines);
    hunk.lines != before
}

/// Takes away the indentation that all lines share, up to one level, or else adds a level.
pub(crate) fn shift(hunk: &mut Hunk, rng: &mut Rng) -> bool {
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

/// Writes two spaces a level, for a file and a hunk that are indented by whole levels of four.
pub(super) fn halve_indentation(hunk: &mut Hunk, _: &mut Rng) -> bool {
    let is_in_levels = |(_, text): &(char, String)| {
        let depth = indentation(text).len();
        let is_comment_star = depth % 4 == 1 && text[depth..].starts_with('*');
        !text[..depth].contains('\t') && (depth.is_multiple_of(4) || is_comment_star)
    };
    hunk.file_indents_by_four
        && hunk.lines.iter().all(is_in_levels)
        && changing(hunk, |lines| {
            for (_, text) in lines {
                text.drain(..indentation(text).len() / 4 * 2);
            }
        })
}

/// Writes spaces for the tabs of a hunk that is indented with tabs.
pub(crate) fn spaces_for_tabs(hunk: &mut Hunk, width: usize) -> bool {
    let uses_tabs = |(prefix, text): &(char, String)| {
        let alignment = indentation(text).trim_start_matches('\t');
        *prefix != '+' || !alignment.contains('\t') && alignment.len() < width
    };
    hunk.lines.iter().all(uses_tabs)
        && changing(hunk, |lines| {
            for (_, text) in lines {
                let depth = indentation(text).len();
                *text = text[..depth].replace('\t', &" ".repeat(width)) + &text[depth..];
            }
        })
}

pub(super) fn tab_width(rng: &mut Rng) -> usize {
    [4, 4, 2, 8][rng.usize(..4)]
}

pub(super) fn unindent_first_line(hunk: &mut Hunk, _: &mut Rng) -> bool {
    is_solid_context(&hunk.lines[0])
        && changing(hunk, |lines| lines[0].1 = lines[0].1.trim_start().to_owned())
}

/// Whether a position between lines is beside an added line or between two removed ones, with only
/// blank context between.
fn is_beside_addition(hunk: &Hunk, position: usize) -> bool {
    let counts = |line: &&(char, String)| line.0 != ' ' || is_solid_context(line);
    let above = hunk.lines[..position].iter().rev().find(counts);
    let below = hunk.lines[position..].iter().find(counts);
    let prefixes = [above, below].map(|line| line.map(|(prefix, _)| *prefix));
    prefixes.contains(&Some('+')) || prefixes == [Some('-'); 2]
}

/// Drops the blank context lines that are beside added lines, or else all the others.
pub(crate) fn drop_blank_lines(hunk: &mut Hunk, beside_additions: bool) -> bool {
    let is_kept = |position: &usize| {
        hunk.lines[*position] != (' ', String::new())
            || is_beside_addition(hunk, *position) != beside_additions
    };
    let kept = (0..hunk.lines.len()).filter(is_kept).map(|at| hunk.lines[at].clone()).collect();
    changing(hunk, |lines| *lines = kept)
}

/// Invents a blank context line next to a context line.
pub(super) fn invent_blank_line(hunk: &mut Hunk, beside_addition: bool, rng: &mut Rng) -> bool {
    let is_wanted = |position: &usize| {
        (hunk.lines[position - 1].0 == ' ' || hunk.lines[*position].0 == ' ')
            && is_beside_addition(hunk, *position) == beside_addition
    };
    let positions: Vec<_> = (1..hunk.lines.len()).filter(is_wanted).collect();
    let position = rng.choice(positions);
    position.map(|position| hunk.lines.insert(position, (' ', String::new()))).is_some()
}

/// Which context lines are left out.
#[derive(Clone, Copy)]
pub(super) struct Skip {
    pub(super) count: usize,
    /// Whether dots are written in their place.
    pub(super) dots: bool,
    pub(super) positions: &'static [Gap],
}

/// What stands next to a gap, blank context aside.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Gap {
    AmidContext,
    /// Removed lines, or their replacement, on one side.
    BesideChange,
    /// Changes on both sides, or lines that are only inserted. So it is open where those go.
    AmidChanges,
}

/// Leaves out a run of context lines from the inside of the hunk.
pub(super) fn skip(hunk: &mut Hunk, how: Skip, rng: &mut Rng) -> bool {
    let lines = &hunk.lines;
    let position = |start: usize| {
        let changes = |lines: &mut dyn Iterator<Item = &(char, String)>| {
            let prefixes = lines.take_while(|line| !is_solid_context(line));
            let prefixes = prefixes.filter(|line| line.0 == '+' || !line.1.trim().is_empty());
            prefixes.map(|line| line.0).collect::<Vec<_>>()
        };
        let above = changes(&mut lines[..start].iter().rev());
        let below = changes(&mut lines[start + how.count..].iter());
        let is_change = |lines: &mut dyn Iterator<Item = &(char, String)>| {
            lines.take_while(|line| !is_solid_context(line)).any(|line| line.0 != ' ')
        };
        if !above.is_empty() && !below.is_empty()
            || [above, below].iter().any(|side| !side.is_empty() && !side.contains(&'-'))
        {
            Gap::AmidChanges
        } else if is_change(&mut lines[..start].iter().rev())
            || is_change(&mut lines[start + how.count..].iter())
        {
            Gap::BesideChange
        } else {
            Gap::AmidContext
        }
    };
    let is_wanted = |start: &usize| {
        let run = &lines[*start..start + how.count];
        run.iter().all(|line| line.0 == ' ')
            && run.iter().any(is_solid_context)
            && how.positions.contains(&position(*start))
    };
    let starts: Vec<_> = (1..lines.len().saturating_sub(how.count)).filter(is_wanted).collect();
    let Some(start) = rng.choice(starts) else { return false };
    let mark = ["...", "// ...", "# ..."][rng.usize(..3)];
    let dots = how.dots.then(|| (' ', format!("{}{mark}", indentation(&lines[start].1))));
    hunk.lines.splice(start..start + how.count, dots);
    true
}

/// Takes the comments off the ends of the context lines.
pub(super) fn drop_comments(hunk: &mut Hunk, _: &mut Rng) -> bool {
    changing(hunk, |lines| {
        for (_, text) in lines.iter_mut().filter(|line| is_solid_context(line)) {
            let start = [" # ", " // ", " /* "].iter().filter_map(|mark| text.find(mark)).min();
            let code = start.map(|start| text[..start].trim_end());
            if let Some(code) = code.filter(|code| !code.trim().is_empty()) {
                text.truncate(code.len());
            }
        }
    })
}

/// Closes up the runs of spaces inside the context lines, or else the spaces after commas.
pub(super) fn respace(hunk: &mut Hunk, _: &mut Rng) -> bool {
    let mut rewrite = |inner: fn(&str) -> String| {
        changing(hunk, |lines| {
            for (_, text) in lines.iter_mut().filter(|line| is_solid_context(line)) {
                *text = format!("{}{}", indentation(text), inner(text.trim_start()));
            }
        })
    };
    rewrite(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
        || rewrite(|text| text.replace(", ", ","))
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
pub(crate) fn misquote(hunk: &mut Hunk, prefix: char, rng: &mut Rng) -> Option<(usize, String)> {
    let lines = hunk.lines.iter().enumerate().filter(|(_, line)| line.0 == prefix);
    let choices: Vec<_> =
        lines.filter_map(|(position, (_, text))| Some((position, garbled(text, rng)?))).collect();
    let (position, text) = rng.choice(choices)?;
    hunk.lines[position].1.clone_from(&text);
    Some((hunk.index_in_file(position), text))
}
