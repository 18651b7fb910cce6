//! Maps a hunk's indentation onto the file's.

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};
use v4a_parser::{Line, LineKind};

use crate::cost::{INDENTATION_ODDS, INDENTATION_SAMPLE, LEAST_SAMPLE, UNSEEN_STEP};
use crate::shape::{columns, indentation, opens_block};
use crate::text::{Row, Text};
use crate::tier::is_blank;

/// Likeliest first.
const TAB_WIDTHS: [usize; 5] = [4, 2, 8, 3, 1];
/// The spaces for one level in a hunk and in the file, and as how many slips that counts. The rare
/// ones fit too much by chance to count as one.
const UNITS: [(usize, usize, usize); 6] =
    [(2, 4, 1), (4, 2, 1), (4, 3, 3), (2, 3, 3), (3, 4, 3), (4, 8, 3)];
/// Wider steps line text up with the line above, and all count alike.
const WIDEST_STEP: isize = 9;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum IndentMap {
    Same,
    /// The indentations differ in no consistent way, but added lines suit the file as written.
    Unknown,
    Prepend(Vec<u8>),
    Strip(Vec<u8>),
    /// Only the first line has lost its indentation. If it is removed, what replaces it gets this.
    FirstLine(Vec<u8>),
    /// Columns are kept or shifted, and written with tabs or with spaces.
    Columns {
        tab_width: usize,
        shift: isize,
        tabs: bool,
    },
    /// Each level of `from` spaces becomes one of `to`.
    Unit {
        from: usize,
        to: usize,
        shift: isize,
    },
}

/// The indentation of an old line in the hunk, and in the file.
struct Pair<'a> {
    written: &'a [u8],
    actual: &'a [u8],
    removed: bool,
}

/// A hunk whose old lines stand, one for one, in the rows from `start` on.
struct Fit<'a> {
    text: &'a Text<'a>,
    start: usize,
    lines: &'a [Line<'a>],
    pairs: Vec<Pair<'a>>,
}

fn added<'a>(lines: &'a [Line<'_>]) -> impl Iterator<Item = &'a [u8]> {
    with_text(lines, LineKind::Added)
}

fn with_text<'a>(lines: &'a [Line<'_>], kind: LineKind) -> impl Iterator<Item = &'a [u8]> {
    let lines = lines.iter().filter(move |line| line.kind == kind);
    lines.map(|line| line.text.as_bytes()).filter(|line| !is_blank(line))
}

/// Whether one slip explains how the hunk's old lines are indented.
pub(crate) fn is_even(text: &Text<'_>, start: usize, lines: &[Line<'_>]) -> bool {
    let fit = Fit::new(text, start, lines);
    fit.is_unshifted()
        || fit.maps().iter().any(|(slips, _)| *slips == 1)
        || fit.mostly_tabs().is_some()
}

/// For a hunk whose old lines are not indented: whether its added lines would suit the file far
/// better with other levels than they have.
pub(crate) fn has_foreign_levels(text: &Text<'_>, start: usize, lines: &[Line<'_>]) -> bool {
    let tabs = |tab_width| IndentMap::Columns { tab_width, shift: 0, tabs: true };
    let others = [IndentMap::Unit { from: 2, to: 4, shift: 0 }, tabs(4), tabs(2)];
    let maps = [(1, IndentMap::Same)].into_iter().chain(others.map(|map| (2, map)));
    Fit::new(text, start, lines).likeliest(maps.collect()).is_none()
}

