//! Turns each hunk's place into its edits and notes, and refuses what only the edits can show.

mod edits;
mod habits;
mod indentation;
mod neighbours;

use std::borrow::Cow;

use v4a_parser::{Line, LineKind};

pub(crate) use self::edits::{combined, placement};
use self::indentation::Indentation;
use crate::cost::{Slip, Slips};
use crate::error::HunkErrorKind;
use crate::language::{IndentMap, Indents, anchor_row, indentation, outside_blocks, texts};
use crate::locate::{Order, Place, Refusal, Shortlist, has_kind, tier_at};
use crate::options::MatchOptions;
use crate::placed::{Note, Placement};
use crate::text::{Budget, Edit, Row, Text, Tier, is_blank, letters, splice};

pub(crate) struct Rewriter<'a, 's> {
    pub(crate) text: &'a Text<'s>,
    pub(crate) options: &'a MatchOptions,
    pub(crate) budget: &'a Budget,
}

#[derive(Default)]
pub(crate) struct Rewritten<'s> {
    pub(crate) placements: Vec<Placement>,
    pub(crate) refusals: Vec<Refusal<'s>>,
    /// Whether some hunk is further left or right than the file's lines.
    pub(crate) has_shift: bool,
}

/// A hunk at one of its places.
struct Chosen<'a, 's> {
    list: &'a Shortlist<'s>,
    place: &'a Place<'s>,
    lines: &'a [Line<'s>],
    tier: Tier,
}

