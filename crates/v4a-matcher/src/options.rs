//! The matcher's named options.

use crate::cost::Slip;
use crate::language::Language;
use crate::text::{Encoding, Tier};

/// How hunks are placed and new lines written. Start from a preset and change fields.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct MatchOptions {
    /// Refuse hunks that fit in several ways, and treat headers and context-only hunks as anchors.
    /// When off, each hunk takes its first match after the one before, and the options that follow, up
    /// to `placeholders`, have no effect: a repair is safe only where the place is known to be unique.
    pub unique: bool,
    /// Read `@@ -12,7 +12,8 @@ text` as line numbers and a hint, which can break a tie.
    pub numbered_headers: bool,
    /// Accept hunks that are out of order or share context lines.
    pub reorder: bool,
    /// Map the indentation of added lines as the old lines' maps onto the file's.
    pub reindent: bool,
    /// Accept blank context lines that were dropped or invented.
    pub blank_lines: bool,
    /// Accept context that skips lines, or that differs only where it cannot matter: in a comment,
    /// in prose, or in the spacing between tokens.
    pub misquoted_context: bool,
    /// Refuse hunks whose result the file already holds.
    pub already_applied: bool,
    /// Undo backslash escapes in a hunk whose old lines stand in the file only without them.
    pub undo_backslashes: bool,
    /// The same for HTML entities.
    pub undo_entities: bool,
    /// The same for UTF-8 that was read as Windows-1252.
    pub undo_mojibake: bool,
    /// Note a comment such as `// ... rest unchanged ...` that replaces code, and refuse it in a
    /// hunk that needs a repair.
    pub placeholders: bool,
    /// The loosest tier at which lines match.
    pub loosest: Tier,
    /// Leave a missing final newline missing.
    pub keep_missing_newline: bool,
    /// End a new line as the line it replaces or follows, not as the file's first line.
    pub local_line_endings: bool,
    /// On failure, look for the text that each hunk was most likely meant for.
    pub diagnose: bool,
    /// The encoding of files that have no BOM and are not evidently UTF-8.
    pub encoding: Option<Encoding>,
    /// What counts as a comment or a string. The applier takes it from each file's name.
    pub language: Language,
}

impl MatchOptions {
    /// Each hunk takes its first match, as in Codex.
    pub fn first_match() -> Self {
        Self::all(false, Tier::Typographic)
    }

    /// Hunks must have one place, and every repair is on.
    pub fn unique() -> Self {
        Self::all(true, Tier::Nfc)
    }

    fn all(on: bool, loosest: Tier) -> Self {
        Self {
            unique: on,
            numbered_headers: on,
            reorder: on,
            reindent: on,
            blank_lines: on,
            misquoted_context: on,
            already_applied: on,
            undo_backslashes: on,
            undo_entities: on,
            undo_mojibake: on,
            placeholders: on,
            loosest,
            keep_missing_newline: on,
            local_line_endings: on,
            diagnose: on,
            encoding: None,
            language: Language::default(),
        }
    }

    /// Whether a place with this slip can be edited. One that cannot still competes.
    pub(crate) fn forgives(&self, slip: Slip) -> bool {
        use Slip::*;
        match slip {
            Loose | Indentation | UnevenIndentation | BeyondScope => true,
            BlankLines | LastBlank => self.blank_lines,
            MissingComment | Spacing | Dots | Misquote | Skipped | LongGap => {
                self.misquoted_context
            }
            OtherLine | UnlikeLine | ChangedLine | GoneLine | Lookalike | UnclearBlankLines
            | UnclearGap | Applied | NotAtEnd => false,
        }
    }
}
