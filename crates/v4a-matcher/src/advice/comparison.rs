//! Lays a hunk beside the text that it was meant for, to find the first line that is really wrong.
//!
//! The search for places stops at a few slips. This goes on however many there are, and lets lines
//! be absent on either side, so that one extra line does not make all those below it seem wrong.

use crate::cost::{ALIKE, LETTERS_OF_EVIDENCE, MOST_DOTTED, Slips, WORTH_SHOWING, weight};
use crate::language::code_hash;
use crate::locate::{Aligner, Quote, Quoted};
use crate::text::{Row, Span, letters, similarity};

/// The rows beyond each end of the place in which the hunk's lines are looked for.
const MARGIN: usize = 40;
/// The work is quadratic, so only this many lines of a hunk are compared.
const MOST_LINES: usize = 1000;

#[derive(Default)]
pub(super) struct Comparison<'s> {
    /// The first of each run of lines that the file lacks, with the row in its place if it has one.
    pub(super) wrong: Vec<(&'s [u8], Option<Row<'s>>)>,
    /// Each line that matches only loosely, with its row and slips.
    pub(super) loose: Vec<(&'s [u8], Row<'s>, Slips)>,
    /// The rows that the hunk skips, each time with whether it has dots there.
    pub(super) gaps: Vec<(Span, bool)>,
    /// From the first row that matches to the last.
    pub(super) matched: Option<Span>,
    pub(super) right_letters: usize,
}

/// Lines are matched only with rows of `region`, which holds the place.
pub(super) fn compare<'s>(
    aligner: &Aligner<'s>,
    quote: &Quote<'s>,
    place: Span,
    region: Span,
) -> Comparison<'s> {
    let (text, language) = (aligner.text, aligner.options.language);
    let lines = &quote.quoted[..quote.len().min(MOST_LINES)];
    let margin = MARGIN + if lines.iter().any(|line| line.is_dots) { MOST_DOTTED } else { 0 };
    let is_inside = |row: &Row<'_>| row.span().overlaps(region);
    let above: Vec<_> =
        text.filled_rows_above(place.start).take(margin).take_while(is_inside).collect();
    let below = text.filled_rows(place.start).take(margin + 2 * lines.len()).take_while(is_inside);
    let rows: Vec<_> = above.iter().rev().copied().chain(below).collect();
    let paired = pair(aligner, lines, &rows, above.len());
    let (mut found, mut upper) = (Comparison::default(), None::<Row<'s>>);
    let mut start = 0;
    for (end, lower) in paired
        .iter()
        .copied()
        .enumerate()
        .filter(|(_, row)| row.is_some())
        .chain([(lines.len(), None)])
    {
        found.take_in(aligner, &lines[start..end], (upper, lower), place, region);
        let Some(row) = lower else { break };
        let slips = lines[end].slips_at(language, row.content).filter(|it| *it != Slips::NONE);
        found.loose.extend(slips.map(|slips| (lines[end].text, row, slips)));
        found.right_letters += letters(lines[end].text);
        found.matched = Some(Span { end: row.next, ..found.matched.unwrap_or(row.span()) });
        (start, upper) = (end + 1, lower);
    }
    found
}

