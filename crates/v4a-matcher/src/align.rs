//! Finds the places where a hunk could lie although it does not stand there exactly.
//!
//! If at most `n` lines differ, one of the hunk's `n + 1` rarest lines stands at the place. So the
//! rows of those lines are the seeds. Around each, [`pairing`] lists the ways to pair the other
//! lines, and [`appraise`] names all that differs in each way.

mod appraise;
mod between;
mod candidate;
mod misquote;
mod pairing;
mod quote;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use self::appraise::Appraiser;
pub(crate) use self::between::without_last_blank;
pub(crate) use self::candidate::Candidate;
use self::candidate::Fault;
use self::pairing::{Pairing, Search};
pub(crate) use self::quote::Quote;
use crate::cost::{self, Budget, Exhausted, Slip, Slips};
use crate::options::MatchOptions;
use crate::search::Searcher;
use crate::shape::letters;
use crate::text::{Row, Span, Text};
use crate::tier::is_blank;

/// How many rows of a hunk's lines are tried when any place at all will do.
const STRAIGHT_SEEDS: usize = 256;

pub(crate) struct Aligner<'s> {
    pub(crate) searcher: &'s Searcher<'s>,
    pub(crate) text: &'s Text<'s>,
    pub(crate) options: &'s MatchOptions,
    pub(crate) budget: &'s Budget,
    /// The slips that cost nothing.
    pub(crate) free: Slips,
    /// Hunks in a repetitive file often differ only in their rare lines, and share this work.
    common: RefCell<HashMap<CommonSearch<'s>, Rc<[Pairing<'s>]>>>,
}

/// All that the search around the rows of a common line depends on.
#[derive(Eq, Hash, PartialEq)]
struct CommonSearch<'s> {
    /// The text of each line and whether it is removed, unless it is taken to differ.
    lines: Vec<Option<(&'s [u8], bool)>>,
    blanks: Vec<usize>,
    from: usize,
    limit: usize,
}

/// The places that are asked for.
pub(crate) struct Region<'a, 's> {
    /// Their first change lies in here.
    pub(crate) span: Span,
    pub(crate) admits: &'a dyn Fn(&Candidate<'s>) -> bool,
}

impl<'s> Aligner<'s> {
    pub(crate) fn new(
        searcher: &'s Searcher<'s>,
        options: &'s MatchOptions,
        budget: &'s Budget,
        free: Slips,
    ) -> Self {
        Self { searcher, text: searcher.text, options, budget, free, common: RefCell::default() }
    }

    /// The cheapest candidates for the quotes, if they cost at most `most`, and some that cost one
    /// more. They are sorted by cost.
    pub(crate) fn best(
        &self,
        quotes: &[Quote<'s>],
        region: &Region<'_, 's>,
        most: usize,
    ) -> Result<Vec<Candidate<'s>>, Exhausted> {
        for limit in usize::from(self.free == Slips::default())..=most {
            let mut found = Vec::new();
            for quote in quotes {
                self.collect(quote, region, limit, &mut found)?;
            }
            if found.iter().any(|candidate| candidate.cost <= limit) {
                return Ok(self.distinct(found));
            }
        }
        Ok(Vec::new())
    }