impl<'s> Rewriter<'_, 's> {
    /// Each hunk goes to its first open place.
    pub(crate) fn rewrite(&self, lists: &[Shortlist<'s>]) -> Rewritten<'s> {
        let chosen: Vec<_> = lists.iter().map(|list| self.at(list, list.open.start)).collect();
        let anchor_of = |at: usize| {
            let list = &lists[at];
            (list.order == Order::AfterAnchor && list.scopes.is_none()).then(|| &chosen[at - 1])
        };
        let indentation = |(at, hunk)| {
            let as_anchor =
                anchor_of(at).and_then(|anchor| self.as_anchor_is_indented(hunk, anchor));
            as_anchor.or_else(|| self.indentation(hunk))
        };
        let indentations: Vec<_> = chosen.iter().enumerate().map(indentation).collect();
        let maps = || indentations.iter().flatten().flat_map(Indentation::maps);
        let style = maps().find(|map| map.is_style());
        let mut done =
            Rewritten { has_shift: maps().any(IndentMap::is_shift), ..Default::default() };
        for (at, (hunk, indentation)) in chosen.iter().zip(&indentations).enumerate() {
            let indentation = indentation.clone().and_then(|own| self.with_style(hunk, own, style));
            match self.placement(hunk, anchor_of(at), indentation) {
                Ok(placement) => done.placements.push(placement),
                Err(kind) => done.refusals.push(hunk.list.refusal(kind, hunk.list.open_places())),
            }
        }
        done
    }

    /// Whether this place and the next give the same text. Without budget to tell, they do not.
    pub(crate) fn has_same_result(&self, list: &Shortlist<'s>, choice: usize) -> bool {
        let Self { text, options, budget } = *self;
        let region = list.span(choice).start..list.span(choice + 1).end;
        let result = |choice: usize| {
            let (hunk, start) = (self.at(list, choice), list.span(choice).start);
            let lines =
                self.indentation(&hunk)?.apply(text, options.language, start, hunk.lines)?;
            let mut edits = edits::edits(text, options, start, &lines, None);
            if region.end == text.end() && text.is_unterminated() {
                edits::terminate(text, &mut edits, options);
            }
            Some(splice(text.bytes, region.clone(), &edits))
        };
        budget.read(region.len() + 8 * list.hunk.lines.len(), region.start).is_ok()
            && result(choice).is_some_and(|first| Some(first) == result(choice + 1))
    }

    fn at<'a>(&self, list: &'a Shortlist<'s>, choice: usize) -> Chosen<'a, 's> {
        let (place, lines) = (&list.places[choice], list.places[choice].lines(list.hunk));
        Chosen { list, place, lines, tier: tier_at(self.text, place.span.start, lines) }
    }

    fn needs_indenting(&self, hunk: &Chosen<'_, 's>) -> bool {
        hunk.tier >= Tier::Whitespace || hunk.place.has(Slip::Indentation)
    }

    fn indentation(&self, hunk: &Chosen<'_, 's>) -> Option<Indentation> {
        if !self.needs_indenting(hunk) {
            return Some(Indentation::AS_WRITTEN);
        }
        Indentation::infer(self.text, hunk.place.span.start, hunk.lines)
    }

    /// An insertion takes the map of the anchor hunk before it, if that brings its first line level
    /// with the line below. Anchors are often written without indentation.
    fn as_anchor_is_indented(
        &self,
        hunk: &Chosen<'_, 's>,
        anchor: &Chosen<'_, 's>,
    ) -> Option<Indentation> {
        let (own, span) = (hunk.list.hunk, anchor.place.span);
        if own.old_lines().next().is_some() || !self.needs_indenting(anchor) {
            return None;
        }
        let both = Indentation::infer(self.text, span.start, &[anchor.lines, &own.lines].concat())?;
        let first =
            both.maps().first()?.map(indentation(texts(&own.lines, LineKind::Added).next()?))?;
        let below = self.text.filled_rows(span.end).next()?;
        both.maps()
            .first()
            .filter(|_| first == indentation(below.content))
            .cloned()
            .map(Indentation::Even)
    }

    /// A hunk whose old lines are not indented writes levels as the file's other hunks do.
    fn with_style(
        &self,
        hunk: &Chosen<'_, 's>,
        own: Indentation,
        style: Option<&IndentMap>,
    ) -> Option<Indentation> {
        let shows_style = |line: &Line<'_>| {
            line.kind != LineKind::Added && !indentation(line.text.as_bytes()).is_empty()
        };
        if own != Indentation::AS_WRITTEN || hunk.lines.iter().any(shows_style) {
            return Some(own);
        } else if let Some(style) = style {
            return Some(Indentation::Even(style.clone()));
        }
        // A hunk that has slipped once is not trusted with levels that the file lacks.
        let is_doubted = hunk.place.repairs() != Slips::NONE;
        let is_foreign =
            is_doubted && habits::has_foreign_levels(self.text, hunk.place.span.start, hunk.lines);
        (!is_foreign).then_some(own)
    }

    fn placement(
        &self,
        hunk: &Chosen<'_, 's>,
        anchor: Option<&Chosen<'_, 's>>,
        indentation: Option<Indentation>,
    ) -> Result<Placement, HunkErrorKind> {
        let (&Self { text, options, .. }, &Chosen { list, place, tier, .. }) = (self, hunk);
        let line = || text.line_number(place.span.start);
        if self.may_remove_a_twin(hunk) {
            return Err(HunkErrorKind::RemovesAtOtherDepth(line()));
        }
        let lines = indentation
            .as_ref()
            .and_then(|it| it.apply(text, options.language, place.span.start, hunk.lines));
        let lines = lines.ok_or_else(|| HunkErrorKind::UnclearIndentation(line()))?;
        let start = self.start_outside_blocks(hunk, anchor, &lines)?;
        let is_reindented = matches!(lines, Cow::Owned(_));
        let is_uneven = matches!(indentation, Some(Indentation::ByRun(_)));
        let mut notes = list.notes.clone();
        notes.extend(list.scopes.as_ref().filter(|it| it.by_prefix).map(|_| Note::HeaderPrefix));
        notes.extend(
            place.faults.iter().filter_map(|it| note(it.slip, text.line_number(it.rows.start))),
        );
        notes.dedup();
        let others = [
            (tier != Tier::Exact, Note::Loose(tier)),
            (is_uneven && !is_reindented, Note::IndentationKept),
            (is_reindented, Note::Reindented),
            (start != place.span.start, Note::BelowBlock),
        ];
        notes.extend(others.into_iter().filter_map(|(holds, note)| holds.then_some(note)));
        Ok(Placement {
            notes,
            is_uneven,
            ..placement(text, options, list.hunk, (start, tier), &lines)
        })
    }

    /// Whether the hunk only removes lines that the file has at another depth. Once the lines that
    /// were meant are gone, a second sending would find just such a copy.
    fn may_remove_a_twin(&self, hunk: &Chosen<'_, 's>) -> bool {
        let adds_text =
            |line: &Line<'_>| line.kind == LineKind::Added && !line.text.trim().is_empty();
        if !self.needs_indenting(hunk)
            || hunk.list.anchor.is_some()
            || !has_kind(hunk.lines, LineKind::Removed)
            || hunk.lines.iter().any(adds_text)
        {
            return false;
        }
        // A brace is below every copy, and so is no context.
        let mut worded = hunk.lines.iter().filter(|line| letters(line.text.as_bytes()) > 0);
        let lacks_context = worded.all(|line| line.kind == LineKind::Removed);
        let indents = Indents::new(self.text, hunk.place.span.start, hunk.lines);
        (lacks_context || self.has_only_removed_lines_elsewhere(hunk))
            && indents.expanded_tab().is_none()
    }

    /// Whether the context has just the file's indentation, and the first removed line has not. One
    /// space does not count, since a line's prefix is easily taken for it.
    fn has_only_removed_lines_elsewhere(&self, hunk: &Chosen<'_, 's>) -> bool {
        let lines = hunk.lines.iter().filter(|line| !line.text.trim().is_empty());
        let rows = self.text.rows(hunk.place.span.start).filter(|row| !is_blank(row.content));
        let mut is_removed_elsewhere = None;
        for (line, row) in lines.zip(rows) {
            let written = indentation(line.text.as_bytes());
            let actual = indentation(row.content);
            if line.kind == LineKind::Context && written != actual {
                return false;
            } else if line.kind == LineKind::Removed {
                let is_near = |one: &[u8], other: &[u8]| one.strip_prefix(b" ") == Some(other);
                let is_level =
                    written == actual || is_near(written, actual) || is_near(actual, written);
                is_removed_elsewhere.get_or_insert(!is_level);
            }
        }
        is_removed_elsewhere == Some(true)
    }

    /// Where the hunk starts. Lines inserted under an anchor may have to go below its block.
    fn start_outside_blocks(
        &self,
        hunk: &Chosen<'_, 's>,
        anchor: Option<&Chosen<'_, 's>>,
        lines: &[Line<'_>],
    ) -> Result<usize, HunkErrorKind> {
        let (text, point) = (self.text, hunk.place.span.start);
        let row: Option<Row<'_>> = match anchor {
            _ if point < hunk.place.span.end || hunk.list.order == Order::Appends => None,
            Some(anchor) => anchor_row(text, anchor.place.span),
            None => text.rows_above(point).next(),
        };
        let Some(row) = row else { return Ok(point) };
        let start = outside_blocks(text, row, point, lines);
        let start = start.ok_or_else(|| HunkErrorKind::SplitsBlock(text.line_number(row.start)))?;
        let paid = self.budget.read(start.abs_diff(point), point);
        paid.map(|()| start).map_err(|_| HunkErrorKind::TooCostly(text.line_number(point)))
    }
}

