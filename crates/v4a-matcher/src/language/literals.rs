//! Finds the lines of a hunk whose indentation is data: those in a heredoc or a string of several
//! lines that an added line opens.

use bstr::ByteSlice;
use v4a_parser::{Line, LineKind};

use super::syntax::{Family, Language, string_length};

#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Literal {
    /// A heredoc that ends at the margin, as it must. So it was written as it is meant.
    AtMargin,
    /// It may have slipped with the code around it, or not.
    Unproven,
}

struct Open {
    closer: Vec<u8>,
    is_heredoc: bool,
    /// Whether only a closer at the margin ends it.
    needs_margin: bool,
    /// False for a docstring, and for what the file's own lines open.
    is_data: bool,
    /// The position of its first inner line.
    first: usize,
}

/// For each line, the literal that it starts in.
pub(crate) fn literals(language: Language, lines: &[Line<'_>]) -> Vec<Option<Literal>> {
    let (mut found, mut open) = (vec![None; lines.len()], None::<Open>);
    let mut above = &b""[..];
    for (at, line) in lines.iter().enumerate().filter(|(_, it)| it.kind != LineKind::Removed) {
        let mut rest = line.text.as_bytes();
        if let Some(literal) = &open {
            found[at] = literal.is_data.then_some(Literal::Unproven);
            let closer = rest
                .find(&literal.closer)
                .filter(|start| !literal.is_heredoc || rest[..*start].trim_ascii().is_empty());
            let Some(start) = closer else { continue };
            if literal.is_data && literal.needs_margin && start == 0 {
                found[literal.first..=at].fill(Some(Literal::AtMargin));
            }
            rest = &rest[start + literal.closer.len()..];
        }
        open = opened_by(language, rest, above).map(|open| Open {
            is_data: open.is_data && line.kind == LineKind::Added,
            first: at + 1,
            ..open
        });
        above = line.text.as_bytes().trim_ascii_end();
    }
    found
}

/// The literal that is open at the end of the line.
fn opened_by(language: Language, line: &[u8], above: &[u8]) -> Option<Open> {
    let is_text = language.is_prose() || line.trim_ascii_start().starts_with(b"* ");
    let end = if is_text { 0 } else { language.comment_start(line) };
    let mut at = 0;
    while at < end {
        let (before, rest) = line.split_at(at);
        if let Some(open) = heredoc(rest).filter(|_| language.0 != Family::Python) {
            return Some(open);
        }
        let Some((opener, closer)) = raw_string(before, rest) else {
            at += string_length(rest).unwrap_or(1);
            continue;
        };
        let Some(length) = rest[opener..].find(&closer) else {
            // A docstring is alone, where data is assigned or passed. `dedent` strips it alike.
            let is_alone = before.trim_ascii().len() < 2 && closer.len() == 3;
            let is_passed = !is_alone || matches!(above.last(), Some(b'(' | b'[' | b',' | b'='));
            // Lines that start inside `${` are code again.
            let is_in_code = rest.rfind("${") > rest.rfind("}");
            let is_data = is_passed
                && !is_in_code
                && ![before, above].iter().any(|it| it.contains_str("dedent("));
            return Some(Open {
                closer,
                is_heredoc: false,
                needs_margin: false,
                is_data,
                first: 0,
            });
        };
        at += opener + length + closer.len();
    }
    None
}

/// `<<EOF`, `<<'eof'`, `<<-EOF`, `<<~EOF` or PHP's `<<<EOF`.
fn heredoc(text: &[u8]) -> Option<Open> {
    let rest = text.strip_prefix(b"<<")?;
    let mark = rest.strip_prefix(b"-").or(rest.strip_prefix(b"~")).or(rest.strip_prefix(b"<"));
    let quoted = mark.unwrap_or(rest).trim_ascii_start();
    let name = quoted.trim_start_with(|c| matches!(c, '\'' | '"' | '\\'));
    let length = name.iter().take_while(|it| it.is_ascii_alphanumeric() || **it == b'_').count();
    let (closer, after) = name.split_at(length);
    // `1 << BITS;` and `out << "text" << end` shift.
    let is_name = length > 1
        && (name.len() < quoted.len() || !closer.iter().any(u8::is_ascii_lowercase))
        && !closer[0].is_ascii_digit()
        && (!rest.starts_with(b" ") || !after.iter().any(|byte| b";),<".contains(byte)));
    let (closer, needs_margin) = (closer.to_vec(), mark.is_none());
    is_name.then_some(Open { closer, is_heredoc: true, needs_margin, is_data: true, first: 0 })
}

/// The length of what opens a string that may have several lines, and what closes it.
fn raw_string(before: &[u8], text: &[u8]) -> Option<(usize, Vec<u8>)> {
    match text {
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => Some((3, text[..3].to_vec())),
        [b'`', ..] => Some((1, b"`".to_vec())),
        [b'@', b'"', ..] => Some((2, b"\"".to_vec())),
        [b'R', b'"', rest @ ..] => {
            let tag = &rest[..rest.iter().take(17).position(|byte| *byte == b'(')?];
            Some((tag.len() + 3, [b")", tag, b"\""].concat()))
        }
        [b'r', b'#', ..] if !before.last().is_some_and(u8::is_ascii_alphanumeric) => {
            let hashes = text[1..].iter().take_while(|byte| **byte == b'#').count();
            let closer = || [b"\"", &text[1..=hashes]].concat();
            (text.get(hashes + 1) == Some(&b'"')).then(|| (hashes + 2, closer()))
        }
        _ => None,
    }
}