impl<'a> Fit<'a> {
    fn new(text: &'a Text<'a>, start: usize, lines: &'a [Line<'a>]) -> Self {
        let old = lines.iter().filter(|line| line.kind != LineKind::Added).zip(text.rows(start));
        let pairs =
            old.filter(|(line, _)| !is_blank(line.text.as_bytes())).map(|(line, row)| Pair {
                written: indentation(line.text.as_bytes()),
                actual: indentation(row.content),
                removed: line.kind == LineKind::Removed,
            });
        Self { text, start, lines, pairs: pairs.collect() }
    }

    /// Context that is one space short has only lost its prefix.
    fn is_unshifted(&self) -> bool {
        self.pairs.iter().all(|pair| {
            pair.written == pair.actual
                || !pair.removed && pair.actual.strip_prefix(b" ") == Some(pair.written)
        })
    }

    fn only_mends_indentation(&self) -> bool {
        let removed = || with_text(self.lines, LineKind::Removed);
        removed().map(<[u8]>::trim_ascii).eq(added(self.lines).map(<[u8]>::trim_ascii))
            && !removed().map(indentation).eq(added(self.lines).map(indentation))
    }

    /// The maps that explain all pairs, each with the number of slips that it takes.
    fn maps(&self) -> Vec<(usize, IndentMap)> {
        let Some(&Pair { written, actual, .. }) = self.pairs.first() else { return Vec::new() };
        let fits = |(_, map): &(usize, IndentMap)| self.pairs.iter().all(|pair| map.explains(pair));
        let shift = match (actual.strip_suffix(written), written.strip_suffix(actual)) {
            (Some([]), _) => Some(IndentMap::Same),
            (Some(prefix), _) => Some(IndentMap::Prepend(prefix.to_vec())),
            (_, prefix) => prefix.map(|prefix| IndentMap::Strip(prefix.to_vec())),
        };
        let mut maps: Vec<_> = shift.map(|shift| (1, shift)).into_iter().filter(fits).collect();
        let tabs = self.pairs.iter().any(|pair| pair.actual.contains(&b'\t'));
        let writes_tabs =
            self.lines.iter().any(|line| indentation(line.text.as_bytes()).contains(&b'\t'));
        if tabs != writes_tabs || tabs && maps.is_empty() {
            let by_width = TAB_WIDTHS.map(|tab_width| {
                let shift =
                    columns(actual, tab_width) as isize - columns(written, tab_width) as isize;
                let is_whole_levels =
                    tab_width.is_multiple_of(2) && shift % tab_width as isize == 0;
                let slips =
                    1 + usize::from(shift != 0) + usize::from(shift != 0 && !is_whole_levels);
                (slips, IndentMap::Columns { tab_width, shift, tabs })
            });
            maps.extend(by_width.into_iter().filter(fits));
        } else if !tabs {
            let by_unit = UNITS.into_iter().filter(|(from, ..)| self.is_in_levels_of(*from)).map(
                |(from, to, slips)| {
                    let shift = actual.len() as isize
                        - (written.len() / from * to + written.len() % from) as isize;
                    (slips + usize::from(shift != 0), IndentMap::Unit { from, to, shift })
                },
            );
            maps.extend(by_unit.filter(fits));
            // Lines at the margin do not show whether the file indents with tabs.
            if self.pairs.iter().all(|pair| pair.actual.is_empty()) {
                let shift = -(written.len() as isize);
                let with_tabs =
                    |tab_width| (2, IndentMap::Columns { tab_width, shift, tabs: true });
                maps.extend(TAB_WIDTHS.map(with_tabs).into_iter().filter(fits));
            }
        }
        maps.extend(self.first_line_maps());
        maps
    }

    /// One space more than a level is how the stars of a comment line up.
    fn is_in_levels_of(&self, unit: usize) -> bool {
        let lines = self.lines.iter().map(|line| line.text.as_bytes());
        lines.filter(|line| !is_blank(line)).all(|line| {
            let depth = indentation(line).len();
            depth.is_multiple_of(unit) || depth % unit == 1 && line[depth] == b'*'
        })
    }

    /// The maps for a hunk whose first line alone has lost its indentation.
    fn first_line_maps(&self) -> Vec<(usize, IndentMap)> {
        let (first, rest) = (&self.pairs[0], &self.pairs[1..]);
        let is_first =
            self.lines[0].kind != LineKind::Added && !is_blank(self.lines[0].text.as_bytes());
        if !is_first
            || !first.written.is_empty()
            || rest.iter().any(|pair| pair.written != pair.actual)
            || first.removed && added(self.lines).skip(1).any(|line| indentation(line).is_empty())
        {
            return Vec::new();
        }
        let replacement = if first.removed { first.actual.to_vec() } else { Vec::new() };
        // With that line's evidence gone, a second slip could hide in the added lines.
        let hidden = [(4, 4, 4), (4, 4, -4), (4, 4, 2), (2, 4, 0)]
            .map(|(from, to, shift)| IndentMap::Unit { from, to, shift });
        let tabs =
            TAB_WIDTHS.map(|tab_width| IndentMap::Columns { tab_width, shift: 0, tabs: true });
        let hidden =
            hidden.into_iter().chain(tabs).filter(|map| rest.iter().all(|pair| map.explains(pair)));
        [(1, IndentMap::FirstLine(replacement))]
            .into_iter()
            .chain(hidden.map(|map| (2, map)))
            .collect()
    }

    /// The map for a hunk that writes every tab as spaces, in a file that mixes the two.
    fn mostly_tabs(&self) -> Option<IndentMap> {
        let expands = |tab_width: &usize| {
            let spaces = b" ".repeat(*tab_width);
            self.pairs.iter().all(|pair| pair.actual.replace(b"\t", &spaces) == pair.written)
        };
        let tab_width = TAB_WIDTHS.into_iter().find(expands)?;
        Some(IndentMap::Columns { tab_width, shift: 0, tabs: true })
    }

    /// Of maps that indent the added lines differently, the one that follows the file's own steps.
    fn likeliest(&self, mut maps: Vec<(usize, IndentMap)>) -> Option<IndentMap> {
        maps.sort_by_key(|(slips, _)| *slips);
        let (fewest, mut results) = (maps.first()?.0, HashSet::default());
        maps.retain(|(slips, _)| *slips <= fewest + 1);
        maps.retain(|(_, map)| {
            let result: Option<Vec<_>> =
                added(self.lines).map(|line| map.map(indentation(line))).collect();
            result.is_some_and(|result| results.insert(result))
        });
        if maps.len() < 2 {
            return maps.pop().filter(|(slips, _)| *slips == fewest).map(|(_, map)| map);
        }
        let mut counts: HashMap<Step, f32> = HashMap::default();
        let sample = self.text.rows(self.text.up(self.start, INDENTATION_SAMPLE));
        for step in steps(sample.take(2 * INDENTATION_SAMPLE).map(|row| row.content)) {
            *counts.entry(step).or_default() += 1.0;
        }
        let likelihood = |map: &IndentMap| -> f32 {
            let count = |step| counts.get(&step).copied().unwrap_or(UNSEEN_STEP);
            steps(self.new_text(map).iter().map(Vec::as_slice)).map(|step| count(step).ln()).sum()
        };
        let scored: Vec<_> =
            maps.iter().map(|(slips, map)| (*slips, map, likelihood(map))).collect();
        let simplest = scored.iter().filter(|(slips, ..)| *slips == fewest);
        let &(_, winner, best) = simplest.max_by(|a, b| a.2.total_cmp(&b.2))?;
        // A map that takes more slips never wins, but it can be so much likelier that none does.
        let is_clear =
            scored.iter().filter(|(_, map, _)| *map != winner).all(|(slips, _, score)| {
                best - score > INDENTATION_ODDS.ln() * if *slips == fewest { 1.0 } else { -1.0 }
            });
        // One line of context that opens no block proves little. The file must say more, and cannot
        // if a blank line comes next, after which any depth is possible.
        let is_unproven = matches!(self.pairs[..], [Pair { removed: false, .. }])
            && !opens_block(self.lines[0].text.as_bytes())
            && match winner {
                IndentMap::FirstLine(_) => counts.values().sum::<f32>() < LEAST_SAMPLE,
                _ => {
                    maps.iter().any(|(_, map)| matches!(map, IndentMap::FirstLine(_)))
                        && self.lines.get(1).is_some_and(|line| is_blank(line.text.as_bytes()))
                }
            };
        (is_clear && !is_unproven).then(|| winner.clone())
    }

    /// The edited lines under the map, with a line of the file on each side.
    fn new_text(&self, map: &IndentMap) -> Vec<Vec<u8>> {
        let has_text = |row: &Row<'_>| !is_blank(row.content);
        let mut lines: Vec<_> =
            self.row_above().map(|row| row.content.to_vec()).into_iter().collect();
        let mut rows = self.text.rows(self.start);
        for line in self.lines {
            let mut new = Vec::new();
            match line.kind {
                LineKind::Added => map.write(line.text.as_bytes(), &mut new),
                LineKind::Context => new.extend(rows.next().map_or(&[][..], |row| row.content)),
                LineKind::Removed => drop(rows.next()),
            }
            lines.push(new);
        }
        lines.extend(rows.find(has_text).map(|row| row.content.to_vec()));
        lines
    }

    fn row_above(&self) -> Option<Row<'a>> {
        self.text.rows_above(self.start).find(|row| !is_blank(row.content))
    }

    /// The map for old lines that no one map explains.
    fn uneven(mut self, first_added: &[u8]) -> Option<IndentMap> {
        let level_with =
            |written: &'a [u8]| self.pairs.iter().filter(move |pair| pair.written == written);
        if let Some(tabs) = self.mostly_tabs() {
            // At a depth that the file often writes in another way, the right way is unknown.
            let is_clear = |written| {
                3 * level_with(written).filter(|pair| !tabs.explains(pair)).count()
                    <= level_with(written).count()
            };
            let levels: HashSet<_> = added(self.lines).map(indentation).collect();
            return levels.into_iter().all(is_clear).then_some(tabs);
        }
        if let [Pair { written: [], actual: [_, ..], removed: false }, _, ..] = self.pairs[..] {
            // The first line may have lost its indentation on top of what the others show.
            let first = self.pairs.remove(0);
            let mut maps = self.maps();
            maps.retain(|(_, map)| !matches!(map, IndentMap::FirstLine(_)));
            if !maps.is_empty() {
                return self.likeliest(maps);
            }
            self.pairs.insert(0, first);
        }
        let is_level = |pair: &Pair<'_>| pair.written == first_added;
        let suits_the_file = self.pairs.iter().any(|pair| pair.actual == first_added)
            && self.pairs.iter().all(|pair| !is_level(pair) || pair.actual == first_added)
            || self.pairs.iter().all(|pair| pair.removed)
                && self.row_above().is_some_and(|row| {
                    indentation(row.content) == first_added && !opens_block(row.content)
                });
        // The removed lines alone can speak for added lines that are written level with them.
        self.pairs.retain(|pair| pair.removed);
        let mut maps = if self.pairs.iter().any(is_level) { self.maps() } else { Vec::new() };
        maps.retain(|(_, map)| self.pairs.iter().all(|pair| map.explains(pair)));
        if maps.is_empty() {
            return suits_the_file.then_some(IndentMap::Unknown);
        }
        let is_further_left = |line: &[u8]| {
            self.pairs.iter().all(|pair| indentation(line).len() < pair.written.len())
        };
        self.likeliest(maps)
            .filter(|map| *map == IndentMap::Same || !added(self.lines).any(is_further_left))
    }
}

