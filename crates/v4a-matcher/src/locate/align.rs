//! Finds the places where a hunk could lie although it does not occur there exactly.
//!
//! If at most `n` lines differ, one of the hunk's `n + 1` rarest lines is at the place. So the
//! rows of those lines are the seeds. Around each, [`pairing`] lists the ways to pair the other
//! lines, and [`appraise`] names all that differs in each way.

mod appraise;
mod between;
mod pairing;
mod quote;
#[cfg(test)]
mod tests;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

pub(super) use self::between::without_last_blank;
use self::pairing::{Pairing, Search};
pub(crate) use self::quote::{Quote, Quoted};
use super::place::Place;
use crate::cost::{self, Slip, Slips};
use crate::language::{code_hash, end_hashes};
use crate::options::MatchOptions;
use crate::text::{Budget, Exhausted, KeyIndex, Searcher, Span, Text, letters};

/// Hashing the code of every line is several times slower than finding equal lines. In a larger
/// file it is done only for a context line that has no equal.
const CODE_INDEX_BYTES: usize = 4 << 20;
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
    by_code: OnceCell<KeyIndex>,
    by_ends: OnceCell<KeyIndex>,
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

/// Whether a place is one of those that are asked for.
type Admits<'a, 's> = &'a dyn Fn(&Place<'s>) -> bool;

impl<'s> Aligner<'s> {
    pub(crate) fn new(
        searcher: &'s Searcher<'s>,
        options: &'s MatchOptions,
        budget: &'s Budget,
        free: Slips,
    ) -> Self {
        let (common, by_code, by_ends) = Default::default();
        Self { searcher, text: searcher.text, options, budget, free, common, by_code, by_ends }
    }

    /// The cheapest places for the quotes whose first change lies in the region, if they cost at
    /// most `most`, and some that cost one more. They are sorted by cost.
    pub(super) fn cheapest(
        &self,
        quotes: &[Quote<'s>],
        region: Span,
        admits: Admits<'_, 's>,
        most: usize,
    ) -> Result<Vec<Place<'s>>, Exhausted> {
        for limit in usize::from(self.free == Slips::NONE)..=most {
            let mut found = Vec::new();
            for quote in quotes {
                self.collect(quote, region, limit, &mut found)?;
            }
            found.retain(|place| self.is_plausible(place) && admits(place));
            if found.iter().any(|place| place.cost <= limit) {
                return Ok(self.distinct(found));
            }
        }
        Ok(Vec::new())
    }

