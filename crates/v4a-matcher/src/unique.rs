//! Placement that must be certain.
//!
//! Each hunk gets its cheapest places ([`crate::verdict`]). Their order and anchors narrow those
//! ([`crate::sequence`]), and what is left must give one result ([`crate::render`]).

use v4a_parser::Hunk;

use crate::align::Aligner;
use crate::cost::{Slip, Slips};
use crate::error::HunkErrorKind;
use crate::placed::{Note, Placed};
use crate::render::{Rendered, render};
use crate::sequence;
use crate::slot::{Refusal, Slot};
use crate::verdict::Judge;

pub(crate) fn place<'s>(
    aligner: &Aligner<'s>,
    hunks: &'s [Hunk<'s>],
) -> Result<Placed, Vec<Refusal<'s>>> {
    let mut slots = judge_all(aligner, hunks, |_| None)?;
    let choices = sequence::choose(aligner, &mut slots)?;
    let Rendered { placed, has_shift } = render(aligner, &slots, &choices)?;
    // A slip in one hunk is likely to be in the others too, and may be why one of them fits exactly
    // where it does. Disorder may come from a hunk that lost a blank line, or left its header.
    let has_note = |note| placed.hunks.iter().any(|hunk| hunk.notes.contains(&note));
    let disorder =
        [Slip::BlankLines, Slip::BeyondScope].into_iter().filter(|_| has_note(Note::OutOfOrder));
    let likely = Slips::of(disorder.chain(has_shift.then_some(Slip::Indentation)));
    if likely != Slips::default() && hunks.len() > 1 {
        refuse_if_moved_by(likely, aligner, hunks, &slots, &choices)?;
    }
    Ok(placed)
}

/// Judges each hunk for which `known` has no slot.
fn judge_all<'s>(
    aligner: &Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    known: impl Fn(usize) -> Option<Slot<'s>>,
) -> Result<Vec<Slot<'s>>, Vec<Refusal<'s>>> {
    let mut judge = Judge::new(aligner, hunks);
    let (mut slots, mut refusals) = (Vec::with_capacity(hunks.len()), Vec::new());
    for index in 0..hunks.len() {
        match known(index).map_or_else(|| judge.slot(index, slots.last()), Ok) {
            Ok(slot) => slots.push(slot),
            Err(refusal) => refusals.push(refusal),
        }
    }
    if refusals.is_empty() {
        return Ok(slots);
    }
    // One reply should name all that is wrong, unless the whole patch is a repeat.
    if !refusals.iter().any(|refusal| matches!(refusal.kind, HunkErrorKind::AlreadyApplied(_))) {
        refusals.extend(sequence::choose(aligner, &mut slots).err().into_iter().flatten());
    }
    Err(refusals)
}

/// Places the hunks again with the `free` slips costing nothing. None may land elsewhere.
fn refuse_if_moved_by<'s>(
    free: Slips,
    aligner: &Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    slots: &[Slot<'s>],
    choices: &[usize],
) -> Result<(), Vec<Refusal<'s>>> {
    let lenient = Aligner::new(aligner.searcher, aligner.options, aligner.budget, free);
    let aligned =
        |index: usize| Some(&slots[index]).filter(|slot| !slot.candidates.is_empty()).cloned();
    let mut again = judge_all(&lenient, hunks, aligned)?;
    let others = sequence::choose(&lenient, &mut again)?;
    let moved = (0..slots.len()).filter_map(|at| {
        let mut spans = [slots[at].spans[choices[at]], again[at].spans[others[at]]];
        let has_moved = slots[at].changed(aligner.text, choices[at])
            != again[at].changed(aligner.text, others[at]);
        spans.sort_unstable();
        has_moved.then(|| sequence::ambiguous(aligner.text, &slots[at], &spans))
    });
    let refusals: Vec<_> = moved.collect();
    if refusals.is_empty() { Ok(()) } else { Err(refusals) }
}
