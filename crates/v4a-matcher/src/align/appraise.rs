//! Names all that differs between a hunk and the rows that its lines are paired with.

use v4a_parser::{Line, LineKind};

use super::between::{Between, KEPT, adds_text, without_last_blank};
use super::candidate::Candidate;
use super::misquote::is_another_name;
use super::quote::{Quote, Quoted};
use crate::cost::{self, Slip};
use crate::garbling::Garbling;
use crate::indent;
use crate::search::Searcher;
use crate::shape::{
    continues_block, depth, ends_signature, indentation, is_list_item, is_remark, letters,
    opens_block,
};
use crate::similarity::similarity;
use crate::text::{Row, Span};
use crate::tier::{Tier, is_blank};

type Pair<'a, 's> = (&'a Quoted<'s>, Row<'s>);

pub(super) struct Appraiser<'a, 's> {
    searcher: &'a Searcher<'s>,
    quote: &'a Quote<'s>,
    rows: &'a [Option<Row<'s>>],
    candidate: Candidate<'s>,
    /// Where only Codex's rule for a last blank line says on which side added lines go.
    unclear_end: Option<usize>,
}

impl<'a, 's> Appraiser<'a, 's> {
    /// At least one line must have a row.
    pub(super) fn appraise(
        searcher: &'a Searcher<'s>,
        quote: &'a Quote<'s>,
        rows: &'a [Option<Row<'s>>],
    ) -> Candidate<'s> {
        let first = rows.iter().flatten().next().map_or(0, |row| row.start);
        let candidate = Candidate::flawless(Span::empty_at(first), Vec::new());
        let mut this = Self { searcher, quote, rows, candidate, unclear_end: None };
        let mut above = None;
        for (line, row) in this.pairs() {
            this.between(above, Some((line, row)));
            above = Some((line, row));
        }
        this.between(above, None);
        this.compare_lines();
        this.compare_whitespace();
        let Self { mut candidate, unclear_end, .. } = this;
        if let Some(offset) = unclear_end.filter(|_| candidate.repairs().count() > 0) {
            candidate.add(Slip::UnclearBlankLines, offset, None);
        }
        if quote.end_of_file && candidate.span.end != searcher.text.end() {
            candidate.add(Slip::NotAtEnd, first, None);
        }
        if quote.is_reversed {
            candidate.add(Slip::Applied, first, None);
        }
        candidate.faults.sort_by_key(|fault| (fault.expected.is_none(), fault.offset));
        candidate
    }

    fn pairs(&self) -> impl Iterator<Item = Pair<'a, 's>> + use<'a, 's> {
        self.quote.quoted.iter().zip(self.rows).filter_map(|(line, row)| Some((line, (*row)?)))
    }

    /// The rightly quoted lines: how many, and their letters.
    fn evidence(&self) -> (usize, usize) {
        let right = self.pairs().filter(|(line, row)| line.slips_at(row.content).is_some());
        right.fold((0, 0), |(count, sum), (line, _)| (count + 1, sum + letters(line.text)))
    }

    fn compare_lines(&mut self) {
        let (right, right_letters) = self.evidence();
        let wrong = self.pairs().count() - right;
        let gaps = self.candidate.faults.iter().filter(|fault| fault.slip == Slip::Skipped).count();
        let is_supported = wrong <= cost::MOST_MISQUOTES
            && right_letters >= cost::LETTERS_PER_REPAIR * (wrong + gaps);
        let required = cost::required_similarity(right / wrong.max(1), right_letters);
        let (mut there, mut total, mut next) = (0.0, 0.0, self.candidate.span.start);
        for (line, row) in self.quote.quoted.iter().zip(self.rows) {
            let slips = row.and_then(|row| line.slips_at(row.content));
            let likeness = match (row, slips) {
                (None, _) if line.is_dots => continue,
                (None, _) => 0.0,
                (Some(row), None) => similarity(line.text, row.content),
                (Some(_), Some(_)) => 1.0,
            };
            let weight = (letters(line.text).min(cost::LETTERS_PER_LINE) + 2) as f32;
            (there, total) = (there + weight * likeness * likeness, total + weight);
            let offset = row.map_or(next, |row| row.start);
            next = row.map_or(next, |row| row.next);
            let slip = match (row, slips) {
                (_, Some(slips)) => {
                    for slip in
                        [Slip::Loose, Slip::Indentation, Slip::Spacing, Slip::MissingComment]
                    {
                        if slips.has(slip) {
                            self.candidate.add(slip, offset, Some(line.text));
                        }
                    }
                    self.candidate.context_letters +=
                        if line.is_removed { 0 } else { letters(line.text) };
                    continue;
                }
                _ if line.is_removed && likeness >= cost::ALIKE => Slip::ChangedLine,
                _ if line.is_removed => Slip::GoneLine,
                (Some(row), _)
                    if is_supported && likeness >= required && self.is_misquote(line, *row) =>
                {
                    Slip::Misquote
                }
                _ if likeness >= cost::ALIKE => Slip::OtherLine,
                _ => Slip::UnlikeLine,
            };
            self.candidate.add(slip, offset, Some(line.text));
            if likeness >= cost::ALIKE
                && row.is_some_and(|row| indentation(row.content) != indentation(line.text))
            {
                self.candidate.add(Slip::Indentation, offset, Some(line.text));
            }
        }
        self.candidate.likeness = there / total;
        if gaps > 0 && !is_supported && wrong == 0 {
            let gaps = self.candidate.faults.iter_mut().filter(|fault| fault.slip == Slip::Skipped);
            gaps.for_each(|fault| fault.slip = Slip::OtherLine);
        }
    }

    /// Whether the line can only be a bad copy of the row.
    fn is_misquote(&self, line: &Quoted<'s>, row: Row<'s>) -> bool {
        let below = &self.quote.lines[line.position + 1..];
        let has_text = |line: &&Line<'_>| !is_blank(line.text.as_bytes());
        let names_the_block = below.iter().any(|line| line.kind != LineKind::Context)
            && below.iter().find(has_text).is_some_and(|next| {
                self.searcher.text.heading(row).is_some()
                    || depth(next.text.as_bytes()) > depth(line.text)
            });
        // A line that stands anywhere in the file is a true quotation of some other place.
        !self.searcher.stands_anywhere(line.text)
            && !is_another_name(line.text, row.content, names_the_block)
            && !self.spreads_to_added_lines(line, row)
    }

    /// Whether the line differs by a garbling that added lines have too, and would be written with.
    fn spreads_to_added_lines(&self, line: &Quoted<'s>, row: Row<'s>) -> bool {
        let (lines, actual) = (&self.quote.lines, String::from_utf8_lossy(row.content));
        let added = || lines.iter().filter(|line| line.kind == LineKind::Added);
        Garbling::ALL.into_iter().any(|garbling| {
            garbling.explains(&lines[line.position].text, &actual)
                && added().any(|line| garbling.count(&line.text) > 0)
        })
    }

    fn compare_whitespace(&mut self) {
        let (text, start) = (self.searcher.text, self.candidate.span.start);
        let old = self.candidate.lines.iter().filter(|line| line.kind != LineKind::Added);
        let tiers = old.zip(text.rows(start)).map(|(line, row)| {
            let tier = Tier::Nfc.needed_for(row.content, line.text.as_bytes());
            tier.unwrap_or(Tier::Exact)
        });
        self.candidate.tier = tiers.max().unwrap_or(Tier::Exact);
        if !self.candidate.has(Slip::Indentation) {
            if self.candidate.tier > Tier::Exact && self.candidate.faults.is_empty() {
                self.candidate.add(Slip::Loose, start, None);
            }
        } else if !indent::is_even(text, start, &self.candidate.lines) {
            self.candidate.add(Slip::UnevenIndentation, start, None);
        }
    }

    /// Takes in what lies between two pairs, or beyond the outermost, and then the lower pair.
    fn between(&mut self, above: Option<Pair<'a, 's>>, below: Option<Pair<'a, 's>>) {
        let (text, all, at) = (self.searcher.text, &self.quote.lines, self.candidate.span.end);
        let mut positions = above.map_or(0, |(line, _)| line.position + 1)
            ..below.map_or(all.len(), |(line, _)| line.position);
        let quoted = &self.quote.quoted;
        let unpaired = &quoted[quoted.partition_point(|line| line.position < positions.start)
            ..quoted.partition_point(|line| line.position < positions.end)];
        let dots: Vec<_> =
            unpaired.iter().filter(|line| line.is_dots).map(|line| line.position).collect();
        // Beyond dots at the hunk's edge, nothing holds a line in place.
        let adrift = match (above, below, dots.first().zip(dots.last())) {
            (None, _, Some((_, last))) => {
                positions.start = last + 1;
                0..*last
            }
            (_, None, Some((first, _))) => {
                positions.end = *first;
                *first..all.len()
            }
            _ => 0..0,
        };
        let written = all[positions.clone()]
            .iter()
            .filter(|line| line.kind != LineKind::Added && is_blank(line.text.as_bytes()))
            .count();
        let rows = self.rows_between(above.is_none(), below.map(|(_, row)| row), written);
        let skipped = rows.iter().find(|row| !is_blank(row.content));
        let lines = positions.clone().filter_map(|position| match &all[position] {
            line if line.kind == LineKind::Added || is_blank(line.text.as_bytes()) => {
                Some(line.clone())
            }
            _ => (skipped.is_some() && dots.contains(&position)).then_some(KEPT),
        });
        let between = Between {
            quote: self.quote,
            lines: &lines.collect::<Vec<_>>(),
            removed_above: above.map(|(line, _)| line).filter(|line| line.is_removed),
            row_above: above.map_or(&[], |(_, row)| row.content),
            next_row: text.rows(at).map(|row| row.content).find(|row| !is_blank(row)),
            below: &all[positions.end..],
        };
        let as_codex_reads = (below.is_none() && rows.len() + 1 == written)
            .then(|| without_last_blank(between.lines))
            .flatten()
            // A removed line must be there, unless it is the emptiness after the file's last line.
            .filter(|_| between.count(LineKind::Removed) == 0 || at == text.end());
        if as_codex_reads.is_some()
            && between.over_blanks(rows.len()) == Err(Slip::UnclearBlankLines)
        {
            self.unclear_end = Some(at);
        }
        let slips = match skipped {
            _ if !dots.is_empty() => &[Slip::Dots][..],
            Some(_)
                if rows.iter().filter(|row| !is_blank(row.content)).count() > cost::SHORT_GAP =>
            {
                &[Slip::Skipped, Slip::LongGap]
            }
            Some(_) => &[Slip::Skipped],
            None if as_codex_reads.is_some() => &[Slip::LastBlank],
            None if rows.len() != written && unpaired.is_empty() => &[Slip::BlankLines],
            None => &[],
        };
        let lacks_blanks = rows.len() < written;
        let fitted = match (skipped, below) {
            _ if all[adrift].iter().any(|line| line.kind != LineKind::Context) => {
                Err(Slip::UnclearGap)
            }
            (Some(_), Some(below)) if self.leaves_block(&rows, below, !dots.is_empty()) => {
                Err(Slip::LeavesBlock)
            }
            (Some(_), _) => between.over_skipped(&rows, !dots.is_empty()),
            _ if lacks_blanks
                && (above.is_none() || below.is_none())
                && self.may_skip_to_blank(between.lines, &rows, above.is_none()) =>
            {
                Err(Slip::UnclearBlankLines)
            }
            // A hunk that only removes blank lines may have removed them already.
            _ if lacks_blanks
                && as_codex_reads.is_none()
                && between.count(LineKind::Removed) > 0
                && !quoted.iter().any(|line| line.is_removed) =>
            {
                Err(Slip::UnclearBlankLines)
            }
            _ => as_codex_reads.map_or_else(|| between.over_blanks(rows.len()), Ok),
        };
        let (candidate, offset) = (&mut self.candidate, skipped.map_or(at, |row| row.start));
        if matches!(fitted, Err(Slip::ChangedLine)) {
            candidate.add(Slip::ChangedLine, offset, Some(b""));
        } else {
            let expected = skipped.and(below).map(|(line, _)| line.text);
            slips
                .iter()
                .chain(fitted.as_ref().err())
                .for_each(|slip| candidate.add(*slip, offset, expected));
        }
        candidate.lines.extend(fitted.unwrap_or_else(|_| {
            let added = between.lines.iter().filter(|line| line.kind == LineKind::Added).cloned();
            added.chain(std::iter::repeat_n(KEPT, rows.len())).collect()
        }));
        match rows.last() {
            Some(row) if above.is_none() => candidate.span.start = row.start,
            Some(row) => candidate.span.end = row.next,
            None => {}
        }
        if let Some((line, row)) = below {
            candidate.lines.push(all[line.position].clone());
            candidate.span.end = row.next;
        }
    }

    /// The rows from the end of the span so far to the next pair, or outwards from the hunk's edge.
    /// There, a hunk with `written` blank lines need not quote all that the file has.
    fn rows_between(&self, is_top: bool, next: Option<Row<'s>>, written: usize) -> Vec<Row<'s>> {
        let (text, at) = (self.searcher.text, self.candidate.span.end);
        let blank = |row: &Row<'_>| is_blank(row.content);
        match next {
            _ if is_top => text.rows_above(at).take(written).take_while(blank).collect(),
            Some(next) => text.rows(at).take_while(|row| row.start < next.start).collect(),
            None if self.quote.end_of_file && text.rows(at).all(|row| blank(&row)) => {
                text.rows(at).collect()
            }
            None => text.rows(at).take(written).take_while(blank).collect(),
        }
    }

    /// Whether skipped rows end the block that the hunk is written in, above its first change. That
    /// change would then be in another block, such as the next function. With dots, only a block that
    /// the hunk itself opens counts.
    fn leaves_block(
        &self,
        skipped: &[Row<'s>],
        (line, next): Pair<'a, 's>,
        has_dots: bool,
    ) -> bool {
        if self.quote.lines[..line.position].iter().any(|line| line.kind != LineKind::Context) {
            return false;
        }
        let is_code = |row: &&Row<'_>| {
            letters(row.content) > 0 && !is_remark(row.content) && !ends_signature(row.content)
        };
        let shallowest = skipped.iter().filter(is_code).map(|row| depth(row.content)).min();
        let above: Vec<_> =
            self.pairs().map(|(_, row)| row).take_while(|row| row.start < next.start).collect();
        let mut inner = depth(next.content);
        if !has_dots && above.last().is_some_and(|last| self.starts_sibling(*last, skipped, next)) {
            return true;
        }
        above.into_iter().rev().any(|opener| {
            if let Some(heading) = self.searcher.text.heading(opener) {
                return skipped.iter().any(|row| heading.is_ended_by(row.content))
                    && !heading.is_ended_by(next.content);
            }
            let own = depth(opener.content);
            let is_open = own < inner;
            inner = inner.min(own);
            is_open
                && (opens_block(opener.content) || is_list_item(opener.content))
                && shallowest.is_some_and(|depth| depth <= own)
        })
    }

    /// Whether a skipped row starts the block or section that `next` is in, and `above` is not.
    fn starts_sibling(&self, above: Row<'s>, skipped: &[Row<'s>], next: Row<'s>) -> bool {
        let text = self.searcher.text;
        let level = depth(above.content).min(depth(next.content));
        let mut rows = skipped.iter().filter(|row| !is_blank(row.content));
        if rows.clone().any(|row| text.heading(*row).is_some()) {
            return text.heading(next).is_none();
        }
        let opener = rows.rfind(|row| !is_remark(row.content) && depth(row.content) < level);
        opener.is_some_and(|opener| {
            // The stars of a block comment stand one column further in.
            let mut comment =
                [&above].into_iter().chain(skipped).take_while(|row| row.start < opener.start);
            let is_its_comment = comment.all(|row| {
                is_remark(row.content) && depth(row.content) <= depth(opener.content) + 1
            });
            !continues_block(opener.content) && !is_its_comment
        })
    }

    /// A blank line that the file lacks at the hunk's edge may be the one beyond a skipped line.
    /// Returns whether the change next to it could then be on either side of that line.
    fn may_skip_to_blank(&self, lines: &[Line<'s>], found: &[Row<'s>], is_top: bool) -> bool {
        let (text, at) = (self.searcher.text, self.candidate.span.end);
        let reach = found.len() + cost::SKIPPED_TO_A_BLANK + 1;
        let rows: Vec<_> = if is_top {
            text.rows_above(at).take(reach).collect()
        } else {
            text.rows(at).take(reach).collect()
        };
        let Some((skipped, further)) = rows[found.len()..].split_first() else { return false };
        let could_follow = |line: &Line<'_>| {
            is_top
                || opens_block(skipped.content)
                || depth(line.text.as_bytes()) <= depth(skipped.content)
        };
        let could_be_beyond = |line: &Line<'_>| {
            line.kind == LineKind::Removed || adds_text(line) && could_follow(line)
        };
        further.iter().any(|row| is_blank(row.content)) && lines.iter().any(could_be_beyond)
    }
}