/// From one non-blank line to the next: whether the first opens a block, whether the second closes
/// one, and how many more tabs and spaces the second has.
type Step = (bool, bool, isize, isize);

fn steps<'a>(lines: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = Step> {
    let mut above: Option<&[u8]> = None;
    // The stars of a comment stand one space off in any file.
    lines.filter(|line| !is_blank(line) && !line.trim_ascii_start().starts_with(b"*")).filter_map(
        move |line| {
            let above = above.replace(line)?;
            let more = |byte| {
                let count =
                    |line| indentation(line).iter().filter(|own| **own == byte).count() as isize;
                count(line) - count(above)
            };
            let closes = matches!(line.trim_ascii_start(), [b'}' | b')' | b']', ..]);
            Some((
                opens_block(above),
                closes,
                more(b'\t'),
                more(b' ').clamp(-WIDEST_STEP, WIDEST_STEP),
            ))
        },
    )
}

impl IndentMap {
    /// The map for a hunk whose old lines stand, one for one, in the rows from `start` on. `None`
    /// if it is unclear how to indent some added line.
    pub(crate) fn infer(text: &Text<'_>, start: usize, lines: &[Line<'_>]) -> Option<Self> {
        let fit = Fit::new(text, start, lines);
        let Some(first_added) = added(lines).next().filter(|_| !fit.is_unshifted()) else {
            return Some(Self::Same);
        };
        let maps = fit.maps();
        if fit.only_mends_indentation() {
            // Its removed lines are just what a model miscounts, so only context is evidence.
            let mut context = fit.pairs.iter().filter(|pair| !pair.removed).peekable();
            context.peek()?;
            let is_level = context.all(|pair| pair.written == pair.actual);
            if is_level {
                return Some(Self::Same);
            } else if maps.is_empty() {
                fit.mostly_tabs()?;
            }
        }
        if maps.is_empty() { fit.uneven(indentation(first_added)) } else { fit.likeliest(maps) }
    }

    fn explains(&self, pair: &Pair<'_>) -> bool {
        self.map(pair.written).is_some_and(|new| new == pair.actual)
    }

    /// Whether the hunk as a whole stands further left or right than the file's lines.
    pub(crate) fn is_shift(&self) -> bool {
        matches!(self, Self::Prepend(_) | Self::Strip(_))
    }

    /// Whether this is only a way to write levels, which the file's other hunks will share.
    pub(crate) fn is_style(&self) -> bool {
        matches!(self, Self::Columns { shift: 0, .. } | Self::Unit { shift: 0, .. })
    }

    /// Whether any added line would come out differently.
    pub(crate) fn changes(&self, lines: &[Line<'_>]) -> bool {
        let mut written = added(lines).map(indentation);
        written.any(|written| self.map(written).is_some_and(|new| new != written))
    }

    fn map(&self, written: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::FirstLine(indentation) if written.is_empty() => Some(indentation.clone()),
            Self::Same | Self::Unknown | Self::FirstLine(_) => Some(written.to_vec()),
            Self::Prepend(prefix) => Some([prefix, written].concat()),
            Self::Strip(prefix) => written.strip_prefix(&prefix[..]).map(<[u8]>::to_vec),
            Self::Columns { tab_width, shift, tabs } => {
                let width = columns(written, *tab_width).checked_add_signed(*shift)?;
                let tab_count = if *tabs { width / tab_width } else { 0 };
                Some([b"\t".repeat(tab_count), b" ".repeat(width - tab_count * tab_width)].concat())
            }
            Self::Unit { from, to, shift } => {
                let width = written.len() / from * to + written.len() % from;
                Some(b" ".repeat(width.checked_add_signed(*shift)?))
            }
        }
    }

    /// Appends an added line, indented for the file. An empty line stays empty.
    pub(crate) fn write(&self, line: &[u8], out: &mut Vec<u8>) {
        if *self == Self::Same || line.is_empty() {
            return out.extend_from_slice(line);
        }
        let written = indentation(line);
        out.extend_from_slice(self.map(written).as_deref().unwrap_or(written));
        out.extend_from_slice(&line[written.len()..]);
    }
}
