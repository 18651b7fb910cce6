//! Lines that show what happened to a patch on its way. They explain errors further down.

use crate::marker::{ADD, BEGIN, DELETE, END, END_OF_FILE, MOVE, UPDATE};
use crate::{FileOp, ParseErrorKind as Kind};

/// What is wrong with the line, if it is a marker that was escaped or rendered as Markdown.
pub(crate) fn of_line(line: &str) -> Option<Kind> {
    if line.starts_with("\u{1b}[") {
        return Some(Kind::ColourCodes);
    }
    if line.starts_with([' ', '+'])
        || line == "@@"
        || line.starts_with('-') && !line.starts_with("--- ")
    {
        return None;
    }
    let starts_patch =
        ["***", "@@", "diff ", "--- ", "```"].iter().any(|start| line.starts_with(start));
    if (starts_patch || line.contains(BEGIN))
        && let Some(kind) = of_joined_lines(line)
    {
        return Some(kind);
    }
    meant_marker(line).map(|meant| Kind::MangledMarker { found: line.trim_end().into(), meant })
}

/// The same for a line that is before any patch, and so cannot be context.
pub(crate) fn of_prose(line: &str) -> Option<Kind> {
    let text = line.trim_start();
    (text.len() < line.len() && text.starts_with("+++ ")).then_some(Kind::IndentedDiff)
}

/// Why several lines of a patch have arrived as this one, if they have.
pub(crate) fn of_joined_lines(line: &str) -> Option<Kind> {
    if line.as_bytes().windows(2).any(|it| matches!(it, [b'\r', b'+' | b'-' | b'@' | b'*'])) {
        return Some(Kind::LoneCarriageReturns);
    }
    has_escaped_newline(line).then_some(Kind::EscapedNewlines)
}

/// Whether a line of a patch starts after a backslash and an `n`.
pub(crate) fn has_escaped_newline(text: &str) -> bool {
    text.as_bytes().windows(3).any(|it| matches!(it, [b'\\', b'n', b'+' | b'-' | b'@' | b'*']))
}

/// Whether the operation swallowed its own lines, since their newlines were escaped.
pub(crate) fn is_escaped(op: &FileOp<'_>) -> bool {
    match op {
        FileOp::Add { content, .. }
            if content.find('\n').is_some_and(|end| end + 1 == content.len()) =>
        {
            let breaks = content.matches("\\n").count();
            breaks > 1
                && content.matches("\\n+").count() + usize::from(content.ends_with("\\n\n"))
                    == breaks
        }
        _ => false,
    }
}

fn meant_marker(line: &str) -> Option<String> {
    let is_markup = |c: char| "*\\_#`".contains(c) || c.is_whitespace();
    let words = line.trim_start_matches(is_markup);
    let meant =
        [BEGIN, END, END_OF_FILE, ADD, DELETE, UPDATE, MOVE].into_iter().find_map(|marker| {
            let rest = words.strip_prefix(marker["*** ".len()..].trim_end())?;
            let rest = rest.trim_matches(|c: char| "*\\".contains(c) || c.is_whitespace());
            let has_path = marker.ends_with(' ');
            let is_whole = if has_path { !rest.is_empty() } else { rest.chars().all(is_markup) };
            is_whole.then_some((marker, if has_path { rest } else { "" }))
        });
    let (marker, path) = meant.filter(|(marker, _)| !line.starts_with(marker))?;
    Some(format!("{marker}{path}"))
}
