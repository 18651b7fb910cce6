//! Where blocks and sections begin and end, judged by indentation, brackets and headings.

use super::shape::{
    Heading, code, continues_block, depth, ends_signature, is_comment_or_directive, is_list_item,
    opens_block,
};
use crate::text::{Budget, Row, Span, Text, is_blank, letters};

/// The section that the row starts. `# Text` is a comment unless a blank line follows it.
pub(crate) fn heading_at<'t>(text: &Text<'t>, row: Row<'t>) -> Option<Heading<'t>> {
    Heading::of(row.content).filter(|heading| {
        !matches!(heading, Heading::Markdown(1))
            || text.row(row.next).is_none_or(|next| is_blank(next.content))
    })
}

/// Where the block or section that the row opens ends, with the blank lines after it. `None` if it
/// opens none.
pub(crate) fn block_end(text: &Text<'_>, opener: Row<'_>) -> Option<usize> {
    let mut rows = text.filled_rows(opener.next);
    if let Some(heading) = Heading::of(opener.content) {
        let mut is_fenced = false;
        let next = rows.find(|row| {
            is_fenced ^= row.content.trim_ascii_start().starts_with(b"```");
            !is_fenced && heading.is_ended_by(row.content)
        });
        return Some(next.map_or(text.end(), |row| row.start));
    }
    let own = depth(opener.content);
    let mut is_braced = code(opener.content).ends_with(b"{");
    let (mut last, mut is_closed) = (None, false);
    for row in rows {
        let line = code(row.content);
        let is_bracket = match line {
            [b'{'] | b"where" => true,
            [b'}' | b')' | b']', ..] | [b'<', b'/', ..] | b"end" | b"fi" | b"done" | b"esac" => {
                last.is_some()
            }
            _ => false,
        };
        let is_label = is_braced && line.ends_with(b":");
        if depth(row.content) > own {
            last = Some(row);
        } else if is_bracket && depth(row.content) == own {
            (last, is_braced) = (Some(row), line.ends_with(b"{"));
            is_closed = line.starts_with(b"}") && letters(line) == 0 && !is_braced;
        } else if is_closed || !is_label && !is_comment_or_directive(line) {
            break;
        }
    }
    let next = text.filled_rows(last?.next).next();
    Some(next.map_or(text.end(), |row| row.start))
}

/// The line that a hunk of context represents: the last of its least indented lines.
pub(crate) fn anchor_row<'t>(text: &Text<'t>, span: Span) -> Option<Row<'t>> {
    let rows = text.rows(span.start).take_while(|row| row.start < span.end);
    let rows = rows.filter(|row| !is_blank(row.content));
    rows.min_by_key(|row| {
        (depth(row.content), Heading::of(row.content).is_none(), std::cmp::Reverse(row.start))
    })
}

/// Whether the lines above `end` are the last of a block that holds, or is opened by, the line above
/// `inside`. Without budget to tell, they are not.
pub(crate) fn ends_enclosing_block(
    text: &Text<'_>,
    budget: &Budget,
    inside: usize,
    end: usize,
) -> bool {
    let next = text.filled_rows(end).next().map_or(text.end(), |row| row.start);
    let mut inner = usize::MAX;
    for row in text.filled_rows_above(inside).filter(|row| !is_comment_or_directive(row.content)) {
        let is_outer = depth(row.content) < inner;
        inner = inner.min(depth(row.content));
        let own_end = is_outer.then(|| block_end(text, row)).flatten();
        if budget.read(own_end.unwrap_or(row.next) - row.start, row.start).is_err() {
            break;
        } else if own_end >= Some(next) || inner == 0 {
            return own_end == Some(next);
        }
    }
    false
}

/// Whether the `skipped` rows end a block that one of the `quoted` rows above them opens, so that
/// `next` lies in another block than the hunk shows. With `strictly`, neither may they start the
/// function or section that `next` is in.
pub(crate) fn gap_leaves_block<'t>(
    text: &Text<'t>,
    quoted: &[Row<'t>],
    skipped: &[Row<'t>],
    next: Row<'t>,
    strictly: bool,
) -> bool {
    if strictly && quoted.last().is_some_and(|last| starts_sibling(text, *last, skipped, next)) {
        return true;
    }
    let is_code =
        |line: &&[u8]| letters(line) > 0 && !is_comment_or_directive(line) && !ends_signature(line);
    let shallowest = skipped.iter().map(|row| row.content).filter(is_code).map(depth).min();
    let mut inner = depth(next.content);
    quoted.iter().rev().any(|opener| {
        if let Some(heading) = heading_at(text, *opener) {
            return skipped.iter().any(|row| heading.is_ended_by(row.content))
                && !heading.is_ended_by(next.content);
        }
        let own = depth(opener.content);
        let is_still_open = own < inner;
        inner = inner.min(own);
        is_still_open
            && (opens_block(opener.content) || is_list_item(opener.content))
            && shallowest.is_some_and(|depth| depth <= own)
    })
}

/// Whether a skipped row starts the block or section that `next` is in, and `above` is not.
fn starts_sibling<'t>(text: &Text<'t>, above: Row<'t>, skipped: &[Row<'t>], next: Row<'t>) -> bool {
    let mut rows = skipped.iter().filter(|row| !is_blank(row.content));
    if rows.clone().any(|row| heading_at(text, *row).is_some()) {
        return heading_at(text, next).is_none();
    }
    let level = depth(above.content).min(depth(next.content));
    let opener =
        rows.rfind(|row| !is_comment_or_directive(row.content) && depth(row.content) < level);
    opener.is_some_and(|opener| {
        let mut before =
            [&above].into_iter().chain(skipped).take_while(|row| row.start < opener.start);
        // The stars of a block comment are one column further in.
        let is_its_comment = before.all(|row| {
            is_comment_or_directive(row.content) && depth(row.content) <= depth(opener.content) + 1
        });
        !continues_block(opener.content) && !is_its_comment
    })
}
