//! Turns the chosen places into edits and notes, and refuses what only the edits can show.

use v4a_parser::{Line, LineKind};

use crate::align::Aligner;
use crate::cost::Slip;
use crate::edit;
use crate::error::HunkErrorKind;
use crate::indent::{IndentMap, has_foreign_levels};
use crate::placed::{Edit, Note, Placed, Placement};
use crate::placeholder;
use crate::scope::anchor_row;
use crate::shape::indentation;
use crate::sibling::outside_blocks;
use crate::slot::{Refusal, Rule, Slot, is_anchor};
use crate::text::{Row, Span, Text};
use crate::tier::{Tier, is_blank};

pub(crate) struct Rendered {
    pub(crate) placed: Placed,
    /// Whether some hunk stands further left or right than the file's lines.
    pub(crate) has_shift: bool,
}

pub(crate) fn render<'s>(
    aligner: &Aligner<'s>,
    slots: &[Slot<'s>],
    choices: &[usize],
) -> Result<Rendered, Vec<Refusal<'s>>> {
    let Aligner { text, options, .. } = *aligner;
    let maps: Vec<_> = (0..slots.len()).map(|at| indent_map(aligner, slots, choices, at)).collect();
    let style = maps.iter().flatten().find(|map| map.is_style());
    let (mut placed, mut refusals, mut owners) = (Placed::default(), Vec::new(), Vec::new());
    placed.hunks.reserve(slots.len());
    for (at, ((slot, &choice), map)) in slots.iter().zip(choices).zip(&maps).enumerate() {
        let (span, lines) = (slot.spans[choice], slot.lines(choice));
        let shows_style = |line: &Line<'_>| {
            line.kind != LineKind::Added && !indentation(line.text.as_bytes()).is_empty()
        };
        let map = match (map, style) {
            (Some(IndentMap::Same), _) if lines.iter().any(shows_style) => map.as_ref(),
            (Some(IndentMap::Same), Some(style)) => Some(style),
            // A hunk that has slipped once is not trusted with levels that the file lacks.
            (Some(IndentMap::Same), None) if options.reindent && slot.is_repaired(choice) => {
                map.as_ref().filter(|_| !has_foreign_levels(text, span.start, lines))
            }
            _ => map.as_ref(),
        };
        let Some(map) = map else {
            let kind = HunkErrorKind::UnclearIndentation(text.line_number(span.start));
            refusals.push(Refusal {
                likeliest: slot.candidates.get(choice).cloned().map(Box::new),
                ..slot.refusal(kind)
            });
            continue;
        };
        let start = match inserted_under(text, slots, choices, at) {
            Some(anchor) => outside_blocks(aligner, anchor, span.start, lines, map),
            None => Ok(span.start),
        };
        let start = start.unwrap_or_else(|kind| {
            refusals.push(slot.refusal(kind));
            span.start
        });
        edit::push_hunk(text, start, lines, map, options, &mut placed.edits);
        owners.resize(placed.edits.len(), slot.index);
        let tier = slot.tier_at(text, choice);
        let mut notes = notes(text, slot, choice, tier, map);
        notes.extend((start != span.start).then_some(Note::BelowBlock));
        let has_placeholder = options.placeholders && placeholder::replaces_code(slot.hunk);
        notes.extend(has_placeholder.then_some(Note::Placeholder));
        placed.hunks.push(Placement { line: text.line_number(start), tier, notes });
    }
    if refusals.is_empty() && options.already_applied {
        refusals = all_would_repeat(aligner, slots, choices);
    }
    if refusals.is_empty() {
        refusals = overlaps(text, &placed, &owners);
    }
    let has_shift = maps.iter().flatten().any(IndentMap::is_shift);
    if refusals.is_empty() { Ok(Rendered { placed, has_shift }) } else { Err(refusals) }
}

fn notes(
    text: &Text<'_>,
    slot: &Slot<'_>,
    choice: usize,
    tier: Tier,
    map: &IndentMap,
) -> Vec<Note> {
    let mut notes = slot.notes.clone();
    notes
        .extend(slot.scopes.as_ref().filter(|scopes| scopes.by_prefix).map(|_| Note::HeaderPrefix));
    let faults = slot.candidates.get(choice).into_iter().flat_map(|candidate| &candidate.faults);
    notes.extend(faults.filter_map(|fault| {
        let line = text.line_number(fault.offset);
        match fault.slip {
            Slip::BlankLines | Slip::LastBlank => Some(Note::BlankLines),
            Slip::MissingComment => Some(Note::MissingComment(line)),
            Slip::Spacing => Some(Note::Spacing(line)),
            Slip::Dots | Slip::Skipped => Some(Note::Skipped(line)),
            Slip::Misquote => Some(Note::Misquoted(line)),
            // The tier, the map and other notes speak for these.
            Slip::LongGap
            | Slip::Loose
            | Slip::Indentation
            | Slip::UnevenIndentation
            | Slip::BeyondScope => None,
            // No chosen place has these.
            Slip::OtherLine
            | Slip::UnlikeLine
            | Slip::ChangedLine
            | Slip::GoneLine
            | Slip::UnclearBlankLines
            | Slip::UnclearGap
            | Slip::LeavesBlock
            | Slip::Applied
            | Slip::NotAtEnd => None,
        }
    }));
    notes.dedup();
    notes.extend((tier != Tier::Exact).then_some(Note::Loose(tier)));
    notes.extend((*map == IndentMap::Unknown).then_some(Note::IndentationKept));
    notes.extend(
        (*map != IndentMap::Same && map.changes(slot.lines(choice))).then_some(Note::Reindented),
    );
    notes
}

