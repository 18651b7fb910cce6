//! The rules by which a hunk's indentation can differ from the file's.

use v4a_parser::{Line, LineKind};

use super::shape::{columns, indentation};
use crate::cost::{INDENT_UNITS, TAB_WIDTHS};
use crate::text::{Text, is_blank};

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum IndentMap {
    Same,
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
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    /// Its index among the hunk's lines.
    pub(crate) position: usize,
    pub(crate) written: &'a [u8],
    pub(crate) actual: &'a [u8],
    pub(crate) removed: bool,
}

impl Pair<'_> {
    /// The map that only adds to the written indentation, or only takes from it.
    fn shift(&self) -> Option<IndentMap> {
        match (self.actual.strip_suffix(self.written), self.written.strip_suffix(self.actual)) {
            (Some([]), _) => Some(IndentMap::Same),
            (Some(prefix), _) => Some(IndentMap::Prepend(prefix.to_vec())),
            (_, prefix) => prefix.map(|prefix| IndentMap::Strip(prefix.to_vec())),
        }
    }
}

/// The indentation of a hunk's old lines beside that of their rows.
pub(crate) struct Indents<'a> {
    pub(crate) lines: &'a [Line<'a>],
    /// One for each old line that is not blank.
    pub(crate) pairs: Vec<Pair<'a>>,
}

/// The lines of one kind that are not blank.
pub(crate) fn texts<'a>(lines: &'a [Line<'_>], kind: LineKind) -> impl Iterator<Item = &'a [u8]> {
    let lines = lines.iter().filter(move |line| line.kind == kind);
    lines.map(|line| line.text.as_bytes()).filter(|line| !is_blank(line))
}

impl<'a> Indents<'a> {
    /// The old lines must be, one for one, in the rows from `start` on.
    pub(crate) fn new(text: &Text<'a>, start: usize, lines: &'a [Line<'a>]) -> Self {
        let old = lines.iter().enumerate().filter(|(_, line)| line.kind != LineKind::Added);
        let old = old.zip(text.rows(start)).filter(|((_, it), _)| !is_blank(it.text.as_bytes()));
        let pairs = old.map(|((position, line), row)| Pair {
            position,
            written: indentation(line.text.as_bytes()),
            actual: indentation(row.content),
            removed: line.kind == LineKind::Removed,
        });
        Self { lines, pairs: pairs.collect() }
    }

    /// Whether one slip explains how the old lines are indented.
    pub(crate) fn is_even(&self) -> bool {
        self.is_unshifted()
            || self.maps().iter().any(|(slips, _)| *slips == 1)
            || self.expanded_tab().is_some()
    }

    /// Context that is one space short has only lost its prefix.
    pub(crate) fn is_unshifted(&self) -> bool {
        self.pairs.iter().all(|pair| {
            pair.written == pair.actual
                || !pair.removed && pair.actual.strip_prefix(b" ") == Some(pair.written)
        })
    }

    /// The maps that explain all pairs, each with the number of slips that it takes.
    pub(crate) fn maps(&self) -> Vec<(usize, IndentMap)> {
        [self.maps_of_all_lines(), self.first_line_maps()].concat()
    }

    /// Those of the maps that treat the first line as any other.
    pub(crate) fn maps_of_all_lines(&self) -> Vec<(usize, IndentMap)> {
        let Some(&Pair { written, actual, .. }) = self.pairs.first() else { return Vec::new() };
        let fits = |(_, map): &(usize, IndentMap)| self.pairs.iter().all(|pair| map.explains(pair));
        let shift = self.pairs[0].shift();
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
            let by_unit = INDENT_UNITS
                .into_iter()
                .filter(|(from, ..)| self.is_in_levels_of(*from))
                .map(|(from, to, slips)| {
                    let shift = actual.len() as isize
                        - (written.len() / from * to + written.len() % from) as isize;
                    (slips + usize::from(shift != 0), IndentMap::Unit { from, to, shift })
                });
            maps.extend(by_unit.filter(fits));
            // Lines at the margin do not show whether the file indents with tabs.
            if self.pairs.iter().all(|pair| pair.actual.is_empty()) {
                let shift = -(written.len() as isize);
                let with_tabs =
                    |tab_width| (2, IndentMap::Columns { tab_width, shift, tabs: true });
                maps.extend(TAB_WIDTHS.map(with_tabs).into_iter().filter(fits));
            }
        }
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
        let Some((first, rest)) = self.pairs.split_first() else { return Vec::new() };
        let is_first =
            self.lines[0].kind != LineKind::Added && !is_blank(self.lines[0].text.as_bytes());
        if !is_first
            || !first.written.is_empty()
            || rest.iter().any(|pair| pair.written != pair.actual)
            || first.removed
                && texts(self.lines, LineKind::Added)
                    .skip(1)
                    .any(|line| indentation(line).is_empty())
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

    /// The width of a tab, if the hunk differs only by writing each of the file's as spaces.
    pub(crate) fn expanded_tab(&self) -> Option<usize> {
        TAB_WIDTHS.into_iter().find(|width| {
            let expanded = |pair: &Pair<'_>| b" ".repeat(columns(pair.actual, *width));
            self.pairs
                .iter()
                .all(|pair| pair.written == pair.actual || pair.written == expanded(pair))
        })
    }
}

impl IndentMap {
    fn explains(&self, pair: &Pair<'_>) -> bool {
        self.map(pair.written).is_some_and(|new| new == pair.actual)
    }

    /// Whether the hunk as a whole is further left or right than the file's lines.
    pub(crate) fn is_shift(&self) -> bool {
        matches!(self, Self::Prepend(_) | Self::Strip(_))
    }

    /// Whether this is only a way to write levels, which the file's other hunks will share.
    pub(crate) fn is_style(&self) -> bool {
        matches!(self, Self::Columns { shift: 0, .. } | Self::Unit { shift: 0, .. })
    }

    /// The file's indentation for a written one, unless that would lie left of the margin.
    pub(crate) fn map(&self, written: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::FirstLine(indentation) if written.is_empty() => Some(indentation.clone()),
            Self::Same | Self::FirstLine(_) => Some(written.to_vec()),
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
}
