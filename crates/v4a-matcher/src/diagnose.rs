//! After a failure, finds the text that each hunk was most likely meant for.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt};
use v4a_parser::Hunk;

use crate::indent::indentation;
use crate::search::Searcher;
use crate::similarity::{common_prefix, similarity, substance};
use crate::text::{Row, Text};
use crate::tier::is_blank;
use crate::{Candidate, Difference, FileLine, HunkError, HunkErrorKind, Tier};

/// No report has room for more explanations than this.
const EXPLAINED_HUNKS: usize = 24;
const VOTES_PER_HUNK: usize = 4096;
const FINALISTS: usize = 12;
/// The bytes that one file's searches for a similar line may read together.
const SCAN_BUDGET: usize = 128 << 20;
const EXCERPT_LINES: usize = 30;
const LINE_BYTES: usize = 200;

pub(crate) fn explain(searcher: &Searcher<'_>, hunks: &[Hunk<'_>], errors: &mut [HunkError]) {
    let text = searcher.text;
    let mut scans = (SCAN_BUDGET / text.end().max(1)).max(1);
    let mut scan = |line: &[u8]| {
        scans = scans.checked_sub(1)?;
        most_similar_row(text, line).or_else(|| row_holding(text, line))
    };
    for error in errors.iter_mut().take(EXPLAINED_HUNKS) {
        let old: Vec<_> = hunks[error.hunk].old_lines().map(str::as_bytes).collect();
        match &error.kind {
            HunkErrorKind::HeaderNotFound(header) => {
                error.nearest.extend(scan(header.as_bytes()).map(|row| file_line(text, row, 0)));
            }
            HunkErrorKind::Ambiguous { .. } | HunkErrorKind::Overlap { .. } => {}
            _ => {
                if let Some(start) = likeliest_start(searcher, &old, &mut scan) {
                    describe(text, start, &old, error);
                }
            }
        }
    }
}

/// A place for the old lines: the hunk's line `index` stands at `offset`.
#[derive(Clone, Copy)]
struct Alignment {
    offset: usize,
    index: usize,
}

impl Alignment {
    /// Each old line with the row in its place, if the file reaches that far.
    fn rows<'t>(self, text: &Text<'t>, count: usize) -> Vec<Option<Row<'t>>> {
        let mut rows: Vec<_> = text.rows_above(self.offset).take(self.index).map(Some).collect();
        rows.resize(self.index, None);
        rows.reverse();
        rows.extend(text.rows(self.offset).take(count - self.index).map(Some));
        rows.resize(count, None);
        rows
    }

    /// How well the lines fit here, from 0 to 1.
    fn score(self, text: &Text<'_>, old: &[&[u8]]) -> f32 {
        let weight = |line: &[u8]| (substance(line).min(24) + 2) as f32;
        let fit = |(line, row): (&&[u8], Option<Row<'_>>)| {
            row.map_or(0.0, |row| weight(line) * similarity(line, row.content).powi(2))
        };
        let total: f32 = old.iter().map(|line| weight(line)).sum();
        old.iter().zip(self.rows(text, old.len())).map(fit).sum::<f32>() / total
    }
}

fn likeliest_start<'t>(
    searcher: &Searcher<'t>,
    old: &[&[u8]],
    scan: &mut impl FnMut(&[u8]) -> Option<Row<'t>>,
) -> Option<Alignment> {
    let text = searcher.text;
    let better = |best: Option<(f32, Alignment)>, alignment: Alignment| {
        let score = alignment.score(text, old);
        best.filter(|best| best.0 >= score).or(Some((score, alignment)))
    };
    let mut best = finalists(searcher, old).into_iter().fold(None, better);
    if best.is_none_or(|(score, _)| score < 0.8) {
        let absent =
            old.iter().enumerate().filter(|(_, line)| searcher.occurrences(line).is_empty());
        if let Some((index, line)) = absent.max_by_key(|(_, line)| substance(line))
            && let Some(row) = scan(line)
        {
            best = better(best, Alignment { offset: row.start, index });
        }
    }
    let (_, best) = best?;
    // If the hunk skipped lines, its tail may have won. The first difference shows from its head.
    let index = old.iter().position(|line| substance(line) > 0).unwrap_or(0);
    let expected = best.rows(text, old.len())[index];
    if expected.is_some_and(|row| Tier::Nfc.same(row.content, old[index])) {
        return Some(best);
    }
    let mut above = text.rows_above(best.offset).take(best.index + EXCERPT_LINES / 2);
    let head = above.find(|row| Tier::Nfc.same(row.content, old[index]));
    Some(head.map_or(best, |row| Alignment { offset: row.start, index }))
}

