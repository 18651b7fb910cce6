//! The one place where results become words for people and models.

mod codex;
mod difference;
mod hunk;
mod layout;
mod problem;
mod success;

use std::borrow::Cow;

pub(crate) use self::problem::problems;
pub(crate) use self::success::Success;
use crate::{Error, ErrorKind, Wording};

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

pub(crate) fn failure(error: &Error, wording: Wording) -> String {
    match (error.kind(), wording) {
        (ErrorKind::BarePatch, _) => v4a_invocation::CallError::BarePatch.to_string(),
        (kind, Wording::Codex) if let Some(text) = codex::failure(kind) => text,
        (kind, _) => layout::failure(kind, &problems(kind)),
    }
}

/// At most about `limit` bytes of the text, with the cut in the middle.
fn clipped(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    let (head, tail) =
        (text.floor_char_boundary(limit / 2), text.ceil_char_boundary(text.len() - limit / 2));
    format!("{}…{}", &text[..head], &text[tail..]).into()
}