    /// The quote laid line by line over the rows from `start` on, of which the first has text.
    pub(crate) fn starting_at(
        &self,
        quote: &Quote<'s>,
        start: usize,
    ) -> Result<Candidate<'s>, Exhausted> {
        self.appraise(quote, &Search::straight(self.text, quote.len(), 0, start))
    }

    /// The place most like the quote, however much differs. `alike` finds a row like a line.
    pub(crate) fn likest(
        &self,
        quote: &Quote<'s>,
        region: &Region<'_, 's>,
        alike: impl FnOnce(&[u8]) -> Option<usize>,
    ) -> Option<Candidate<'s>> {
        let seeds = self.seeds(quote, region.span);
        let hits = seeds.iter().flat_map(|(from, hits)| hits.iter().map(|hit| (*from, *hit)));
        let absent = seeds.iter().filter(|(_, hits)| hits.is_empty()).map(|(from, _)| *from);
        let absent = absent.max_by_key(|from| letters(quote.quoted[*from].text));
        let similar = absent.and_then(|from| Some((from, alike(quote.quoted[from].text)?)));
        let tried = similar.into_iter().chain(hits).take(STRAIGHT_SEEDS);
        let candidates = tried.map_while(|(from, hit)| {
            self.appraise(quote, &Search::straight(self.text, quote.len(), from, hit)).ok()
        });
        candidates
            .filter(|candidate| (region.admits)(candidate))
            .min_by(|a, b| b.likeness.total_cmp(&a.likeness))
    }

    /// Adds all candidates that cost at most `limit`, and those at one more that have a rare line.
    fn collect(
        &self,
        quote: &Quote<'s>,
        region: &Region<'_, 's>,
        limit: usize,
        found: &mut Vec<Candidate<'s>>,
    ) -> Result<(), Exhausted> {
        let mut differing = Vec::new();
        for (from, hits) in self.seeds(quote, region.span) {
            let is_rare = hits.len() <= cost::COMMON_LINE;
            let is_gone = |line: &quote::Quoted<'s>| {
                line.is_removed && self.searcher.same_code(line.text, true).is_empty()
            };
            if !is_rare && quote.quoted.iter().any(is_gone) {
                // The hunk can be applied nowhere, so no boilerplate needs ruling out.
                return Ok(());
            }
            let limit = limit + usize::from(is_rare);
            let paid = differing.len() + usize::from(quote.is_reversed);
            let Some(left) = limit.checked_sub(paid) else { return Ok(()) };
            let search = self.search(quote, &differing, left);
            let pairings = if is_rare {
                self.around(&search, from, hits)?
            } else {
                self.around_common(&search, from)?
            };
            self.keep(quote, &pairings, region, limit, found)?;
            // The new lines count only where all the added ones stand.
            if quote.is_reversed && quote.quoted[from].is_removed {
                return Ok(());
            }
            differing.push(from);
        }
        // A hunk of one line leaves nothing to search by if that line has changed.
        if let ([line], 1.., false) = (&quote.quoted[..], limit, quote.is_reversed) {
            for hits in self.searcher.sharing_an_end(line.text) {
                let hits = within(hits, region.span);
                self.keep(
                    quote,
                    &self.around(&self.search(quote, &[], limit), 0, hits)?,
                    region,
                    limit,
                    found,
                )?;
            }
        }
        Ok(())
    }

    fn search<'a>(
        &'a self,
        quote: &'a Quote<'s>,
        differing: &'a [usize],
        limit: usize,
    ) -> Search<'a, 's> {
        Search { text: self.text, quote, budget: self.budget, differing, free: self.free, limit }
    }

    /// Each line's index and its rows near the region, rarest first.
    fn seeds(&self, quote: &Quote<'s>, mut region: Span) -> Vec<(usize, &'s [usize])> {
        let text = self.text;
        let has_text = |row: &Row<'_>| !is_blank(row.content);
        let dots = quote.quoted.iter().filter(|line| line.is_dots).count();
        let reach = quote.len() + cost::MOST_COST * cost::MOST_SKIPPED + dots * cost::MOST_DOTTED;
        region.start =
            text.rows_above(region.start).filter(has_text).nth(reach).map_or(0, |row| row.start);
        region.end =
            text.rows(region.end).filter(has_text).nth(reach).map_or(text.end(), |row| row.start);
        let lines = quote.quoted.iter().enumerate().filter(|(_, line)| !line.is_dots);
        let hits = |line: &quote::Quoted<'s>| {
            within(self.searcher.same_code(line.text, line.is_removed), region)
        };
        let mut seeds: Vec<_> = lines.map(|(index, line)| (index, hits(line))).collect();
        seeds.sort_by_key(|(_, hits)| hits.len());
        seeds
    }

    fn around(
        &self,
        search: &Search<'_, 's>,
        from: usize,
        hits: &[usize],
    ) -> Result<Rc<[Pairing<'s>]>, Exhausted> {
        let mut pairings = Vec::new();
        for seed in hits.iter().filter_map(|hit| self.text.row(*hit)) {
            search.around(from, seed, &mut pairings)?;
        }
        Ok(pairings.into())
    }

    fn around_common(
        &self,
        search: &Search<'_, 's>,
        from: usize,
    ) -> Result<Rc<[Pairing<'s>]>, Exhausted> {
        let Search { quote, differing, limit, .. } = *search;
        let lines = quote.quoted.iter().enumerate();
        let lines = lines.map(|(index, line)| {
            (!differing.contains(&index)).then_some((line.text, line.is_removed))
        });
        let key =
            CommonSearch { lines: lines.collect(), blanks: quote.blanks.clone(), from, limit };
        if let Some(pairings) = self.common.borrow().get(&key) {
            return Ok(pairings.clone());
        }
        let line = &quote.quoted[from];
        let pairings =
            self.around(search, from, self.searcher.same_code(line.text, line.is_removed))?;
        self.common.borrow_mut().insert(key, pairings.clone());
        Ok(pairings)
    }

    fn appraise(
        &self,
        quote: &Quote<'s>,
        pairing: &Pairing<'s>,
    ) -> Result<Candidate<'s>, Exhausted> {
        let mut candidate = Appraiser::appraise(self.searcher, quote, pairing);
        let Span { start, end } = candidate.span;
        // Normalising Unicode is far slower than comparing bytes.
        let folded = self.text.bytes[start..end].iter().filter(|byte| !byte.is_ascii()).count();
        let steps = Budget::PLACE * quote.lines.len() + (end - start) / 4 + 2 * folded;
        self.budget.spend(steps, start)?;
        let is_free = |fault: &&Fault<'_>| self.free.has(fault.slip);
        candidate.cost -=
            candidate.faults.iter().filter(is_free).map(|fault| fault.slip.cost()).sum::<usize>();
        Ok(candidate)
    }

    fn keep(
        &self,
        quote: &Quote<'s>,
        pairings: &[Pairing<'s>],
        region: &Region<'_, 's>,
        limit: usize,
        found: &mut Vec<Candidate<'s>>,
    ) -> Result<(), Exhausted> {
        self.budget.spend(pairings.len(), region.span.start)?;
        for pairing in pairings {
            let candidate = self.appraise(quote, pairing)?;
            if candidate.cost <= limit
                && self.is_plausible(&candidate)
                && (region.admits)(&candidate)
            {
                found.push(candidate);
            }
        }
        Ok(())
    }

    /// Whether a model could have meant this place. A shared brace or two do not make it a rival.
    fn is_plausible(&self, candidate: &Candidate<'s>) -> bool {
        if candidate.has(Slip::Applied) {
            let mut others = candidate.faults.iter().filter(|fault| fault.slip != Slip::Applied);
            return others.all(|fault| fault.slip.is_repairable(self.options));
        }
        let has_all_context = candidate.context_letters >= cost::LETTERS_PER_REPAIR
            && !candidate.has(Slip::UnlikeLine);
        candidate.likeness >= cost::PLAUSIBLE || has_all_context
    }

    /// Keeps the cheapest reading of each place.
    fn distinct(&self, mut found: Vec<Candidate<'s>>) -> Vec<Candidate<'s>> {
        found.sort_by_key(|candidate| {
            let Span { start, end } = candidate.span;
            (
                candidate.cost,
                candidate.obstacle(self.options).is_some(),
                !candidate.has(Slip::Applied),
                end - start,
                start,
            )
        });
        let apart = Slips::of([Slip::Applied, Slip::UnclearGap, Slip::UnclearBlankLines]);
        let mut seen = foldhash::HashSet::default();
        found.retain(|candidate| {
            seen.insert((candidate.change_offsets(self.text), apart.without(candidate.slips())))
        });
        found
    }
}

fn within(hits: &[usize], span: Span) -> &[usize] {
    let hits = &hits[hits.partition_point(|hit| *hit < span.start)..];
    &hits[..hits.partition_point(|hit| *hit <= span.end)]
}
