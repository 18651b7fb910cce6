//! Where a hunk's headers stand, and how far the blocks that they open reach.

use std::rc::Rc;

use foldhash::HashMap;

use crate::cost::{Budget, Exhausted};
use crate::search::Searcher;
use crate::shape::{Heading, code, depth, indentation, is_remark, letters};
use crate::text::{Row, Span, Text};
use crate::tier::{Tier, is_blank};

/// Where the block or section that the row opens ends, with the blank lines after it. `None` if it
/// opens none.
pub(crate) fn block_end(text: &Text<'_>, opener: Row<'_>) -> Option<usize> {
    let mut rows = text.rows(opener.next).filter(|row| !is_blank(row.content));
    if let Some(heading) = Heading::of(opener.content) {
        let mut is_fenced = false;
        let next = rows.find(|row| {
            is_fenced ^= row.content.trim_ascii_start().starts_with(b"```");
            !is_fenced && heading.is_ended_by(row.content)
        });
        return Some(next.map_or(text.end(), |row| row.start));
    }
    let own = depth(opener.content);
    let mut is_braced = code(opener.content).ends_with(b"{");
    let (mut last, mut is_closed) = (None, false);
    for row in rows {
        let line = code(row.content);
        let is_bracket = match line {
            [b'{'] | b"where" => true,
            [b'}' | b')' | b']', ..] | [b'<', b'/', ..] | b"end" | b"fi" | b"done" | b"esac" => {
                last.is_some()
            }
            _ => false,
        };
        let is_label = is_braced && line.ends_with(b":");
        if depth(row.content) > own {
            last = Some(row);
        } else if is_bracket && depth(row.content) == own {
            (last, is_braced) = (Some(row), line.ends_with(b"{"));
            is_closed = line.starts_with(b"}") && letters(line) == 0 && !is_braced;
        } else if is_closed || !is_label && !is_remark(line) {
            break;
        }
    }
    let next = text.rows(last?.next).find(|row| !is_blank(row.content));
    Some(next.map_or(text.end(), |row| row.start))
}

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
    /// Whether a change at this offset is inside. Lines inserted at a block's end belong to it.
    pub(crate) fn hold(&self, change: usize, inserts: bool) -> bool {
        let above = &self.covered[..self.covered.partition_point(|span| span.start <= change)];
        above.last().is_some_and(|span| change < span.end + usize::from(inserts))
    }

    pub(crate) fn hull(&self) -> Span {
        Span { start: self.covered[0].start, end: self.covered[self.covered.len() - 1].end }
    }
}

pub(crate) enum HeaderFault<'s> {
    Missing(&'s str),
    /// It stands at this offset, but not inside the header before it.
    Outside(&'s str, usize),
    Exhausted(Exhausted),
}

/// Remembers each header's places, since a header is often repeated.
pub(crate) struct HeaderFinder<'s> {
    searcher: &'s Searcher<'s>,
    budget: &'s Budget,
    loosest: Tier,
    lines: HashMap<(&'s str, bool), Rc<[usize]>>,
    stacks: HashMap<(Vec<&'s str>, bool), Rc<Scopes>>,
}

impl<'s> HeaderFinder<'s> {
    pub(crate) fn new(searcher: &'s Searcher<'s>, budget: &'s Budget, loosest: Tier) -> Self {
        Self { searcher, budget, loosest, lines: HashMap::default(), stacks: HashMap::default() }
    }

    /// With `prefixes`, a header also means lines that start with it even if whole lines match.
    pub(crate) fn find(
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
            match scopes.covered.last_mut() {
                Some(last) if block.start < last.end => last.end = last.end.max(block.end),
                _ => scopes.covered.push(block),
            }
        }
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

/// The line that a hunk of context stands for: the last of its least indented lines.
pub(crate) fn anchor_row<'t>(text: &Text<'t>, span: Span) -> Option<Row<'t>> {
    let rows = text.rows(span.start).take_while(|row| row.start < span.end);
    let rows = rows.filter(|row| !is_blank(row.content));
    rows.min_by_key(|row| {
        (depth(row.content), Heading::of(row.content).is_none(), std::cmp::Reverse(row.start))
    })
}
