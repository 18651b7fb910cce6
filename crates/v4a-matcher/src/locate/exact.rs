//! The fast path: places where a hunk's old lines occur as they are written.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;
use v4a_parser::Hunk;

use super::align::Aligner;
use super::place::{Place, is_anchor, tier_at};
use super::shortlist::{Order, Shortlist};
use crate::cost::Slips;
use crate::language::indentation;
use crate::text::{Budget, Exhausted, Pattern, Searcher, Span, Tier, is_blank};

type Headers<'s> = &'s [Cow<'s, str>];
type OldLines<'s> = Vec<&'s [u8]>;

pub(super) struct ExactFinder<'a, 's> {
    aligner: &'a Aligner<'s>,
    hunks: &'s [Hunk<'s>],
    /// The places of old lines that are slow to find.
    common: HashMap<(OldLines<'s>, Tier), Rc<[Place<'s>]>>,
    /// How many changing hunks have these headers and old lines.
    equal_hunks: OnceCell<HashMap<(Headers<'s>, OldLines<'s>), usize>>,
}

/// The search for the hunk's first `count` old lines.
pub(super) fn old_lines<'s>(
    searcher: &'s Searcher<'s>,
    hunk: &'s Hunk<'s>,
    count: usize,
) -> Pattern<'s> {
    let (text, lines) = (searcher.text, hunk.old_lines().take(count));
    if hunk.end_of_file {
        searcher.pattern_near(lines, Span::empty_at(text.up(text.end(), count)))
    } else {
        searcher.pattern(lines)
    }
}

impl<'a, 's> ExactFinder<'a, 's> {
    pub(super) fn new(aligner: &'a Aligner<'s>, hunks: &'s [Hunk<'s>]) -> Self {
        Self { aligner, hunks, common: HashMap::default(), equal_hunks: OnceCell::new() }
    }

    /// Offers the places, and opens those below the hunk's anchor. Returns whether its header's
    /// scope has too few of them for the hunks that are just like this one.
    pub(super) fn find(&mut self, list: &mut Shortlist<'s>) -> Result<bool, Exhausted> {
        let Aligner { searcher, text, options, .. } = *self.aligner;
        let hunk = list.hunk;
        let pattern = old_lines(searcher, hunk, hunk.old_lines().count());
        // Trailing whitespace must not hide the place nearest to an anchor. Nor does it tell blank
        // lines apart if none is as written.
        let lenient = Tier::TrailingWhitespace;
        list.offer(
            self.matches(&pattern, if list.anchor.is_some() { lenient } else { Tier::Exact })?,
        );
        if list.places.is_empty() && pattern.lines.iter().all(|line| is_blank(line)) {
            list.offer(self.matches(&pattern, lenient)?);
        } else if list.places.is_empty() && list.anchor.is_none() {
            self.find_only_loose_match(list, &pattern)?;
        }
        list.open.start = list.anchor.map_or(0, |anchor| list.first_under(text, anchor));
        list.above_anchor = list.places[..list.open.start].last().map(|place| place.span.start);
        if list.open.is_empty() || is_anchor(hunk) || !pattern.may_match_twice() {
            return Ok(false);
        }
        let needed = self.count_equal_hunks(hunk, &pattern);
        if let Some(scopes) = &list.scopes {
            let inside =
                list.open_places().iter().take_while(|place| scopes.hold(text, hunk, place));
            return Ok(needed > 1 && inside.take(needed).count() < needed);
        }
        if list.anchor.is_none() && list.places.len() < needed {
            for tier in options.loosest().and_stricter().skip(1) {
                let places = self.matches(&pattern, tier)?;
                if places.len() >= needed {
                    list.offer(places);
                    break;
                }
            }
        }
        Ok(false)
    }

    /// A place that differs only in trailing whitespace or typography beats all that cost as much,
    /// except one that holds the hunk's new lines. So without that one, it needs no alignment.
    fn find_only_loose_match(
        &mut self,
        list: &mut Shortlist<'s>,
        pattern: &Pattern<'s>,
    ) -> Result<(), Exhausted> {
        let Aligner { searcher, text, options, free, .. } = *self.aligner;
        if free != Slips::NONE
            || pattern.may_match_twice()
            || list.hunk.new_lines().next().is_none()
        {
            return Ok(());
        }
        let is_level = |place: &Place<'_>| {
            let mut pairs = pattern.lines.iter().zip(text.rows(place.span.start));
            pairs.all(|(line, row)| is_blank(line) || indentation(line) == indentation(row.content))
        };
        let places = self.matches(pattern, options.loosest())?;
        if places.len() == 1 && is_level(&places[0]) {
            let result = searcher.pattern(list.hunk.new_lines());
            if searcher.matches(&result, Tier::Exact, 0).next().is_none() {
                list.offer(places);
            }
        }
        Ok(())
    }

    fn matches(&mut self, pattern: &Pattern<'s>, tier: Tier) -> Result<Rc<[Place<'s>]>, Exhausted> {
        let Aligner { searcher, budget, .. } = *self.aligner;
        if let Some(span) = searcher.only_verbatim_match(pattern) {
            return Ok(Rc::new([Place::as_written(span)]));
        }
        let places = searcher.matches(pattern, tier, 0).map(Place::as_written);
        if !pattern.is_common() {
            return Ok(places.collect());
        }
        let key = (pattern.lines.clone(), tier);
        if let Some(known) = self.common.get(&key) {
            return Ok(known.clone());
        }
        let paid = |place: Place<'s>| budget.spend(Budget::PLACE, place.span.start).map(|()| place);
        let places: Rc<[Place<'s>]> = places.map(paid).collect::<Result<_, _>>()?;
        self.common.insert(key, places.clone());
        Ok(places)
    }

    fn count_equal_hunks(&self, hunk: &'s Hunk<'s>, pattern: &Pattern<'s>) -> usize {
        let counts = self.equal_hunks.get_or_init(|| {
            let mut counts = HashMap::default();
            for hunk in self.hunks.iter().filter(|hunk| !is_anchor(hunk)) {
                let old = hunk.old_lines().map(str::as_bytes).collect();
                *counts.entry((&hunk.headers[..], old)).or_default() += 1;
            }
            counts
        });
        counts.get(&(&hunk.headers[..], pattern.lines.clone())).copied().unwrap_or(1)
    }
}

/// Where the hunk's new lines are, if they enclose its old lines at this place. A hunk that only
/// adds still fits after it has been applied.
pub(crate) fn new_lines_around<'s>(
    searcher: &Searcher<'s>,
    list: &Shortlist<'s>,
    place: &Place<'s>,
) -> Option<Span> {
    let (text, hunk, old) = (searcher.text, list.hunk, place.span);
    let growth = hunk.new_lines().count().checked_sub(hunk.old_lines().count())?;
    if growth == 0 && tier_at(text, old.start, place.lines(hunk)) == Tier::Exact {
        return None;
    }
    let is_below_anchor = old.start == old.end && list.order != Order::Appends;
    let first = if is_below_anchor { old.start } else { text.up(old.start, growth) };
    let pattern = searcher.pattern_near(hunk.new_lines(), Span { start: first, end: old.start });
    let new = searcher.matches(&pattern, Tier::Exact, first).next()?;
    (new.start <= old.start && old.end <= new.end).then_some(new)
}
