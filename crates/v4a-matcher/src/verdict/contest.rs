//! Lets the candidates for a hunk compete.

use v4a_parser::{Hunk, Line, LineKind};

use super::{Judge, Stop};
use crate::align::{Aligner, Candidate, Quote, Region};
use crate::cost::{self, Exhausted, Slip, Slips};
use crate::error::HunkErrorKind;
use crate::scope::{Scopes, anchor_row, block_end};
use crate::shape::{depth, letters};
use crate::slot::{Refusal, Slot, is_anchor, is_inside, reach};
use crate::text::{Span, Text};
use crate::tier::is_blank;

impl<'s> Judge<'_, 's> {
    /// For a hunk that stands exactly, but beyond its header's scope: the cheaper places inside.
    pub(super) fn rivals_under_header(
        &self,
        slot: &Slot<'s>,
        quotes: &[Quote<'s>],
        scopes: &Scopes,
        exact: Span,
    ) -> Result<Vec<Candidate<'s>>, Stop<'s>> {
        let (text, hull) = (self.aligner.text, scopes.hull());
        // A header that opens no block speaks for the lines down to the match.
        let end = if scopes.blocks.len() == 1 { exact.start } else { text.end() };
        let span = if scopes.opens_block { hull } else { Span { start: hull.start, end } };
        let admits = |candidate: &Candidate<'s>| {
            let is_nearer =
                (span.start..span.end).contains(&reach(text, candidate.span, &candidate.lines));
            let is_own = candidate.cost == 0
                || candidate.span.overlaps(exact) && !candidate.has(Slip::Applied);
            !is_own
                && (is_inside(text, scopes, candidate.span, &candidate.lines)
                    || is_nearer && !scopes.opens_block)
                // Without a block to go by, a line that is merely similar is no rival.
                && (scopes.opens_block || !candidate.is_stale() || candidate.context_letters > 0)
        };
        let beyond = beyond_scope(scopes, quotes);
        let rivals = self.aligner.best(quotes, &Region { span, admits: &admits }, beyond)?;
        match rivals.first() {
            Some(rival) if rival.cost == beyond => Err(slot.rivalry(text, exact, rival).into()),
            _ => Ok(rivals),
        }
    }

    /// The cheapest candidates under `floor`, sorted by cost.
    pub(super) fn candidates(
        &self,
        quotes: &[Quote<'s>],
        scopes: Option<&Scopes>,
        floor: usize,
    ) -> Result<Vec<Candidate<'s>>, Exhausted> {
        let text = self.aligner.text;
        let search = |span: Span, inside: bool| {
            let admits = |candidate: &Candidate<'s>| {
                let Candidate { span, lines, .. } = candidate;
                reach(text, *span, lines) >= floor
                    && scopes.is_some_and(|scopes| is_inside(text, scopes, *span, lines)) == inside
                    && (!candidate.has(Slip::Applied) || shows_its_result(text, candidate))
            };
            self.aligner.best(quotes, &Region { span, admits: &admits }, cost::MOST_COST)
        };
        let below = Span { start: floor, end: text.end() };
        let Some(scopes) = scopes else { return search(below, false) };
        let (mut found, beyond) = (search(scopes.hull(), true)?, beyond_scope(scopes, quotes));
        if found.first().is_none_or(|best| best.cost > beyond) {
            for mut candidate in search(below, false)? {
                let own_cost = candidate.cost;
                candidate.add(Slip::BeyondScope, candidate.span.start, None);
                if candidate.has(Slip::Skipped)
                    && scopes.opens_block
                    && candidate.span.overlaps(scopes.hull())
                {
                    candidate.add(Slip::LeavesBlock, candidate.span.start, None);
                }
                found.push(Candidate { cost: own_cost + beyond, ..candidate });
            }
            found.sort_by_key(|candidate| candidate.cost);
        }
        Ok(found)
    }

    /// The candidates that only the order of the hunks can still tell apart, sorted by place. At
    /// least one can be edited.
    pub(super) fn contenders(
        &self,
        slot: &Slot<'s>,
        mut found: Vec<Candidate<'s>>,
    ) -> Result<Vec<Candidate<'s>>, Refusal<'s>> {
        let (text, options) = (self.aligner.text, self.aligner.options);
        let is_fit = |candidate: &&Candidate<'s>| candidate.obstacle(options).is_none();
        if found.iter().any(|candidate| is_fit(&candidate)) {
            // Two braces side by side do not show that the lines between them were removed.
            found.retain(|candidate| {
                !candidate.has(Slip::Applied)
                    || removes(&candidate.lines)
                    || candidate.context_letters >= cost::LETTERS_PER_REPAIR
            });
        }
        // Context with nothing like the removed line says little if it stands all over the file, or
        // if that line is close by.
        let fit: Vec<_> = found
            .iter()
            .filter(is_fit)
            .map(|candidate| candidate.span)
            .take(cost::COMMON_LINE)
            .collect();
        let is_boilerplate = found.iter().filter(|candidate| candidate.has(Slip::GoneLine)).count()
            > cost::FEW_STALE_PLACES;
        found.retain(|rival| {
            !rival.has(Slip::GoneLine)
                || !fit.iter().any(|span| is_boilerplate || span.overlaps(rival.span))
        });
        // Of two readings of one gap, the one that stays in its block is meant.
        found.retain(|rival| {
            !rival.has(Slip::LeavesBlock) || !fit.iter().any(|span| span.start == rival.span.start)
        });
        let Some(least) = found.first().map(|best| best.cost) else {
            return Err(slot.refusal(HunkErrorKind::not_found(slot.hunk)));
        };
        let mut next = found.split_off(found.partition_point(|candidate| candidate.cost == least));
        // What nobody can see does not make a place less likely. Among such, the stricter tier wins.
        let is_unseen = |candidate: &Candidate<'s>| candidate.slips() == Slips::of([Slip::Loose]);
        if let Some(tier) = found
            .iter()
            .filter(|candidate| is_unseen(candidate))
            .map(|candidate| candidate.tier)
            .min()
        {
            found.retain(|candidate| {
                candidate.has(Slip::Applied) || is_unseen(candidate) && candidate.tier == tier
            });
        }
        let Some(winner) = found.iter().find(is_fit) else {
            let rank =
                |candidate: &Candidate<'s>| (candidate.has(Slip::Applied), candidate.likeness);
            let likeliest = found.iter().reduce(|a, b| if rank(b) > rank(a) { b } else { a });
            return Err(slot.refusal_at(text, likeliest.unwrap_or(&found[0])));
        };
        next.retain(|rival| rival.cost == least + 1 && is_stale_twin(slot.hunk, rival, winner));
        if next.len() <= cost::FEW_STALE_PLACES {
            found.append(&mut next);
        }
        found.sort_by_key(|candidate| candidate.span);
        // Order cannot tell apart places that lie in one another.
        let is_nested = |a: Span, b: Span| a.start == b.start || a.end >= b.end;
        if let Some(pair) = found.windows(2).find(|pair| is_nested(pair[0].span, pair[1].span)) {
            let (own, rival) =
                if is_fit(&&pair[1]) { (&pair[1], &pair[0]) } else { (&pair[0], &pair[1]) };
            return Err(slot.rivalry(text, own.span, rival));
        }
        Ok(found)
    }

    /// After an anchor the nearest match wins, unless the anchor's block holds the result already.
    pub(super) fn refuse_if_applied_in_block(
        &self,
        slot: &Slot<'s>,
        anchor: &Slot<'s>,
    ) -> Result<(), Stop<'s>> {
        let Aligner { text, options, budget, .. } = *self.aligner;
        let (own, above) = (slot.spans[slot.open.start], anchor.spans[anchor.open.start]);
        let is_certain = options.already_applied && anchor.open.len() == 1 && !is_anchor(slot.hunk);
        let end =
            anchor_row(text, above).filter(|_| is_certain).and_then(|row| block_end(text, row));
        let Some(end) = end else { return Ok(()) };
        budget.read(end.saturating_sub(above.start), above.start)?;
        if own.start < end {
            return Ok(());
        }
        let span = Span { start: above.start, end };
        let admits = |candidate: &Candidate<'s>| {
            span.start <= candidate.span.start
                && candidate.span.end <= end
                && shows_its_result(text, candidate)
        };
        let applied =
            self.aligner.best(&[Quote::result(slot.hunk)], &Region { span, admits: &admits }, 1)?;
        applied.first().map_or(Ok(()), |candidate| Err(slot.refusal_at(text, candidate).into()))
    }
}