    /// The place most like the quote, however much differs. `alike` finds a row like a line.
    pub(crate) fn likest(
        &self,
        quote: &Quote<'s>,
        region: Span,
        admits: Admits<'_, 's>,
        alike: impl FnOnce(&[u8]) -> Option<usize>,
    ) -> Option<Place<'s>> {
        let seeds = self.seeds(quote, region);
        let hits = seeds.iter().flat_map(|(from, hits)| hits.iter().map(|hit| (*from, *hit)));
        let absent = seeds.iter().filter(|(_, hits)| hits.is_empty()).map(|(from, _)| *from);
        let absent = absent.max_by_key(|from| letters(quote.quoted[*from].text));
        let similar = absent.and_then(|from| Some((from, alike(quote.quoted[from].text)?)));
        let tried = similar.into_iter().chain(hits).take(STRAIGHT_SEEDS);
        let places = tried.map_while(|(from, hit)| {
            self.appraise(quote, &Search::straight(self.text, quote.len(), from, hit)).ok()
        });
        places.filter(admits).min_by(|a, b| b.likeness.total_cmp(&a.likeness))
    }

    /// The start of each row that is loosely equal to the line, or that differs from a context line
    /// only in spacing or a trailing comment.
    pub(crate) fn rows_like(&self, line: &Quoted<'_>) -> &[usize] {
        if self.text.end() > CODE_INDEX_BYTES {
            let equal = self.searcher.occurrences(line.text);
            if line.is_removed || !equal.is_empty() {
                return equal;
            }
        }
        let index = || KeyIndex::new(self.text, self.searcher.lines(), |line| [code_hash(line)]);
        self.by_code.get_or_init(index).get(line.code_hash)
    }

    /// Adds all places that cost at most `limit`, and those at one more that have a rare line.
    fn collect(
        &self,
        quote: &Quote<'s>,
        region: Span,
        limit: usize,
        found: &mut Vec<Place<'s>>,
    ) -> Result<(), Exhausted> {
        let mut keep = |pairings: &[Pairing<'s>], limit: usize| {
            self.budget.spend(pairings.len(), region.start)?;
            pairings.iter().try_for_each(|pairing| {
                found.extend(Some(self.appraise(quote, pairing)?).filter(|it| it.cost <= limit));
                Ok(())
            })
        };
        let mut differing = Vec::new();
        for (from, hits) in self.seeds(quote, region) {
            let is_rare = hits.len() <= cost::COMMON_LINE;
            let is_gone = |line: &Quoted<'s>| line.is_removed && self.rows_like(line).is_empty();
            if !is_rare && quote.quoted.iter().any(is_gone) {
                // The hunk can be applied nowhere, so no boilerplate needs ruling out.
                return Ok(());
            }
            let limit = limit + usize::from(is_rare);
            let paid = differing.len() + usize::from(quote.is_reversed);
            let Some(left) = limit.checked_sub(paid) else { return Ok(()) };
            let search = self.search(quote, &differing, left);
            let pairings = if is_rare {
                self.around(&search, from, hits)
            } else {
                self.around_common(&search, from)
            };
            keep(&pairings?, limit)?;
            // The new lines count only where all the added ones are.
            if quote.is_reversed && quote.quoted[from].is_removed {
                return Ok(());
            }
            differing.push(from);
        }
        // A hunk of one line leaves nothing to search by if that line has changed.
        if let ([line], 1.., false) = (&quote.quoted[..], limit, quote.is_reversed) {
            let index = || KeyIndex::new(self.text, self.searcher.lines(), end_hashes);
            for hash in end_hashes(line.text) {
                let hits = within(self.by_ends.get_or_init(index).get(hash), region);
                keep(&self.around(&self.search(quote, &[], limit), 0, hits)?, limit + 1)?;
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
        let Self { text, budget, free, options, .. } = *self;
        Search { text, language: options.language, quote, budget, differing, free, limit }
    }

    /// Each line's index and its rows near the region, rarest first.
    fn seeds(&self, quote: &Quote<'s>, region: Span) -> Vec<(usize, &[usize])> {
        let text = self.text;
        let dots = quote.quoted.iter().filter(|line| line.is_dots).count();
        let length = quote.len() + cost::MOST_COST * cost::MOST_SKIPPED + dots * cost::MOST_DOTTED;
        let start = text.filled_rows_above(region.start).nth(length).map_or(0, |row| row.start);
        let end = text.filled_rows(region.end).nth(length).map_or(text.end(), |row| row.start);
        let lines = quote.quoted.iter().enumerate().filter(|(_, line)| !line.is_dots);
        let hits = |line| within(self.rows_like(line), Span { start, end });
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
        let pairings = self.around(search, from, self.rows_like(&quote.quoted[from]))?;
        self.common.borrow_mut().insert(key, pairings.clone());
        Ok(pairings)
    }

    fn appraise(&self, quote: &Quote<'s>, pairing: &Pairing<'s>) -> Result<Place<'s>, Exhausted> {
        let mut place = appraise::place(self.searcher, self.options.language, quote, pairing);
        let Span { start, end } = place.span;
        // Normalising Unicode is far slower than comparing bytes.
        let folded = self.text.bytes[start..end].iter().filter(|byte| !byte.is_ascii()).count();
        let steps = Budget::PLACE * quote.lines.len() + (end - start) / 4 + 2 * folded;
        self.budget.spend(steps, start)?;
        let free = place.faults.iter().map(|fault| fault.slip).filter(|slip| self.free.has(*slip));
        place.facts().cost -= free.map(Slip::cost).sum::<usize>();
        Ok(place)
    }

    /// Whether a model could have meant this place. A shared brace or two do not make it a rival.
    fn is_plausible(&self, place: &Place<'s>) -> bool {
        if place.has(Slip::Applied) {
            let mut slips = place.faults.iter().map(|fault| fault.slip);
            return slips.all(|slip| slip == Slip::Applied || self.options.forgives(slip));
        }
        let has_all_context =
            place.context_letters >= cost::LETTERS_OF_EVIDENCE && !place.has(Slip::UnlikeLine);
        place.likeness >= cost::PLAUSIBLE || has_all_context
    }

    /// Keeps the cheapest alignment of each place. One that finds fault with it is kept apart.
    fn distinct(&self, mut found: Vec<Place<'s>>) -> Vec<Place<'s>> {
        found.sort_by_key(|place| {
            let (Span { start, end }, is_editable) = (place.span, place.is_editable(self.options));
            (place.cost, !is_editable, !place.has(Slip::Applied), end - start, start)
        });
        let apart = Slips::of([Slip::Applied, Slip::UnclearGap, Slip::UnclearBlankLines]);
        let mut seen = foldhash::HashSet::default();
        found.retain(|it| seen.insert((it.change_offsets(self.text), apart.without(it.slips()))));
        found
    }
}

fn within(hits: &[usize], span: Span) -> &[usize] {
    let hits = &hits[hits.partition_point(|hit| *hit < span.start)..];
    &hits[..hits.partition_point(|hit| *hit <= span.end)]
}