/// The note for a slip, unless the tier or the indentation speaks for it.
fn note(slip: Slip, line: usize) -> Option<Note> {
    match slip {
        Slip::BlankLines | Slip::LastBlank => Some(Note::BlankLines),
        Slip::MissingComment => Some(Note::MissingComment(line)),
        Slip::Spacing => Some(Note::Spacing(line)),
        Slip::Dots | Slip::Skipped => Some(Note::Skipped(line)),
        Slip::Misquote => Some(Note::Misquoted(line)),
        _ => None,
    }
}

/// Refuses hunks that change the same lines, or that insert at one point in no certain order.
pub(crate) fn overlaps<'s>(text: &Text<'_>, hunks: &[Placement]) -> Vec<Refusal<'s>> {
    let has_moved = |hunk: usize| {
        let moves = [Note::OutOfOrder, Note::SharedContext, Note::BelowBlock];
        hunks[hunk].notes.iter().any(|note| moves.contains(note))
    };
    if !(0..hunks.len()).any(has_moved) {
        return Vec::new();
    }
    let each =
        hunks.iter().enumerate().flat_map(|(at, hunk)| hunk.edits.iter().map(move |it| (it, at)));
    let mut edits: Vec<(&Edit, usize)> = each.collect();
    edits.sort_by_key(|(edit, _)| (edit.range.start, edit.range.end));
    let (mut refusals, mut furthest) = (Vec::new(), None::<(&Edit, usize)>);
    for (edit, owner) in edits {
        if let Some((before, other)) = furthest {
            let (other, hunk) = (other.min(owner), other.max(owner));
            let same_point = edit.range == before.range && (other + 1..=hunk).any(has_moved);
            if edit.range.start < before.range.end || same_point {
                let line = text.line_number(edit.range.start);
                refusals.push(Refusal::new(hunk, HunkErrorKind::Overlap { other, line }));
            }
        }
        if furthest.is_none_or(|(before, _)| edit.range.end >= before.range.end) {
            furthest = Some((edit, owner));
        }
    }
    refusals
}
