//! Keeps lines that are added under an anchor from cutting its block in two.

use bstr::ByteSlice;
use v4a_parser::Line;

use crate::align::Aligner;
use crate::error::HunkErrorKind;
use crate::indent::IndentMap;
use crate::scope::block_end;
use crate::shape::{
    Heading, code, continues_block, depth, is_decorator, is_list_item, is_remark, opens_block,
};
use crate::text::{Row, Text};
use crate::tier::is_blank;

/// Where lines go that are added at `point` under the anchor. A sibling of the anchor goes below
/// its block. Anything else that would cut a block in two is refused.
pub(crate) fn outside_blocks(
    aligner: &Aligner<'_>,
    anchor: Row<'_>,
    point: usize,
    lines: &[Line<'_>],
    map: &IndentMap,
) -> Result<usize, HunkErrorKind> {
    let text = aligner.text;
    let indented = |line: &Line<'_>| {
        let mut new = Vec::new();
        map.write(line.text.as_bytes(), &mut new);
        Some(new).filter(|new| !is_blank(new))
    };
    let added: Vec<_> = lines.iter().filter_map(indented).collect();
    let Some(below) = text.rows(point).find(|row| !is_blank(row.content)) else { return Ok(point) };
    let mut statements = added.iter().filter(|line| !is_remark(line));
    let (splits, is_sibling) = match (text.heading(anchor), statements.next()) {
        (Some(heading), _) => {
            let starts_section = |line: &Vec<u8>| {
                heading.is_ended_by(line)
                    || Heading::of(line).is_some() && Heading::of(below.content).is_none()
            };
            let is_section = added.first().is_some_and(starts_section)
                || added.iter().any(|line| heading.is_ended_by(line) && !is_remark(line));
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
        return Ok(point);
    }
    let end = block_end(text, anchor).filter(|end| is_sibling && *end > point);
    let end = end.ok_or(HunkErrorKind::SplitsBlock(text.line_number(anchor.start)))?;
    aligner
        .budget
        .read(end - point, point)
        .map_err(|_| HunkErrorKind::TooCostly(text.line_number(point)))?;
    let last_added = added.iter().rfind(|line| !is_remark(line));
    if text.heading(anchor).is_none()
        && last_added.is_some_and(|last| !is_clean_end(text, anchor, end, last))
    {
        return Err(HunkErrorKind::SplitsBlock(text.line_number(anchor.start)));
    }
    // Lines that bring their own blank line above them follow the block directly.
    let blanks = text.rows_above(end).take_while(|row| is_blank(row.content));
    Ok(blanks.last().filter(|_| is_blank(lines[0].text.as_bytes())).map_or(end, |row| row.start))
}

/// Whether `below` is part of what the anchor starts, although it stands no deeper.
fn holds_on_to(anchor: &[u8], below: &[u8], first_added: &[u8]) -> bool {
    let is_level = depth(below) == depth(anchor);
    is_level
        && (matches!(code(below), b"{" | b"where")
            || is_decorator(anchor)
            || code(anchor).ends_with(b":") && is_list_item(below) && !is_list_item(first_added))
}

/// Whether a sibling that ends in `last_added` can stand at `end`. Indentation alone says where the
/// block ends, so that may be inside a string or a statement; and a list needs its commas.
fn is_clean_end(text: &Text<'_>, anchor: Row<'_>, end: usize, last_added: &[u8]) -> bool {
    let block = &text.bytes[anchor.start..end];
    let is_in_string =
        ["\"\"\"", "'''", "`"].iter().any(|quote| block.find_iter(quote).count() % 2 == 1);
    let next = text.row(end).map_or(&[][..], |row| row.content);
    let last =
        text.rows_above(end).find(|row| !is_blank(row.content)).map_or(&[][..], |row| row.content);
    let goes_on = depth(next) == depth(anchor.content) && continues_block(next);
    let lacks_closer = matches!(code(anchor.content).last(), Some(b'{' | b'>'))
        && depth(last) != depth(anchor.content);
    !is_in_string
        && !goes_on
        && !lacks_closer
        && code(last).ends_with(b",") == code(last_added).ends_with(b",")
}