fn beyond_scope(scopes: &Scopes, quotes: &[Quote<'_>]) -> usize {
    if scopes.opens_block && quotes[0].len() > 1 {
        Slip::BeyondScope.cost()
    } else {
        cost::BEYOND_WEAK_SCOPE
    }
}

/// Whether only the indentation of one bracket puts the hunk's lines after the header's block, and
/// not in it. A sibling that follows the block's own closing bracket is in no such doubt.
pub(super) fn hangs_on_a_bracket(text: &Text<'_>, slot: &Slot<'_>, scopes: &Scopes) -> bool {
    let mut lines = slot.hunk.lines.iter().filter(|line| !is_blank(line.text.as_bytes()));
    let mut quoted = lines.clone().filter(|line| line.kind != LineKind::Added);
    let (Some(bracket), None, 1) = (quoted.next(), quoted.next(), slot.open.len()) else {
        return false;
    };
    let own = bracket.text.as_bytes();
    let is_sibling = lines.next().is_some_and(|first| first.kind == LineKind::Context)
        && lines.next().is_none_or(|added| depth(added.text.as_bytes()) <= depth(own));
    let mut below = text.rows(slot.changed(text, slot.open.start).start);
    scopes.opens_block
        && bracket.kind == LineKind::Context
        && letters(own) == 0
        && !is_sibling
        && below.find(|row| !is_blank(row.content)).is_none_or(|row| !scopes.hold(row.start, false))
}

pub(super) fn removes(lines: &[Line<'_>]) -> bool {
    lines.iter().any(|line| line.kind == LineKind::Removed)
}

/// Whether a hunk's new lines prove that it was applied. The context on one side of a deletion is
/// there before the deletion as well as after it.
pub(super) fn shows_its_result(text: &Text<'_>, result: &Candidate<'_>) -> bool {
    let has_context = |lines: &mut dyn Iterator<Item = &Line<'_>>| {
        lines
            .take_while(|line| line.kind == LineKind::Context)
            .any(|line| !is_blank(line.text.as_bytes()))
    };
    removes(&result.lines)
        || (has_context(&mut result.lines.iter()) || result.span.start == text.start)
            && (has_context(&mut result.lines.iter().rev()) || result.span.end == text.end())
}

/// Whether the rival needs the winner's repair too, and beyond that has only changed since the
/// hunk was written. The winner may then be a mere copy of what the rival once was.
fn is_stale_twin(hunk: &Hunk<'_>, rival: &Candidate<'_>, winner: &Candidate<'_>) -> bool {
    let repairs = winner.repairs();
    let has_text = |line: &&str| !is_blank(line.as_bytes());
    let grows =
        || hunk.new_lines().filter(has_text).count() > hunk.old_lines().filter(has_text).count();
    let is_apart = !rival.span.overlaps(winner.span);
    let is_stale = if rival.has(Slip::Applied) {
        is_apart || grows()
    } else {
        is_apart && rival.is_stale() && rival.context_letters > 0
    };
    is_stale && repairs.count() > 0 && repairs.without(rival.slips()).count() == 0
}
