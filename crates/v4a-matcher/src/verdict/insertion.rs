//! Hunks without old lines: they go directly after their anchor, or else at the end of the file.

use v4a_parser::LineKind;

use super::Stop;
use crate::align::{Aligner, Candidate, without_last_blank};
use crate::cost::{Budget, Slip};
use crate::error::HunkErrorKind;
use crate::slot::{Rule, Slot};
use crate::text::Span;
use crate::tier::Tier;

pub(super) fn place<'s>(
    aligner: &Aligner<'s>,
    slot: &mut Slot<'s>,
    anchor: Option<&Slot<'s>>,
    is_only_hunk: bool,
) -> Result<(), Stop<'s>> {
    let text = aligner.text;
    let last_line = || text.line_number(text.end()) - 1;
    let points: Vec<_> = match (&slot.scopes, anchor, slot.numbers) {
        _ if slot.hunk.end_of_file || text.start == text.end() => Vec::new(),
        (Some(scopes), ..) => {
            scopes.blocks.iter().filter_map(|block| Some(text.row(block.start)?.next)).collect()
        }
        (None, Some(anchor), _) => {
            anchor.spans[anchor.open.clone()].iter().map(|span| span.end).collect()
        }
        (None, None, Some((line, _))) if line != last_line() => {
            return Err(slot.refusal(HunkErrorKind::OnlyNumbers(line)).into());
        }
        (None, None, None) if !is_only_hunk => {
            return Err(slot.refusal(HunkErrorKind::NoContext).into());
        }
        (None, None, _) => Vec::new(),
    };
    aligner.budget.spend(Budget::PLACE * points.len(), points.first().copied().unwrap_or(0))?;
    if points.is_empty() {
        (slot.spans, slot.rule) = ([Span::empty_at(text.end())].into(), Rule::Appends);
    } else {
        slot.spans = points.into_iter().map(Span::empty_at).collect();
    }
    (slot.open, slot.tier) = (0..slot.spans.len(), Tier::Exact);
    Ok(())
}

/// Places a hunk whose only old lines are blank lines that the file lacks.
pub(super) fn place_without_blank_lines<'s>(
    aligner: &Aligner<'s>,
    slot: &mut Slot<'s>,
    anchor: Option<&Slot<'s>>,
) -> Result<(), Stop<'s>> {
    place(aligner, slot, anchor, true)?;
    let mut lines = without_last_blank(&slot.hunk.lines).unwrap_or_else(|| slot.hunk.lines.clone());
    lines.retain(|line| line.kind == LineKind::Added);
    aligner.budget.spend(Budget::PLACE * lines.len() * slot.spans.len(), slot.spans[0].start)?;
    let candidate = |span: &Span| {
        let mut candidate = Candidate::flawless(*span, lines.clone());
        candidate.add(Slip::LastBlank, span.start, None);
        candidate
    };
    slot.offer(slot.spans.iter().map(candidate).collect());
    Ok(())
}
