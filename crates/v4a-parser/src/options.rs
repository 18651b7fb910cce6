//! How much the parser forgives, and how much it accepts.

use crate::{ParseError, ParseErrorKind};

/// The parser's options. Start from a preset and change fields.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct ParseOptions {
    /// Unwrap a patch that is between `<<EOF` and `EOF`.
    pub unwrap_heredoc: bool,
    /// Read what models write in spite of the grammar: text around the envelope, idle lines,
    /// misspelt `@@` headers, wrappers in an Add, and unified diffs. Line numbers then count from the
    /// start of the text, and not from `*** Begin Patch`.
    pub repairs: bool,
    /// In an Add, take a line without `+` as content.
    pub repair_missing_plus: bool,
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
            repairs: false,
            repair_missing_plus: false,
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
        Self { repairs: true, repair_missing_plus: true, ..Self::lenient() }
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
