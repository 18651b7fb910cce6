//! What a line looks like, in any language: its indentation, its comment, whether it opens a block.

use crate::text::{Tier, common_prefix};

pub(crate) fn indentation(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
}

/// The column at which the indentation ends.
pub(crate) fn columns(line: &[u8], tab_width: usize) -> usize {
    indentation(line).iter().fold(0, |column, byte| match byte {
        b'\t' => (column / tab_width + 1) * tab_width,
        _ => column + 1,
    })
}

pub(crate) fn depth(line: &[u8]) -> usize {
    columns(line, 8)
}

/// The line without the whitespace around it, and without what any language might take for a
/// trailing comment. That will do for its shape, but is no proof: see `Language::comment_start`.
pub(crate) fn code(line: &[u8]) -> &[u8] {
    let line = line.trim_ascii();
    let starts_comment = |at: &usize| match &line[*at..] {
        [b'/', b'/' | b'*', ..] => matches!(line[at - 1], b' ' | b'\t' | b';' | b',' | b')'),
        [b'#'] | [b'#', b' ' | b'#', ..] | [b'-', b'-', b' ', ..] | [b'<', b'!', b'-', ..] => {
            line[at - 1].is_ascii_whitespace()
        }
        _ => false,
    };
    line[..(1..line.len()).find(starts_comment).unwrap_or(line.len())].trim_ascii_end()
}

pub(crate) fn without_spaces(line: &[u8]) -> impl Iterator<Item = u8> {
    line.iter().copied().filter(|byte| !byte.is_ascii_whitespace())
}

/// Equal for lines that match at some tier, or that differ only in spacing or a trailing comment.
pub(crate) fn code_hash(line: &[u8]) -> u64 {
    without_spaces(code(&Tier::Nfc.key(line))).fold(0, mix)
}

/// Hashes of the line's indentation with its first bytes, and with its last. A line that was
/// edited usually keeps one of them.
pub(crate) fn end_hashes(line: &[u8]) -> [u64; 2] {
    let text = line.trim_ascii();
    let kept = text.len().min(4);
    [(1, &text[..kept]), (2, &text[text.len() - kept..])]
        .map(|(seed, end)| indentation(line).iter().chain(end).copied().fold(seed, mix))
}

fn mix(hash: u64, byte: u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}

/// Whether the line ends so that deeper lines usually follow it.
pub(crate) fn opens_block(line: &[u8]) -> bool {
    let code = code(line);
    matches!(code.last(), Some(b':' | b'{' | b'(' | b'[' | b'>')) && !code.starts_with(b"</")
}

/// Whether the line belongs to the statement above it, although it is no deeper.
pub(crate) fn continues_block(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let word = line
        .split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_')
        .next()
        .unwrap_or_default();
    matches!(line.first(), Some(b'}' | b')' | b']'))
        || matches!(
            word,
            b"catch"
                | b"elif"
                | b"else"
                | b"elsif"
                | b"ensure"
                | b"except"
                | b"finally"
                | b"rescue"
                | b"where"
        )
}

/// Whether the line leads from a list of parameters or conditions into the body: `) -> int:`.
pub(crate) fn ends_signature(line: &[u8]) -> bool {
    matches!(code(line), [b')', .., b':' | b'{'])
}

pub(crate) fn is_list_item(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"- ")
}

/// A decorator or an attribute, which is about the line below it.
pub(crate) fn is_decorator(line: &[u8]) -> bool {
    matches!(code(line), [b'@', .., last] | [b'#', b'[', .., last] if !b";{".contains(last))
}

/// A comment or a preprocessor line. Its indentation says nothing of the block that it is in.
pub(crate) fn is_comment_or_directive(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'#' | b'*', ..] | [b'/', b'/' | b'*', ..])
}

/// Whether two similar lines call or set different things, as `weigh(a)` and `weigh_all(a)` do.
/// One letter is not enough, since a name may have been corrected.
pub(crate) fn is_lookalike(a: &[u8], b: &[u8]) -> bool {
    fn subject(line: &[u8]) -> Option<&[u8]> {
        let head = line[..line.iter().position(|byte| b"(=:".contains(byte))?].trim_ascii_end();
        head.rsplit(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').next()
    }
    subject(a).zip(subject(b)).is_some_and(|(a, b)| {
        let head = common_prefix(a, b);
        let tails = a[head..].iter().rev().zip(b[head..].iter().rev());
        head + tails.take_while(|(x, y)| x == y).count() + 1 < a.len().max(b.len())
    })
}

/// A line that starts a section although nothing under it is indented.
#[derive(Clone, Copy)]
pub(crate) enum Heading<'a> {
    /// `## Title`, with its level.
    Markdown(usize),
    /// `[name]`
    Table(&'a [u8]),
}

impl<'a> Heading<'a> {
    pub(crate) fn of(line: &'a [u8]) -> Option<Self> {
        let level = line.iter().take_while(|byte| **byte == b'#').count();
        if level > 0 {
            return (line.get(level) == Some(&b' ')).then_some(Self::Markdown(level));
        }
        let name = code(line).strip_suffix(b"]").filter(|_| line.starts_with(b"["))?;
        let brackets = name.iter().take_while(|byte| **byte == b'[').count();
        Some(Self::Table(name[brackets..].strip_suffix(b"]").unwrap_or(&name[brackets..])))
    }

    /// Whether the line starts another section, and not one inside this.
    pub(crate) fn is_ended_by(self, line: &[u8]) -> bool {
        match (self, Heading::of(line)) {
            (Self::Markdown(own), Some(Heading::Markdown(level))) => level <= own,
            (Self::Table(own), Some(Heading::Table(name))) => {
                !name.strip_prefix(own).is_some_and(|rest| rest.starts_with(b"."))
            }
            _ => false,
        }
    }
}

/// Whether the line is written in place of others, as `...` and `// ... existing code ...` are.
pub fn is_dots(line: &str) -> bool {
    let text = line.trim_matches(|c: char| c.is_whitespace() || "#/*-<!>;%{}[]()".contains(c));
    let after_dots = text.strip_prefix("...").or_else(|| text.strip_prefix('…'));
    // `...rest,` is JavaScript.
    after_dots.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '.']))
}
