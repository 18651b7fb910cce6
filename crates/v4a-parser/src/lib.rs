//! Reads and prints the patch format that coding models write (`*** Begin Patch`).
//!
//! One line-by-line state machine serves both [`parse`], which borrows from its input, and
//! [`Stream`], which takes the text in pieces. The two therefore cannot disagree. This crate knows
//! nothing of files: a path is just text here. With [`ParseOptions::repairs`], a unified diff
//! becomes the same [`Patch`].
//!
//! ```
//! use v4a_parser::{FileOp, ParseOptions, parse};
//!
//! let text = "*** Begin Patch\n*** Delete File: old.txt\n*** End Patch\n";
//! let patch = parse(text, &ParseOptions::strict())?;
//! assert_eq!(patch.ops, [FileOp::delete("old.txt")]);
//! assert_eq!(patch.to_string(), text);
//! # Ok::<(), v4a_parser::ParseError>(())
//! ```

mod added;
mod body;
mod commit_message;
mod envelope;
mod error;
mod marker;
mod operation;
mod options;
mod patch;
mod print;
mod stream;
mod symptom;
mod tool_output;
mod unified;

use std::borrow::Cow;

pub use error::{ParseError, ParseErrorKind, Unsupported};
pub use operation::{Author, FileOp, Occurrences, Order, Replacement};
pub use options::ParseOptions;
pub use patch::{Hunk, Line, LineKind, Patch, Repair, RepairKind};
pub use stream::Stream;
pub use tool_output::{is_truncation_mark, opens_search_block};

/// The path to give [`parse_body`] for text that is in no file. git's lines may name it as they like.
pub const UNNAMED_FILE: &str = "the text";

/// Parses a whole patch.
pub fn parse<'a>(text: &'a str, options: &ParseOptions) -> Result<Patch<'a>, ParseError> {
    options.check_text(text)?;
    let mut envelope = envelope::Envelope::new(options.clone());
    for line in lines(text) {
        envelope.feed(line, Cow::Borrowed);
    }
    envelope.finish()
}

/// Parses the body of one operation, which has no envelope and no line that names the file.
///
/// `op` is the operation with an empty body. Any marker that would start another operation, move
/// the file or end the patch early is an error, so the body can only ever affect that one file.
pub fn parse_body<'a>(
    op: FileOp<'a>,
    text: &'a str,
    options: &ParseOptions,
) -> Result<Patch<'a>, ParseError> {
    options.check_text(text)?;
    let (mut body, mut unified) =
        (body::Body::of_one(op, options.clone()), unified::Unified::default());
    let (first, lines, is_closed) = unwrapped(text, options);
    let mut next = first;
    let parsed = self::lines(lines).try_for_each(|line| {
        next += 1;
        unified.feed(&mut body, next - 1, line, Cow::Borrowed)
    });
    let parsed = parsed
        .and_then(|()| unified.finish(&mut body, next, is_closed))
        .and_then(|()| body.close_op(next, None));
    parsed.map(|()| body.patch).map_err(|error| {
        let is_one_line = options.repairs && next == first + 1;
        let cause = is_one_line.then(|| symptom::of_joined_lines(text)).flatten();
        cause.map_or(error, |kind| kind.at(first))
    })
}

/// The number of a body's first line, its lines, and whether something closes them. A closing marker
/// is harmless as the last line, and models often write it.
fn unwrapped<'a>(text: &'a str, options: &ParseOptions) -> (usize, &'a str, bool) {
    let before = |closer: &str, text: &'a str| {
        text.trim_end().strip_suffix(closer).filter(|rest| rest.is_empty() || rest.ends_with('\n'))
    };
    let fenced = || {
        let (first, rest) = text.split_once('\n').filter(|_| options.repairs)?;
        let is_diff = first.trim_end().ends_with("diff")
            || ["--- ", "diff ", "@@"].iter().any(|it| rest.starts_with(it));
        before(marker::fence(first).filter(|_| is_diff)?, rest)
    };
    match (before(marker::END, text), fenced()) {
        (Some(lines), _) => (1, lines, true),
        (None, Some(lines)) => (2, lines, true),
        (None, None) => (1, text, false),
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let unterminated = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).chain(unterminated).map(move |end| {
        let line = &text[start..end];
        start = end + 1;
        line
    })
}
