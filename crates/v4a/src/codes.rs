//! The stable name of every error and note. The JSON schema and the manual's tables come from here.

/// Defines an enum of codes, which are given in groups with the manual's heading for each.
macro_rules! codes {
    ($(#[$about:meta])* $name:ident { $($heading:literal: [$($variant:ident = $text:literal,)*],)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[doc = concat!("`", $text, "`")] $variant,)*)*
        }

        impl $name {
            /// Every code, under what it is about.
            pub const GROUPS: &[(&str, &[Self])] = &[$(($heading, &[$(Self::$variant),*])),*];

            /// The code as JSON has it.
            pub fn as_str(self) -> &'static str {
                match self {
                    $($(Self::$variant => $text,)*)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, text: &&str) -> bool {
                self.as_str() == *text
            }
        }

        #[cfg(feature = "json")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "enum": [$($($text,)*)*]})
            }
        }
    };
}

codes! {
    /// The kind of a problem.
    ErrorCode {
        "The patch's text": [
            BadInput = "bad_input",
            Syntax = "syntax",
            CutOff = "cut_off",
            EmptyPatch = "empty_patch",
            UnsupportedDiff = "unsupported_diff",
        ],
        "Finding the place": [
            NotFound = "not_found",
            HeaderNotFound = "header_not_found",
            AboveAnchor = "above_anchor",
            NotAtEnd = "not_at_end",
            Ambiguous = "ambiguous",
            WrongCount = "wrong_count",
            RivalPlace = "rival_place",
            AlreadyApplied = "already_applied",
            Overlap = "overlap",
            UnclearBlankLines = "unclear_blank_lines",
            UnclearIndentation = "unclear_indentation",
            UnclearGap = "unclear_gap",
            NoContext = "no_context",
            SplitsBlock = "splits_block",
        ],
        "The result": [
            GarbledText = "garbled_text",
            Placeholder = "placeholder",
            BinaryFile = "binary_file",
        ],
        "A file": [
            MissingFile = "missing_file",
            NotAFile = "not_a_file",
            FileExists = "file_exists",
            NotAsQuoted = "not_as_quoted",
            ReadOnly = "read_only",
            Encoding = "encoding",
            Io = "io",
        ],
        "A path": [
            BadPath = "bad_path",
            BadDirectory = "bad_directory",
            OutsideRoot = "outside_root",
            ProtectedPath = "protected_path",
            Denied = "denied",
        ],
        "A limit": [TooLarge = "too_large",],
        "A commit": [
            FileChanged = "file_changed",
            Locked = "locked",
            Cancelled = "cancelled",
            UndoFailed = "undo_failed",
            BadJournal = "bad_journal",
            Inexact = "inexact",
        ],
        "A tool call": [
            BadCall = "bad_call",
            BarePatch = "bare_patch",
            UnknownEnvironment = "unknown_environment",
            NotApproved = "not_approved",
            UnfinishedCall = "unfinished_call",
        ],
        "A session": [
            BadPattern = "bad_pattern",
            BadChoice = "bad_choice",
            UnknownPlan = "unknown_plan",
            NothingToUndo = "nothing_to_undo",
            BadCheckpoint = "bad_checkpoint",
            NotRead = "not_read",
        ],
    }
}

codes! {
    /// The kind of a note.
    NoteCode {
        "The patch's text": [
            SurroundingText = "surrounding_text",
            StarredMarker = "starred_marker",
            SeveralEnvelopes = "several_envelopes",
            MissingPlus = "missing_plus",
            IdleLine = "idle_line",
            HeaderWithoutSpace = "header_without_space",
            ClosedHeader = "closed_header",
            UnifiedDiff = "unified_diff",
            GitLines = "git_lines",
            WrapperDropped = "wrapper_dropped",
            UnreadLine = "unread_line",
        ],
        "A hunk or a replacement": [
            LooseMatch = "loose_match",
            HeaderPrefix = "header_prefix",
            OutOfOrder = "out_of_order",
            SharedContext = "shared_context",
            Reindented = "reindented",
            IndentationKept = "indentation_kept",
            BlankLines = "blank_lines",
            MisquotedContext = "misquoted_context",
            SkippedContext = "skipped_context",
            MissingComment = "missing_comment",
            InnerSpacing = "inner_spacing",
            BelowBlock = "below_block",
            TieBroken = "tie_broken",
            EndOfBlock = "end_of_block",
            GarblingUndone = "garbling_undone",
        ],
        "A file": [
            Unchanged = "unchanged",
            PathReadAs = "path_read_as",
            FilledEmpty = "filled_empty",
            FormatKept = "format_kept",
        ],
        "A review": [
            LeftOut = "left_out",
            Amended = "amended",
            ReviewNote = "review_note",
        ],
        "An earlier, killed run": [
            Recovered = "recovered",
            LeftAlone = "left_alone",
            Unrestored = "unrestored",
        ],
    }
}

#[cfg(test)]
mod tests {
    use super::{ErrorCode, NoteCode};

    fn rows<Code: ToString>(groups: &[(&str, &[Code])]) -> String {
        let row = |(heading, codes): &(&str, &[Code])| {
            let codes: Vec<_> =
                codes.iter().map(|code| format!("`{}`", code.to_string())).collect();
            format!("| {heading} | {} |\n", codes.join(", "))
        };
        groups.iter().map(row).collect()
    }

    #[test]
    fn the_manual_has_the_tables_of_codes() {
        let tables = format!(
            "| Problem with | Error codes |\n|---|---|\n{}\n| Note on | Note codes |\n|---|---|\n{}",
            rows(ErrorCode::GROUPS),
            rows(NoteCode::GROUPS)
        );
        let manual = include_str!("../../../docs/command-line.md");
        assert!(manual.contains(&tables), "docs/command-line.md should have:\n{tables}");
    }
}
