//! Makes text safe to show, and short enough.

use std::borrow::Cow;

use crate::json::Problem;
use crate::{Change, ErrorCode};

const MESSAGE_BYTES: usize = 640;

pub(super) fn problem(code: ErrorCode, message: impl AsRef<str>) -> Problem {
    Problem {
        code,
        message: clipped(message.as_ref(), MESSAGE_BYTES).into(),
        path: None,
        hunk: None,
        line: None,
        candidates: Vec::new(),
        expected: None,
        found: None,
        nearest: Vec::new(),
    }
}

/// The text with every character that could steer a terminal, or reorder what it shows, written as
/// `\u{…}`. Tabs and line feeds stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control() && c != '\t' && c != '\n'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 16);
    for c in text.chars() {
        if is_unsafe(c) { escaped.extend(c.escape_unicode()) } else { escaped.push(c) }
    }
    escaped.into()
}

/// At most about `limit` bytes of the text, with the cut in the middle.
pub(super) fn clipped(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    let (head, tail) =
        (text.floor_char_boundary(limit / 2), text.ceil_char_boundary(text.len() - limit / 2));
    format!("{}…{}", &text[..head], &text[tail..]).into()
}

pub(super) fn shown_path(change: &Change) -> &str {
    change.move_to.as_deref().unwrap_or(&change.path)
}
