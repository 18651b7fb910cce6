//! How much the parser forgives, and how much it accepts.

use crate::{ParseError, ParseErrorKind};

/// The parser's options. Start from a preset and change fields.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct ParseOptions {
    /// Unwrap a patch that stands between `<<EOF` and `EOF`.
    pub unwrap_heredoc: bool,
    /// Skip any text around the envelope and blank lines between operations, and accept starred
    /// markers and several envelopes. Line numbers then count from the start of the text, not from
    /// `*** Begin Patch`.
    pub repair_envelope: bool,
    /// In an Add, take a line without `+` as content.
    pub repair_missing_plus: bool,
    /// Read `@@text` as `@@ text`.
    pub repair_header_space: bool,
    /// Read a unified diff, with an envelope or without.
    pub unified_diffs: bool,
    /// Understand git's lines inside an operation, such as `index` and `---`.
    pub git_lines: bool,
    /// In an Add, drop a fence or a tag around the `+` lines, and refuse a remark there.
    pub unwrap_added_text: bool,
    /// Skip blank lines before an Update's first `@@`.
    pub skip_blank_before_hunk: bool,
    /// Read `@@ ... @@` as `@@`, and `@@ text @@` as `@@ text`.
    pub closed_headers: bool,
    /// The largest patch, in bytes.
    pub max_bytes: usize,
    /// The most operations in one patch.
    pub max_operations: usize,
    /// The most lines in one patch.
    pub max_lines: usize,
}

impl ParseOptions {
    /// The grammar and nothing else.
    pub fn strict() -> Self {
        Self {
            unwrap_heredoc: false,
            repair_envelope: false,
            repair_missing_plus: false,
            repair_header_space: false,
            unified_diffs: false,
            git_lines: false,
            unwrap_added_text: false,
            skip_blank_before_hunk: false,
            closed_headers: false,
            max_bytes: 64 << 20,
            max_operations: 100_000,
            max_lines: 4_000_000,
        }
    }

    /// What Codex accepts: the grammar, possibly in an `EOF` heredoc.
    pub fn lenient() -> Self {
        Self { unwrap_heredoc: true, ..Self::strict() }
    }

    /// Every repair.
    pub fn repairing() -> Self {
        Self {
            repair_envelope: true,
            repair_missing_plus: true,
            repair_header_space: true,
            unified_diffs: true,
            git_lines: true,
            unwrap_added_text: true,
            skip_blank_before_hunk: true,
            closed_headers: true,
            ..Self::lenient()
        }
    }

    /// Refuses a patch of `bytes` bytes if that is past the limit.
    pub fn check_size(&self, bytes: usize) -> Result<(), ParseError> {
        if bytes > self.max_bytes {
            return Err(ParseErrorKind::TooLarge { limit: self.max_bytes }.at(1));
        }
        Ok(())
    }

    /// Refuses a patch with this many line feeds if that is past the limit.
    pub(crate) fn check_lines(&self, line_feeds: usize) -> Result<(), ParseError> {
        if line_feeds > self.max_lines {
            return Err(ParseErrorKind::TooManyLines { limit: self.max_lines }.at(1));
        }
        Ok(())
    }

    pub(crate) fn check_text(&self, text: &str) -> Result<(), ParseError> {
        self.check_size(text.len())?;
        if text.len() <= self.max_lines {
            return Ok(());
        }
        self.check_lines(memchr::memchr_iter(b'\n', text.as_bytes()).count())
    }
}
