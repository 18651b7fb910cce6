//! Where a hunk's headers stand.

use std::rc::Rc;

use foldhash::HashMap;

use crate::indent::indentation;
use crate::search::Searcher;
use crate::{HunkErrorKind, Tier};

/// Splits `-12,7 +12,8 @@ text` into the old file's line number and the text.
pub(crate) fn split_numbers(header: &str) -> Option<(usize, &str)> {
    let (numbers, hint) = header.split_once("@@").unwrap_or((header, ""));
    let (old, new) = numbers.trim().strip_prefix('-')?.split_once(" +")?;
    let first_line = |range: &str| {
        let (line, count) = range.split_once(',').unwrap_or((range, "1"));
        count.parse::<usize>().and(line.parse::<usize>()).ok()
    };
    first_line(new)?;
    Some((first_line(old)?, hint.strip_prefix(' ').unwrap_or(hint)))
}

/// The lines that the innermost of a stack of headers can mean.
#[derive(Clone)]
pub(super) struct HeaderPlaces {
    /// Their starts; never empty.
    pub(super) starts: Rc<[usize]>,
    /// Whether a header matched only the start of its lines.
    pub(super) by_prefix: bool,
}

/// Remembers each header's places, since a header is often repeated.
pub(super) struct HeaderFinder<'s> {
    searcher: &'s Searcher<'s>,
    loosest: Tier,
    known: HashMap<(&'s str, bool), Rc<[usize]>>,
    /// By the addresses of the outer and the inner header's lists, which these maps keep alive.
    narrowed: HashMap<(usize, usize), Rc<[usize]>>,
}

impl<'s> HeaderFinder<'s> {
    pub(super) fn new(searcher: &'s Searcher<'s>, loosest: Tier) -> Self {
        Self { searcher, loosest, known: HashMap::default(), narrowed: HashMap::default() }
    }

    /// Each header narrows to its nearest place below each place of the one before. With
    /// `prefixes`, a header also means lines that start with it even if whole lines match.
    pub(super) fn find(
        &mut self,
        headers: &[&'s str],
        prefixes: bool,
    ) -> Result<Option<HeaderPlaces>, HunkErrorKind> {
        let mut outer: Option<HeaderPlaces> = None;
        for header in headers {
            let narrowed = |by_prefix: bool| {
                let all = self.lines_like(header, by_prefix);
                let starts = match &outer {
                    None => all,
                    Some(outer) => {
                        let key = (outer.starts.as_ptr().addr(), all.as_ptr().addr());
                        self.narrowed
                            .entry(key)
                            .or_insert_with(|| nearest_below(&outer.starts, &all))
                            .clone()
                    }
                };
                let by_prefix = by_prefix || outer.as_ref().is_some_and(|outer| outer.by_prefix);
                (!starts.is_empty()).then_some(HeaderPlaces { starts, by_prefix })
            };
            let found = [prefixes, true].into_iter().find_map(narrowed);
            outer = Some(found.ok_or_else(|| HunkErrorKind::HeaderNotFound(header.to_string()))?);
        }
        Ok(outer)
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
        self.known.entry((header, by_prefix)).or_insert_with(find).clone()
    }
}

/// The first of `inner` below each of `outer`, found by walking the shorter list.
fn nearest_below(outer: &[usize], inner: &[usize]) -> Rc<[usize]> {
    let below = |above: &usize| inner.get(inner.partition_point(|at| at <= above));
    let above = |at: &usize| outer[..outer.partition_point(|above| above < at)].last();
    let mut nearest: Vec<_> = if outer.len() <= inner.len() {
        outer.iter().filter_map(below).copied().collect()
    } else {
        inner.iter().filter_map(above).filter_map(below).copied().collect()
    };
    nearest.dedup();
    nearest.into()
}
