//! Comments that a model writes in place of code that it means to keep.

use v4a_parser::{Hunk, LineKind};

use crate::shape::is_dots;

const LONGEST: usize = 120;
const COMMENTS: [&str; 9] = ["//", "#", "/*", "<!--", "--", "{/*", ";", "%", "(*"];
const LEFT_OUT: [&str; 9] = [
    "existing",
    "rest of",
    "remaining",
    "unchanged",
    "the same",
    "as before",
    "omitted",
    "previous",
    "other ",
];
const SAID_IN_WORDS: [&str; 8] = [
    "rest of the code",
    "rest of the file",
    "rest of the function",
    "rest unchanged",
    "code unchanged",
    "remains unchanged",
    "remains the same",
    "existing code here",
];

/// Whether the line only stands for others, as `// ... rest unchanged ...` does.
pub fn is_placeholder(line: &str) -> bool {
    let line = line.trim();
    if line.len() > LONGEST || line.starts_with(char::is_alphanumeric) {
        return false;
    }
    let is_comment = COMMENTS.iter().any(|start| line.starts_with(start));
    if !is_comment && !line.starts_with(['.', '…', '[', '(']) {
        return false;
    }
    let has = |phrases: &[&str]| {
        let lower = line.to_ascii_lowercase();
        phrases.iter().any(|phrase| lower.contains(phrase))
    };
    let has_dots = is_dots(line) || is_comment && (line.contains("...") || line.contains('…'));
    // Bare dots are Python, and `...existing,` is JavaScript.
    has_dots && has(&LEFT_OUT) || is_comment && (is_dots(line) || has(&SAID_IN_WORDS))
}

/// Whether the hunk puts a placeholder where it removes code.
pub(crate) fn replaces_code(hunk: &Hunk<'_>) -> bool {
    let lines =
        |kind| hunk.lines.iter().filter(move |line| line.kind == kind).map(|line| &*line.text);
    lines(LineKind::Added).any(is_placeholder)
        && lines(LineKind::Removed).any(|line| !line.trim().is_empty())
        && !lines(LineKind::Removed).any(is_placeholder)
}
