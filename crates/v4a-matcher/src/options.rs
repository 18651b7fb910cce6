//! The matcher's options.

use crate::cost::Slip;
use crate::language::Language;
use crate::text::{Encoding, Tier};

/// How hunks are placed and new lines written. Start from a preset and change fields.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct MatchOptions {
    /// Refuse hunks that fit in several ways, repair slips, and explain each refusal. When off, each
    /// hunk takes its first match after the one before, as in Codex. These go together, because a
    /// repair is safe only where the place is known to be unique.
    pub unique: bool,
    /// With `unique`, accept context that skips lines, or that differs only where it cannot matter:
    /// in a comment, in prose, or in the spacing between tokens.
    pub misquoted_context: bool,
    /// The encoding of files that have no BOM and are not evidently UTF-8.
    pub encoding: Option<Encoding>,
    /// What counts as a comment or a string. The applier takes it from each file's name.
    pub language: Language,
}

impl MatchOptions {
    /// Each hunk takes its first match, as in Codex.
    pub fn first_match() -> Self {
        Self { unique: false, misquoted_context: false, ..Self::unique() }
    }

    /// Hunks must have one place, and every repair is on.
    pub fn unique() -> Self {
        Self {
            unique: true,
            misquoted_context: true,
            encoding: None,
            language: Language::default(),
        }
    }

    /// The loosest tier at which lines match.
    pub(crate) fn loosest(&self) -> Tier {
        if self.unique { Tier::Nfc } else { Tier::Typographic }
    }

    /// Whether a place with this slip can be edited. One that cannot still competes.
    pub(crate) fn forgives(&self, slip: Slip) -> bool {
        use Slip::*;
        match slip {
            Loose | Indentation | UnevenIndentation | BeyondScope | BlankLines | LastBlank => true,
            MissingComment | Spacing | Dots | Misquote | Skipped | LongGap => {
                self.misquoted_context
            }
            OtherLine | UnlikeLine | ChangedLine | GoneLine | Lookalike | UnclearBlankLines
            | UnclearGap | Applied | NotAtEnd => false,
        }
    }
}
