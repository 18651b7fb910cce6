//! Placement that must be certain: locate, decide, rewrite.

use v4a_parser::Hunk;

use crate::cost::{Slip, Slips};
use crate::decide::{self, Evidence};
use crate::error::HunkErrorKind;
use crate::locate::{
    Aligner, Found, Locator, Order, Refusal, Shortlist, is_anchor, new_lines_around,
};
use crate::placed::{Note, Placement};
use crate::rewrite::{Rewriter, overlaps};

/// Every hunk goes through every stage that it can, so that one reply names all that is wrong.
pub(crate) fn place<'s>(
    aligner: &Aligner<'s>,
    hunks: &'s [Hunk<'s>],
) -> Result<Vec<Placement>, Vec<Refusal<'s>>> {
    let Aligner { text, options, budget, .. } = *aligner;
    let (lists, mut refusals) = choose(aligner, hunks, |_| None);
    if refusals.iter().any(|refusal| matches!(refusal.kind, HunkErrorKind::AlreadyApplied(_))) {
        return Err(refusals);
    }
    let mut rewritten = Rewriter { text, options, budget }.rewrite(&lists);
    refusals.append(&mut rewritten.refusals);
    let checks: [&dyn Fn() -> Vec<Refusal<'s>>; 3] =
        [&|| all_applied(aligner, &lists), &|| overlaps(text, &rewritten.placements), &|| {
            moved_by_likely_slips(aligner, hunks, &lists, rewritten.has_shift)
        }];
    for check in checks {
        refusals = if refusals.is_empty() { check() } else { refusals };
    }
    if refusals.is_empty() { Ok(rewritten.placements) } else { Err(refusals) }
}

/// Chooses one place for each hunk that has any. `known` may have a hunk's places already.
fn choose<'s>(
    aligner: &Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    known: impl Fn(usize) -> Option<Shortlist<'s>>,
) -> (Vec<Shortlist<'s>>, Vec<Refusal<'s>>) {
    let Aligner { text, options, budget, .. } = *aligner;
    let mut locator = Locator::new(aligner, hunks);
    let (mut lists, mut refusals) = (Vec::<Shortlist<'s>>::with_capacity(hunks.len()), Vec::new());
    for (index, hunk) in hunks.iter().enumerate() {
        let anchor = lists.last().filter(|it| it.index + 1 == index && is_anchor(it.hunk));
        match known(index)
            .map_or_else(|| shortlist(aligner, &mut locator, (index, hunk), anchor), Ok)
        {
            Ok(list) => lists.push(list),
            Err(refusal) => refusals.push(refusal),
        }
    }
    // If part of the patch is a repeat, what is left of it says nothing about order.
    if !refusals.iter().any(|refusal| matches!(refusal.kind, HunkErrorKind::AlreadyApplied(_))) {
        let rewriter = Rewriter { text, options, budget };
        let has_same_result = &|list: &_, choice| rewriter.has_same_result(list, choice);
        let hint = &mut |list: &_| locator.hint(list);
        let mut evidence = Evidence { text, options, budget, has_same_result, hint };
        refusals.extend(decide::choose(&mut evidence, &mut lists));
    }
    (lists, refusals)
}

/// The places of one hunk that only the order of the hunks can tell apart.
pub(crate) fn shortlist<'s>(
    aligner: &Aligner<'s>,
    locator: &mut Locator<'_, 's>,
    (index, hunk): (usize, &'s Hunk<'s>),
    anchor: Option<&Shortlist<'s>>,
) -> Result<Shortlist<'s>, Refusal<'s>> {
    let Aligner { text, options, budget, .. } = *aligner;
    let mut attempt = |by_prefix| {
        let mut list = Shortlist::new(index, hunk);
        let found = locator.locate(&mut list, anchor, by_prefix);
        let Found::Rivals(rivals) = found.map_err(|stop| list.stopped(text, stop))? else {
            return Ok(list);
        };
        let decided = decide::decide(hunk, options, list.above_anchor, rivals);
        list.offer(decided.map_err(|verdict| decide::refusal(text, &list, verdict))?);
        if let Some(scopes) =
            list.scopes.clone().filter(|it| !it.opens_block && list.order != Order::Nearest)
        {
            list.keep_nearest(text, budget, &scopes).map_err(|stop| list.stopped(text, stop))?;
        }
        Ok(list)
    };
    match attempt(false) {
        // The header may be a shortened form of a line further up.
        Err(Refusal { kind: HunkErrorKind::AboveAnchor(_), scopes: Some(_), .. }) => attempt(true),
        other => other,
    }
}

/// Refuses the hunks if each would only add lines that are already around its place.
fn all_applied<'s>(aligner: &Aligner<'s>, lists: &[Shortlist<'s>]) -> Vec<Refusal<'s>> {
    let refusal = |list: &Shortlist<'s>| {
        let new = new_lines_around(aligner.searcher, list, &list.open_places()[0])?;
        Some(list.refusal(
            HunkErrorKind::AlreadyApplied(aligner.text.line_number(new.start)),
            list.open_places(),
        ))
    };
    let changing = lists.iter().filter(|list| !is_anchor(list.hunk));
    changing.map(refusal).collect::<Option<_>>().unwrap_or_default()
}

/// A slip in one hunk is likely to be in the others too, and may be why one of them fits exactly
/// where it does. So they are placed again with that slip costing nothing, and none may move.
fn moved_by_likely_slips<'s>(
    aligner: &Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    lists: &[Shortlist<'s>],
    has_shift: bool,
) -> Vec<Refusal<'s>> {
    // Disorder may come from a hunk that lost a blank line, or that left its header.
    let has_disorder = lists.iter().any(|list| list.notes.contains(&Note::OutOfOrder));
    let of_disorder = [Slip::BlankLines, Slip::BeyondScope].into_iter().filter(|_| has_disorder);
    let likely = Slips::of(of_disorder.chain(has_shift.then_some(Slip::Indentation)));
    if likely == Slips::NONE || hunks.len() == 1 {
        return Vec::new();
    }
    let (text, lenient) =
        (aligner.text, Aligner::new(aligner.searcher, aligner.options, aligner.budget, likely));
    let repaired =
        |index: usize| Some(&lists[index]).filter(|it| it.open_places()[0].is_aligned()).cloned();
    let (again, mut refusals) = choose(&lenient, hunks, repaired);
    for other in &again {
        let list = &lists[other.index];
        if list.changed(text, list.open.start) != other.changed(text, other.open.start) {
            let mut places = [list, other].map(|it| it.open_places()[0].clone());
            places.sort_by_key(|place| place.span);
            refusals.push(decide::ambiguous(text, list, &places));
        }
    }
    refusals
}
