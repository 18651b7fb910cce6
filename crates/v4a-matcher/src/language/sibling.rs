//! Keeps lines that are added under an anchor from cutting its block in two.

use bstr::ByteSlice;
use v4a_parser::Line;

use super::blocks::{block_end, heading_at};
use super::shape::{
    Heading, code, continues_block, depth, is_comment_or_directive, is_decorator, is_list_item,
    opens_block,
};
use crate::text::{Row, Text, is_blank};

/// Where lines go that are added at `point` under the anchor. A sibling of the anchor goes below
/// its block. `None` for anything else that would cut a block in two.
pub(crate) fn outside_blocks(
    text: &Text<'_>,
    anchor: Row<'_>,
    point: usize,
    lines: &[Line<'_>],
) -> Option<usize> {
    let added = lines.iter().map(|line| line.text.as_bytes()).filter(|line| !is_blank(line));
    let added: Vec<_> = added.collect();
    let Some(below) = text.filled_rows(point).next() else { return Some(point) };
    let mut statements = added.iter().filter(|line| !is_comment_or_directive(line));
    let (splits, is_sibling) = match (heading_at(text, anchor), statements.next()) {
        (Some(heading), _) => {
            let starts_section = |line: &&[u8]| {
                heading.is_ended_by(line)
                    || Heading::of(line).is_some() && Heading::of(below.content).is_none()
            };
            let is_section = added.first().is_some_and(starts_section)
                || added
                    .iter()
                    .any(|line| heading.is_ended_by(line) && !is_comment_or_directive(line));
            (
                is_section && !heading.is_ended_by(below.content),
                // Even before a blank line, `# Text` may be a comment, whose end is unknown.
                !matches!(heading, Heading::Markdown(1))
                    && added.first().is_some_and(|line| heading.is_ended_by(line)),
            )
        }
        (None, Some(first)) => {
            let last = statements.clone().next_back().unwrap_or(first);
            let has_body = statements.any(|line| depth(line) > depth(first));
            let is_sibling = has_body && depth(first) == depth(anchor.content);
            let is_whole = is_sibling
                || code(first).ends_with(b":")
                    && depth(first) == depth(anchor.content)
                    && is_list_item(last);
            (
                (depth(first) < depth(below.content)
                    || is_whole && holds_on_to(anchor.content, below.content, first))
                    && !opens_block(last),
                is_sibling && !is_decorator(anchor.content),
            )
        }
        (None, None) => (false, false),
    };
    if !splits {
        return Some(point);
    }
    let end = block_end(text, anchor).filter(|end| is_sibling && *end > point)?;
    let last_added = added.iter().rfind(|line| !is_comment_or_directive(line));
    if heading_at(text, anchor).is_none()
        && last_added.is_some_and(|last| !is_clean_end(text, anchor, end, last))
    {
        return None;
    }
    // Lines that bring their own blank line above them follow the block directly.
    let blanks = text.rows_above(end).take_while(|row| is_blank(row.content));
    Some(blanks.last().filter(|_| is_blank(lines[0].text.as_bytes())).map_or(end, |row| row.start))
}

/// Whether `below` is part of what the anchor starts, although it is no deeper.
fn holds_on_to(anchor: &[u8], below: &[u8], first_added: &[u8]) -> bool {
    let is_level = depth(below) == depth(anchor);
    is_level
        && (matches!(code(below), b"{" | b"where")
            || is_decorator(anchor)
            || code(anchor).ends_with(b":") && is_list_item(below) && !is_list_item(first_added))
}

/// Whether a sibling that ends in `last_added` can be at `end`. Indentation alone says where the
/// block ends, so that may be inside a string or a statement; and a list needs its commas.
fn is_clean_end(text: &Text<'_>, anchor: Row<'_>, end: usize, last_added: &[u8]) -> bool {
    let block = &text.bytes[anchor.start..end];
    let is_in_string =
        ["\"\"\"", "'''", "`"].iter().any(|quote| block.find_iter(quote).count() % 2 == 1);
    let next = text.row(end).map_or(&[][..], |row| row.content);
    let last = text.filled_rows_above(end).next().map_or(&[][..], |row| row.content);
    let goes_on = depth(next) == depth(anchor.content) && continues_block(next);
    let lacks_closer = matches!(code(anchor.content).last(), Some(b'{' | b'>'))
        && depth(last) != depth(anchor.content);
    !is_in_string
        && !goes_on
        && !lacks_closer
        && code(last).ends_with(b",") == code(last_added).ends_with(b",")
}