impl<'s> Comparison<'s> {
    /// Takes in the lines between two that have the rows `upper` and `lower`.
    fn take_in(
        &mut self,
        aligner: &Aligner<'s>,
        unpaired: &[Quoted<'s>],
        (upper, lower): (Option<Row<'s>>, Option<Row<'s>>),
        place: Span,
        region: Span,
    ) {
        let text = aligner.text;
        let lines: Vec<_> = unpaired.iter().filter(|line| !line.is_dots).collect();
        let has_dots = lines.len() < unpaired.len();
        let (from, to) =
            (upper.map_or(0, |row| row.next), lower.map_or(text.end(), |row| row.start));
        let mut rows: Vec<_> = match (upper, lower) {
            (Some(_), Some(_)) => text.filled_rows(from).take_while(|row| row.start < to).collect(),
            (Some(_), None) => text.filled_rows(from).take(lines.len()).collect(),
            (None, Some(_)) => text.filled_rows_above(to).take(lines.len()).collect(),
            (None, None) => text.filled_rows(place.start).take(lines.len()).collect(),
        };
        rows.sort_by_key(|row| row.start);
        let Some(first) = lines.first() else {
            let gap =
                rows.first().zip(rows.last()).map(|(a, b)| Span { start: a.start, end: b.next });
            return self.gaps.extend(gap.map(|gap| (gap, has_dots)));
        };
        // One line may well have a twin outside the region. Several in a row were meant.
        let (start, end) =
            if lines.len() > 1 { (from, to) } else { (from.max(region.start), to.min(region.end)) };
        if upper.is_some() != lower.is_some()
            && let Some(far) = stand_together(aligner, &lines, Span { start, end })
        {
            let gap = if lower.is_none() { (from, far.start) } else { (far.end, to) };
            return self.gaps.push((Span { start: gap.0, end: gap.1 }, has_dots));
        }
        let differs =
            |row: &Row<'s>| first.slips_at(aligner.options.language, row.content).is_none();
        let rows = rows.into_iter().filter(differs);
        let alike = rows.clone().map(|row| (similarity(first.text, row.content), row));
        let alike =
            alike.filter(|(likeness, _)| *likeness >= ALIKE).min_by(|a, b| b.0.total_cmp(&a.0));
        let in_its_place = rows.chain(lower.filter(differs)).next();
        self.wrong.push((first.text, alike.map(|(_, row)| row).or(in_its_place)));
    }
}

/// Where these lines occur in a row within the region, if they say enough for that to be no chance.
fn stand_together<'s>(aligner: &Aligner<'s>, lines: &[&Quoted<'s>], region: Span) -> Option<Span> {
    let least = if lines.len() > 1 { LETTERS_OF_EVIDENCE } else { WORTH_SHOWING.1 };
    lines.iter().map(|line| letters(line.text)).sum::<usize>().checked_sub(least)?;
    let starts =
        aligner.rows_like(lines[0]).iter().filter(|it| (region.start..region.end).contains(it));
    starts.take(MARGIN).find_map(|&start| {
        let mut rows = aligner.text.filled_rows(start);
        let end = lines.iter().try_fold(start, |_, line| {
            let row = rows.next()?;
            line.slips_at(aligner.options.language, row.content).map(|_| row.next)
        })?;
        (end <= region.end).then_some(Span { start, end })
    })
}

/// The row of each line, such that the matching lines weigh the most and skip the fewest rows. In a
/// tie, the first line is nearest to the row `near`.
fn pair<'s>(
    aligner: &Aligner<'s>,
    lines: &[Quoted<'s>],
    rows: &[Row<'s>],
    near: usize,
) -> Vec<Option<Row<'s>>> {
    let hashes: Vec<_> = rows.iter().map(|row| code_hash(row.content)).collect();
    let gains: Vec<_> = lines.iter().map(|line| 2 * weight(letters(line.text)) as i32).collect();
    let gain = |line: usize, row: usize| {
        let own = &lines[line];
        let is_equal = !own.is_dots && hashes.get(row) == Some(&own.code_hash);
        is_equal
            .then(|| own.slips_at(aligner.options.language, rows[row].content))
            .flatten()
            .map(|_| gains[line])
    };
    // The best score of the lines from the first index on, over the rows from the second on.
    let mut best = vec![vec![0; rows.len() + 1]; lines.len() + 1];
    for line in (0..lines.len()).rev() {
        for row in (0..rows.len()).rev() {
            let skipped = best[line][row + 1] - i32::from(!lines[line].is_dots);
            let paired = gain(line, row).map_or(0, |gain| gain + best[line + 1][row + 1]);
            best[line][row] = paired.max(best[line + 1][row]).max(skipped);
        }
    }
    let mut row =
        (0..=rows.len()).min_by_key(|row| (-best[0][*row], row.abs_diff(near))).unwrap_or(0);
    let row_of = |line: usize| loop {
        if gain(line, row).is_some_and(|gain| gain + best[line + 1][row + 1] == best[line][row]) {
            row += 1;
            break Some(rows[row - 1]);
        } else if best[line + 1][row] == best[line][row] {
            break None;
        }
        row += 1;
    };
    (0..lines.len()).map(row_of).collect()
}
