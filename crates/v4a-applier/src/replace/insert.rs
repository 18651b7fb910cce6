//! Inserts whole lines below a line that is given by its number.

use bstr::ByteSlice;
use v4a_matcher::Encoding;

use super::endings::{ending_at, line_end};
use super::{BOM, Located, ReplaceError, Replaced, Text};
use crate::Content;
use crate::checks::has_letters;

/// `after` is 0 for the top of the file.
pub(crate) fn insert(
    file: &Content,
    after: usize,
    lines: &str,
    encoding: Option<Encoding>,
) -> Result<Replaced, ReplaceError> {
    let text = Text::of(file, lines, encoding)?;
    let located = locate(&text.content.bytes(), after, &lines.replace("\r\n", "\n"))?;
    text.encode(located.applied_to(&text.content))
}

fn locate(text: &[u8], after: usize, new: &str) -> Result<Located<'static>, ReplaceError> {
    let line_end = line_end(text);
    let lines = text.strip_prefix(BOM).unwrap_or(text).split_inclusive(|byte| *byte == line_end);
    let count = lines.clone().count();
    if count < after {
        return Err(ReplaceError::PastEnd(count));
    }
    let below = lines.skip(after);
    let new = new.strip_suffix('\n').unwrap_or(new);
    let mut present = below.clone().map(|line| line.trim_end_with(|c| matches!(c, '\r' | '\n')));
    // A blank line or a brace is often meant to join one like it.
    if has_letters(new) && new.split('\n').all(|line| present.next() == Some(line.as_bytes())) {
        return Err(ReplaceError::AlreadyThere(after + 1));
    }
    let offset = text.len() - below.map(<[u8]>::len).sum::<usize>();
    let follows_unended_line = after > 0 && text[offset - 1] != line_end;
    let new = if follows_unended_line { format!("\n{new}") } else { format!("{new}\n") };
    let new = new.replace('\n', ending_at(text, offset.saturating_sub(1)));
    Ok(Located::insertion(offset, after + 1, new.into()))
}
