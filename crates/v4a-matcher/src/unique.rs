//! Placement that must be certain.
//!
//! Each hunk first gets all its places ([`finder`]), repaired if it has none ([`repair`]). Then the
//! sequence and the anchors narrow them ([`order`]). What is left must give one result.

mod finder;
mod header;
mod order;
mod repair;
mod scope;
mod slot;
mod suspicion;

use v4a_parser::{Hunk, LineKind};

use self::finder::SlotFinder;
pub(crate) use self::header::split_numbers;
use self::slot::Slot;
use crate::indent::{IndentMap, indentation};
use crate::search::Searcher;
use crate::text::Text;
use crate::{Edit, HunkError, HunkErrorKind, MatchOptions, Note, Placed, Placement, Tier, edit};

pub(crate) fn place<'s>(
    searcher: &'s Searcher<'s>,
    hunks: &'s [Hunk<'s>],
    options: &'s MatchOptions,
) -> Result<Placed, Vec<HunkError>> {
    let (placed, is_shifted) = place_from(Tier::Exact, searcher, hunks, options)?;
    // If one hunk has slipped sideways, another may match exactly only because it has slipped too.
    if is_shifted && placed.hunks.iter().any(|hunk| hunk.tier < Tier::Whitespace) {
        let (loosely, _) = place_from(Tier::Whitespace, searcher, hunks, options)?;
        let pairs = placed.hunks.iter().zip(&loosely.hunks).enumerate();
        let errors: Vec<_> = pairs
            .filter(|(_, (a, b))| a.line != b.line)
            .map(|(index, (a, b))| HunkErrorKind::two_places(a.line, b.line).of(index))
            .collect();
        if !errors.is_empty() {
            return Err(errors);
        }
    }
    Ok(placed)
}

/// Ranks all tiers up to `strictest` alike. Also returns whether any hunk's indentation is shifted.
fn place_from<'s>(
    strictest: Tier,
    searcher: &'s Searcher<'s>,
    hunks: &'s [Hunk<'s>],
    options: &'s MatchOptions,
) -> Result<(Placed, bool), Vec<HunkError>> {
    let text = searcher.text;
    let mut finder = SlotFinder::new(searcher, hunks, strictest, options);
    let (mut slots, mut errors) = (Vec::<Slot<'_>>::with_capacity(hunks.len()), Vec::new());
    for index in 0..hunks.len() {
        let anchor = slots.last().filter(|slot| slot.index + 1 == index && !slot.changes());
        match finder.find(index, anchor) {
            Ok(slot) => slots.push(slot),
            Err(kind) => errors.push(kind.of(index)),
        }
    }
    let applied = |error: &HunkError| matches!(error.kind, HunkErrorKind::AlreadyApplied(_));
    if errors.iter().any(applied) {
        return Err(errors);
    }
    let choices = order::choose(searcher, &mut slots, options).unwrap_or_else(|more| {
        errors.extend(more);
        Vec::new()
    });
    if errors.is_empty() && slots.iter().any(|slot| slot.notes.contains(&Note::OutOfOrder)) {
        // The disorder may come from a hunk that lost a blank line and so matches somewhere else.
        errors.extend(slots.iter().filter_map(|slot| Some(finder.rival(slot)?.of(slot.index))));
    }
    if errors.is_empty() {
        errors = scope::strays(searcher, &mut finder, &slots, &choices, options);
    }
    if errors.is_empty() && options.already_applied {
        errors = suspicion::all_would_repeat(searcher, &slots, &choices);
    }
    let placed =
        if errors.is_empty() { build(text, slots, &choices, options) } else { Err(errors) };
    placed.map_err(|mut errors| {
        errors.sort_by_key(|error| error.hunk);
        errors
    })
}

fn build(
    text: &Text<'_>,
    slots: Vec<Slot<'_>>,
    choices: &[usize],
    options: &MatchOptions,
) -> Result<(Placed, bool), Vec<HunkError>> {
    let mut maps: Vec<_> =
        slots.iter().zip(choices).map(|(slot, at)| slot.indent(text, *at, options)).collect();
    for at in (1..slots.len()).filter(|at| slots[*at].inserts_after_context()) {
        if let Some(map) = slots[at].anchors_indent(text, &slots[at - 1], choices[at - 1], options)
        {
            maps[at] = Some(map);
        }
    }
    let habit = maps.iter().flatten().find(|map| map.is_style_only());
    let (mut placed, mut errors) = (Placed::default(), Vec::new());
    let mut owners = Vec::new();
    for ((slot, &choice), map) in slots.into_iter().zip(choices).zip(&maps) {
        let (start, lines) = (slot.spans[choice].start, slot.lines(choice));
        let line = text.line_number(start);
        let Some(mut map) = map.as_ref() else {
            errors.push(HunkErrorKind::UnclearIndentation(line).of(slot.index));
            continue;
        };
        let shows_style = |line: &v4a_parser::Line<'_>| {
            line.kind != LineKind::Added && !indentation(line.text.as_bytes()).is_empty()
        };
        if let Some(habit) =
            habit.filter(|_| *map == IndentMap::Same && !lines.iter().any(shows_style))
        {
            map = habit;
        }
        edit::push_hunk(text, start, lines, map, options, &mut placed.edits);
        owners.resize(placed.edits.len(), slot.index);
        let tier = slot.tier_at(text, choice, options);
        let mut notes = slot.repairs(text, choice);
        notes.extend((tier != Tier::Exact).then_some(Note::Loose(tier)));
        notes.extend((*map == IndentMap::Unknown).then_some(Note::IndentationKept));
        notes.extend((*map != IndentMap::Same && map.changes(lines)).then_some(Note::Reindented));
        placed.hunks.push(Placement { line, tier, notes });
    }
    if errors.is_empty() {
        errors = overlaps(text, &placed, &owners);
    }
    let is_shifted = maps.iter().flatten().any(IndentMap::is_shift);
    if errors.is_empty() { Ok((placed, is_shifted)) } else { Err(errors) }
}

/// Finds hunks that change the same lines, or that insert at one point in no certain order.
fn overlaps(text: &Text<'_>, placed: &Placed, owners: &[usize]) -> Vec<HunkError> {
    let reordered = |hunk: usize| {
        let notes = &placed.hunks[hunk].notes;
        notes.contains(&Note::OutOfOrder) || notes.contains(&Note::SharedContext)
    };
    if !(0..placed.hunks.len()).any(reordered) {
        return Vec::new();
    }
    let mut edits: Vec<(&Edit, usize)> = placed.edits.iter().zip(owners.iter().copied()).collect();
    edits.sort_by_key(|(edit, _)| (edit.range.start, edit.range.end));
    let mut errors: Vec<HunkError> = Vec::new();
    let mut furthest: Option<(&Edit, usize)> = None;
    for (edit, owner) in edits {
        if let Some((before, other)) = furthest {
            let (other, hunk) = (other.min(owner), other.max(owner));
            let same_point = edit.range == before.range && (other + 1..=hunk).any(reordered);
            if edit.range.start < before.range.end || same_point {
                let line = text.line_number(edit.range.start);
                errors.push(HunkErrorKind::Overlap { other, line }.of(hunk));
            }
        }
        if furthest.is_none_or(|(before, _)| edit.range.end >= before.range.end) {
            furthest = Some((edit, owner));
        }
    }
    errors.sort_by_key(|error| error.hunk);
    errors.dedup_by_key(|error| error.hunk);
    errors
}
