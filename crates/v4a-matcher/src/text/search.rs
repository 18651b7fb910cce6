//! Finds runs of lines in the text.
//!
//! Every search starts from *hits*: the lines that are loosely equal to one line of the pattern.
//! For a few hunks those come from `memmem`, and for many from one shared pass ([`index`]) for each
//! hunk's longest line. Only if that is common, or a hunk fails, are all their lines indexed. Around
//! the hits runs Knuth-Morris-Pratt over lines, so even a file of identical lines takes linear time.

mod hash;
mod index;
mod lines;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::collections::VecDeque;

use memchr::memmem::Finder;
use memchr::{memchr, memchr_iter};
use v4a_parser::Hunk;

pub(crate) use self::index::KeyIndex;
use self::index::{Index, PrefixIndex};
use super::numbers::split_numbers;
use super::rows::{Span, Text};
use super::tier::{Tier, is_invariant};

/// Building the index costs about as much as this many scans.
const SCANS_PER_INDEX: usize = 6;
/// A longer pattern is worth the index, which knows its rarest line.
const LONGEST_SCANNED_PATTERN: usize = 64;
/// More hits than this are a sign that runs of lines would tell more than single lines.
const MANY_HITS: usize = 32;
/// Runs of 1, 2, 4 and so on up to 128 lines can be indexed.
const WIDTHS: usize = 8;

pub(crate) struct Searcher<'s> {
    pub(crate) text: &'s Text<'s>,
    hunks: &'s [Hunk<'s>],
    scans: Cell<usize>,
    /// How many hits the patterns so far have had to visit.
    visited: Cell<usize>,
    longest_lines: OnceCell<Index>,
    indexes: [OnceCell<Index>; WIDTHS],
    prefixes: OnceCell<PrefixIndex>,
}

/// Lines to find, and where to look.
pub(crate) struct Pattern<'s> {
    pub(crate) lines: Vec<&'s [u8]>,
    /// Every match has its line number `pivot` at one of the `hits`.
    pivot: usize,
    hits: Cow<'s, [usize]>,
}

