//! Every way to pair a hunk's lines with the file's, given one pair and a limit on the cost.
//!
//! The search walks outwards from that pair, up and then down. It counts the least that each step
//! can cost, and stops at the limit. The true cost is settled later, for the few pairings left.

use super::quote::Quote;
use crate::cost::{MOST_DOTTED, MOST_SKIPPED, Slip, Slips};
use crate::language::{Language, code_hash};
use crate::text::{Budget, Exhausted, Row, Text, is_blank};

/// The row for each non-blank old line, if it has one.
pub(super) type Pairing<'t> = Vec<Option<Row<'t>>>;

pub(super) struct Search<'a, 't> {
    pub(super) text: &'a Text<'t>,
    pub(super) language: Language,
    pub(super) quote: &'a Quote<'t>,
    pub(super) budget: &'a Budget,
    /// The lines that are taken to differ wherever they land. They are paid for already.
    pub(super) differing: &'a [usize],
    pub(super) free: Slips,
    pub(super) limit: usize,
}

/// What a pairing has cost so far.
#[derive(Clone, Copy, Default)]
struct Spent {
    once: Slips,
    each: usize,
}

impl Spent {
    fn and(self, slips: Slips, each: usize) -> Self {
        Self { once: self.once.and(slips), each: self.each + each }
    }
}

