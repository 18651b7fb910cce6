//! Comments that a model writes in place of code that it means to keep.

use v4a_parser::{Hunk, LineKind, is_truncation_mark};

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
    if is_truncation_mark(line) {
        return true;
    } else if line.len() > LONGEST || line.starts_with(char::is_alphanumeric) {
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

/// Whether the hunk brings in a placeholder, and does not just reword one that the file has.
pub(crate) fn adds_placeholder(hunk: &Hunk<'_>) -> bool {
    let has = |kind| hunk.lines.iter().any(|line| line.kind == kind && is_placeholder(&line.text));
    has(LineKind::Added) && !has(LineKind::Removed)
}

/// Whether the line only stands for others, as `...` and `// ... existing code ...` do.
pub(crate) fn is_dots(line: &str) -> bool {
    let text = line.trim_matches(|c: char| c.is_whitespace() || "#/*-<!>;%{}[]()".contains(c));
    let after_dots = text.strip_prefix("...").or_else(|| text.strip_prefix('…'));
    // `...rest,` is JavaScript.
    after_dots.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '.']))
}
