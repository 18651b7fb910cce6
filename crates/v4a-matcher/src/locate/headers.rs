//! Where a hunk's headers are, and how far the blocks that they open reach.

use std::rc::Rc;

use foldhash::HashMap;
use v4a_parser::{Hunk, LineKind};

use super::place::Place;
use crate::language::{block_end, indentation};
use crate::text::{Budget, Exhausted, Searcher, Span, Text, Tier};

/// The lines that the innermost of a stack of headers can mean.
pub(crate) struct Scopes {
    /// Each such line with its block, in order; never empty.
    pub(crate) blocks: Vec<Span>,
    /// The same, merged where they nest.
    pub(crate) covered: Vec<Span>,
    /// Whether any of the lines opens a block.
    pub(crate) opens_block: bool,
    /// Whether a header matched only the start of its lines.
    pub(crate) by_prefix: bool,
}

impl Scopes {
    /// A weak scope of these lines, which are sorted and apart. `None` if there are none.
    pub(super) fn weak(spans: Vec<Span>) -> Option<Self> {
        let (blocks, covered) = (spans.clone(), spans);
        (!blocks.is_empty()).then_some(Self {
            blocks,
            covered,
            opens_block: false,
            by_prefix: false,
        })
    }

    /// Whether the hunk's first change there is inside. Lines inserted at a block's end belong to it.
    pub(crate) fn hold<'s>(&self, text: &Text<'_>, hunk: &Hunk<'s>, place: &Place<'s>) -> bool {
        let first = place.lines(hunk).iter().find(|line| line.kind != LineKind::Context);
        let inserts = first.is_none_or(|line| line.kind == LineKind::Added);
        self.cover(place.first_change(text, hunk), inserts)
    }

    pub(super) fn cover(&self, offset: usize, with_end: bool) -> bool {
        let above = &self.covered[..self.covered.partition_point(|span| span.start <= offset)];
        above.last().is_some_and(|span| offset < span.end + usize::from(with_end))
    }

    /// From the start of the first block to the end of the last.
    pub(crate) fn extent(&self) -> Span {
        Span { start: self.covered[0].start, end: self.covered[self.covered.len() - 1].end }
    }
}

pub(super) enum HeaderFault<'s> {
    Missing(&'s str),
    /// It is at this offset, but not inside the header before it.
    Outside(&'s str, usize),
    Exhausted(Exhausted),
}

/// Remembers each header's places, since a header is often repeated.
pub(super) struct HeaderFinder<'s> {
    searcher: &'s Searcher<'s>,
    budget: &'s Budget,
    loosest: Tier,
    lines: HashMap<(&'s str, bool), Rc<[usize]>>,
    stacks: HashMap<(Vec<&'s str>, bool), Rc<Scopes>>,
}

impl<'s> HeaderFinder<'s> {
    pub(super) fn new(searcher: &'s Searcher<'s>, budget: &'s Budget, loosest: Tier) -> Self {
        Self { searcher, budget, loosest, lines: HashMap::default(), stacks: HashMap::default() }
    }

    /// With `prefixes`, a header also means lines that start with it even if whole lines match.
    pub(super) fn find(
        &mut self,
        headers: &[&'s str],
        prefixes: bool,
    ) -> Result<Option<Rc<Scopes>>, HeaderFault<'s>> {
        let mut outer = None;
        for (index, header) in headers.iter().enumerate() {
            self.budget.spend(index, 0).map_err(HeaderFault::Exhausted)?;
            let key = (headers[..=index].to_vec(), prefixes);
            let scopes = match self.stacks.get(&key) {
                Some(known) => known.clone(),
                None => Rc::new(self.narrow(outer.as_deref(), header, prefixes)?),
            };
            outer = Some(self.stacks.entry(key).or_insert(scopes).clone());
        }
        Ok(outer)
    }

    fn narrow(
        &mut self,
        outer: Option<&Scopes>,
        header: &'s str,
        prefixes: bool,
    ) -> Result<Scopes, HeaderFault<'s>> {
        let mut fault = HeaderFault::Missing(header);
        for by_prefix in [prefixes, true] {
            let all = self.lines_like(header, by_prefix);
            let below = |offset: usize| &all[all.partition_point(|start| *start <= offset)..];
            let mut starts: Vec<usize> = match outer {
                None => all.to_vec(),
                Some(outer) if outer.opens_block => (outer.covered.iter())
                    .flat_map(|span| {
                        below(span.start).iter().take_while(|start| **start < span.end)
                    })
                    .copied()
                    .collect(),
                Some(outer) => outer
                    .blocks
                    .iter()
                    .filter_map(|line| below(line.start).first())
                    .copied()
                    .collect(),
            };
            starts.dedup();
            self.budget
                .spend(outer.map_or(0, |outer| outer.blocks.len()), 0)
                .map_err(HeaderFault::Exhausted)?;
            if !starts.is_empty() {
                let by_prefix = by_prefix || outer.is_some_and(|outer| outer.by_prefix);
                return self.scopes(&starts, by_prefix).map_err(HeaderFault::Exhausted);
            }
            fault = all.first().map_or(fault, |start| HeaderFault::Outside(header, *start));
        }
        Err(fault)
    }

    fn scopes(&self, starts: &[usize], by_prefix: bool) -> Result<Scopes, Exhausted> {
        let text = self.searcher.text;
        let mut scopes =
            Scopes { blocks: Vec::new(), covered: Vec::new(), opens_block: false, by_prefix };
        for row in starts.iter().filter_map(|start| text.row(*start)) {
            let end = block_end(text, row);
            scopes.opens_block |= end.is_some();
            let block = Span { start: row.start, end: end.unwrap_or(row.next) };
            self.budget.read(block.end - block.start + 8 * Budget::PLACE, row.start)?;
            scopes.blocks.push(block);
        }
        scopes.covered = Span::merged(scopes.blocks.clone());
        Ok(scopes)
    }

    fn lines_like(&mut self, header: &'s str, by_prefix: bool) -> Rc<[usize]> {
        let (searcher, loosest) = (self.searcher, self.loosest);
        let find = || -> Rc<[usize]> {
            if by_prefix {
                return searcher.starting_with(header.as_bytes(), loosest).into();
            }
            let pattern = searcher.pattern(std::iter::once(header));
            let starts =
                |tier| searcher.matches(&pattern, tier, 0).map(|span| span.start).collect();
            // Headers are usually written without indentation, so only its presence is evidence.
            let indented = !indentation(header.as_bytes()).is_empty();
            let level: Option<Rc<[usize]>> = indented.then(|| starts(Tier::TrailingWhitespace));
            level.filter(|starts| !starts.is_empty()).unwrap_or_else(|| starts(loosest))
        };
        self.lines.entry((header, by_prefix)).or_insert_with(find).clone()
    }
}