/// The walk in one direction.
struct Walk<'a, 't> {
    search: &'a Search<'a, 't>,
    seed: Row<'t>,
    /// The index of the seed's line.
    from: usize,
    is_down: bool,
    /// The non-blank rows met so far, each with its code hash and the blank rows before it.
    rows: Vec<(Option<Row<'t>>, u64, usize)>,
    pairs: Pairing<'t>,
    found: Vec<(Pairing<'t>, Spent)>,
}

impl<'t> Search<'_, 't> {
    /// Adds the pairings in which line `from` is at the row `seed`.
    pub(super) fn around(
        &self,
        from: usize,
        seed: Row<'t>,
        pairings: &mut Vec<Pairing<'t>>,
    ) -> Result<(), Exhausted> {
        self.budget.read(seed.content.len(), seed.start)?;
        let spent = match self.quote.quoted[from].slips_at(self.language, seed.content) {
            Some(slips) => Spent { once: slips, each: 0 },
            None => Spent { once: Slips::NONE, each: 1 },
        };
        let walk = |is_down| {
            let (rows, pairs, found) = (Vec::new(), Vec::new(), Vec::new());
            let mut walk = Walk { search: self, seed, from, is_down, rows, pairs, found };
            walk.go_on(0, spent, false).map(|()| walk.found)
        };
        let above = if self.allows(spent) { walk(false)? } else { Vec::new() };
        let below = if above.is_empty() { Vec::new() } else { walk(true)? };
        for (upper, spent_above) in &above {
            self.budget.spend(below.len(), seed.start)?;
            for (lower, spent_below) in &below {
                if self.allows(spent_above.and(spent_below.once, spent_below.each - spent.each)) {
                    self.budget.spend(Budget::PLACE * self.quote.len(), seed.start)?;
                    let rows = upper.iter().rev().copied().chain([Some(seed)]);
                    pairings.push(rows.chain(lower.iter().copied()).collect());
                }
            }
        }
        Ok(())
    }

    /// The pairing that neither skips a row nor leaves a line out, however much differs.
    pub(super) fn straight(text: &Text<'t>, count: usize, from: usize, seed: usize) -> Pairing<'t> {
        let mut rows: Vec<_> = text.filled_rows_above(seed).take(from).map(Some).collect();
        rows.resize(from, None);
        rows.reverse();
        rows.extend(text.filled_rows(seed).take(count - from).map(Some));
        rows.resize(count, None);
        rows
    }

    fn allows(&self, spent: Spent) -> bool {
        spent.once.without(self.free).count() + spent.each <= self.limit
    }
}

impl<'t> Walk<'_, 't> {
    /// Pairs the remaining lines with the rows from `next` on. Lines that simply match are taken in
    /// a loop, so the recursion is only as deep as the slips are many.
    fn go_on(
        &mut self,
        mut next: usize,
        mut spent: Spent,
        mut dots: bool,
    ) -> Result<(), Exhausted> {
        let (search, depth) = (self.search, self.pairs.len());
        while search.allows(spent) {
            search.budget.spend(1, self.seed.start)?;
            let (index, blanks) = self.next_line();
            let (row, _, blanks_in_file) = self.row(next)?;
            let Some(index) = index else {
                // At its edge, a hunk need not quote all of the file's blank lines.
                let lacks_blanks =
                    blanks > blanks_in_file && self.pairs.last().is_none_or(Option::is_some);
                spent = spent.and(Slips::of(lacks_blanks.then_some(Slip::BlankLines)), 0);
                if search.allows(spent) {
                    search.budget.spend(self.pairs.len(), self.seed.start)?;
                    self.found.push((self.pairs.clone(), spent));
                }
                break;
            };
            let line = &search.quote.quoted[index];
            let skipping = spent.and(Slips::NONE, usize::from(!dots));
            let most = if dots { MOST_DOTTED } else { MOST_SKIPPED };
            for at in (next + 1..=next + most).take_while(|_| search.allows(skipping)) {
                search.budget.spend(1, self.seed.start)?;
                let (Some(row), ..) = self.row(at)? else { break };
                if let Some(slips) = self.slips_at(index, at) {
                    self.branch(Some(row), at + 1, skipping.and(slips, 0), false)?;
                }
            }
            let is_after_unpaired = self.pairs.last().is_some_and(Option::is_none);
            let blanks_differ = blanks != blanks_in_file && !is_after_unpaired;
            let stepped = spent.and(Slips::of(blanks_differ.then_some(Slip::BlankLines)), 0);
            let differing = usize::from(!search.differing.contains(&index));
            let slips = self.slips_at(index, next);
            if line.is_dots {
                self.branch(None, next, spent.and(Slips::of([Slip::Dots]), 0), true)?;
            } else if slips.is_none() && (row.is_none() || !self.is_last(index)) {
                self.branch(None, next, spent.and(Slips::NONE, differing), dots)?;
            }
            spent = match slips {
                Some(slips) => stepped.and(slips, 0),
                None if row.is_none() || line.is_dots => break,
                None => stepped.and(Slips::NONE, differing),
            };
            self.pairs.push(row);
            (next, dots) = (next + 1, false);
        }
        self.pairs.truncate(depth);
        Ok(())
    }

    fn branch(
        &mut self,
        row: Option<Row<'t>>,
        next: usize,
        spent: Spent,
        dots: bool,
    ) -> Result<(), Exhausted> {
        self.pairs.push(row);
        self.go_on(next, spent, dots)?;
        self.pairs.pop();
        Ok(())
    }

    /// The index of the line to pair next, and how many blank lines the hunk has before it.
    fn next_line(&self) -> (Option<usize>, usize) {
        let (quote, steps) = (self.search.quote, self.pairs.len() + 1);
        if self.is_down {
            let index = self.from + steps;
            ((index < quote.len()).then_some(index), quote.blanks[index])
        } else {
            (self.from.checked_sub(steps), quote.blanks[self.from + 1 - steps])
        }
    }

    fn is_last(&self, index: usize) -> bool {
        index == if self.is_down { self.search.quote.len() - 1 } else { 0 }
    }

    /// How the line differs from a row that has been met. `None` if it is another line.
    fn slips_at(&self, index: usize, at: usize) -> Option<Slips> {
        let (line, (row, hash, _)) = (&self.search.quote.quoted[index], self.rows[at]);
        let may_match = hash == line.code_hash && !self.search.differing.contains(&index);
        line.slips_at(self.search.language, row.filter(|_| may_match)?.content)
    }

    fn row(&mut self, at: usize) -> Result<(Option<Row<'t>>, u64, usize), Exhausted> {
        let Search { text, budget, .. } = self.search;
        while self.rows.len() <= at {
            let (mut row, mut blanks) =
                (self.rows.last().map_or(Some(self.seed), |last| last.0), 0);
            while let Some(last) = row {
                row = if self.is_down {
                    text.row(last.next)
                } else {
                    text.rows_above(last.start).next()
                };
                budget.read(row.map_or(0, |row| row.content.len()), last.start)?;
                if !row.is_some_and(|row| is_blank(row.content)) {
                    break;
                }
                blanks += 1;
            }
            self.rows.push((row, row.map_or(0, |row| code_hash(row.content)), blanks));
        }
        Ok(self.rows[at])
    }
}