/// The places that most of the old lines, the rare ones above all, agree on.
fn finalists(searcher: &Searcher<'_>, old: &[&[u8]]) -> Vec<Alignment> {
    let mut voters: Vec<_> =
        old.iter().map(|line| searcher.occurrences(line)).enumerate().collect();
    voters.sort_by_key(|(_, hits)| hits.len());
    let mut votes: HashMap<usize, (f32, Alignment)> = HashMap::new();
    let ballots = voters.iter().flat_map(|(index, hits)| {
        let weight = 1.0 + 1.0 / hits.len() as f32;
        hits.iter().map(move |offset| (weight, Alignment { offset: *offset, index: *index }))
    });
    for (weight, alignment) in ballots.take(VOTES_PER_HUNK) {
        let last_line = searcher.text.line_number(alignment.offset) + old.len() - alignment.index;
        votes.entry(last_line).or_insert((0.0, alignment)).0 += weight;
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_by(|(a_line, a), (b_line, b)| b.0.total_cmp(&a.0).then(a_line.cmp(b_line)));
    votes.into_iter().take(FINALISTS).map(|(_, (_, alignment))| alignment).collect()
}

/// One pass that ranks rows by the byte pairs they share with the line.
fn most_similar_row<'t>(text: &Text<'t>, line: &[u8]) -> Option<Row<'t>> {
    let pair = |pair: &[u8]| usize::from(pair[0]) << 8 | usize::from(pair[1]);
    let line = line.trim_ascii();
    let mut wanted = vec![false; 1 << 16];
    line.windows(2).for_each(|bytes| wanted[pair(bytes)] = true);
    let (mut best, mut best_similarity, mut best_share) = (None, 0.4, 0.0);
    let mut comparisons = 0;
    for row in text.rows(text.start) {
        let content = row.content.trim_ascii();
        let shared = content.windows(2).filter(|bytes| wanted[pair(bytes)]).count().min(line.len());
        let share = shared as f32 / (content.len() + line.len()).max(1) as f32;
        // The exact measure is slow: after a while only a new record earns it.
        if share > best_share || comparisons < 2000 && share >= 0.7 * best_share {
            comparisons += 1;
            best_share = best_share.max(share);
            let similarity = similarity(line, content);
            if similarity > best_similarity {
                (best, best_similarity) = (Some(row), similarity);
            }
        }
    }
    best
}

/// Models sometimes quote only a part of a long line.
fn row_holding<'t>(text: &Text<'t>, line: &[u8]) -> Option<Row<'t>> {
    let part = Some(line.trim_ascii()).filter(|part| substance(part) > 0)?;
    text.row(text.line_start(text.start + memchr::memmem::find(&text.bytes[text.start..], part)?))
}

fn describe(text: &Text<'_>, alignment: Alignment, old: &[&[u8]], error: &mut HunkError) {
    let rows = alignment.rows(text, old.len());
    let differs =
        |index: &usize| rows[*index].is_none_or(|row| !Tier::Nfc.same(row.content, old[*index]));
    let first = (0..old.len()).find(differs);
    error.difference = first.map(|index| {
        let agreed = rows[index].map_or(0, |row| common_prefix(row.content, old[index]));
        let longest = rows[index].map_or(0, |row| row.content.len()).max(old[index].len());
        let skip = if longest > LINE_BYTES { agreed.saturating_sub(LINE_BYTES / 4) } else { 0 };
        Difference {
            expected: clip(old[index], skip),
            found: rows[index].map(|row| file_line(text, row, skip)),
        }
    });
    let focus = first.unwrap_or(0);
    let shown_from = focus.saturating_sub(EXCERPT_LINES / 3);
    let start =
        rows[shown_from..].iter().flatten().next().map_or(alignment.offset, |row| row.start);
    let count = (old.len() - shown_from + 4).min(EXCERPT_LINES);
    let shown = text.rows(text.up(start, 1)).take(count);
    error.nearest = shown.map(|row| file_line(text, row, 0)).collect();
}

/// A place of an ambiguous hunk, with the nearest line above that is indented less.
pub(crate) fn candidate(text: &Text<'_>, start: usize, change: usize) -> Candidate {
    let solid = |row: &Row<'_>| !is_blank(row.content);
    let depth = |row: &Row<'_>| indentation(row.content).len();
    let own_depth = text.rows(change).take(100).find(solid).map_or(0, |row| depth(&row));
    let mut above = text.rows_above(start).take(1000).filter(|row| substance(row.content) > 0);
    let header = above.find(|row| depth(row) < own_depth.max(1));
    Candidate { line: text.line_number(start), header: header.map(|row| file_line(text, row, 0)) }
}

fn file_line(text: &Text<'_>, row: Row<'_>, skip: usize) -> FileLine {
    FileLine { number: text.line_number(row.start), text: clip(row.content, skip) }
}

fn clip(line: &[u8], skip: usize) -> String {
    let boundary = |mut at: usize| {
        while at > 0 && line.get(at).is_some_and(|byte| byte & 0xc0 == 0x80) {
            at -= 1;
        }
        at.min(line.len())
    };
    let (start, end) = (boundary(skip), boundary(skip + LINE_BYTES));
    let shown: Cow<'_, str> = String::from_utf8_lossy(&line[start..end]);
    let mark = |clipped| if clipped { "…" } else { "" };
    format!("{}{shown}{}", mark(start > 0), mark(end < line.len()))
}
