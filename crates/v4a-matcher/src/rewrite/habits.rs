//! Chooses between ways to indent added lines by the steps that the lines around them take.

use foldhash::{HashMap, HashSet};
use v4a_parser::{Line, LineKind};

use crate::cost::{INDENTATION_ODDS, INDENTATION_SAMPLE, LEAST_SAMPLE, MISSING_STEP, WIDEST_STEP};
use crate::language::{IndentMap, Indents, Pair, indentation, opens_block, texts};
use crate::text::{Text, is_blank};

/// The added lines' indentation under the map, if it can give each one.
pub(super) fn mapped(map: &IndentMap, lines: &[Line<'_>]) -> Option<Vec<Vec<u8>>> {
    texts(lines, LineKind::Added).map(|line| map.map(indentation(line))).collect()
}

/// Of maps that indent the added lines differently, the one that follows the file's own steps.
/// Each map comes with the number of slips that it takes.
pub(super) fn likeliest(
    text: &Text<'_>,
    start: usize,
    indents: &Indents<'_>,
    mut maps: Vec<(usize, IndentMap)>,
) -> Option<IndentMap> {
    let lines = indents.lines;
    maps.sort_by_key(|(slips, _)| *slips);
    let (fewest, mut results) = (maps.first()?.0, HashSet::default());
    maps.retain(|(slips, map)| {
        *slips <= fewest + 1 && mapped(map, lines).is_some_and(|result| results.insert(result))
    });
    if maps.len() < 2 {
        return maps.pop().filter(|(slips, _)| *slips == fewest).map(|(_, map)| map);
    }
    let mut counts: HashMap<Step, f32> = HashMap::default();
    let sample = text.rows(text.up(start, INDENTATION_SAMPLE)).take(2 * INDENTATION_SAMPLE);
    steps(sample.map(|row| row.content)).for_each(|step| *counts.entry(step).or_default() += 1.0);
    let likelihood = |map: &IndentMap| -> f32 {
        let count = |step| counts.get(&step).copied().unwrap_or(MISSING_STEP);
        let new = new_text(text, start, lines, map);
        steps(new.iter().map(Vec::as_slice)).map(|step| count(step).ln()).sum()
    };
    let scored: Vec<_> = maps.iter().map(|(slips, map)| (*slips, map, likelihood(map))).collect();
    let simplest = scored.iter().filter(|(slips, ..)| *slips == fewest);
    let &(_, winner, best) = simplest.max_by(|a, b| a.2.total_cmp(&b.2))?;
    // A map that takes more slips never wins, but it can be so much likelier that none does.
    let is_clear = scored.iter().filter(|(_, map, _)| *map != winner).all(|(slips, _, score)| {
        best - score > INDENTATION_ODDS.ln() * if *slips == fewest { 1.0 } else { -1.0 }
    });
    // One line of context that opens no block proves little, so the file must say more. It cannot
    // if a blank line comes next, since any depth may follow that.
    let is_first_line = |map: &IndentMap| matches!(map, IndentMap::FirstLine(_));
    let is_unproven = matches!(indents.pairs[..], [Pair { removed: false, .. }])
        && !opens_block(lines[0].text.as_bytes())
        && if is_first_line(winner) {
            counts.values().sum::<f32>() < LEAST_SAMPLE
        } else {
            maps.iter().any(|(_, map)| is_first_line(map))
                && lines.get(1).is_some_and(|line| is_blank(line.text.as_bytes()))
        };
    (is_clear && !is_unproven).then(|| winner.clone())
}

/// For a hunk whose old lines are not indented: whether its added lines would suit the file far
/// better with other levels than they have.
pub(super) fn has_foreign_levels(text: &Text<'_>, start: usize, lines: &[Line<'_>]) -> bool {
    let tabs = |tab_width| IndentMap::Columns { tab_width, shift: 0, tabs: true };
    let others = [IndentMap::Unit { from: 2, to: 4, shift: 0 }, tabs(4), tabs(2)];
    let maps = [(1, IndentMap::Same)].into_iter().chain(others.map(|map| (2, map)));
    likeliest(text, start, &Indents::new(text, start, lines), maps.collect()).is_none()
}

/// The edited lines under the map, with a line of the file on each side.
fn new_text(text: &Text<'_>, start: usize, lines: &[Line<'_>], map: &IndentMap) -> Vec<Vec<u8>> {
    let mut new =
        Vec::from_iter(text.filled_rows_above(start).take(1).map(|it| it.content.to_vec()));
    let mut rows = text.rows(start).map(|row| row.content);
    for line in lines {
        let own = line.text.as_bytes();
        match line.kind {
            LineKind::Added => {
                let (written, rest) = own.split_at(indentation(own).len());
                new.push([map.map(written).as_deref().unwrap_or(written), rest].concat());
            }
            LineKind::Context => new.extend(rows.next().map(<[u8]>::to_vec)),
            LineKind::Removed => drop(rows.next()),
        }
    }
    new.extend(rows.find(|row| !is_blank(row)).map(<[u8]>::to_vec));
    new
}

/// From one non-blank line to the next: whether the first opens a block, whether the second closes
/// one, and how many more tabs and spaces the second has.
type Step = (bool, bool, isize, isize);

fn steps<'a>(lines: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = Step> {
    let mut above: Option<&[u8]> = None;
    // The stars of a comment are one space off in any file.
    lines.filter(|line| !is_blank(line) && !line.trim_ascii_start().starts_with(b"*")).filter_map(
        move |line| {
            let above = above.replace(line)?;
            let more = |byte| {
                let count =
                    |line| indentation(line).iter().filter(|own| **own == byte).count() as isize;
                count(line) - count(above)
            };
            let closes = matches!(line.trim_ascii_start(), [b'}' | b')' | b']', ..]);
            Some((
                opens_block(above),
                closes,
                more(b'\t'),
                more(b' ').clamp(-WIDEST_STEP, WIDEST_STEP),
            ))
        },
    )
}
