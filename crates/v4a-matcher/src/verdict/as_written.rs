//! The fast path: places where a hunk's old lines stand as they are written.

use std::rc::Rc;

use foldhash::HashMap;
use v4a_parser::Hunk;

use super::Judge;
use crate::align::Aligner;
use crate::cost::{Budget, Exhausted, Slips};
use crate::scope::Scopes;
use crate::search::Pattern;
use crate::shape::indentation;
use crate::slot::{Rule, Slot, is_anchor, is_inside};
use crate::text::Span;
use crate::tier::{Tier, is_blank};

impl<'s> Judge<'_, 's> {
    /// Opens the places under `floor` where the old lines stand as they are written.
    /// Returns whether its scope has too few of them for the hunks that are just like this one.
    pub(super) fn find_as_written(
        &mut self,
        slot: &mut Slot<'s>,
        floor: Option<usize>,
    ) -> Result<bool, Exhausted> {
        let Aligner { searcher, text, options, .. } = *self.aligner;
        let hunk = slot.hunk;
        let pattern = if hunk.end_of_file {
            let start = text.up(text.end(), hunk.old_lines().count());
            searcher.pattern_near(hunk.old_lines(), Span::empty_at(start))
        } else {
            searcher.pattern(hunk.old_lines())
        };
        // Below an anchor, whitespace that nobody can see must not hide the nearest place.
        slot.tier = if floor.is_some() {
            Tier::TrailingWhitespace.min(options.loosest)
        } else {
            Tier::Exact
        };
        slot.spans = self.matches(&pattern, slot.tier)?;
        if slot.spans.is_empty() && floor.is_none() && self.aligner.free == Slips::default() {
            self.find_with_unseen_slips(slot, &pattern)?;
        }
        slot.open = 0..slot.spans.len();
        slot.open.start = floor.map_or(0, |floor| slot.first_under(text, floor));
        if slot.open.is_empty() || is_anchor(hunk) || !pattern.may_match_twice() {
            return Ok(false);
        }
        let needed = self.twins(hunk, &pattern);
        if let Some(scopes) = &slot.scopes {
            let inside = slot
                .open
                .clone()
                .take_while(|at| is_inside(text, scopes, slot.spans[*at], &hunk.lines));
            return Ok(needed > 1 && inside.take(needed).count() < needed);
        }
        if floor.is_none() && slot.spans.len() < needed {
            for tier in options.loosest.and_stricter().skip(1) {
                let spans = self.matches(&pattern, tier)?;
                if spans.len() >= needed {
                    (slot.open, slot.spans, slot.tier) = (0..spans.len(), spans, tier);
                    break;
                }
            }
        }
        Ok(false)
    }

    /// What nobody can see wins every tie but one with the hunk's result. So unless that stands
    /// too, such places need no alignment either.
    fn find_with_unseen_slips(
        &mut self,
        slot: &mut Slot<'s>,
        pattern: &Pattern<'s>,
    ) -> Result<(), Exhausted> {
        let Aligner { searcher, text, options, .. } = *self.aligner;
        let is_level = |span: &Span| {
            let mut pairs = pattern.lines.iter().zip(text.rows(span.start));
            pairs.all(|(line, row)| is_blank(line) || indentation(line) == indentation(row.content))
        };
        if pattern.may_match_twice() || slot.hunk.new_lines().next().is_none() {
            return Ok(());
        }
        let spans = self.matches(pattern, options.loosest)?;
        if spans.len() == 1 && is_level(&spans[0]) {
            let result = searcher.pattern(slot.hunk.new_lines());
            if searcher.matches(&result, Tier::Exact, 0).next().is_none() {
                (slot.spans, slot.tier) = (spans, options.loosest);
            }
        }
        Ok(())
    }

    fn matches(&mut self, pattern: &Pattern<'s>, tier: Tier) -> Result<Rc<[Span]>, Exhausted> {
        let Aligner { searcher, budget, .. } = *self.aligner;
        if let Some(span) = searcher.only_verbatim_match(pattern) {
            return Ok(Rc::new([span]));
        }
        if !pattern.is_common() {
            return Ok(searcher.matches(pattern, tier, 0).collect());
        }
        let key = (pattern.lines.clone(), tier);
        if let Some(spans) = self.common.get(&key) {
            return Ok(spans.clone());
        }
        let paid = |span: Span| budget.spend(Budget::PLACE, span.start).map(|()| span);
        let spans: Rc<[Span]> =
            searcher.matches(pattern, tier, 0).map(paid).collect::<Result<_, _>>()?;
        self.common.insert(key, spans.clone());
        Ok(spans)
    }

    fn twins(&self, hunk: &'s Hunk<'s>, pattern: &Pattern<'s>) -> usize {
        let twins = self.twins.get_or_init(|| {
            let mut twins = HashMap::default();
            for hunk in self.hunks.iter().filter(|hunk| !is_anchor(hunk)) {
                *twins
                    .entry((&hunk.headers[..], hunk.old_lines().map(str::as_bytes).collect()))
                    .or_default() += 1;
            }
            twins
        });
        twins.get(&(&hunk.headers[..], pattern.lines.clone())).copied().unwrap_or(1)
    }

    /// Narrows the slot to its places inside the scopes, if it has any there.
    pub(super) fn keep_inside(
        &self,
        slot: &mut Slot<'s>,
        scopes: &Scopes,
    ) -> Result<bool, Exhausted> {
        let (text, lines) = (self.aligner.text, &slot.hunk.lines);
        self.aligner.budget.spend(scopes.covered.len(), scopes.hull().start)?;
        let runs = scopes.covered.iter().map(|span| {
            let (first, end) =
                (slot.first_under(text, span.start), slot.first_under(text, span.end));
            let ends_the_block = end < slot.open.end
                && slot.reach(text, end) == span.end
                && is_inside(text, scopes, slot.spans[end], lines);
            first..end + usize::from(ends_the_block)
        });
        let runs: Vec<_> = runs.filter(|run| !run.is_empty()).collect();
        match &runs[..] {
            [] => return Ok(false),
            [run] => slot.open = run.clone(),
            _ => {
                let mut choices: Vec<_> = runs.into_iter().flatten().collect();
                choices.dedup();
                self.aligner.budget.spend(Budget::PLACE * choices.len(), scopes.hull().start)?;
                slot.keep(&choices);
            }
        }
        Ok(true)
    }

    /// Narrows the slot to the nearest place below each line that its header can mean.
    pub(super) fn keep_nearest(
        &self,
        slot: &mut Slot<'s>,
        scopes: &Scopes,
    ) -> Result<(), Exhausted> {
        if self.repeats_header(slot.index) && scopes.blocks.len() == 1 {
            slot.rule = Rule::Nearest;
            return Ok(());
        }
        self.aligner.budget.spend(Budget::PLACE * scopes.blocks.len(), scopes.hull().start)?;
        let nearest =
            scopes.blocks.iter().map(|block| slot.first_under(self.aligner.text, block.start));
        let mut choices: Vec<_> = nearest.filter(|choice| *choice < slot.open.end).collect();
        choices.dedup();
        slot.keep(&choices);
        Ok(())
    }
}
