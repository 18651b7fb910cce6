//! What the lines next to a run of added lines say about its indentation.

use std::ops::Range;

use v4a_parser::{Line, LineKind};

use super::habits::likeliest;
use crate::cost::{INDENTATION_SAMPLE, LINES_PER_ODD_LINE, TAB_WIDTHS};
use crate::language::{
    IndentMap, Indents, Language, Pair, code, columns, depth, has_open_bracket, indentation,
    is_comment_or_directive, opens_block, texts,
};
use crate::locate::has_kind;
use crate::text::{Span, Text, is_blank};

/// Changed lines with nothing but blank context among them.
pub(super) struct Run {
    /// Among the hunk's lines.
    pub(super) positions: Range<usize>,
    /// The rows that it replaces.
    span: Span,
}

/// The runs that add lines, of a hunk whose old lines are in the rows from `start` on.
pub(super) fn runs(text: &Text<'_>, start: usize, lines: &[Line<'_>]) -> Vec<Run> {
    let mut runs = vec![Run { positions: 0..0, span: Span::empty_at(start) }];
    let mut rows = text.rows(start);
    for (at, line) in lines.iter().enumerate() {
        let (row, last) =
            ((line.kind != LineKind::Added).then(|| rows.next()).flatten(), runs.len() - 1);
        match row {
            Some(row) if line.kind == LineKind::Context && !is_blank(row.content) => {
                runs.push(Run { positions: at + 1..at + 1, span: Span::empty_at(row.next) });
            }
            _ => {
                let run = &mut runs[last];
                (run.positions.end, run.span.end) =
                    (at + 1, row.map_or(run.span.end, |it| it.next));
            }
        }
    }
    runs.retain(|run| has_kind(&lines[run.positions.clone()], LineKind::Added));
    runs
}

impl Run {
    /// The map of the run's nearest neighbour that is written level with it. This is for a hunk that
    /// no one map explains. Without such a neighbour, the run stays as written if that makes it level
    /// with a line that it replaces.
    pub(super) fn map(&self, text: &Text<'_>, indents: &Indents<'_>) -> Option<IndentMap> {
        let pairs = &indents.pairs;
        let index = |position| pairs.partition_point(|pair| pair.position < position);
        let (first, end) = (index(self.positions.start), index(self.positions.end));
        let (removed, above) = (&pairs[first..end], pairs[..first].last());
        let mut neighbours = removed.iter().chain(above).chain(pairs.get(end));
        let lines = &indents.lines[self.positions.clone()];
        let Some(written) = texts(lines, LineKind::Added).next().map(indentation) else {
            return Some(IndentMap::Same);
        };
        let Some(level) = neighbours.find(|pair| pair.written == written) else {
            // If context has slipped too, being level with a line of the file is chance.
            let is_context_right = pairs.iter().all(|it| it.removed || it.written == it.actual);
            let is_level = removed.iter().any(|pair| pair.actual == written);
            return (is_context_right && is_level).then_some(IndentMap::Same);
        };
        let tab_width = indents.expanded_tab();
        // A neighbour shows where the run starts. The file's habits say how wide its levels are.
        let maps = match tab_width.filter(|_| level.written != level.actual || written.is_empty()) {
            Some(tab_width) => vec![(1, IndentMap::Columns { tab_width, shift: 0, tabs: true })],
            None => Indents { lines, pairs: vec![*level] }.maps_of_all_lines(),
        };
        // A hunk that writes the file's several depths as one has lost the added lines' depths too.
        let column = |pair: &Pair<'_>| columns(pair.actual, tab_width.unwrap_or(TAB_WIDTHS[0]));
        let peers =
            if level.removed { removed } else { pairs }.iter().filter(|it| it.written == written);
        let odd = peers.clone().filter(|pair| column(pair) != column(level)).count();
        if LINES_PER_ODD_LINE * odd <= peers.count() {
            let start = self.span.start;
            return likeliest(text, start, &Indents::new(text, start, lines), maps);
        }
        let row = text
            .filled_rows_above(self.span.start)
            .next()
            .filter(|_| removed.len() == pairs.len())?;
        (indentation(row.content) == written && !opens_block(row.content))
            .then_some(IndentMap::Same)
    }

    /// Whether the file's lines above and below allow the depths of its first and last added line.
    pub(super) fn suits_its_neighbours(
        &self,
        text: &Text<'_>,
        language: Language,
        (first, last): (&[u8], &[u8]),
    ) -> bool {
        let rows_above = || text.filled_rows_above(self.span.start).map(|row| row.content);
        let Some(above) = rows_above().next() else { return true };
        let replaced = text.filled_rows(self.span.start).take_while(|it| it.start < self.span.end);
        let last_old = replaced.last().map_or(above, |row| row.content);
        // The line that follows `above` so far, and the one that will follow `last`.
        let [next, below] = [self.span.start, self.span.end]
            .map(|at| text.filled_rows(at).next().map(|it| it.content));
        let is_level =
            [Some(above), next, below].into_iter().flatten().any(|it| depth(it) == depth(first));
        // A closing bracket answers to its opener.
        let starts_well = if is_level || matches!(code(first), [b')' | b']' | b'}', ..]) {
            true
        } else if depth(first) < depth(above) {
            let mut outer =
                rows_above().take(INDENTATION_SAMPLE).filter(|it| !is_comment_or_directive(it));
            outer
                .find(|row| depth(row) <= depth(first))
                .is_none_or(|row| depth(row) == depth(first))
        } else {
            let starts_body = opens_block(above) && !matches!(code(above), [.., b'(' | b'[']);
            let body = next.map(depth).filter(|next| starts_body && *next > depth(above));
            may_stand_deeper(language, above, first) && body.is_none_or(|body| depth(first) < body)
        };
        let ends_well = below.is_none_or(|below| {
            depth(below) <= depth(last)
                || depth(last) == depth(last_old)
                || may_stand_deeper(language, last, below)
        });
        starts_well && ends_well
    }
}

fn may_stand_deeper(language: Language, upper: &[u8], lower: &[u8]) -> bool {
    let goes_on = lower.trim_ascii_start().first().is_some_and(|first| b".?:+&|*%".contains(first));
    // One column is no level: it comes from a space after the `+`.
    let is_level = depth(lower) > depth(upper) + 1 || has_open_bracket(upper);
    let ends_item = code(upper).ends_with(b",") && !has_open_bracket(upper) && !language.is_prose();
    goes_on || is_level && !language.ends_statement(upper) && !ends_item
}
