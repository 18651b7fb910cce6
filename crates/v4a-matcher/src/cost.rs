//! What can differ between a hunk and a place, what each difference costs, and every threshold of
//! the `unique` placement. `docs/spec.md` states the same table.

use std::cell::Cell;

use crate::options::MatchOptions;

/// One way in which a place differs from the hunk.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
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
    /// Dots stand for lines that the hunk leaves out.
    Dots,
    /// A context line is slightly wrong.
    Misquote,
    /// The hunk leaves out a run of lines.
    Skipped,
    /// A context line is close to the file's, but speaks of something else or has too little support.
    OtherLine,
    /// A context line is nothing like the file's, or the file has none there.
    UnlikeLine,
    /// A removed line differs.
    ChangedLine,
    /// A removed line is nothing like the file's, or the file has none there.
    GoneLine,
    /// Added lines could go on either side of blank lines that differ.
    UnclearBlankLines,
    /// Lines are left out among removed lines, or just where lines are inserted.
    UnclearGap,
    /// On top of `Skipped`: the run is long.
    LongGap,
    /// The skipped lines end the block that the hunk is written in.
    LeavesBlock,
    /// These are the hunk's new lines, not its old ones.
    Applied,
    NotAtEnd,
    BeyondScope,
}

impl Slip {
    /// Slips that a model makes are all worth 1, so that no one of them can outbid another.
    pub(crate) fn cost(self) -> usize {
        match self {
            // These only qualify a slip that is already counted.
            Self::UnclearBlankLines | Self::UnclearGap | Self::LeavesBlock => 0,
            Self::Loose
            | Self::Indentation
            | Self::UnevenIndentation
            | Self::BlankLines
            | Self::LastBlank
            | Self::MissingComment
            | Self::Spacing
            | Self::Dots
            | Self::Misquote
            | Self::Skipped
            | Self::LongGap
            | Self::OtherLine
            | Self::ChangedLine
            | Self::GoneLine
            | Self::Applied => 1,
            Self::UnlikeLine | Self::NotAtEnd | Self::BeyondScope => 2,
        }
    }

    /// Whether it counts once for the whole hunk, however many lines show it.
    pub(crate) fn counts_once(self) -> bool {
        self <= Self::Dots
    }

    /// Whether a place with this slip can be edited. One that cannot still competes.
    pub(crate) fn is_repairable(self, options: &MatchOptions) -> bool {
        match self {
            Self::Loose | Self::Indentation | Self::UnevenIndentation | Self::BeyondScope => true,
            Self::BlankLines | Self::LastBlank => options.blank_lines,
            Self::MissingComment
            | Self::Spacing
            | Self::Dots
            | Self::Misquote
            | Self::Skipped
            | Self::LongGap => options.misquoted_context,
            Self::OtherLine
            | Self::UnlikeLine
            | Self::ChangedLine
            | Self::GoneLine
            | Self::UnclearBlankLines
            | Self::UnclearGap
            | Self::LeavesBlock
            | Self::Applied
            | Self::NotAtEnd => false,
        }
    }
}

/// A set of kinds of slip.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) struct Slips(u32);

impl Slips {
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

/// A place whose lines cost more than this is no candidate.
pub(crate) const MOST_COST: usize = 4;
/// Old lines that stand exactly, but above their anchor, are refused unless a place costs less.
pub(crate) const ABOVE_ANCHOR: usize = 3;
/// What a place beyond the header's scope costs if the hunk quotes one line, or the header opens
/// no block. The header then proves too little to prefer a place that needs a repair.
pub(crate) const BEYOND_WEAK_SCOPE: usize = 1;

/// The most non-blank lines in a gap: a short one, any without dots, and one with them.
pub(crate) const SHORT_GAP: usize = 4;
pub(crate) const MOST_SKIPPED: usize = 12;
pub(crate) const MOST_DOTTED: usize = 400;
pub(crate) const MOST_DOTS: usize = 16;
/// A blank line that the file lacks may really stand this many skipped lines further out.
pub(crate) const SKIPPED_TO_A_BLANK: usize = 2;
pub(crate) const MOST_MISQUOTES: usize = 2;

/// The letters and digits that rightly quoted lines must have for each misquote or gap.
pub(crate) const LETTERS_PER_REPAIR: usize = 8;
/// Lines less similar than this are unlike.
pub(crate) const ALIKE: f32 = 0.5;
/// A place that cannot be edited competes only if this much of the hunk is there.
pub(crate) const PLAUSIBLE: f32 = 0.5;
/// With this much, text under the header is shown in an error before closer text elsewhere.
pub(crate) const WORTH_SHOWING: f32 = 0.125;
/// A line counts for at most this many letters in how much of a hunk is there.
pub(crate) const LETTERS_PER_LINE: usize = 24;
/// In a shorter line of code, another word makes another line.
pub(crate) const LONG_LINE: usize = 32;
/// In a shorter word, another letter makes another name: `get` and `set`.
pub(crate) const LONG_WORD: usize = 4;

/// How similar a misquoted line must be to the file's: the more else is right, the less.
pub(crate) fn required_similarity(right_lines_each: usize, right_letters: usize) -> f32 {
    match right_lines_each {
        0 => f32::INFINITY,
        1 => 0.85,
        3.. if right_letters >= 32 => 0.6,
        _ => 0.75,
    }
}

/// A line that stands more often than this is boilerplate.
pub(crate) const COMMON_LINE: usize = 64;
/// If more stale places than this are close behind the best, the context is boilerplate and the
/// removed line is what tells them apart.
pub(crate) const FEW_STALE_PLACES: usize = 3;
/// The old lines, and their letters, that make a place which overlaps another hunk a rival.
pub(crate) const OVERLAP_EVIDENCE: (usize, usize) = (4, 24);

/// How much likelier one way to indent added lines must be than another.
pub(crate) const INDENTATION_ODDS: f32 = 8.0;
/// The lines on each side of a hunk that show how the file is indented.
pub(crate) const INDENTATION_SAMPLE: usize = 300;
/// Fewer lines than this show too little.
pub(crate) const LEAST_SAMPLE: f32 = 4.0;
/// How often a step in indentation is taken to occur if the sample lacks it.
pub(crate) const UNSEEN_STEP: f32 = 0.1;

/// The work that one file's hunks may take, in steps of about one line looked at. It grows with
/// the input, so that time and memory stay linear.
pub(crate) struct Budget(Cell<usize>);

/// The budget ran out at this offset of the file.
pub(crate) struct Exhausted(pub(crate) usize);

impl Budget {
    /// What keeping one more place costs.
    pub(crate) const PLACE: usize = 8;

    pub(crate) fn for_input(bytes: usize) -> Self {
        Self(Cell::new(bytes.saturating_mul(4).saturating_add(32 << 20)))
    }

    pub(crate) fn spend(&self, steps: usize, offset: usize) -> Result<(), Exhausted> {
        let left = self.0.get().checked_sub(steps);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or(Exhausted(offset))
    }

    pub(crate) fn read(&self, bytes: usize, offset: usize) -> Result<(), Exhausted> {
        self.spend(1 + bytes / 8, offset)
    }
}