impl<'s> Searcher<'s> {
    pub(crate) fn new(text: &'s Text<'s>, hunks: &'s [Hunk<'s>]) -> Self {
        Self {
            text,
            hunks,
            scans: Cell::new(if hunks.len() > SCANS_PER_INDEX { SCANS_PER_INDEX } else { 0 }),
            visited: Cell::new(0),
            longest_lines: OnceCell::new(),
            indexes: Default::default(),
            prefixes: OnceCell::new(),
        }
    }

    /// Prepares a search for one line of the hunks, or for a run of their old or new lines.
    pub(crate) fn pattern(&'s self, lines: impl Iterator<Item = &'s str>) -> Pattern<'s> {
        let lines: Vec<_> = lines.map(str::as_bytes).collect();
        if lines.len() <= LONGEST_SCANNED_PATTERN
            && self.may_scan()
            && let Some((pivot, needle)) = best_needle(&lines)
        {
            let hits = self.scan(&needle, |line| Tier::Nfc.same(line, lines[pivot]));
            return Pattern { lines, pivot, hits: hits.into() };
        }
        if let Some((pivot, hits)) = self.longest_line_hits(&lines) {
            return Pattern { lines, pivot, hits: hits.into() };
        }
        let (mut pivot, mut hits) =
            (0, lines.first().map_or(&[][..], |line| self.occurrences(line)));
        for (index, line) in lines.iter().enumerate().skip(1) {
            if hits.len() <= 1 {
                break;
            }
            let own = self.occurrences(line);
            if own.len() < hits.len() {
                (pivot, hits) = (index, own);
            }
        }
        if hits.len() > MANY_HITS && lines.len() > 1 {
            self.visited.set(self.visited.get() + hits.len());
            if self.visited.get() > self.text.end() / 2 {
                let level = (lines.len().ilog2() as usize).min(WIDTHS - 1);
                let index = self.index(level);
                for start in [0, lines.len() - (1 << level)] {
                    let runs = index.get(&lines[start..start + (1 << level)]);
                    if let Some(runs) = runs.filter(|runs| runs.len() < hits.len()) {
                        (pivot, hits) = (start, runs);
                    }
                }
            }
        }
        Pattern { lines, pivot, hits: hits.into() }
    }

    /// Prepares a search for matches that start within `starts`, which should be short.
    pub(crate) fn pattern_near(
        &self,
        lines: impl Iterator<Item = &'s str>,
        starts: Span,
    ) -> Pattern<'s> {
        let rows = self.text.rows(starts.start).map(|row| row.start);
        let hits = rows.take_while(|start| *start <= starts.end).collect();
        Pattern { lines: lines.map(str::as_bytes).collect(), pivot: 0, hits }
    }

    /// The start of every line that is loosely equal to this line of the hunks.
    pub(crate) fn occurrences(&self, line: &[u8]) -> &[usize] {
        self.index(0).get(&[line]).unwrap_or_default()
    }

    pub(crate) fn occurs_anywhere(&self, line: &[u8]) -> bool {
        !self.occurrences(line).is_empty()
    }

    /// The start of every line that begins with this header of the hunks, up to a word boundary.
    pub(crate) fn starting_with(&self, header: &[u8], tier: Tier) -> Vec<usize> {
        let begins = |line: &[u8]| tier.starts_with(line, header);
        if self.may_scan()
            && let Some((_, needle)) = best_needle(&[header])
        {
            return self.scan(&needle, begins);
        }
        let index = self.prefixes.get_or_init(|| PrefixIndex::new(self.text, self.headers()));
        let rows = index.get(header).iter().filter_map(|start| self.text.row(*start));
        rows.filter(|row| begins(row.content)).map(|row| row.start).collect()
    }

    /// The pattern's matches that start at or after `from`, in order. They may overlap.
    pub(crate) fn matches<'p>(
        &self,
        pattern: &'p Pattern<'_>,
        tier: Tier,
        from: usize,
    ) -> impl Iterator<Item = Span> + use<'p, 's> {
        let (text, lines) = (self.text, &pattern.lines[..]);
        let mut hits = &pattern.hits[pattern.hits.partition_point(|hit| *hit < from)..];
        let borders = if hits.is_empty() { Vec::new() } else { borders(lines, tier) };
        // The starts of the lines matched so far.
        let mut matched = VecDeque::new();
        let (mut at, mut current_hit) = (from, None);
        std::iter::from_fn(move || {
            loop {
                if matched.is_empty() && current_hit.is_none_or(|hit| hit < at) {
                    while *hits.first()? < at {
                        hits = &hits[1..];
                    }
                    current_hit = Some(hits[0]);
                    let above = text.rows_above(hits[0]).take(pattern.pivot);
                    at = above
                        .take_while(|row| row.start >= at)
                        .last()
                        .map_or(hits[0], |row| row.start);
                }
                let row = text.row(at)?;
                at = row.next;
                loop {
                    if tier.same(row.content, lines[matched.len()]) {
                        matched.push_back(row.start);
                        break;
                    }
                    let Some(last) = matched.len().checked_sub(1) else { break };
                    matched.drain(..matched.len() - borders[last]);
                }
                if matched.len() == lines.len() {
                    let span = Span { start: matched[0], end: at };
                    matched.drain(..lines.len() - borders[lines.len() - 1]);
                    return Some(span);
                }
            }
        })
    }

    /// The usual case, without looking for line ends: the pattern has one hit, and occurs there byte
    /// for byte with LF after each line. That is then its only match at any tier.
    pub(crate) fn only_verbatim_match(&self, pattern: &Pattern<'_>) -> Option<Span> {
        let ([hit], Text { bytes, start: top, .. }) = (&*pattern.hits, self.text) else {
            return None;
        };
        let above: usize = pattern.lines[..pattern.pivot].iter().map(|line| line.len() + 1).sum();
        let start = hit.checked_sub(above).filter(|start| start >= top)?;
        let mut rest = &bytes[start..];
        for line in &pattern.lines {
            rest = rest.strip_prefix(*line)?.strip_prefix(b"\n")?;
        }
        let end = bytes.len() - rest.len();
        let starts_line = start == *top || bytes[start - 1] == b'\n';
        let has_other_ends = memchr(b'\r', &bytes[start..end]).is_some()
            || memchr_iter(b'\n', &bytes[start..end]).count() != pattern.lines.len();
        (starts_line && !has_other_ends).then_some(Span { start, end })
    }

    /// The first match at or after `from` at the strictest tier that has one.
    pub(crate) fn best_match(
        &self,
        pattern: &Pattern<'_>,
        loosest: Tier,
        from: usize,
    ) -> Option<Span> {
        loosest.and_stricter().find_map(|tier| self.matches(pattern, tier, from).next())
    }

    /// The position of the longest line, and its hits if they are few.
    fn longest_line_hits(&self, lines: &[&[u8]]) -> Option<(usize, &[usize])> {
        if self.hunks.len() <= SCANS_PER_INDEX || self.indexes[0].get().is_some() {
            return None;
        }
        let index = self.longest_lines.get_or_init(|| {
            let mut index = Index::new(1);
            let old_lines = |hunk: &'s Hunk<'s>| hunk.old_lines().map(str::as_bytes);
            let wanted = self.hunks.iter().filter_map(|hunk| Some(longest(old_lines(hunk))?.1));
            wanted.chain(self.headers()).for_each(|line| index.want(&[line]));
            index.fill(self.text);
            index
        });
        let (pivot, line) = longest(lines.iter().copied())?;
        index.get(&[line]).filter(|hits| hits.len() <= MANY_HITS).map(|hits| (pivot, hits))
    }

    fn may_scan(&self) -> bool {
        self.scans.set(self.scans.get() + 1);
        self.scans.get() <= SCANS_PER_INDEX && self.indexes[0].get().is_none()
    }

    fn scan(&self, needle: &[u8], wanted: impl Fn(&[u8]) -> bool) -> Vec<usize> {
        let finder = Finder::new(needle);
        let (mut hits, mut at) = (Vec::new(), self.text.start);
        while let Some(found) = finder.find(&self.text.bytes[at..]) {
            let Some(row) = self.text.row(self.text.line_start(at + found)) else { break };
            if wanted(row.content) {
                hits.push(row.start);
            }
            at = row.next;
        }
        hits
    }

    /// Every line of the hunks.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &'s [u8]> {
        self.hunks.iter().flat_map(|hunk| &hunk.lines).map(|line| line.text.as_bytes())
    }

    /// Each header's text, and for a numbered one also its hint.
    fn headers(&self) -> impl Iterator<Item = &'s [u8]> {
        let headers = self.hunks.iter().flat_map(|hunk| &hunk.headers);
        let with_hint =
            |header: &'s str| [Some(header), split_numbers(header).map(|(_, hint)| hint)];
        headers.flat_map(move |header| with_hint(header)).flatten().map(str::as_bytes)
    }

    /// The index of runs of `2^level` lines.
    fn index(&self, level: usize) -> &Index {
        self.indexes[level].get_or_init(|| {
            let width = 1 << level;
            let mut index = Index::new(width);
            if width == 1 {
                self.lines().chain(self.headers()).for_each(|line| index.want(&[line]));
            } else {
                for hunk in self.hunks {
                    let old: Vec<_> = hunk.old_lines().map(str::as_bytes).collect();
                    let new: Vec<_> = hunk.new_lines().map(str::as_bytes).collect();
                    for lines in [old, new].iter().filter(|lines| lines.len() >= width) {
                        index.want(&lines[..width]);
                        index.want(&lines[lines.len() - width..]);
                    }
                }
            }
            index.fill(self.text);
            index
        })
    }
}