/// An insertion takes the map of the hunk of context before it, if that brings its first line level
/// with the line below. Anchors are often written without indentation.
fn indent_map(
    aligner: &Aligner<'_>,
    slots: &[Slot<'_>],
    choices: &[usize],
    at: usize,
) -> Option<IndentMap> {
    let (text, options, slot) = (aligner.text, aligner.options, &slots[at]);
    let is_under_anchor = slot.rule == Rule::AfterAnchor
        && slot.scopes.is_none()
        && slot.hunk.old_lines().next().is_none();
    let anchors_map = || {
        let (anchor, choice) = (&slots[at - 1], choices[at - 1]);
        let span = Some(anchor.spans[choice])
            .filter(|_| anchor.is_reindented(choice) && options.reindent)?;
        let map =
            IndentMap::infer(text, span.start, &[anchor.lines(choice), &slot.hunk.lines].concat())?;
        let below = text.rows(span.end).find(|row| !is_blank(row.content))?;
        let mut first = Vec::new();
        map.write(
            slot.hunk.new_lines().map(str::as_bytes).find(|line| !is_blank(line))?,
            &mut first,
        );
        (indentation(&first) == indentation(below.content)).then_some(map)
    };
    is_under_anchor.then(anchors_map).flatten().or_else(|| slot.indent(text, choices[at], options))
}

/// The line that an insertion's anchor stands for.
fn inserted_under<'t>(
    text: &Text<'t>,
    slots: &[Slot<'_>],
    choices: &[usize],
    at: usize,
) -> Option<Row<'t>> {
    let (slot, span) = (&slots[at], slots[at].spans[choices[at]]);
    match slot.rule {
        _ if span.start < span.end => None,
        Rule::Appends => None,
        Rule::AfterAnchor if slot.scopes.is_none() => {
            anchor_row(text, slots[at - 1].spans[choices[at - 1]])
        }
        Rule::AfterAnchor | Rule::InOrder | Rule::Nearest => text.rows_above(span.start).next(),
    }
}

/// Refuses the hunks if each would only add lines that already stand around its place. Such hunks
/// still fit after they have been applied, because their old lines are part of their new ones.
fn all_would_repeat<'s>(
    aligner: &Aligner<'s>,
    slots: &[Slot<'s>],
    choices: &[usize],
) -> Vec<Refusal<'s>> {
    let Aligner { searcher, text, .. } = *aligner;
    let repeats = |(slot, choice): (&Slot<'s>, &usize)| {
        let (hunk, old) = (slot.hunk, slot.spans[*choice]);
        let growth = hunk.new_lines().count().checked_sub(hunk.old_lines().count());
        let growth =
            growth.filter(|growth| *growth > 0 || slot.tier_at(text, *choice) > Tier::Exact)?;
        let is_below_anchor = old.start == old.end && slot.rule != Rule::Appends;
        let first = if is_below_anchor { old.start } else { text.up(old.start, growth) };
        let pattern =
            searcher.pattern_near(hunk.new_lines(), Span { start: first, end: old.start });
        let new = searcher.matches(&pattern, Tier::Exact, first).next()?;
        let covers = new.start <= old.start && old.end <= new.end;
        covers.then(|| slot.refusal(HunkErrorKind::AlreadyApplied(text.line_number(new.start))))
    };
    let changing = slots.iter().zip(choices).filter(|(slot, _)| !is_anchor(slot.hunk));
    changing.map(repeats).collect::<Option<_>>().unwrap_or_default()
}

/// Finds hunks that change the same lines, or that insert at one point in no certain order.
fn overlaps<'s>(text: &Text<'_>, placed: &Placed, owners: &[usize]) -> Vec<Refusal<'s>> {
    let reordered = |hunk: usize| {
        let moves = [Note::OutOfOrder, Note::SharedContext, Note::BelowBlock];
        placed.hunks[hunk].notes.iter().any(|note| moves.contains(note))
    };
    if !(0..placed.hunks.len()).any(reordered) {
        return Vec::new();
    }
    let mut edits: Vec<(&Edit, usize)> = placed.edits.iter().zip(owners.iter().copied()).collect();
    edits.sort_by_key(|(edit, _)| (edit.range.start, edit.range.end));
    let mut refusals = Vec::new();
    let mut furthest: Option<(&Edit, usize)> = None;
    for (edit, owner) in edits {
        if let Some((before, other)) = furthest {
            let (other, hunk) = (other.min(owner), other.max(owner));
            let same_point = edit.range == before.range && (other + 1..=hunk).any(reordered);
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
