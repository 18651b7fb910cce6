//! What can differ between a hunk and a place, what each difference costs, and every threshold.
//! `docs/spec.md` states the same table.

/// One way in which a place differs from the hunk.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Slip {
    /// Trailing whitespace, typographic marks or accents differ.
    Loose,
    Indentation,
    /// On top of `Indentation`: no single rule turns the hunk's into the file's.
    UnevenIndentation,
    BlankLines,
    /// The hunk ends in an empty line that the file lacks. Codex forgives this too.
    LastBlank,
    MissingComment,
    Spacing,
    /// Dots replace lines that the hunk leaves out.
    Dots,
    /// A comment, or a line of prose, is slightly wrong.
    Misquote,
    /// The hunk leaves out a run of lines.
    Skipped,
    /// On top of `Skipped`: the run is long.
    LongGap,
    /// A context line is close to the file's, but is no mere misquote.
    OtherLine,
    /// A context line is nothing like the file's, or the file has none there.
    UnlikeLine,
    /// A removed line differs, and may have changed since the hunk was written.
    ChangedLine,
    /// A removed line is nothing like the file's, or the file has none there.
    GoneLine,
    /// A removed line resembles the file's, but calls or sets something else.
    Lookalike,
    /// Added lines could go on either side of blank lines that differ.
    UnclearBlankLines,
    /// The lines left out may bear on the change.
    UnclearGap,
    /// These are the hunk's new lines, not its old ones.
    Applied,
    NotAtEnd,
    /// The place is not where the hunk's header, anchor or numbers point.
    BeyondScope,
}

impl Slip {
    /// Slips that a model makes are all worth 1, so that no one of them can outbid another.
    pub(crate) fn cost(self) -> usize {
        match self {
            // These only qualify a slip that is already counted.
            Self::UnclearBlankLines | Self::UnclearGap => 0,
            Self::UnlikeLine | Self::Lookalike | Self::NotAtEnd | Self::BeyondScope => 2,
            _ => 1,
        }
    }

    /// Whether it counts once for the whole hunk, however many lines show it.
    pub(crate) fn counts_once(self) -> bool {
        use Slip::*;
        matches!(
            self,
            Loose | Indentation | BlankLines | LastBlank | MissingComment | Spacing | Dots
        )
    }
}

/// A set of kinds of slip.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) struct Slips(u32);

impl Slips {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn of(slips: impl IntoIterator<Item = Slip>) -> Self {
        Self(slips.into_iter().fold(0, |bits, slip| bits | 1 << slip as u32))
    }

    pub(crate) fn has(self, slip: Slip) -> bool {
        self.0 >> slip as u32 & 1 == 1
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// Lines that cost more than this are no place.
pub(crate) const MOST_COST: usize = 4;
/// Old lines that occur exactly, but above their anchor, are refused unless a place costs less.
pub(crate) const ABOVE_ANCHOR: usize = 3;
/// What a place beyond a weak scope costs. Such a scope proves too little to prefer a repair.
pub(crate) const BEYOND_WEAK_SCOPE: usize = 1;

/// The most non-blank lines in a gap: a short one, any without dots, and one with them.
pub(crate) const SHORT_GAP: usize = 4;
pub(crate) const MOST_SKIPPED: usize = 12;
pub(crate) const MOST_DOTTED: usize = 400;
/// The most lines of dots in a hunk.
pub(crate) const MOST_DOTS: usize = 16;
/// A blank line that the file lacks may really be this many skipped lines further out.
pub(crate) const SKIPPED_TO_A_BLANK: usize = 2;
pub(crate) const MOST_MISQUOTES: usize = 2;

/// Rightly quoted lines are evidence once they have this many letters and digits. Each misquote
/// and each gap needs its own.
pub(crate) const LETTERS_OF_EVIDENCE: usize = 8;
/// Lines less similar than this are unlike.
pub(crate) const ALIKE: f32 = 0.5;
/// A place that cannot be edited competes only if this much of the hunk is there.
pub(crate) const PLAUSIBLE: f32 = 0.5;
/// With this much of the hunk, or with this many of its letters, an error shows the text.
pub(crate) const WORTH_SHOWING: (f32, usize) = (0.25, 24);
/// With this much, it shows text under the hunk's header, since the header vouches for that.
pub(crate) const WORTH_SHOWING_IN_SCOPE: f32 = 0.125;

/// An error shows a line that holds the hunk's, if that has this many letters.
pub(crate) const LETTERS_OF_A_PART: usize = 6;

/// The weight of a line with this many letters in how much of a hunk is there.
pub(crate) fn weight(letters: usize) -> usize {
    letters.min(24) + 2
}

/// How similar a misquoted line must be to the file's: the more else is right, the less.
pub(crate) fn required_similarity(right_lines_each: usize, right_letters: usize) -> f32 {
    match right_lines_each {
        0 => f32::INFINITY,
        1 => 0.85,
        3.. if right_letters >= 32 => 0.6,
        _ => 0.75,
    }
}

/// A line that occurs more often than this is boilerplate.
pub(crate) const COMMON_LINE: usize = 64;
/// If more stale places than this are close behind the best, the context is boilerplate and the
/// removed line is what tells them apart.
pub(crate) const FEW_STALE_PLACES: usize = 3;
/// The old lines, and their letters, that make a place which overlaps another hunk a rival.
pub(crate) const OVERLAP_EVIDENCE: (usize, usize) = (4, 24);
/// The non-blank old lines that a hunk needs to be known for the end of a block.
pub(crate) const BLOCK_END_EVIDENCE: usize = 2;

/// The widths of a tab, likeliest first.
pub(crate) const TAB_WIDTHS: [usize; 5] = [4, 2, 8, 3, 1];
/// The spaces for one level in a hunk and in the file, and as how many slips that counts. The rare
/// ones fit too much by chance to count as one.
pub(crate) const INDENT_UNITS: [(usize, usize, usize); 6] =
    [(2, 4, 1), (4, 2, 1), (4, 3, 3), (2, 3, 3), (3, 4, 3), (4, 8, 3)];
/// Of the old lines written at one depth, one in this many may be oddly indented.
pub(crate) const LINES_PER_ODD_LINE: usize = 3;
/// How much likelier one way to indent added lines must be than another.
pub(crate) const INDENTATION_ODDS: f32 = 8.0;
/// The lines on each side of a hunk that show how the file is indented.
pub(crate) const INDENTATION_SAMPLE: usize = 300;
/// Fewer lines than this show too little.
pub(crate) const LEAST_SAMPLE: f32 = 4.0;
/// How often a step in indentation is taken to occur if the sample lacks it.
pub(crate) const MISSING_STEP: f32 = 0.1;
/// Wider steps line text up with the line above, and all count alike.
pub(crate) const WIDEST_STEP: isize = 9;