impl Pattern<'_> {
    pub(crate) fn may_match_twice(&self) -> bool {
        self.hits.len() > 1
    }

    /// Whether searching is slow enough that a result is worth remembering.
    pub(crate) fn is_common(&self) -> bool {
        self.hits.len() > MANY_HITS
    }
}

fn longest<'l>(lines: impl Iterator<Item = &'l [u8]>) -> Option<(usize, &'l [u8])> {
    lines.enumerate().max_by_key(|(_, line)| line.trim_ascii().len())
}

/// For each prefix of the pattern, the length of its longest proper prefix that is also its suffix.
fn borders(lines: &[&[u8]], tier: Tier) -> Vec<usize> {
    let mut borders = vec![0; lines.len()];
    let mut length = 0;
    for index in 1..lines.len() {
        while length > 0 && !tier.same(lines[index], lines[length]) {
            length = borders[length - 1];
        }
        length += usize::from(tier.same(lines[index], lines[length]));
        borders[index] = length;
    }
    borders
}

/// A piece of one line that any loose match must contain and that is likely to be rare.
fn best_needle(lines: &[&[u8]]) -> Option<(usize, Vec<u8>)> {
    let (mut best, mut best_score) = (None, 2);
    for (index, line) in lines.iter().enumerate() {
        let key = Tier::Nfc.key(line);
        for piece in key.split(|byte| !is_invariant(*byte) || matches!(byte, b'\r' | b'\n')) {
            let score = piece.len() + 2 * piece.iter().filter(|byte| byte.is_ascii_digit()).count();
            if score > best_score {
                // Two-byte SIMD filters serve short needles best.
                (best, best_score) = (Some((index, piece[..piece.len().min(32)].to_vec())), score);
            }
        }
    }
    best
}
