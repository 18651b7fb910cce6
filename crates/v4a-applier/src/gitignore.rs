//! The patterns of one `.gitignore`.

use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::{Pattern, wildmatch};

#[derive(Debug, Eq, PartialEq)]
pub(crate) struct Rules(Vec<Pattern>);

impl Rules {
    pub(crate) fn parse(text: &[u8]) -> Self {
        Self(gix_ignore::parse(text, false).map(|(pattern, ..)| pattern).collect())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the last pattern that matches ignores the path, if any matches.
    pub(crate) fn ignore(&self, path: &str, is_directory: bool) -> Option<bool> {
        let (name, mode) =
            (path.rfind('/').map(|at| at + 1), wildmatch::Mode::NO_MATCH_SLASH_LITERAL);
        let matches = |pattern: &&Pattern| {
            pattern.matches_repo_relative_path(
                path.into(),
                name,
                Some(is_directory),
                Case::Sensitive,
                mode,
            )
        };
        self.0.iter().rfind(matches).map(|pattern| !pattern.is_negative())
    }
}
