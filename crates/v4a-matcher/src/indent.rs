//! Maps a hunk's indentation onto the file's.

use bstr::ByteSlice;
use foldhash::HashSet;
use v4a_parser::{Line, LineKind};

use crate::text::Text;
use crate::tier::is_blank;

/// Likeliest first.
const TAB_WIDTHS: [usize; 5] = [4, 2, 8, 3, 1];

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum IndentMap {
    Same,
    /// The indentations differ in no consistent way, so lines stay as written.
    Unknown,
    Prepend(Vec<u8>),
    Strip(Vec<u8>),
    /// Columns are kept or shifted, and written with tabs or with spaces.
    Columns {
        tab_width: usize,
        shift: isize,
        tabs: bool,
    },
}

/// The indentation of an old line in the hunk, and in the file.
struct Pair<'a> {
    written: &'a [u8],
    actual: &'a [u8],
    removed: bool,
}

pub(crate) fn indentation(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
}

fn columns(indentation: &[u8], tab_width: usize) -> isize {
    let next = |column: usize, byte: &u8| match byte {
        b'\t' => (column / tab_width + 1) * tab_width,
        _ => column + 1,
    };
    indentation.iter().fold(0, next) as isize
}

fn added_indentations<'a>(lines: &'a [Line<'_>]) -> impl Iterator<Item = &'a [u8]> {
    let added = lines.iter().filter(|line| line.kind == LineKind::Added);
    added.map(|line| line.text.as_bytes()).filter(|line| !is_blank(line)).map(indentation)
}

/// Whether a context line ends so that deeper lines must follow it.
fn opens_block(lines: &[Line<'_>]) -> bool {
    let mut context = lines.iter().filter(|line| line.kind == LineKind::Context);
    context.any(|line| line.text.trim_end().ends_with([':', '{', '(', '[', '>']))
}

impl IndentMap {
    /// The map for a hunk whose old lines stand, one for one, in the rows from `start` on. `None`
    /// if there is a map but it cannot say how to indent some added line.
    pub(crate) fn infer(text: &Text<'_>, start: usize, lines: &[Line<'_>]) -> Option<Self> {
        let old = lines.iter().filter(|line| line.kind != LineKind::Added);
        let mut pairs: Vec<_> = old
            .zip(text.rows(start))
            .filter(|(line, _)| !is_blank(line.text.as_bytes()))
            .map(|(line, row)| Pair {
                written: indentation(line.text.as_bytes()),
                actual: indentation(row.content),
                removed: line.kind == LineKind::Removed,
            })
            .collect();
        let lost_its_prefix =
            |pair: &Pair<'_>| !pair.removed && pair.actual.strip_prefix(b" ") == Some(pair.written);
        let unshifted =
            pairs.iter().all(|pair| pair.written == pair.actual || lost_its_prefix(pair));
        let Some(first_added) = added_indentations(lines).next().filter(|_| !unshifted) else {
            return Some(Self::Same);
        };
        if let [only] = &pairs[..]
            && !only.removed
            && only.actual == first_added
            && !opens_block(lines)
        {
            // The added lines suit the file as they are, and one line is little proof of a shift.
            return None;
        }
        let mut map = Self::fitting(&pairs, lines);
        if map.is_none()
            && let Some(tabs) = Self::mostly_tabs(&pairs)
        {
            // At a depth that the file often writes in another way, the right way is unknown.
            let is_clear = |written: &[u8]| {
                let level = || pairs.iter().filter(|pair| pair.written == written);
                3 * level().filter(|pair| !tabs.explains(pair)).count() <= level().count()
            };
            let levels: HashSet<_> = added_indentations(lines).collect();
            return levels.into_iter().all(is_clear).then_some(tabs);
        }
        if map.is_none() {
            // The removed lines alone can speak for added lines that are written level with them.
            pairs.retain(|pair| pair.removed);
            if pairs.iter().any(|pair| pair.written == first_added) {
                map = Self::fitting(&pairs, lines);
            }
            let is_further_left =
                |added: &[u8]| pairs.iter().all(|pair| added.len() < pair.written.len());
            if map.as_ref().is_some_and(Self::is_shift)
                && added_indentations(lines).any(is_further_left)
            {
                return None;
            }
        }
        let map = map.unwrap_or(Self::Unknown);
        added_indentations(lines).all(|written| map.map(written).is_some()).then_some(map)
    }

    fn fitting(pairs: &[Pair<'_>], lines: &[Line<'_>]) -> Option<Self> {
        let fits = |map: &Self| pairs.iter().all(|pair| map.explains(pair));
        let Pair { written, actual, .. } = pairs.first()?;
        let shift = match (actual.strip_suffix(*written), written.strip_suffix(*actual)) {
            (Some([]), _) => Some(Self::Same),
            (Some(prefix), _) => Some(Self::Prepend(prefix.to_vec())),
            (_, prefix) => prefix.map(|prefix| Self::Strip(prefix.to_vec())),
        };
        if let Some(shift) = shift.filter(fits) {
            return Some(shift);
        }
        let tabs = pairs.iter().any(|pair| pair.actual.contains(&b'\t'));
        let maps = TAB_WIDTHS.map(|tab_width| {
            let shift = columns(actual, tab_width) - columns(written, tab_width);
            Self::Columns { tab_width, shift, tabs }
        });
        let maps: Vec<_> = maps.into_iter().filter(fits).collect();
        if let Some(plain) = maps.iter().find(|map| matches!(map, Self::Columns { shift: 0, .. })) {
            return Some(plain.clone());
        }
        // With a shift as well, the tab width is a guess unless all widths that fit agree.
        let first = maps.first()?;
        let agree = |written| maps.iter().all(|map| map.map(written) == first.map(written));
        added_indentations(lines).all(agree).then(|| first.clone())
    }

    /// The map for a hunk that writes every tab as spaces, in a file that mixes the two.
    fn mostly_tabs(pairs: &[Pair<'_>]) -> Option<Self> {
        let expands = |tab_width: &usize| {
            let spaces = b" ".repeat(*tab_width);
            pairs.iter().all(|pair| pair.actual.replace(b"\t", &spaces) == pair.written)
        };
        let tab_width = TAB_WIDTHS.into_iter().find(expands)?;
        Some(Self::Columns { tab_width, shift: 0, tabs: true })
    }

    fn explains(&self, pair: &Pair<'_>) -> bool {
        self.map(pair.written).is_some_and(|new| new == pair.actual)
    }

    /// Whether the hunk as a whole stands further left or right than the file's lines.
    pub(crate) fn is_shift(&self) -> bool {
        matches!(self, Self::Prepend(_) | Self::Strip(_))
    }

    /// Whether this only trades tabs and spaces, a habit that other hunks of the file will share.
    pub(crate) fn is_style_only(&self) -> bool {
        matches!(self, Self::Columns { shift: 0, .. })
    }

    /// Whether any added line would come out differently.
    pub(crate) fn changes(&self, lines: &[Line<'_>]) -> bool {
        added_indentations(lines).any(|written| self.map(written).is_some_and(|new| new != written))
    }

    fn map(&self, written: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Same | Self::Unknown => Some(written.to_vec()),
            Self::Prepend(prefix) => Some([prefix, written].concat()),
            Self::Strip(prefix) => written.strip_prefix(&prefix[..]).map(<[u8]>::to_vec),
            Self::Columns { tab_width, shift, tabs } => {
                let width = usize::try_from(columns(written, *tab_width) + shift).ok()?;
                let tab_count = if *tabs { width / tab_width } else { 0 };
                Some([b"\t".repeat(tab_count), b" ".repeat(width - tab_count * tab_width)].concat())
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
