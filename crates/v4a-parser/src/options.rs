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
    /// The largest patch, in bytes.
    pub max_bytes: usize,
    /// The most operations in one patch.
    pub max_operations: usize,
}

impl ParseOptions {
    /// The grammar and nothing else.
    pub fn strict() -> Self {
        Self {
            unwrap_heredoc: false,
            repair_envelope: false,
            repair_missing_plus: false,
            repair_header_space: false,
            max_bytes: 64 << 20,
            max_operations: 100_000,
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
}
