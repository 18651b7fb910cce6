//! Names all that differs between a hunk and the rows that its lines are paired with.

use super::between::{Between, Pair};
use super::quote::{Quote, Quoted};
use crate::cost::{self, Slip};
use crate::language::{Heading, Indents, Language, indentation, is_lookalike};
use crate::locate::place::{Place, tier_at};
use crate::text::{Row, Searcher, Span, Tier, letters, similarity};

/// The place at which each non-blank old line has its row, if any. At least one must have a row.
pub(super) fn place<'s>(
    searcher: &Searcher<'s>,
    language: Language,
    quote: &Quote<'s>,
    rows: &[Option<Row<'s>>],
) -> Place<'s> {
    let text = searcher.text;
    let paired = quote.quoted.iter().zip(rows).filter_map(|(line, row)| Some((line, (*row)?)));
    let pairs: Vec<_> = paired.collect();
    let mut place =
        Place::as_written(Span::empty_at(pairs.first().map_or(0, |(_, row)| row.start)));
    let mut lines = Vec::new();
    for next in 0..=pairs.len() {
        Between::new(text, quote, &pairs, next).add_to(&mut place, &mut lines);
        lines.extend(pairs.get(next).map(|(line, _)| quote.lines[line.position].clone()));
    }
    Comparison { searcher, language, quote, pairs: &pairs }.add_to(&mut place, rows);
    let span = place.span;
    place.facts().tier = tier_at(text, span.start, &lines);
    if place.has(Slip::Indentation) && !Indents::new(text, span.start, &lines).is_even() {
        place.add(Slip::UnevenIndentation, span);
    } else if place.tier > Tier::Exact && place.faults.is_empty() {
        place.add(Slip::Loose, span);
    }
    place.facts().aligned = Some(lines);
    if quote.end_of_file && span.end != text.end() {
        place.add(Slip::NotAtEnd, span);
    }
    if quote.is_reversed {
        place.add(Slip::Applied, span);
    }
    place
}

/// Compares the text of each old line with that of its row.
struct Comparison<'a, 's> {
    searcher: &'a Searcher<'s>,
    language: Language,
    quote: &'a Quote<'s>,
    pairs: &'a [Pair<'a, 's>],
}

impl<'s> Comparison<'_, 's> {
    fn add_to(&self, place: &mut Place<'s>, rows: &[Option<Row<'s>>]) {
        let (mut there, mut total, mut wrong) = (0.0, 0.0, Vec::new());
        for (line, row) in self.quote.quoted.iter().zip(rows) {
            let likeness = match row.map(|row| (row, line.slips_at(self.language, row.content))) {
                None if line.is_dots => continue,
                Some((row, Some(slips))) => {
                    let kinds =
                        [Slip::Loose, Slip::Indentation, Slip::Spacing, Slip::MissingComment];
                    kinds
                        .into_iter()
                        .filter(|it| slips.has(*it))
                        .for_each(|it| place.add(it, row.span()));
                    let (facts, letters) = (place.facts(), letters(line.text));
                    facts.right_letters += letters;
                    facts.context_letters += if line.is_removed { 0 } else { letters };
                    1.0
                }
                _ => {
                    let likeness = row.map_or(0.0, |row| similarity(line.text, row.content));
                    wrong.push((line, *row, likeness));
                    likeness
                }
            };
            let weight = cost::weight(letters(line.text)) as f32;
            (there, total) = (there + weight * likeness * likeness, total + weight);
        }
        place.facts().likeness = there / total;
        self.name_wrong_lines(place, &wrong);
    }

    /// `wrong` has each line that does not match, with its row and how alike they are.
    fn name_wrong_lines(
        &self,
        place: &mut Place<'s>,
        wrong: &[(&Quoted<'s>, Option<Row<'s>>, f32)],
    ) {
        let misquotes = wrong.iter().filter(|(_, row, _)| row.is_some()).count();
        let gaps = place.faults.iter().filter(|fault| fault.slip == Slip::Skipped).count();
        let is_supported = misquotes <= cost::MOST_MISQUOTES
            && place.right_letters >= cost::LETTERS_OF_EVIDENCE * (misquotes + gaps);
        let right_each = (self.pairs.len() - misquotes) / misquotes.max(1);
        let required = cost::required_similarity(right_each, place.right_letters);
        for &(line, row, likeness) in wrong {
            let Some(row) = row.filter(|_| likeness >= cost::ALIKE) else {
                place.add(
                    if line.is_removed { Slip::GoneLine } else { Slip::UnlikeLine },
                    place.span,
                );
                continue;
            };
            let slip = if line.is_removed {
                let stands_alone = place.right_letters < cost::LETTERS_OF_EVIDENCE;
                let is_another = stands_alone && is_lookalike(line.text, row.content);
                if is_another { Slip::Lookalike } else { Slip::ChangedLine }
            } else if is_supported && likeness >= required && self.is_misquote(line, row) {
                Slip::Misquote
            } else {
                Slip::OtherLine
            };
            place.add(slip, row.span());
            if indentation(row.content) != indentation(line.text) {
                place.add(Slip::Indentation, row.span());
            }
        }
        if let Some(gap) = place.fault(Slip::Skipped).copied().filter(|_| !is_supported) {
            place.add(Slip::UnclearGap, gap.rows);
        }
    }

    /// Whether the line can only be a harmless, bad copy of the row.
    fn is_misquote(&self, line: &Quoted<'s>, row: Row<'s>) -> bool {
        let digits = |line: &'s [u8]| line.iter().filter(|byte| byte.is_ascii_digit());
        let names_a_section = self.language.is_prose() && Heading::of(row.content).is_some();
        self.language.differs_harmlessly(self.searcher.text, line.text, row)
            && digits(line.text).eq(digits(row.content))
            && !names_a_section
            // A line that occurs anywhere in the file is a true quotation of some other place.
            && !self.searcher.occurs_anywhere(line.text)
    }
}
